"""What can be read of a ninpo, which an expression knows by its name, and of a term."""

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.values import counted
from gyoji.games.shinobigami.model.grid import COLUMNS, FIELD_OF, Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import WORDS, Kind, Leaning
from gyoji.games.shinobigami.model.state import Ninja
from gyoji.games.shinobigami.model.terms import (
    EMOTIONS,
    FIELDS,
    PLUS_EMOTIONS,
    DamageKind,
    Emotion,
    SkillField,
    Tool,
)
from gyoji.games.shinobigami.rules.conditions import ninpo_named
from gyoji.text.typed import fold

value = WORDS.value
_UNKNOWN = Ninpo(name="？")


def _named(at: Scope, name: str) -> Ninpo:
    """Find a definition: the one in play, or else one's own, or else anyone's."""
    action = at.situation and at.situation.action
    in_play: Ninpo | None = action and action.ninpo
    if in_play and in_play.name == name:
        return in_play
    return ninpo_named(at.state, name, at.me) or _UNKNOWN


@value("種別", "type")
def type_of(at: Scope, name: str) -> Kind | None:
    return _named(at, name).type


@value("系統", "style")
def style(at: Scope, name: str) -> DamageKind | None:
    return next(iter(_named(at, name).damage_kinds), None)


@value("間合", "range")
def range_of(at: Scope, name: str) -> int | None:
    ninpo = _named(at, name)
    return ninpo.range or 0 if ninpo.type is Kind.ATTACK else ninpo.range


@value("コスト", "cost")
def cost(at: Scope, name: str) -> int:
    return _named(at, name).cost or 0


@value("消費生命力", "life_price")
def life_price(at: Scope, name: str) -> int:
    return _named(at, name).life_price or 0


@value("指定特技", "skill")
def skill(at: Scope, name: str) -> Skill | None:
    return _named(at, name).skill


@value("タグ", "tags")
def tags(at: Scope, name: str) -> list[str]:
    return list(_named(at, name).tags)


@value("未使用", "unused")
def unused(at: Scope, name: str) -> bool:
    return name not in at.state.used_by(at.me)


@value("脅威度", "threat")
def threat(at: Scope, name: str) -> int | None:
    """Of a stock sheet."""
    return next((sheet.threat for sheet in at.state.stock if fold(sheet.name) == fold(name)), None)


@value("分野", "field")
def field_of(at: Scope, skill: Skill) -> SkillField:
    return FIELD_OF[skill]


@value("特技表", "skills_of")
def skills_of(at: Scope, field: SkillField) -> list[Skill]:
    return COLUMNS[FIELDS.index(field)]


@value("特技表", "skills_of")
def skill_at(at: Scope, field: SkillField, row: int) -> Skill:
    """Read a field's column at a total of 2D6."""
    return skills_of(at, field)[max(2, min(12, row)) - 2]


@value("符号", "sign")
def sign(at: Scope, emotion: Emotion) -> Leaning:
    return Leaning.PLUS if emotion in PLUS_EMOTIONS else Leaning.MINUS


@value("反転", "opposite")
def opposite(at: Scope, emotion: Emotion) -> Emotion:
    return EMOTIONS[EMOTIONS.index(emotion) ^ 1]


@value("記録", "record")
def record_for_tool(at: Scope, who: Ninja, name: str, tool: Tool) -> int:
    return counted(at, who, name, tool)
