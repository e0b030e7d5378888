"""Who perceives whom, and so who hears of what. A side always knows its own units."""

from collections.abc import Iterable, Sequence

from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, SPECTATOR, Actor
from gyoji.games.machinewalker.body import equipped, is_scenery, stalled
from gyoji.games.machinewalker.crew import awake
from gyoji.games.machinewalker.state import Battle, Unit
from gyoji.games.machinewalker.terms import Kind, Scale, Trait


def in_sight(battle: Battle, viewer: Unit, target: Unit) -> bool:
    """Whether no obstacle is in the way. Flyers see, and are seen, over everything."""
    return viewer.flying or target.flying or battle.field.clear(viewer.at, target.at)


def concealed(battle: Battle, unit: Unit) -> bool:
    return unit.outside or (unit.hidden and battle.rules.sensors)


def observers(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.afield() if unit.side == side and awake(battle, unit)]


def lookouts(battle: Battle, unit: Unit) -> list[Unit]:
    """Whose eyes a unit has: its own, or the side's if it has a linker or needs spotters."""
    allies = observers(battle, unit.side)
    if unit.outside:
        return allies
    if battle.options.scale is Scale.WALKER:
        for ally in allies:
            if (
                equipped(ally, Trait.LINKER)
                and ally.kind is Kind.WALKER
                and not stalled(battle, ally)
            ):
                return [*allies, unit]
    return [unit]


def view_of(battle: Battle, eyes: Sequence[Unit]) -> bytes | None:
    """A byte for each cell, 1 where one of them sees it; None if there is no fog for them."""
    if not (battle.options.fog and battle.rules.hex_map) or any(unit.flying for unit in eyes):
        return None
    return battle.field.shared_sight(tuple(dict.fromkeys(unit.at for unit in eyes)))


def _shows(battle: Battle, view: bytes | None, unit: Unit) -> bool:
    if concealed(battle, unit):
        return False
    return view is None or unit.flying or view[unit.at[1] * battle.field.width + unit.at[0]] == 1


def foes(battle: Battle, unit: Unit, eyes: Sequence[Unit] | None = None) -> list[Unit]:
    """The enemies in the fight that a unit perceives, or that these eyes do."""
    view = view_of(battle, lookouts(battle, unit) if eyes is None else eyes)
    enemies = [other for other in battle.afield() if other.side != unit.side]
    return [e for e in enemies if _shows(battle, view, e) and not is_scenery(battle, e)]


def foes_in_sight(battle: Battle, unit: Unit) -> list[Unit]:
    """Those of its `foes` with no obstacle in the way."""
    if unit.outside:
        return []
    sight, width, side = battle.field.sight(unit.at), battle.field.width, unit.side
    return [
        other
        for other in battle.fighters
        if not (other.aboard or other.side == side or other.out)
        and (sight[other.at[1] * width + other.at[0]] or unit.flying or other.flying)
        and not (concealed(battle, other) or is_scenery(battle, other))
    ]


class Knowledge:
    """What one seat knows. The GM knows all, and a spectator only what every player does."""

    def __init__(self, battle: Battle, seat: str) -> None:
        self._battle = battle
        own = [battle.outermost(unit) for unit in battle.fighters if unit.seat == seat]
        self._sides = {unit.side for unit in own}
        self._all = seat == GM or battle.over
        watching = seat == SPECTATOR and not self._all
        self._players = (
            [Knowledge(battle, s) for s in battle.seats if s != GM] if watching else None
        )
        self.view: bytes | None = None
        if not (self._all or watching):
            # One unit of each side and kind of post is enough to find the shared eyes.
            posts = {(unit.side, unit.outside): unit for unit in own}.values()
            shared = [eyes for unit in posts for eyes in lookouts(battle, unit)]
            self.view = view_of(battle, [*shared, *(unit for unit in own if not unit.outside)])

    def __contains__(self, unit: Unit) -> bool:
        if self._players is not None:
            return all(unit in player for player in self._players)
        unit = self._battle.outermost(unit)
        return self._all or unit.side in self._sides or _shows(self._battle, self.view, unit)


def blind_to(battle: Battle, about: Iterable[Unit], *, all_of_them: bool = False) -> list[Actor]:
    """The seats that do not know one of these units or, with `all_of_them`, any."""
    about, enough = list(about), any if all_of_them else all
    players = {seat: Knowledge(battle, seat) for seat in battle.seats if seat != GM}
    blind = [seat for seat, known in players.items() if not enough(u in known for u in about)]
    return [Actor(seat=seat) for seat in ([*blind, SPECTATOR] if blind else [])]


def report(ref: Referee, battle: Battle, who: Unit, key: str, /, **values: object) -> None:
    """A log line about `who`, for the seats that know every unit in it."""
    if ref.watched:
        ref.tell_others(_blind_to_line(battle, who, values), key, who=who, **values)


def announce(ref: Referee, battle: Battle, who: Unit, key: str, /, **values: object) -> None:
    """`report` for an act of the GM's: the other seats hear only that there was one."""
    report(ref, battle, who, key, **values)
    if blind := _blind_to_line(battle, who, values):
        ref.whisper(blind, "engine.gm.unseen")


def _blind_to_line(battle: Battle, who: Unit, values: dict[str, object]) -> list[Actor]:
    return blind_to(battle, [who, *(each for each in values.values() if isinstance(each, Unit))])


def only_to(battle: Battle, known: Unit, unknown: Unit) -> list[Actor]:
    """The seats that know of one unit but not of the other."""
    blind = [actor.seat for actor in blind_to(battle, [known])]
    return [actor for actor in blind_to(battle, [unknown]) if actor.seat not in blind]
