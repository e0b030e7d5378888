"""A pilot's questions: the rules' options, each with its label and its odds."""

from collections.abc import Iterator
from functools import cached_property, partial

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.closed import knows_gear
from gyoji.games.machinewalker.model.crew import shown_as
from gyoji.games.machinewalker.model.state import MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.rules.acts import BACK, END, Act, Back, can_act, unit_of
from gyoji.games.machinewalker.rules.attack import AUTO_DEFEND
from gyoji.games.machinewalker.rules.damage import standing_marks
from gyoji.games.machinewalker.rules.defence import Blow, Guard, guards, likeliest
from gyoji.games.machinewalker.rules.moments import PROMPT
from gyoji.games.machinewalker.rules.offers import offers, spots
from gyoji.games.machinewalker.view.labels import act_label, guard_label, mark_label, spot_label
from gyoji.games.machinewalker.view.odds import try_act, try_guard, try_spot
from gyoji.text.message import Text


class _Acts(Menu[Act]):
    """A pilot's offers, worked out when they are first looked at."""

    def __init__(self, state: MachineWalkerState, pilot: Unit) -> None:
        self._state, self._pilot = state, pilot

    @cached_property
    def _offers(self) -> dict[Act, Text | None]:
        return dict(offers(self._state, self._pilot))

    def __iter__(self) -> Iterator[Act]:
        return (act for act, why in self._offers.items() if why is None)

    def barred(self) -> list[tuple[Act, Text]]:
        return [(act, why) for act, why in self._offers.items() if why]

    def label(self, act: Act) -> Label:
        return act_label(self._state, self._pilot, act)


@PROMPT.on("act")
def _act(state: MachineWalkerState, pilot: Unit) -> One[Act]:
    menu = _Acts(state, pilot)
    return One(
        "act",
        menu,
        menu.label,
        menu.barred,
        values={"who": shown_as(state, pilot), "ap": pilot.ap},
        about=pilot.id,
        fallback=END,
        secret=True,
        trial=partial(try_act, pilot.id),
    )


@PROMPT.on("spot")
def _spot(state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> One[Cell | None]:
    gear = unit.gear[act.gear or 0]
    able = unit_of(state, pilot) is unit and can_act(state, pilot, unit)
    return One(
        "spot",
        [*(spots(state, unit, gear, act.do) if able else ()), None],
        partial(spot_label, state, pilot, gear, act.do),
        values={"weapon": gear},
        about=(pilot.id, act),
        trial=partial(try_spot, pilot.id, act),
    )


def _mark(
    key: str, state: MachineWalkerState, pilot: Unit, target: Unit
) -> One[Mark | Back | None]:
    def is_known(mark: Mark) -> bool:
        return mark.gear is None or knows_gear(state, pilot.seat, target, target.gear[mark.gear])

    uncalled = "mark.none" if key == "mark" else "mark.any"
    label = partial(mark_label, state, pilot.seat, target, uncalled)
    options: list[Mark | Back | None] = [None, *filter(is_known, standing_marks(target)), BACK]
    return One(key, options, label, values={"target": target}, about=(pilot.id, target.id))


PROMPT.on("mark")(partial(_mark, "mark"))
PROMPT.on("section")(partial(_mark, "section"))


@PROMPT.on("defend")
def _defend(state: MachineWalkerState, pilot: Unit, unit: Unit, blow: Blow) -> One[Guard | None]:
    options = guards(state, pilot, unit, blow.part)
    return One(
        "defend_critical" if blow.critical else "defend",
        [*options, None],
        partial(guard_label, state, pilot, unit, blow),
        values={"who": unit, "weapon": blow.part, "dice": blow.dice},
        fallback=likeliest(state, pilot, unit, options, blow),
        secret=unit.id in state.story.closed,
        order=AUTO_DEFEND,
        trial=partial(try_guard, blow, unit.id),
    )
