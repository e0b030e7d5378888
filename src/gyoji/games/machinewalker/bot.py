"""The bot: fire the weapon that does most, or else close in. It uses only what it perceives."""

from functools import lru_cache
from random import Random

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import One, Question
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker import hexes
from gyoji.games.machinewalker.body import has_lost, stalled, toppled
from gyoji.games.machinewalker.combat.damage import armour_at, level_at
from gyoji.games.machinewalker.combat.weapons import range_to, size_modifier, weapon_bar
from gyoji.games.machinewalker.crew import awake, drives, shares_roles
from gyoji.games.machinewalker.field import Field, Going
from gyoji.games.machinewalker.formulas import typical
from gyoji.games.machinewalker.movement import going, move_bar, speed
from gyoji.games.machinewalker.sight import foes, foes_in_sight
from gyoji.games.machinewalker.state import Battle, Gear, Mark, Unit
from gyoji.games.machinewalker.terms import DESTROYED, Band, Boost, Kind, Loss, Role, Trait
from gyoji.games.machinewalker.turn.acts import END, HOLES, Act, Do, can_act, mount
from gyoji.games.machinewalker.turn.offers import draw_bar, spots

ATTACK, MOVE, AREA = Do.ATTACK, Do.MOVE, Trait.AREA
CARRIER_ARMOUR = 13
WORTH_COMMANDING = 4  # the allies' actions still to come
# Everyone searches the same places in the same turns, and so they meet. In quarters of the map.
PATROL = ((2, 2), (1, 1), (3, 1), (3, 3), (1, 3), (0, 0), (4, 0), (4, 4), (0, 4))

Weapons = list[tuple[int, Gear]]


def act(battle: Battle, me: Unit, question: Question[Act], rng: Random) -> Act:
    pilot = battle.units[question.about]
    unit = mount(battle, pilot)
    if not (pilot.ap and can_act(battle, pilot, unit)) or stalled(battle, unit):
        return END
    if unit.prone and not toppled(unit) and drives(battle, pilot, unit):
        return Act(Do.STAND)
    if unit.compartments and (launch := _launch(battle, unit)):
        return launch
    weapons = [
        (number, gear)
        for number, gear in enumerate(unit.gear)
        if gear.part.bands and not weapon_bar(battle, pilot, unit, gear)
    ]
    seen = foes_in_sight(battle, unit)
    if seen and pilot.commander and (order := _command(battle, pilot)):
        return order
    if seen and (shot := _best_shot(battle, unit, weapons, seen)):
        return _aim_first(pilot, unit, shot) or shot
    if ready := _make_ready(battle, pilot, unit, weapons):
        return ready
    known = [foe for foe in seen or foes(battle, unit) if awake(battle, foe)]
    if known and battle.rules.indirect_fire and (shot := _shelling(battle, unit, weapons, known)):
        return shot
    if not known and battle.rules.sensors and pilot.ap == 1 and not unit.outside:
        return Act(Do.DETECT)
    return _advance(battle, pilot, unit, weapons, known) or END


def _launch(battle: Battle, carrier: Unit) -> Act | None:
    if carrier.outside or has_lost(carrier, Loss.HANGAR):
        return None
    docked = (u for u in battle.standing() if u.aboard == carrier.id and u.kind is Kind.WALKER)
    return next((Act(Do.LAUNCH, walker.id) for walker in docked), None)


def _command(battle: Battle, pilot: Unit) -> Act | None:
    """Worth an action only if several others gain by it."""
    if not battle.rules.command_support or Boost.HIT in pilot.commanded:
        return None
    acting = sum(battle.units[other].ap for other in battle.queue[1:])
    return Act(Do.GUIDE_FIRE) if acting >= WORTH_COMMANDING else None


def _aim_first(pilot: Unit, unit: Unit, shot: Act) -> Act | None:
    """Two shots beat one aimed shot, unless there is only one to fire."""
    last_round = unit.gear[shot.gear or 0].ammo == 1
    worth_it = last_round and shot.target and pilot.ap > 1 and not pilot.aim
    return Act(Do.AIM, shot.target) if worth_it else None


def _best_shot(battle: Battle, unit: Unit, weapons: Weapons, seen: list[Unit]) -> Act | None:
    best, most, ranges = None, 0.0, battle.field.ranges
    for foe in seen:
        apart = range_to(battle, unit, foe)
        for number, gear in weapons:
            part = gear.part
            if apart in ranges(part.bands):
                armour = CARRIER_ARMOUR if foe.compartments else foe.armour
                levels = typical(part.formula, unit.power) / armour - 0.45
                size = size_modifier(battle, unit, gear, foe) if battle.rules.human_vs_mw else 0
                worth = min(levels / (DESTROYED + 1 - foe.damage), 1) * (60 + part.hit + size)
                if worth > most and awake(battle, foe):
                    if AREA not in part.traits:
                        best, most = Act(ATTACK, foe.id, number), worth
                    elif (
                        not (foe.flying or unit.flying) and _harm_at(battle, unit, seen, foe.at) > 0
                    ):
                        best, most = Act(Do.BOMBARD, gear=number), worth
    return best


