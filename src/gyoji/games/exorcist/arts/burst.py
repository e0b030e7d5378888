"""霊力放出: a blast of spirit over 3*3."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.blows import Blow, afflict
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift, in_range
from gyoji.games.exorcist.checks import check
from gyoji.games.exorcist.effects import grant
from gyoji.games.exorcist.field import ask_spot, in_view, within
from gyoji.games.exorcist.gear import WEAPONS
from gyoji.games.exorcist.modes import harm_mode
from gyoji.games.exorcist.moments import AIMING
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Item, Skill, Stat, Status

_AT_CENTRE = ("2", "1D3+2", "1D6+2")  # by 術
_THROW = WEAPONS[Item.SMALL_RANGED].attack


@WAYS.on(Art.BURST)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    yield Cast(Art.BURST, 1, replaces_attack=True)
    if Skill.BURST_THROW in gift.skills and Status.SEALED not in unit.effects:
        # Its check depends on the range, so it is made once the centre is known.
        yield Cast(Art.BURST, 1, Skill.BURST_THROW, replaces_attack=True, checked=False)
    if Skill.BURST_EDGE in gift.skills:
        yield Cast(Art.BURST, 1, Status.EDGE)


@WORKS.on(Art.BURST)
def burst(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> bool:
    if cast.way is Status.EDGE:
        grant(ref, battle, unit, Status.EDGE, unit, 1, gift.level)
        return True

    def centres() -> int:
        return in_view(battle, unit.at, _THROW.reach) if cast.way else in_range(battle, unit, 2)

    centre = ask_spot(ref, battle, unit, cast.name, centres, 1)
    if centre is None or (cast.way and not _throw(ref, battle, unit, gift, centre)):
        return False
    ref.tell("aimed", what=cast.name, at=grid.name(centre))
    for other in within(battle, grid.square(centre, 1)):
        if other.side != unit.side:
            damage = _AT_CENTRE[min(3, gift.level) - 1] if other.at == centre else "2"
            afflict(ref, battle, unit, other, harm_mode(cast.name, damage), gift.level >= 3)
    return True


def _throw(ref: Referee, battle: Battle, unit: Unit, gift: Gift, centre: int) -> bool:
    band = _THROW.bands[: max(1, grid.distance(unit.at, centre))][-1]
    dice, steps = profile(unit).stats[Stat.SPIRIT] + gift.level, "NHU".index(band)
    return check(ref, battle, unit, "cast", dice, steps + battle.turn.dashed).passed


@AIMING.on(Status.EDGE)
def edge(battle: Battle, blow: Blow) -> None:
    if not blow.mode.attack.ranged:
        blow.spirit_bonus += max(0, blow.attacker.effects[Status.EDGE].amount)
