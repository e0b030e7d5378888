"""Which weapon can be used on whom, and at what odds."""

from gyoji.games.machinewalker.model.body import hands, has_lost, intact
from gyoji.games.machinewalker.model.crew import gunners, is_drivers, shares_roles
from gyoji.games.machinewalker.model.language import Modified
from gyoji.games.machinewalker.model.sight import in_sight
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import ARMS, Boost, Feature, Kind, Loss, Role, Skill
from gyoji.games.machinewalker.model.weapon_dice import with_power
from gyoji.games.machinewalker.rules.attributes import Clash, modified
from gyoji.games.machinewalker.rules.checks import Terms, add_modifiers, apply_formula, fighting
from gyoji.text.message import Msg

AIM_BONUS = 10
WEAPON_ARM_BONUS = 10
HEXES_TO_THE_SKY = 2


def gear_bar(unit: Unit, gear: Gear) -> str:
    """Give the `barred` key for why nobody can use this gear (MW-74), or a blank."""
    if gear.broken:
        return "broken"
    if gear.latched:
        return "latched"
    if unit.wounds and _disarmed(unit, gear):
        return "arm"
    if gear.jammed:
        return "jammed"
    return "empty" if gear.part.ammo and not gear.ammo else ""


def _disarmed(unit: Unit, gear: Gear) -> bool:
    """Say whether gear has lost its arm (MW-71). Any two hands can take a two-handed weapon."""
    if Feature.UNARMED in gear.part.features:  # a body that never had arms rams instead
        return ARMS[0] in unit.limbs and not intact(unit, ARMS)
    if gear.places[0] not in ARMS:
        return False
    if gear.grip == 2 and not gear.weapon_arm:
        return len(hands(unit)) < 2
    return len(intact(unit, gear.places)) < len(gear.places)


def rearm(state: MachineWalkerState, unit: Unit) -> None:
    for gear in unit.gear:
        gear.ammo, gear.jammed = gear.part.ammo, False
    state.refitted(unit)


def spend_round(state: MachineWalkerState, unit: Unit, gear: Gear) -> None:
    if gear.ammo == 1:
        state.refitted(unit)
    gear.ammo = max(0, gear.ammo - 1)


def weapon_bar(state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear) -> str:
    """Give the `barred` key for why this pilot cannot use a weapon, or a blank."""
    if why := gear_bar(unit, gear):
        return why
    if unit.compartments:
        return _carrier_bar(state, unit, gear)
    if shares_roles(state, unit):
        driving = pilot.role is Role.DRIVER
        if is_drivers(gear) != driving:
            return "gunners" if driving else "drivers"
    return ""


def _carrier_bar(state: MachineWalkerState, carrier: Unit, gear: Gear) -> str:
    """Bar a carrier's weapon that has no turret or gunner, or has fired this turn (MW-113)."""
    if has_lost(carrier, Loss.WEAPONS) or gear.part.melee:
        return "section"
    if gear.item not in gunners(state, carrier):
        return "gunner"
    return "fired" if gear.fired else ""


def range_to(state: MachineWalkerState, unit: Unit, target: Unit) -> int:
    """Measure the range. A flyer is further from the ground (MW-132), not from the air (MW-133)."""
    apart = state.field.distance(unit.at, target.at)
    if not target.flying or unit.flying:
        return apart
    if not state.rules.hex_map:
        return apart + 1
    return HEXES_TO_THE_SKY if state.options.flyers_at_two else apart + HEXES_TO_THE_SKY


def shot_bar(state: MachineWalkerState, unit: Unit, gear: Gear, target: Unit) -> Msg | None:
    """Say why a target cannot be shot at from here, if it cannot."""
    if state.options.by_hand:
        return None
    ranges, apart = state.field.ranges(gear.part.bands), range_to(state, unit, target)
    if apart not in ranges:
        return Msg("barred.range", distance=apart, ranges=spans(ranges))
    if not (unit.shoots_through or in_sight(state, unit, target)):
        return Msg("barred.obstacle")
    return None


def spans(ranges: tuple[int, ...]) -> list[str]:
    """Write distances as runs: (2, 3, 4, 6) is 2-4 and 6."""
    starts = [n for n in ranges if n - 1 not in ranges]
    ends = [n for n in ranges if n + 1 not in ranges]
    return [f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True)]


def dice_of(unit: Unit, gear: Gear) -> str:
    return with_power(gear.part.formula, unit.power)


def shooter(state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear) -> Unit:
    """Find whose abilities a hit check uses: on a carrier, the gunner's."""
    return gunners(state, unit).get(gear.item, pilot) if unit.compartments else pilot


def hit_terms(
    state: MachineWalkerState, pilot: Unit, unit: Unit, gear: Gear, target: Unit | None
) -> Terms:
    """Give the terms to hit. A weapon arm adds 10 (MW-28), as does an aim not called (MW-64)."""
    part = gear.part
    skill = part.skill or (Skill.MW_MELEE if part.melee else Skill.MW_SHOOTING)
    terms = fighting(state, shooter(state, pilot, unit, gear), unit, skill, Boost.HIT)
    terms["weapon"] = part.hit
    terms["machine"] = machine = unit.melee if part.melee else unit.shooting
    if gear.weapon_arm:
        terms["weapon_arm"] = WEAPON_ARM_BONUS
    aim = pilot.aim
    if aim and aim.mark is None and (target is None or aim.target == target.id):
        terms["aim"] = AIM_BONUS
    if target and unit.counter == target.id:
        terms["counter"] = state.options.counter_bonus
    if target and state.rules.human_vs_mw:
        terms["size"] = size_modifier(state, unit, gear, target)
    if Modified.HIT in state.topics:
        clash = Clash(subject=unit, other=target, attacker=unit, part=part, skill=skill)
        add_modifiers(state, terms, clash, Modified.HIT)
    base, apart = terms["base"], range_to(state, unit, target) if target else 0
    rest = sum(terms.values()) - base - part.hit - machine
    total = state.formulas.work_out("hit_total", base, part.hit, machine, rest, apart)
    return apply_formula(terms, total)


def size_modifier(state: MachineWalkerState, unit: Unit, gear: Gear, target: Unit) -> int:
    """Give the modifier for an attack between a person and a machine (MW-87)."""
    on_foot = unit.kind is Kind.PERSON
    if on_foot == (target.kind is Kind.PERSON):
        return 0
    usual = state.options.against_machines if on_foot else state.options.against_people
    clash = Clash(subject=unit, other=target, attacker=unit, part=gear.part)
    return modified(state, unit, Modified.SIZE, usual, clash)
