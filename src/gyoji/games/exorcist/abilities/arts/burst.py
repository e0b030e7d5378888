"""霊力放出: a blast of spirit over 3*3."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import in_view, within
from gyoji.games.exorcist.model.gear import WEAPONS
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Skill, Status
from gyoji.games.exorcist.rules.blows import Blow, afflict
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, in_range
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.moments import AIMING
from gyoji.games.exorcist.rules.targets import ask_spot

_AT_CENTRE = ("2", "1D3+2", "1D6+2")  # by 術
_THROW = WEAPONS[Item.SMALL_RANGED].attack


class Throw(Cast, frozen=True, tag="Throw"):
    """投. Its check depends on the range, so the centre is picked first."""

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        centre = ask_spot(ref, state, unit, self.name, lambda: centres(state, unit, self), 1)
        if centre is None:
            return False
        aimed = replace(self, at=centre, steps=throw_steps(grid.distance(unit.at, centre)))
        return Cast.take(aimed, ref, state, unit)


def throw_steps(distance: int) -> int:
    """How much harder 投 is at this distance: as for a 小型遠隔祭具."""
    return "NHU".index(_THROW.bands[: max(1, distance)][-1])


def centres(state: ExorcistState, unit: Unit, cast: Cast) -> int:
    """The squares on which a blast can be centred."""
    return in_view(state, unit.at, _THROW.reach) if cast.way else in_range(state, unit, 2)


@WAYS.on(Art.BURST)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    yield Cast(Art.BURST, 1, replaces_attack=True)
    if Skill.BURST_THROW in known.skills:
        yield Throw(Art.BURST, 1, Skill.BURST_THROW, replaces_attack=True)
    if Skill.BURST_EDGE in known.skills:
        yield Cast(Art.BURST, 1, Status.EDGE)


@WORKS.on(Art.BURST)
def burst(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> bool:
    """Blast a 3*3, or with 凝 put the power on a blade."""
    if cast.way is Status.EDGE:
        grant(ref, state, unit, Status.EDGE, unit, 1, known.level)
        return True

    centre, squares = cast.at, partial(centres, state, unit, cast)
    if centre is None:
        centre = ask_spot(ref, state, unit, cast.name, squares, 1, rolled=True)
    if centre is None:
        return False
    ref.tell("aimed", what=cast.name, at=grid.name(centre))
    for blow in blast(state, unit, known, cast, centre):
        afflict(ref, state, blow)
    return True


def blast(state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast, centre: int) -> list[Blow]:
    """The blow on each foe in the 3*3."""

    def blow(foe: Unit) -> Blow:
        damage = _AT_CENTRE[min(3, known.level) - 1] if foe.at == centre else "2"
        return Blow(unit, foe, harm_mode(cast.name, damage), evasion_steps=known.level >= 3)

    return [blow(it) for it in within(state, grid.square(centre, 1)) if it.side != unit.side]


@AIMING.on(Status.EDGE)
def edge(state: ExorcistState, blow: Blow) -> None:
    """凝: a melee attack adds 術 in spirit damage."""
    if not blow.mode.attack.ranged:
        blow.spirit_bonus += max(0, blow.attacker.effects[Status.EDGE].amount)
