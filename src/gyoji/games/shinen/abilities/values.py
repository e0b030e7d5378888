"""What an expression can read."""

from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.known import Shown, is_hidden
from gyoji.games.shinen.model.state import Character
from gyoji.games.shinen.model.terms import Ability, Condition, Gear
from gyoji.games.shinen.rules.checks import rating_of, skill_named
from gyoji.games.shinen.rules.powers import Happening

WORDS.kit = lambda state, who: who.sheet.kit


def _is_secret(at: Scope, who: Character, part: Shown) -> bool:
    """Whether reading it would let a menu tell of a closed sheet. A rule in play reads it."""
    in_play = at.referee or at.situation
    return not in_play and is_hidden(at.state, who, part, at.me.seat)


@WORDS.value("生命力", "life")
def life(at: Scope, who: Character) -> int:
    return who.life


@WORDS.value("精神力", "mind")
def mind(at: Scope, who: Character) -> int:
    return who.mind


@WORDS.value("最大生命力", "full_life")
def full_life(at: Scope, who: Character) -> int:
    return who.sheet.max_life


@WORDS.value("最大精神力", "full_mind")
def full_mind(at: Scope, who: Character) -> int:
    return who.sheet.max_mind


@WORDS.value("手札", "cards")
def cards(at: Scope, who: Character) -> int:
    return len(who.hand)


@WORDS.value("残り寿命", "years_left")
def years_left(at: Scope, who: Character) -> int:
    return who.years_left


@WORDS.value("状態", "conditions")
def conditions(at: Scope, who: Character) -> list[Condition]:
    return [each for each in Condition if getattr(who, each.name.lower())]


@WORDS.value("鎧", "armour")
def armour(at: Scope, who: Character) -> int | None:
    return None if _is_secret(at, who, Gear.ARMOUR) else sum(who.layers)


@WORDS.value("技能値", "rating")
def rating(at: Scope, who: Character, name: str) -> int | None:
    skill = skill_named(name)
    return None if _is_secret(at, who, skill) else rating_of(at.state, who, skill).value


def _register(stat: Ability) -> None:
    @WORDS.value(stat.value, stat.name.lower())
    def read(at: Scope, who: Character) -> int | None:
        return rating(at, who, stat.value)


for _stat in (Ability.PHYSIQUE, Ability.REFLEX, Ability.INTELLECT, Ability.WILL, Ability.SOCIETY):
    _register(_stat)


def _happening(at: Scope) -> Happening:
    return at.happening(Happening) or Happening()


@WORDS.value("技能", "skill")
def skill(at: Scope) -> str | None:
    check = _happening(at).check
    return check and str(check.skill)


@WORDS.value("達成値", "total")
def total(at: Scope) -> int | None:
    check = _happening(at).check
    return int(check.total) if check and check.roll else None


@WORDS.value("成功", "succeeded")
def succeeded(at: Scope) -> bool:
    check = _happening(at).check
    return bool(check and check.roll and check.succeeded)


@WORDS.value("精神攻撃", "mental")
def mental(at: Scope) -> bool:
    blow = _happening(at).blow
    return bool(blow and blow.mental)


@WORDS.value("ダメージ", "damage")
def damage(at: Scope) -> int:
    return _happening(at).damage
