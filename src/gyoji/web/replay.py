"""The replay as one HTML file, which draws with the table's own scripts and styles."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader
from msgspec import json

from gyoji.table.export.replay import replay_of
from gyoji.table.export.text import as_text
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage.store import Stored
from gyoji.text.message import Lang
from gyoji.web.bundle import bundle
from gyoji.web.words import page_words

_STATIC = Path(__file__).with_name("static")
_STYLES = ("theme", "base", "room", "widgets", "roster", "board", "talk", "replay")


def html_file(stored: Stored, records: Sequence[bytes], seat: str, opened: bool, lang: Lang) -> str:
    state = RoomState("", stored)
    replay = replay_of(state, records, seat, opened)
    script = bundle(_STATIC / "replay/main.js")
    style = "".join((_STATIC / f"css/{name}.css").read_text("utf-8") for name in _STYLES)

    def embedded(data: object) -> str:
        packed = json.encode(data, enc_hook=lambda message: state.match.say(message, lang))
        return packed.decode().replace("<", r"\u003c")

    templates = Environment(loader=PackageLoader("gyoji.web"), autoescape=True)
    return templates.get_template("replay.html").render(
        lang=lang,
        title=state.match.say(state.title, lang),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        words=embedded(page_words(lang)),
        replay=embedded(replay),
        text=as_text(state, replay.lines, lang),
    )


def _hash(source: str) -> str:
    return b64encode(sha256(source.encode()).digest()).decode()
