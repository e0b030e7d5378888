"""A garage file: a character, what they buy and whom they hire."""

from typing import Annotated

from msgspec import Meta, Struct, field

from gyoji.engine.notes import Upfront
from gyoji.engine.state import Name, OptionalName
from gyoji.games.machinewalker.model.book import A_HULL, A_PART, NO_BOOK, Book, Names, Price
from gyoji.games.machinewalker.model.funds import STARTING_FUNDS
from gyoji.games.machinewalker.model.options import Rules
from gyoji.games.machinewalker.model.sheet import (
    ORDINARY_STAT,
    Machine,
    Person,
    Points,
    SkillLevel,
    StatValue,
)
from gyoji.games.machinewalker.model.terms import Role

MOST_HIRES = 20


class Allowance(Struct, frozen=True, omit_defaults=True):
    """What a new character starts with. All are stand-ins."""

    stat_points: Points = 120
    highest_stat: StatValue = 50
    physical: Points = 30
    mental: Points = 15
    highest_level: SkillLevel = 5


class Hire(Struct, frozen=True, omit_defaults=True):
    """Some hired hands of one kind, for a week unless `days` is given (MW-109)."""

    role: Role
    name: OptionalName = ""
    level: SkillLevel = 3  # of the skill for that role; a worker needs none
    stat: StatValue = ORDINARY_STAT
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    days: Annotated[int, Meta(ge=1, le=999)] = 7
    danger: bool = True


class Build(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that one character owns."""

    upfront = Upfront("name side funds pilot machine")

    game: str
    name: Name
    side: OptionalName = ""
    funds: Price = STARTING_FUNDS
    veteran: bool = False  # past creation: no allowance applies, and nothing can be cashed in
    pilot: Person = field(default_factory=Person)
    companions: Annotated[tuple[Person, ...], Meta(max_length=29)] = ()  # a crew that is not paid
    machine: Machine | None = None
    hull: Annotated[OptionalName, A_HULL] = ""
    armament: Annotated[Names, A_PART] = ()  # the carrier's further weapons
    permitted: bool = False  # the GM lets them buy the carrier
    granted: bool = False  # the GM hands it to them
    hires: Annotated[tuple[Hire, ...], Meta(max_length=MOST_HIRES)] = ()
    allowance: Allowance = Allowance()
    rules: Rules = Rules()
    book: Book = NO_BOOK
