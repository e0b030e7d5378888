"""What an expression is read against: who holds the ability, and what is happening."""

from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.kinds import Kind, Variables
from gyoji.engine.abilities.operations import IF, SUMMARIES, as_list
from gyoji.engine.abilities.syntax import Node, parse
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.referee import Referee
from gyoji.engine.state import Fighter
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.abilities.verbs import How

PEOPLE = list[Fighter]  # type: ignore[type-arg]  # a kind, not an annotation


def is_among(who: object, people: Iterable[object]) -> bool:
    """Whether someone is one of these very people. `in` would compare them field by field."""
    for each in people:  # noqa: SIM110  # `any` is slower
        if each is who:
            return True
    return False


class Change(NamedTuple):
    """One modifier of a number, and the name of the ability that it comes from."""

    source: str
    how: How
    amount: int


class Situation(Struct, kw_only=True):
    """Something that is happening to or by its `subject`. A game's checks and blows extend it."""

    subject: Any = None  # a fighter
    other: Any = None  # whom the subject acts against, or is struck by
    within: Situation | None = None  # the attack that a check is part of, say
    sources: Sequence[Any] = ()  # abilities in play, with their users: (fighter, ability)
    changes: Sequence[tuple[Any, Enum, Change]] = ()  # fighter, stat and change, for this alone
    cancelled: bool = False

    def aims_at(self, who: Any) -> bool:
        """Whether the subject acts against someone. One with several targets extends this."""
        return self.other is who


class Scope(Struct):
    """One reading of an ability. With no `ref`, nothing is asked and dice give their mean."""

    words: Vocabulary
    state: Any
    me: Any
    situation: Any = None
    ability: Any = None
    referee: Referee | None = None
    targets: Sequence[Any] = ()
    recipient: Any = None  # of the effect in hand
    user: Any = None  # who left the mark in hand
    item: Any = None  # the one that a filter is testing
    variables: Variables = ()
    bound: dict[str, Any] = {}

    @property
    def ref(self) -> Referee:
        assert self.referee, "only an effect rolls, asks or tells"
        return self.referee

    @property
    def other(self) -> Any:
        """The other party to what is happening, or else the target."""
        if (situation := self.situation) is not None:
            party = situation.other if situation.subject is self.me else situation.subject
            if party is not None:
                return party
        return self.target

    @property
    def target(self) -> Any:
        """The recipient, if they are one of the targets; or else the first."""
        if len(self.targets) > 1 and is_among(self.recipient, self.targets):
            return self.recipient
        return self.targets[0] if self.targets else None

    def happening[S: Situation](self, kind: type[S]) -> S | None:
        """Find the innermost situation of a kind, such as the check or the attack in hand."""
        situation = self.situation
        while situation is not None and not isinstance(situation, kind):
            situation = situation.within
        return situation

    def bind(self, name: str, kind: Kind, value: Any) -> None:
        """Give later expressions a name for a value."""
        name = fold(name)
        self.variables = (*self.variables, (name, kind))
        self.bound[name] = value

    def value(self, expression: str, kind: Kind) -> Any:
        return compiled(self.words, expression, kind, self.variables).read(self)

    def values(self, expression: str) -> Sequence[Any]:
        """Read an expression of any kind as a list."""
        return as_list(compiled(self.words, expression, None, self.variables))(self)

    def number(self, expression: int | str) -> int:
        if isinstance(expression, int):
            return expression
        return compiled(self.words, expression, int, self.variables).read(self) or 0

    def rolls(self, amount: int | str) -> bool:
        return isinstance(amount, str) and compiled(self.words, amount, int, self.variables).rolls

    def holds(self, condition: str) -> bool:
        return not condition or bool(
            compiled(self.words, condition, bool, self.variables).read(self)
        )

    def people(self, selector: str) -> list[Any]:
        return list(compiled(self.words, selector, PEOPLE, self.variables).read(self))

    def formula(self, expression: int | str, **numbers: int) -> int:
        """Work out one of the table's formulas, with the numbers that it can name."""
        for name, number in numbers.items():
            self.bind(name, int, number)
        return self.number(expression)


@lru_cache(maxsize=65536)
def fixed_value(words: Vocabulary, expression: str, *numbers: tuple[str, int]) -> int | None:
    """Work out a formula once and for all, if it reads only its numbers. Otherwise give None."""
    names = {fold(name) for name, _ in numbers}

    def is_fixed(node: Node) -> bool:
        if node.form == "name":
            return fold(node.word) in names
        reads = node.form == "call" and fold(node.word) not in (*IF, *SUMMARIES)
        return not reads and node.form not in ("dice", "fighter") and all(map(is_fixed, node.parts))

    if not is_fixed(parse(expression)):
        return None
    return int(Scope(words, None, None).formula(expression, **dict(numbers)))
