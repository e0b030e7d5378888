"""Death, which a ninja who falls in the climax may choose, for one last blow (最後の一撃)."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.state import Encore, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Phase
from gyoji.games.shinobigami.rules import moments, turns
from gyoji.games.shinobigami.rules.conditions import life


def face(ref: Referee, state: ShinobigamiState) -> None:
    """Ask each who has just fallen whether they die. A last blow can fell another."""
    if state.phase is not Phase.CLIMAX or not state.options.last_blow:
        return
    while ninja := next((n for n in state.fighters if n.dropped and _may_die(state, n)), None):
        ninja.spared = True
        if ref.ask(ninja, lambda: One("die", [False, True], moments.label("die"))):
            _strike_and_die(ref, state, ninja)


def _may_die(state: ShinobigamiState, ninja: Ninja) -> bool:
    has_a_say = not (ninja.spared or ninja.dead or ninja.master or ninja.sheet.life)
    return has_a_say and ninja.out and not life(state, ninja)


def _strike_and_die(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    ninja.dead, ninja.out = True, False
    ref.tell("last_blow", who=ninja)
    turns.take_turn(ref, state, ninja, Encore(ninja.id))
    ninja.out = True
    ref.tell("dies", who=ninja)
