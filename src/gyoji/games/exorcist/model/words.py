"""The words in which a definition says what it is, when it works and what it changes."""

from enum import StrEnum

from gyoji.engine.abilities.vocabulary import Vocabulary


class Kind(StrEnum):
    """What a definition is."""

    SKILL = "スキル"
    ART = "祓魔術"
    WAY = "用法"  # of casting an art, which all who have the art know
    WEAPON = "攻性祭具"
    GARB = "狩衣"
    SUPPLY = "支給装備"
    STANDARD = "標準装備"  # issued to every exorcist
    STATUS = "状態"
    QUIRK = "特性"  # of an attack


class When(StrEnum):
    """A trigger. One of an attack is the attacker's, and one of damage is the victim's."""

    ALWAYS = "常時"
    TURN = "手番"  # chosen from the turn's menu
    FIGHT_START = "戦闘の開始時"
    TURN_START = "手番の開始時"
    BEFORE_ATTACK = "攻撃判定の前"
    AFTER_ATTACK = "攻撃判定の後"
    EVADED = "回避された時"
    LANDED = "命中した後"
    FELLED = "倒した時"
    BEFORE_DAMAGE = "ダメージを受ける前"
    HURT = "ダメージを受けた後"


REACTIONS = (When.BEFORE_ATTACK, When.BEFORE_DAMAGE, When.HURT)  # at which a use can be chosen


class Span(StrEnum):
    """How long something lasts, or how soon its uses come back."""

    TURN = "手番"
    OWN_TURN = "次の手番まで"
    ROUND = "ターン"
    FIGHT = "戦闘"
    MISSION = "任務"


class Aim(StrEnum):
    """How something used on one's turn finds its targets."""

    NOBODY = "なし"
    ONE = "一体"
    AROUND = "周囲"  # any of those in reach
    SHARED = "配分"
    SQUARE = "マス"  # all within a radius of it
    VACANT = "空きマス"


class Attribute(StrEnum):
    """A number that 修正 changes. A difficulty is in steps, and a ban holds from 1."""

    # Fixed for as long as a skill, a piece of gear or a 状態 is had.
    BODY = "体"
    SPIRIT = "霊"
    FINESSE = "巧"
    LORE = "術"
    HP = "体力上限"
    MP = "霊力上限"
    MOVE_CAP = "機動力の上限"
    MELEE = "近接ダイス"
    RANGED = "遠隔ダイス"
    FLURRY = "連撃ダイス"
    DUAL = "両手利きの難易度"
    DASH = "戦術機動の難易度"
    STEP_IN = "踏み込める距離"
    RESIST_BODY = "体の抵抗ダイス"
    RESIST_SPIRIT = "霊の抵抗ダイス"
    CARRY = "所持上限"
    SEALED = "発動判定の禁止"
    ARTLESS = "祓魔術の禁止"
    CONTROLLED = "術者に操られる"
    TWICE = "二度振り"  # of attack and evasion checks, both ways; the bearer picks
    # These can also have a condition or a duration.
    MOVE = "機動力"
    EVASION = "回避ダイス"
    ARMOUR = "装甲"
    SPIRIT_CUT = "霊的ダメージの軽減"
    CAST_DICE = "発動ダイス"
    # Of one blow: its attacker's, and then its target's.
    ATTACK_DICE = "攻撃ダイス"
    ATTACK_STEPS = "攻撃の難易度"
    DAMAGE = "ダメージ"
    SPIRIT_DAMAGE = "追加の霊的ダメージ"
    EVASION_STEPS = "回避の難易度"
    DAMAGE_TAKEN = "受けるダメージ"


FIXED = tuple(Attribute)[: tuple(Attribute).index(Attribute.MOVE)]
# The field of a blow that each changes.
OF_AN_ATTACKER = {
    Attribute.ATTACK_DICE: "dice",
    Attribute.ATTACK_STEPS: "steps",
    Attribute.DAMAGE: "bonus",
    Attribute.SPIRIT_DAMAGE: "spirit_bonus",
}
OF_A_TARGET = {Attribute.EVASION_STEPS: "evasion_steps", Attribute.DAMAGE_TAKEN: "taken"}

WORDS = Vocabulary(always=When.ALWAYS, lasts=Span.TURN)
