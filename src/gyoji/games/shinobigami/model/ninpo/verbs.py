"""Each effect as it is written. `abilities/verbs/` has a function for each."""

from typing import Annotated, ClassVar

from msgspec import Meta

from gyoji.engine.abilities import verbs
from gyoji.engine.abilities.kinds import Kind
from gyoji.engine.abilities.scope import PEOPLE
from gyoji.engine.abilities.verbs import Amount, People, expression
from gyoji.engine.state import Fighter, OptionalName
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import (
    AUTOMATIC,
    CHECK_STATS,
    SHARED,
    Duration,
    Rule,
    Stat,
    Trigger,
)
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    Battlefield,
    DamageKind,
    Emotion,
    InfoKind,
    Purpose,
    SkillField,
    Tool,
)
from gyoji.text.typed import fold

type OneSkill = Annotated[str, expression(Skill)]
type Skills = Annotated[str, expression(list[Skill])]
type Names = Annotated[str, expression(list[str])]
type OneAilment = Annotated[str, expression(Ailment)]
type OneTool = Annotated[str, expression(Tool)]
type OneField = Annotated[str, expression(Battlefield)]
type Infos = Annotated[str, expression(list[InfoKind])]
type Verb = verbs.Verb[Trigger, Duration]

SHEET = "sheet"  # the topic of what changes the ninpo and skills that someone has
GRID = "grid"  # and of what reshapes their grid


class _Verb(verbs.Verb[Trigger, Duration], frozen=True):
    # Its sentence is `verb.<key>`, with `_<field>` for each of these that is given.
    worded_by: ClassVar[tuple[str, ...]] = ()

    @property
    def wording(self) -> str:
        return "_".join([self.key, *(name for name in self.worded_by if getattr(self, name))])


class _Points(_Verb, frozen=True, kw_only=True):
    melee: Amount = ""
    ranged: Amount = ""
    group: Amount = ""

    @property
    def points(self) -> dict[DamageKind, int | str]:
        """The kinds that it gives an amount for."""
        given = zip(DamageKind, (self.melee, self.ranged, self.group), strict=True)
        return {kind: amount for kind, amount in given if amount != ""}

    @property
    def wording(self) -> str:
        return "_".join([self.key, *(kind.name.lower() for kind in self.points)])


class Damage(_Points, frozen=True, tag="ダメージ"):
    key, harmful = "damage", True


class SetDamage(_Points, frozen=True, tag="ダメージ変更"):
    key = "set_damage"


class Afflict(_Verb, frozen=True, kw_only=True, tag="変調"):
    key, harmful, worded_by = "ailment", True, ("ailment", "own_ailment")

    ailment: OneAilment = ""
    own_ailment: OptionalName = ""


class Sakanagi(_Verb, frozen=True, tag="逆凪"):
    key, harmful = "sakanagi", True


class PayLife(_Verb, frozen=True, kw_only=True, tag="生命力消費"):
    key = "pay_life"

    amount: Amount = 1


class Heal(_Verb, frozen=True, kw_only=True, tag="回復"):
    key = "heal"

    amount: Amount = 1


class Cure(_Verb, frozen=True, kw_only=True, tag="変調回復"):
    key, worded_by = "cure", ("ailment", "named")

    amount: Amount = 1
    ailment: OneAilment = ""
    named: Names = ""  # ailments by name, so that a table's own can be among them


class Modify(verbs.Modify[Trigger, Duration, Stat], frozen=True, kw_only=True, tag="修正"):
    further: Annotated[int, Meta(ge=-20, le=20)] | None = None  # for a second copy on one sheet

    @property
    def topic(self) -> object:
        """All that bears on a check is one topic."""
        return Stat.CHECK if self.stat in CHECK_STATS else self.stat

    @property
    def wording(self) -> str:
        if self.stat is Stat.RESISTANCE and self.how is verbs.How.ADD:
            return "modify_resistance"
        return super().wording if self.further is None else "modify_further"


class Reshape(_Verb, frozen=True):
    """What changes the skill grid."""

    stands = True

    @property
    def topic(self) -> object:
        return GRID


class WrapSides(Reshape, frozen=True, tag="左右をつなぐ"):
    key = "wrap_sides"


