"""Who perceives whom. A side always knows its own units."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from gyoji.engine.state import GM, SPECTATOR
from gyoji.games.machinewalker.body import equipped, is_scenery, stalled
from gyoji.games.machinewalker.crew import awake
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Kind, Scale, Trait

WALKER, LINKER = Kind.WALKER, Trait.LINKER


def in_sight(battle: Battle, viewer: Unit, target: Unit) -> bool:
    """Whether no obstacle is in the way. Flyers see, and are seen, over everything."""
    return viewer.flying or target.flying or battle.field.clear(viewer.at, target.at)


def concealed(battle: Battle, unit: Unit) -> bool:
    return unit.outside or (unit.hidden and battle.rules.sensors)


def observers(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.afield() if unit.side == side and awake(battle, unit)]


def lookouts(battle: Battle, unit: Unit) -> list[Unit]:
    """Whose eyes a unit has: its own, or the side's if it has a linker or needs spotters."""
    if unit.outside:
        return observers(battle, unit.side)
    return [*observers(battle, unit.side), unit] if _linked(battle, unit.side) else [unit]


def _linked(battle: Battle, side: str) -> bool:
    for unit in battle.fighters if battle.options.scale is Scale.WALKER else ():
        if unit.side == side and unit.kind is WALKER and equipped(unit, LINKER):
            afield = not (unit.aboard or unit.out or unit.outside)
            if afield and awake(battle, unit) and not stalled(battle, unit):
                return True
    return False


def foggy(battle: Battle) -> bool:
    return battle.options.fog and battle.rules.hex_map


def secretive(battle: Battle) -> bool:
    """Whether, for all that the players know, a unit that they cannot see may be in the fight."""
    return foggy(battle) or battle.rules.sensors or battle.rules.indirect_fire


def _perceived(battle: Battle, eyes: Sequence[Unit], unit: Unit) -> bool:
    if concealed(battle, unit):
        return False
    for viewer in eyes:
        if in_sight(battle, viewer, unit):
            return True
    return not foggy(battle)


def foes(battle: Battle, unit: Unit, eyes: Sequence[Unit] | None = None) -> list[Unit]:
    """The enemies in the fight that a unit perceives, or that these eyes do."""
    eyes = lookouts(battle, unit) if eyes is None else eyes
    enemies = [other for other in battle.afield() if other.side != unit.side]
    return [e for e in enemies if _perceived(battle, eyes, e) and not is_scenery(battle, e)]


def foes_in_sight(battle: Battle, unit: Unit) -> list[Unit]:
    """Those of its `foes` with no obstacle in the way."""
    if unit.outside:
        return []
    clear, side = battle.field.clear, unit.side
    return [
        other
        for other in battle.fighters
        if not (other.aboard or other.side == side or other.out)
        and (unit.flying or other.flying or clear(unit.at, other.at))
        and not (concealed(battle, other) or is_scenery(battle, other))
    ]


class Knowledge:
    """What a player's seat knows: its own sides, and what its units perceive."""

    def __init__(self, battle: Battle, seat: str) -> None:
        self._battle = battle
        own = [battle.outermost(unit) for unit in battle.fighters if unit.seat == seat]
        self._own = {unit.id: unit for unit in own}.values()
        self._sides = {unit.side for unit in self._own}
        self._own_eyes = [unit for unit in self._own if not unit.outside]
        self._found: dict[str, bool] = {}  # a machine is looked for once, and not for each occupant

    @property
    def eyes(self) -> list[Unit]:
        return self._own_eyes + self._shared_eyes

    @cached_property
    def _shared_eyes(self) -> list[Unit]:
        """A player who is out of the fight looks on through their side's."""
        battle = self._battle
        if all(unit.out for unit in self._own):
            return [unit for unit in battle.afield() if unit.side in self._sides]
        # One unit of each side and kind of post is enough to find the shared eyes.
        posts = {(unit.side, unit.outside): unit for unit in self._own}.values()
        return [eyes for unit in posts for eyes in lookouts(battle, unit)]

    def __contains__(self, unit: Unit) -> bool:
        battle = self._battle
        holder = battle.outermost(unit)
        if holder.side in self._sides or battle.over:
            return True
        if unit.aboard and unit.id not in holder.crew:
            return False  # it is in a carrier's hangar
        if holder.id not in self._found:
            own = _perceived(battle, self._own_eyes, holder)
            self._found[holder.id] = own or _perceived(battle, self._shared_eyes, holder)
        return self._found[holder.id]


def known_units(battle: Battle, seat: str) -> list[Unit]:
    """The GM knows all, and a spectator only what every player does."""
    units = battle.fighters
    for player in battle.seats if seat == SPECTATOR else [seat]:
        if player != GM:
            knowledge = Knowledge(battle, player)
            units = [unit for unit in units if unit in knowledge]
    return units


def newly_known(battle: Battle, units: Iterable[Unit]) -> list[Unit]:
    """The strangers among these whom some player now knows."""
    strangers = [] if battle.over else [unit for unit in units if unit.stranger]
    players = [Knowledge(battle, seat) for seat in battle.seats if strangers and seat != GM]
    return [unit for unit in strangers if any(unit in known for known in players)]


def seen_cells(battle: Battle, seat: str) -> bytes | None:
    """A byte for each cell, 1 where the seat sees it; None if there is no fog for it."""
    if seat in (GM, SPECTATOR) or battle.over or not foggy(battle):
        return None
    eyes = Knowledge(battle, seat).eyes
    if any(unit.flying for unit in eyes):
        return None
    return battle.field.shared_sight(tuple(dict.fromkeys(unit.at for unit in eyes)))