def _harm_at(battle: Battle, unit: Unit, enemies: list[Unit], cell: Cell) -> int:
    """Enemies in the blast, less twice the allies."""
    blast = battle.field.blast(cell)
    allies = [u for u in battle.afield() if u.side == unit.side and u.at in blast and u is not unit]
    return sum(foe.at in blast for foe in enemies) - 2 * len(allies)


def _shelling(battle: Battle, unit: Unit, weapons: Weapons, known: list[Unit]) -> Act | None:
    for number, gear in weapons:
        if Trait.INDIRECT in gear.part.traits:
            cells = spots(battle, unit, gear, Do.SHELL)
            if any(f.at in cells and _harm_at(battle, unit, known, f.at) > 0 for f in known):
                return Act(Do.SHELL, gear=number)
    return None


def _goal(battle: Battle, unit: Unit, known: list[Unit]) -> Cell:
    field = battle.field
    if known:
        return min([(field.distance(unit.at, foe.at), foe.at) for foe in known])[1]
    across, down = PATROL[battle.round // (2 + field.width // 8) % len(PATROL)]
    return (field.width - 1) * across // 4, (field.height - 1) * down // 4


def _advance(
    battle: Battle, pilot: Unit, unit: Unit, weapons: Weapons, known: list[Unit]
) -> Act | None:
    if move_bar(battle, pilot, unit):
        return None
    bands: tuple[Band, ...] = ()
    most = 0.0
    for _, gear in weapons if known else ():
        if (
            points := typical(gear.part.formula, unit.power)
        ) > most and AREA not in gear.part.traits:
            bands, most = gear.part.bands, points
    goal, breaking = _goal(battle, unit, known), battle.rules.buildings
    cell = _towards(battle.field, unit.at, goal, going(unit), speed(battle, unit), bands, breaking)
    if cell != unit.at:
        return Act(MOVE, cell=cell)
    if breaking and battle.field.distance(unit.at, goal) > 1:
        do = Do.HUMAN_HOLE if unit.kind is Kind.PERSON else Do.WALKER_HOLE
        for number, gear in weapons:
            if gear.part.melee and spots(battle, unit, gear, do):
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


def _make_ready(battle: Battle, pilot: Unit, unit: Unit, weapons: Weapons) -> Act | None:
    """Clear a jam, take the controls if nobody has them, or swap a spent weapon for a spare."""
    for number, gear in enumerate(unit.gear):
        if gear.jammed and not gear.broken:
            return Act(Do.UNJAM, gear=number)
        if gear.latched and _worth_drawing(unit, number, weapons) and drives(battle, pilot, unit):
            return Act(Do.DRAW, gear=number)
    alone = pilot.role is Role.GUNNER and len(awake(battle, unit)) == 1
    return Act(Do.SWITCH_ROLE) if alone and shares_roles(battle, unit) else None


def _worth_drawing(unit: Unit, number: int, weapons: Weapons) -> bool:
    spare = unit.gear[number]
    loaded = spare.part.bands and (spare.ammo or not spare.part.ammo) and not spare.broken
    empty_handed = not any(gear.hands for _, gear in weapons)
    return bool(loaded and spare.item == number and empty_handed and not draw_bar(unit, spare))


def spot(battle: Battle, me: Unit, question: One[Cell | None], rng: Random) -> Cell | None:
    pilot_id, chosen = question.about
    unit = mount(battle, battle.units[pilot_id])
    known, cells = foes(battle, unit), [cell for cell in question.options if cell]
    if chosen.do in HOLES:
        goal = _goal(battle, unit, known)
        return min(cells, key=lambda cell: hexes.distance(cell, goal))
    occupied = [foe.at for foe in known if foe.at in cells]
    return max(occupied or cells, key=lambda cell: _harm_at(battle, unit, known, cell))


def mark(battle: Battle, me: Unit, question: One[Mark | None], rng: Random) -> Mark | None:
    """On a carrier, whatever sinks it soonest. On anything else the main body is the best bet."""
    target = battle.units.get(question.about)
    if target is None or not target.compartments:
        return None
    vital = [
        each
        for each in question.options
        if each and target.compartments[each.section or 0].section.loss is Loss.SINKING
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
