"""A seat's log as something to keep. This is slow work, for another process than the rooms'."""

from collections.abc import Sequence

from gyoji.table.protocol import Line
from gyoji.table.scene import Scene
from gyoji.table.storage.store import Stored
from gyoji.table.transcript import Item
from gyoji.text.message import Lang, Msg


def known_items(scene: Scene, seat: str, opened: bool) -> list[Item]:
    transcript = scene.transcript
    if opened:
        return list(transcript.opened(seat))
    return [item for item in transcript.items if item.reaches(seat)]


def text_file(stored: Stored, seat: str, opened: bool, lang: Lang) -> str:
    scene = Scene("", stored)
    return as_text(scene, scene.transcript.lines(known_items(scene, seat, opened)), lang)


def as_text(scene: Scene, lines: Sequence[Line], lang: Lang) -> str:
    def written(line: Line) -> str:
        whisper = Msg("table.export.whisper", name=line.name, to=line.to)
        name = whisper if line.to else line.name
        text = Msg("table.export.said", name=name, text=line.text) if name else line.text
        text = Msg("table.export.undone", text=text) if line.undone else text
        if line.tab != "main":
            text = Msg(f"table.export.tab.{line.tab}", text=text)
        parts = (scene.match.say(part, lang) for part in (text, line.result) if part)
        # Indented, so that a line break in someone's talk cannot pass for a line of the log.
        return "\n  ".join("\n".join(parts).splitlines())

    return "\n".join([scene.match.say(scene.title, lang), "", *map(written, lines), ""])
