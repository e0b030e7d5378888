"""Turns and phases: initiative, each side's pilots in order, and the end of the battle."""

from collections import defaultdict
from collections.abc import Iterator

from gyoji.dice.formula import throw
from gyoji.engine.abilities.effects import expire
from gyoji.engine.effects import turn_start
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.model.body import is_scenery
from gyoji.games.machinewalker.model.crew import action_points, awake, pilots
from gyoji.games.machinewalker.model.language import Duration, Modified, Trigger
from gyoji.games.machinewalker.model.placing import scene_in_hand
from gyoji.games.machinewalker.model.remembering import per_battle, per_unit
from gyoji.games.machinewalker.model.setup import add_unit
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.games.machinewalker.model.sight import left_unseen, secretive
from gyoji.games.machinewalker.model.state import BATTLE, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Kind, Skill
from gyoji.games.machinewalker.rules.actions import take_action
from gyoji.games.machinewalker.rules.acts import can_act, unit_of
from gyoji.games.machinewalker.rules.attributes import Clash, happen, holders, modified
from gyoji.games.machinewalker.rules.damage import set_down
from gyoji.games.machinewalker.rules.secrecy import blind_to, introduce, show_in_talk
from gyoji.games.machinewalker.rules.upkeep import end_turn, wear_off
from gyoji.text.message import Msg

MOST_ACTIONS = 40
_TAKEN_STOCK = "nobody has regrouped since the last step"
# The table waits for the GM around a phase, as it would if an unseen unit were acting.
_PAUSE = One("pause", [None], lambda _: Msg("go_on"), fallback=None, secret=True)


def step(ref: Referee, state: MachineWalkerState) -> None:
    """Play one action, or else move on to the next phase or turn."""
    if not state.announced:
        introduce(ref, state)
        _announce(ref, state)
        happen(ref, state, Trigger.FIGHT_START)
    if Duration.ATTACK in state.topics:
        expire(state, Duration.ATTACK)
    if _TAKEN_STOCK not in state.memory[BATTLE]:
        if _decided(ref, state):
            return
        introduce(ref, state)
        _stand_down(state)
        state.memory[BATTLE][_TAKEN_STOCK] = True
    units = state.units
    state.queue[:] = [each for each in state.queue if units[each].ap]
    if state.queue:
        pilot = units[state.queue[0]]
        take_action(ref, state, pilot, unit_of(state, pilot))
        return
    if (state.sides or state.phase) and secretive(state):
        ref.window([state.gm], lambda _: _PAUSE)
    if state.sides:
        _begin_phase(ref, state, state.sides.pop(0))
    elif state.phase:
        state.phase = ""
        end_turn(ref, state)
    elif state.round >= state.options.turn_limit:
        state.over = True
        ref.tell("time_up", turns=state.round)
    else:
        _begin_turn(ref, state)


def recruit(ref: Referee, state: MachineWalkerState, sheet: UnitSheet) -> Unit:
    """Bring a sheet into a running battle."""
    unit = add_unit(state, sheet, scene_in_hand(state))
    show_in_talk(state, unit)
    look_again(ref, state)
    return unit


def look_again(ref: Referee, state: MachineWalkerState) -> None:
    """Work the field and who sees whom out afresh, since the GM may have changed anything."""
    state.drop_caches()
    introduce(ref, state)


def _stand_down(state: MachineWalkerState) -> None:
    """Take the actions of those in line who cannot act.

    All at once, lest someone be seen to wait in vain behind a unit that is not seen.
    """
    for pilot in map(state.units.__getitem__, state.queue):
        if not can_act(state, pilot, unit_of(state, pilot)):
            pilot.ap = 0


def _announce(ref: Referee, state: MachineWalkerState) -> None:
    """Open the log with the rules in use (MW-03) and the scale (MW-86)."""
    state.announced = True
    ref.tell("rules_in_use", rules=state.rules.in_use())
    ref.tell("scale_is", scale=state.options.scale)
    announce_commanders(ref, state)
    for unit in state.fighters:
        if is_scenery(state, unit):
            ref.tell("is_building" if state.rules.carriers else "is_base", who=unit)


def announce_commanders(ref: Referee, state: MachineWalkerState) -> None:
    """Log who commands each side (MW-60)."""
    for person in state.standing() if state.rules.command_support else ():
        if person.commander:
            ref.tell("is_commander", who=person, side=person.side)


def _active_sides(state: MachineWalkerState) -> list[str]:
    """List the sides that still have someone on the field who can act."""
    return list({unit.side: None for unit in state.afield() if pilots(state, unit)})


