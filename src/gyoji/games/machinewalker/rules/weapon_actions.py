"""The actions that use a weapon, each with the one further question that it may need."""

from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.closed import show_gear
from gyoji.games.machinewalker.model.state import Aim, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Feature, Kind
from gyoji.games.machinewalker.rules.acts import BACK, HOLES, Act, Do, unit_of
from gyoji.games.machinewalker.rules.attack import (
    attack,
    blow_of,
    called,
    discharge,
    prepare,
    strike,
)
from gyoji.games.machinewalker.rules.barrage import Blast, bombard, land, shell
from gyoji.games.machinewalker.rules.buildings import demolish, structures_in
from gyoji.games.machinewalker.rules.checks import SUCCESS
from gyoji.games.machinewalker.rules.damage import is_cockpit, mark_name
from gyoji.games.machinewalker.rules.defence import Blow
from gyoji.games.machinewalker.rules.moments import ask


def spend(pilot: Unit, points: int = 1) -> None:
    pilot.ap = max(0, pilot.ap - points)


def attack_unit(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    target = state.units[act.target]
    if blow := roll_to_hit(ref, state, pilot, unit, act, target):
        strike(ref, state, blow, target)


def roll_to_hit(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act, target: Unit
) -> Blow | None:
    """Pay for an attack and roll it. A walker's melee can pick a carrier's section (MW-116)."""
    gear = unit.gear[act.gear or 0]
    up_close = target.compartments and gear.part.melee and unit.kind is Kind.WALKER
    if up_close and not called(pilot, target):
        mark = ask(ref, state, pilot, "section", target)
        if mark == BACK:
            return None
        pilot.aim = Aim(target.id, mark) if mark else pilot.aim
    ready = prepare(ref, state, pilot, unit, gear, target)
    spend(pilot)
    blow = attack(ref, state, pilot, unit, gear, target) if ready else None
    pilot.aim = None
    return blow


def take_aim(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    """Aim at a unit, or at a location (MW-63). A gun needs this to pick a section (MW-115).

    The log calls an aim at the cockpit foul play, and nothing more (MW-85).
    """
    target, mark = state.units[act.target], None
    if state.rules.called_shots or target.compartments:
        mark = ask(ref, state, pilot, "mark", target)
    if mark == BACK:
        return
    spend(pilot)
    pilot.aim = Aim(target.id, mark)
    if mark and mark.gear is not None:
        show_gear(state, target, target.gear[mark.gear])
    if mark is None:
        ref.tell("aims", who=unit, target=target)
    else:
        key = "aims_foul" if is_cockpit(target, mark) else "aims_at"
        ref.tell(key, who=unit, target=target, where=mark_name(target, mark))


def attack_place(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act
) -> None:
    """Ask for a place, and attack it. Going back costs nothing."""
    if cell := ask(ref, state, pilot, "spot", unit, act):
        if act.do in HOLES and Feature.AREA not in unit.gear[act.gear or 0].part.features:
            breach_at(ref, state, pilot, act, cell)
        elif blast := fire_at(ref, state, pilot, act, cell):
            for at, size in structures_in(state, blast.cells, HOLES.get(act.do)):
                demolish(ref, state, unit, blast.blow, at, size)
            land(ref, state, blast.blow, blast.victims)


def breach_at(
    ref: Referee, state: MachineWalkerState, pilot: Unit, act: Act, cell: Cell
) -> Outcome:
    """Pay for an attack on a structure, and make it."""
    unit = unit_of(state, pilot)
    spend(pilot)
    pilot.aim = None
    gear = unit.gear[act.gear or 0]
    discharge(ref, state, unit, gear)
    return demolish(ref, state, unit, blow_of(state, unit, gear, SUCCESS), cell, HOLES[act.do])


def fire_at(
    ref: Referee, state: MachineWalkerState, pilot: Unit, act: Act, cell: Cell
) -> Blast | None:
    """Pay for a blast or a shell, and find what it hits."""
    unit, fire = unit_of(state, pilot), shell if act.do is Do.SHELL else bombard
    gear = unit.gear[act.gear or 0]
    ready = prepare(ref, state, pilot, unit, gear, None)
    spend(pilot)
    blast = fire(ref, state, pilot, unit, gear, cell) if ready else None
    pilot.aim = None
    return blast
