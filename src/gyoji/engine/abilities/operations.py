"""What the signs and the built-in functions of an expression do, and how they are read aloud."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gyoji.dice import limits
from gyoji.dice.expression import ARITHMETIC, kept_total
from gyoji.engine.abilities.kinds import Kind, is_list, is_term, item_of
from gyoji.text.message import Msg, Text
from gyoji.text.typed import fold

LARGEST = 1_000_000
MOST_DICE = 100


class Expression(NamedTuple):
    """A checked expression. `read` takes a `Scope`; a missing value is None, which counts as 0."""

    kind: Kind
    read: Callable[[Any], Any]
    text: Text  # in words
    rolls: bool = False
    fixed: bool = False  # it reads nothing of the scope


def constant(kind: Kind, value: Any, text: Text) -> Expression:
    return Expression(kind, lambda at: value, text, fixed=True)


def joined(kind: Kind, read: Callable[[Any], Any], key: str, **parts: Expression) -> Expression:
    text = Msg(f"engine.say.{key}", **{name: part.text for name, part in parts.items()})
    return Expression(kind, read, text, any(part.rolls for part in parts.values()))


def as_list(single: Expression) -> Callable[[Any], Sequence[Any]]:
    read = single.read
    if is_list(single.kind):
        return lambda at: read(at) or ()
    return lambda at: () if (value := read(at)) is None else (value,)


def arithmetic(sign: str, rounding: str, a: Expression, b: Expression) -> Expression:
    """Division rounds down unless told otherwise, and gives 0 for a divisor of 0."""
    rounding = {"C": "U", "": "F"}.get(rounding, rounding) if sign == "/" else ""
    apply, left, right = ARITHMETIC[sign, rounding], a.read, b.read

    def read(at: Any) -> int:
        first, second = left(at) or 0, right(at) or 0
        result = apply(first, second) if second or sign != "/" else 0
        return -LARGEST if result < -LARGEST else LARGEST if result > LARGEST else result

    key = {"+": "plus", "-": "less", "*": "times"}.get(sign) or f"over_{rounding.lower()}"
    return joined(int, read, key, a=a, b=b)


def equality(a: Expression, b: Expression, *, wanted: bool) -> Expression:
    """Lists are equal if they share an item, so `判定 = [命中判定, 回避判定]` means either."""
    key: Callable[[Any], Any] = fold if item_of(a.kind) is str else _identity
    left, right = as_list(a), as_list(b)
    written = list(map(key, right(None))) if b.fixed else None

    def read(at: Any) -> bool:
        others = list(map(key, right(at))) if written is None else written
        for item in left(at):
            if key(item) in others:
                return wanted
        return not wanted

    return joined(bool, read, "is" if wanted else "is_not", a=a, b=b)


def _identity(value: Any) -> Any:
    return getattr(value, "id", value)


_ORDERS = {
    "<": ("below", operator.lt),
    "<=": ("at_most", operator.le),
    ">": ("above", operator.gt),
    ">=": ("at_least", operator.ge),
}


def order(sign: str, a: Expression, b: Expression) -> Expression:
    """Terms are in the order of their family. A comparison with a missing value fails."""
    (key, compare), left, right = _ORDERS[sign], a.read, b.read
    rank: Any = list(a.kind).index if is_term(a.kind) else int

    def read(at: Any) -> bool:
        first, second = left(at), right(at)
        return first is not None and second is not None and compare(rank(first), rank(second))

    return joined(bool, read, key, a=a, b=b)


def dice(count: Expression, sides: Expression, keep: str) -> Expression:
    """Roll through the referee, so that odds stay exact. `keep` is such as `KH2`, `DL1` or ""."""

    def handful(at: Any) -> tuple[int, int, int]:
        many = max(0, min(MOST_DICE, count.read(at) or 0))
        faces = max(1, min(limits.SIDES, sides.read(at) or 0))
        named = min(many, int(keep[2:])) if keep else many
        return many, faces, many - named if keep.startswith("D") else named

    written = handful(None) if count.fixed and sides.fixed else None

    def read(at: Any) -> int:
        many, faces, kept = written or handful(at)
        if at.referee is None or not kept:
            return kept * (faces + 1) // 2
        roll = at.referee.roll(many, faces)
        at.referee.tell("engine.ability.rolled", roll=roll, concerning=[at.me] if at.me else [])
        return int(roll.read(kept_total, kept, keep[:2] in ("KH", "DL")) if keep else roll.total)

    text = Msg("engine.say.dice", a=count.text, b=sides.text, keep=keep)
    return Expression(int, read, text, rolls=True)


def at_random(among: Expression) -> Expression:
    items = as_list(among)

    def read(at: Any) -> Any:
        found = list(items(at))
        return None if not found else at.referee.pick(found) if at.referee else found[0]

    return joined(item_of(among.kind), read, "random", a=among)._replace(rolls=True)


def choice(test: Expression, a: Expression, b: Expression) -> Expression:
    return joined(
        a.kind, lambda at: (a if test.read(at) else b).read(at), "if", test=test, a=a, b=b
    )


class Summary(NamedTuple):
    """A function of a list. It takes one list, or several values as one."""

    key: str
    takes: Kind  # None: any
    gives: Kind  # None: the items' own
    apply: Callable[[Sequence[Any]], Any]


_SUMMARIES = {
    "数 count": Summary("count", None, int, len),
    "種類 kinds": Summary("kinds", None, int, lambda items: len(set(map(_identity, items)))),
    "合計 sum": Summary("sum", int, int, sum),
    "最大 max": Summary("max", int, int, lambda items: max(items, default=0)),
    "最小 min": Summary("min", int, int, lambda items: min(items, default=0)),
    "絶対値 abs": Summary("abs", int, int, lambda items: abs(sum(items))),
    "先頭 first": Summary("first", None, None, lambda items: next(iter(items), None)),
}
SUMMARIES = {name: summary for names, summary in _SUMMARIES.items() for name in names.split()}
RANDOM, IF = ("ランダム", "random"), ("もし", "if")
