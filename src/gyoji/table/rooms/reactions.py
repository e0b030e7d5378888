"""A seat's ways not to miss a reaction: 待った, "stop for me", and 今の待った after the fact."""

from collections.abc import Sequence

from msgspec.structs import replace

from gyoji.engine.overruling import missed
from gyoji.engine.prompts import Choice, Label
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Missed
from gyoji.errors import Refused
from gyoji.table.chat.transcript import notice
from gyoji.table.protocol import Reactions
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.message import Msg


def hold(state: RoomState, draft: Draft, seat: str) -> None:
    """Make the open window wait until the seat has answered."""
    prompts = state.match.timeline.prompts
    if seat not in prompts.counting_down:
        raise Refused("table.refused.hold")
    draft.said.holds.append((prompts.window, seat))


def stop_for(state: RoomState, draft: Draft, seat: str, on: bool) -> None:
    """Arm or disarm "stop for me"."""
    if seat == SPECTATOR:
        raise Refused("table.refused.spectator")
    others = tuple(other for other in state.setup.stops if other != seat)
    draft.setup = replace(state.setup, stops=(*others, seat) if on else others)


def ask_back(state: RoomState, draft: Draft, seat: str, prompt_id: str) -> None:
    """Ask the GM to go back to a missed window. The GM's own wish, or a bot GM, needs no asking."""
    timeline = state.match.timeline
    fitting = (each for each in missed.missed_by(timeline, seat) if prompt_id in ("", each.prompt))
    if (wanted := next(fitting, None)) is None:
        raise Refused("engine.refused.missed")
    if seat == GM or timeline.state.gm.bot:
        _go_back(state, draft, seat, wanted.prompt)
        return
    draft.setup = replace(state.setup, asked_back=state.setup.asked_back | {seat: wanted.prompt})
    draft.said.notices.append(notice("table.back.asked", who=timeline.state.seats[seat]))


def rule_on(state: RoomState, draft: Draft, seat: str, granted: bool) -> None:
    """Grant or decline a seat's 今の待った. A blank seat is the last that asked."""
    asking = [wish.value for wish in _wishes(state) if seat in ("", wish.value)]
    if not asking:
        raise Refused("table.refused.no_wish")
    seat, others = asking[-1], dict(state.setup.asked_back)
    prompt_id = others.pop(seat)
    draft.setup = replace(state.setup, asked_back=others)
    if granted:
        _go_back(state, draft, seat, prompt_id)
    else:
        name = state.match.timeline.state.seats[seat]
        draft.said.notices.append(notice("table.back.declined", who=name))


def _go_back(state: RoomState, draft: Draft, seat: str, prompt_id: str) -> None:
    missed.go_back(state.match.timeline, prompt_id)
    prompts = state.match.timeline.prompts
    draft.said.holds.append((prompts.window, seat))


def _wishes(state: RoomState) -> list[Choice]:
    """List who has asked to go back, and to what, while play can still go back there."""
    timeline = state.match.timeline
    return [
        Choice(
            seat, Label(Msg("table.back.wish", who=timeline.state.seats[seat]), wanted.last_heard())
        )
        for seat, prompt_id in state.setup.asked_back.items()
        if (wanted := missed.find(timeline, prompt_id))
    ]


def reactions_for(seat: str, state: RoomState, lately: Sequence[Missed]) -> Reactions:
    """Gather what a seat is shown of all this. What it has `lately` missed is for it alone."""
    own = [_choice(each) for each in lately if each.seat == seat]
    return Reactions(seat in state.setup.stops, own, _wishes(state))


def _choice(each: Missed) -> Choice:
    return Choice(each.prompt, Label(each.title.label(), each.last_heard()))
