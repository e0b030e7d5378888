"""The best attack that a fighter can make this turn, and what a change to someone is worth.

A change is weighed on a copy of the fighter that has it, by the same sums as any attack.
"""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.effects import Effect
from gyoji.games.exorcist.bot.gain import Target, Way, gain_of, ranked, target_of
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import carry
from gyoji.games.exorcist.model.field import camps, cover, nearest_foe, screens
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


class Plan(Struct):
    """An attack, and the first thing to do for it: the strike itself, or a move."""

    first: Choice
    foe: Unit
    target: Target
    way: Way

    def blow(self, state: ExorcistState, me: Unit) -> Blow:
        return modified(state, Blow(me, self.foe, self.way.mode, steps=self.way.steps, first=True))

    def gain(self, state: ExorcistState, me: Unit) -> float:
        """Work the gain out with all the blow's modifiers, which were ignored in choosing it."""
        return gain_of(state, self.blow(state, me), self.target)


def best_attack(state: ExorcistState, me: Unit, budget: int | None = None) -> Plan | None:
    """Find the attack that gains most, from here or after a move that `budget` may limit."""
    it, turn, at = me.profile, state.turn, me.at
    budget = max(0, moves_left(state, me)) if budget is None else budget
    harder, focused = int(turn.dashed), not (turn.moved or turn.dashed)
    best, most, paths, blocked = None, 0.0, None, 0
    for distance, _, foe in by_distance(state, me, budget + it.reach)[:FOES_WEIGHED]:
        target = target_of(state, foe)
        if way := _first(me, ranked(it.modes, target, harder - focused), distance, 0, most):
            line = grid.between(at, foe.at)
            if not (line and line & (blocked := blocked or screens(state, me))):
                best, most = Plan(Strike(foe, way.mode), foe, target, way), way.gain
        for way in ranked(it.modes, target, harder) if budget else ():
            if way.gain <= most:
                break
            if way.near - budget <= distance <= way.far + budget and is_usable(me, way.mode):
                if not paths:
                    friends, foes = camps(state, me)
                    paths, blocked = routes(state, me, budget, friends, foes), cover(state) | foes
                if move := firing_square(*paths, foe.at, (way.near, way.far), blocked):
                    best, most = Plan(move, foe, target, way), way.gain
    return best


def by_distance(state: ExorcistState, unit: Unit, most: int) -> list[tuple[int, int, Unit]]:
    """The foes within a distance, the nearest first, each after their distance and their place."""
    away, side = grid.distances(unit.at), unit.side
    near = [
        (away[foe.at], place, foe)
        for place, foe in enumerate(state.fighters)
        if foe.side != side and not foe.out and away[foe.at] <= most
    ]
    near.sort()
    return near


def _first(unit: Unit, ways: list[Way], distance: int, move: int, above: float = 0) -> Way | None:
    """The best of the ranked ways that a move may bring in range, if it gains more than `above`."""
    for way in ways:
        if way.gain <= above:
            break
        if way.near - move <= distance <= way.far + move and is_usable(unit, way.mode):
            return way
    return None


def menace(state: ExorcistState, attacker: Unit, victim: Unit) -> float:
    """What an attacker can expect to gain against a victim in a turn, with nothing in the way."""
    it, target = attacker.profile, target_of(state, victim)
    ways = ranked(it.modes, target, 0)
    if way := _first(attacker, ways, grid.distance(attacker.at, victim.at), it.move):
        blow = modified(state, Blow(attacker, victim, way.mode, steps=way.steps))
        return gain_of(state, blow, target)
    return ways[0].gain * FAR_OFF if ways else 0


def offence(state: ExorcistState, unit: Unit) -> float:
    """What a fighter can expect to gain in a round."""
    return menace(state, unit, foe) if (foe := nearest_foe(state, unit)) else 0


def danger(state: ExorcistState, unit: Unit) -> float:
    """What a fighter can expect to lose in a round."""
    return menace(state, foe, unit) if (foe := nearest_foe(state, unit)) else 0


def over(rounds: int) -> float:
    """What a gain in each of so many rounds comes to."""
    return 1 + LATER * (rounds - 1)


def with_effect(state: ExorcistState, unit: Unit, status: str, amount: int = 2) -> Unit:
    """A copy of a fighter who has this effect."""
    twin = replace(unit, effects={**unit.effects, status: Effect(amount=amount)})
    carry(state, twin, status)
    shift_evasion(twin, unit.profile.evasion)
    return twin


def improvement(state: ExorcistState, me: Unit, twin: Unit, action: float) -> float:
    """What becoming `twin` gains in this round, for one whose best action now gains `action`."""
    plan = best_attack(state, twin)
    attack = max(0, plan.gain(state, twin) - action) if plan else 0
    is_safer = twin.evasion != me.evasion or twin.profile.armour != me.profile.armour
    return attack + (danger(state, me) - danger(state, twin) if is_safer else 0)


def strongest[T](state: ExorcistState, me: Unit, twins: dict[T, Unit]) -> T:
    """Pick, of several things that a fighter could become, the one with the best attack."""
    foe = nearest_foe(state, me) or me
    target, distance = target_of(state, foe), grid.distance(me.at, foe.at)

    def attack(key: T) -> float:
        it = twins[key].profile
        way = _first(twins[key], ranked(it.modes, target, 0), distance, it.move)
        return way.gain if way else 0

    return max(twins, key=attack)
