"""Every action that a pilot could think of, with why it is barred, if it is."""

from collections.abc import Iterator

from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.model.body import equipped, hands, has_lost, stalled, toppled
from gyoji.games.machinewalker.model.crew import awake, drives, shares_roles
from gyoji.games.machinewalker.model.sight import foes, in_sight
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Feature, Kind, Loss, Place
from gyoji.games.machinewalker.rules.acts import END, GUIDANCE, HOLES, Act, Do, can_act, unit_of
from gyoji.games.machinewalker.rules.attributes import action_bar, action_scope, actions_of
from gyoji.games.machinewalker.rules.barrage import direct_spots, indirect_spots
from gyoji.games.machinewalker.rules.buildings import breach_spots
from gyoji.games.machinewalker.rules.movement import can_land, destinations, move_bar
from gyoji.games.machinewalker.rules.weapons import gear_bar, shot_bar, weapon_bar
from gyoji.text.message import Msg, Text

type Offers = Iterator[tuple[Act, Text | None]]


def _why(key: str) -> Msg | None:
    return Msg(f"barred.{key}") if key else None


def offers(state: MachineWalkerState, pilot: Unit) -> Offers:
    """Yield each action with the reason that bars it, or None.

    What is neither driving nor gunnery is open to both pilots of a two-seater (MW-42).
    """
    unit = unit_of(state, pilot)
    if can_act(state, pilot, unit):
        if why := stalled(state, unit):
            yield Act(Do.MOVE), _why(why)
        else:
            enemies = foes(state, unit)
            yield from _attacks(state, pilot, unit, enemies)
            yield from attribute_actions(state, pilot, unit)
            yield from _moves(state, pilot, unit)
            yield from ((Act(Do.AIM, foe.id), None) for foe in enemies if not unit.outside)
            yield from _support(state, pilot, unit, enemies)
            yield from _handling(state, pilot, unit)
            yield from _hangar(state, unit)
        yield from _boarding(state, unit)
        if len(state.queue) > 1:
            yield Act(Do.WAIT), None
    yield END, None


def spots(state: MachineWalkerState, unit: Unit, gear: Gear, do: Do) -> list[Cell]:
    """List where an attack on a place can be aimed."""
    if do is Do.SHELL:
        return indirect_spots(state, unit, gear)
    if do is Do.BOMBARD:
        return direct_spots(state, unit, gear)
    return breach_spots(state, unit, gear, HOLES[do])


def _attacks(state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]) -> Offers:
    """Yield each weapon's attacks. Only one with the trait can fire indirectly (MW-90)."""
    for number, gear in enumerate(unit.gear):
        if not gear.part.bands:
            continue
        if why := weapon_bar(state, pilot, unit, gear):
            yield Act(Do.ATTACK, gear=number), _why(why)
            continue
        if state.rules.indirect_fire and Feature.INDIRECT in gear.part.features:
            seen = indirect_spots(state, unit, gear)
            yield Act(Do.SHELL, gear=number), _why("" if seen else "spotter")
        if not unit.outside:
            yield from _direct_fire(state, unit, number, enemies)


def _direct_fire(state: MachineWalkerState, unit: Unit, number: int, enemies: list[Unit]) -> Offers:
    gear = unit.gear[number]
    if Feature.AREA in gear.part.features:
        yield Act(Do.BOMBARD, gear=number), _why("" if direct_spots(state, unit, gear) else "spot")
    else:
        for foe in enemies:
            yield Act(Do.ATTACK, foe.id, number), shot_bar(state, unit, gear, foe)
    for do in HOLES if state.rules.buildings else ():
        if spots(state, unit, gear, do):
            yield Act(do, gear=number), None


def attribute_actions(state: MachineWalkerState, pilot: Unit, unit: Unit) -> Offers:
    """Yield each attribute that is an action, once for each target that it could have."""
    for number, ability in enumerate(actions_of(state, unit)):
        targets = [""]
        if ability.target:
            targets = [each.id for each in action_scope(state, unit, number).people(ability.target)]
        for target in targets:
            why = action_bar(pilot, action_scope(state, unit, number, target))
            yield Act(Do.USE, target, number), why
        if not targets:
            yield Act(Do.USE, gear=number), _why("no_target")