class WrapRows(Reshape, frozen=True, tag="上下をつなぐ"):
    key = "wrap_rows"


class FillGaps(Reshape, frozen=True, kw_only=True, tag="ギャップを埋める"):
    key, worded_by = "fill_gaps", ("field",)

    field: SkillField | None = None


class Conceal(_Verb, frozen=True, tag="奥義を隠す"):
    key, stands = "conceal", True


class Except(_Verb, frozen=True, kw_only=True, tag="特例"):
    key, stands = "rule", True

    rule: Rule

    @property
    def topic(self) -> object:
        return self.rule


class Terrain(_Verb, frozen=True, kw_only=True, tag="地形"):
    """Its recipient is on another battlefield than the rest, or on that one `also`."""

    key, stands, worded_by = "terrain", True, ("also",)

    battlefield: OneField
    also: bool = False


class SheetChange(_Verb, frozen=True, kw_only=True):
    """What changes the ninpo and skills that someone has."""

    stands, worded_by = True, ("ninpo", "skill")

    ninpo: Names = ""
    skill: Skills = ""

    @property
    def topic(self) -> object:
        return SHEET


class Grant(SheetChange, frozen=True, tag="修得"):
    key = "grant"


class Seal(SheetChange, frozen=True, tag="封印"):
    key = "seal"


class SetSkill(_Verb, frozen=True, kw_only=True, tag="指定特技変更"):
    """Changes the skill of the check or attack in hand, or of the ninpo that its holder uses."""

    key, stands, worded_by = "set_skill", True, ("skill",)

    skill: OneSkill = ""  # blank: one of the same field, by 2D6


class Test(_Verb, frozen=True, kw_only=True, tag="判定"):
    """Each recipient makes a check. Later effects know those who failed by `name`."""

    key, harmful, worded_by = "check", True, ("amount",)

    skill: OneSkill
    amount: Amount = 0
    purpose: Purpose = Purpose.OTHER
    name: OptionalName = "失敗者"

    def binds(self) -> tuple[str, Kind] | None:
        return self.name, PEOPLE


class Reroll(_Verb, frozen=True, tag="振り直し"):
    key = "reroll"


class Succeed(_Verb, frozen=True, tag="自動成功"):
    key = "succeed"


class Cancel(_Verb, frozen=True, kw_only=True, tag="無効化"):
    key, worded_by = "cancel", ("skill",)

    skill: OneSkill = ""  # its recipient may check this, and only a pass cancels


class End(_Verb, frozen=True, kw_only=True, tag="解除"):
    """Ends the marks that this ninpo has left on its recipient."""

    key, worded_by = "end", ("skill",)

    skill: OneSkill = ""  # as for `Cancel`


class Redirect(_Verb, frozen=True, kw_only=True, tag="移し替え"):
    key, harmful, worded_by = "redirect", True, ("info",)

    info: Infos = ""  # what the 情報判定 in hand is for instead


class DodgeFor(_Verb, frozen=True, tag="代わりに回避"):
    key = "dodge_for"


class AttackAgain(_Verb, frozen=True, kw_only=True, tag="追加攻撃"):
    key, worded_by = "attack_again", ("ninpo", "against", "at_once")

    ninpo: Names = ""
    against: People = ""
    at_once: bool = False  # not after the action in hand


class ShiftPlot(_Verb, frozen=True, kw_only=True, tag="プロット移動"):
    key = "shift_plot"

    amount: Amount = 1


class SetPlot(_Verb, frozen=True, kw_only=True, tag="プロット変更"):
    key = "set_plot"

    plot: Annotated[str, expression(list[int])]  # of several, its recipient picks one


class DoublePlot(_Verb, frozen=True, tag="二重プロット"):
    key = "double_plot"


class ShowPlot(_Verb, frozen=True, tag="プロットを見せる"):
    key, harmful = "show_plot", True


class Trap(_Verb, frozen=True, tag="罠"):
    key = "trap"


class ChangeField(_Verb, frozen=True, kw_only=True, tag="戦場変更"):
    key, worded_by = "battlefield", ("battlefield",)

    battlefield: OneField = ""


