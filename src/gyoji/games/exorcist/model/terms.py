"""The game's words. A member's value is what a scenario file writes."""

from enum import IntEnum, StrEnum

from gyoji.text.message import Msg, term


def about(word: StrEnum) -> Msg:
    """One line on what an art, a skill, an effect or an item does."""
    return Msg(f"about.{term(word).key}")


class Stat(StrEnum):
    """A 能力値."""

    BODY = "体"
    SPIRIT = "霊"
    FINESSE = "巧"
    LORE = "術"


class Difficulty(IntEnum):
    """A check's difficulty, by the face that a die must reach."""

    KIDS = 2
    EASY = 3
    NORMAL = 4
    HARD = 5
    ULTRA_HARD = 6


class Build(StrEnum):
    """How a character's stats are settled."""

    FREE = "自由"
    POINTS = "ポイント"
    RANDOM = "ランダム"


class Art(StrEnum):
    """The 祓魔術 that are small games of their own. The others are definitions."""

    WALL = "加護防壁"
    SERVANT = "式神使役"
    SHAPING = "加護造形"
    GUISE = "異装纏怪"
    FORESIGHT = "後々先々"
    MIMICRY = "式素複製"
    GAMBLE = "六三目連"


class ArtTable(StrEnum):
    """The table on which an art is rolled."""

    EITHER = "どちらか"
    BASE = "基本"
    EXTRA = "追加"


class Form(StrEnum):
    """A 相 of 異装纏怪."""

    CLAW = "爪"
    WING = "翼"
    TAIL = "尾"
    HORN = "角"


class Omen(StrEnum):
    """An effect of 後々先々."""

    TO_ONE = "壱"
    TO_FOUR = "弐"
    NUDGE = "参"
    TO_SIX = "肆"
    TO_THREE = "伍"
    FLIP = "陸"


class Skill(StrEnum):
    """The skills that those arts read or grant."""

    TWO_SWORDS = "二刀流"
    SHARPSHOOTER = "シャープシューター"
    STEP_IN = "踏み込み"
    CHARGE = "斬り込み"
    WALL_LAUNCH = "加護防壁・翔"
    WALL_SPEAR = "加護防壁・鉾"
    SERVANT_SKILLED = "式神使役・技巧"
    SERVANT_SWAP = "式神使役・廻転"
    SHAPING_WIDE = "加護造形・拡"
    SHAPING_MIRROR = "加護造形・鏡"
    GUISE_MONSTER = "異装纏怪・怪相"
    GUISE_CHIMERA = "異装纏怪・鵺相"
    FORESIGHT_LONG = "後々先々・長"
    MIMICRY_PARALLEL = "式素複製・並列"
    MIMICRY_RECORD = "式素複製・録式"
    GAMBLE_PRESS = "六三目連・倍押"
    GAMBLE_DUEL = "六三目連・開帳"


class Item(StrEnum):
    """The gear that the rules or those arts name."""

    SMALL_MELEE = "小型近接祭具"
    MEDIUM_MELEE = "中型近接祭具"
    LARGE_MELEE = "大型近接祭具"
    MEDIUM_RANGED = "中型遠隔祭具"
    LARGE_RANGED = "大型遠隔祭具"
    WIRE = "攻撃用注連鋼縄"
    GREAT_WIRE = "攻撃用注連鋼縄・大"
    DOLL = "形代"
    PEG = "祓串"
    ROPE = "注連鋼縄"
    DECOY = "疑似穢二型"
    NAME_VEIL = "名伏"
    RELAY = "術延起点"
    BATTERY = "高容量充電池"


class Style(StrEnum):
    """A special way to attack with a weapon."""

    FLURRY = "連撃"
    PRECISE = "精密攻撃"
    HEAVY = "強攻撃"
    ALL_OUT = "全力攻撃"
    DOUBLE_TAP = "2回射撃"
    RAPID = "連射"
    RAPID_2 = "連射Ⅱ"
    SNIPE = "狙撃"
    THROWN = "投擲"
    CHARGED = "充電"
    PURE_FLAME = "浄炎"


class Trigger(StrEnum):
    """What an attack roll must show for bonus damage."""

    SIX = "6"
    SIXES = "6,6"
    FOUR = "4"


class Status(StrEnum):
    """The timed effects that those arts read."""

    CLAW = "爪"
    WING = "翼"
    TAIL = "尾"
    HORN = "角"
    GREAT_CLAW = "大爪"
    GREAT_WING = "大翼"
    GREAT_TAIL = "大尾"
    GREAT_HORN = "大角"
    MONSTROUS = "怪相"


class Ward(StrEnum):
    """What a 結界 does."""

    BLOCK = "障壁結界"
    MELT = "穢装融解"
    HINDER = "回避妨害"
    EXPOSE = "攻撃機会"


class Pool(StrEnum):
    """What damage is taken from."""

    HP = "体力"
    MP = "霊力"


class Prop(StrEnum):
    """A kind of object on the map."""

    BARRICADE = "バリケード"
    WALL = "防壁"


class Phase(StrEnum):
    """A part of a mission."""

    CREATION = "作成"
    EXPLORATION = "探索"
    COMBAT = "戦闘"
    DOWNTIME = "余暇"
