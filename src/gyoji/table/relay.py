"""Ties a room to a channel of a chat service, whose users hold seats by their own ids.

Each function is an act for `Room.change`. Every change of hands is announced.
"""

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import Refused
from gyoji.table.scene import Draft, Scene
from gyoji.table.setup import Relay, Setup, hashed, new_token
from gyoji.table.transcript import notice


def _setup(scene: Scene, draft: Draft) -> Setup:
    return draft.setup or scene.setup


def _relay(scene: Scene, draft: Draft) -> Relay:
    relay = _setup(scene, draft).relay
    if relay is None:
        raise Refused("table.relay.none")
    return relay


def seat_names(scene: Scene) -> dict[str, str]:
    return scene.match.known(SPECTATOR).seats


def free_seats(scene: Scene) -> list[str]:
    """A seat with an invite link is taken, since somebody may be playing it in a browser."""
    taken = scene.setup.tokens | (scene.setup.relay.holders if scene.setup.relay else {})
    return [seat for seat in seat_names(scene) if seat not in taken]


def tie(scene: Scene, draft: Draft, relay: Relay | None) -> None:
    draft.setup = replace(_setup(scene, draft), relay=relay)


def mark_posted(scene: Scene, draft: Draft, channel: str, posted: int) -> None:
    relay = scene.setup.relay
    if relay and relay.channel == channel:
        tie(scene, draft, replace(relay, posted=posted))


def sit(scene: Scene, draft: Draft, seat: str, user: str, name: str) -> None:
    """The caller has seen that the seat is free, or that the user has its invite link."""
    relay, names = _relay(scene, draft), seat_names(scene)
    if held := relay.seat_of(user):
        raise Refused("table.relay.seated", seat=names[held])
    if seat in relay.holders:
        raise Refused("table.relay.taken", seat=names[seat])
    tie(scene, draft, replace(relay, holders=relay.holders | {seat: user}))
    draft.said.notices.append(notice("table.relay.sat", who=name, seat=names[seat]))


def unseat(scene: Scene, draft: Draft, seat: str) -> None:
    relay = _setup(scene, draft).relay
    if relay and seat in relay.holders:
        holders = {other: user for other, user in relay.holders.items() if other != seat}
        tie(scene, draft, replace(relay, holders=holders))
        draft.said.notices.append(notice("table.relay.left", seat=seat_names(scene)[seat]))


def vacate(scene: Scene, draft: Draft, seat: str, by: str) -> None:
    """The seat's link ends too, or its last holder could go on reading its secrets."""
    if by not in (seat, GM):
        raise Refused("table.refused.gm")
    unseat(scene, draft, seat)
    setup = _setup(scene, draft)
    tokens = {other: kept for other, kept in setup.tokens.items() if other != seat}
    draft.setup = replace(setup, tokens=tokens)
    draft.said.notices.append(notice("table.relay.freed", seat=seat_names(scene)[seat]))


def own_link(scene: Scene, draft: Draft, seat: str) -> str:
    """A token for the seat's holder, who keeps the seat."""
    token, setup = new_token(), _setup(scene, draft)
    draft.setup = replace(setup, tokens=setup.tokens | {seat: hashed(token)})
    draft.said.notices.append(notice("table.relay.linked", seat=seat_names(scene)[seat]))
    return token
