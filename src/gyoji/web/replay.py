"""The replay as one HTML file, which draws with the table's own scripts and styles."""

from base64 import b64encode
from collections.abc import AsyncIterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from msgspec import json

from gyoji.engine.scenery import files_in
from gyoji.table.bundles import lightest
from gyoji.table.export.replay import replay_of
from gyoji.table.export.text import as_text
from gyoji.table.rooms.state import RoomState
from gyoji.table.stage.media import MIB
from gyoji.table.storage.files import Files
from gyoji.table.storage.store import Stored
from gyoji.text.message import Lang
from gyoji.web.assets import TEMPLATES, embedded, modules_of, style_of, words_in

MOST_PICTURES_MIB = 100

_FILES = '<script type="application/json" id="files">'


class Page(NamedTuple):
    html: str
    files: list[str]  # the keys of those that it names


def html_file(
    stored: Stored, records: Sequence[bytes], seat: str, opened: bool, lang: Lang
) -> Page:
    """Write the replay that a seat may see, with all that it needs inside it but its pictures."""
    state = RoomState("", stored)
    replay = replay_of(state, records, seat, opened)
    imports = {name: _data_url(source) for name, source in modules_of("replay").items()}
    style = style_of("replay")
    steps = embedded(json.encode(replay, enc_hook=state.match.game.catalogue.reader(lang)))
    html = TEMPLATES.get_template("replay.html").render(
        lang=lang,
        title=state.match.say(state.title, lang),
        import_map=embedded(json.encode({"imports": imports})),
        # Imported modules inherit a nonce, but not a hash. No user's text can hold its own digest.
        nonce=_hash(steps),
        style=style,
        style_hash=_hash(style),
        words=words_in(lang),
        replay=steps,
        text=as_text(state, replay.lines, lang),
    )
    return Page(html, files_in(replay))


async def with_pictures(page: Page, files: Files) -> AsyncIterator[str]:
    """Yield a replay with its pictures inside it, holding one at a time. It has no sound."""
    head, tag, tail = page.html.partition(_FILES)
    yield f"{head}{tag}{{"
    room = MOST_PICTURES_MIB * MIB
    for count, key in enumerate(page.files):
        file, url = await files.find(key), ""
        if file and file.width and (size := file.small_size or file.size) <= room:
            kind, content = await lightest(files, file)
            url, room = f"data:{kind};base64,{b64encode(content).decode()}", room - size
        name = embedded(json.encode(key))
        yield f'{"," if count else ""}{name}:"{url}"'
    yield f"}}{tail}"


def _data_url(module: str) -> str:
    return f"data:text/javascript;base64,{b64encode(module.encode()).decode()}"


def _hash(source: str) -> str:
    return b64encode(sha256(source.encode()).digest()).decode()
