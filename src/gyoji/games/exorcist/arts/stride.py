"""反閇歩法: a stronger, faster body for a while."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift
from gyoji.games.exorcist.damage import HP, heal, lose
from gyoji.games.exorcist.effects import end, grant
from gyoji.games.exorcist.moments import PROFILE, UPKEEP
from gyoji.games.exorcist.profile import Profile
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Skill, Stat, Status

KINDS = (Status.STRIDE, Status.VITAL, Status.RUIN)
_BY_SKILL = {Skill.STRIDE_VITAL: Status.VITAL, Skill.STRIDE_RUIN: Status.RUIN}


@WAYS.on(Art.STRIDE)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    yield Cast(Art.STRIDE, 1)
    yield from (Cast(Art.STRIDE, 1, kind) for s, kind in _BY_SKILL.items() if s in gift.skills)


@WORKS.on(Art.STRIDE)
def stride(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> None:
    kind = cast.way if isinstance(cast.way, Status) else Status.STRIDE
    for other in KINDS:
        if other is not kind:
            end(ref, battle, unit, other)
    grant(ref, battle, unit, kind, unit, gift.level)
    for handler in UPKEEP.among([kind]):
        handler(ref, battle, unit)


@PROFILE.on(Status.STRIDE, Status.VITAL)
def strengthened(it: Profile, amount: int) -> None:
    it.stats[Stat.BODY] += 3
    it.move += 2


@PROFILE.on(Status.RUIN)
def overdriven(it: Profile, amount: int) -> None:
    it.stats[Stat.BODY] += 5
    it.move += 3


@UPKEEP.on(Status.VITAL)
def mend(ref: Referee, battle: Battle, unit: Unit) -> None:
    heal(ref, unit, HP, 2)


@UPKEEP.on(Status.RUIN)
def wear(ref: Referee, battle: Battle, unit: Unit) -> None:
    lose(ref, battle, unit, HP, 2)
