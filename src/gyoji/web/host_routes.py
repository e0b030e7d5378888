"""The lobby's routes. Each needs the host's key."""

from asyncio import to_thread
from typing import Any

from fastapi import APIRouter, Request, Response

from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.scenarios import load_scenario, read_file, read_text, samples
from gyoji.engine.state import GM, Scenario
from gyoji.errors import BadInput
from gyoji.formats.writing import palettes_in_comments
from gyoji.table.protocol import Voice
from gyoji.table.rooms.requests import reissue
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import nearest
from gyoji.web.context import AsHost, Language, reply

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


@router.post("/rooms")
async def create_room(
    host: AsHost, request: Request, sample: str = "", solo: bool = False
) -> Response:
    # By name only: a request must not be able to name a file on the server.
    if sample and sample not in samples():
        raise BadInput("engine.file.name", name=sample[:64], nearest=nearest(sample, samples()))
    file = read_file(samples()[sample]) if sample else await request.body()
    scenario, voices = await to_thread(_read_scenario, file)
    return reply((await host.registry.create(scenario, solo=solo, voices=voices))._asdict())


def _read_scenario(file: bytes) -> tuple[Scenario[Any], dict[str, Voice]]:
    scenario, palettes = load_scenario(file), palettes_in_comments(read_text(file))
    return scenario, {name: Voice(palette=palette) for name, palette in palettes.items()}


@router.post("/rooms/{room_id}/gm")
async def take_gm_seat(host: AsHost, room_id: str) -> Response:
    token = await host.registry.room(room_id).change(lambda state, draft: reissue(state, GM, draft))
    return reply({"token": token})


@router.delete("/rooms/{room_id}")
async def delete_room(host: AsHost, room_id: str) -> Response:
    await host.registry.delete(room_id)
    return reply({})
