"""Turns and phases: initiative, each side's pilots in order, and the end of the battle."""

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
from gyoji.games.machinewalker.model.setup import add_unit
from gyoji.games.machinewalker.model.sheet import UnitSheet
from gyoji.games.machinewalker.model.sight import left_unseen, secretive
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Kind, Skill
from gyoji.games.machinewalker.rules.actions import take_action
from gyoji.games.machinewalker.rules.acts import can_act, unit_of
from gyoji.games.machinewalker.rules.attributes import Clash, happen, modified
from gyoji.games.machinewalker.rules.damage import set_down
from gyoji.games.machinewalker.rules.secrecy import blind_to, introduce, show_in_talk
from gyoji.games.machinewalker.rules.upkeep import end_turn, wear_off
from gyoji.text.message import Msg

MOST_ACTIONS = 40


def step(ref: Referee, state: MachineWalkerState) -> None:
    """Play one action, or else move on to the next phase or turn."""
    if not state.announced:
        introduce(ref, state)
        _announce(ref, state)
        happen(ref, state, Trigger.FIGHT_START)
    if state.has_abilities:
        expire(state, Duration.ATTACK)
    if _decided(ref, state):
        return
    introduce(ref, state)
    # All at once, lest someone be seen to wait in vain behind a unit that is not seen.
    state.queue[:] = [each for each in state.queue if _stays_in_line(state, state.units[each])]
    if state.queue:
        pilot = state.units[state.queue[0]]
        take_action(ref, state, pilot, unit_of(state, pilot))
        return
    if (state.sides or state.phase) and secretive(state):
        _pause(ref, state)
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
    state.reshaped()
    introduce(ref, state)


def _stays_in_line(state: MachineWalkerState, pilot: Unit) -> bool:
    """Say whether a pilot has actions left. One who cannot act loses them."""
    if pilot.ap and not can_act(state, pilot, unit_of(state, pilot)):
        pilot.ap = 0
    return pilot.ap > 0


def _pause(ref: Referee, state: MachineWalkerState) -> None:
    """Wait for the GM around a phase, as the table would if an unseen unit were acting."""
    go_on = One("pause", [None], lambda _: Msg("go_on"), fallback=None, secret=True)
    ref.window([state.gm], lambda _: go_on)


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
    return list(dict.fromkeys(unit.side for unit in state.afield() if pilots(state, unit)))


def _is_contested(state: MachineWalkerState) -> bool:
    """Say whether two sides can act, looking no further than it takes to tell."""
    first = None
    for unit in state.afield():
        if unit.side != first and pilots(state, unit):
            if first is not None:
                return True
            first = unit.side
    return False


def _decided(ref: Referee, state: MachineWalkerState) -> bool:
    """End the battle if at most one side can act. A side that never had an enemy plays on."""
    if _is_contested(state):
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
        docked = unit.aboard and unit.kind is Kind.WALKER
        if docked and is_scenery(state, base := state.units[unit.aboard]):
            set_down(unit, base)


def _begin_turn(ref: Referee, state: MachineWalkerState) -> None:
    """Roll initiative, and put the sides in order. A tie is drawn by lot."""
    state.round += 1
    ref.tell("turn", turn=state.round)
    _roll_out(state)
    sides = list(dict.fromkeys(u.side for u in state.fighters if _has_a_say(state, u)))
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


def _has_a_say(state: MachineWalkerState, unit: Unit) -> bool:
    return _takes_part(state, unit) and bool(awake(state, unit))


def _members(state: MachineWalkerState, side: str) -> list[Unit]:
    return [unit for unit in state.fighters if unit.side == side and _takes_part(state, unit)]


def _takes_part(state: MachineWalkerState, unit: Unit) -> bool:
    return not (unit.aboard or unit.out) and (state.rules.indirect_fire or not unit.outside)


def _initiative(ref: Referee, state: MachineWalkerState, side: str) -> int:
    """Roll for a side, with its best 指揮/戦術 and mobility, and all its units' modifiers."""
    units = _members(state, side)
    level = max(person.skills[Skill.COMMAND] for unit in units for person in awake(state, unit))
    numbers = level, state.options.per_level, max(unit.mobility for unit in units)
    bonus = state.formulas.work_out("initiative", *numbers)
    for unit in units:
        bonus = modified(state, unit, Modified.INITIATIVE, bonus)
    roll = throw(ref, state.formulas.initiative_dice)
    total = roll.total + bonus
    blind = _outsiders(state, side) if secretive(state) else blind_to(state, *units)
    ref.tell_others(blind, "initiative", side=side, roll=roll, bonus=bonus, total=total)
    return total


def _outsiders(state: MachineWalkerState, side: str) -> list[Actor]:
    """List the seats of other sides. Its initiative bonus could give an unseen leader away."""
    own = [GM, *(unit.seat for unit in state.fighters if unit.side == side)]
    others = [seat for seat in state.seats if seat not in own]
    return [Actor(seat=seat) for seat in ([*others, SPECTATOR] if others else [])]


def _begin_phase(ref: Referee, state: MachineWalkerState, side: str) -> None:
    """Give a side's pilots their action points, and line them up."""
    state.phase = side
    ref.tell_others(blind_to(state, *_members(state, side)), "phase", side=side)
    for unit in state.fighters:
        wear_off(ref, state, unit, turn_start(side))
    for unit in _members(state, side):
        for pilot in pilots(state, unit):
            points = modified(state, unit, Modified.ACTIONS, action_points(state, pilot, unit))
            pilot.ap, pilot.regained = max(0, min(MOST_ACTIONS, points)), 0
            pilot.commanded.clear()
            state.queue.append(pilot.id)
    for unit in _members(state, side) if state.has_abilities else ():
        happen(ref, state, Trigger.PHASE_START, Clash(subject=unit))
