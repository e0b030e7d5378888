"""The plot: secret, simultaneous, and the source of order, range, cost and fumble value."""

from collections.abc import Iterable, Sequence

from gyoji.engine.questions import One, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.situations import NO_SITUATION, Check
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Purpose
from gyoji.games.shinobigami.rules import checks, effects, moments, using
from gyoji.text.message import Msg

PLOTS = (1, 2, 3, 4, 5, 6)
type Plotted = list[tuple[Ninja, int | list[int]]]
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
    if state.options.gm_sees_plots:
        plotted = _collect(
            ref, state, [ninja for ninja in here if ninja.seat != state.gm.seat], traps
        )
        for ninja, values in plotted:
            ref.whisper([state.gm], "plot_told", who=ninja, plot=values)
        plotted += _collect(
            ref, state, [ninja for ninja in here if ninja.seat == state.gm.seat], traps
        )
    else:
        plotted = _collect(ref, state, here, traps)
    reveal(ref, state, plotted, traps)


def _place_trap(ref: Referee, ninja: Ninja, ninpo: Ninpo) -> int:
    return ref.ask(
        ninja, lambda: One("trap", PLOTS, moments.label("trap"), values={"ninpo": ninpo})
    )


def _collect(
    ref: Referee, state: ShinobigamiState, ninjas: list[Ninja], traps: list[Trap]
) -> Plotted:
    """Ask for plots. Each question is `about` where that ninja has hidden their own traps."""
    label = moments.label("plot", state)

    def question(ninja: Ninja) -> Question[int] | Question[list[int]]:
        covered = state.options.plot_covers_cost
        values = (
            PLOTS[max(1, min(ninja.spent, 5 if ninja.doubled else 6)) - 1 :] if covered else PLOTS
        )
        own = [value for owner, _, value in traps if owner is ninja]
        if ninja.doubled:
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
    ref.tell("plots_revealed", plots=[_plotted(*each) for each in plotted])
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
            skill = using.designated_skill(ref, ninpo)
            if checks.make(
                ref, state, Check(ninja, owner, owner, (ninpo,), purpose=Purpose.TRAP, skill=skill)
            ):
                continue
        effects.perform(
            ref, state, owner, ninpo, ninpo.timed[Trigger.TRAPPED], [ninja], NO_SITUATION
        )


def _plotted(ninja: Ninja, values: int | list[int]) -> Msg:
    shown = values if isinstance(values, int) else "/".join(map(str, sorted(values)))
    return Msg("plotted", who=ninja, plot=shown)
