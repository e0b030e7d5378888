"""兵糧丸 and 不死身, which a ninja can use on themselves at any time."""

from gyoji.dice.formula import throw
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Unleash
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import OugiKind, Tool
from gyoji.games.shinobigami.rules import ailments, ougi, ready_ougi, recovery, tools
from gyoji.games.shinobigami.rules.conditions import life


def open_to(state: ShinobigamiState, ninja: Ninja) -> list[Act]:
    """List the remedies that a ninja can use now. 故障 blocks tools (SG-28)."""
    standing, options = life(state, ninja) > 0, state.options
    acts: list[Act] = []
    if (standing or options.pill_at_zero) and tools.can_use(state, ninja, Tool.PILL):
        acts.append(Tool.PILL)
    if standing or options.immortal_at_zero:
        acts += ready_ougi.ready(state, ninja, OugiKind.IMMORTAL)
    return acts


def might_mend(state: ShinobigamiState, ninja: Ninja) -> bool:
    """Whether, for all that the table can tell, the ninja has a remedy."""
    standing, options = life(state, ninja) > 0, state.options
    if (standing or options.pill_at_zero) and ninja.tool_count and not ninja.broken:
        return True
    in_time = standing or options.immortal_at_zero
    return in_time and ready_ougi.might_have(state, ninja, OugiKind.IMMORTAL)


def tend(ref: Referee, state: ShinobigamiState, ninja: Ninja, act: Act) -> None:
    """Use a remedy. 不死身 heals less each time, and cures every ailment."""
    if not isinstance(act, Unleash):
        if tools.use(ref, state, ninja, Tool.PILL):
            recovery.recover(ref, state, ninja, state.stand_ins.pill_heal)
        return
    ninja.immortal_uses = min(99, ninja.immortal_uses + 1)
    if ougi.unleash(ref, state, ninja, act.ougi, []):
        thrown = throw(ref, state.stand_ins.immortal_heal)
        bonus = ready_ougi.power(state, ninja, act.ougi) - ninja.immortal_uses
        points = max(0, thrown.total + bonus)
        ref.tell("immortal", who=ninja, roll=thrown, uses=ninja.immortal_uses, n=points)
        for ailment in ailments.held(ninja):
            ailments.cure(ref, ninja, ailment, ailments.EVERY_STACK)
        recovery.recover(ref, state, ninja, points, cures=False)
