"""Giving, counting down and ending timed effects."""

from gyoji.engine.effects import Effect, lasting, tick, turn_start
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.completion import carry
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.state import Allegiance, ExorcistState, Unit
from gyoji.games.exorcist.model.words import Attribute


def grant(
    ref: Referee,
    state: ExorcistState,
    unit: Unit,
    status: str,
    by: Unit,
    rounds: int,
    amount: int = 2,
) -> None:
    """Give an effect until `by`'s turn comes `rounds` rounds later; with 0, until it is ended.

    The same effect does not stack: the later expiry is kept (EX-39).
    """
    carry(state, unit, status)
    old, before = unit.effects.get(status), unit.profile.evasion
    effect = lasting(rounds, turn_start(by.id), amount, by.id)
    if not old or _expiry(state, effect) >= _expiry(state, old):
        unit.effects[status] = effect
        unit.drop_caches()
    kept = unit.effects[status]
    ref.tell(
        "effect.timed" if kept.clock else "effect.open", who=unit, what=said(status), left=kept.left
    )
    if not old:
        shift_evasion(unit, before)
    if unit.profile.controlled > 0 and not unit.true_allegiance:
        unit.true_allegiance = Allegiance(unit.side, unit.seat, unit.bot)
        unit.side, unit.seat, unit.bot = by.side, by.seat, by.bot


def shift_evasion(unit: Unit, before: int) -> None:
    """Give or take at once the evasion dice by which a fighter's profile has just changed."""
    unit.evasion = max(0, min(99, unit.evasion + unit.profile.evasion - before))


def _expiry(state: ExorcistState, effect: Effect) -> tuple[float, int]:
    """The round in which it ends, counted from this one, and how late in it."""
    if not effect.clock:
        return float("inf"), 0
    source = state.fighter(effect.source)
    is_to_act = any(state.fighters[place] is source for place in state.queue)
    return effect.left - is_to_act, -source.sheet.finesse * 1000 - source.lot


def end(ref: Referee, state: ExorcistState, unit: Unit, status: str) -> None:
    if status in unit.effects:
        before = unit.profile.evasion
        del unit.effects[status]
        _ended(ref, state, unit, [status], before)


def count_down(ref: Referee, state: ExorcistState, unit: Unit, whose_turn: Unit) -> None:
    """Count down a fighter's effects that are timed by the turn that has come."""
    clock = turn_start(whose_turn.id)
    if clock in [each.clock for each in unit.effects.values()]:
        before = unit.profile.evasion
        if ended := tick(unit.effects, clock):
            _ended(ref, state, unit, ended, before)


def _ended(ref: Referee, state: ExorcistState, unit: Unit, ended: list[str], evasion: int) -> None:
    unit.drop_caches()
    if not unit.out:
        ref.tell("effect.ended", who=unit, what=list(map(said, ended)))
    if (normal := unit.profile.evasion) < evasion:
        unit.evasion = min(unit.evasion, normal + unit.dash_dice)
    if (true := unit.true_allegiance) and unit.profile.controlled <= 0:
        unit.side, unit.seat, unit.bot, unit.true_allegiance = true.side, true.seat, true.bot, None


def release(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """End whatever has made a puppet of a fighter."""
    for status in list(unit.effects):
        if Attribute.CONTROLLED in unit.sheet.book[status].standing:
            end(ref, state, unit, status)
