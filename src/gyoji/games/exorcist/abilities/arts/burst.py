"""霊力放出: a blast of spirit over 3*3."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import in_view, within
from gyoji.games.exorcist.model.gear import WEAPONS
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Skill, Stat, Status
from gyoji.games.exorcist.rules.blows import Blow, afflict
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, in_range
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.moments import AIMING
from gyoji.games.exorcist.rules.targets import ask_spot

_AT_CENTRE = ("2", "1D3+2", "1D6+2")  # by 術
_THROW = WEAPONS[Item.SMALL_RANGED].attack


@WAYS.on(Art.BURST)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    yield Cast(Art.BURST, 1, replaces_attack=True)
    if Skill.BURST_THROW in known.skills and Status.SEALED not in unit.effects:
        # Its check depends on the range, so it is made once the centre is known.
        yield Cast(Art.BURST, 1, Skill.BURST_THROW, replaces_attack=True, checked=False)
    if Skill.BURST_EDGE in known.skills:
        yield Cast(Art.BURST, 1, Status.EDGE)


@WORKS.on(Art.BURST)
def burst(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> bool:
    if cast.way is Status.EDGE:
        grant(ref, state, unit, Status.EDGE, unit, 1, known.level)
        return True

    def centres() -> int:
        return in_view(state, unit.at, _THROW.reach) if cast.way else in_range(state, unit, 2)

    centre = ask_spot(ref, state, unit, cast.name, centres, 1)
    if centre is None or (cast.way and not _throw(ref, state, unit, known, centre)):
        return False
    ref.tell("aimed", what=cast.name, at=grid.name(centre))
    for other in within(state, grid.square(centre, 1)):
        if other.side != unit.side:
            damage = _AT_CENTRE[min(3, known.level) - 1] if other.at == centre else "2"
            afflict(ref, state, unit, other, harm_mode(cast.name, damage), known.level >= 3)
    return True


def _throw(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, centre: int) -> bool:
    band = _THROW.bands[: max(1, grid.distance(unit.at, centre))][-1]
    dice, steps = profile(unit).stats[Stat.SPIRIT] + known.level, "NHU".index(band)
    return check(ref, state, unit, "cast", dice, steps + state.turn.dashed).passed


@AIMING.on(Status.EDGE)
def edge(state: ExorcistState, blow: Blow) -> None:
    if not blow.mode.attack.ranged:
        blow.spirit_bonus += max(0, blow.attacker.effects[Status.EDGE].amount)
