"""The words that a game gives the language: values to read, verbs, and how abilities are held.

    WORDS = Vocabulary(always=Trigger.ALWAYS, lasts=Duration.ROUND)

    @WORDS.value("プロット", "plot")
    def plot(at: Scope, who: Ninja) -> int | None: ...

    @WORDS.verb(Heal, worth=lambda at, verb: at.number(verb.amount))
    def heal(at: Scope, verb: Heal) -> None: ...

A value's parameters and result give its kinds. `相手.プロット` is `プロット(相手)`, and
`プロット` alone is one's own. A value must be public, or a condition could tell a secret.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from gyoji.engine.abilities.kinds import Kind, is_term, item_of, kind_of
from gyoji.engine.state import Fighter, State
from gyoji.text.message import Msg, Text
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.abilities.definition import Kit
    from gyoji.engine.abilities.scope import Scope


class Word(NamedTuple):
    """A value that an expression can read."""

    names: tuple[str, ...]  # Japanese, English, and any other spellings
    takes: tuple[Kind, ...]
    gives: Kind
    read: Callable[..., Any]

    def label(self) -> Msg:
        return Msg("engine.word", ja=self.names[0], en=self.names[1].replace("_", " "))


class Doing(NamedTuple):
    """What a verb does to `at.recipient`, and how much good a bot reckons that to be for them."""

    act: Callable[[Scope, Any], None]
    worth: Callable[[Scope, Any], float]


def _unregistered(state: State[Any], fighter: Fighter[Any]) -> Kit[Any]:
    raise NotImplementedError("a game sets `Vocabulary.kit`")


class Vocabulary:
    """One game's words. Its `abilities` folder fills this in, and sets its functions."""

    def __init__(self, *, always: Enum, lasts: Enum, terms: Iterable[type[Enum]] = ()) -> None:
        """`always` is the trigger of what always holds, and `lasts` the default duration."""
        self.always, self.lasts = always, lasts
        self.values: dict[str, list[Word]] = {}
        self.verbs: dict[type, Doing] = {}
        self.terms: list[type[Enum]] = list(terms)
        # The abilities that someone can use now. Cache it: it is read at every trigger.
        self.kit: Callable[[Any, Any], Kit[Any]] = _unregistered
        # Told of each mark that an effect leaves, for a game that indexes them.
        self.on_mark: Callable[[Any], None] = lambda state: None
        # Those whose abilities and marks count, in the order in which they are asked.
        self.holders: Callable[[Any], Sequence[Any]] = State.standing
        # Why `at.me` cannot pay for `at.ability` now, if they cannot.
        self.obstacle: Callable[[Scope], Text | None] = lambda at: None
        # How much good one point more of a stat does its bearer, for a bot.
        self.stat_worth: Callable[[Any], float] = lambda stat: 0.2
        # Pay for it, aim it and roll for it. False if it comes to nothing.
        self.pay: Callable[[Scope], bool] = lambda at: True

    def value[F: Callable[..., Any]](self, *names: str) -> Callable[[F], F]:
        """Register a value by its Japanese and its English name."""

        def register(read: F) -> F:
            signature = inspect.signature(read)
            takes = [kind_of(each.annotation) for each in list(signature.parameters.values())[1:]]
            word = Word(names, tuple(takes), kind_of(signature.return_annotation), read)
            for name in names:
                self.values.setdefault(fold(name), []).append(word)
            families = filter(is_term, map(item_of, (*word.takes, word.gives)))
            self.terms += [family for family in families if family not in self.terms]
            return read

        return register

    def verb[F: Callable[..., None]](
        self, kind: type, worth: Callable[[Scope, Any], float] = lambda at, verb: 0
    ) -> Callable[[F], F]:
        """Register what a verb does. One point of life is worth 1."""

        def register(act: F) -> F:
            self.verbs[kind] = Doing(act, worth)
            return act

        return register
