"""A seat's log as something to keep. This is slow work, for another process than the rooms'."""

from collections.abc import Sequence

from gyoji.table.chat.transcript import Item
from gyoji.table.protocol import Line
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage.store import Stored
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import printable


def known_items(state: RoomState, seat: str, opened: bool) -> list[Item]:
    transcript = state.transcript
    if opened:
        return list(transcript.opened(seat))
    return [item for item in transcript.items if item.reaches(seat)]


def text_file(stored: Stored, seat: str, opened: bool, lang: Lang) -> str:
    state = RoomState("", stored)
    return as_text(state, state.transcript.lines(known_items(state, seat, opened)), lang)


def as_text(state: RoomState, lines: Sequence[Line], lang: Lang) -> str:
    """Write lines as plain text, without the control codes that a terminal would obey."""

    def written(line: Line) -> str:
        whisper = Msg("table.export.whisper", name=line.name, to=line.to)
        name = whisper if line.to else line.name
        text = Msg("table.export.said", name=name, text=line.text) if name else line.text
        text = Msg("table.export.undone", text=text) if line.undone else text
        if line.tab != "main":
            text = Msg(f"table.export.tab.{line.tab}", text=text)
        parts = (state.match.say(part, lang) for part in (text, line.result) if part)
        # Indented, so that a line break in someone's talk cannot pass for a line of the log.
        return "\n  ".join("\n".join(parts).splitlines())

    return printable("\n".join([state.match.say(state.title, lang), "", *map(written, lines), ""]))
