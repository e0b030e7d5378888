"""The terms in which a ninpo is defined, and the vocabulary that `abilities` fills in."""

from enum import StrEnum

from gyoji.engine.abilities.vocabulary import Vocabulary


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
    DRAMA = "自分のドラマシーン"

    BEFORE_PLOT = "プロットの前"
    PLOTTED = "プロットの後"
    REVEAL = "プロット公開時"
    TRAPPED = "罠にかかったとき"
    TIE = "同時攻撃の前"
    ROUND_END = "ラウンド終了時"

    BEFORE_CHECK = "判定の前"
    AFTER_CHECK = "判定の後"
    SETTLED = "判定の確定時"

    ATTACK = "攻撃の宣言時"
    TARGETED = "回避の前"
    HIT = "攻撃成功時"
    DODGE = "回避成功時"
    ATTACK_END = "攻撃の後"

    BEFORE_DAMAGE = "ダメージの前"
    LOST = "生命力を失ったとき"
    DAMAGED = "ダメージを受けたとき"
    DEALT = "ダメージを与えたとき"
    AILMENT = "変調を受けるとき"
    SAKANAGI = "逆凪になるとき"
    DROPPED = "脱落時"

    DECLARED = "サポート忍法の宣言時"
    SUPPORTED = "サポート忍法の後"
    TOOL = "忍具の使用時"
    OUGI = "奥義の使用時"
    BROKEN = "奥義が破られたとき"
    OUGI_END = "奥義の後"
    FLASHBACK = "回想シーン"

    INFORMED = "情報の獲得時"
    SHARING = "情報共有の前"
    MOVED = "感情の獲得時"

    AMBUSH = "戦闘を仕掛けるとき"
    JOINING = "戦闘乱入の前"
    FIGHT_START = "戦闘の開始時"
    FIELD = "戦場の決定時"
    WON = "勝利時"
    FIGHT_END = "戦闘の終了時"
    SCENE_START = "シーンの開始時"
    ENTERED = "登場時"
    SCENE_END = "シーンの終了時"
    CYCLE_START = "サイクルの開始時"
    CYCLE_END = "サイクルの終了時"
    OPENING = "シナリオの開始時"


class Leaning(StrEnum):
    """An emotion's sign."""

    PLUS = "プラス"
    MINUS = "マイナス"


class Rank(StrEnum):
    """The ranks (階級), lowest first, for conditions that compare them."""

    GRASS = "草"
    GENIN = "下忍"
    GENIN_CHIEF = "下忍頭"
    CHUNIN = "中忍"
    CHUNIN_CHIEF = "中忍頭"
    JONIN = "上忍"
    JONIN_CHIEF = "上忍頭"
    HEAD = "頭領"


class Stat(StrEnum):
    """The number that a modifier changes."""

    CHECK = "判定"
    SPECIAL = "スペシャル値"
    FUMBLE = "ファンブル値"
    RESISTANCE = "相手の判定"  # the dodge or break check against the holder
    RANGE = "間合"  # of attack ninpo
    SUPPORT_RANGE = "サポート忍法の間合"
    OUGI_RANGE = "奥義の間合"
    DISTANCE = "相手からの距離"
    COST = "コスト"
    LIFE_PRICE = "消費する生命力"
    BUDGET = "コスト上限"
    LOWEST_PLOT = "プロットの下限"
    HIGHEST_PLOT = "プロットの上限"
    EXTRA_LIFE = "追加生命力"
    DAMAGE = "与えるダメージ"
    TAKEN = "受けるダメージ"
    LOSS = "失う生命力"  # to damage or to an ougi
    POWER = "奥義の効果量"
    FLASHBACK_CHECK = "回想の判定修正"
    FLASHBACK_DAMAGE = "回想の追加ダメージ"
    RECOVERY = "回復判定の回復量"


class Rule(StrEnum):
    """An exception to the rules, for whoever it reaches."""

    NO_NINPO = "忍法を使えない"
    NO_OUGI = "奥義を使えない"
    NO_TOOLS = "忍具を使えない"
    NO_GIVING = "忍具を渡せない"
    NO_DODGE = "回避できない"
    NO_PLOT = "プロットしない"
    NO_DROP = "脱落しない"
    NO_PLUS_SWAY = "プラスの感情修正を受けない"
    NO_MINUS_SWAY = "マイナスの感情修正を受けない"
    UNGUARDABLE = "絶対防御されない"
    SPARES_SKILLS = "特技を奪わない"
    TWO_AILMENT_ROLLS = "変調表を2回振って選ぶ"
    BONDS_AFAR = "シーン外と感情判定できる"
    AS_PILL = "どの忍具も兵糧丸になる"
    AS_ELIXIR = "どの忍具も神通丸になる"
    AS_CHARM = "どの忍具も遁甲符になる"


class Duration(StrEnum):
    """How long an effect, or a count of uses, lasts."""

    CHECK = "判定"
    ATTACK = "攻撃"
    ROUND = "ラウンド"
    TWO_ROUNDS = "2ラウンド"
    THREE_ROUNDS = "3ラウンド"
    FIELD = "戦場"
    FIGHT = "戦闘"
    SCENE = "シーン"
    CYCLE = "サイクル"
    SCENARIO = "シナリオ"


BY_CHOICE = (Trigger.ANY_TIME, Trigger.TURN, Trigger.INSTEAD, Trigger.DRAMA)
CHECK_STATS = (Stat.CHECK, Stat.SPECIAL, Stat.FUMBLE)
# Effects of these kinds work only while their attack or ougi is being made.
ACTION_KINDS = (Kind.ATTACK, Kind.STRENGTH, Kind.WEAKNESS)
# A closed sheet is asked at these whatever it has, since asking only when it has something would
# tell. To ask it at every trigger would halt play, so at the rest it has what the table has seen.
SUSPECTED = frozenset(
    {
        *(*BY_CHOICE, Trigger.BEFORE_PLOT, Trigger.REVEAL, Trigger.ROUND_END, Trigger.DECLARED),
        *(Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK, Trigger.HIT, Trigger.DODGE),
        Trigger.BEFORE_DAMAGE,
    }
)
# In a set of topics, these are paired with one that works by itself, or that reaches others.
AUTOMATIC, SHARED = "automatic", "shared"

WORDS = Vocabulary(always=Trigger.ALWAYS, lasts=Duration.ROUND)
