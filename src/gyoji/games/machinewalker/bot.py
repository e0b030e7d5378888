"""The bot: fire the weapon that does most, or else close in. It uses only what it perceives."""

from functools import lru_cache
from random import Random

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import One, Question
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.body import has_lost, stalled, toppled
from gyoji.games.machinewalker.model.crew import awake, drives, shares_roles
from gyoji.games.machinewalker.model.field import Field, Going
from gyoji.games.machinewalker.model.formulas import typical
from gyoji.games.machinewalker.model.sight import foes, in_sight
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Band, Boost, Kind, Loss, Role, Trait
from gyoji.games.machinewalker.rules.acts import END, HOLES, Act, Do, can_act, unit_of
from gyoji.games.machinewalker.rules.damage import armour_at, level_at
from gyoji.games.machinewalker.rules.movement import going, move_bar, speed
from gyoji.games.machinewalker.rules.offers import draw_bar, spots
from gyoji.games.machinewalker.rules.weapons import range_to, size_modifier, weapon_bar

ATTACK, MOVE, AREA = Do.ATTACK, Do.MOVE, Trait.AREA
CARRIER_ARMOUR = 13
WORTH_COMMANDING = 4  # the allies' actions still to come
# Everyone searches the same places in the same turns, and so they meet. In quarters of the map.
PATROL = ((2, 2), (1, 1), (3, 1), (3, 3), (1, 3), (0, 0), (4, 0), (4, 4), (0, 4))

Weapons = list[tuple[int, Gear]]


def act(state: MachineWalkerState, me: Unit, question: Question[Act], rng: Random) -> Act:
    pilot = state.units[question.about]
    unit = unit_of(state, pilot)
    if not (pilot.ap and can_act(state, pilot, unit)) or stalled(state, unit):
        return END
    if unit.prone and not toppled(unit) and drives(state, pilot, unit):
        return Act(Do.STAND)
    if unit.compartments and (launch := _launch(state, unit)):
        return launch
    weapons = [
        (number, gear)
        for number, gear in enumerate(unit.gear)
        if gear.part.bands and not weapon_bar(state, pilot, unit, gear)
    ]
    seen = [foe for foe in foes(state, unit) if not unit.outside and in_sight(state, unit, foe)]
    if seen and pilot.commander and (order := _command(state, pilot)):
        return order
    if seen and (shot := _best_shot(state, unit, weapons, seen)):
        return _aim_first(pilot, unit, shot) or shot
    if ready := _make_ready(state, pilot, unit, weapons):
        return ready
    known = [foe for foe in seen or foes(state, unit) if awake(state, foe)]
    if known and state.rules.indirect_fire and (shot := _shelling(state, unit, weapons, known)):
        return shot
    if not known and state.rules.sensors and pilot.ap == 1 and not unit.outside:
        return Act(Do.DETECT)
    return _advance(state, pilot, unit, weapons, known) or END


def _launch(state: MachineWalkerState, carrier: Unit) -> Act | None:
    if carrier.outside or has_lost(carrier, Loss.HANGAR):
        return None
    docked = (u for u in state.standing() if u.aboard == carrier.id and u.kind is Kind.WALKER)
    return next((Act(Do.LAUNCH, walker.id) for walker in docked), None)


def _command(state: MachineWalkerState, pilot: Unit) -> Act | None:
    """Worth an action only if several others gain by it."""
    if not state.rules.command_support or Boost.HIT in pilot.commanded:
        return None
    acting = sum(state.units[other].ap for other in state.queue[1:])
    return Act(Do.GUIDE_FIRE) if acting >= WORTH_COMMANDING else None


def _aim_first(pilot: Unit, unit: Unit, shot: Act) -> Act | None:
    """Two shots beat one aimed shot, unless there is only one to fire."""
    last_round = unit.gear[shot.gear or 0].ammo == 1
    worth_it = last_round and shot.target and pilot.ap > 1 and not pilot.aim
    return Act(Do.AIM, shot.target) if worth_it else None


def _best_shot(
    state: MachineWalkerState, unit: Unit, weapons: Weapons, seen: list[Unit]
) -> Act | None:
    best, most, ranges = None, 0.0, state.field.ranges
    for foe in seen:
        apart = range_to(state, unit, foe)
        for number, gear in weapons:
            part = gear.part
            if apart in ranges(part.bands):
                armour = CARRIER_ARMOUR if foe.compartments else foe.armour
                levels = typical(part.formula, unit.power) / armour - 0.45
                size = size_modifier(state, unit, gear, foe) if state.rules.human_vs_mw else 0
                worth = min(levels / (DESTROYED + 1 - foe.damage), 1) * (60 + part.hit + size)
                if worth > most and awake(state, foe):
                    if AREA not in part.traits:
                        best, most = Act(ATTACK, foe.id, number), worth
                    elif (
                        not (foe.flying or unit.flying) and _harm_at(state, unit, seen, foe.at) > 0
                    ):
                        best, most = Act(Do.BOMBARD, gear=number), worth
    return best