class SkipRound(_Verb, frozen=True, tag="ラウンド経過"):
    key = "skip_round"


class GainTool(_Verb, frozen=True, kw_only=True, tag="忍具獲得"):
    key, worded_by = "gain_tool", ("tool",)

    amount: Amount = 1
    tool: OneTool = ""


class LoseTool(_Verb, frozen=True, kw_only=True, tag="忍具喪失"):
    key, harmful = "lose_tool", True

    amount: Amount = 1


class TakeTool(_Verb, frozen=True, tag="忍具を奪う"):
    key, harmful = "take_tool", True


class Between(_Verb, frozen=True, kw_only=True):
    """What one ninja knows of another, or feels for them."""

    about: People = ""  # blank: the other of the user and the target


class GainInfo(Between, frozen=True, kw_only=True, tag="情報獲得"):
    key, worded_by = "gain_info", ("about", "info")

    info: Infos = ""  # blank: the piece that has just been gained


class LoseInfo(Between, frozen=True, kw_only=True, tag="情報喪失"):
    key, harmful, worded_by = "lose_info", True, ("about",)

    info: Infos


class GainEmotion(Between, frozen=True, kw_only=True, tag="感情獲得"):
    key, worded_by = "gain_emotion", ("about", "emotion")

    emotion: Annotated[str, expression(list[Emotion])] = ""  # of several, one is picked


class LoseEmotion(Between, frozen=True, tag="感情喪失"):
    key, harmful, worded_by = "lose_emotion", True, ("about",)


class GainMerit(_Verb, frozen=True, kw_only=True, tag="功績点"):
    key = "merit"

    amount: Amount = 1


class Record(verbs.Record[Trigger, Duration], frozen=True, tag="記録"):
    @property
    def is_left(self) -> bool:
        """Its `lasts` is the record's, so only `until` or a `bearer` makes it a mark."""
        return super().is_left and bool(self.until or self.bearer)


class Enter(_Verb, frozen=True, tag="登場"):
    key = "enter"


class FromStock(_Verb, frozen=True, kw_only=True):
    """What uses one of the scenario's stock sheets."""

    sheet: Annotated[str, expression(str)]
    stays: Duration = Duration.FIGHT


class Summon(FromStock, frozen=True, kw_only=True, tag="召喚"):
    """Brings in followers. Later effects know the last by `name`."""

    key, worded_by = "summon", ("plot",)

    amount: Amount = 1
    plot: Amount = ""  # blank: it plots from the next round
    name: OptionalName = "召喚した従者"

    def binds(self) -> tuple[str, Kind] | None:
        return self.name, Fighter


class Transform(FromStock, frozen=True, tag="変身"):
    key = "transform"


# fmt: off
type Effect = (
    Damage | SetDamage | Afflict | Sakanagi | PayLife | Heal | Cure
    | Modify | WrapSides | WrapRows | FillGaps | Conceal | Except | Terrain
    | Grant | Seal | SetSkill | Test | Reroll | Succeed | Cancel | End | Redirect | DodgeFor
    | AttackAgain | ShiftPlot | SetPlot | DoublePlot | ShowPlot | Trap | ChangeField | SkipRound
    | GainTool | LoseTool | TakeTool | GainInfo | LoseInfo | GainEmotion | LoseEmotion
    | GainMerit | Record | Enter | Summon | Transform
    | verbs.Choose[Trigger, Duration] | verbs.Let[Trigger, Duration]
    | verbs.Manual[Trigger, Duration]
)
# fmt: on


def topics_as_mark(effect: Verb) -> set[object]:
    """Get what an effect would bear on as a mark: its topic, and the triggers that it waits for."""
    topics: set[object] = {effect.topic, (effect.topic, SHARED)} if effect.to else {effect.topic}
    for trigger in (effect.on, effect.until):
        topics |= {trigger, (trigger, AUTOMATIC)}
    return topics


def goes_to_target(effect: Verb) -> bool:
    return fold(effect.to) in ("目標", "target") if effect.to else effect.harmful


def needs_target(effect: Verb) -> bool:
    """Whether it is done to the target, or is about them."""
    about_them = isinstance(effect, Between) and not effect.about
    return not effect.bearer and (about_them or goes_to_target(effect))
