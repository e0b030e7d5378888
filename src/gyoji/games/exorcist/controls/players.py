"""What a player can do at any moment."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import floor, objects, vacant_near
from gyoji.games.exorcist.model.maps import on_floor
from gyoji.games.exorcist.model.setup import place_of
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Difficulty, Phase, Stat
from gyoji.games.exorcist.rules import checks
from gyoji.games.exorcist.rules.movement import put

Square = Annotated[str, Meta(max_length=8)]
OwnStanding = Annotated[
    Unit, Among(lambda state, seat: [unit for unit in state.standing() if unit.seat == seat])
]


def in_the_field(state: ExorcistState) -> bool:
    return state.phase is not Phase.DOWNTIME and not state.over


def exploring(state: ExorcistState) -> bool:
    return state.phase is Phase.EXPLORATION and not state.over


@control(players=True, when=exploring)
def walk(ref: Referee, state: ExorcistState, who: OwnStanding, square: Square) -> None:
    """Go to any square that can be reached, since 機動力 does not limit exploration."""
    spot = on_floor(state.map, square)
    if not grid.first_met(grid.BIT[who.at], grid.BIT[spot], floor(state) & ~objects(state)):
        raise Refused("bad.cut_off", square=grid.name(spot))
    put(ref, state, who, spot if spot == who.at else vacant_near(state, spot))


@control(players=True, when=exploring)
def take_turn(ref: Referee, state: ExorcistState, who: OwnStanding) -> None:
    """Ask for a turn outside a fight, for an art, a supply or a 結界."""
    if (place := place_of(state, who)) not in (*state.queue, state.turn.who):
        state.queue.append(place)


@control(players=True, when=in_the_field)
def stat_check(
    ref: Referee,
    state: ExorcistState,
    who: Unit,
    stat: Stat,
    difficulty: Difficulty = Difficulty.NORMAL,
) -> None:
    """Roll any check that the GM calls for."""
    _call_for(ref, state, who, stat, difficulty, who.profile.stats[stat])


@control(players=True, when=in_the_field)
def resist(
    ref: Referee,
    state: ExorcistState,
    who: Unit,
    stat: Stat,
    difficulty: Difficulty = Difficulty.NORMAL,
) -> None:
    """Roll a check with the dice that skills add to resisting."""
    _call_for(ref, state, who, stat, difficulty, who.profile.resisting(stat))


def _call_for(
    ref: Referee, state: ExorcistState, who: Unit, stat: Stat, difficulty: Difficulty, dice: int
) -> None:
    checks.check(ref, state, who, stat.name.lower(), dice, difficulty - Difficulty.NORMAL)


PLAYER_CONTROLS = (walk, take_turn, stat_check, resist)
