"""Keeps in a palette the values that a sheet has no place for, for `{HP}` and `:HP-3`.

When play begins, those that the game's card has are moved onto it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gyoji.engine.game import Game
from gyoji.engine.numbers import CardNumber
from gyoji.errors import GyojiError
from gyoji.formats import palette
from gyoji.formats.changes import resource_changes
from gyoji.formats.imported import NAMELESS, Imported, Value, noted
from gyoji.formats.opening import Opening
from gyoji.text.message import Msg
from gyoji.text.typed import fold


def keep_statuses(made: Imported, game: Game[Any], left: list[Value], taken: list[Value]) -> None:
    """Define the numbers that are `left`, and any value that a line of the palette names."""
    sheet = {"name": NAMELESS} | made.sheet
    card = Opening.alone(game, sheet).numbers(sheet["name"])
    defined = set(map(fold, palette.parse(made.palette).definitions))
    used = {fold(name).removesuffix("^") for name in _names_in(made.palette)}
    on_sheet = [value for value in taken if fold(value.label) in used - card.keys()]
    lines, kept = [made.palette], {"card": list[str](), "variables": []}
    for value in (*left, *on_sheet):
        name, number = fold(value.label), palette.whole_number(value.text)
        definitions = _definitions(value)
        if name in card and number is not None:
            _warn_if_unlike(made, value, card[name])
            if not card[name].add:
                continue
        if definitions and name not in defined and (name in used or number is not None):
            defined.add(name)
            lines += definitions
            kept["card" if name in card and number is not None else "variables"] += [
                value.spelt()[:60]
            ]
        elif value in left:
            made.unused.append(noted(value.label or Msg("formats.unnamed"), value.text))
    made.palette = "\n".join(lines).strip()
    made.understood += [Msg(f"formats.understood.{k}", values=v) for k, v in kept.items() if v]


def _definitions(value: Value) -> list[str]:
    """Write a value as a palette's lines, or as none if its name cannot be a variable's."""
    lines = [f"//{value.label}={' '.join(value.text.split())}"]
    if palette.whole_number(value.most):
        lines.append(f"//{value.label}^={value.most}")
    names = palette.parse(lines[0]).definitions
    return lines if list(map(fold, names)) == [fold(value.label)] else []


def _warn_if_unlike(made: Imported, value: Value, number: CardNumber) -> None:
    """Say so where the rules work out a number, or its maximum, and the piece has another."""
    most = palette.whole_number(value.most)
    if not number.add:
        made.understood.append(Msg("formats.understood.derived", name=value.label))
    elif most is not None and number.most not in (None, most) and not number.add_to_most:
        made.to_fill.append(Msg("formats.fill.most", name=value.label, was=most, now=number.most))


def _names_in(text: str) -> Iterator[str]:
    """Yield the names that a palette's lines read or change."""
    yield from palette.variables(text)
    for line in text.splitlines():
        with suppress(GyojiError):
            yield from (change.name for change in resource_changes(line))
