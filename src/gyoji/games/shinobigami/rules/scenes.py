"""One scene of the main phase: a drama scene with its one action, or the start of a fight."""

from collections.abc import Iterator, Sequence
from typing import Any

from gyoji.engine.questions import One, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import DRAMA, Act, Ambush, DramaCheck, Use
from gyoji.games.shinobigami.model.grid import COLUMNS, Skill
from gyoji.games.shinobigami.model.ninpo.words import Rule, Stat, Trigger
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import InfoKind, Purpose
from gyoji.games.shinobigami.rules import (
    battlefields,
    checks,
    knowledge,
    moments,
    presence,
    recovery,
    remedies,
    rounds,
    using,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import is_under, modified
from gyoji.text.message import Msg


def may_appear(state: ShinobigamiState, ninja: Ninja) -> bool:
    """Whether a ninja can be in this scene. 行方不明 keeps them out of other people's (SG-34)."""
    return not ninja.missing or ninja.id == state.acting


def _others(state: ShinobigamiState, ninja: Ninja) -> list[Ninja]:
    return [other for other in state.standing() if other is not ninja and not other.master]


def _why_not_attack(state: ShinobigamiState, ninja: Ninja, other: Ninja) -> Msg | None:
    if information.lacks(state, ninja, Info(InfoKind.LOCATION, other.id)):
        return Msg("barred.location", who=other)
    return None if may_appear(state, other) else Msg("barred.missing", who=other)


def open_scene(ref: Referee, state: ShinobigamiState) -> None:
    """Ask the scene player for a drama scene, or a fight with someone whose 居所 they hold."""
    ninja = state.fighter(state.acting)
    if ninja.out:
        state.stage = Stage.BETWEEN_SCENES
        return

    def barred() -> Iterator[tuple[Ambush, Msg]]:
        whys = ((other, _why_not_attack(state, ninja, other)) for other in _others(state, ninja))
        return ((Ambush(other.id), why) for other, why in whys if why)

    def question() -> One[Ambush]:
        targets = [n for n in _others(state, ninja) if not _why_not_attack(state, ninja, n)]
        label = moments.label("scene", state)
        return One("scene", [DRAMA, *(Ambush(target.id) for target in targets)], label, barred)

    choice = ref.ask(ninja, question)
    if choice == DRAMA:
        _open_drama(ref, state, ninja)
    else:
        _open_fight(ref, state, ninja, state.fighter(choice.target))


def _open_drama(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    state.stage = Stage.DRAMA
    guests = ref.ask(
        ninja, lambda: Some("guests", [n for n in _others(state, ninja) if may_appear(state, n)])
    )
    presence.set_scene(state, [ninja, *guests])
    ref.tell("drama", who=state.here())
    presence.announce(ref, state, state.here())


def _open_fight(ref: Referee, state: ShinobigamiState, ninja: Ninja, target: Ninja) -> None:
    moments.happen(ref, state, Trigger.AMBUSH, ambush := Situation(ninja, target))
    target = ambush.other or target
    presence.set_scene(state, [ninja, target])
    rounds.start_fight(state)
    state.rivals = [ninja.id, target.id]
    ref.tell("ambush", who=ninja, target=target)
    if ref.ask(ninja, lambda: One("roll_battlefield", [False, True])):
        battlefields.change(ref, state, None)
    values: dict[str, object] = {"who": ninja, "target": target}
    answers = ref.ask_all(drawn_in(state), lambda _: One("join", [False, True], values=values))
    if joiners := [other for other, joins in answers if joins and is_let_in(ref, state, other)]:
        presence.set_scene(state, [*state.here(), *joiners])
        ref.tell("joined", who=joiners)


def is_let_in(ref: Referee, state: ShinobigamiState, joiner: Ninja) -> bool:
    return moments.happen(ref, state, Trigger.JOINING, Situation(joiner))


def drawn_in(state: ShinobigamiState) -> list[Ninja]:
    """List who may join the fight (戦闘乱入): those with an emotion toward either of its two."""
    rivals = [state.fighter(id_) for id_ in state.rivals]
    return [
        ninja
        for ninja in state.standing()
        if not (ninja.present or ninja.missing or ninja.master) and any(map(ninja.feeling, rivals))
    ]


def _within_reach(state: ShinobigamiState, info: Info) -> bool:
    """Whether a piece can be sought. The 秘密 of someone who has left can, if it is written."""
    return bool(information.secret_behind(state, info)) or not state.fighter(info.about).out


def _drama_actions(state: ShinobigamiState, ninja: Ninja) -> list[DramaCheck | Act | None]:
    actions: list[DramaCheck | Act | None] = [
        DramaCheck(Purpose.INFORMATION, info.about, info.kind)
        for info in information.discoverable(state)
        if information.lacks(state, ninja, info) and _within_reach(state, info)
    ]
    afar = is_under(state, ninja, Rule.BONDS_AFAR)
    actions += [
        DramaCheck(Purpose.EMOTION, other.id)
        for other in _others(state, ninja)
        if other.present or afar
    ]
    if recovery.needs_care(ninja):
        actions += [DramaCheck(Purpose.RECOVERY), *remedies.open_to(state, ninja)]
    return [*actions, *using.usable(state, ninja, Trigger.DRAMA), None]


def play_drama(ref: Referee, state: ShinobigamiState) -> None:
    """Wait through free talk for the scene player's action. After it, the GM closes the scene."""
    ninja = state.fighter(state.acting)

    def question() -> One[DramaCheck | Act | None]:
        return One(
            "drama", _drama_actions(state, ninja), moments.label("drama", state, ninja), secret=True
        )

    action = None if ninja.out else ref.idle(ninja, question)
    if isinstance(action, Use):
        using.use(ref, state, ninja, action.ninpo)
    elif action is None or isinstance(action, DramaCheck):
        state.stage = Stage.SCENE_END
        if action:
            skill, boosts = windows.ask_roller(
                ref, state, ninja, action.purpose, lambda: _skill_question(state, ninja, action)
            )
            attempt(ref, state, ninja, action, skill, boosts)
    else:
        remedies.tend(ref, state, ninja, action)


def _skill_question(state: ShinobigamiState, ninja: Ninja, action: DramaCheck) -> Question[Any]:
    """Ask which skill fits the story. The GM can undo one that does not."""
    skills = checks.usable_skills(state, ninja) or ninja.sheet.skills or COLUMNS[0][:1]
    trial = moments.odds("skill", ninja.id, action)
    asked = One("skill", skills, values={"purpose": action.purpose}, secret=True, trial=trial)
    return windows.with_boosts(asked, state, ninja, action.purpose)


def check_for(state: ShinobigamiState, ninja: Ninja, action: DramaCheck, skill: Skill) -> Check:
    target = information.owner_of(state, Info(action.info or InfoKind.LOCATION, action.target))
    things = [action.info] if action.info else []
    return Check(ninja, target, purpose=action.purpose, skill=skill, things=things)


def attempt(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    action: DramaCheck,
    skill: Skill,
    boosts: Sequence[Act] = (),
) -> None:
    """Make a drama scene's check, and give what it wins: information, emotions or recovery."""
    check = check_for(state, ninja, action, skill)
    info = action.info and Info(action.info, action.target)
    if info and not information.exists(state, info):
        return
    if action.target:
        aim = information.name_of(state, info) if info else check.other
        ref.tell("attempts", who=ninja, aim=aim, purpose=action.purpose)
    sought = check.other, check.things[:1]
    if not checks.make(ref, state, check, boosts):
        return
    if info:
        if check.other and sought != (check.other, check.things[:1]):  # a ninpo has turned it
            pieces = information.pieces(state, check.other, check.things[0])
            info = next((each for each in pieces if information.lacks(state, ninja, each)), info)
        knowledge.gain(ref, state, [ninja], info, by=check)
    elif check.other:
        for holder, toward in ((ninja, check.other), (check.other, ninja)):
            emotion = knowledge.roll_emotion(ref, holder, toward)
            knowledge.gain_emotion(ref, state, holder, toward, emotion, check)
    else:
        points = modified(state, ninja, Stat.RECOVERY, state.stand_ins.recovery_heal)
        recovery.recover(ref, state, ninja, points)
