"""What a player can do at any moment."""

from gyoji.engine.controls import control
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Difficulty, Phase, Stat
from gyoji.games.exorcist.rules import checks


def fighting(state: ExorcistState) -> bool:
    return state.phase is Phase.COMBAT and not state.over


@control(players=True, when=fighting)
def stat_check(
    ref: Referee,
    state: ExorcistState,
    who: Unit,
    stat: Stat,
    difficulty: Difficulty = Difficulty.NORMAL,
) -> None:
    """Roll any check that the GM calls for."""
    _call_for(ref, state, who, stat, difficulty, 0)


@control(players=True, when=fighting)
def resist(
    ref: Referee,
    state: ExorcistState,
    who: Unit,
    stat: Stat,
    difficulty: Difficulty = Difficulty.NORMAL,
) -> None:
    """Roll a check with the dice that skills add to resisting."""
    bonus = {Stat.BODY: profile(who).resist_body, Stat.SPIRIT: profile(who).resist_spirit}
    _call_for(ref, state, who, stat, difficulty, bonus.get(stat, 0))


def _call_for(
    ref: Referee, state: ExorcistState, who: Unit, stat: Stat, difficulty: Difficulty, bonus: int
) -> None:
    dice = profile(who).stats[stat] + bonus
    checks.check(ref, state, who, stat.name.lower(), dice, difficulty - Difficulty.NORMAL)


PLAYER_CONTROLS = (stat_check, resist)
