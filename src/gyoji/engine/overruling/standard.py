"""The controls that every game has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from gyoji.engine.controls import Among, Control, control
from gyoji.engine.overruling.set_value import Setting, change, settings
from gyoji.engine.picks import running, somebody, those
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.state import GM, SPECTATOR, Actor, Fighter, State
from gyoji.text.message import Msg

standard = partial(control, home="engine.")


@standard(when=running)
def end_action(ref: Referee, state: State[Any]) -> None:
    ref.announce("engine.gm.ended_action")
    raise EndAction


@standard(when=running, final=True)
def end_match(ref: Referee, state: State[Any]) -> None:
    ref.announce("engine.gm.ended_match")
    state.over, state.story.directed = True, False


@standard(when=running)
def remove(ref: Referee, state: State[Any], who: Fighter[Any]) -> None:
    ref.announce("engine.gm.removed", who=[who])
    who.out = True


@standard(when=running)
def bring_back(
    ref: Referee,
    state: State[Any],
    who: Annotated[Fighter[Any], those(lambda fighter: fighter.out)],
) -> None:
    state.story.absent.pop(who.id, None)
    state.bring_back(who)
    ref.announce("engine.gm.brought_back", who=[who])


@standard(when=running)
def hand_to_bot(
    ref: Referee, state: State[Any], fighters: list[Fighter[Any]], bot: bool = True
) -> None:
    for fighter in somebody(fighters):
        state.hand_to_bot(fighter, bot)
    ref.announce("engine.gm.to_bot" if bot else "engine.gm.from_bot", who=fighters)


class _SeatChoice(Actor):
    """A seat as an option, by its id and name."""


def _seat_choices(state: State[Any], seat: str) -> list[_SeatChoice]:
    return [_SeatChoice(id=seat_id, name=name) for seat_id, name in state.seats.items()]


@standard()
def reseat(
    ref: Referee,
    state: State[Any],
    who: Fighter[Any],
    seat: Annotated[_SeatChoice, Among(_seat_choices)],
) -> None:
    state.reseat(who, seat.id)
    ref.announce("engine.gm.reseated", who=[who], seat=seat)


def standard_controls(
    known: Callable[[Any, str], State[Any]], orders: Sequence[str]
) -> list[Control]:
    set_value = _set_value_control(known)
    fighters = [hand_to_bot, reseat, remove, bring_back]
    return [set_value, end_action, *fighters, end_match, _order_control(orders)]


def _set_value_control(known: Callable[[Any, str], State[Any]]) -> Control:
    def of_its_owner(state: State[Any], setting_id: str) -> list[Setting]:
        seen = known(state, GM)
        return settings(seen, [setting_id.partition(".")[0]]) or settings(seen, [""])

    any_setting = Among(lambda state, _: settings(known(state, GM)), like=of_its_owner)

    @standard()
    def set_value(
        ref: Referee,
        state: State[Any],
        what: Annotated[Setting, any_setting],
        value: str,
    ) -> None:
        """Set a value. Only the seats that see it change are told what it is."""
        seats = [*state.seats, SPECTATOR]
        before = {seat: what.value_in(known(state, seat)) for seat in seats}
        change(state, what, value)
        after = what.value_in(state)
        seeing = [
            seat
            for seat in seats
            if before[seat] not in (LookupError, after)
            and what.value_in(known(state, seat)) == after
        ]
        blind = [Actor(seat=seat) for seat in seats if seat not in seeing]
        owner = [fighter for fighter in state.fighters if fighter.id == what.owner]
        ref.tell_others(blind, "engine.gm.set", what=what.title, value=what.shown(after))
        ref.tell_others(
            [Actor(seat=seat) for seat in seeing], "engine.gm.set_hidden", concerning=owner
        )

    return set_value


def _order_control(orders: Sequence[str]) -> Control:
    @standard(players=True, when=running)
    def standing_order(
        ref: Referee,
        state: State[Any],
        who: Fighter[Any],
        order: Annotated[str, Among(lambda *_: orders, lambda key: Msg(f"order.{key}"))],
        on: bool = True,
    ) -> None:
        who.orders = [key for key in orders if (on if key == order else key in who.orders)]
        told = "engine.order.on" if on else "engine.order.off"
        ref.whisper([who], told, who=who, order=Msg(f"order.{order}"))

    return standing_order
