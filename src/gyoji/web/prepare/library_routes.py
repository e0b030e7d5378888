"""The library's routes. Only its owner writes to it. Their rooms' GM seats read its sheets."""

from fastapi import APIRouter, Response
from msgspec import json

from gyoji.engine.reading import conform
from gyoji.engine.runtime.scenarios import speaking
from gyoji.engine.state import GM
from gyoji.errors import BadInput, Refused
from gyoji.table.protocol import MOST_NAME_CHARACTERS
from gyoji.text.typed import fold
from gyoji.web.prepare.asker import Asker, Contents, Preparing
from gyoji.web.prepare.checking import type_for
from gyoji.web.prepare.data import SHEETS, Data, list_at, sparse
from gyoji.web.prepare.definitions import Definitions, Kind, library_kinds
from gyoji.web.prepare.saved import make_all_whole, of_scenarios_with, whole

MOST_DEFINITION_KIB = 16  # every form loads them all
SCENARIO = "_scenario"  # sent with a sheet that is saved from a scenario's form

router = APIRouter(prefix="/api/prepare/{game_id}/library/{kind}")


@router.get("")
async def read(asker: Preparing, kind: str, name: str = "") -> Response:
    """List the names of a kind, or give one item."""
    if asker.seat != GM or kind not in SHEETS:
        asker.require_key()
    if not name:
        return asker.reply(await asker.library.names(kind))
    if (found := await asker.library.item(kind, name)) is None:
        raise Refused("web.library.gone", name=name[:MOST_NAME_CHARACTERS])
    known = await asker.definitions()
    if kind in SHEETS:
        known |= await of_scenarios_with(asker.game, asker.library, name)
    return await asker.reply_with(lambda: whole(kind, found, known))


@router.put("")
async def save(asker: Preparing, kind: str, contents: Contents, replace: bool = False) -> Response:
    """Save an item. It may be unfinished, unless it is a definition, which sheets will pick up."""
    asker.require_key()
    type_for(asker.game, kind)  # refuses a kind that the game does not have
    saved = await asker.definitions()
    name = str(contents.get("title" if kind == "scenario" else "name", "")).strip()
    if not 1 <= len(name) <= MOST_NAME_CHARACTERS:
        raise BadInput("web.library.name", most=MOST_NAME_CHARACTERS)
    if defines := library_kinds(asker.game).get(kind):
        name = getattr(saved.by_path[kind].get(fold(name)), "name", name)
        body = await asker.work(lambda: _definition(asker, defines, contents | {"name": name}))
    else:
        scenario = contents.pop(SCENARIO, None)
        around = await asker.work(lambda: Definitions.listed_in(asker.game, scenario))
        body = await asker.work(lambda: whole(kind, contents, saved | around))
    if not replace and name in await asker.library.names(kind):
        return asker.reply({"taken": name})
    if defines and replace:
        await make_all_whole(asker.library, saved)
    await asker.library.save(kind, name, body, overwrite=replace)
    return asker.reply({})


@router.put("/all")
async def save_all(
    asker: Preparing, kind: str, contents: Contents, replace: bool = False
) -> Response:
    """Save a file's definitions of a kind. Without `replace`, a clash is only reported."""
    asker.require_key()
    if not (defines := library_kinds(asker.game).get(kind)):
        raise BadInput("web.library.kind", kind=kind[:64])
    saved = await asker.definitions()
    held = await asker.work(lambda: {name: sparse(d) for name, d in saved.by_path[kind].items()})
    entries = list_at(contents, "all")
    new, taken = {}, []
    for written in await asker.work(lambda: [_definition(asker, defines, e) for e in entries]):
        old = held.get(fold(written["name"]), {})
        if (written := written | {"name": old.get("name", written["name"])}) != old:
            new[written["name"]] = written
            taken += [old["name"]] if old else []
    if taken and not replace:
        return asker.reply({"taken": taken})
    if taken:
        await make_all_whole(asker.library, saved)
    for name, written in new.items():
        await asker.library.save(kind, name, written, overwrite=True)
    return asker.reply({})


def _definition(asker: Asker, kind: Kind, contents: Data) -> Data:
    with speaking(asker.game):
        written: Data = sparse(conform(contents, kind.holds))
    if len(json.encode(written)) > 1024 * MOST_DEFINITION_KIB:
        raise BadInput("web.library.large", most=MOST_DEFINITION_KIB)
    if kind.body and len(written) == 1:
        raise BadInput("web.library.hollow", name=written["name"])
    return written


@router.delete("")
async def remove(asker: Preparing, kind: str, name: str) -> Response:
    asker.require_key()
    if kind in library_kinds(asker.game):
        await make_all_whole(asker.library, await asker.definitions())
    await asker.library.delete(kind, name)
    return asker.reply({})
