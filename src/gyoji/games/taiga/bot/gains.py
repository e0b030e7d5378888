"""What a blow is worth, in HP, from the exact odds of its dice."""

from collections import defaultdict
from functools import lru_cache

from gyoji.dice.formula import chances
from gyoji.games.taiga import abilities  # noqa: F401  (registers the effects)
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Grade, ItemKind, Stat
from gyoji.games.taiga.rules.checks import natural_grade
from gyoji.games.taiga.rules.moments import ON_DEFENCE, ON_STAT, ON_TOTAL
from gyoji.games.taiga.rules.values import defence_value, hampered

FELLING = 6  # what downing someone is worth, on top of their last HP
USE = 1.5  # what a use of a skill is worth if it is kept
DIE, MEAN_DIE = range(1, 7), 3.5
# The stats that can meet an attack with each stat.
MET_BY = dict.fromkeys(STATS, STATS[:2]) | {Stat.SPIRIT: (Stat.SPIRIT,)}
_CHANGE_A_DEFENCE = frozenset((*ON_STAT.handlers, *ON_TOTAL.handlers, *ON_DEFENCE.handlers))

type Total = tuple[int, int]  # dice and a fixed value; one that has been rolled has no dice


def loss(damage: float, hp: int) -> float:
    """What damage costs its victim. Any beyond their HP is wasted."""
    return max(0, damage) if damage < hp else hp + FELLING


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
        grade = natural_grade(roll, dice)
        if grade is Grade.CRITICAL:
            totals += [(value + roll + face, chance / len(DIE)) for face in DIE]
        elif grade is Grade.PLAIN:
            totals.append((value + roll, chance))
    return totals


def _defence_totals(dice: int, value: int) -> list[tuple[int, float]]:
    return [
        (value // 2 if grade is Grade.FUMBLE else value + roll, chance)
        for roll, chance in chances(f"{dice}D6").items()
        if (grade := natural_grade(roll, dice)) is not Grade.CRITICAL
    ]


@lru_cache(maxsize=65536)
def harm(attack: Total, defence: Total, hp: int, plus: int = 0, times: float = 1) -> float:
    """The mean `loss` from an attack whose damage is (the margin + `plus`) × `times`."""
    margins = _margins(attack, defence).items()
    return sum(chance * loss((margin + plus) * times, hp) for margin, chance in margins)


def hit_chance(attack: Total, defence: Total) -> float:
    return sum(_margins(attack, defence).values())


@lru_cache(maxsize=256)
def contest_chance(lead: int) -> float:
    """The chance of winning a contest with a stat that is so much higher."""
    return sum(chance for gap, chance in chances("2D6-2D6").items() if gap + lead >= 0)


def menace(who: Warrior) -> float:
    """How much a warrior's HP matters: about 1, and more for the strong and the skilled."""
    return (max(who.stats.values()) + len(who.uses) + 3) / 10


def resistance(state: TaigaState, who: Warrior, guards: tuple[Stat, ...]) -> Total:
    """The best defence that a warrior has with one of these stats, and no skill."""
    total = _armoured(guards, who.gear.get(ItemKind.ARMOUR), *who.stats.values())
    if who.shape or not _CHANGE_A_DEFENCE.isdisjoint(who.effects):
        return total[0], max([defence_value(state, who, stat, None).value for stat in guards])
    return (total[0], total[1] - state.options.ground_penalty) if hampered(state, who) else total


@lru_cache(maxsize=1024)
def _armoured(guards: tuple[Stat, ...], armour: Item | None, *scores: int) -> Total:
    """The best of these defences, from stats and armour alone."""
    stats = dict(zip(STATS, scores, strict=True))
    if armour is None or armour.flavour:
        return 1, max(stats[stat] for stat in guards)
    return 2, max(stats[stat] + (armour.bonus(stat) or 0) for stat in guards) + armour.total
