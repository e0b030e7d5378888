"""What a blow is expected to gain, from cached dice odds.

A gain is a share of a fighter: 1 takes them out of the fight, 形代 and all. So the same damage is
worth more against a foe who is nearly finished, and a cost in 霊力 can be set against it.
"""

from functools import lru_cache
from typing import NamedTuple

from gyoji.dice.formula import chances
from gyoji.engine.policies import midway
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.modes import Mode
from gyoji.games.exorcist.model.profile import Profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Item, Pool, Trigger
from gyoji.games.exorcist.model.words import Attribute
from gyoji.games.exorcist.rules.blows import Blow, evasion_steps
from gyoji.games.exorcist.rules.checks import need_at
from gyoji.games.exorcist.rules.damage import MP, armour_of, level, most, revival

FELLING = 2  # what emptying a pool is worth, in points of damage
TIRING = 0.2  # what is left of an evaded blow's worth, since it burns evasion dice
THRIFT = 0.7  # what is left of the worth of an attack that uses something up


class Guard(NamedTuple):
    """What one kind of damage has to get through."""

    life: int
    armour: int
    reserve: int  # points, until the fighter is out for good


class Target(NamedTuple):
    """All that matters about whom a blow is aimed at, so that its gain can be cached."""

    physical: Guard
    spiritual: Guard
    evasion: int


def reserve(unit: Unit, pool: Pool) -> int:
    """The points of a pool that stand between a fighter and the end. A follower's count half."""
    dolls = unit.items.get(Item.DOLL, 0)
    return _reserve(level(unit, pool), dolls and most(unit, pool), dolls, bool(unit.owner))


def _reserve(life: int, full: int, dolls: int, follows: bool) -> int:
    return (life + dolls * revival(full) + FELLING) * (2 if follows else 1)


def price(unit: Unit, mp: int) -> float:
    """What paying this much 霊力 costs: more, the less that it leaves."""
    return mp and mp * (0.3 + 1 / max(1, level(unit, MP) - mp)) / reserve(unit, MP)


def target_of(state: ExorcistState, unit: Unit) -> Target:
    """Sum up a fighter as a target. A wall on their square counts as more life."""
    it, walls = unit.profile, 0
    for thing in state.things:
        if thing.at == unit.at:
            walls += thing.toughness
    armour = (
        armour_of(state, unit) if state.pegs or Attribute.ARMOUR in state.own_words else it.armour
    )
    dolls, evasion = unit.items.get(Item.DOLL, 0), unit.evasion * unit.sheet.evades
    mp = None if unit.sheet.kaii else unit.mp
    return _target(it, unit.hp, mp, evasion, dolls, walls, armour, bool(unit.owner))


@lru_cache(maxsize=16384)
def _target(
    it: Profile,
    hp: int,
    mp: int | None,
    evasion: int,
    dolls: int,
    walls: int,
    armour: int,
    follows: bool,
) -> Target:
    def guard(life: int, most: int, armour: int) -> Guard:
        return Guard(life + walls, armour, _reserve(life, most, dolls, follows) + walls)

    spirit = (hp, it.hp) if mp is None else (mp, it.mp)
    return Target(guard(hp, it.hp, armour), guard(*spirit, it.spirit_cut), evasion)


@lru_cache(maxsize=1024)
def passes(dice: float, steps: int) -> float:
    """The chance of a check."""
    return float(1 - ((need_at(steps) - 1) / 6) ** dice)


@lru_cache(maxsize=1024)
def _triggers(trigger: Trigger | None, dice: float, steps: int) -> float:
    """The chance that an attack check passes and shows its trigger."""
    if trigger is None or (trigger is Trigger.FOUR and steps > 0):
        return 0
    once = dice / 6 * (5 / 6) ** (dice - 1)
    return float(1 - (5 / 6) ** dice - (once if trigger is Trigger.SIXES else 0))


@lru_cache(maxsize=16384)
def harm(damage: str, bonus: int, guard: Guard) -> float:
    """The gain from a damage roll that lands."""
    try:
        totals = chances(damage)
    except BadInput:  # too many dice to work out, and so close to their mean
        totals = {round(midway(damage)): 1}
    points = 0.0
    for total, chance in totals.items():
        dealt = max(0, total + bonus - guard.armour)
        points += chance * (dealt if dealt < guard.life else guard.life + FELLING)
    return points / guard.reserve


def landed(mode: Mode, target: Target, bonus: int = 0) -> float:
    """The gain from one hit that is not evaded."""
    attack, guard = mode.attack, target.physical
    if attack.spiritual:
        guard = target.spiritual
    elif attack.pierce:
        guard = guard._replace(armour=max(0, guard.armour - attack.pierce))
    return harm(attack.damage, bonus, guard)


@lru_cache(maxsize=16384)
def _expected(
    mode: Mode,
    target: Target,
    steps: int,
    harder: int = 0,
    bonus: int = 0,
    spirit_bonus: int = 0,
    attack_rolls: int = 1,
    evasion_rolls: int = 1,
) -> float:
    """The gain from a whole attack. One with no pool needs no check."""
    dice = attack_rolls * mode.pool / mode.attacks
    evasion = min(target.evasion / mode.attacks, 1 + target.evasion / 4)
    evaded = passes(evasion, harder) ** evasion_rolls
    hits, plain = passes(dice, steps) if dice else 1, landed(mode, target, bonus)
    gain = hits * plain
    if triggers := _triggers(mode.attack.trigger, dice, steps):
        gain += triggers * (landed(mode, target, bonus + mode.bonus) - plain)
    spirit = spirit_bonus and harm("0", spirit_bonus, target.spiritual)
    thrift = THRIFT if mode.spends or mode.technique.mp else 1
    return (gain * mode.attacks + hits * spirit) * (1 - evaded * (1 - TIRING)) * thrift


def gain_of(state: ExorcistState, blow: Blow, target: Target | None = None) -> float:
    """The gain from a blow, with all that has modified it."""
    return _expected(
        blow.mode,
        target or target_of(state, blow.target),
        blow.steps,
        evasion_steps(state, blow),
        blow.bonus + blow.taken,
        blow.spirit_bonus,
        2 if blow.attack_chooser else 1,
        2 if blow.evasion_chooser else 1,
    )


class Way(NamedTuple):
    """One way to attack, at one span of distances."""

    gain: float
    mode: Mode
    near: int
    far: int
    steps: int


@lru_cache(maxsize=16384)
def ranked(modes: tuple[Mode, ...], target: Target, harder: int = 0) -> list[Way]:
    """Every way in which these attacks can hurt the target, the best first."""
    ways = []
    for mode in modes:
        for near, far in mode.rings:
            steps = (mode.steps[near] or 0) + harder
            if gain := _expected(mode, target, steps):
                ways.append(Way(gain, mode, near, far, steps))
    return sorted(ways, key=lambda way: -way.gain)
