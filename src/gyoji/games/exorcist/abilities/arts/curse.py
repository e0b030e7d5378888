"""呪祝詛詞: harm, corrode or bind one foe in sight, unless they resist."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.profile import PROFILE, Profile, profile
from gyoji.games.exorcist.model.state import Allegiance, ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill, Stat, Status
from gyoji.games.exorcist.rules.blows import Blow, land
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, foes_in_sight
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.moments import BEGUN, ENDED


@WAYS.on(Art.CURSE)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer each curse on each foe in sight. From 術 3 it keeps the attack."""
    for foe in foes_in_sight(state, unit):
        kinds = [None, Status.HOBBLED, *[Status.CORRODED] * foe.sheet.kaii]
        if Skill.CURSE_PUPPET in known.skills and not foe.sheet.boss:
            kinds.append(Status.PUPPET)
        yield from (Cast(Art.CURSE, 1, kind, foe, known.level < 3) for kind in kinds)


@WORKS.on(Art.CURSE)
def curse(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> bool:
    """Curse the target, unless they resist."""
    target = cast.target
    if not target or target.out:
        return False
    dice, steps = resistance(unit, known, target)
    if target.sheet.evades and check(ref, state, target, "resist", dice, steps, unit).passed:
        return False
    if unit.id not in target.cursed_by:
        target.cursed_by.append(unit.id)
    if isinstance(cast.way, Status):
        grant(ref, state, target, cast.way, unit, 1)
    else:
        land(ref, state, [Blow(unit, target, harm_mode(cast.name, "2"))])
    return True


def resistance(unit: Unit, known: KnownArt, target: Unit) -> tuple[int, int]:
    """The dice with which a target resists, and how many steps harder that is."""
    it, seeps = profile(target), Skill.CURSE_SEEP in known.skills and unit.id in target.cursed_by
    return it.stats[Stat.SPIRIT] + it.resist_spirit, (known.level >= 2) + seeps


@PROFILE.on(Status.CORRODED)
def corroded(it: Profile, amount: int) -> None:
    it.armour -= 2


@PROFILE.on(Status.HOBBLED)
def hobbled(it: Profile, amount: int) -> None:
    it.hobbled = True
    it.evasion -= 2


@BEGUN.on(Status.PUPPET)
def seize(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """傀儡: hand a fighter to the caster's side and seat."""
    master = state.fighter(unit.effects[Status.PUPPET].source)
    unit.true_allegiance = Allegiance(unit.side, unit.seat, unit.bot)
    unit.side, unit.seat, unit.bot = master.side, master.seat, master.bot


@ENDED.on(Status.PUPPET)
def release(ref: Referee, state: ExorcistState, unit: Unit) -> None:
    """Give a puppet back to their own side and seat."""
    if true := unit.true_allegiance:
        unit.side, unit.seat, unit.bot, unit.true_allegiance = true.side, true.seat, true.bot, None
