"""An effect as it is written: what every verb has, and the verbs that every game has."""

from enum import Enum, StrEnum
from functools import cached_property
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.abilities.kinds import Kind
from gyoji.engine.abilities.scope import PEOPLE
from gyoji.engine.notes import Name


def expression(kind: Kind, /, **numbers: Kind) -> Meta:
    """Note that a text is an expression of a kind, or of any if None, which can name `numbers`."""
    return Meta(extra={"expression": (kind, numbers)})


type Amount = Annotated[int | str, expression(int)]
type Condition = Annotated[str, expression(bool)]
type People = Annotated[str, expression(PEOPLE)]
type Anything = Annotated[str, expression(None)]


class Verb[T: Enum, D: Enum](
    Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="do", dict=True
):
    """One thing that an ability does. Its tag is its Japanese name, and `key` its English one.

    With `lasts` or `until`, one that stands or has an `on` of its own is not done now. It is left
    on its recipients as a mark, and works for each of them as if it were their own.
    """

    key: ClassVar[str]
    harmful: ClassVar[bool] = False  # it goes to the targets, not to oneself, unless `to` says
    stands: ClassVar[bool] = False  # a rule looks it up by its `topic`; it is never done
    causes: ClassVar[tuple[Enum, ...]] = ()  # triggers that it sets off for its recipient

    to: People = ""
    when: Condition = ""
    on: T | None = None
    whose: People = ""  # of the moment that `on` names: one's own, unless this says
    lasts: D | None = None
    until: T | None = None  # the bearer's next such moment
    stacks: Annotated[int, Meta(ge=1, le=99)] = 1
    bearer: People = ""  # of a mark, if it is not `to`. `to` is then read from the bearer's side

    @property
    def topic(self) -> object:
        return self.key

    @property
    def wording(self) -> str:
        """Which message `verb.<wording>` is its sentence."""
        return self.key

    def remarks(self) -> list[str]:
        """Name further messages `verb.<remark>`, each of which adds to the sentence `{what}`."""
        return []

    def now(self) -> Self:
        """Give a mark's effect as one to do at once."""
        return replace(self, when="", on=None, whose="", lasts=None, until=None)

    @cached_property
    def is_left(self) -> bool:
        """Whether it is left as a mark."""
        return bool(self.lasts or self.until) and (self.stands or self.on is not None)

    def binds(self) -> tuple[str, Kind] | None:
        """Give the name and the kind of a result that it leaves for the effects after it."""
        return None


class How(StrEnum):
    ADD = "加算"
    TIMES = "倍"
    SET = "固定"


class Modify[T: Enum, D: Enum, S: Enum](Verb[T, D], frozen=True, kw_only=True, tag="修正"):
    """Changes a number: always, for a while, or for the check or blow in hand."""

    key = "modify"
    stands = True

    stat: S
    amount: Amount = 1
    how: How = How.ADD

    @property
    def topic(self) -> object:
        return self.stat

    @property
    def wording(self) -> str:
        lowers = self.how is How.ADD and str(self.amount).startswith("-")
        return "modify_signed" if lowers else f"modify_{self.how.name.lower()}"


class Choose[T: Enum, D: Enum](Verb[T, D], frozen=True, kw_only=True, tag="選ぶ"):
    """Has its recipient pick from a list, or a number. Later effects know the answer by `name`."""

    key = "choose"

    name: Name
    among: Anything = ""  # blank: a number from `least` to `most`
    least: Amount = 1
    most: Amount = 1  # from a list, anything but 1 and 1 gives a list

    @property
    def wording(self) -> str:
        one = (self.least, self.most) == (1, 1)
        return "choose_number" if not self.among else "choose" if one else "choose_some"


class Let[T: Enum, D: Enum](Verb[T, D], frozen=True, kw_only=True, tag="決める"):
    """Works a value out once, dice and all. Later effects know it by `name`."""

    key = "let"

    name: Name
    value: Anything


class Record[T: Enum, D: Enum](Verb[T, D], frozen=True, kw_only=True, tag="記録"):
    """Keeps a number on its recipient, which `記録(「name」)` reads, for as long as `lasts`."""

    key = "record"

    name: Name
    amount: Amount = 1
    how: How = How.ADD
    about: Anything = ""  # keep one for each person or text, read by `記録(「name」, 相手)`

    @property
    def wording(self) -> str:
        return f"record_{self.how.name.lower()}"


class Manual[T: Enum, D: Enum](Verb[T, D], frozen=True, kw_only=True, tag="GMが処理"):
    """Waits for the GM, for the part that the language cannot say."""

    key = "manual"
