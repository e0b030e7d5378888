"""What a rule can ask. A question with key `k` is titled by the message `ask.k`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum
from random import Random
from typing import Any, NamedTuple, cast, overload

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from gyoji.engine.prompts import Choice, Field, Label
from gyoji.errors import Refused
from gyoji.text.message import Msg, Text, term


class NoAnswer(Exception):
    """A question has no legal answer left."""


class Outcome(NamedTuple):
    """How a choice turned out for the odds on its button."""

    success: bool
    damage: int = 0


def wire(value: Any) -> Any:
    """Turn a choice into JSON data. Answers are sent and taped in this form, by value."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "id"):
        return value.id
    if isinstance(value, Struct):
        return [value.__struct_config__.tag, *map(wire, astuple(value))]
    return [wire(item) for item in value]


def describe(value: Any) -> Label | Text:
    """Label a choice whose question gives none."""
    if value is None:
        return Msg("engine.pass")
    if isinstance(value, bool):
        return Msg("text.yes" if value else "text.no")
    if isinstance(value, Enum):
        return term(value)
    if hasattr(value, "label"):
        return cast(Label | Text, value.label())
    return cast(Text, value.name) if hasattr(value, "name") else str(value)


class _Keyed(Struct):
    key: str


class Question[T](_Keyed, kw_only=True):
    values: dict[str, object] | None = None  # for the title
    title: Text = ""  # instead of `ask.<key>`
    about: Any = None  # what the bot may know of the moment: the check, the attack
    fallback: T | UnsetType = UNSET  # taken when the GM passes for the seat; need not be on offer
    secret: bool = False  # ask even with one legal answer, because skipping would tell
    order: str = ""  # the standing order under which the fallback is taken unasked
    # Plays an answer out on a copy of the seat's known state: (referee, state, answer).
    trial: Callable[[Any, Any, Any], Outcome | None] | None = None

    def heading(self) -> Text:
        return self.title or Msg(f"ask.{self.key}", **(self.values or {}))

    def default(self) -> T:
        return self._least_answer() if self.fallback is UNSET else self.fallback

    def unasked(self) -> T:
        """Give the answer to a question that `is_settled`."""
        return self._least_answer()

    def write(self, answer: T) -> Any:
        return wire(answer)

    def _least_answer(self) -> T:
        raise NotImplementedError

    def is_settled(self) -> bool:
        """Whether there is nothing to choose."""
        raise NotImplementedError

    def read(self, value: Any) -> T:
        """Give the answer that `value` stands for. Raises `Refused` if it is not legal."""
        raise NotImplementedError

    def sample(self, rng: Random) -> T:
        """Pick a legal answer at random."""
        raise NotImplementedError

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def _refusal(self, why: str, **values: object) -> Refused:
        return Refused(f"engine.refused.{why}", question=self.heading(), **values)

    def _within(self, number: Any, least: int, most: int, why: str) -> int:
        if type(number) is not int or not least <= number <= most:
            raise self._refusal(why, least=least, most=most)
        return number


def _choice[T](value: T, label: Callable[[T], Label | Text], barred: Text = "") -> Choice:
    look = label(value)
    return Choice(wire(value), look if isinstance(look, Label) else Label(look), barred)


class One[T](Question[T]):
    """Pick one of the options. None is "pass", and the fallback unless another is given."""

    options: Collection[T]
    label: Callable[[T], Label | Text] = describe
    barred: Callable[[], Iterable[tuple[T, Text]]] = tuple  # what is not on offer, and why

    def is_settled(self) -> bool:
        return not self.secret and len(self.options) < 2

    def unasked(self) -> T:
        return next(iter(self.options)) if self.options else self.default()

    def _least_answer(self) -> T:
        if not self.options:
            raise NoAnswer
        return cast(T, None) if None in self.options else next(iter(self.options))

    def read(self, value: Any) -> T:
        for option in self.options:
            if wire(option) == value:
                return option
        for option, why in self.barred():
            if wire(option) == value:
                raise Refused("engine.refused.barred", why=why)
        raise self._refusal("choice")

    def sample(self, rng: Random) -> T:
        return rng.choice(list(self.options))

    def fields(self) -> list[Field]:
        choices = [_choice(option, self.label) for option in self.options]
        choices += [_choice(option, self.label, why) for option, why in self.barred()]
        return [Field("one", self.key, self.heading(), choices, default=wire(self.default()))]


class Some[T](Question[list[T]]):
    """Pick several of the options. Equal options can each be picked once."""

    options: Sequence[T]
    least: int = 0
    most: int = 1000
    label: Callable[[T], Label | Text] = describe

    def _bounds(self) -> tuple[int, int]:
        return min(self.least, len(self.options)), min(self.most, len(self.options))

    def is_settled(self) -> bool:
        return not self.secret and (self.most < 1 or self.least >= len(self.options))

    def _least_answer(self) -> list[T]:
        return list(self.options[: self.least])

    def read(self, value: Any) -> list[T]:
        self._within(len(value) if isinstance(value, list) else None, *self._bounds(), "count")
        left = list(self.options)
        wired = [wire(option) for option in left]
        picked = []
        for item in value:
            if item not in wired:
                raise self._refusal("choice")
            at = wired.index(item)
            del wired[at]
            picked.append(left.pop(at))
        return picked

    def sample(self, rng: Random) -> list[T]:
        return rng.sample(self.options, rng.randint(*self._bounds()))

    def fields(self) -> list[Field]:
        choices = [_choice(option, self.label) for option in self.options]
        default = wire(self.default())
        return [Field("some", self.key, self.heading(), choices, *self._bounds(), default)]


