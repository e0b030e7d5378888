"""Ties a room to a channel of a chat service, whose users hold seats by their own ids.

Each function is an act for `Room.change`. Every change of hands is announced.
"""

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import Refused
from gyoji.table.chat.transcript import notice
from gyoji.table.rooms.setup import Relay, Setup, hashed, new_token
from gyoji.table.rooms.state import Draft, RoomState


def _setup(state: RoomState, draft: Draft) -> Setup:
    return draft.setup or state.setup


def _relay(state: RoomState, draft: Draft) -> Relay:
    relay = _setup(state, draft).relay
    if relay is None:
        raise Refused("table.relay.none")
    return relay


def seat_names(state: RoomState) -> dict[str, str]:
    return state.match.known(SPECTATOR).seats


def free_seats(state: RoomState) -> list[str]:
    """List the free seats. One with an invite link is taken: it may be in use in a browser."""
    taken = state.setup.tokens | (state.setup.relay.holders if state.setup.relay else {})
    guests = {guest.seat for guest in state.setup.guests.values()}
    return [seat for seat in seat_names(state) if seat not in taken and seat not in guests]


def tie(state: RoomState, draft: Draft, relay: Relay | None) -> None:
    draft.setup = replace(_setup(state, draft), relay=relay)


def mark_posted(state: RoomState, draft: Draft, channel: str, posted: int) -> None:
    relay = state.setup.relay
    if relay and relay.channel == channel:
        tie(state, draft, replace(relay, posted=posted))


def sit(state: RoomState, draft: Draft, seat: str, user: str, name: str) -> None:
    """Give a user a seat. The caller has seen that it is free, or that they have its link."""
    relay, names = _relay(state, draft), seat_names(state)
    if held := relay.seat_of(user):
        raise Refused("table.relay.seated", seat=names[held])
    if seat in relay.holders:
        raise Refused("table.relay.taken", seat=names[seat])
    tie(state, draft, replace(relay, holders=relay.holders | {seat: user}))
    draft.said.notices.append(notice("table.relay.sat", who=name, seat=names[seat]))


def unseat(state: RoomState, draft: Draft, seat: str) -> None:
    relay = _setup(state, draft).relay
    if relay and seat in relay.holders:
        holders = {other: user for other, user in relay.holders.items() if other != seat}
        tie(state, draft, replace(relay, holders=holders))
        draft.said.notices.append(notice("table.relay.left", seat=seat_names(state)[seat]))


def vacate(state: RoomState, draft: Draft, seat: str, by: str) -> None:
    """Free a seat and end its link, or its last holder could go on reading its secrets."""
    if by not in (seat, GM):
        raise Refused("table.refused.gm")
    unseat(state, draft, seat)
    setup = _setup(state, draft)
    tokens = {other: kept for other, kept in setup.tokens.items() if other != seat}
    draft.setup = replace(setup.without_guests_at(seat), tokens=tokens)
    draft.said.notices.append(notice("table.relay.freed", seat=seat_names(state)[seat]))


def own_link(state: RoomState, draft: Draft, seat: str) -> str:
    """Make a token for the seat's holder, who keeps the seat."""
    token, setup = new_token(), _setup(state, draft)
    draft.setup = replace(setup, tokens=setup.tokens | {seat: hashed(token)})
    draft.said.notices.append(notice("table.relay.linked", seat=seat_names(state)[seat]))
    return token
