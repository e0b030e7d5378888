"""The game's words. Files use the Japanese values."""

from enum import StrEnum
from functools import cache

from gyoji.text.message import Msg


class Stat(StrEnum):
    """The three abilities of a character."""

    VALOUR = "武勇"
    AGILITY = "機敏"
    SPIRIT = "精神"


class Calling(StrEnum):
    """A character's class."""

    FIGHTER = "闘士"
    KNIGHT = "騎士"
    SWORDSMAN = "剣士"
    THIEF = "盗賊"
    HUNTER = "狩人"
    MAGE = "魔術師"
    SAGE = "賢者"
    PRIEST = "神官"
    CITIZEN = "市民"
    ENTERTAINER = "芸人"


class People(StrEnum):
    """A character's people, which adds to their starting stats."""

    RAKUSEN = "ラクセン人"
    SHIBA = "シバ人"
    WASTELANDER = "荒野人"
    EASTERNER = "東夷"
    FAIRY = "小妖精"
    WINGED = "有翼人"
    HOBBIT = "ホビット"
    ELF = "エルフ"
    DWARF = "ドワーフ"
    GIANT = "巨人"


class Skill(StrEnum):
    """The 51 skills that the page lists."""

    FINISHER = "必殺技"
    GRIT = "不屈"
    COUNTER = "カウンター"
    IRON_WALL = "鉄壁"
    IRON_ARM = "鉄腕"
    TWO_BLADES = "二刀流"
    STUN = "スタン"
    SACRIFICE = "自己犠牲"
    CHARGE = "突撃"
    SWEEP = "なぎ払い"
    DISCOVER = "発見"
    SHOOT = "射撃"
    STEAL = "盗み"
    VITALS = "急所"
    FLURRY = "連続行動"
    DODGE = "回避"
    STEALTH = "隠密"
    LOCKPICK = "鍵開け"
    TRAP = "トラップ"
    DISGUISE = "変装"
    ACROBATICS = "軽わざ"
    SECOND_SIGHT = "霊的視力"
    HEAL = "治癒魔法"
    REVIVE = "再生魔法"
    BOLT = "投射魔法"
    BLAST = "範囲魔法"
    CHANT = "詠唱"
    SUMMON = "召喚魔法"
    ENCHANT = "魔力付与"
    MAGIC_SHIELD = "魔力盾"
    BARRIER = "結界魔法"
    ILLUSION = "幻覚"
    TELEPATHY = "念話"
    TELEPORT = "転移魔法"
    CHEER = "応援"
    SAILING = "船乗り"
    RIDE = "騎乗"
    SURVIVAL = "サバイバル"
    PET = "ペット"
    CHARM = "魅了"
    VIRTUE = "人徳"
    INTIMIDATE = "威圧"
    HOUSEWORK = "家事"
    LORE = "百科事典"
    PERFORM = "芸能"
    ITEM_BAG = "アイテム袋"
    HAGGLE = "商談"
    WEALTH = "資産"
    FLIGHT = "飛行"
    SHAPESHIFT = "変身"
    SWIM = "水中行動"


class Basic(StrEnum):
    """What can be done in a turn or as a reaction, besides using a skill by its own name."""

    END = "手番終了"
    DELAY = "遅延"
    BIDE = "様子を見る"
    SEARCH = "捜索"
    TAKE_OFF = "離陸"
    LAND = "着地"
    DISMOUNT = "下馬"
    UNSHIFT = "変身解除"
    THROW_RIDER = "落馬誘発"
    DISARM = "トラップ解除"
    RAISE_SHIELD = "盾かざし"
    SOFTEN = "ダメージ半減"
    STAY_UP = "行動不能キャンセル"


class Status(StrEnum):
    """An effect that a warrior can be under."""

    CHARGE = "突撃"
    RECOIL = "突撃の反動"
    STUNNED = "スタン"
    COWED = "行動権喪失"
    POISON = "毒"
    ROWLESS = "隊列消失"
    IRON_WALL = "鉄壁"
    ACROBATICS = "軽わざ"
    CHANT = "詠唱"
    ENCHANT = "魔力付与"
    MAGIC_SHIELD = "魔力盾"
    CHEER = "応援"
    CHARMED = "魅了"
    WINGS = "飛行可能"
    FADING = "消滅まで"
    SHIELD_RAISED = "盾かざし済み"
    ATTACK_PLUS = "攻撃+"
    TOTAL_PLUS = "達成値+"
    DAMAGE_PLUS = "ダメージ+"
    EXTRA_DAMAGE = "追加ダメージ"


class Grade(StrEnum):
    """Whether the dice of a roll made a critical or a fumble."""

    PLAIN = "通常"
    CRITICAL = "クリティカル"
    FUMBLE = "ファンブル"


class ItemKind(StrEnum):
    """What an item is. One of each kind but goods can be equipped."""

    WEAPON = "武器"
    ARMOUR = "防具"
    SHIELD = "盾"
    ACCESSORY = "装飾品"
    GOODS = "道具"


class Ground(StrEnum):
    """Terrain that hampers those without the matching skill."""

    STORM = "悪天候"
    WATER = "水中"
    DECK = "船上"


class Timing(StrEnum):
    """When an art is used."""

    ATTACK = "攻撃時"
    ACTION = "行動"
    INSTANT = "即時"


class Role(StrEnum):
    """Whether a warrior is a character, or something that a skill brought in."""

    PERSON = "人物"
    PET = "ペット"
    SUMMON = "召喚獣"
    BARRIER = "結界"


class Phase(StrEnum):
    """Where play stands within a round, or outside a fight."""

    FREE_PLAY = "戦闘外"
    OPENING = "イニシアチブ前"
    INITIATIVE = "イニシアチブ"
    TURNS = "手番"


STATS = tuple(Stat)
SPELLS = (Status.CHANT, Status.ENCHANT, Status.MAGIC_SHIELD)
AT_HOME = {Ground.STORM: Skill.SURVIVAL, Ground.WATER: Skill.SWIM, Ground.DECK: Skill.SAILING}
# Skills that help a check outside the fight's own procedures.
CHECK_SKILLS = (
    Skill.LOCKPICK,
    Skill.DISGUISE,
    Skill.SECOND_SIGHT,
    Skill.SAILING,
    Skill.SURVIVAL,
    Skill.VIRTUE,
    Skill.HOUSEWORK,
    Skill.LORE,
    Skill.SWIM,
    Skill.DISCOVER,
)


@cache
def help_for(what: Skill | Basic) -> Msg:
    """The line of help for a skill."""
    return Msg(f"help.{what.name.lower()}")
