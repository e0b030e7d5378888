"""霊弾発射: 術+1 bolts, shared among the foes in sight."""

from collections.abc import Iterator

from gyoji.engine.questions import Split
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill
from gyoji.games.exorcist.rules.blows import afflict
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, foes_in_sight


@WAYS.on(Art.BOLTS)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    engaged = grid.square(unit.at, 1) & camps(state, unit)[1]
    if not engaged and foes_in_sight(state, unit):
        yield Cast(Art.BOLTS, 1, replaces_attack=True)
        if Skill.BOLTS_SPLIT in known.skills:
            yield Cast(Art.BOLTS, 1, Skill.BOLTS_SPLIT, replaces_attack=True)


@WORKS.on(Art.BOLTS)
def fire(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> None:
    bolts = known.level + 1
    targets = sorted(foes_in_sight(state, unit), key=lambda foe: grid.distance(unit.at, foe.at))
    if not targets:
        return
    names, at_nearest = [foe.name for foe in targets], [bolts] + [0] * (len(targets) - 1)
    shares = ref.ask(unit, lambda: Split("bolts", names, bolts, fallback=at_nearest))
    for target, share in zip(targets, shares, strict=True):
        if cast.way is Skill.BOLTS_SPLIT:
            for _ in range(share):
                afflict(ref, state, unit, target, harm_mode(cast.name, "1"))
        elif share:
            each = 3 if share == bolts and Skill.BOLTS_JOINED in known.skills else 2
            afflict(ref, state, unit, target, harm_mode(cast.name, str(each * share)))
