"""Turns and phases: initiative, each side's pilots in order, and the end of the battle."""

from gyoji.engine.effects import turn_start
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.model.body import is_scenery
from gyoji.games.machinewalker.model.crew import action_points, awake, pilots
from gyoji.games.machinewalker.model.sight import secretive
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Skill
from gyoji.games.machinewalker.rules.actions import take_action
from gyoji.games.machinewalker.rules.acts import can_act, unit_of
from gyoji.games.machinewalker.rules.damage import set_down
from gyoji.games.machinewalker.rules.secrecy import blind_to, introduce, report
from gyoji.games.machinewalker.rules.upkeep import end_turn, wear_off
from gyoji.text.message import Msg

COMMAND = Skill.COMMAND


def step(ref: Referee, state: MachineWalkerState) -> None:
    if not state.announced:
        _announce(ref, state)
    if len(_first_two_sides(state)) < 2 and _decided(ref, state):
        return
    queue = state.queue
    if ref.watched:
        introduce(ref, state)
        # All at once, lest someone be seen to wait in vain behind a unit that is not seen.
        queue[:] = [each for each in queue if _stays_in_line(state, state.units[each])]
    while queue:
        if _stays_in_line(state, pilot := state.units[queue[0]]):
            take_action(ref, state, pilot, unit_of(state, pilot))
            return
        del queue[0]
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


def _stays_in_line(state: MachineWalkerState, pilot: Unit) -> bool:
    if pilot.ap and not can_act(state, pilot, unit_of(state, pilot)):
        pilot.ap = 0
    return pilot.ap > 0


def _pause(ref: Referee, state: MachineWalkerState) -> None:
    """The table waits for the GM around every phase, as it would if an unseen unit were acting."""
    go_on = One("pause", [None], lambda _: Msg("go_on"), fallback=None, secret=True)
    ref.window([state.gm], lambda _: go_on)


def _announce(ref: Referee, state: MachineWalkerState) -> None:
    state.announced = True
    if not ref.watched:
        return
    ref.tell("rules_in_use", rules=state.rules.in_use())
    ref.tell("scale_is", scale=state.options.scale)
    announce_commanders(ref, state)
    for unit in state.fighters:
        if is_scenery(state, unit):
            report(ref, state, unit, "is_building" if state.rules.carriers else "is_base")


def announce_commanders(ref: Referee, state: MachineWalkerState) -> None:
    for person in state.standing() if state.rules.command_support else ():
        if person.commander:
            report(ref, state, person, "is_commander", side=person.side)


def _first_two_sides(state: MachineWalkerState) -> list[str]:
    """Of those that still have someone on the field who can act."""
    sides: list[str] = []
    for unit in state.fighters:
        if not (unit.aboard or unit.out or unit.outside or unit.side in sides) and pilots(
            state, unit
        ):
            sides.append(unit.side)
            if len(sides) == 2:
                break
    return sides


def _decided(ref: Referee, state: MachineWalkerState) -> bool:
    """A side that has never had an enemy plays on, until the GM adds one or ends the match."""
    _roll_out(state)
    left = _first_two_sides(state)
    if len(left) == 2 or (left and all(unit.side in left for unit in state.fighters)):
        return False
    state.over, state.winners, state.queue = True, left, []
    ref.tell("won" if left else "drawn", side=left)
    return True


def _roll_out(state: MachineWalkerState) -> None:
    """Walkers need no launch from a carrier that is only their base."""
    for unit in state.fighters:
        docked = unit.aboard and not unit.skills
        if docked and is_scenery(state, base := state.units[unit.aboard]):
            set_down(unit, base)


def _begin_turn(ref: Referee, state: MachineWalkerState) -> None:
    state.round += 1
    ref.tell("turn", turn=state.round)
    _roll_out(state)
    levels: dict[str, int] = {}
    for unit in state.fighters:
        if _takes_part(state, unit):
            for person in awake(state, unit):
                levels[unit.side] = max(levels.get(unit.side, 0), person.skills[COMMAND])
    scores = {side: _initiative(ref, state, side, level) for side, level in levels.items()}
    while scores:
        best = max(scores.values())
        tied = [side for side, score in scores.items() if score == best]
        state.sides.append(first := ref.pick(tied) if tied[1:] else tied[0])
        del scores[first]


def _members(state: MachineWalkerState, side: str) -> list[Unit]:
    return [unit for unit in state.fighters if unit.side == side and _takes_part(state, unit)]


def _takes_part(state: MachineWalkerState, unit: Unit) -> bool:
    return not (unit.aboard or unit.out) and (state.rules.indirect_fire or not unit.outside)


def _initiative(ref: Referee, state: MachineWalkerState, side: str, level: int) -> int:
    roll, bonus = ref.roll(1, 100), state.options.per_level * level
    if ref.watched:
        blind = _outsiders(state, side) if secretive(state) else _blind_to_side(state, side)
        ref.tell_others(
            blind, "initiative", side=side, roll=roll, bonus=bonus, total=roll.total + bonus
        )
    return roll.total + bonus


def _outsiders(state: MachineWalkerState, side: str) -> list[Actor]:
    """They never hear its initiative, whose bonus may be that of a leader who is out of sight."""
    own = [GM, *(unit.seat for unit in state.fighters if unit.side == side)]
    others = [seat for seat in state.seats if seat not in own]
    return [Actor(seat=seat) for seat in ([*others, SPECTATOR] if others else [])]


def _blind_to_side(state: MachineWalkerState, side: str) -> list[Actor]:
    return blind_to(state, _members(state, side), all_of_them=True)


def _begin_phase(ref: Referee, state: MachineWalkerState, side: str) -> None:
    state.phase = side
    if ref.watched:
        ref.tell_others(_blind_to_side(state, side), "phase", side=side)
    for unit in state.fighters:
        if unit.effects:
            wear_off(ref, state, unit, turn_start(side))
    for unit in _members(state, side):
        for pilot in pilots(state, unit):
            pilot.ap = action_points(state, pilot, unit)
            pilot.commanded.clear()
            state.queue.append(pilot.id)
