"""From each stage of play to the next."""

from collections.abc import Callable

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.state import ShinobigamiState, Stage
from gyoji.games.shinobigami.rules import cycles, evening, plots, rounds, scenes, spoils

# Each step moves the stage on before it asks, so that the GM can end it at any prompt.
# At the other stages, the GM is asked for a cue: see `evening.cues`.
_STEPS: dict[Stage, Callable[[Referee, ShinobigamiState], None]] = {
    Stage.SCENE_START: scenes.open_scene,
    Stage.DRAMA: scenes.play_drama,
    Stage.CYCLE_END: cycles.shake_off,
    Stage.ROUND_START: rounds.start_round,
    Stage.DECLARING: plots.plot,
    Stage.PLOT: plots.plot,
    Stage.REVEAL: rounds.next_turn,
    Stage.TURNS: rounds.next_turn,
    Stage.ROUND_END: rounds.close_round,
    Stage.VERDICT: rounds.decide,
    Stage.SPOILS: spoils.conclude,
    Stage.FIGHT_OVER: evening.after_fight,
}


def step(ref: Referee, state: ShinobigamiState) -> None:
    """Take the next step of play. A round is its start, the plot, turns and its end (SG-02)."""
    state.nested, state.landing = 0, False
    _STEPS[state.stage](ref, state)
