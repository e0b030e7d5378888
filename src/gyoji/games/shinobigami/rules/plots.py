"""The plot: secret, simultaneous, and the source of order, range, cost and fumble value."""

from collections.abc import Iterable, Sequence

from gyoji.engine.questions import One, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Rule, Stat, Trigger
from gyoji.games.shinobigami.model.situations import Action, Check, Plotted, Plotting
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Purpose
from gyoji.games.shinobigami.rules import checks, effects, moments, using
from gyoji.games.shinobigami.rules.conditions import is_under, modified
from gyoji.text.message import Later, Msg

PLOTS = (1, 2, 3, 4, 5, 6)
type Trap = tuple[Ninja, Ninpo, int]


def plot(ref: Referee, state: ShinobigamiState) -> None:
    """Have everyone plot from 1 to 6 (SG-04), and reveal once the last is in (SG-06).

    Until then the values are only answers: no state holds them, so no view can (SG-05).
    """
    traps = [
        (ninja, ninpo, _place_trap(ref, ninja, ninpo))
        for ninja in state.fighters
        for ninpo in ninja.traps
    ]
    here = state.here()
    if unplotted := [ninja for ninja in here if is_under(state, ninja, Rule.NO_PLOT)]:
        here = [ninja for ninja in here if ninja not in unplotted]
    plotted: Plotted = []
    if state.options.gm_sees_plots:  # so the players plot first
        plotted = _collect(ref, state, [n for n in here if n.seat != state.gm.seat], traps)
        for ninja, values in plotted:
            ref.whisper([state.gm], "plot_told", who=ninja, plot=values)
        here = [ninja for ninja in here if ninja.seat == state.gm.seat]
    plotted += _collect(ref, state, here, traps)
    plotting = Plotting(plotted=[*plotted, *((ninja, 0) for ninja in unplotted)])
    using.call_for(ref, state, Trigger.PLOTTED, plotting)
    reveal(ref, state, plotting.plotted, traps)


def show(
    ref: Referee, state: ShinobigamiState, plotting: Plotting, ninja: Ninja, viewer: Ninja
) -> None:
    """Show a ninja's plot to one other, who may then plot again."""
    for plotter, values in plotting.plotted:
        if plotter is ninja:
            ref.whisper([ninja, viewer], "plot_told", who=ninja, plot=values)
    plotting.plotted = [
        _collect(ref, state, [viewer], [])[0] if each[0] is viewer and each[1] else each
        for each in plotting.plotted
    ]


def open_plots(state: ShinobigamiState, ninja: Ninja) -> Sequence[int]:
    """List what a ninja can plot: 1 to 6, unless a modifier or the cost spent narrows that."""
    highest = max(1, min(PLOTS[-1], modified(state, ninja, Stat.HIGHEST_PLOT, PLOTS[-1])))
    lowest = modified(state, ninja, Stat.LOWEST_PLOT, PLOTS[0])
    if state.options.plot_covers_cost:
        lowest = max(lowest, min(ninja.spent, highest - ninja.doubled))
    return PLOTS[max(1, min(lowest, highest)) - 1 : highest]


def _place_trap(ref: Referee, ninja: Ninja, ninpo: Ninpo) -> int:
    question = One("trap", PLOTS, moments.label("trap"), values={"ninpo": ninpo})
    return ref.ask(ninja, lambda: question)


def _collect(
    ref: Referee, state: ShinobigamiState, ninjas: list[Ninja], traps: list[Trap]
) -> Plotted:
    """Ask for plots. Each question is `about` where that ninja has hidden their own traps."""
    label = moments.label("plot", state)

    def question(ninja: Ninja) -> Question[int] | Question[list[int]]:
        values = open_plots(state, ninja)
        own = [value for owner, _, value in traps if owner is ninja]
        if ninja.doubled and len(values) > 1:
            return Some("plots", values, 2, 2, label, about=own, fallback=[], secret=True)
        return One("plot", values, label, about=own, fallback=0, secret=True)

    plotted: Plotted = ref.ask_all(ninjas, question, changeable=True)  # type: ignore[arg-type]
    return [(ninja, values or 0) for ninja, values in plotted]  # the GM passed for them


def reveal(
    ref: Referee, state: ShinobigamiState, plotted: Plotted, traps: Sequence[Trap] = ()
) -> None:
    """Show the plots, then settle double plots, ninpo of the reveal, and traps."""
    state.stage = Stage.REVEAL
    plotted = [(ninja, values) for ninja, values in plotted if not ninja.out]
    doubles = {}
    for ninja, values in plotted:
        if isinstance(values, list):
            doubles[ninja.id] = sorted(values)
        ninja.plot = values if isinstance(values, int) else min(values)
    ref.tell("plots_revealed", plots=[Later(_plotted, *each) for each in plotted])
    if doubles:
        _keep_one(ref, state, doubles)
    using.call_for(ref, state, Trigger.REVEAL)
    for trap in traps:
        _spring(ref, state, *trap)
    state.stage = Stage.TURNS


def _keep_one(ref: Referee, state: ShinobigamiState, doubles: dict[str, list[int]]) -> None:
    """Have each ninja with two plots (影分身) keep one."""
    label = moments.label("plot", state)
    ninjas: Iterable[Ninja] = map(state.fighter, doubles)
    for ninja, kept in ref.ask_all(
        ninjas, lambda n: One("keep_plot", doubles[n.id], label), changeable=True
    ):
        ninja.plot = kept
        ref.tell("plot_kept", who=ninja, plot=kept)


def _spring(ref: Referee, state: ShinobigamiState, owner: Ninja, ninpo: Ninpo, value: int) -> None:
    """Spring a trap on everyone at its plot, its owner included."""
    ref.tell("trap_revealed", who=owner, ninpo=ninpo, plot=value)
    for ninja in [ninja for ninja in state.here() if ninja.plot == value]:
        if ninpo.rolls or ninpo.skill:
            action = Action.of(owner, ninpo)
            skill = using.designated_skill(ref, state, action)
            check = Check(ninja, owner, action, purpose=Purpose.TRAP, skill=skill)
            if checks.make(ref, state, check):
                continue
        effects.perform(ref, state, owner, ninpo, ninpo.timed[Trigger.TRAPPED], [ninja])


def _plotted(ninja: Ninja, values: int | list[int]) -> Msg:
    shown = values if isinstance(values, int) else "/".join(map(str, sorted(values)))
    return Msg("plotted", who=ninja, plot=shown)
