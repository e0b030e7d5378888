"""Laying a field out, and finding each unit its place on it."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import convert
from msgspec.structs import replace

from gyoji.engine.state import GM
from gyoji.engine.widgets import Cell
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.book import Book
from gyoji.games.machinewalker.model.field import MOST_HEXES, field_of, legend
from gyoji.games.machinewalker.model.scene import MachineWalkerScene, Start
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Environment, Kind
from gyoji.text.typed import fold


def check_rows(book: Book, key: str, rows: tuple[str, ...]) -> None:
    """Refuse a map or a line that is ragged, too large or drawn with an unknown mark."""
    marks = legend(book)
    for number, row in enumerate(rows, 1):
        if not 1 <= len(row) <= MOST_HEXES:
            raise BadInput("bad.row_size", key=key, row=number, size=len(row), most=MOST_HEXES)
        if len(row) != len(rows[0]):
            raise BadInput("bad.ragged", row=number, size=len(row), first=len(rows[0]))
        if strange := row.strip("".join(marks)):
            raise BadInput("bad.mark", key=key, row=number, mark=strange[0], marks=" ".join(marks))


def check_scene(state: MachineWalkerState, scene: MachineWalkerScene) -> None:
    """Refuse a scene whose field cannot be laid out, or has no room where it puts someone."""
    for start in scene.places:
        if start.hidden and not state.rules.sensors:
            raise BadInput("bad.hidden", name=start.who)
    if not scene.has_field:
        return
    rows = scene.rows or (scene.line,)
    check_rows(state.book, "map" if scene.rows else "line", rows)
    field = field_of(rows, state.book, (), None if scene.rows else state.options.line_ranges)
    for start in (start for start in scene.places if start.at):
        cell = field.named(start.at)
        if not any(field.cost(cell, (kind, False, False)) for kind in Kind):
            raise BadInput("bad.place", name=start.who, at=field.name(cell))


def lay_out(state: MachineWalkerState, scene: MachineWalkerScene) -> None:
    """Put a scene's field, scale and environment in force, with the rules that they need."""
    check_scene(state, scene)
    if scene.has_field:
        state.map, state.line = scene.rows or state.map, scene.line or state.line
        state.rules = replace(state.rules, hex_map=bool(scene.rows))
        state.holes, state.open_hulls, state.breaches = (), (), []
    if scene.environment not in (None, Environment.ORDINARY):
        state.rules = replace(state.rules, environments=True)
    state.options = replace(
        state.options,
        scale=scene.scale or state.options.scale,
        environment=scene.environment or state.options.environment,
    )
    state.talking = not (scene.fight or scene.has_field)
    state.drop_caches()


def scene_in_hand(state: MachineWalkerState) -> MachineWalkerScene:
    return convert(state.story.scene, MachineWalkerScene)


def goes_by(state: MachineWalkerState, unit: Unit, names: Iterable[str]) -> bool:
    """Say whether one of these names means a unit. A scene gives the true name, not the alias."""
    own = [unit.name, unit.sheet.name]
    own += [role.name for role in state.story.roles if role.alias == unit.sheet.name]
    return not set(map(fold, own)).isdisjoint(map(fold, names))


def start_of(state: MachineWalkerState, unit: Unit, scene: MachineWalkerScene) -> Start | None:
    return next((start for start in scene.places if goes_by(state, unit, [start.who])), None)


def take_place(state: MachineWalkerState, unit: Unit, scene: MachineWalkerScene) -> None:
    """Put a unit where the scene says, or else its sheet, or else at its side's end."""
    sheet = unit.sheet
    start = start_of(state, unit, scene) or Start(unit.name, sheet.at, sheet.outside, sheet.hidden)
    unit.outside, unit.hidden, unit.flying = start.outside, start.hidden, False
    if start.at and not state.story.directed:
        unit.at = _given_place(state, unit, start.at)
        return
    with suppress(BadInput):  # in a story, a sheet's place may be meant for another scene's map
        unit.at = _given_place(state, unit, start.at)
        return
    unit.at = _own_end(state, unit)
    if not state.story.directed:
        _require_room(state, unit, unit.at)


def _given_place(state: MachineWalkerState, unit: Unit, at: str) -> Cell:
    cell = state.terrain.named(at)
    _require_room(state, unit, cell)
    return cell


def _require_room(state: MachineWalkerState, unit: Unit, cell: Cell) -> None:
    if not state.terrain.cost(cell, (unit.kind, False, False)):
        raise BadInput("bad.place", name=unit.name, at=state.terrain.name(cell))


def _own_end(state: MachineWalkerState, unit: Unit) -> Cell:
    """Choose a place for a unit that was given none: the second column at its side's end."""
    field = state.terrain
    if state.story.directed:  # the sides may not be known yet
        on_the_right = all(each.seat == GM for each in state.fighters if each.side == unit.side)
    else:
        sides = list(dict.fromkeys(each.side for each in state.fighters))
        on_the_right = sides.index(unit.side) % 2 == 1
    inset = min(1, field.width - 1)
    column = field.width - 1 - inset if on_the_right else inset
    return nearest_place(state, unit, (column, field.height // 2))


def nearest_place(state: MachineWalkerState, unit: Unit, wanted: Cell) -> Cell:
    """Find the nearest place to the wanted one where a unit can stand, if possible alone."""
    field, going = state.terrain, (unit.kind, False, False)
    allies = [other for other in state.afield() if other.side == unit.side and other is not unit]
    taken = [other.at for other in allies if field.hexed]
    shared = []
    for cell, _, _ in hexes.spread(wanted, field.__contains__, 2 * MOST_HEXES):
        if field.cost(cell, going):
            if cell not in taken:
                return cell
            shared.append(cell)
    return shared[0] if shared else wanted
