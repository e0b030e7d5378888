"""霊弾発射: 術+1 bolts, shared among the foes in sight."""

from collections.abc import Iterator

from gyoji.engine.questions import Split
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.blows import afflict
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift, foes_in_sight
from gyoji.games.exorcist.field import camps
from gyoji.games.exorcist.modes import harm_mode
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Skill


@WAYS.on(Art.BOLTS)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    engaged = grid.square(unit.at, 1) & camps(battle, unit)[1]
    if not engaged and foes_in_sight(battle, unit):
        yield Cast(Art.BOLTS, 1, replaces_attack=True)
        if Skill.BOLTS_SPLIT in gift.skills:
            yield Cast(Art.BOLTS, 1, Skill.BOLTS_SPLIT, replaces_attack=True)


@WORKS.on(Art.BOLTS)
def fire(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> None:
    bolts = gift.level + 1
    targets = sorted(foes_in_sight(battle, unit), key=lambda foe: grid.distance(unit.at, foe.at))
    if not targets:
        return
    names, at_nearest = [foe.name for foe in targets], [bolts] + [0] * (len(targets) - 1)
    shares = ref.ask(unit, lambda: Split("bolts", names, bolts, fallback=at_nearest))
    for target, share in zip(targets, shares, strict=True):
        if cast.way is Skill.BOLTS_SPLIT:
            for _ in range(share):
                afflict(ref, battle, unit, target, harm_mode(cast.name, "1"))
        elif share:
            each = 3 if share == bolts and Skill.BOLTS_JOINED in gift.skills else 2
            afflict(ref, battle, unit, target, harm_mode(cast.name, str(each * share)))
