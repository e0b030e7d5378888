"""The exact odds of a check, and how each reaction would change them."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gyoji.dice.formula import chances
from gyoji.engine.abilities.verbs import Choose, Let
from gyoji.games.shinobigami.model.choices import Act, Flashback, Sway, Unleash, Use
from gyoji.games.shinobigami.model.grid import COLUMNS, HEIGHT, Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Cancel, Modify, Reroll, Succeed
from gyoji.games.shinobigami.model.ninpo.words import CHECK_STATS
from gyoji.games.shinobigami.model.situations import Action, Check
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, PASSING, Grade, InfoKind, Purpose, Tool
from gyoji.games.shinobigami.rules import checks, effects, ougi
from gyoji.games.shinobigami.rules.conditions import kit, scope


class Odds(Struct, frozen=True):
    """The chances that a check passes, and that it is a fumble."""

    passes: float
    fumbles: float = 0.0

    def toward(self, other: Odds, chance: float) -> Odds:
        """Blend in other odds, which hold with this chance."""
        passes = self.passes + chance * (other.passes - self.passes)
        return Odds(passes, self.fumbles + chance * (other.fumbles - self.fumbles))


SURE, HOPELESS, UNKNOWN = Odds(1.0), Odds(0.0), Odds(0.5)
_OF_GRADE = {grade: Odds(grade in PASSING, grade is Grade.FUMBLE) for grade in Grade}


@lru_cache(maxsize=4096)
def _of_dice(needed: int, special: int, fumble: int) -> Odds:
    by_grade, fumble = dict.fromkeys(Grade, 0.0), min(fumble, checks.HIGHEST_FUMBLE)
    for total, chance in chances("2D6").items():
        by_grade[checks.grade((total,), needed, special, fumble, ())] += chance
    return Odds(sum(by_grade[grade] for grade in PASSING), by_grade[Grade.FUMBLE])


def of_check(state: ShinobigamiState, check: Check) -> Odds:
    """Get the odds of a check as it stands: certain once it is rolled."""
    return _OF_GRADE[check.grade] if check.grade else of_new(state, replace(check))


def of_new(state: ShinobigamiState, check: Check) -> Odds:
    """Get the odds of an unrolled check that the bot has built, and so may change."""
    if check.subject.sakanagi:
        return HOPELESS
    checks.set_numbers(state, check)
    return _of_dice(check.target - check.bonus, check.special, check.fumble)


def check_with(ninja: Ninja, ninpo: Ninpo, purpose: Purpose, foe: Ninja | None = None) -> Check:
    """Build the check for a ninpo. A random skill is taken as the likeliest of its field."""
    skill: Skill = ninpo.skill or COLUMNS[FIELDS.index(ninpo.field or FIELDS[2])][HEIGHT // 2]
    action = Action.of(ninja, ninpo, [foe] if foe else ())
    return Check(ninja, foe, action, purpose=purpose, skill=skill)


def works(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> Odds:
    """Get the odds that a support ninpo takes effect."""
    return of_new(state, check_with(ninja, ninpo, Purpose.NINPO)) if ninpo.rolls else SURE


def unbroken(state: ShinobigamiState, ninja: Ninja, place: int) -> float:
    """Get the chance that no enemy who knows an ougi breaks it."""
    chance, info = 1.0, Info(InfoKind.OUGI, ninja.id, place)
    for other in state.fighters:
        if info in other.knows and other.present and not (other.out or other.side == ninja.side):
            chance *= 1 - of_new(state, ougi.break_check(state, other, ninja, place)).passes
    return chance


def after(state: ShinobigamiState, me: Ninja, check: Check, act: Act) -> Odds:
    """Get the odds that a check would have if `me` used this on it."""
    match act:
        case Sway(amount):
            return of_check(state, replace(check, bonus=check.bonus + amount))
        case Flashback(False):
            return of_check(state, replace(check, bonus=state.stand_ins.flashback_check))
        case Tool():
            return _rerolled(me, check)
        case Unleash(place) if check.roll:
            jammed = _read_again(state, me, replace(check, jams=check.jams + 1))
            return of_check(state, check).toward(jammed, unbroken(state, me, place))
        case Unleash(place):
            return Odds(unbroken(state, me, place))
        case Use(place):
            ninpo = kit(state, me).ninpo[place]
            changed = _after_ninpo(state, me, check, ninpo)
            return of_check(state, check).toward(changed, works(state, me, ninpo).passes)
    return of_check(state, check)


def _after_ninpo(state: ShinobigamiState, me: Ninja, check: Check, ninpo: Ninpo) -> Odds:
    check = replace(check)
    at = scope(state, me, ninpo, check, list(filter(None, [check.other_than(me)])))
    for effect in ninpo.due(ninpo.trigger):
        if effect.binds() or isinstance(effect, Choose | Let):
            break  # what follows depends on how that turns out
        if not at.holds(effect.when):
            continue
        if isinstance(effect, Succeed | Cancel):
            return SURE if isinstance(effect, Succeed) else HOPELESS
        if isinstance(effect, Reroll):
            return _rerolled(me, check)
        if isinstance(effect, Modify) and effect.stat in CHECK_STATS:
            effects.apply_to_check(check, at, effect)
    return _read_again(state, me, check) if check.roll else of_check(state, check)


def is_veiled(me: Ninja, check: Check) -> bool:
    """Whether the check's skill, and so its target, is a secret from `me`."""
    return check.insiders is not None and all(each.id != me.id for each in check.insiders)


def _rerolled(me: Ninja, check: Check) -> Odds:
    if is_veiled(me, check):
        return UNKNOWN
    return _of_dice(check.target - check.bonus, check.special, check.fumble)


def _read_again(state: ShinobigamiState, me: Ninja, check: Check) -> Odds:
    return UNKNOWN if is_veiled(me, check) else _OF_GRADE[checks.read(state, check)]
