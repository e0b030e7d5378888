"""呪祝詛詞: harm, corrode or bind one foe in sight, unless they resist."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.blows import Blow, land
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift, foes_in_sight
from gyoji.games.exorcist.checks import check
from gyoji.games.exorcist.effects import grant
from gyoji.games.exorcist.modes import harm_mode
from gyoji.games.exorcist.moments import BEGUN, ENDED, PROFILE
from gyoji.games.exorcist.profile import Profile, profile
from gyoji.games.exorcist.state import Allegiance, Battle, Unit
from gyoji.games.exorcist.terms import Art, Skill, Stat, Status


@WAYS.on(Art.CURSE)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    for foe in foes_in_sight(battle, unit):
        kinds = [None, Status.HOBBLED, *[Status.CORRODED] * foe.sheet.kaii]
        if Skill.CURSE_PUPPET in gift.skills and not foe.sheet.boss:
            kinds.append(Status.PUPPET)
        yield from (Cast(Art.CURSE, 1, kind, foe, gift.level < 3) for kind in kinds)


@WORKS.on(Art.CURSE)
def curse(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> bool:
    target = cast.target
    if not target or target.out or _resists(ref, battle, unit, gift, target):
        return False
    if unit.id not in target.cursed_by:
        target.cursed_by.append(unit.id)
    if isinstance(cast.way, Status):
        grant(ref, battle, target, cast.way, unit, 1)
    else:
        land(ref, battle, Blow(unit, target, harm_mode(cast.name, "2")))
    return True


def _resists(ref: Referee, battle: Battle, unit: Unit, gift: Gift, target: Unit) -> bool:
    if not target.sheet.evades:
        return False
    it = profile(target)
    steps = (gift.level >= 2) + (Skill.CURSE_SEEP in gift.skills and unit.id in target.cursed_by)
    dice = it.stats[Stat.SPIRIT] + it.resist_spirit
    return check(ref, battle, target, "resist", dice, steps, unit).passed


@PROFILE.on(Status.CORRODED)
def corroded(it: Profile, amount: int) -> None:
    it.armour -= 2


@PROFILE.on(Status.HOBBLED)
def hobbled(it: Profile, amount: int) -> None:
    it.hobbled = True
    it.evasion -= 2


@BEGUN.on(Status.PUPPET)
def seize(ref: Referee, battle: Battle, unit: Unit) -> None:
    master = battle.fighter(unit.effects[Status.PUPPET].source)
    unit.true_allegiance = Allegiance(unit.side, unit.seat, unit.bot)
    unit.side, unit.seat, unit.bot = master.side, master.seat, master.bot


@ENDED.on(Status.PUPPET)
def release(ref: Referee, battle: Battle, unit: Unit) -> None:
    if true := unit.true_allegiance:
        unit.side, unit.seat, unit.bot, unit.true_allegiance = true.side, true.seat, true.bot, None
