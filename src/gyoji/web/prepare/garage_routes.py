"""The garage's routes. It holds nothing of the host's or of a room's, so it needs no key."""

from typing import Any

from fastapi import APIRouter, Request, Response

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.workshop import load_build, workshop_of
from gyoji.errors import BadInput
from gyoji.text.message import Lang, Msg
from gyoji.web.context import Language, reply
from gyoji.web.prepare.asker import Contents
from gyoji.web.prepare.checking import check
from gyoji.web.prepare.data import sparse
from gyoji.web.prepare.definitions import Definitions
from gyoji.web.prepare.schema import Schema
from gyoji.web.visitors import for_visitor

router = APIRouter(prefix="/api/garage")


def _reply(game: Game[Any], lang: Lang, data: object) -> Response:
    return reply(data, catalogue=game.catalogue, lang=lang)


@router.get("")
async def garages(lang: Language) -> Response:
    """Name the games that have one, by id."""
    games = (game for game in map(find_game, game_ids()) if game.workshop)
    return reply({game.id: game.catalogue.reader(lang)(Msg("game")) for game in games})


@router.get("/{game_id}")
async def form(game_id: str, lang: Language) -> Response:
    game = find_game(game_id)
    build = Schema(game, Definitions(game)).of(workshop_of(game).build)
    return _reply(game, lang, {"name": Msg("game"), "forms": {"build": build}, "definitions": {}})


@router.post("/{game_id}/check/build")
async def appraise(game_id: str, lang: Language, contents: Contents) -> Response:
    game = find_game(game_id)
    found = await for_visitor(lambda: check(game, Definitions(game), "build", contents))
    return _reply(game, lang, found)


@router.post("/{game_id}/open")
async def open_build(game_id: str, lang: Language, request: Request) -> Response:
    game, file = find_game(game_id), await request.body()
    found, build = await for_visitor(lambda: load_build(file))
    if found is not game:
        raise BadInput("formats.bad.other_game", found=found.id, wanted=game.id)
    return _reply(game, lang, sparse(build))
