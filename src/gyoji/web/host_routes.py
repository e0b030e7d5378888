"""The lobby's routes. Each needs the host's key."""

from contextlib import nullcontext

from fastapi import APIRouter, Request, Response

from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.archives import MOST_ZIP_MIB
from gyoji.engine.runtime.scenarios import samples
from gyoji.engine.state import GM
from gyoji.errors import BadInput
from gyoji.table import bundles
from gyoji.table.rooms.requests import reissue
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import nearest
from gyoji.web.context import AsHost, Language, reply
from gyoji.web.file_routes import MOST_ZIP_BODY, received

router = APIRouter(prefix="/api")


def _game_name(game_id: str, lang: Lang) -> str:
    installed = game_id in game_ids()
    return find_game(game_id).catalogue.say(Msg("game"), lang) if installed else game_id


def _game(game_id: str, lang: Lang) -> dict[str, object]:
    game = find_game(game_id)
    titles = [
        {"name": n, "title": game.catalogue.say(Msg(f"sample.{n}"), lang)} for n in game.samples
    ]
    return {"id": game_id, "name": _game_name(game_id, lang), "samples": titles}


@router.get("/lobby")
async def lobby(host: AsHost, lang: Language) -> Response:
    rooms = [
        {
            "id": room.id,
            "title": room.title or _game_name(room.game, lang),
            "game_name": _game_name(room.game, lang),
            "updated": room.updated,
        }
        for room in await host.registry.store.listing()
    ]
    games = [_game(game_id, lang) for game_id in game_ids()]
    return reply({"games": games, "rooms": rooms, "address": host.address})


@router.post("/rooms", max_body_size=MOST_ZIP_BODY)
async def create_room(
    host: AsHost, request: Request, sample: str = "", solo: bool = False
) -> Response:
    # By name only: a request must not be able to name a file on the server.
    if sample and sample not in samples():
        raise BadInput("engine.file.name", name=sample[:64], nearest=nearest(sample, samples()))
    async with (
        nullcontext(samples()[sample]) if sample else received(request, MOST_ZIP_MIB) as path
    ):
        return reply((await bundles.create_room(host.registry, path, solo=solo))._asdict())


@router.post("/rooms/{room_id}/gm")
async def take_gm_seat(host: AsHost, room_id: str, force: bool = False) -> Response:
    """Give the GM's seat a new token. There is none if a GM is connected, unless it is forced."""
    room = host.registry.room(room_id)
    if room.is_online(GM) and not force:
        return reply({"token": None})
    token = await room.change(lambda state, draft: reissue(state, GM, draft))
    return reply({"token": token})


@router.delete("/rooms/{room_id}")
async def delete_room(host: AsHost, room_id: str) -> Response:
    await host.registry.delete(room_id)
    return reply({})
