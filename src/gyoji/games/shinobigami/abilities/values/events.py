"""What can be read of the check, the action and the harm in hand."""

from typing import Any

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.questions import One
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import WORDS, Stat
from gyoji.games.shinobigami.model.situations import Action, Check, Landed
from gyoji.games.shinobigami.model.state import Harm, Ninja
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    DamageKind,
    Emotion,
    Grade,
    InfoKind,
    OugiKind,
    Purpose,
    SkillField,
    Tool,
)
from gyoji.games.shinobigami.rules import checks

value = WORDS.value


def _open_check(at: Scope) -> Check | None:
    """Find the check in hand, unless its skill is an ougi's, and a secret from the reader."""
    check = at.happening(Check)
    insiders = check.insiders if check else None
    return check if insiders is None or any(each.id == at.me.id for each in insiders) else None


@value("判定", "check")
def purpose(at: Scope) -> Purpose | None:
    return check.purpose if (check := at.happening(Check)) else None


@value("判定結果", "grade")
def grade(at: Scope) -> Grade | None:
    return check.grade if (check := at.happening(Check)) else None


@value("判定成功", "passed")
def passed(at: Scope) -> bool:
    return bool((check := at.happening(Check)) and check.passed)


@value("判定失敗", "failed")
def failed(at: Scope) -> bool:
    return grade(at) is not None and not passed(at)


@value("命中結果", "hit_grade")
def hit_grade(at: Scope) -> Grade | None:
    check = at.happening(Check)
    return (check.hit or check).grade if check else None


@value("達成値", "total")
def total(at: Scope) -> int | None:
    check = at.happening(Check)
    return checks.total(at.state, check) if check and check.grade else None


@value("目標値", "target_number")
def target_number(at: Scope) -> int | None:
    return check.target or None if (check := _open_check(at)) else None


@value("判定の特技", "check_skill")
def check_skill(at: Scope) -> Skill | None:
    if at.happening(Check):
        return check.skill if (check := _open_check(at)) else None
    return action.skill if (action := at.happening(Action)) else None


@value("代用した特技", "skill_rolled_from")
def skill_rolled_from(at: Scope) -> Skill | None:
    return check.start if (check := _open_check(at)) else None


@value("忍法", "ninpo")
def ninpo(at: Scope) -> str | None:
    action = at.happening(Action)
    return action.ninpo.name if action and action.ninpo else None


@value("忍法のタグ", "ninpo_tags")
def ninpo_tags(at: Scope) -> list[str]:
    action = at.happening(Action)
    return [tag for _, source in action.sources for tag in source.tags] if action else []


@value("奥義の効果", "ougi_kind")
def ougi_kind(at: Scope) -> OugiKind | None:
    action = at.happening(Action)
    return action.ougi.kind if action and action.ougi else None


@value("奥義名", "ougi_name")
def ougi_name(at: Scope) -> str | None:
    action = at.happening(Action)
    return action.ougi.name if action and action.ougi else None


@value("使用コスト", "cost_paid")
def cost_paid(at: Scope) -> int:
    return action.cost if (action := at.happening(Action)) else 0


@value("使い手", "actor")
def actor(at: Scope) -> Ninja | None:
    return action.subject if (action := at.happening(Action)) else None


@value("狙われた者", "aimed_at")
def aimed_at(at: Scope) -> list[Ninja]:
    """List the targets of the subject's ninpo or ougi, or else whom the subject acts on."""
    situation, action = at.situation, at.happening(Action)
    if action and action.subject is situation.subject:
        return list(action.targets)
    return [situation.other] if situation and situation.other else []


def _harm(at: Scope) -> Harm | None:
    landed = at.happening(Landed)
    harm: Harm | None = at.situation and at.situation.harm
    return harm or (landed.dealt if landed else None)


@value("ダメージ", "damage")
def damage(at: Scope, kind: DamageKind) -> int:
    """Count the points of one kind. An ougi's loss of life is no damage."""
    harm = _harm(at)
    return getattr(harm, kind.name.lower()) if harm and harm.is_damage else 0


@value("ダメージの種類", "damage_kinds")
def damage_kinds(at: Scope) -> list[DamageKind]:
    """List those of the harm in hand, or else those that the ninpo in play can deal."""
    if harm := _harm(at):
        return [kind for kind in DamageKind if damage(at, kind) or kind is harm.kind]
    action = at.happening(Action)
    return [kind for _, source in action.sources for kind in source.damage_kinds] if action else []


@value("減少量", "loss")
def loss(at: Scope) -> int:
    """Count the life that the harm in hand has taken, or would take."""
    if isinstance(at.situation, Landed):
        return at.situation.life_lost
    return harm.loss if (harm := _harm(at)) else 0


def _things(at: Scope, kind: type) -> list[Any]:
    found, layer = [], at.situation
    while layer is not None:
        found += [thing for thing in layer.things if isinstance(thing, kind)]
        layer = layer.within
    return found


def _register_thing(kind: type, *names: str) -> None:
    """Add the value that gives the tool, ailment or such that the event is about."""

    @value(*names)
    def that(at: Scope) -> kind | None:  # type: ignore[valid-type]
        return next(iter(_things(at, kind)), None)


_register_thing(Tool, "その忍具", "that_tool")
_register_thing(Ailment, "その変調", "that_ailment")
_register_thing(Emotion, "その感情", "that_emotion")
_register_thing(InfoKind, "その情報", "that_information")
_register_thing(Stat, "回想の効果", "flashback_bonus")


@value("減った分野", "fields_struck")
def fields_struck(at: Scope) -> list[SkillField]:
    return _things(at, SkillField)


@value("その変調名", "that_ailment_name")
def that_ailment_name(at: Scope) -> str | None:
    """Name it, whether it is one of the six or a table's own."""
    names = [*map(str, _things(at, Ailment)), *(own.name for own in _things(at, Ninpo))]
    return next(iter(names), None)


@value("その者たち", "those_involved")
def those_involved(at: Scope) -> list[Ninja]:
    """List the losers, the equals at a tie, all who gained a piece, or whom a shared one is of."""
    return _things(at, Ninja)


@value("確認", "ask")
def ask(at: Scope, question: str) -> bool:
    """Ask the holder what the language cannot test. Where nobody can be asked, it holds."""
    if at.referee is None:
        return True
    values: dict[str, object] = {"ninpo": at.ability.name, "question": question}
    return at.ref.ask(at.me, lambda: One("condition", [False, True], values=values))
