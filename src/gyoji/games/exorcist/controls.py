"""What a player can do at any moment."""

from gyoji.engine.controls import control
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import checks
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Difficulty, Phase, Stat


def fighting(battle: Battle) -> bool:
    return battle.phase is Phase.COMBAT and not battle.over


@control(players=True, when=fighting)
def stat_check(
    ref: Referee, battle: Battle, who: Unit, stat: Stat, difficulty: Difficulty = Difficulty.NORMAL
) -> None:
    """Any check that the GM calls for."""
    _call_for(ref, battle, who, stat, difficulty, 0)


@control(players=True, when=fighting)
def resist(
    ref: Referee, battle: Battle, who: Unit, stat: Stat, difficulty: Difficulty = Difficulty.NORMAL
) -> None:
    bonus = {Stat.BODY: profile(who).resist_body, Stat.SPIRIT: profile(who).resist_spirit}
    _call_for(ref, battle, who, stat, difficulty, bonus.get(stat, 0))


def _call_for(
    ref: Referee, battle: Battle, who: Unit, stat: Stat, difficulty: Difficulty, bonus: int
) -> None:
    dice = profile(who).stats[stat] + bonus
    checks.check(ref, battle, who, stat.name.lower(), dice, difficulty - Difficulty.NORMAL)


CONTROLS = (stat_check, resist)
