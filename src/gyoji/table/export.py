"""A seat's log as a file to keep."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, Template

from gyoji.table.protocol import Line
from gyoji.table.scene import Scene
from gyoji.text.message import Lang, Msg


def as_text(scene: Scene, lines: Sequence[Line], lang: Lang) -> str:
    def written(line: Line) -> str:
        whisper = Msg("table.export.whisper", name=line.name, to=line.to)
        name = whisper if line.to else line.name
        text = Msg("table.export.said", name=name, text=line.text) if name else line.text
        text = Msg("table.export.undone", text=text) if line.undone else text
        parts = (scene.match.say(part, lang) for part in (text, line.result) if part)
        # Indented, so that a line break in someone's talk cannot pass for a line of the log.
        return "\n  ".join("\n".join(parts).splitlines())

    return "\n".join([scene.match.say(scene.title, lang), "", *map(written, lines), ""])


def as_html(scene: Scene, lines: Sequence[Line], lang: Lang) -> str:
    return _template().render(
        title=scene.title,
        lines=lines,
        voices=scene.setup.voices,
        lang=lang,
        say=lambda text: scene.match.say(text, lang),
    )


@cache
def _template() -> Template:
    loader = PackageLoader("gyoji.table")
    return Environment(loader=loader, autoescape=True, trim_blocks=True).get_template("log.html")
