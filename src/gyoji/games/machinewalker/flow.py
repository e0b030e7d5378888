"""Turns and phases: initiative, each side's pilots in order, and the end of the battle."""

from gyoji.engine.effects import turn_start
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.body import is_scenery
from gyoji.games.machinewalker.combat.damage import set_down
from gyoji.games.machinewalker.crew import action_points, awake, pilots
from gyoji.games.machinewalker.secrecy import blind_to, introduce, report
from gyoji.games.machinewalker.sight import secretive
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Skill
from gyoji.games.machinewalker.turn.acts import can_act, mount
from gyoji.games.machinewalker.turn.perform import take_action
from gyoji.games.machinewalker.upkeep import end_turn, wear_off
from gyoji.text.message import Msg

COMMAND = Skill.COMMAND


def step(ref: Referee, battle: Battle) -> None:
    if not battle.announced:
        _announce(ref, battle)
    if len(_first_two_sides(battle)) < 2 and _decided(ref, battle):
        return
    queue = battle.queue
    if ref.watched:
        introduce(ref, battle)
        # All at once, lest someone be seen to wait in vain behind a unit that is not seen.
        queue[:] = [each for each in queue if _stays_in_line(battle, battle.units[each])]
    while queue:
        if _stays_in_line(battle, pilot := battle.units[queue[0]]):
            take_action(ref, battle, pilot, mount(battle, pilot))
            return
        del queue[0]
    if (battle.sides or battle.phase) and secretive(battle):
        _pause(ref, battle)
    if battle.sides:
        _begin_phase(ref, battle, battle.sides.pop(0))
    elif battle.phase:
        battle.phase = ""
        end_turn(ref, battle)
    elif battle.round >= battle.options.turn_limit:
        battle.over = True
        ref.tell("time_up", turns=battle.round)
    else:
        _begin_turn(ref, battle)


def _stays_in_line(battle: Battle, pilot: Unit) -> bool:
    if pilot.ap and not can_act(battle, pilot, mount(battle, pilot)):
        pilot.ap = 0
    return pilot.ap > 0


def _pause(ref: Referee, battle: Battle) -> None:
    """The table waits for the GM around every phase, as it would if an unseen unit were acting."""
    go_on = One("pause", [None], lambda _: Msg("go_on"), fallback=None, secret=True)
    ref.window([battle.gm], lambda _: go_on)


def _announce(ref: Referee, battle: Battle) -> None:
    battle.announced = True
    if not ref.watched:
        return
    ref.tell("rules_in_use", rules=battle.rules.in_use())
    ref.tell("scale_is", scale=battle.options.scale)
    announce_commanders(ref, battle)
    for unit in battle.fighters:
        if is_scenery(battle, unit):
            report(ref, battle, unit, "is_building" if battle.rules.carriers else "is_base")


def announce_commanders(ref: Referee, battle: Battle) -> None:
    for person in battle.standing() if battle.rules.command_support else ():
        if person.commander:
            report(ref, battle, person, "is_commander", side=person.side)


def _first_two_sides(battle: Battle) -> list[str]:
    """Of those that still have someone on the field who can act."""
    sides: list[str] = []
    for unit in battle.fighters:
        if not (unit.aboard or unit.out or unit.outside or unit.side in sides) and pilots(
            battle, unit
        ):
            sides.append(unit.side)
            if len(sides) == 2:
                break
    return sides


def _decided(ref: Referee, battle: Battle) -> bool:
    """A side that has never had an enemy plays on, until the GM adds one or ends the match."""
    _roll_out(battle)
    left = _first_two_sides(battle)
    if len(left) == 2 or (left and all(unit.side in left for unit in battle.fighters)):
        return False
    battle.over, battle.winners, battle.queue = True, left, []
    ref.tell("won" if left else "drawn", side=left)
    return True


def _roll_out(battle: Battle) -> None:
    """Walkers need no launch from a carrier that is only their base."""
    for unit in battle.fighters:
        docked = unit.aboard and not unit.skills
        if docked and is_scenery(battle, base := battle.units[unit.aboard]):
            set_down(unit, base)


def _begin_turn(ref: Referee, battle: Battle) -> None:
    battle.round += 1
    ref.tell("turn", turn=battle.round)
    _roll_out(battle)
    levels: dict[str, int] = {}
    for unit in battle.fighters:
        if _takes_part(battle, unit):
            for person in awake(battle, unit):
                levels[unit.side] = max(levels.get(unit.side, 0), person.skills[COMMAND])
    scores = {side: _initiative(ref, battle, side, level) for side, level in levels.items()}
    while scores:
        best = max(scores.values())
        tied = [side for side, score in scores.items() if score == best]
        battle.sides.append(first := ref.pick(tied) if tied[1:] else tied[0])
        del scores[first]


def _members(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.fighters if unit.side == side and _takes_part(battle, unit)]


def _takes_part(battle: Battle, unit: Unit) -> bool:
    return not (unit.aboard or unit.out) and (battle.rules.indirect_fire or not unit.outside)


def _initiative(ref: Referee, battle: Battle, side: str, level: int) -> int:
    roll, bonus = ref.roll(1, 100), battle.options.per_level * level
    if ref.watched:
        blind = _outsiders(battle, side) if secretive(battle) else _blind_to_side(battle, side)
        ref.tell_others(
            blind, "initiative", side=side, roll=roll, bonus=bonus, total=roll.total + bonus
        )
    return roll.total + bonus


def _outsiders(battle: Battle, side: str) -> list[Actor]:
    """They never hear its initiative, whose bonus may be that of a leader who is out of sight."""
    own = [GM, *(unit.seat for unit in battle.fighters if unit.side == side)]
    others = [seat for seat in battle.seats if seat not in own]
    return [Actor(seat=seat) for seat in ([*others, SPECTATOR] if others else [])]


def _blind_to_side(battle: Battle, side: str) -> list[Actor]:
    return blind_to(battle, _members(battle, side), all_of_them=True)


def _begin_phase(ref: Referee, battle: Battle, side: str) -> None:
    battle.phase = side
    if ref.watched:
        ref.tell_others(_blind_to_side(battle, side), "phase", side=side)
    for unit in battle.fighters:
        if unit.effects:
            wear_off(ref, battle, unit, turn_start(side))
    for unit in _members(battle, side):
        for pilot in pilots(battle, unit):
            pilot.ap = action_points(battle, pilot, unit)
            pilot.commanded.clear()
            battle.queue.append(pilot.id)
