"""The game's terms. Each value is the word that a player reads and types."""

from enum import Enum, StrEnum


class Colour(Enum):
    """A card's colour, in the order of their colour numbers, from 1."""

    WHITE = "白"
    BLACK = "黒"
    YELLOW = "黄"
    RED = "赤"
    BLUE = "青"
    GREEN = "緑"
    PURPLE = "紫"


class Constellation(StrEnum):
    """The sign of a card, a spell or a ward, in the cards' order."""

    SWORD = "黒剣"
    WINGED = "翼人"
    RING = "指輪"
    CHARIOT = "戦車"
    BEACON = "通火"
    NOZUCHI = "野槌"
    DRAGON = "青龍"
    SERPENT = "原蛇"
    SEA_KING = "海王"
    HERDER = "牧人"
    MIRROR = "古鏡"
    TIGER = "風虎"
    LYRE = "八弦琴"


class Ability(StrEnum):
    """What every character can roll. Each is the sheet's field of the same name."""

    PHYSIQUE = "体格"
    REFLEX = "反応"
    INTELLECT = "知性"
    WILL = "意志"
    SOCIETY = "社会"
    ATTACK = "攻撃"
    PARRY = "防御"
    DODGE = "回避"
    MAGIC = "魔法"
    DREAM = "夢歩き"


class Verdict(Enum):
    """What the GM has ruled for a character's open or next check."""

    SUCCESS = "成功"
    FAILURE = "失敗"
    DICE = "出目どおり"


class Condition(Enum):
    """What the GM can start or end. Each is the character's field of the same name."""

    BERSERK = "狂乱"
    PRONE = "転倒"
    DISARMED = "武器落とし"


class Deed(Enum):
    """An action that needs no target."""

    STAND = "起き上がる"
    PICK_UP = "武器を拾う"
    MOVE = "移動"
    OTHER = "その他"
    REST = "休息"
    DELAY = "遅延"
    END = "手番終了"


class Defence(Enum):
    """How a target meets an attack."""

    PARRY = "防御"
    DODGE = "回避"
    NONE = "受ける"


class Edge(StrEnum):
    """The options of a ＋１０命中 (SE-33 to SE-37)."""

    EFFECT = "効果値+1"
    PIERCE = "貫通"
    DISCARD = "手札破棄"
    KNOCK_DOWN = "転倒"
    DISARM = "武器落とし"


class Gear(Enum):
    """What a closed sheet shows once it has come into play."""

    WEAPON = "武器"
    SHIELD = "盾"
    ARMOUR = "鎧"


class Trigger(StrEnum):
    """When an effect happens. An attack's moments are the attacker's."""

    ALWAYS = "常時"
    USED = "使用時"  # a spell takes effect, or a card is played
    SCENE_START = "シーン開始時"
    ROUND_START = "ターン開始時"
    ROUND_END = "ターン終了時"
    AFTER_CHECK = "判定の後"
    HIT = "命中時"  # before the damage
    PARRIED = "防御された時"
    AFTER_ATTACK = "攻撃の後"
    HURT = "負傷時"


class Duration(Enum):
    """How long an effect lasts."""

    ROUND = "ターン"
    FIGHT = "戦闘"
    SCENE = "シーン"


class Stat(StrEnum):
    """A number that an effect can modify."""

    CHECK = "判定"
    EFFECT = "効果値"
    PIERCES = "貫通"
    EXTRA_DAMAGE = "追加ダメージ"
    ABSORPTION = "吸収値"
    WARD = "防護"
    ACTION_VALUE = "行動値"
    FREE_ACTIONS = "フリーアクション"
    ROUND_DRAW = "手札補充"


class Aim(Enum):
    """At whom a spell is cast."""

    NOBODY = "なし"
    FOE = "敵"
    ALLY = "味方"  # or oneself
    ANYONE = "誰でも"


class CardUse(Enum):
    """How a card is played for its effects. A damage card is of its attack's kind (SE-29)."""

    ACTION = "追加アクション"
    NORMAL = "通常攻撃"
    MENTAL = "精神攻撃"
    EITHER = "どちらの攻撃でも"
