"""Who operates a machine, in which role, and with how many actions."""

from gyoji.games.machinewalker.model.body import has_lost, is_scenery
from gyoji.games.machinewalker.model.remembering import per_unit
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import (
    ON_FOOT,
    Kind,
    Loss,
    Modification,
    Role,
    Skill,
    Species,
)


def occupants(state: MachineWalkerState, unit: Unit) -> list[Unit]:
    return [state.units[member] for member in unit.crew]


def awake(state: MachineWalkerState, unit: Unit) -> list[Unit]:
    """List the people who can operate a unit. On foot, that is the unit itself."""
    if unit.kind is Kind.PERSON:
        return [] if unit.out or unit.fainted else [unit]
    units = state.units
    return [person for id_ in unit.crew if not ((person := units[id_]).out or person.fainted)]


@per_unit
def posted(state: MachineWalkerState, carrier: Unit, role: Role) -> list[Unit]:
    """List those of a carrier's crew who are awake at this post."""
    return [person for person in awake(state, carrier) if person.role is role]


def shares_roles(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether driving and gunnery are separate jobs (MW-38), even for a lone pilot (MW-45)."""
    if unit.seats < 2 or not state.rules.two_seaters:
        return False
    solo = state.options.solo_added_seat and Modification.REAR_SEAT in unit.modifications
    return not (solo and len(unit.crew) == 1)


def pilots(state: MachineWalkerState, unit: Unit) -> list[Unit]:
    """List those who spend action points for a unit. In a two-seater both do (MW-43)."""
    if unit.compartments:
        in_command = posted(state, unit, Role.CAPTAIN) or awake(state, unit)
        return [] if is_scenery(state, unit) else in_command[:1]
    crew = awake(state, unit)
    return crew if len(crew) < 2 or shares_roles(state, unit) else crew[:1]


def drives(state: MachineWalkerState, pilot: Unit, unit: Unit) -> bool:
    """Say whether this pilot moves and defends the unit (MW-40)."""
    return pilot.role is Role.DRIVER or not shares_roles(state, unit)


@per_unit
def driver(state: MachineWalkerState, unit: Unit) -> Unit | None:
    return next((pilot for pilot in pilots(state, unit) if drives(state, pilot, unit)), None)


def operator(state: MachineWalkerState, unit: Unit) -> Unit | None:
    """Find whose abilities stand for a unit now: the pilot who is acting, or else the first."""
    able = pilots(state, unit)
    return next((p for p in able if p.id in state.queue[:1]), able[0] if able else None)


def is_drivers(gear: Gear) -> bool:
    """Say whether a weapon is the driver's, melee or held (MW-40), or the gunner's (MW-41)."""
    return gear.part.melee or (gear.grip > 0 and not gear.weapon_arm)


@per_unit
def gunners(state: MachineWalkerState, carrier: Unit) -> dict[int, Unit]:
    """Map a carrier's weapons, by item, to who mans them. Each needs its own gunner (MW-106)."""
    weapons = [each.item for each in carrier.gear if each.part.bands]
    return dict(zip(weapons, posted(state, carrier, Role.GUNNER), strict=False))


def who_answers(pilot: Unit, unit: Unit) -> Unit:
    """Choose whom a question is put to: the machine, unless the pilot has a player of their own."""
    return unit if pilot.seat == unit.seat else pilot


def shown_as(state: MachineWalkerState, pilot: Unit) -> Unit:
    """Choose whose name the log uses. A lone pilot who was given none goes by the machine's."""
    if not pilot.aboard or pilot.named:
        return pilot
    machine = state.units[pilot.aboard]
    return pilot if len(machine.crew) > 1 else machine


def level(state: MachineWalkerState, pilot: Unit, unit: Unit, skill: str) -> int:
    """Give a skill's level. A Synchronizer (MW-10) in a fitted MW (MW-37) adds the on-foot one."""
    fitted = (
        pilot.species is Species.SYNCHRONIZER and Modification.SYNCHRONIZER in unit.modifications
    )
    if fitted and skill in ON_FOOT and state.rules.special_characters:
        return pilot.skills[skill] + pilot.skills[ON_FOOT[skill]]
    return pilot.skills.get(skill, 0)


def action_points(state: MachineWalkerState, pilot: Unit, unit: Unit) -> int:
    """Count a pilot's actions in a turn, with any that the machine adds (MW-25)."""
    if unit.compartments:
        return _carrier_points(state, unit)
    evasion = level(state, pilot, unit, Skill.MW_EVASION if unit.crew else Skill.EVASION)
    added = unit.added_actions if unit.kind is Kind.WALKER else 0
    options = state.options
    numbers = options.action_points, evasion, options.extra_action_level, added, unit.mobility
    return state.formulas.work_out("actions", *numbers)


def _carrier_points(state: MachineWalkerState, carrier: Unit) -> int:
    """Count a carrier's actions: half of its captain's and helmsman's levels (MW-112)."""
    posts = ((Role.CAPTAIN, Skill.COMMAND), (Role.HELMSMAN, Skill.HELM))
    levels = [p.skills[skill] for role, skill in posts for p in posted(state, carrier, role)[:1]]
    return 1 if has_lost(carrier, Loss.COMMAND) else max(1, sum(levels) // 2)
