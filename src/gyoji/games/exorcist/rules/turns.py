"""What happens as a fighter's turn comes."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, under
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import ExorcistState, Turn, Unit
from gyoji.games.exorcist.model.terms import Ward
from gyoji.games.exorcist.rules.effects import count_down
from gyoji.games.exorcist.rules.moments import CLOCK, UPKEEP
from gyoji.games.exorcist.rules.movement import moves_left, routes, toward


def begin_turn(ref: Referee, state: ExorcistState, place: int) -> bool:
    """Begin a fighter's turn. False if there is none to play.

    Effects run out even where a fallen fighter's turn would be. Expiry comes before upkeep and
    before the evasion dice are refilled.
    """
    unit = state.fighters[place]
    if not unit.out:
        state.turn = Turn(place, unit.at)
        ref.tell("turn.begun", who=unit)
    count_down(ref, state, unit)
    for listener in CLOCK.among(state.arts):
        listener(ref, state, unit)
    if unit.out:
        return False
    unit.cast, unit.evasion, unit.dash_dice = [], profile(unit).evasion, 0
    state.turn.stuck = not unit.sheet.evades and under(state, unit, Ward.BLOCK)
    for upkeep in dict.fromkeys(UPKEEP.among(unit.effects)):
        if not unit.out:
            upkeep(ref, state, unit)
    if not unit.out:
        if unit.lure is None:
            return True
        _chase_decoy(ref, state, unit, unit.lure)
    state.turn.who = -1
    return False


def _chase_decoy(ref: Referee, state: ExorcistState, unit: Unit, decoy: int) -> None:
    unit.lure = None
    within, stops = routes(state, unit, moves_left(state, unit), *camps(state, unit))
    if move := toward(state, unit, grid.square(decoy, 1), within, stops):
        move.take(ref, state, unit)
    ref.tell("supply.chased", who=unit, at=grid.name(decoy))
