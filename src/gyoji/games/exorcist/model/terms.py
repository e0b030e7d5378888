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
    """The twelve 祓魔術, each six in the order of their 1D6 table (EX-02)."""

    WALL = "加護防壁"
    STRIDE = "反閇歩法"
    BURST = "霊力放出"
    BOLTS = "霊弾発射"
    CURSE = "呪祝詛詞"
    SERVANT = "式神使役"
    SHAPING = "加護造形"
    GUISE = "異装纏怪"
    PRAYER = "術絡祈祷"
    FORESIGHT = "後々先々"
    MIMICRY = "式素複製"
    GAMBLE = "六三目連"
    六三目蓮 = "六三目連"  # as the page's table spells it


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
    """A general skill, or an art's extension skill."""

    MELEE = "白兵戦適性"
    MARKSMAN = "射撃戦適性"
    VERSATILE = "汎用祭具適性"
    TOUGH = "強靭身体"
    WARDED = "被呪耐性"
    MOBILE = "機動戦適性"
    NIMBLE = "回避体術"
    TWO_SWORDS = "二刀流"
    SHARPSHOOTER = "シャープシューター"
    STEP_IN = "踏み込み"
    CHARGE = "斬り込み"
    WALL_LAUNCH = "加護防壁・翔"
    WALL_SPEAR = "加護防壁・鉾"
    STRIDE_VITAL = "反閇歩法・活身"
    STRIDE_RUIN = "反閇歩法・壊身"
    BURST_THROW = "霊力放出・投"
    BURST_EDGE = "霊力放出・凝"
    BOLTS_SPLIT = "霊弾発射・分割"
    BOLTS_JOINED = "霊弾発射・結合"
    CURSE_PUPPET = "呪祝詛詞・傀儡"
    CURSE_SEEP = "呪祝詛詞・浸透"
    SERVANT_SKILLED = "式神使役・技巧"
    SERVANT_SWAP = "式神使役・廻転"
    SHAPING_WIDE = "加護造形・拡"
    SHAPING_MIRROR = "加護造形・鏡"
    GUISE_MONSTER = "異装纏怪・怪相"
    GUISE_CHIMERA = "異装纏怪・鵺相"
    PRAYER_HEAL = "術絡祈祷・癒"
    PRAYER_LAW = "術絡祈祷・律"
    FORESIGHT_LONG = "後々先々・長"
    FORESIGHT_SHORT = "後々先々・短"
    MIMICRY_PARALLEL = "式素複製・並列"
    MIMICRY_RECORD = "式素複製・録式"
    GAMBLE_PRESS = "六三目連・倍押"
    GAMBLE_DUEL = "六三目連・開帳"


class Item(StrEnum):
    """A weapon or a supply."""

    SMALL_MELEE = "小型近接祭具"
    MEDIUM_MELEE = "中型近接祭具"
    LARGE_MELEE = "大型近接祭具"
    SPIRIT_MELEE = "霊的近接祭具"
    SMALL_RANGED = "小型遠隔祭具"
    MEDIUM_RANGED = "中型遠隔祭具"
    LARGE_RANGED = "大型遠隔祭具"
    SPIRIT_RANGED = "霊的遠隔祭具"
    WIRE = "攻撃用注連鋼縄"
    GREAT_WIRE = "攻撃用注連鋼縄・大"
    LIGHT_SHIELD = "神防盾・軽"
    HEAVY_SHIELD = "神防盾・重"
    CLEAVER = "電子妖刀・牙折包丁"
    ART_BREAKER = "対式法近接祭具"
    SPIRIT_MELEE_2 = "霊的近接祭具・改"
    MAGNUM = "大口径小型遠隔祭具"
    LAUNCHER = "炸裂式遠隔祭具"
    FLAMER = "浄炎放射器"
    MEDIUM_RANGED_2 = "中型遠隔祭具Ⅱ"
    SPIRIT_RANGED_2 = "霊的遠隔祭具・改"
    DOLL = "形代"
    PEG = "祓串"
    ROPE = "注連鋼縄"
    DECOY = "疑似穢二型"
    NAME_VEIL = "名伏"
    MEDKIT = "医霊器具"
    GRENADE = "呪瘤檀"
    RELAY = "術延起点"
    TALISMAN = "医霊執符"
    BATTERY = "高容量充電池"
    SILVER_PEG = "銀製祓串"
    FLASHBANG = "加護フラッシュバンⅠ型"
    RACK = "携行祭具殿"


class Garb(StrEnum):
    """A 狩衣."""

    LIGHT = "軽装"
    MEDIUM = "中装"
    HEAVY = "重装"
    LIGHT_2 = "軽装・改"
    MEDIUM_2 = "中装・改"
    HEAVY_2 = "重装・改"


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


class Quirk(StrEnum):
    """What an attack does besides its damage."""

    PULL = "引き寄せ"
    SEAL = "術封じ"
    QUICKDRAW = "抜き撃ち"
    SUPPRESS = "制圧"
    DRAIN = "回避削り"
    SILVER = "界異特効"


class Status(StrEnum):
    """A timed effect."""

    STRIDE = "反閇"
    VITAL = "活身"
    RUIN = "壊身"
    EDGE = "凝"
    CORRODED = "穢装低下"
    HOBBLED = "呪縛"
    PUPPET = "傀儡"
    CLAW = "爪"
    WING = "翼"
    TAIL = "尾"
    HORN = "角"
    GREAT_CLAW = "大爪"
    GREAT_WING = "大翼"
    GREAT_TAIL = "大尾"
    GREAT_HORN = "大角"
    MONSTROUS = "怪相"
    KEEN = "祈祷・攻撃"
    GUARDED = "祈祷・装甲"
    ALERT = "祈祷・回避"
    LAW = "律"
    GLIMPSE = "短"
    VEILED = "名伏中"
    DAZZLED = "閃光"
    SEALED = "封術"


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
