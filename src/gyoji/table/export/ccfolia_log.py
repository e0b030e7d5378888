"""A seat's log in the shape of CCFOLIA's HTML export, which log formatters and video tools read.

They count on every tag and space: three spans to a message, and no other span or paragraph.
"""

from html import escape

from gyoji.engine.runtime.views import StateView
from gyoji.table.export.text import known_items
from gyoji.table.protocol import Line, Voice
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage.store import Stored
from gyoji.table.sync.parts import voices_for
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import printable

_HEAD = (
    "<!DOCTYPE html>\n"
    '<html lang="ja">\n'
    "  <head>\n"
    '    <meta charset="UTF-8" />\n'
    '    <meta name="viewport" content="width=device-width, initial-scale=1.0" />\n'
    '    <meta http-equiv="X-UA-Compatible" content="ie=edge" />\n'
    "    <title>ccfolia - logs</title>\n"
    "  </head>\n"
    "  <body>\n"
    "    \n"
)
_MESSAGE = """\
<p style="color:{colour};">
  <span> [{tab}]</span>
  <span>{name}</span> :
  <span>
    {text}
  </span>
</p>

"""
_FOOT = "  </body>\n</html>\n"
_TABS = {"main": "main", "info": "info", "chat": "other"}
_GREY = "#888888"


def ccfolia_file(stored: Stored, seat: str, opened: bool, lang: Lang) -> str:
    state = RoomState("", stored)
    voices = voices_for(seat, state.setup.voices, StateView((), state.match.known(seat)).fighters)

    def said(*parts: object) -> str:
        text = " ".join(state.match.say(part, lang) for part in parts if part)
        return "<br>".join(escape(printable(text), quote=False).splitlines())

    def written(line: Line) -> str:
        return _MESSAGE.format(
            colour=voices.get(line.speaker, Voice()).colour or _GREY,
            # A tab of their own lets a formatter leave secrets out.
            tab=said(Msg("table.export.private")) if line.private else _TABS[line.tab],
            name=said(line.name) or "system",
            text=said(line.text, line.result),
        )

    lines = state.transcript.lines(known_items(state, seat, opened))
    return "".join([_HEAD, *(written(line) for line in lines if not line.undone), _FOOT])
