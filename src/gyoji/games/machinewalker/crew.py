"""Who operates a machine, in which role, and with how many actions."""

from gyoji.games.machinewalker.body import has_lost, is_scenery
from gyoji.games.machinewalker.state import Battle, Gear, Unit
from gyoji.games.machinewalker.terms import ON_FOOT, Kind, Loss, Modification, Role, Skill, Species


def occupants(battle: Battle, unit: Unit) -> list[Unit]:
    return [battle.units[member] for member in unit.crew]


def awake(battle: Battle, unit: Unit) -> list[Unit]:
    """The people who can operate a unit. On foot, that is the unit itself."""
    found, units = [], battle.units
    for member in unit.crew or ([unit.id] if unit.skills else ()):
        person = units[member]
        if not (person.out or person.fainted):
            found.append(person)
    return found


def posted(battle: Battle, carrier: Unit, role: Role) -> list[Unit]:
    return [person for person in awake(battle, carrier) if person.role is role]


def shares_roles(battle: Battle, unit: Unit) -> bool:
    if unit.seats < 2 or not battle.rules.two_seaters:
        return False
    solo = battle.options.solo_added_seat and Modification.REAR_SEAT in unit.modifications
    return not (solo and len(unit.crew) == 1)


def pilots(battle: Battle, unit: Unit) -> list[Unit]:
    """Those who spend action points for a unit."""
    crew = awake(battle, unit)
    if unit.compartments:
        in_command = posted(battle, unit, Role.CAPTAIN) or crew
        return [] if is_scenery(battle, unit) else in_command[:1]
    return crew if len(crew) < 2 or shares_roles(battle, unit) else crew[:1]


def drives(battle: Battle, pilot: Unit, unit: Unit) -> bool:
    return unit.seats < 2 or pilot.role is Role.DRIVER or not shares_roles(battle, unit)


def driver(battle: Battle, unit: Unit) -> Unit | None:
    for pilot in pilots(battle, unit):
        if drives(battle, pilot, unit):
            return pilot
    return None


def is_drivers(gear: Gear) -> bool:
    """The driver fights hand to hand and fires what is held; the gunner fires the rest."""
    return gear.part.melee or (gear.grip > 0 and not gear.weapon_arm)


def gunner(battle: Battle, carrier: Unit, gear: Gear) -> Unit | None:
    """Each of a carrier's weapons has a gunner of its own."""
    weapons = [each.item for each in carrier.gear if each.part.bands]
    return dict(zip(weapons, posted(battle, carrier, Role.GUNNER), strict=False)).get(gear.item)


def voice(pilot: Unit, unit: Unit) -> Unit:
    """Who is asked: the machine, unless this pilot has a player of their own."""
    return unit if pilot.seat == unit.seat else pilot


def billing(battle: Battle, pilot: Unit) -> Unit:
    """A walker's pilot who was given no name goes by the machine's."""
    if not pilot.aboard or pilot.named:
        return pilot
    machine = battle.units[pilot.aboard]
    return pilot if len(machine.crew) > 1 else machine


def level(battle: Battle, pilot: Unit, unit: Unit, skill: Skill) -> int:
    if unit.modifications and skill in ON_FOOT and _synchronized(battle, pilot, unit):
        return pilot.skills[skill] + pilot.skills[ON_FOOT[skill]]
    return pilot.skills[skill]


def _synchronized(battle: Battle, pilot: Unit, unit: Unit) -> bool:
    fitted = Modification.SYNCHRONIZER in unit.modifications
    return fitted and pilot.species is Species.SYNCHRONIZER and battle.rules.special_characters


def action_points(battle: Battle, pilot: Unit, unit: Unit) -> int:
    if unit.compartments:
        return _carrier_points(battle, unit)
    evasion = level(battle, pilot, unit, Skill.MW_EVASION if unit.crew else Skill.EVASION)
    added = unit.added_actions if unit.kind is Kind.WALKER else 0
    return battle.options.action_points + (evasion >= battle.options.extra_action_level) + added


def _carrier_points(battle: Battle, carrier: Unit) -> int:
    posts = ((Role.CAPTAIN, Skill.COMMAND), (Role.HELMSMAN, Skill.HELM))
    levels = [p.skills[skill] for role, skill in posts for p in posted(battle, carrier, role)[:1]]
    return 1 if has_lost(carrier, Loss.COMMAND) else max(1, sum(levels) // 2)