def _decided(ref: Referee, state: MachineWalkerState) -> bool:
    """End the battle if at most one side can act. A side that never had an enemy plays on."""
    if len(_active_sides(state)) > 1:
        return False
    _roll_out(state)
    left = _active_sides(state)
    present = (unit for unit in state.fighters if unit.id not in state.story.absent)
    met = [unit for unit in present if not left_unseen(state, unit)]
    if len(left) > 1 or (left and all(unit.side in left for unit in met)):
        return False
    state.over, state.winners, state.queue = True, left, []
    ref.tell("won" if left else "drawn", side=left)
    return True


def _roll_out(state: MachineWalkerState) -> None:
    """Set down the walkers in a carrier that is only their base (MW-104)."""
    for unit in state.fighters:
        docked = unit.kind is Kind.WALKER and unit.aboard
        if docked and is_scenery(state, base := state.units[unit.aboard]):
            set_down(state, unit, base)


def _begin_turn(ref: Referee, state: MachineWalkerState) -> None:
    """Roll initiative, and put the sides in order. A tie is drawn by lot."""
    state.round += 1
    ref.tell("turn", turn=state.round)
    _roll_out(state)
    sides = list(_initiative_bonuses(state))
    while state.options.by_hand and sides:
        state.sides.append(
            first := ref.ask(state.gm, lambda: One("first_side", sides, secret=secretive(state)))
        )
        sides.remove(first)
    scores = {side: _initiative(ref, state, side) for side in sides}
    while scores:
        best = max(scores.values())
        tied = [side for side, score in scores.items() if score == best]
        state.sides.append(first := ref.pick(tied) if tied[1:] else tied[0])
        del scores[first]


@per_battle
def _forces(state: MachineWalkerState) -> dict[str, list[Unit]]:
    """Map each side to its units that take part."""
    forces: dict[str, list[Unit]] = defaultdict(list)
    for unit in holders(state):
        if state.rules.indirect_fire or not unit.outside:
            forces[unit.side].append(unit)
    return forces


@per_battle
def _initiative_bonuses(state: MachineWalkerState) -> dict[str, int]:
    """Give each side that has someone awake its bonus, by its best 指揮/戦術 and mobility."""
    bonuses = {}
    for side, units in _forces(state).items():
        levels = [person.skills[Skill.COMMAND] for unit in units for person in awake(state, unit)]
        if levels:
            numbers = max(levels), state.options.per_level, max([u.mobility for u in units])
            bonuses[side] = state.formulas.work_out("initiative", *numbers)
    return bonuses


def _initiative(ref: Referee, state: MachineWalkerState, side: str) -> int:
    """Roll for a side, with all its units' modifiers."""
    units, bonus = _forces(state)[side], _initiative_bonuses(state)[side]
    for unit in units if Modified.INITIATIVE in state.topics else ():
        bonus = modified(state, unit, Modified.INITIATIVE, bonus)
    roll = throw(ref, state.formulas.initiative_dice)
    total = roll.total + bonus
    blind = _outsiders(state, side) if secretive(state) else blind_to(state, *units)
    ref.tell_others(blind, "initiative", side=side, roll=roll, bonus=bonus, total=total)
    return total


def _outsiders(state: MachineWalkerState, side: str) -> Iterator[Actor]:
    """Yield the seats of other sides. Its initiative bonus could give an unseen leader away."""
    own = [GM, *(unit.seat for unit in state.fighters if unit.side == side)]
    if others := [seat for seat in state.seats if seat not in own]:
        yield from (Actor(seat=seat) for seat in (*others, SPECTATOR))


@per_unit
def _usual_points(state: MachineWalkerState, unit: Unit) -> list[tuple[Unit, int]]:
    return [(pilot, action_points(state, pilot, unit)) for pilot in pilots(state, unit)]


def _begin_phase(ref: Referee, state: MachineWalkerState, side: str) -> None:
    """Give a side's pilots their action points, and line them up."""
    state.phase, units = side, _forces(state)[side]
    ref.tell_others(blind_to(state, *units), "phase", side=side)
    wear_off(ref, state, turn_start(side))
    for unit in units:
        for pilot, usual in _usual_points(state, unit):
            points = modified(state, unit, Modified.ACTIONS, usual)
            pilot.ap, pilot.regained = max(0, min(MOST_ACTIONS, points)), 0
            pilot.commanded.clear()
            state.queue.append(pilot.id)
    for unit in units if Trigger.PHASE_START in state.topics else ():
        happen(ref, state, Trigger.PHASE_START, Clash(subject=unit))
    if state.rules.fuel or state.rules.environments:  # a walker may be stalled
        _stand_down(state)
