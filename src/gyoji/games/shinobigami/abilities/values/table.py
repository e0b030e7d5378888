"""What can be read of the table as a whole, and the lists to choose from."""

from gyoji.engine.abilities.scope import Scope
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import WORDS
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    Battlefield,
    Clan,
    Emotion,
    OugiKind,
    Phase,
    SkillField,
    Tool,
)

value = WORDS.value


def _state(at: Scope) -> ShinobigamiState:
    state: ShinobigamiState = at.state
    return state


@value("戦場", "battlefield")
def battlefield(at: Scope) -> Battlefield:
    return _state(at).battlefield


@value("フェイズ", "phase")
def phase(at: Scope) -> Phase:
    return _state(at).phase


@value("サイクル", "cycle")
def cycle(at: Scope) -> int:
    return _state(at).cycle


@value("戦闘中", "fighting")
def fighting(at: Scope) -> bool:
    return _state(at).fighting


@value("プロット中", "plotting")
def plotting(at: Scope) -> bool:
    return _state(at).stage in (Stage.DECLARING, Stage.PLOT, Stage.REVEAL)


@value("ドラマシーン中", "in_drama")
def in_drama(at: Scope) -> bool:
    return _state(at).stage in (Stage.DRAMA, Stage.SCENE_END)


@value("シーンプレイヤー", "scene_player")
def scene_player(at: Scope) -> Ninja | None:
    state = _state(at)
    id_ = next(iter(state.rivals), "") if state.fighting else state.acting
    return state.fighter(id_) if id_ else None


@value("全キャラクター", "all_characters")
def all_characters(at: Scope) -> list[Ninja]:
    """List everyone in the story: also those outside the scene, and those who have dropped out."""
    return [ninja for ninja in _state(at).fighters if ninja.dropped or not ninja.out]


@value("他キャラクター", "other_characters")
def other_characters(at: Scope) -> list[Ninja]:
    return [ninja for ninja in all_characters(at) if ninja is not at.me]


@value("分野表", "all_fields")
def all_fields(at: Scope) -> list[SkillField]:
    return list(SkillField)


@value("全特技", "all_skills")
def all_skills(at: Scope) -> list[Skill]:
    return list(Skill)


@value("戦場表", "all_battlefields")
def all_battlefields(at: Scope) -> list[Battlefield]:
    return list(Battlefield)


@value("変調表", "all_ailments")
def all_ailments(at: Scope) -> list[Ailment]:
    return list(Ailment)


@value("感情表", "all_emotions")
def all_emotions(at: Scope) -> list[Emotion]:
    return list(Emotion)


@value("忍具表", "all_tools")
def all_tools(at: Scope) -> list[Tool]:
    return list(Tool)


@value("流派表", "all_clans")
def all_clans(at: Scope) -> list[Clan]:
    return list(Clan)


@value("奥義表", "all_ougi_kinds")
def all_ougi_kinds(at: Scope) -> list[OugiKind]:
    return list(OugiKind)
