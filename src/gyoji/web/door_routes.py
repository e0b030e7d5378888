"""The routes of the table's one link. They tell a visitor nothing of the room."""

from fastapi import APIRouter, Request, Response
from msgspec import json

from gyoji.table.rooms import door
from gyoji.table.rooms.room import NoEntry
from gyoji.table.rooms.setup import Setup, hashed
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.web.assets import page_response
from gyoji.web.context import bearer, context_of, reply

_KNOCKERS = "at the door"  # they are paced as one seat

router = APIRouter()


@router.get("/join/{room_id}")
async def join_page() -> Response:
    return page_response("join")


async def _stored_setup(request: Request, room_id: str) -> Setup:
    """Read a room's setup alone, so that a visitor does not have its whole log loaded."""
    stored = room_id.isalnum() and await context_of(request).registry.store.setup(room_id)
    if not stored:
        raise NoEntry
    return json.decode(stored, type=Setup)


@router.post("/api/rooms/{room_id}/door")
async def knock(request: Request, room_id: str) -> Response:
    """Join the waiting list, with the link's token and a name."""

    def require_link(setup: Setup) -> None:
        if not door.opens(setup, bearer(request)):
            raise NoEntry

    def add(state: RoomState, draft: Draft) -> str:
        require_link(state.setup)  # it may have been renewed meanwhile
        return door.knock(state, draft, name)

    require_link(await _stored_setup(request, room_id))
    room = context_of(request).registry.room(room_id)
    room.charge(_KNOCKERS)
    name = door.name_in((await request.body()).decode(errors="replace"))
    return reply({"token": await room.change(add)})


@router.get("/api/rooms/{room_id}/door")
async def standing(request: Request, room_id: str) -> Response:
    """Tell a guest whether they are in yet."""
    guest_id = hashed(bearer(request))
    if not (guest := (await _stored_setup(request, room_id)).guests.get(guest_id)):
        raise NoEntry
    return reply({"admitted": bool(guest.seat), "number": door.number_of(guest_id)})
