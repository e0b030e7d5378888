"""What happens as a fighter's turn comes."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.effects import count_down
from gyoji.games.exorcist.field import camps, under
from gyoji.games.exorcist.moments import CLOCK, UPKEEP
from gyoji.games.exorcist.movement import moves_left, routes, toward
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.state import Battle, Turn, Unit
from gyoji.games.exorcist.terms import Ward


def begin_turn(ref: Referee, battle: Battle, place: int) -> bool:
    """False if there is no turn to play. Effects run out even where the fallen's turn would be.

    Expiry comes before upkeep and before the evasion dice are refilled.
    """
    unit = battle.fighters[place]
    if not unit.out:
        battle.turn = Turn(place, unit.at)
        ref.tell("turn.begun", who=unit)
    count_down(ref, battle, unit)
    for listener in CLOCK.among(battle.arts):
        listener(ref, battle, unit)
    if unit.out:
        return False
    unit.cast, unit.evasion = [], profile(unit).evasion
    if battle.pegs:
        battle.turn.stuck = not unit.sheet.evades and under(battle, unit, Ward.BLOCK)
    if unit.effects:
        for upkeep in dict.fromkeys(UPKEEP.among(unit.effects)):
            if not unit.out:
                upkeep(ref, battle, unit)
    if not unit.out:
        if unit.lure is None:
            return True
        _chase_decoy(ref, battle, unit, unit.lure)
    battle.turn.who = -1
    return False


def _chase_decoy(ref: Referee, battle: Battle, unit: Unit, decoy: int) -> None:
    unit.lure = None
    within, stops = routes(battle, unit, moves_left(battle, unit), *camps(battle, unit))
    if move := toward(battle, unit, grid.square(decoy, 1), within, stops):
        move.take(ref, battle, unit)
    ref.tell("supply.chased", who=unit, at=grid.name(decoy))
