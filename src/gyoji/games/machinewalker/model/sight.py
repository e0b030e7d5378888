"""Who perceives whom. A side always knows its own units."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from gyoji.engine.state import GM, SPECTATOR
from gyoji.games.machinewalker.model.body import equipped, is_removed, is_scenery, stalled
from gyoji.games.machinewalker.model.crew import awake
from gyoji.games.machinewalker.model.remembering import per_battle
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import Feature, Kind, Scale


def in_sight(state: MachineWalkerState, viewer: Unit, target: Unit) -> bool:
    """Say whether no obstacle is in the way. Flyers see, and are seen, over everything."""
    return viewer.flying or target.flying or state.field.clear(viewer.at, target.at)


def concealed(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether a unit cannot be seen even in the open."""
    return unit.outside or (unit.hidden and state.rules.sensors)


def observers(state: MachineWalkerState, side: str) -> list[Unit]:
    """List a side's units on the field that have someone awake to look."""
    return [unit for unit in state.afield() if unit.side == side and awake(state, unit)]


def _linked(state: MachineWalkerState, side: str) -> bool:
    """Say whether a working multilinker shares a side's sight, which needs MW scale (MW-136)."""
    if state.options.scale is not Scale.WALKER:
        return False
    for unit in state.afield():
        linker = unit.side == side and unit.kind is Kind.WALKER and equipped(unit, Feature.LINKER)
        if linker and not stalled(state, unit) and awake(state, unit):
            return True
    return False


def foggy(state: MachineWalkerState) -> bool:
    """Say whether obstacles hide enemies (MW-134), and do not merely stop attacks (MW-135)."""
    return state.options.fog and state.rules.hex_map


def secretive(state: MachineWalkerState) -> bool:
    """Say whether, for all that the players know, a unit that they cannot see may be there."""
    return foggy(state) or state.rules.sensors or state.rules.indirect_fire


def _perceived(state: MachineWalkerState, eyes: Sequence[Unit], unit: Unit) -> bool:
    if (unit.outside or unit.hidden) and concealed(state, unit):
        return False
    if not (state.options.fog and state.rules.hex_map):
        return True
    if unit.compartments and state.is_building(unit):
        return True  # as public as the terrain
    if state.talking:
        return not unit.stranger
    clear = state.field.clear
    for viewer in eyes:  # noqa: SIM110 (twice as fast as `any`, and sight is asked at every step)
        if viewer.flying or unit.flying or clear(viewer.at, unit.at):
            return True
    return False


@per_battle
def spotters(state: MachineWalkerState, side: str) -> list[Unit]:
    """Give a side's `observers`. What a seat may know never rests on remembered ones."""
    return observers(state, side)


@per_battle
def _outlook(state: MachineWalkerState, side: str) -> tuple[list[Unit], list[Unit]]:
    """List a side's enemies in the fight, and the units whose sight all of it shares."""
    enemies = [u for u in state.afield() if u.side != side and not is_scenery(state, u)]
    return enemies, spotters(state, side) if _linked(state, side) else []


def foes(state: MachineWalkerState, unit: Unit, eyes: Sequence[Unit] | None = None) -> list[Unit]:
    """List the enemies in the fight that a unit perceives, or that these eyes do."""
    enemies, shared = _outlook(state, unit.side)
    if eyes is None:
        eyes = spotters(state, unit.side) if unit.outside else [unit, *shared]
    return [enemy for enemy in enemies if _perceived(state, eyes, enemy)]


def left_unseen(state: MachineWalkerState, unit: Unit) -> bool:
    """Say whether a unit, or what carries it, was removed before any player had seen it."""
    carried = bool(unit.aboard) and left_unseen(state, state.units[unit.aboard])
    return carried or (unit.stranger and is_removed(unit))


