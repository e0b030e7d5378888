"""Damage levels, what they do to each location, and getting out of a wreck."""

from gyoji.dice.formula import throw
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.body import crippled, equipped, toppled
from gyoji.games.machinewalker.model.closed import keep_closed, show_armour, show_gear
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.fittings import title
from gyoji.games.machinewalker.model.language import Modified
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import (
    DESTROYED,
    LEGS,
    MORTAL,
    Feature,
    Kind,
    Loss,
    Modification,
    Place,
    Skill,
)
from gyoji.games.machinewalker.model.weapon_dice import points_of
from gyoji.games.machinewalker.rules.attributes import Clash, modified, modifiers
from gyoji.games.machinewalker.rules.checks import SUCCESS, bare, check, ordinary
from gyoji.games.machinewalker.rules.secrecy import is_public
from gyoji.games.machinewalker.rules.weapons import dice_of
from gyoji.text.message import Msg, Text, term

BODY = Mark(Place.TORSO)
_OF_A_MACHINE: dict[object, Msg] = {Place.HEAD: Msg("cockpit"), Place.TORSO: Msg("main_body")}
HATCH_BONUS = 30
ESCAPE_MODIFIERS = (0, 30, 20, 10, -10, -20, -30, None)  # None: there is no escape


def item_of(unit: Unit, number: int) -> list[Gear]:
    """List the parts that make one item with this gear: several, in a composite weapon."""
    return [gear for gear in unit.gear if gear.item == unit.gear[number].item]


def marks(unit: Unit) -> list[Mark]:
    """List everything on a unit, but for its main body, that can be hit."""
    if unit.compartments:
        return [Mark(section=number) for number in range(len(unit.compartments))]
    items = [
        n for n, g in enumerate(unit.gear) if g.item == n and Feature.UNARMED not in g.part.features
    ]
    return [*map(Mark, (Place.HEAD, *unit.limbs)), *(Mark(gear=number) for number in items)]


def is_cockpit(unit: Unit, mark: Mark) -> bool:
    """Say whether a location is a cockpit, which a machine has in place of a head (MW-79)."""
    return mark.place is Place.HEAD and unit.kind is not Kind.PERSON


def mark_name(unit: Unit, mark: Mark) -> Text:
    if mark.section is not None:
        return unit.compartments[mark.section].section.label()
    if mark.gear is not None:
        return title([gear.part for gear in item_of(unit, mark.gear)])
    of_a_machine = unit.kind is not Kind.PERSON and _OF_A_MACHINE.get(mark.place)
    return of_a_machine or term(mark.place)


