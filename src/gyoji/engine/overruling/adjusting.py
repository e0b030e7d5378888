"""The control that changes a number on a card by hand, as `:HP-3` does in other tools."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from gyoji.engine.controls import Among, Control, control
from gyoji.engine.numbers import CardNumber, Numbers, stored_numbers
from gyoji.engine.picks import running
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor, Fighter, State
from gyoji.errors import BadInput, Refused
from gyoji.text.message import Msg


class _Adjustable(NamedTuple):
    """A number that a seat can change, as that seat knows it."""

    seat: str
    who: Fighter[Any]
    number: CardNumber

    @property
    def id(self) -> str:
        return f"{self.who.id}.{self.number.key}"

    def label(self) -> Label:
        return Label(self.number.label, Msg("engine.now", value=self.number.value), self.who.name)


def maximum_of(number: CardNumber) -> CardNumber | None:
    """Give a number's maximum as a number of its own, if it has one."""
    if number.most is None:
        return None
    label = Msg("engine.maximum", what=number.label)
    return CardNumber(f"{number.key}^", label, number.most, number.add_to_most)


def _changeable(numbers: Numbers, state: State[Any], who: Fighter[Any]) -> dict[str, CardNumber]:
    """List a fighter's numbers and maxima that can be changed, by key."""
    on_card = list(numbers(state, who))
    found: dict[str, CardNumber] = {}
    for number in (*on_card, *map(maximum_of, on_card), *stored_numbers(state, who)):
        if number and number.add:
            found.setdefault(number.key, number)
    return found


def adjust_control(numbers: Numbers, known: Callable[[Any, str], State[Any]]) -> Control:
    """Make the control. A player changes their own fighters' numbers, and the GM anyone's."""

    def options(state: State[Any], seat: str) -> list[_Adjustable]:
        seen = known(state, seat)
        return [
            _Adjustable(seat, who, number)
            for who in seen.fighters
            if seat in (GM, who.seat)
            for number in _changeable(numbers, seen, who).values()
        ]

    def values(state: State[Any], what: _Adjustable) -> Iterator[tuple[str, int]]:
        """Yield each seat that is shown the number, with the value that it is shown."""
        for seat in (*state.seats, SPECTATOR):
            seen = known(state, seat)
            for who in (who for who in seen.fighters if who.id == what.who.id):
                number = _changeable(numbers, seen, who).get(what.number.key)
                # Of a closed sheet, only what runs down from a maximum is sure to be shown.
                if number and (number.most is not None or not state.is_closed(who, seat)):
                    yield seat, number.value

    @control(players=True, when=running, home="engine.")
    def adjust(
        ref: Referee,
        state: State[Any],
        what: Annotated[_Adjustable, Among(options)],
        by: int,
        quietly: bool = False,
    ) -> None:
        """Add to a number, and tell the seats that see it change. The GM must be among them."""
        who, number = state.fighter(what.who.id), what.number
        title = Msg("engine.within", outer=who.name, inner=number.label)
        # One refusal for every cause, so that it tells nothing of a value that the seat cannot see.
        refusal = Refused("engine.refused.adjust", what=title, value=number.value + by)
        before = dict(values(state, what))
        assert number.add
        try:
            number.add(ref, state, who, by)
        except BadInput:
            raise refusal from None
        after = dict(values(state, what))
        seeing = [seat for seat, value in after.items() if before.get(seat, value) != value]
        if not {GM, what.seat}.issubset(seeing):
            raise refusal
        told = [what.seat] if quietly else seeing
        ref.tell_others(
            [Actor(seat=seat) for seat in (*state.seats, SPECTATOR) if seat not in told],
            "engine.adjusted",
            what=title,
            before=before[what.seat],
            after=after[what.seat],
        )

    return adjust