class Knowledge:
    """What a player's seat knows: its own sides, and what its units perceive."""

    def __init__(self, state: MachineWalkerState, seat: str) -> None:
        self._battle = state
        own = [state.outermost(unit) for unit in state.fighters if unit.seat == seat]
        self._own = {unit.id: unit for unit in own}.values()
        self._sides = dict.fromkeys([unit.side for unit in self._own])
        self._own_eyes = [unit for unit in self._own if not unit.outside]
        self._found: dict[str, bool] = {}  # a machine is looked for once, and not for each occupant

    @property
    def eyes(self) -> list[Unit]:
        return self._own_eyes + self._shared_eyes

    @cached_property
    def _shared_eyes(self) -> list[Unit]:
        """The allies whose sight the seat shares. A player who is out looks on through all."""
        state = self._battle
        if all(unit.out for unit in self._own):
            return [unit for unit in state.afield() if unit.side in self._sides]
        outside = [unit.side for unit in self._own if unit.outside]
        sharing = [side for side in self._sides if side in outside or _linked(state, side)]
        return [eyes for side in sharing for eyes in observers(state, side)]

    def is_own(self, unit: Unit) -> bool:
        """Say whether a unit is on one of the seat's sides."""
        return self._battle.outermost(unit).side in self._sides

    def has_met(self, unit: Unit) -> bool:
        """Say whether the seat knows a unit, as its own or as introduced."""
        return (not unit.stranger or self.is_own(unit)) and unit in self

    def __contains__(self, unit: Unit) -> bool:
        state = self._battle
        holder = state.outermost(unit)
        if left_unseen(state, unit) and not (self.is_own(unit) and unit.seat != GM):
            return False
        if self.is_own(unit) or (state.over and not unit.stranger):
            return True
        if is_removed(holder) and secretive(state):
            return False  # it leaves no wreck for someone else to come across
        if unit.aboard and unit.id not in holder.crew:
            return False  # it is in a carrier's hangar
        if concealed(state, holder):
            return False
        if holder.id not in self._found:
            own = _perceived(state, self._own_eyes, holder)
            self._found[holder.id] = own or _perceived(state, self._shared_eyes, holder)
        return self._found[holder.id]


def _knowledge(state: MachineWalkerState, seat: str) -> Iterator[Knowledge]:
    """Yield what limits a seat: nothing for the GM, and for a spectator what each player knows."""
    seats = state.seats if seat == SPECTATOR else [seat]
    return (Knowledge(state, player) for player in seats if player != GM)


def known_units(state: MachineWalkerState, seat: str) -> list[Unit]:
    """List the units that a seat `sees`."""
    limits = list(_knowledge(state, seat))
    return [unit for unit in state.fighters if all(known.has_met(unit) for known in limits)]


def sees(state: MachineWalkerState, seat: str, unit: Unit) -> bool:
    """Say whether a seat may be told of a unit."""
    return all(known.has_met(unit) for known in _knowledge(state, seat))


def newly_known(state: MachineWalkerState) -> list[Unit]:
    """List the strangers whom some player now knows.

    A named player's units wait for a rival to see them, lest their names and ids count the rest.
    """
    strangers = [unit for unit in state.fighters if unit.stranger]
    if not strangers:
        return []
    sides = {state.outermost(unit).side for unit in state.fighters if unit.seat != GM}
    eyes = [unit for unit in state.fighters if unit.side in sides and not unit.aboard]
    # Few strangers are in anyone's sight at all, and that is quicker to tell than in whose.
    holders = {unit.id: unit for unit in map(state.outermost, strangers)}.values()
    near = [each.id for each in holders if each.side in sides or _perceived(state, eyes, each)]
    if not near:
        return []
    players = list(_knowledge(state, SPECTATOR))

    def is_known(unit: Unit) -> bool:
        waits = state.outermost(unit).sheet.player
        rivals = [known for known in players if waits and not known.is_own(unit)]
        return any(unit in known for known in rivals or players)

    return [unit for unit in strangers if state.outermost(unit).id in near and is_known(unit)]


def seen_cells(state: MachineWalkerState, seat: str) -> bytes | None:
    """Give a byte for each cell, 1 where the seat sees it; None if there is no fog for it."""
    if seat in (GM, SPECTATOR) or state.over or not foggy(state):
        return None
    eyes = Knowledge(state, seat).eyes
    if any(unit.flying for unit in eyes):
        return None
    return state.field.shared_sight(tuple(dict.fromkeys(unit.at for unit in eyes)))
