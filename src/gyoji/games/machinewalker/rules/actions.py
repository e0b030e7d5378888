"""One action: ask the pilot, and carry it out."""

from collections.abc import Callable

from gyoji.engine.abilities.using import use
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.closed import keep_closed, show_gear
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.sight import foes, foggy
from gyoji.games.machinewalker.model.state import ON_TORSO, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Role
from gyoji.games.machinewalker.rules import support
from gyoji.games.machinewalker.rules.acts import AT_A_PLACE, GUIDANCE, Act, Do
from gyoji.games.machinewalker.rules.attributes import action_scope
from gyoji.games.machinewalker.rules.damage import item_of, set_down
from gyoji.games.machinewalker.rules.moments import ask
from gyoji.games.machinewalker.rules.movement import move_cost
from gyoji.games.machinewalker.rules.offers import hands_for
from gyoji.games.machinewalker.rules.secrecy import introduce, not_losing
from gyoji.games.machinewalker.rules.weapon_actions import (
    attack_place,
    attack_unit,
    spend,
    take_aim,
)
from gyoji.games.machinewalker.rules.weapons import rearm

Handler = Callable[[Referee, MachineWalkerState, Unit, Unit, Act], object]


def take_action(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit) -> None:
    """Ask a pilot for one action, and carry it out."""
    act = ask(ref, state, pilot, "act")
    if act.do not in _PAY_THEMSELVES:
        spend(pilot)
        pilot.aim = None
    _HANDLERS[act.do](ref, state, pilot, unit, act)


def _end(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    pilot.ap = 0


def _wait(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    state.queue.append(state.queue.pop(0))


def _move(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    """Move a unit, and tell those who lose sight of it and those whom it brings into sight."""
    spend(pilot, move_cost(state, unit))
    pilot.aim = None
    # Only obstacles hide a unit because it has moved.
    left, was_known = unit.at, not unit.stranger
    seen = foes(state, unit) if foggy(state) and pilot.seat != GM else None
    unit.at = act.cell or left
    introduce(ref, state)
    ref.tell("moves", who=unit, at=state.field.name(unit.at))
    if was_known:
        ref.tell_others(not_losing(state, unit, left), "lost_sight", who=unit.label())
    for foe in () if seen is None else foes(state, unit):
        if foe not in (seen or ()):
            ref.whisper([pilot, state.gm], "sights", who=unit, foe=foe, at=state.field.name(foe.at))


def _set_flag(flag: str, value: bool) -> Handler:
    """Make the handler of an action that only sets one of the unit's flags."""

    def handle(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
        setattr(unit, flag, value)
        introduce(ref, state)
        ref.tell(f"did.{act.do.value}", who=unit)

    return handle


def _leave(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    keep_closed(state, pilot, unit)
    set_down(state, pilot, unit)
    ref.tell("did.leave", who=pilot, machine=unit)


def _other(role: Role) -> Role:
    return Role.GUNNER if role is Role.DRIVER else Role.DRIVER


def _board(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    walker = state.units[act.target]
    seated = occupants(state, walker)
    if not seated:
        walker.seat, walker.bot = pilot.seat, pilot.bot
    pilot.role = _other(seated[0].role) if seated else Role.DRIVER
    pilot.aboard, pilot.ap, pilot.prone, pilot.hidden = walker.id, 0, False, False
    walker.crew.append(pilot.id)
    state.regrouped(pilot)
    ref.tell("did.board", who=pilot, machine=walker)


def _switch_role(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act
) -> None:
    for person in occupants(state, unit):
        person.role = _other(person.role)
    state.regrouped(unit)
    ref.tell("did.switch_role", who=pilot, role=pilot.role)


def _draw(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    item = item_of(unit, act.gear or 0)
    taken, displaced = hands_for(unit, item[0])
    for gear in displaced:
        gear.latched, gear.places = True, ON_TORSO
    for gear in item:
        gear.latched, gear.places = False, taken
    state.regrouped(unit)
    show_gear(state, unit, item[0])
    ref.tell("did.draw", who=unit, weapon=item[0])


def _unjam(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    gear = unit.gear[act.gear or 0]
    gear.jammed = False
    state.refitted(unit)
    ref.tell("did.unjam", who=unit, weapon=gear)


def _launch(ref: Referee, state: MachineWalkerState, pilot: Unit, carrier: Unit, act: Act) -> None:
    walker = state.units[act.target]
    set_down(state, walker, carrier)
    introduce(ref, state)
    ref.tell("did.launch", who=carrier, target=walker)


def _recover(ref: Referee, state: MachineWalkerState, pilot: Unit, carrier: Unit, act: Act) -> None:
    walker = state.units[act.target]
    ref.tell("did.recover", who=carrier, target=walker)  # while it can still be seen
    walker.aboard, walker.prone, walker.hidden = carrier.id, False, False
    state.regrouped(walker)


def _reload(ref: Referee, state: MachineWalkerState, pilot: Unit, carrier: Unit, act: Act) -> None:
    walker = state.units[act.target]
    rearm(state, walker)
    ref.tell("did.reload", who=carrier, target=walker)


def _guide(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    support.command(ref, state, pilot, unit, GUIDANCE[act.do])


def use_attribute(
    ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act
) -> None:
    """Take an attribute's action. One on an enemy gives a hidden unit away."""
    at = action_scope(state, unit, act.gear or 0, act.target)
    spend(pilot, at.ability.cost)
    pilot.aim = None
    if at.target and at.target.side != unit.side:
        unit.hidden = False
        introduce(ref, state)
    use(ref, at)


def _detect(ref: Referee, state: MachineWalkerState, pilot: Unit, unit: Unit, act: Act) -> None:
    support.detect(ref, state, pilot, unit)


_PAY_THEMSELVES: dict[Do, Handler] = {
    Do.END: _end,
    Do.WAIT: _wait,
    Do.MOVE: _move,
    Do.ATTACK: attack_unit,
    Do.AIM: take_aim,
    Do.USE: use_attribute,
    **dict.fromkeys(AT_A_PLACE, attack_place),
}
_HANDLERS: dict[Do, Handler] = {
    **_PAY_THEMSELVES,
    Do.STAND: _set_flag("prone", False),
    Do.TAKE_OFF: _set_flag("flying", True),
    Do.LAND: _set_flag("flying", False),
    Do.OPEN_CANOPY: _set_flag("canopy_open", True),
    Do.CLOSE_CANOPY: _set_flag("canopy_open", False),
    Do.HIDE: _set_flag("hidden", True),
    Do.LEAVE: _leave,
    Do.BOARD: _board,
    Do.SWITCH_ROLE: _switch_role,
    Do.DRAW: _draw,
    Do.UNJAM: _unjam,
    Do.DETECT: _detect,
    **dict.fromkeys(GUIDANCE, _guide),
    Do.LAUNCH: _launch,
    Do.RECOVER: _recover,
    Do.RELOAD: _reload,
}
