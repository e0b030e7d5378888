"""The game's words. Files use the Japanese values."""

from enum import StrEnum
from functools import lru_cache

from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.text.message import Msg, Text, term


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
    """The names of the page's 51 skills. What they do is in `data/skills.toml`."""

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
    """When a skill is used, or when an effect happens."""

    ALWAYS = "常時"
    # Its holder chooses to use it.
    ACTION = "行動"
    MOVE = "予備行動"
    FREE = "手番中"
    INSTANT = "即時"
    OPENING = "イニシアチブ前"
    ATTACK = "攻撃時"
    ATTACK_ROLLED = "攻撃判定後"
    EVASION = "防御前"
    DEFENCE = "防御時"
    REACTION = "防御判定後"
    CHECK = "判定時"
    PURCHASE = "購入時"
    # It works by itself.
    FIGHT_START = "戦闘開始時"
    TURN_START = "手番開始時"
    MOVED = "移動後"
    ROLLED = "ダイスを振った後"
    HIT = "命中時"
    WOUNDING = "ダメージを与えた後"
    HURT = "ダメージを受けた後"
    AFTER_ATTACK = "攻撃後"
    ROUND_END = "ターン終了時"


class Duration(StrEnum):
    """How long an effect lasts. The round in which it begins is its first."""

    ROUND = "ターン"
    TWO_ROUNDS = "2ターン"
    THREE_ROUNDS = "3ターン"
    FIGHT = "戦闘"
    GAME = "セッション"


class Value(StrEnum):
    """A number that a skill can change. A stat is equal to its member here."""

    VALOUR = "武勇"
    AGILITY = "機敏"
    SPIRIT = "精神"
    ATTACK = "攻撃"
    DEFENCE = "防御"
    TOTAL = "達成値"
    DAMAGE = "ダメージ"
    EXTRA = "追加ダメージ"
    TAKEN = "被ダメージ"
    REACH = "射程"
    INITIATIVE = "イニシアチブ"
    DISCOUNT = "値引き"


class Quality(StrEnum):
    """Something that holds or does not, of a warrior or their attack."""

    SURE_HIT = "必中"
    MAGICAL = "魔法扱い"
    AT_HOME = "地形無視"


class Spread(StrEnum):
    """Whom one attack roll strikes."""

    ONE = "単体"
    ROW = "一列"
    SEVERAL = "複数"


class RollKind(StrEnum):
    """What a total is rolled for."""

    ATTACK = "攻撃"
    DEFENCE = "防御"
    CHECK = "判定"


class Procedure(StrEnum):
    """A rule of the game's own that a definition can start. Each is a function in `abilities`."""

    FLURRY = "手番を2つ得る"
    SHAPESHIFT = "変身する"
    UNSHIFT = "変身を解く"
    HIDE = "隠れる"
    DISCOVER = "すべて見つける"
    SEARCH = "捜索する"
    SECOND_SIGHT = "魔法を見る"
    BIDE = "様子を見る"
    SET_TRAP = "罠を仕掛ける"
    DISARM = "罠を外す"
    SOFTEN = "罠のダメージを半減する"
    STAY_UP = "罠に耐える"
    STEAL = "盗む"
    LINK = "心を読む"
    TELEPORT = "転移する"
    TELEPORT_AWAY = "転移でかわす"
    ILLUSION = "幻覚を見せる"
    FLY = "飛び立つ"
    LAND = "着地する"
    RIDE = "騎乗する"
    DISMOUNT = "下馬する"
    THROW_RIDER = "落馬を誘う"
    PRODUCE = "アイテムを取り出す"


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
EQUIPMENT = (ItemKind.WEAPON, ItemKind.ARMOUR, ItemKind.SHIELD, ItemKind.ACCESSORY)
SPELLS = (Status.CHANT, Status.ENCHANT, Status.MAGIC_SHIELD)
IN_A_TURN = (Timing.ACTION, Timing.MOVE, Timing.FREE, Timing.INSTANT)
WITH_A_ROLL = (Timing.ATTACK, Timing.DEFENCE, Timing.CHECK, Timing.PURCHASE)
TO_A_ROLL = (Timing.ATTACK_ROLLED, Timing.EVASION, Timing.REACTION)
CHOSEN = frozenset((*IN_A_TURN, Timing.OPENING, *WITH_A_ROLL, *TO_A_ROLL))
_NAMED: dict[str, Skill | Basic] = {each: each for each in (*Skill, *Basic)}


def name_of(name: str) -> Text:
    """Name a skill for its reader. Those of the page have a name in each language."""
    return term(_NAMED[name]) if name in _NAMED else name


@lru_cache(maxsize=REMEMBERED)
def help_for(name: str) -> Msg | None:
    """The line of help for a skill of the page's."""
    return Msg(f"help.{_NAMED[name].name.lower()}") if name in _NAMED else None
