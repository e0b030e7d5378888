"""The library is the host's. A room's GM can read its sheets, and any seat can add a definition."""

from fastapi import APIRouter, Response
from msgspec import json

from gyoji.engine.reading import conform
from gyoji.engine.runtime.scenarios import speaking
from gyoji.engine.state import GM
from gyoji.errors import BadInput, Refused
from gyoji.table.protocol import MOST_NAME_CHARACTERS
from gyoji.text.typed import fold
from gyoji.web.prepare.asker import Asker, Contents, Preparing
from gyoji.web.prepare.checking import SHEETS, type_for
from gyoji.web.prepare.data import sparse

MOST_DEFINITION_KIB = 16  # any seat can add one, and every form loads them all

router = APIRouter(prefix="/api/prepare/{game_id}/library/{kind}")


def _require_reader(asker: Asker, kind: str) -> None:
    if asker.seat != GM or kind not in SHEETS:
        asker.require_host()


@router.get("")
async def read(asker: Preparing, kind: str, name: str = "") -> Response:
    """The names of a kind, or one item."""
    _require_reader(asker, kind)
    if not name:
        return asker.reply(await asker.library.names(kind))
    if not (found := await asker.library.bodies(kind, name)):
        raise Refused("web.library.gone", name=name[:MOST_NAME_CHARACTERS])
    return asker.reply(found[0])


@router.put("")
async def save(asker: Preparing, kind: str, contents: Contents, replace: bool = False) -> Response:
    """Unfinished work can be saved, except a definition, which sheets will pick up."""
    shelves = await asker.shelves()
    struct, shelf = type_for(asker.game, shelves, kind), shelves.find(kind)
    if replace or not shelf:
        asker.require_host()
    name = str(contents.get("title" if kind == "scenario" else "name", "")).strip()
    if not 1 <= len(name) <= MOST_NAME_CHARACTERS:
        raise BadInput("web.library.name", most=MOST_NAME_CHARACTERS)
    if shelf:
        with speaking(asker.game):
            contents = sparse(conform(contents, struct))
        if len(json.encode(contents)) > 1024 * MOST_DEFINITION_KIB:
            raise BadInput("web.library.large", most=MOST_DEFINITION_KIB)
        if shelf.note.body and shelf.note.body not in contents and len(contents) == 1:
            raise BadInput("web.library.hollow", name=name)
        # A player's must not change what other people's sheets mean.
        if asker.room and fold(name) in shelf.saved | shelf.shipped():
            raise Refused("web.library.taken", name=name)
        name = getattr(shelf.saved.get(fold(name)), "name", name)
        contents["name"] = name
    if not (replace or asker.room) and name in await asker.library.names(kind):
        return asker.reply({"taken": name})
    await asker.library.save(kind, name, contents, overwrite=replace)
    return asker.reply({})


@router.delete("")
async def remove(asker: Preparing, kind: str, name: str) -> Response:
    asker.require_host()
    await asker.library.delete(kind, name)
    return asker.reply({})
