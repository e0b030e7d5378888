"""One link for the table: a friend knocks with a name, and the GM lets them in.

Knocking gives them a token of their own, which opens nothing until the GM gives it a seat. The
list is stored with the room, so it outlasts a restart and every server has it.
"""

import secrets

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.table.chat.transcript import notice
from gyoji.table.protocol import MOST_NAME_CHARACTERS, ListedGuest
from gyoji.table.rooms import relay
from gyoji.table.rooms.setup import Guest, Setup, hashed, new_token
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.typed import one_line

MOST_WAITING = 20
MOST_WATCHING = 100


def link(state: RoomState, draft: Draft, *, renew: bool) -> str:
    """Give the token of the table's link. Renewing it also turns away those who are waiting."""
    if state.setup.door and not renew:
        return state.setup.door
    draft.setup = replace(state.setup.without_guests_at(""), door=new_token())
    return draft.setup.door


def opens(setup: Setup, token: str) -> bool:
    """Tell whether a token is that of the table's link."""
    return bool(setup.door) and secrets.compare_digest(hashed(token), hashed(setup.door))


def name_in(typed: str) -> str:
    """Read a name as one line with nothing invisible in it."""
    if len(typed) <= MOST_NAME_CHARACTERS and (name := one_line(typed)):
        return name
    raise BadInput("table.door.name", most=MOST_NAME_CHARACTERS)


def knock(state: RoomState, draft: Draft, name: str) -> str:
    """Put someone on the waiting list, and give them their token."""
    guests, token = state.setup.guests, new_token()
    if sum(not guest.seat for guest in guests.values()) >= MOST_WAITING:
        raise Refused("table.door.full", most=MOST_WAITING)
    draft.setup = replace(state.setup, guests=guests | {hashed(token): Guest(name)})
    return token


def admit(state: RoomState, draft: Draft, guest_id: str, seat: str) -> None:
    """Seat someone who is waiting, in place of that seat's last guest, or let them watch."""
    setup, guest = state.setup, state.setup.guests.get(guest_id)
    names = {id_: name for id_, name in relay.seat_names(state).items() if id_ != GM}
    if guest is None or guest.seat:
        raise Refused("table.door.gone")
    if seat == SPECTATOR:
        if sum(other.seat == SPECTATOR for other in setup.guests.values()) >= MOST_WATCHING:
            raise Refused("table.door.crowd", most=MOST_WATCHING)
        told = notice("table.door.watching", who=guest.name)
    elif seat in names:
        setup = setup.without_guests_at(seat)
        told = notice("table.door.seated", who=guest.name, seat=names[seat])
    else:
        raise Refused("engine.refused.seat", seat=seat[:64], seats=[*names, SPECTATOR])
    draft.setup = replace(setup, guests=setup.guests | {guest_id: Guest(guest.name, seat)})
    relay.unseat(state, draft, seat)
    draft.said.notices.append(told)


def dismiss(state: RoomState, draft: Draft, guest_id: str) -> None:
    """End a guest's token, whether they are waiting or in."""
    guests = dict(state.setup.guests)
    guest = guests.pop(guest_id, None)
    draft.setup = replace(state.setup, guests=guests)
    if guest and guest.seat:
        relay.unseat(state, draft, guest.seat)  # their link could take the seat in a channel too
        draft.said.notices.append(notice("table.door.dismissed", who=guest.name))


def number_of(guest_id: str) -> str:
    """Give four digits that a guest and the GM both see, to tell namesakes apart."""
    return f"{int(guest_id, 16) % 10_000:04}"


def guests_for(seat: str, setup: Setup) -> list[ListedGuest]:
    """List the guests, which only the GM is shown."""
    guests = setup.guests.items() if seat == GM else ()
    return [ListedGuest(id_, guest.name, number_of(id_), guest.seat) for id_, guest in guests]
