"""霊弾発射: 術+1 bolts, shared among the foes in sight."""

from collections.abc import Iterator

from gyoji.engine.questions import Split
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill
from gyoji.games.exorcist.rules.blows import Blow, afflict
from gyoji.games.exorcist.rules.casting import (
    WAYS,
    WORKS,
    Cast,
    KnownArt,
    ask_origin,
    foes_in_sight,
)


@WAYS.on(Art.BOLTS)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer the bolts, unless a foe is next to the caster."""
    engaged = grid.square(unit.at, 1) & camps(state, unit)[1]
    if not engaged and foes_in_sight(state, unit):
        yield Cast(Art.BOLTS, 1, replaces_attack=True)
        if Skill.BOLTS_SPLIT in known.skills:
            yield Cast(Art.BOLTS, 1, Skill.BOLTS_SPLIT, replaces_attack=True)


@WORKS.on(Art.BOLTS)
def fire(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    """Share out the bolts. Each target evades theirs with one roll, or with 分割 one by one."""
    origin = ask_origin(ref, state, unit, cast, lambda at: len(foes_in_sight(state, unit, at)))
    targets = sorted(foes_in_sight(state, unit, origin), key=lambda t: grid.distance(origin, t.at))
    if not targets:
        return
    bolts, names = known.level + 1, [foe.name for foe in targets]
    at_nearest = [bolts] + [0] * (len(targets) - 1)
    shares = ref.ask(unit, lambda: Split("bolts", names, bolts, fallback=at_nearest))
    for target, share in zip(targets, shares, strict=True):
        aimed_at = target.at
        for damage in impacts(known, cast, share):
            if target.at == aimed_at:  # no bolt follows them to the respawn point
                afflict(ref, state, Blow(unit, target, harm_mode(cast.name, str(damage))))


def impacts(known: KnownArt, cast: Cast, share: int) -> list[int]:
    """The damage of each hit that this many bolts make on one target."""
    if cast.way is Skill.BOLTS_SPLIT or not share:
        return [1] * share
    joined = share == known.level + 1 and Skill.BOLTS_JOINED in known.skills
    return [share * (3 if joined else 2)]
