"""The plot as a game of its own, for plot advice."""

from collections.abc import Mapping

from gyoji.engine.bidding import Bidding
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Phase
from gyoji.games.shinobigami.rules import plots, rounds
from gyoji.games.shinobigami.rules.conditions import life


def _plotters(state: ShinobigamiState) -> list[Ninja]:
    if veiled := [ninja for ninja in state.here() if ninja.veiled]:
        raise Refused("bad.closed_advice", who=veiled)
    return state.here() if state.fighting else []


def _play(ref: Referee, state: ShinobigamiState, chosen: Mapping[str, int]) -> None:
    """Play from the reveal to the round's end, with these plots by fighter id."""
    state.round = state.round or 1
    plots.reveal(ref, state, [(state.fighter(id_), plot) for id_, plot in chosen.items()])
    while state.stage is Stage.TURNS:
        rounds.next_turn(ref, state)


def _score(state: ShinobigamiState, ninja: Ninja) -> int:
    """Score a ninja after a round. In the main phase, only staying in the fight counts."""
    if ninja.out:
        return 0
    return life(state, ninja) if state.phase is Phase.CLIMAX else 1


PLOTTING = Bidding(key="plot", bids=plots.PLOTS, bidders=_plotters, play=_play, score=_score)
