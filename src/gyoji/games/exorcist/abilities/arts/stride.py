"""反閇歩法: a stronger, faster body for a while."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.profile import PROFILE, Profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill, Stat, Status
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt
from gyoji.games.exorcist.rules.damage import HP, heal, lose
from gyoji.games.exorcist.rules.effects import end, grant
from gyoji.games.exorcist.rules.moments import UPKEEP

KINDS = (Status.STRIDE, Status.VITAL, Status.RUIN)
_BY_SKILL = {Skill.STRIDE_VITAL: Status.VITAL, Skill.STRIDE_RUIN: Status.RUIN}


@WAYS.on(Art.STRIDE)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    yield Cast(Art.STRIDE, 1)
    yield from (Cast(Art.STRIDE, 1, kind) for s, kind in _BY_SKILL.items() if s in known.skills)


@WORKS.on(Art.STRIDE)
def stride(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Begin one kind of stride, in place of any other. Its upkeep applies at once."""
    kind = cast.way if isinstance(cast.way, Status) else Status.STRIDE
    for other in KINDS:
        if other is not kind:
            end(ref, state, unit, other)
    grant(ref, state, unit, kind, unit, known.level)
    for handler in UPKEEP.among([kind]):
        handler(ref, state, unit)


@PROFILE.on(Status.STRIDE, Status.VITAL)
def strengthened(it: Profile, amount: int) -> None:
    it.stats[Stat.BODY] += 3
    it.move += 2


@PROFILE.on(Status.RUIN)
def overdriven(it: Profile, amount: int) -> None:
    it.stats[Stat.BODY] += 5
    it.move += 3


@UPKEEP.on(Status.VITAL)
def mend(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    heal(ref, unit, HP, 2)


@UPKEEP.on(Status.RUIN)
def wear(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    lose(ref, state, unit, HP, 2)
