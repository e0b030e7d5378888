"""What an expression can read: people, their numbers, the roll in hand and the options."""

from collections.abc import Callable

from gyoji.engine.abilities.scope import Scope
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.state import Warrior
from gyoji.games.taiga.model.terms import Basic, Ground, Procedure, RollKind, Stat, Status
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.field import foes_at_hand, friends_at_hand, within_reach, wounded
from gyoji.games.taiga.rules.situations import Blow, Clash, Harm, Plainly, Throw, Using
from gyoji.games.taiga.rules.values import current, rows_between

# Each option that a definition can name, in Japanese; its key is its English name.
_OPTIONS = {
    "base_hp": "基本HP",
    "finisher_factor": "必殺技の倍率",
    "iron_wall_factor": "鉄壁の倍率",
    "acrobatics_factor": "軽わざの倍率",
    "chant_factor": "詠唱の倍率",
    "cheer_bonus": "応援の修正",
    "enchant_bonus": "魔力付与の修正",
    "magic_shield_bonus": "魔力盾の修正",
    "knack_bonus": "役立つスキルの修正",
    "grit_percent": "不屈の割合",
    "heal_dice": "治癒のダイス数",
    "summon_hp_factor": "召喚獣のHP倍率",
    "pet_stat": "ペットの能力値",
    "pet_hp": "ペットのHP",
    "haggle_percent": "商談の値引き",
    "cover_spends_use": "同じ列でも消費",
    "charm_by_total": "魅了は達成値",
}
_NUMBERS = {
    "hp": ("HP", "hp"),
    "most_hp": ("最大HP", "max_hp"),
    "row": ("列", "row"),
    "actions": ("行動権", "actions"),
    "moves": ("移動権", "moves"),
    "initiative": ("イニシアチブ", "initiative"),
}
_CONDITIONS = {
    "flying": ("飛行中", "flying"),
    "riding": ("騎乗中", "riding"),
    "carrying": ("騎乗されている", "ridden"),
    "hidden": ("隠密中", "hidden"),
    "off_field": ("戦域外", "off_field"),
}
# The words whose value, in a roll that is only planned, a warrior's kit and stats settle.
STEADY = frozenset(
    (*_OPTIONS.values(), *Stat, *RollKind, *Ground, "最大", "最小", "基本値", "地形")
)
STEADY |= {"自分", "判定の種類", "使う能力値", "防具の値", "目標数"}


def _option(field: str) -> Callable[[Scope], int]:
    def option(at: Scope) -> int:
        return int(getattr(at.state.options, field))

    return option


def _number(field: str) -> Callable[[Scope, Warrior], int]:
    def number(at: Scope, who: Warrior) -> int:
        return int(getattr(who, field))

    return number


def _condition(field: str) -> Callable[[Scope, Warrior], bool]:
    def condition(at: Scope, who: Warrior) -> bool:
        return bool(getattr(who, field))

    return condition


def _is_secret(at: Scope, who: Warrior) -> bool:
    """Whether reading a closed sheet would show in what is on offer."""
    offering = at.referee is None and at.recipient is None
    return offering and bool(at.state.is_closed(who, at.me.seat))


def _stat(stat: Stat) -> Callable[[Scope, Warrior], int | None]:
    def score(at: Scope, who: Warrior) -> int | None:
        if isinstance(at.situation, Plainly):
            return who.stats[stat]
        return None if _is_secret(at, who) else current(at.state, who, stat)

    return score


for _key, _name in _OPTIONS.items():
    WORDS.value(_name, _key)(_option(_key))
for _key, _names in _NUMBERS.items():
    WORDS.value(*_names)(_number(_key))
for _key, _names in _CONDITIONS.items():
    WORDS.value(*_names)(_condition(_key))
for _each in Stat:
    WORDS.value(_each.value, _each.name.lower())(_stat(_each))


@WORDS.value("基本値", "base")
def base(at: Scope, who: Warrior, stat: Stat) -> int | None:
    return None if _is_secret(at, who) else who.stats[stat]


@WORDS.value("状態", "statuses")
def statuses(at: Scope, who: Warrior) -> list[Status]:
    return list(who.effects)


@WORDS.value("強さ", "strength")
def strength(at: Scope, who: Warrior, status: Status) -> int:
    return who.effects[status].amount if status in who.effects else 0


@WORDS.value("飛べる", "can_fly")
def can_fly(at: Scope, who: Warrior) -> bool:
    if who.flying or Status.WINGS in who.effects:
        return True
    ways = kit_of(at.state, who).doing.get(Procedure.FLY, ())
    return any(m.name != Basic.TAKE_OFF and who.can_pay(m) for m in ways) and not _is_secret(
        at, who
    )


