"""The game's words. A member's value is how a file spells it."""

from enum import IntEnum, StrEnum
from functools import lru_cache

from gyoji.text.message import Msg, Text

DESTROYED = 6  # the damage level 瀕死 / 機能停止
MORTAL = 5  # 致命傷
HEAVY = 3


@lru_cache(maxsize=1024)
def in_both(japanese: str, english: str) -> Text:
    """Name something in the reader's language, if it has a name in both."""
    return Msg("named", ja=japanese, en=english) if english else japanese


class Kind(StrEnum):
    """What a unit is."""

    PERSON = "人間"
    WALKER = "MW"
    CARRIER = "MC"


class Scale(StrEnum):
    """The size of a battlefield (MW-86), or of a hole in a structure."""

    WALKER = "MW"
    HUMAN = "人間"


class Species(StrEnum):
    """A person's species, which changes no stat (MW-10)."""

    ZEMNOOZAN = "ゼムノゥーザ人"
    EARTHIAN = "アーシアン"
    SYNCHRONIZER = "シンクロナイザー"
    BIOROID = "バイオロイド"


SPECIAL = (Species.SYNCHRONIZER, Species.BIOROID)


class Skill(StrEnum):
    """The skills that the rules name. The book has them all, and a table can add more."""

    MW_MELEE = "MW格闘"
    MW_SHOOTING = "MW射撃"
    MW_EVASION = "MW回避"
    HELM = "MC操舵"
    MELEE = "格闘"
    SHOOTING = "射撃"
    EVASION = "回避"
    ENDURANCE = "耐久力"
    COMMAND = "指揮/戦術"
    DETECTION = "索敵/感知"
    CONCEALMENT = "隠蔽"
    MEDICINE = "医療"
    MAINTENANCE = "整備"


ON_FOOT: dict[str, str] = {
    Skill.MW_MELEE: Skill.MELEE,
    Skill.MW_SHOOTING: Skill.SHOOTING,
    Skill.MW_EVASION: Skill.EVASION,
}


class Grade(IntEnum):
    """How a check turned out, from worst to best."""

    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL = 3


class Role(StrEnum):
    """A seat in a two-seater (MW-39), or a post on a carrier (MW-106)."""

    DRIVER = "操縦"
    GUNNER = "射撃"
    CAPTAIN = "艦長"
    HELMSMAN = "操舵手"
    WORKER = "作業員"


SEAT_ROLES = (Role.DRIVER, Role.GUNNER)
# What a member of a crew who has no name is called.
TITLES = {role: role.value for role in Role} | {Role.DRIVER: "操手", Role.GUNNER: "砲手"}


class Rank(StrEnum):
    """A frame's rank, which sets the price of most modifications."""

    C = "C"
    B = "B"
    A = "A"
    S = "S"


class Figure(StrEnum):
    """A number of a walker's that a modification can change."""

    MELEE = "格闘補正"
    SHOOTING = "射撃補正"
    MOBILITY = "運動性"
    ARMOUR = "装甲値"
    POWER = "パワー"
    PROFICIENCY = "必要熟練度"
    ACTIONS = "行動力補正"


class Modification(StrEnum):
    """The rows of the modification table."""

    MELEE = "格闘強化"
    SHOOTING = "射撃強化"
    MOBILITY = "運動性強化"
    ARMOUR = "装甲強化"
    POWER = "パワー強化"
    ACTIONS = "追加行動力"
    SLOT = "スロット追加"
    WEAPON_ARM = "武器腕"
    ARMS = "追加部位:腕"
    LEGS = "追加部位:脚"
    TREADS = "追加部位:無限軌道"
    STEALTH = "ステルス加工"
    HATCH = "脱出ハッチ"
    AIRTIGHT = "気密処理"
    REAR_SEAT = "複座操縦席"
    SYNCHRONIZER = "シンクロナイザー対応"


class Place(StrEnum):
    """A location on a body. A walker's head is its cockpit."""

    TORSO = "胴"
    HEAD = "頭"
    RIGHT_ARM = "右腕"
    LEFT_ARM = "左腕"
    RIGHT_ARM_2 = "右腕2"
    LEFT_ARM_2 = "左腕2"
    RIGHT_LEG = "右脚"
    LEFT_LEG = "左脚"
    RIGHT_LEG_2 = "右脚2"
    LEFT_LEG_2 = "左脚2"
    RIGHT_LEG_3 = "右脚3"
    LEFT_LEG_3 = "左脚3"


ARMS = tuple(place for place in Place if "ARM" in place.name)
LEGS = tuple(place for place in Place if "LEG" in place.name)


class Mount(StrEnum):
    """Where a part can be fitted."""

    HAND = "手持ち"
    BOTH_HANDS = "両手持ち"
    ARM = "腕"
    TORSO = "胴"
    HEAD = "頭"
    LEG = "脚"
    BOTH_ARMS = "両腕"
    BOTH_LEGS = "両脚"


class Band(StrEnum):
    """A weapon's range band (MW-131)."""

    CONTACT = "接"
    NEAR = "近"
    MIDDLE = "中"
    FAR = "遠"


class Feature(StrEnum):
    """What a rule looks for in a part or a unit. An attribute gives it (`data/traits.toml`)."""

    UNARMED = "素手"
    INTERCEPTS = "迎撃に使える"
    INTERCEPTED = "迎撃される"
    EXPLODES = "誘爆する"
    AREA = "範囲攻撃"
    INDIRECT = "間接砲撃"
    LINKER = "視界共有"
    LATCH = "装備ラッチ"
    HOVER = "ホバー"
    FLIGHT = "飛行"


class Defence(StrEnum):
    """The ways to stop a hit."""

    EVADE = "evade"
    PARRY = "parry"
    INTERCEPT = "intercept"
    BLOCK = "block"


class Environment(StrEnum):
    """Where the battle is fought (MW-46)."""

    ORDINARY = "通常"
    HIGH_ALTITUDE = "高空"
    DEEP_SEA = "深海"
    SPACE = "宇宙"


class Loss(StrEnum):
    """What a carrier loses with a section."""

    NOTHING = "なし"
    COMMAND = "行動力1"
    WEAPONS = "武器使用不能"
    HANGAR = "発着不能"
    MOVEMENT = "移動不能"
    SINKING = "撃沈"


class Boost(StrEnum):
    """What a timed modifier applies to."""

    HIT = "命中修正"
    DEFENCE = "防御修正"
    CHECKS = "全判定修正"
    GUIDED_FIRE = "指揮:命中"
    GUIDED_DEFENCE = "指揮:防御"


GUIDED = {Boost.HIT: Boost.GUIDED_FIRE, Boost.DEFENCE: Boost.GUIDED_DEFENCE}


class Gait(StrEnum):
    """How hard a walker is driven, for its use of fuel."""

    ORDINARY = "通常駆動"
    FULL_SPEED = "全力走行"
    COMBAT = "戦闘機動"
