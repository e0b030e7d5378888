"""The replay as one HTML file, which draws with the table's own scripts and styles."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from msgspec import json

from gyoji.table.export.replay import replay_of
from gyoji.table.export.text import as_text
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage.store import Stored
from gyoji.text.message import Lang
from gyoji.web.assets import STATIC, TEMPLATES, modules_of, styles_of
from gyoji.web.words import page_words


def html_file(stored: Stored, records: Sequence[bytes], seat: str, opened: bool, lang: Lang) -> str:
    """Write the replay that a seat may see, with all that it needs inside it."""
    state = RoomState("", stored)
    replay = replay_of(state, records, seat, opened)
    imports = {name: _data_url(source) for name, source in modules_of("replay").items()}
    style = "".join((STATIC / name).read_text("utf-8") for name in styles_of("replay"))

    def embedded(data: object) -> str:
        packed = json.encode(data, enc_hook=lambda message: state.match.say(message, lang))
        return packed.decode().replace("<", r"\u003c")

    steps = embedded(replay)
    return TEMPLATES.get_template("replay.html").render(
        lang=lang,
        title=state.match.say(state.title, lang),
        import_map=embedded({"imports": imports}),
        # Imported modules inherit a nonce, but not a hash. No user's text can hold its own digest.
        nonce=_hash(steps),
        style=style,
        style_hash=_hash(style),
        words=embedded(page_words(lang)),
        replay=steps,
        text=as_text(state, replay.lines, lang),
    )


def _data_url(module: str) -> str:
    return f"data:text/javascript;base64,{b64encode(module.encode()).decode()}"


def _hash(source: str) -> str:
    return b64encode(sha256(source.encode()).digest()).decode()