def _moves(state: MachineWalkerState, pilot: Unit, unit: Unit) -> Offers:
    why = move_bar(state, pilot, unit)
    if why:
        yield Act(Do.MOVE), _why(why)
    else:
        yield from ((Act(Do.MOVE, cell=cell), None) for cell in sorted(destinations(state, unit)))
    if not drives(state, pilot, unit):
        return
    if unit.prone:
        yield Act(Do.STAND), _why("legs" if toppled(unit) else "")
    if unit.flying:
        yield Act(Do.LAND), _why("" if can_land(state, unit) else "ground")
    elif equipped(unit, Feature.FLIGHT):
        yield Act(Do.TAKE_OFF), _why("prone" if unit.prone else "")


def _support(state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]) -> Offers:
    if state.rules.sensors and not unit.outside:
        yield Act(Do.DETECT), None
        if not unit.hidden:
            watched = any(in_sight(state, unit, foe) for foe in enemies)
            yield Act(Do.HIDE), _why("watched" if watched else "")
    if state.rules.command_support and pilot.commander:
        for do, boost in GUIDANCE.items():
            yield Act(do), _why("commanded" if boost in pilot.commanded else "")


def hands_for(unit: Unit, gear: Gear) -> tuple[tuple[Place, ...], list[Gear]]:
    """Choose the hands that would draw a weapon, and list what they would have to put away."""
    useful = [each for each in unit.gear if gear_bar(unit, each) not in ("broken", "empty")]
    busy = [hand for each in useful for hand in each.hands]
    taken = tuple(sorted(hands(unit), key=busy.__contains__)[: gear.grip])
    return taken, [each for each in unit.gear if any(hand in taken for hand in each.hands)]


def draw_bar(unit: Unit, gear: Gear) -> str:
    """Give the `barred` key for drawing a weapon. A latch takes only one thing in exchange."""
    taken, displaced = hands_for(unit, gear)
    crowded = unit.kind is Kind.WALKER and len({each.item for each in displaced}) > 1
    return "hands" if crowded or len(taken) < gear.grip else ""


def _handling(state: MachineWalkerState, pilot: Unit, unit: Unit) -> Offers:
    for number, gear in enumerate(unit.gear):
        if gear.jammed and not gear.broken:
            yield Act(Do.UNJAM, gear=number), None
        if gear.latched and gear.item == number and not gear.broken and drives(state, pilot, unit):
            yield Act(Do.DRAW, gear=number), _why(draw_bar(unit, gear))
    if unit.kind is Kind.WALKER:
        yield Act(Do.CLOSE_CANOPY if unit.canopy_open else Do.OPEN_CANOPY), None
        if shares_roles(state, unit) and len(awake(state, unit)) == 1:
            yield Act(Do.SWITCH_ROLE), None


def _beside(state: MachineWalkerState, unit: Unit) -> list[Unit]:
    """List the side's walkers that stand in the same place."""
    here = [other for other in state.afield() if other.at == unit.at and other.side == unit.side]
    return [other for other in here if other.kind is Kind.WALKER and not other.flying]


def _hangar(state: MachineWalkerState, unit: Unit) -> Offers:
    """Yield a carrier's own actions: launching, reloading and recovering walkers (MW-114)."""
    if unit.kind is not Kind.CARRIER:
        return
    why = _why("section" if has_lost(unit, Loss.HANGAR) else "outside" if unit.outside else "")
    for walker in state.standing():
        if walker.aboard == unit.id and walker.kind is Kind.WALKER:
            yield Act(Do.LAUNCH, walker.id), why
            if any(gear.ammo < gear.part.ammo for gear in walker.gear):
                yield Act(Do.RELOAD, walker.id), None
    yield from ((Act(Do.RECOVER, walker.id), why) for walker in _beside(state, unit))


def _boarding(state: MachineWalkerState, unit: Unit) -> Offers:
    if not state.rules.human_vs_mw or unit.outside:
        return
    if unit.kind is Kind.WALKER:
        yield Act(Do.LEAVE), _why("flying" if unit.flying else "")
    elif unit.kind is Kind.PERSON:
        for walker in _beside(state, unit):
            full = len(walker.crew) >= walker.seats
            yield Act(Do.BOARD, walker.id), _why("full" if full else "")
