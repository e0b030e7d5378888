"""What a blow is worth, in HP, from the exact odds of its dice."""

from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from gyoji.dice.formula import chances
from gyoji.engine.abilities.scope import Scope
from gyoji.games.taiga import abilities  # noqa: F401  (registers the words)
from gyoji.games.taiga.abilities.steadiness import OF_A_DEFENCE, notes_on
from gyoji.games.taiga.abilities.worth import loss, menace
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Grade, Stat
from gyoji.games.taiga.rules.values import defence_value, meeting

USE = 1.5  # what a use of a skill is worth if it is kept
DIE, MEAN_DIE = range(1, 7), 3.5
# The stats that can meet an attack with each stat.
_MET_BY = dict.fromkeys(STATS, STATS[:2]) | {Stat.SPIRIT: (Stat.SPIRIT,)}

type Total = tuple[int, int]  # dice and a fixed value; one that has been rolled has no dice


def _grade(total: int, dice: int) -> Grade:
    """Grade dice by the usual rule, which is near enough for a table that has its own."""
    if total == dice:
        return Grade.FUMBLE
    return Grade.CRITICAL if (total, dice) == (12, 2) else Grade.PLAIN


@lru_cache(maxsize=4096)
def _margins(attack: Total, defence: Total) -> dict[int, float]:
    """The chance of each margin by which an attack hits, criticals and fumbles included."""
    margins: dict[int, float] = defaultdict(float)
    for total, of_total in _attack_totals(*attack):
        for against, of_against in _defence_totals(*defence):
            if total > against:
                margins[total - against] += of_total * of_against
    return margins


def _attack_totals(dice: int, value: int) -> list[tuple[int, float]]:
    if not dice:
        return [(value, 1)]
    totals = []
    for roll, chance in chances(f"{dice}D6").items():
        grade = _grade(roll, dice)
        if grade is Grade.CRITICAL:
            totals += [(value + roll + face, chance / len(DIE)) for face in DIE]
        elif grade is Grade.PLAIN:
            totals.append((value + roll, chance))
    return totals


def _defence_totals(dice: int, value: int) -> list[tuple[int, float]]:
    return [
        (value // 2 if grade is Grade.FUMBLE else value + roll, chance)
        for roll, chance in chances(f"{dice}D6").items()
        if (grade := _grade(roll, dice)) is not Grade.CRITICAL
    ]


@lru_cache(maxsize=65536)
def harm(attack: Total, defence: Total, hp: int, plus: int = 0, times: float = 1) -> float:
    """The mean `loss` from an attack whose damage is (the margin + `plus`) × `times`."""
    margins = _margins(attack, defence).items()
    return sum(chance * loss((margin + plus) * times, hp) for margin, chance in margins)


@lru_cache(maxsize=4096)
def hit_chance(attack: Total, defence: Total) -> float:
    return sum(_margins(attack, defence).values())


@lru_cache(maxsize=256)
def contest_chance(lead: int) -> float:
    """The chance of winning a contest with a stat that is so much higher."""
    return sum(chance for gap, chance in chances("2D6-2D6").items() if gap + lead >= 0)


def chance_of(at: Scope) -> float:
    """The chance that a skill passes its check or its contest."""
    mode, stats = at.ability, at.me.stats
    if not (mode.check or mode.resist):
        return 1
    score = stats[mode.check] if mode.check else max(stats.values())
    if mode.resist and at.target:
        return contest_chance(score - at.target.stats[mode.resist])
    return reach_chance(at.number(mode.difficulty) - score) if mode.check else 1


@lru_cache(maxsize=256)
def reach_chance(needed: int) -> float:
    return sum(chance for roll, chance in chances("2D6").items() if roll >= needed)


class Bearing(Struct):
    """How a warrior stands against attacks, with no skill."""

    defences: dict[Stat, int]  # by their own stat
    best: dict[Stat, Total]  # by the attack's
    menace: float


def bearing(state: TaigaState, who: Warrior) -> Bearing:
    notes = notes_on(state, who, OF_A_DEFENCE)
    found: Bearing | None = notes.get(Bearing)
    if found is None:
        dice = 2 if kit_of(state, who).armour else 1
        values = {stat: defence_value(state, meeting(who, stat, None)).value for stat in STATS}
        best = {stat: (dice, max(values[each] for each in _MET_BY[stat])) for stat in STATS}
        found = notes[Bearing] = Bearing(values, best, menace(who))
    return found
