"""The lobby's routes. Each needs a key, and reaches only what its holder owns."""

from contextlib import nullcontext

from fastapi import APIRouter, Request, Response

from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.archives import MOST_ZIP_MIB
from gyoji.engine.runtime.scenarios import samples
from gyoji.engine.state import GM
from gyoji.errors import BadInput
from gyoji.table import bundles
from gyoji.table.rooms.expiry import expires
from gyoji.table.rooms.requests import reissue
from gyoji.table.storage.gms import Gms
from gyoji.table.storage.store import Listing
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import nearest
from gyoji.web.context import Context, Language, WithKey, context_of, reply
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


def listed(room: Listing, context: Context, lang: Lang) -> dict[str, object]:
    return {
        "id": room.id,
        "title": room.title or _game_name(room.game, lang),
        "game_name": _game_name(room.game, lang),
        "updated": room.updated,
        "expires": expires(room) if context.is_open else None,
    }


@router.get("/lobby")
async def lobby(holder: WithKey, request: Request, lang: Language) -> Response:
    context, store, gm = context_of(request), holder.registry.store, holder.gm
    if gm:
        await Gms(store).note_visit(gm.id)
    return reply(
        {
            "games": [_game(game_id, lang) for game_id in game_ids()],
            "rooms": [listed(room, context, lang) for room in await store.listing(holder.owner)],
            "address": context.address,
            "gm": gm and gm._asdict() | {"bytes": await Gms(store).bytes_of(gm.id)},
        }
    )


@router.post("/rooms", max_body_size=MOST_ZIP_BODY)
async def create_room(
    holder: WithKey, request: Request, sample: str = "", solo: bool = False
) -> Response:
    # By name only: a request must not be able to name a file on the server.
    if sample and sample not in samples():
        raise BadInput("engine.file.name", name=sample[:64], nearest=nearest(sample, samples()))
    async with (
        nullcontext(samples()[sample]) if sample else received(request, MOST_ZIP_MIB) as path
    ):
        made = await bundles.create_room(holder.registry, path, solo=solo, owner=holder.owner)
    return reply(made._asdict())


@router.post("/rooms/{room_id}/gm")
async def take_gm_seat(holder: WithKey, room_id: str, force: bool = False) -> Response:
    """Give the GM's seat a new token. There is none if a GM is connected, unless it is forced."""
    room = await holder.registry.owned(room_id, holder.owner)
    if room.is_online(GM) and not force:
        return reply({"token": None})
    token = await room.change(lambda state, draft: reissue(state, GM, draft))
    return reply({"token": token})


@router.delete("/rooms/{room_id}")
async def delete_room(holder: WithKey, room_id: str) -> Response:
    if holder.gm:  # the host may delete anyone's
        await holder.registry.owned(room_id, holder.owner)
    await holder.registry.delete(room_id)
    return reply({})