@WORDS.value("距離", "distance")
def distance(at: Scope, who: Warrior) -> int:
    return rows_between(at.me, who)


@WORDS.value("地形", "ground")
def ground(at: Scope) -> Ground | None:
    found: Ground | None = at.state.ground
    return found


# People. No word gives anyone in hiding, and only one crosses the field's edge (HR-31).


@WORDS.value("目標", "target")
def target(at: Scope) -> Warrior | None:
    found: Warrior | None = at.target or at.other
    return found


@WORDS.value("敵", "enemies")
def enemies(at: Scope) -> list[Warrior]:
    return foes_at_hand(at.state, at.me)


@WORDS.value("射程内の敵", "enemies_in_reach")
def enemies_in_reach(at: Scope) -> list[Warrior]:
    return within_reach(at.state, at.me, plain=isinstance(at.situation, Plainly))


@WORDS.value("戦域外も含む敵", "enemies_anywhere")
def enemies_anywhere(at: Scope) -> list[Warrior]:
    return list(at.state.foes(at.me))


@WORDS.value("仲間", "party")
def party(at: Scope) -> list[Warrior]:
    """Oneself and the standing allies."""
    return friends_at_hand(at.state, at.me)


@WORDS.value("味方", "allies")
def allies(at: Scope) -> list[Warrior]:
    return [who for who in party(at) if who.id != at.me.id]


@WORDS.value("負傷者", "wounded")
def the_wounded(at: Scope) -> list[Warrior]:
    return wounded(at.state, at.me)


@WORDS.value("全員", "everyone", "anyone", "誰でも")
def everyone(at: Scope) -> list[Warrior]:
    return party(at) + enemies(at)


@WORDS.value("自分以外", "others")
def others(at: Scope) -> list[Warrior]:
    return allies(at) + enemies(at)


# The roll in hand.


def _throw(at: Scope) -> Throw | None:
    """Find one's own roll in what is happening, or else anyone's."""
    layer = innermost = at.happening(Throw)
    while isinstance(layer, Throw) and layer.subject is not at.me:
        layer = layer.within  # type: ignore[assignment]
    return layer if isinstance(layer, Throw) else innermost


@WORDS.value("判定の種類", "roll")
def roll_kind(at: Scope) -> RollKind | None:
    return throw.kind if (throw := _throw(at)) else None


@WORDS.value("使う能力値", "stat")
def stat_used(at: Scope) -> Stat | None:
    return throw.stat if (throw := _throw(at)) else None


@WORDS.value("攻撃の能力値", "attack_stat")
def attack_stat(at: Scope) -> Stat | None:
    return blow.stat if (blow := at.happening(Blow)) else None


@WORDS.value("目標数", "target_count")
def target_count(at: Scope) -> int:
    return len(throw.against) if (throw := _throw(at)) else len(at.targets)


@WORDS.value("達成値", "total")
def total(at: Scope) -> int:
    rolled = _throw(at) or at.happening(Using)
    return rolled.total if rolled else 0


@WORDS.value("達成値の差", "margin")
def margin(at: Scope) -> int:
    """By how much an attack beat its defence, or a skill's check its target."""
    if (clash := at.happening(Clash)) and (blow := at.happening(Blow)):
        return blow.total - clash.total
    return using.margin if (using := at.happening(Using)) else 0


@WORDS.value("ダメージ", "damage")
def damage(at: Scope) -> int:
    return harm.amount if (harm := at.happening(Harm)) else 0


@WORDS.value("ファンブル", "fumbled")
def fumbled(at: Scope) -> bool:
    return bool((clash := at.happening(Clash)) and clash.fumbled)


@WORDS.value("必中", "sure_hit")
def sure_hit(at: Scope) -> bool:
    return bool((blow := at.happening(Blow)) and blow.sure_hit)


@WORDS.value("魔法扱い", "magical")
def magical(at: Scope) -> bool:
    return bool((blow := at.happening(Blow)) and blow.magical)


@WORDS.value("落下", "fall")
def fall(at: Scope) -> bool:
    return bool((blow := at.happening(Blow)) and blow.fall)


@WORDS.value("防具の値", "armour")
def armour(at: Scope) -> int:
    """One's own armour's bonus for the stat that one is rolling."""
    item, stat = kit_of(at.state, at.me).armour, stat_used(at)
    return (item and stat and item.bonus(stat)) or 0


@WORDS.value("盾かざしの値", "shield")
def shield(at: Scope) -> int:
    item = kit_of(at.state, at.me).shield
    if item is None:
        return 0
    return int(at.state.options.shield_bonus) if item.guard is None else item.guard
