"""The plot: secret, simultaneous, and the source of order, range, cost and fumble value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeAlias

from gyoji.engine.questions import One, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import checks, labels, windows
from gyoji.games.shinobigami.moments import NO_MOMENT, Check
from gyoji.games.shinobigami.ninpo import effects, using
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.words import Trigger
from gyoji.games.shinobigami.state import Fight, Ninja, Stage
from gyoji.games.shinobigami.terms import Purpose

PLOTS = (1, 2, 3, 4, 5, 6)
Plotted: TypeAlias = list[tuple[Ninja, int | list[int]]]
Trap: TypeAlias = tuple[Ninja, Ninpo, int]


def plot(ref: Referee, fight: Fight) -> None:
    """Until the reveal the values are only answers: no state holds them, so no view can."""
    traps = [
        (ninja, ninpo, _place_trap(ref, ninja, ninpo))
        for ninja in fight.fighters
        for ninpo in ninja.traps
    ]
    here = fight.here()
    if fight.options.gm_sees_plots:
        plotted = _collect(ref, fight, [ninja for ninja in here if ninja.seat != fight.gm.seat])
        for ninja, values in plotted:
            ref.whisper([fight.gm], "plot_told", who=ninja, plot=values)
        plotted += _collect(ref, fight, [ninja for ninja in here if ninja.seat == fight.gm.seat])
    else:
        plotted = _collect(ref, fight, here)
    reveal(ref, fight, plotted, traps)


def _place_trap(ref: Referee, ninja: Ninja, ninpo: Ninpo) -> int:
    return ref.ask(ninja, lambda: One("trap", PLOTS, labels.slot, values={"ninpo": ninpo}))


def _collect(ref: Referee, fight: Fight, ninjas: list[Ninja]) -> Plotted:
    label = partial(labels.plot, fight)

    def question(ninja: Ninja) -> Question[int] | Question[list[int]]:
        covered = fight.options.plot_covers_cost
        values = (
            PLOTS[max(1, min(ninja.spent, 5 if ninja.doubled else 6)) - 1 :] if covered else PLOTS
        )
        if ninja.doubled:
            return Some("plots", values, 2, 2, label, secret=True)
        return One("plot", values, label, fallback=0, secret=True)

    return ref.ask_all(ninjas, question, changeable=True)  # type: ignore[arg-type]


def reveal(ref: Referee, fight: Fight, plotted: Plotted, traps: Sequence[Trap] = ()) -> None:
    fight.stage = Stage.REVEAL
    doubles = {}
    for ninja, values in plotted:
        if isinstance(values, list):
            doubles[ninja.id] = sorted(values)
        ninja.plot = values if isinstance(values, int) else min(values)
    if ref.watched:
        ref.tell("plots_revealed", plots=[labels.plotted(*each) for each in plotted])
    if doubles:
        _keep_one(ref, fight, doubles)
    windows.call_for(ref, fight, Trigger.REVEAL)
    for trap in traps:
        _spring(ref, fight, *trap)
    fight.stage = Stage.TURNS


def _keep_one(ref: Referee, fight: Fight, doubles: dict[str, list[int]]) -> None:
    label = partial(labels.plot, fight)
    ninjas: Iterable[Ninja] = map(fight.fighter, doubles)
    for ninja, kept in ref.ask_all(
        ninjas, lambda n: One("keep_plot", doubles[n.id], label), changeable=True
    ):
        ninja.plot = kept
        ref.tell("plot_kept", who=ninja, plot=kept)


def _spring(ref: Referee, fight: Fight, owner: Ninja, ninpo: Ninpo, value: int) -> None:
    """It can catch its owner."""
    ref.tell("trap_revealed", who=owner, ninpo=ninpo, plot=value)
    for ninja in [ninja for ninja in fight.here() if ninja.plot == value]:
        if ninpo.rolls or ninpo.skill:
            skill = using.designated_skill(ref, ninpo)
            if checks.make(
                ref, fight, Check(ninja, owner, owner, (ninpo,), purpose=Purpose.TRAP, skill=skill)
            ):
                continue
        effects.perform(ref, fight, owner, ninpo, ninpo.timed[Trigger.TRAPPED], [ninja], NO_MOMENT)