def _harm_at(state: MachineWalkerState, unit: Unit, enemies: list[Unit], cell: Cell) -> int:
    """Enemies in the blast, less twice the allies."""
    blast = state.field.blast(cell)
    allies = [u for u in state.afield() if u.side == unit.side and u.at in blast and u is not unit]
    return sum(foe.at in blast for foe in enemies) - 2 * len(allies)


def _shelling(
    state: MachineWalkerState, unit: Unit, weapons: Weapons, known: list[Unit]
) -> Act | None:
    for number, gear in weapons:
        if Trait.INDIRECT in gear.part.traits:
            cells = spots(state, unit, gear, Do.SHELL)
            if any(f.at in cells and _harm_at(state, unit, known, f.at) > 0 for f in known):
                return Act(Do.SHELL, gear=number)
    return None


def _goal(state: MachineWalkerState, unit: Unit, known: list[Unit]) -> Cell:
    field = state.field
    if known:
        return min([(field.distance(unit.at, foe.at), foe.at) for foe in known])[1]
    across, down = PATROL[state.round // (2 + field.width // 8) % len(PATROL)]
    return (field.width - 1) * across // 4, (field.height - 1) * down // 4


def _advance(
    state: MachineWalkerState, pilot: Unit, unit: Unit, weapons: Weapons, known: list[Unit]
) -> Act | None:
    if move_bar(state, pilot, unit):
        return None
    bands: tuple[Band, ...] = ()
    most = 0.0
    for _, gear in weapons if known else ():
        if (
            points := typical(gear.part.formula, unit.power)
        ) > most and AREA not in gear.part.traits:
            bands, most = gear.part.bands, points
    goal, breaking = _goal(state, unit, known), state.rules.buildings
    cell = _towards(state.field, unit.at, goal, going(unit), speed(state, unit), bands, breaking)
    if cell != unit.at:
        return Act(MOVE, cell=cell)
    if breaking and state.field.distance(unit.at, goal) > 1:
        do = Do.HUMAN_HOLE if unit.kind is Kind.PERSON else Do.WALKER_HOLE
        for number, gear in weapons:
            if gear.part.melee and spots(state, unit, gear, do):
                return Act(do, gear=number)
    return None


@lru_cache(maxsize=1 << 14)
def _towards(
    field: Field,
    at: Cell,
    goal: Cell,
    going: Going,
    speed: int,
    bands: tuple[Band, ...],
    breaking: bool,
) -> Cell:
    """A place from which the goal can be shot at, or else the one that is nearest to it."""
    cells, ranges = [at, *field.reach(at, going, speed)], field.ranges(bands)
    for cell in cells:
        if hexes.distance(cell, goal) in ranges and field.clear(goal, cell):
            return cell
    return next(cell for cell in field.route(at, goal, going, breaking) if cell in cells)


def _make_ready(state: MachineWalkerState, pilot: Unit, unit: Unit, weapons: Weapons) -> Act | None:
    """Clear a jam, take the controls if nobody has them, or swap a spent weapon for a spare."""
    for number, gear in enumerate(unit.gear):
        if gear.jammed and not gear.broken:
            return Act(Do.UNJAM, gear=number)
        if gear.latched and _worth_drawing(unit, number, weapons) and drives(state, pilot, unit):
            return Act(Do.DRAW, gear=number)
    alone = pilot.role is Role.GUNNER and len(awake(state, unit)) == 1
    return Act(Do.SWITCH_ROLE) if alone and shares_roles(state, unit) else None


def _worth_drawing(unit: Unit, number: int, weapons: Weapons) -> bool:
    spare = unit.gear[number]
    loaded = spare.part.bands and (spare.ammo or not spare.part.ammo) and not spare.broken
    empty_handed = not any(gear.hands for _, gear in weapons)
    return bool(loaded and spare.item == number and empty_handed and not draw_bar(unit, spare))


def spot(
    state: MachineWalkerState, me: Unit, question: One[Cell | None], rng: Random
) -> Cell | None:
    pilot_id, chosen = question.about
    unit = unit_of(state, state.units[pilot_id])
    known, cells = foes(state, unit), [cell for cell in question.options if cell]
    if chosen.do in HOLES:
        goal = _goal(state, unit, known)
        return min(cells, key=lambda cell: hexes.distance(cell, goal))
    occupied = [foe.at for foe in known if foe.at in cells]
    return max(occupied or cells, key=lambda cell: _harm_at(state, unit, known, cell))


def mark(
    state: MachineWalkerState, me: Unit, question: One[Mark | None], rng: Random
) -> Mark | None:
    """On a carrier, whatever sinks it soonest. On anything else the main body is the best bet."""
    target = state.units.get(question.about)
    if target is None or not target.compartments:
        return None
    vital = [
        each
        for each in question.options
        if isinstance(each, Mark)
        and target.compartments[each.section or 0].section.loss is Loss.SINKING
    ]
    return min(
        vital, key=lambda m: armour_at(target, m) * (DESTROYED - level_at(target, m)), default=None
    )


POLICIES: dict[str, Policy] = {
    "act": act,
    "spot": spot,
    **dict.fromkeys(("mark", "section"), mark),
    **dict.fromkeys(("defend", "defend_critical", "escape", "agree", "pause"), by_default),
}
