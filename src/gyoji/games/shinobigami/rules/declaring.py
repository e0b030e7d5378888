"""A ninpo declared out of its turn, on which the GM rules."""

from enum import StrEnum

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.situations import Action
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.rules import costs, effects, using


class Verdict(StrEnum):
    """What the GM makes of a declaration."""

    REFUSED = "認めない"
    PAID = "コストと判定つきで認める"
    FREE = "そのまま認める"


def declare(ref: Referee, state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> None:
    """Put a ninpo to the GM. If they allow it, and it passes its check, they apply its effect."""
    state.show_ability(ninja, ninpo.name)
    ref.tell("declares", who=ninja, ninpo=ninpo, text=ninpo.describe())
    values: dict[str, object] = {"who": ninja, "ninpo": ninpo}
    verdict = ref.ask(state.gm, lambda: One("verdict", list(Verdict), values=values))
    ref.tell("ruled_on", ninpo=ninpo, verdict=verdict)
    action = Action.of(ninja, ninpo)
    if verdict is Verdict.PAID:
        action.cost = costs.cost_of(state, ninja, ninpo)
        state.used_by(ninja).append(ninpo.name)
        costs.pay(ref, state, ninja, ninpo, ninpo.name)
        using.activate(ref, state, action)
    if verdict is not Verdict.REFUSED and not action.cancelled:
        effects.wait_for_gm(ref, state, ninja, ninpo)
