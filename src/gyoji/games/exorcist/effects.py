"""Giving, counting down and ending timed effects."""

from gyoji.engine.effects import Effect, lasting, tick, turn_start
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.moments import BEGUN, ENDED
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Status


def grant(
    ref: Referee, battle: Battle, unit: Unit, status: Status, by: Unit, rounds: int, amount: int = 2
) -> None:
    """It lasts until `by`'s turn comes `rounds` rounds later; with 0, until it is ended.

    The same effect does not stack: the later expiry is kept.
    """
    old, before = unit.effects.get(status), profile(unit).evasion
    effect = lasting(rounds, turn_start(by.id), amount, by.id)
    if not old or _expiry(battle, effect) >= _expiry(battle, old):
        unit.effects[status] = effect
    kept = unit.effects[status]
    ref.tell("effect.timed" if kept.clock else "effect.open", who=unit, what=status, left=kept.left)
    if not old:
        unit.evasion = max(0, min(99, unit.evasion + profile(unit).evasion - before))
        for begin in BEGUN.among([status]):
            begin(ref, battle, unit)


def _expiry(battle: Battle, effect: Effect) -> tuple[float, int]:
    """The round in which it ends, counted from this one, and how late in it."""
    if not effect.clock:
        return float("inf"), 0
    source = battle.fighter(effect.source)
    is_to_act = any(battle.fighters[place] is source for place in battle.queue)
    return effect.left - is_to_act, -source.sheet.finesse * 1000 - source.lot


def end(ref: Referee, battle: Battle, unit: Unit, status: Status) -> None:
    if status in unit.effects:
        before = profile(unit).evasion
        del unit.effects[status]
        _ended(ref, battle, unit, [status], before)


def count_down(ref: Referee, battle: Battle, whose_turn: Unit) -> None:
    for unit in battle.fighters:
        if unit.effects:
            before = profile(unit).evasion
            if ended := tick(unit.effects, turn_start(whose_turn.id)):
                _ended(ref, battle, unit, ended, before)


def _ended(ref: Referee, battle: Battle, unit: Unit, ended: list[Status], evasion: int) -> None:
    if not unit.out:
        ref.tell("effect.ended", who=unit, what=ended)
    if (normal := profile(unit).evasion) < evasion:
        unit.evasion = min(unit.evasion, normal)
    for handler in ENDED.among(ended):
        handler(ref, battle, unit)
