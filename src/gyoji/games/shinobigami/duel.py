"""The plot as a game of its own, for plot advice."""

from collections.abc import Mapping

from gyoji.engine.bidding import Bidding
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import plots, rounds
from gyoji.games.shinobigami.ninpo.conditions import life
from gyoji.games.shinobigami.state import Fight, Ninja
from gyoji.games.shinobigami.terms import Phase


def _plotters(fight: Fight) -> list[Ninja]:
    return fight.here() if fight.fighting else []


def _play(ref: Referee, fight: Fight, chosen: Mapping[str, int]) -> None:
    fight.round = fight.round or 1
    rounds.play_round(ref, fight, chosen)


def _score(fight: Fight, ninja: Ninja) -> int:
    """In the main phase one wound ends the fight, so only staying in it counts."""
    if ninja.out:
        return 0
    return life(fight, ninja) if fight.phase is Phase.CLIMAX else 1


PLOTTING = Bidding(key="plot", bids=plots.PLOTS, bidders=_plotters, play=_play, score=_score)
