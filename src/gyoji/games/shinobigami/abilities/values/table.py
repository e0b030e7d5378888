"""What can be read of the table as a whole, and the lists to choose from."""

from enum import Enum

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


def _register_list(terms: type[Enum], *names: str) -> None:
    @value(*names)
    def every(at: Scope) -> list[terms]:  # type: ignore[valid-type]
        return list(terms)


_register_list(SkillField, "分野表", "all_fields")
_register_list(Skill, "全特技", "all_skills")
_register_list(Battlefield, "戦場表", "all_battlefields")
_register_list(Ailment, "変調表", "all_ailments")
_register_list(Emotion, "感情表", "all_emotions")
_register_list(Tool, "忍具表", "all_tools")
_register_list(Clan, "流派表", "all_clans")
_register_list(OugiKind, "奥義表", "all_ougi_kinds")
