"""The numbers on a fighter's card, which the chat reads as `{体力}` and changes as `:体力-1`."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import Any, NamedTuple

from gyoji.engine.overruling.set_value import change, reach, settings
from gyoji.engine.referee import Referee
from gyoji.engine.state import Fighter, State
from gyoji.text.message import Text, term

# (ref, state, fighter, amount) adds the amount, which may be negative. It may ask, as a rule can.
type Adder = Callable[[Referee, Any, Any, int], None]


class CardNumber(NamedTuple):
    """A number under the name that the card gives it. With no `add`, only the rules change it."""

    key: str
    label: Text
    value: int
    add: Adder | None = None
    most: int | None = None
    add_to_most: Adder | None = None


# Lists the numbers on one fighter's card, from a state as some seat knows it.
type Numbers = Callable[[Any, Any], Iterable[CardNumber]]


def adds_to(*path: Any, sign: int = 1, unset: int | None = None) -> Adder:
    """Make an adder for the value at a path in a fighter, within the bounds of its type.

    `sign` is -1 if the value counts what is lost. `unset` stands for a value that was left out.
    """

    def add(ref: Referee, state: State[Any], who: Fighter[Any], amount: int) -> None:
        (setting,) = (each for each in settings(state, [who.id]) if each.path == path)
        change(state, setting, str((setting.value if unset is None else unset) + sign * amount))

    return add


def stored(
    who: Fighter[Any],
    label: Text,
    *path: Any,
    most: int | None = None,
    add_to_most: Adder | None = None,
) -> CardNumber:
    """Describe a number that the card shows just as it is stored."""
    key = ".".join(map(str, path))
    return CardNumber(key, label, reach(who, path), adds_to(*path), most, add_to_most)


def stored_by_name(who: Fighter[Any], field: str) -> Iterator[CardNumber]:
    """Describe each number of a dict whose keys are the names on the card."""
    for name in getattr(who, field):
        yield stored(who, term(name) if isinstance(name, Enum) else name, field, name)


def stored_numbers(state: State[Any], who: Fighter[Any]) -> list[CardNumber]:
    """List all of a fighter's stored numbers by their fields' names, the least nested first.

    Only those of the fighter itself can be changed, not those of its sheet or its parts.
    """
    found = sorted(settings(state, [who.id]), key=lambda setting: len(setting.path))
    return [
        stored(who, each.words[-1], *each.path)._replace(add=None)
        if each.path[1:]
        else stored(who, each.words[-1], *each.path)
        for each in found
        if type(each.value) is int
    ]