class Number(Question[int]):
    least: int
    most: int

    def is_settled(self) -> bool:
        return not self.secret and self.least >= self.most

    def _least_answer(self) -> int:
        return self.least

    def read(self, value: Any) -> int:
        return self._within(value, self.least, self.most, "number")

    def sample(self, rng: Random) -> int:
        return rng.randint(self.least, self.most)

    def fields(self) -> list[Field]:
        return [
            Field("number", self.key, self.heading(), (), self.least, self.most, self.default())
        ]


class Split(Question[list[int]]):
    """Share `total` among the parts, each getting at least `each`."""

    parts: Sequence[Text]
    total: int
    each: int = 0

    def _spare(self) -> int:
        return self.total - self.each * len(self.parts)

    def is_settled(self) -> bool:
        return not self.secret and (len(self.parts) < 2 or self._spare() <= 0)

    def _least_answer(self) -> list[int]:
        if not self.parts or self._spare() < 0:
            raise NoAnswer
        share, extra = divmod(self.total, len(self.parts))
        return [share + (place < extra) for place in range(len(self.parts))]

    def read(self, value: Any) -> list[int]:
        if not isinstance(value, list) or len(value) != len(self.parts):
            raise self._refusal("split", total=self.total, parts=len(self.parts))
        shares = [self._within(share, self.each, self.total, "number") for share in value]
        if sum(shares) != self.total:
            raise self._refusal("split", total=self.total, parts=len(self.parts))
        return shares

    def sample(self, rng: Random) -> list[int]:
        extras = Counter(rng.choices(range(len(self.parts)), k=self._spare()))
        return [self.each + extras[place] for place in range(len(self.parts))]

    def fields(self) -> list[Field]:
        parts = [Choice(place, Label(part)) for place, part in enumerate(self.parts)]
        default = self.default()
        return [Field("split", self.key, self.heading(), parts, self.each, self.total, default)]


class Words(Question[str]):
    most: int = 200

    def is_settled(self) -> bool:
        return False

    def _least_answer(self) -> str:
        return ""

    def read(self, value: Any) -> str:
        self._within(len(value) if isinstance(value, str) else None, 0, self.most, "words")
        return cast(str, value).strip()

    def sample(self, rng: Random) -> str:
        return str(rng.randint(0, 6))[: self.most]

    def fields(self) -> list[Field]:
        return [Field("words", self.key, self.heading(), (), 0, self.most, self.default())]


class Form[T](Question[T]):
    """Several questions in one prompt; see `riding`."""

    parts: Sequence[Question[Any]]

    def heading(self) -> Text:
        return self.parts[0].heading()

    def is_settled(self) -> bool:
        for part in self.parts:  # noqa: SIM110  # `all` is slower
            if not part.is_settled():
                return False
        return True

    def unasked(self) -> T:
        return cast(T, tuple([part.unasked() for part in self.parts]))

    def _least_answer(self) -> T:
        return cast(T, tuple([part.default() for part in self.parts]))

    def read(self, value: Any) -> T:
        given = value if isinstance(value, dict) else {self.parts[0].key: value}
        if given.keys() - {part.key for part in self.parts}:
            raise Refused("engine.refused.field")
        answers = [p.read(given[p.key]) if p.key in given else p.default() for p in self.parts]
        return cast(T, tuple(answers))

    def write(self, answer: T) -> Any:
        pairs = zip(self.parts, cast(tuple[Any, ...], answer), strict=True)
        return {part.key: part.write(each) for part, each in pairs}

    def sample(self, rng: Random) -> T:
        return cast(T, tuple([part.sample(rng) for part in self.parts]))

    def fields(self) -> list[Field]:
        return [field for part in self.parts for field in part.fields()]


@overload
def riding[A, B](main: Question[A], b: Question[B], /) -> Question[tuple[A, B]]: ...
@overload
def riding[A, B, C](
    main: Question[A], b: Question[B], c: Question[C], /
) -> Question[tuple[A, B, C]]: ...
@overload
def riding[A, B, C, D](
    main: Question[A], b: Question[B], c: Question[C], d: Question[D], /
) -> Question[tuple[A, B, C, D]]: ...
def riding(main: Question[Any], /, *riders: Question[Any]) -> Question[Any]:
    """Put options used before a roll on the prompt that leads to it, to cost no extra click.

    The main question's key, `about`, `order` and `trial` stand for the whole.
    """
    return Form(main.key, (main, *riders), about=main.about, order=main.order, trial=main.trial)
