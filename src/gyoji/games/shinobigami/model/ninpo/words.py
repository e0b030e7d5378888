"""The terms in which a ninpo is defined."""

from enum import StrEnum


class Kind(StrEnum):
    """What sort of ability a definition is."""

    ATTACK = "攻撃"
    SUPPORT = "サポート"
    EQUIPMENT = "装備"
    BACKGROUND = "背景"
    STRENGTH = "強み"
    WEAKNESS = "弱み"
    AILMENT = "変調"


class SkillRule(StrEnum):
    """How a ninpo's designated skill is decided."""

    FIXED = "固定"
    CHOSEN = "自由"
    RANDOM = "ランダム"


class Targets(StrEnum):
    """How many a ninpo is aimed at."""

    ONE = "1人"
    SEVERAL = "複数"
    ALL = "全員"


class Trigger(StrEnum):
    """When a ninpo can be used, or an effect happens."""

    ALWAYS = "常時"
    ANY_TIME = "いつでも"
    TURN = "自分の手番"
    INSTEAD = "攻撃の代わり"
    BEFORE_PLOT = "プロットの前"
    REVEAL = "プロット公開時"
    TRAPPED = "罠にかかったとき"
    BEFORE_CHECK = "判定の前"
    AFTER_CHECK = "判定の後"
    HIT = "攻撃成功時"
    DODGE = "回避成功時"
    BEFORE_DAMAGE = "ダメージの前"
    DECLARED = "サポート忍法の宣言時"
    ROUND_END = "ラウンド終了時"
    DRAMA = "自分のドラマシーン"


BY_CHOICE = (Trigger.ANY_TIME, Trigger.TURN, Trigger.INSTEAD, Trigger.DRAMA)


class Whose(StrEnum):
    """Whose check, hit, dodge, damage or declaration it is."""

    MINE = "自分"
    OPPONENT = "相手"  # whoever acts against the holder
    ALLY = "味方"
    ENEMY = "敵"
    OTHERS = "自分以外"
    ANYONE = "誰でも"


class Comparison(StrEnum):
    """How the holder's plot compares with the other's."""

    HIGHER = "高い"
    EQUAL = "同じ"
    LOWER = "低い"


class Leaning(StrEnum):
    """Which kind of emotion a condition asks for."""

    PLUS = "プラス"
    MINUS = "マイナス"
    EITHER = "どちらでも"


class Verb(StrEnum):
    """What an effect does. `abilities/verbs.py` has a function for each."""

    DAMAGE = "ダメージ"
    AILMENT = "変調"
    SAKANAGI = "逆凪"
    MODIFY = "修正"
    WRAP_SIDES = "左右をつなぐ"
    WRAP_ROWS = "上下をつなぐ"
    FILL_GAPS = "ギャップを埋める"
    CONCEAL = "奥義を隠す"
    REROLL = "振り直し"
    SUCCEED = "自動成功"
    CANCEL = "無効化"
    REDIRECT = "移し替え"
    ATTACK_AGAIN = "追加攻撃"
    SHIFT_PLOT = "プロット移動"
    DOUBLE_PLOT = "二重プロット"
    TRAP = "罠"
    BATTLEFIELD = "戦場変更"
    HEAL = "回復"
    CURE = "変調回復"
    GAIN_TOOL = "忍具獲得"
    LOSE_TOOL = "忍具喪失"
    GAIN_INFO = "情報獲得"
    LOSE_INFO = "情報喪失"
    GAIN_EMOTION = "感情獲得"
    LOSE_EMOTION = "感情喪失"
    MANUAL = "GMが処理"


class Stat(StrEnum):
    """The number that a modifier changes."""

    CHECK = "判定"
    SPECIAL = "スペシャル値"
    FUMBLE = "ファンブル値"
    RESISTANCE = "相手の判定"  # the dodge or break check against the holder
    RANGE = "間合"
    BUDGET = "コスト上限"
    EXTRA_LIFE = "追加生命力"
    DAMAGE = "与えるダメージ"
    TAKEN = "受けるダメージ"
    POWER = "奥義の効果量"


class Recipient(StrEnum):
    """Whom an effect falls on."""

    SELF = "自分"
    TARGET = "目標"


class Duration(StrEnum):
    """How long an effect, or a count of uses, lasts."""

    CHECK = "判定"
    ROUND = "ラウンド"
    FIGHT = "戦闘"
    CYCLE = "サイクル"
    SCENARIO = "シナリオ"


GRID_VERBS = (Verb.WRAP_SIDES, Verb.WRAP_ROWS, Verb.FILL_GAPS)
# These hold for a time, where the others happen once.
STANDING_VERBS = (Verb.MODIFY, Verb.CONCEAL, *GRID_VERBS)
CHECK_STATS = (Stat.CHECK, Stat.SPECIAL, Stat.FUMBLE)
# Effects of these kinds work only while their attack or ougi is being made.
ACTION_KINDS = (Kind.ATTACK, Kind.STRENGTH, Kind.WEAKNESS)
