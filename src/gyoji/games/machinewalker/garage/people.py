"""Creating a character, and hiring others."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from gyoji.games.machinewalker.garage.build import Allowance, Build, Hire
from gyoji.games.machinewalker.model.assembly import MAN, Charge, not_adopted
from gyoji.games.machinewalker.model.book import (
    Book,
    distinct,
    find,
    label_of,
    shipped_stat_of,
    standard,
)
from gyoji.games.machinewalker.model.funds import (
    LOWEST_STAT,
)
from gyoji.games.machinewalker.model.sheet import Person
from gyoji.games.machinewalker.model.terms import SPECIAL, Role, Skill
from gyoji.text.message import Msg

WORKERS_WAGE = 10 * MAN
TRADES = {
    Role.CAPTAIN: Skill.COMMAND,
    Role.HELMSMAN: Skill.HELM,
    Role.GUNNER: Skill.MW_SHOOTING,
    Role.DRIVER: Skill.MW_EVASION,
}


def allowance_of(build: Build) -> Allowance:
    """Give the starting allowance, with the experience that has been gained in play."""
    start, pilot = build.allowance, build.pilot
    physical, mental = start.physical + pilot.physical, start.mental + pilot.mental
    return replace(start, physical=physical, mental=mental)


def book_of(build: Build) -> Book:
    return build.book.over(standard())


def spare_points(build: Build) -> int:
    """Count the stat points left. A stat that the table adds brings its usual value with it."""
    book = book_of(build)
    added = sum(stat.usual for stat in distinct(book.stats)[len(standard().stats) :])
    return build.allowance.stat_points + added - sum(build.pilot.stats_in(book).values())


def cashed_in(build: Build) -> int:
    """Count the unspent stat points that become money at creation (MW-05)."""
    return max(0, spare_points(build)) if build.rules.cashing_in and not build.veteran else 0


def experience(build: Build, *, physical: bool) -> int:
    """Add up what the physical or the mental skills cost. Level n costs n more than the last."""
    book = book_of(build)
    levels = build.pilot.skills_in(book)
    skills = (s for s in distinct(book.skills) if _is_physical(book, s.stat) == physical)
    return sum(level * (level + 1) // 2 for level in (levels[skill.name] for skill in skills))


@lru_cache(maxsize=256)
def _is_physical(book: Book, stat: str) -> bool:
    return find(book.stats, stat).physical


def converted(build: Build) -> int:
    """Count the physical experience that an engineer turns into mental (MW-08)."""
    beyond = experience(build, physical=False) - allowance_of(build).mental
    return max(0, beyond) if build.rules.engineers else 0


def faults(build: Build) -> Iterator[Msg]:
    """Yield each rule of creation that a character breaks.

    No stat goes below 20 (MW-06), money buys no stat (MW-07), and mental experience buys no
    physical skill (MW-09).
    """
    person, allowance = build.pilot, allowance_of(build)
    if person.species in SPECIAL and not build.rules.special_characters:
        yield not_adopted("special_characters")
    if build.veteran:
        return
    for stat, value in person.stats_in(book_of(build)).items():
        if not LOWEST_STAT <= value <= allowance.highest_stat:
            bounds = {"least": LOWEST_STAT, "most": allowance.highest_stat}
            yield Msg("fault.stat", stat=label_of(stat), value=value, **bounds)
    if spare_points(build) < 0:
        yield Msg("fault.stat_total", over=-spare_points(build), most=allowance.stat_points)
    for skill, level in person.skills_in(book_of(build)).items():
        if level > allowance.highest_level:
            yield Msg("fault.level", skill=label_of(skill), most=allowance.highest_level)
    physical = experience(build, physical=True) + converted(build)
    if physical > allowance.physical:
        yield Msg("fault.physical", spent=physical, most=allowance.physical, moved=converted(build))
    if (mental := experience(build, physical=False)) > allowance.mental + converted(build):
        yield Msg("fault.mental", spent=mental, most=allowance.mental)


def daily_wage(hire: Hire) -> int:
    """Price a day's hire: by skill (MW-107), halved if safe (MW-108), or a worker's (MW-110)."""
    if hire.role is Role.WORKER:
        return WORKERS_WAGE
    return (hire.level * 5 + hire.stat) * MAN // (1 if hire.danger else 2)


def wages(hire: Hire) -> Charge:
    key = "wages" if hire.danger else "wages_safe"
    what = Msg(key, who=hire.name or hire.role, days=hire.days)
    return Charge(what, hire.count, daily_wage(hire) * hire.days)


def hired(hire: Hire) -> Person:
    """Make the person whom a hire brings."""
    skill = TRADES.get(hire.role)
    return Person(
        name=hire.name,
        role=hire.role,
        count=hire.count,
        stats={shipped_stat_of()[skill]: hire.stat} if skill else {},
        skills={skill: hire.level} if skill else {Skill.MAINTENANCE: 0},
    )
