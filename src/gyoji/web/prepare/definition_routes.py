"""Routes for the gallery of patterns, and for the files in which a group shares definitions."""

from typing import Any

import tomli_w
from fastapi import APIRouter, Response

from gyoji.engine.abilities.patterns import patterns_of
from gyoji.engine.game import Game
from gyoji.engine.reading import Misfit, conform
from gyoji.errors import BadInput
from gyoji.web.prepare.asker import Anyone, Contents, Preparing
from gyoji.web.prepare.checking import as_form
from gyoji.web.prepare.data import Data, list_at, sparse, with_list
from gyoji.web.prepare.definitions import Definitions, Kind, kinds_of
from gyoji.web.prepare.gallery import gallery_of

router = APIRouter(prefix="/api/prepare/{game_id}")


def _kind(game: Game[Any], path: str) -> Kind:
    if path not in kinds_of(game):
        raise BadInput("web.library.kind", kind=path[:64])
    return kinds_of(game)[path]


@router.post("/patterns/{kind}")
async def search(asker: Anyone, kind: str, contents: Contents) -> Response:
    """List the patterns nearest to some words, or to a whole ability's text."""
    path, text = _kind(asker.game, kind).path, str(contents.get("text", ""))
    found = await asker.work(lambda: gallery_of(asker.game, path).nearest(text, asker.lang))
    return asker.reply(found)


@router.post("/patterns/{kind}/filled")
async def fill(asker: Anyone, kind: str, contents: Contents) -> Response:
    """Give the definition that a pattern makes with a name, and with values in its blanks."""
    listed, values = _kind(asker.game, kind), contents.get("values")
    patterns = dict(enumerate(patterns_of(asker.game.package).get(kind, ())))
    if not isinstance(id_ := contents.get("id"), int) or id_ not in patterns:
        raise BadInput("web.prepare.contents")
    given = values if isinstance(values, dict) else {}
    written = patterns[id_].filled(given) | {"name": contents.get("name")}
    try:
        return await asker.reply_with(
            lambda: {"definition": sparse(conform(written, listed.holds))}
        )
    except Misfit as misfit:
        return asker.reply({"fault": misfit.cause})


@router.post("/definitions/write")
async def write(asker: Anyone, contents: Contents) -> Response:
    """Write the definitions that a form holds as a file, those on its sheets too."""
    return asker.reply(await asker.work(lambda: _file(asker.game, contents)))


@router.get("/definitions")
async def export_library(asker: Preparing) -> Response:
    asker.require_key()
    saved = await asker.definitions()
    return asker.reply(await asker.work(lambda: _file(asker.game, saved.added_to({}))))


def _file(game: Game[Any], data: Data) -> Data:
    file: Data = {}
    data = Definitions.on_sheets(game, data).added_to(data)
    for path in kinds_of(game):
        file = with_list(file, path, listed) if (listed := list_at(data, path)) else file
    if not file:
        raise BadInput("web.library.no_definitions")
    return {"toml": tomli_w.dumps({"game": game.id} | as_form(game, file))}
