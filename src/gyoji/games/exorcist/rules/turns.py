"""What happens as a fighter's turn comes."""

from gyoji.engine.abilities.effects import expire
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, under
from gyoji.games.exorcist.model.state import ExorcistState, Turn, Unit
from gyoji.games.exorcist.model.terms import Ward
from gyoji.games.exorcist.model.words import Attribute, Span, When
from gyoji.games.exorcist.rules.effects import count_down
from gyoji.games.exorcist.rules.moments import CLOCK, UPKEEP
from gyoji.games.exorcist.rules.movement import moves_left, routes, toward
from gyoji.games.exorcist.rules.triggers import happen, number


def begin_turn(ref: Referee, state: ExorcistState, place: int) -> bool:
    """Begin a fighter's turn. False if there is none to play.

    Effects run out even where a fallen fighter's turn would be. Expiry comes before upkeep and
    before the evasion dice are refilled.
    """
    unit = state.fighters[place]
    if not unit.out:
        state.turn = Turn(place, unit.at)
        ref.tell("turn.begun", who=unit)
    _count_down(ref, state, unit)
    if unit.out:
        return False
    refresh(state, unit)
    state.turn.stuck = not unit.sheet.evades and under(state, unit, Ward.BLOCK)
    for upkeep in UPKEEP.among(unit.effects)[:1] if unit.effects else ():
        upkeep(ref, state, unit)
    if not unit.out:
        happen(ref, state, When.TURN_START, unit)
    if not unit.out:
        if unit.lure is None:
            return True
        _chase_decoy(ref, state, unit, unit.lure)
    state.turn.who = -1
    return False


def _count_down(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """End or shorten all that is timed by turns, as this fighter's comes."""
    for other in state.fighters:
        if other.marks or other.counts:
            expire(state, Span.TURN, *[Span.OWN_TURN] * (other is unit), among=[other])
        if other.effects:
            count_down(ref, state, other, unit)
    for listener in CLOCK.in_play(state.arts):
        listener(ref, state, unit)


def refresh(state: ExorcistState, unit: Unit) -> None:
    """Give a fighter their evasion dice, and their casts."""
    dice = unit.sheet.evades and number(state, unit, Attribute.EVASION, unit.profile.evasion)
    unit.cast, unit.evasion, unit.dash_dice = [], int(dice), 0


def _chase_decoy(ref: Referee, state: ExorcistState, unit: Unit, decoy: int) -> None:
    unit.lure = None
    within, stops = routes(state, unit, moves_left(state, unit), *camps(state, unit))
    if move := toward(state, unit, grid.square(decoy, 1), within, stops):
        move.take(ref, state, unit)
    ref.tell("supply.chased", who=unit, at=grid.name(decoy))