def armour_at(state: MachineWalkerState, unit: Unit, mark: Mark, clash: Clash | None = None) -> int:
    """Give a location's armour. Equipment has a third of its bearer's (MW-75)."""
    bare = unit.armour if mark.section is None else unit.compartments[mark.section].section.armour
    armour = modified(state, unit, Modified.ARMOUR, bare, clash)
    return max(1, armour if mark.gear is None else armour // 3)


def level_at(unit: Unit, mark: Mark) -> int:
    if mark.section is not None:
        return unit.compartments[mark.section].damage
    if mark.gear is not None:
        return unit.gear[mark.gear].damage
    return unit.damage if mark == BODY else unit.wounds.get(mark.place or Place.TORSO, 0)


def standing_marks(unit: Unit) -> list[Mark]:
    """List the locations that are not yet destroyed."""
    return [mark for mark in marks(unit) if level_at(unit, mark) < DESTROYED]


def exposed_marks(state: MachineWalkerState, unit: Unit) -> list[Mark]:
    """List where a blow that was not called can land, each as likely as the next."""
    if not unit.compartments:
        return [BODY]
    return (state.options.reroll_wrecked and standing_marks(unit)) or marks(unit)


def mark_hit(ref: Referee, state: MachineWalkerState, unit: Unit) -> Mark:
    """Find where an uncalled blow lands. On a carrier, 1D6 gives the section's number (MW-117)."""
    if not unit.compartments:
        return BODY
    while True:
        roll = ref.roll(1, 6)
        mark = Mark(section=roll.total - 1)
        ref.tell("section_roll", who=unit, roll=roll, where=mark_name(unit, mark))
        if mark in exposed_marks(state, unit):
            return mark
        ref.tell("already_wrecked", who=unit, where=mark_name(unit, mark))


def _is_wrecked_section(unit: Unit, mark: Mark) -> bool:
    return mark.section is not None and level_at(unit, mark) == DESTROYED


def levels_dealt(
    state: MachineWalkerState, unit: Unit, mark: Mark, points: int, armour: int
) -> int:
    """Count the levels that `harm` would deal: on a cockpit, the most that any occupant takes."""
    if _is_wrecked_section(unit, mark):
        return 0
    shares = [(points, armour)]
    if is_cockpit(unit, mark):
        shares = [_through_cockpit(state, unit, each, points) for each in occupants(state, unit)]
    return min(DESTROYED, max((levels_of(state, *share) for share in shares), default=0))


def levels_of(state: MachineWalkerState, points: int, armour: int) -> int:
    """Turn points into levels: divide by the armour, unless the table has another formula."""
    return max(0, state.formulas.work_out("levels_dealt", points, armour))


def harm(
    ref: Referee, state: MachineWalkerState, unit: Unit, mark: Mark, points: int, armour: int = 0
) -> None:
    """Deal points to one location, against its armour. The main body takes no share (MW-65)."""
    if is_cockpit(unit, mark):
        ref.tell("cockpit_open" if unit.canopy_open else "cockpit_hit", who=unit)
        for person in occupants(state, unit):
            harm(ref, state, person, BODY, *_through_cockpit(state, unit, person, points))
        return
    if _is_wrecked_section(unit, mark):
        ref.tell("already_wrecked", who=unit, where=mark_name(unit, mark))
        return
    if mark.gear is None:
        show_armour(state, unit)
        for change in modifiers(state, unit, Modified.ARMOUR) if state.story.closed else ():
            state.show_ability(unit, change.source)
    armour = armour or armour_at(state, unit, mark)
    levels = levels_of(state, points, armour)
    now = min(DESTROYED, level_at(unit, mark) + levels)
    divided = "harmed" if levels == points // armour else "harmed_by_formula"
    key, where = divided if levels else "unharmed", mark_name(unit, mark)
    ref.tell(key, who=unit, where=where, points=points, armour=armour, levels=levels, now=now)
    if levels:
        set_level(ref, state, unit, mark, now)


def wound(ref: Referee, state: MachineWalkerState, unit: Unit, mark: Mark, levels: int) -> None:
    """Add damage levels to a location."""
    if levels:
        set_level(ref, state, unit, mark, min(DESTROYED, level_at(unit, mark) + levels))


def levels_left(unit: Unit) -> int:
    """Count the levels of damage that would destroy a unit, or sink a carrier."""
    vital = [each.damage for each in unit.compartments if each.section.loss is Loss.SINKING]
    return DESTROYED - max([unit.damage, *vital])


def set_level(ref: Referee, state: MachineWalkerState, unit: Unit, mark: Mark, level: int) -> None:
    """Put a track at a level, with all that follows. A lower level is healing or repair."""
    before = level_at(unit, mark)
    if mark != BODY:  # a limb or a section can take weapons with it
        state.refitted(unit)
    if mark.section is not None:
        unit.compartments[mark.section].damage = level
        if before < level == DESTROYED:
            _lose_section(ref, state, unit, mark.section)
    elif mark.gear is not None:
        _set_gear(ref, state, unit, mark.gear, level)
    elif mark.place is None or mark == BODY:
        unit.damage = level
        if level == DESTROYED:
            _fall(ref, state, unit)
    else:
        unit.wounds[mark.place] = level
        if mark.place is Place.HEAD:
            _set_head(ref, state, unit, level, healed=level < before)
        elif before < level == DESTROYED:
            _lose_limb(ref, state, unit, mark.place)


def _through_cockpit(
    state: MachineWalkerState, unit: Unit, person: Unit, points: int
) -> tuple[int, int]:
    """Give the points and armour for an occupant: half (MW-83), or all if it is open (MW-84)."""
    if unit.canopy_open:
        return points, person.armour
    if state.options.cockpit_halves_levels:
        return points, 2 * person.armour
    return points // 2, person.armour


def _set_head(
    ref: Referee, state: MachineWalkerState, person: Unit, level: int, *, healed: bool
) -> None:
    """Check 耐久力 for a head wound (MW-80), or wake a person whose head has healed.

    A failure is unconsciousness (MW-81), and level 5 is a matter of life or death (MW-82).
    """
    if healed or not level:
        person.fainted = False
        state.regrouped(person)
        return
    terms = ordinary(state, person, person, Skill.ENDURANCE)
    if not person.fainted and check(ref, state, person, "endure", terms) < SUCCESS:
        person.fainted = True
        state.regrouped(person)
        ref.tell("fainted", who=person)
    if level >= MORTAL:
        _life_or_death(ref, state, person)


def _lose_limb(ref: Referee, state: MachineWalkerState, unit: Unit, limb: Place) -> None:
    """Destroy a limb. A person's is severed (MW-69, MW-72): a mortal wound (MW-70, MW-73)."""
    living = unit.kind is Kind.PERSON
    ref.tell("severed" if living else "destroyed", who=unit, what=limb)
    if living:
        unit.damage = max(unit.damage, MORTAL)
    if limb in LEGS and (crippled(unit) or toppled(unit)):
        ref.tell("crippled" if crippled(unit) else "toppled", who=unit)


def _set_gear(ref: Referee, state: MachineWalkerState, unit: Unit, number: int, level: int) -> None:
    """Damage an item, whose parts fail together (MW-59). Loaded rockets then explode (MW-76)."""
    item = item_of(unit, number)
    was_broken = item[0].broken
    show_gear(state, unit, item[0])
    fragile = state.options.fragile_composites and len(item) > 1
    for gear in item:
        gear.damage, gear.broken = level, level >= (1 if fragile else DESTROYED)
    state.regrouped(unit)
    if was_broken or not item[0].broken:
        return
    ref.tell("destroyed", who=unit, what=mark_name(unit, Mark(gear=number)))
    unit.flying = unit.flying and equipped(unit, Feature.FLIGHT)
    for gear in item:
        if gear.ammo and Feature.EXPLODES in gear.part.features:
            _explode(ref, state, unit, gear)


def _explode(ref: Referee, state: MachineWalkerState, unit: Unit, gear: Gear) -> None:
    """Deal a weapon's own damage to its location and to all the gear there (MW-77)."""
    gear.ammo = 0
    roll = throw(ref, dice_of(unit, gear))
    ref.tell("exploded", who=unit, what=gear, roll=roll)
    points = points_of(roll)
    for mark in marks(unit):
        beside = None if mark.gear is None else unit.gear[mark.gear]
        if beside and not beside.broken and set(beside.places) & set(gear.places):
            harm(ref, state, unit, mark, points)
    for place in gear.places:
        if not unit.out:
            harm(ref, state, unit, Mark(place), points)


def _fall(ref: Referee, state: MachineWalkerState, unit: Unit) -> None:
    """Put a unit out of action. A person checks for life, and a crew ejects."""
    crew = [] if unit.out else occupants(state, unit)
    if not unit.out:
        ref.tell("dying" if unit.kind is Kind.PERSON else "wrecked", who=unit)
    unit.out, unit.flying = True, False
    state.regrouped(unit)
    if unit.kind is Kind.PERSON:
        _life_or_death(ref, state, unit)
    for person in crew:
        _eject(ref, state, person, unit, 0)
        put_out(ref, state, person, unit)


def _life_or_death(ref: Referee, state: MachineWalkerState, person: Unit) -> None:
    terms = bare(state, person, person, Skill.ENDURANCE)
    if not person.dead and check(ref, state, person, "life", terms) < SUCCESS:
        kill(ref, state, person)


def kill(ref: Referee, state: MachineWalkerState, person: Unit) -> None:
    person.dead = person.out = True
    state.regrouped(person)
    ref.tell("died", who=person)


def _lose_section(ref: Referee, state: MachineWalkerState, carrier: Unit, number: int) -> None:
    """Destroy a section, which may sink the carrier (MW-119). Those in it eject (MW-120)."""
    section = carrier.compartments[number].section
    ref.tell("section_lost", who=carrier, what=section, loss=section.loss)
    left = [n for n, each in enumerate(carrier.compartments) if each.damage < DESTROYED]
    sunk = section.loss is Loss.SINKING or not left
    inside = [p for p in occupants(state, carrier) if sunk or p.section == number]
    hangar_lost = sunk or section.loss is Loss.HANGAR
    docked = [u for u in state.fighters if u.aboard == carrier.id and u.kind is Kind.WALKER]
    # The GM is asked about an empty hangar too, since enemies do not know what it holds.
    at_risk = hangar_lost or any(not person.dead for person in inside)
    modifier = _escape_modifier(ref, state, carrier) if at_risk else 0
    carrier.out = carrier.out or sunk
    state.regrouped(carrier)
    for person in inside:
        _eject(ref, state, person, carrier, modifier)
        if sunk:
            put_out(ref, state, person, carrier)
        else:
            person.section = left[0]
    for walker in docked if hangar_lost else ():
        for person in () if walker.out else occupants(state, walker):
            _eject(ref, state, person, carrier, modifier)
        if sunk:
            set_down(state, walker, carrier)


def _escape_modifier(ref: Referee, state: MachineWalkerState, carrier: Unit) -> int | None:
    """Ask the GM how hard it is to get out of a section. None is no chance at all (MW-121)."""

    def label(modifier: int | None) -> Msg:
        return Msg("escape.denied") if modifier is None else Msg("escape.at", modifier=modifier)

    if not is_public(state, carrier):
        return 0
    values: dict[str, object] = {"who": carrier}
    return ref.ask(
        state.gm, lambda: One("escape", ESCAPE_MODIFIERS, label, values=values, fallback=0)
    )


def _eject(
    ref: Referee, state: MachineWalkerState, person: Unit, unit: Unit, modifier: int | None
) -> None:
    """Check 回避 to get out of a wreck unhurt. A hatch helps (MW-34)."""
    if person.dead:
        return
    if modifier is None:
        kill(ref, state, person)
        return
    terms = bare(state, person, person, Skill.EVASION)
    terms["hatch"] = HATCH_BONUS if Modification.HATCH in unit.modifications else 0
    terms["ruling"] = modifier
    if person.out or person.fainted or check(ref, state, person, "eject", terms) < SUCCESS:
        if state.options.by_hand:
            return
        roll = ref.roll(state.options.ejection_dice, 6)
        ref.tell("thrown_clear", who=person, roll=roll)
        harm(ref, state, person, BODY, roll.total)


def set_down(state: MachineWalkerState, passenger: Unit, vehicle: Unit) -> None:
    """Put a passenger on the field where their vehicle is."""
    passenger.aboard, passenger.at, passenger.side = "", vehicle.at, vehicle.side
    passenger.outside, passenger.ap, passenger.aim = vehicle.outside, 0, None
    if passenger.id in vehicle.crew:
        vehicle.crew.remove(passenger.id)
    state.regrouped(passenger, vehicle)


def put_out(ref: Referee, state: MachineWalkerState, person: Unit, wreck: Unit) -> None:
    """Set a wreck's survivor down if people fight among walkers. Otherwise they withdraw."""
    if state.rules.human_vs_mw:
        keep_closed(state, person, wreck)
        set_down(state, person, wreck)
    elif not person.out:
        person.out = True
        state.regrouped(person)
        ref.tell("withdrew", who=person)
