"""The best attack that a fighter can make this turn, and what a change to someone is worth.

A change is weighed on a copy of the fighter that has it, by the same sums as any attack.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.effects import Effect
from gyoji.games.exorcist.bot.gain import Target, Way, gain_of, ranked, target_of
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import carry
from gyoji.games.exorcist.model.field import camps, cover
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.rules.attacks import Strike, is_usable, modified
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.effects import shift_evasion
from gyoji.games.exorcist.rules.group import firing_square
from gyoji.games.exorcist.rules.movement import moves_left, routes

FOES_WEIGHED = 3  # the nearest
FAR_OFF = 0.25  # what is left of a menace that needs more than a turn to arrive
LATER = 0.5  # what is left of a gain in a later round


class Option(NamedTuple):
    """A choice, and what it is expected to gain."""

    gain: float
    choice: Choice


class Plan(NamedTuple):
    """An attack, and the first thing to do for it: the strike itself, or a move."""

    gain: float = 0
    first: Choice | None = None
    blow: Blow | None = None


def nearest_foes(state: ExorcistState, unit: Unit, count: int) -> list[Unit]:
    return sorted(state.foes(unit), key=lambda foe: grid.distance(unit.at, foe.at))[:count]


def best_attack(state: ExorcistState, me: Unit) -> Plan:
    """Find the attack that gains most, from here or after a move."""
    it, turn, budget = profile(me), state.turn, max(0, moves_left(state, me))
    friends, foes = camps(state, me)
    blocked, focused = cover(state) | foes, not (turn.moved or turn.dashed)
    best: tuple[Unit, Target, Way, Choice] | None = None
    paths, most = None, 0.0
    for foe in nearest_foes(state, me, FOES_WEIGHED):
        if (distance := grid.distance(me.at, foe.at)) > budget + it.reach:
            break
        target = target_of(state, foe)
        if not grid.between(me.at, foe.at) & blocked:
            for way in _ways(me, ranked(it, target, turn.dashed - focused), distance, 0, most):
                most, best = way.gain, (foe, target, way, Strike(foe, way.mode))
                break
        for way in _ways(me, ranked(it, target, turn.dashed), distance, budget, most):
            paths = paths or routes(state, me, budget, friends, foes)
            if move := firing_square(*paths, foe.at, (way.near, way.far), blocked):
                most, best = way.gain, (foe, target, way, move)
                break
    if not best:
        return Plan()
    foe, target, way, first = best
    blow = modified(state, Blow(me, foe, way.mode, steps=way.steps, first=True))
    return Plan(gain_of(state, blow, target), first, blow)


def _ways(unit: Unit, ways: list[Way], distance: int, move: int, above: float) -> Iterator[Way]:
    """Those of the ranked ways that gain more than `above`, and that a move may bring in range."""
    for way in ways:
        if way.gain <= above:
            return
        if way.near - move <= distance <= way.far + move and is_usable(unit, way.mode):
            yield way


def menace(state: ExorcistState, attacker: Unit, victim: Unit) -> float:
    """What an attacker can expect to gain against a victim in a turn, with nothing in the way."""
    it, target = profile(attacker), target_of(state, victim)
    ways, distance = ranked(it, target), grid.distance(attacker.at, victim.at)
    for way in _ways(attacker, ways, distance, it.move, 0):
        blow = modified(state, Blow(attacker, victim, way.mode, steps=way.steps))
        return gain_of(state, blow, target)
    return ways[0].gain * FAR_OFF if ways else 0


def offence(state: ExorcistState, unit: Unit) -> float:
    """What a fighter can expect to gain in a round."""
    return sum([menace(state, unit, foe) for foe in nearest_foes(state, unit, 1)])


def danger(state: ExorcistState, unit: Unit) -> float:
    """What a fighter can expect to lose in a round."""
    return sum([menace(state, foe, unit) for foe in nearest_foes(state, unit, 1)])


def over(rounds: int) -> float:
    """What a gain in each of so many rounds comes to."""
    return 1 + LATER * (rounds - 1)


def with_effect(state: ExorcistState, unit: Unit, status: str, amount: int = 2) -> Unit:
    """A copy of a fighter who has this effect."""
    twin = replace(unit, effects={**unit.effects, status: Effect(amount=amount)})
    carry(state, twin, status)
    shift_evasion(twin, profile(unit).evasion)
    return twin


def improvement(state: ExorcistState, me: Unit, twin: Unit, action: float) -> float:
    """What becoming `twin` gains in this round, for one whose best action now gains `action`."""
    attack = max(0, best_attack(state, twin).gain - action)
    is_safer = twin.evasion != me.evasion or profile(twin).armour != profile(me).armour
    return attack + (danger(state, me) - danger(state, twin) if is_safer else 0)


def strongest[T](state: ExorcistState, me: Unit, twins: dict[T, Unit]) -> T:
    """Pick, of several things that a fighter could become, the one with the best attack."""
    [foe] = nearest_foes(state, me, 1) or [me]
    target, distance = target_of(state, foe), grid.distance(me.at, foe.at)

    def attack(key: T) -> float:
        it = profile(twins[key])
        ways = _ways(twins[key], ranked(it, target), distance, it.move, 0)
        return next((way.gain for way in ways), 0)

    return max(twins, key=attack)
