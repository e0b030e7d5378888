"""From scene to scene: a new field, and what is put away. Damage, ammunition and fuel stay."""

from gyoji.engine.abilities.effects import expire
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.language import Duration
from gyoji.games.machinewalker.model.placing import goes_by, lay_out, start_of, take_place
from gyoji.games.machinewalker.model.scene import MachineWalkerScene
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, GUIDED, Kind
from gyoji.games.machinewalker.rules.damage import set_down
from gyoji.games.machinewalker.rules.secrecy import introduce, show_in_talk


def set_scene(ref: Referee, state: MachineWalkerState, scene: MachineWalkerScene) -> None:
    """Lay out a scene's field. A new one has everyone placed afresh, the absent too."""
    lay_out(state, scene)
    moving = [unit for unit in state.fighters if scene.has_field or start_of(state, unit, scene)]
    for unit in moving:
        unit.outside = True  # so that nobody keeps clear of where it stood on the old field
    for unit in moving:
        if unit.origin and not start_of(state, unit, scene):
            unit.at, unit.outside = state.outermost(state.units[unit.origin]).at, False
        else:
            take_place(state, unit, scene)
    for walker in state.fighters:
        if walker.kind is Kind.WALKER and walker.seat != GM:
            (_dismount if scene.on_foot else _remount)(state, walker)
    state.drop_caches()


def _dismount(state: MachineWalkerState, walker: Unit) -> None:
    """Leave a walker beyond the field, and put its crew where it would have stood."""
    stand = state.outermost(walker)
    for person in occupants(state, walker):
        set_down(state, person, walker)
        person.at, person.outside = stand.at, False
        _rejoin(state, person)
    walker.outside = not walker.aboard


def _rejoin(state: MachineWalkerState, person: Unit) -> None:
    """Bring back someone who only withdrew from a wreck."""
    fallen = person.dead or person.damage == DESTROYED
    if person.id in state.story.absent:
        state.story.absent[person.id] = not fallen
    else:
        person.out = fallen


def _remount(state: MachineWalkerState, walker: Unit) -> None:
    """Put a walker's own crew back in it, unless it is a wreck."""
    for person in state.fighters if walker.damage < DESTROYED else ():
        own = person.origin == walker.id and not (person.aboard or person.dead)
        if own and len(walker.crew) < walker.seats:
            person.aboard, person.hidden, walker.outside = walker.id, False, False
            walker.crew.append(person.id)


def open_scene(ref: Referee, state: MachineWalkerState, scene: MachineWalkerScene) -> None:
    for unit in state.standing():
        if unit.seat != GM or unit.sheet.bystander or goes_by(state, unit, scene.cast):
            show_in_talk(state, unit)
    state.drop_caches()
    introduce(ref, state)


def begin_fight(ref: Referee, state: MachineWalkerState) -> None:
    state.round, state.announced, state.talking = 0, False, False
    state.drop_caches()
    introduce(ref, state)


def put_away(ref: Referee, state: MachineWalkerState) -> None:
    """Forget whose turn it is, and all that lasts only while a fight does."""
    state.sides, state.phase, state.queue = [], "", []
    expire(state, Duration.ATTACK, Duration.TURN, Duration.FIGHT)
    for unit in state.fighters:
        unit.ap = unit.defences = 0
        unit.aim, unit.counter, unit.commanded = None, "", []
        unit.prone = unit.shoots_through = False
        for boost in GUIDED.values():
            unit.effects.pop(boost, None)
        for gear in unit.gear:
            gear.fired = gear.jammed = False
    state.drop_caches()
