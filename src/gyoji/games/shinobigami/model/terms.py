"""The game's own words. Each value is the Japanese term that files use."""

from enum import StrEnum


class SkillField(StrEnum):
    """The six fields of the grid, each of which is also one point of life."""

    CRAFT = "器術"
    BODY = "体術"
    STEALTH = "忍術"
    SCHEME = "謀術"
    TACTICS = "戦術"
    SORCERY = "妖術"


class Gap(StrEnum):
    """The gaps between fields, from left to right. The last matters only on a grid that wraps."""

    A = "器術/体術"
    B = "体術/忍術"
    C = "忍術/謀術"
    D = "謀術/戦術"
    E = "戦術/妖術"
    F = "妖術/器術"


class Clan(StrEnum):
    """The six clans, in the order of their specialities."""

    HASUBA = "斜歯忍軍"
    KURAMA = "鞍馬神流"
    HAGUREMONO = "ハグレモノ"
    HIRASAKA = "比良坂機関"
    OTOGI = "私立御斎学園"
    ONI = "隠忍の血統"


class Tool(StrEnum):
    """The ninja tools (忍具)."""

    PILL = "兵糧丸"
    ELIXIR = "神通丸"
    CHARM = "遁甲符"


class Ailment(StrEnum):
    """The six ailments, in the order of their table."""

    BREAKDOWN = "故障"
    PARALYSIS = "マヒ"
    WOUND = "重傷"
    MISSING = "行方不明"
    AMNESIA = "忘却"
    CURSE = "呪い"


class Battlefield(StrEnum):
    """The six battlefields, in the order of their table."""

    PLAIN = "平地"
    WATER = "水中"
    HEIGHTS = "高所"
    STORM = "悪天候"
    CROWD = "雑踏"
    EXTREMES = "極地"


class Emotion(StrEnum):
    """The emotions, by row of their table: its plus, then its minus."""

    EMPATHY = "共感"
    DISTRUST = "不信"
    FRIENDSHIP = "友情"
    ANGER = "怒り"
    LOVE = "愛情"
    ENVY = "妬み"
    LOYALTY = "忠誠"
    CONTEMPT = "侮蔑"
    ADMIRATION = "憧憬"
    INFERIORITY = "劣等感"
    FANATICISM = "狂信"
    BLOODLUST = "殺意"


class InfoKind(StrEnum):
    """What a piece of information tells."""

    LOCATION = "居所"
    SECRET = "秘密"
    OUGI = "奥義"


class OugiKind(StrEnum):
    """What an ougi does."""

    CRITICAL = "クリティカルヒット"
    AREA = "範囲攻撃"
    PERFECT = "完全成功"
    JAM = "判定妨害"
    GUARD = "絶対防御"
    IMMORTAL = "不死身"
    EXTRA = "追加忍法"


class Phase(StrEnum):
    """The phase that a fight is in, which decides who drops out."""

    MAIN = "メインフェイズ"
    CLIMAX = "クライマックスフェイズ"


class Purpose(StrEnum):
    """What a check is for."""

    HIT = "命中判定"
    DODGE = "回避判定"
    NINPO = "忍法の判定"
    TRAP = "罠の判定"
    BREAK = "奥義破り判定"
    INSIGHT = "見切り判定"
    INFORMATION = "情報判定"
    EMOTION = "感情判定"
    RECOVERY = "回復判定"
    AILMENT = "変調の回復判定"
    OTHER = "行為判定"


class Grade(StrEnum):
    """How a check came out."""

    SPECIAL = "スペシャル"
    SUCCESS = "成功"
    FAILURE = "失敗"
    FUMBLE = "ファンブル"


class Merit(StrEnum):
    """What earns 功績点."""

    ATTENDANCE = "最後まで参加"
    MISSION = "使命の達成"
    CREED = "流儀の達成"
    ROLEPLAY = "ロールプレイ"
    PRIZE = "プライズの獲得"


class DamageKind(StrEnum):
    """The three kinds of damage."""

    MELEE = "接近戦"
    RANGED = "射撃戦"
    GROUP = "集団戦"


FIELDS = tuple(SkillField)
AILMENTS = tuple(Ailment)
EMOTIONS = tuple(Emotion)
PLUS_EMOTIONS = EMOTIONS[::2]
PASSING = (Grade.SUCCESS, Grade.SPECIAL)
