"""The evening around the fights: introduction, cycles of scenes, and the climax."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import Duration
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Ailment, Battlefield, Phase, Purpose
from gyoji.games.shinobigami.rules import ailments, battlefields, checks, recovery, rounds
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.text.message import Msg


def introduce(ref: Referee, state: ShinobigamiState) -> None:
    """Tell everyone the missions, and each owner their secret."""
    state.stage = Stage.INTRODUCED
    ref.tell("introduction")
    for ninja in state.fighters:
        if ninja.mission:
            ref.tell("mission_is", who=ninja, text=ninja.mission)
        if ninja.secret:
            ref.whisper([ninja, state.gm], "secret_is", who=ninja, text=ninja.secret)


def wait_for_main_phase(ref: Referee, state: ShinobigamiState) -> None:
    ref.idle(state.gm, lambda: One("begin", [True], lambda _: Msg("choice.begin"), secret=True))
    _next_cycle(ref, state)


def set_scene(state: ShinobigamiState, present: list[Ninja]) -> None:
    """Make these ninja, and their followers, the only ones present."""
    for ninja in state.fighters:
        ninja.present = False
    for ninja in present:
        let_in(state, ninja)


def let_in(state: ShinobigamiState, ninja: Ninja) -> None:
    """Bring a ninja into the scene, with each follower (従者) who is able to come."""
    ninja.present = True
    for other in state.fighters:
        if other.master == ninja.id and not other.missing and life(state, other) > 0:
            other.present = True


def _next_cycle(ref: Referee, state: ShinobigamiState) -> None:
    state.expire(Duration.CYCLE, Duration.FIGHT, Duration.ROUND)
    for ninja in state.fighters:
        ninja.had_scene, ninja.used_in_drama = False, []
    if state.cycle >= state.cycles:
        start_climax(ref, state)
    else:
        state.cycle, state.stage = state.cycle + 1, Stage.BETWEEN_SCENES
        set_scene(state, [])
        ref.tell("cycle", n=state.cycle)


def next_scene(ref: Referee, state: ShinobigamiState) -> None:
    """Start the next scene, or end the cycle once each player character has had one.

    The GM may give an NPC a scene too. As one starts, the incapacitated recover 1 life (SG-53).
    """
    state.acting = ""
    state.expire(Duration.ROUND, Duration.FIGHT)
    set_scene(state, [])
    waiting = [ninja for ninja in state.standing() if not ninja.had_scene and not ninja.master]
    waiting.sort(key=lambda ninja: ninja.sheet.npc)
    if all(ninja.sheet.npc for ninja in waiting):
        state.stage = Stage.CYCLE_END
        state.queue = [ninja.id for ninja in state.standing() if ailments.any_held(ninja)]
        ref.tell("cycle_end", n=state.cycle)
        return
    ninja = ref.idle(state.gm, lambda: One("scene_player", waiting))
    ninja.had_scene, state.acting, state.stage = True, ninja.id, Stage.SCENE_START
    set_scene(state, [ninja])
    ref.tell("scene", who=ninja)
    for fallen in state.standing():
        if not life(state, fallen):
            ref.tell("comes_round", who=fallen)
            recovery.recover(ref, state, fallen, 1, cures=False)


def end_cycle(ref: Referee, state: ShinobigamiState) -> None:
    """Let the next ninja roll one check for each ailment. A success removes all its stacks."""
    if not state.queue:
        _next_cycle(ref, state)
        return
    ninja = state.fighter(state.queue.pop(0))
    set_scene(state, [ninja])
    for ailment in ailments.held(ninja):
        if skill := _cure_for(ninja, ailment):
            ref.tell("shaking_off", who=ninja, ailment=ailment)
            if checks.make(ref, state, Check(ninja, purpose=Purpose.AILMENT, skill=skill)):
                ailments.cure(ref, ninja, ailment, ailments.EVERY_STACK)


def _cure_for(ninja: Ninja, ailment: str) -> Skill | None:
    if ailment not in ailments.held(ninja):
        return None
    if isinstance(ailment, Ailment):
        return ailments.CURED_BY[ailment]
    return next(own.skill for own in ninja.carried if own.name == ailment)


def start_fight(state: ShinobigamiState) -> None:
    rounds.refresh(state)
    state.fighting, state.round, state.stage = True, 0, Stage.ROUND_START


def start_climax(ref: Referee, state: ShinobigamiState) -> None:
    """Start the last fight, among everyone who has life left."""
    state.phase = Phase.CLIMAX
    for ninja in state.fighters:
        ninja.present = not ninja.out and life(state, ninja) > 0
    start_fight(state)
    ref.tell("climax")
    if state.climax_field is not Battlefield.PLAIN:
        battlefields.change(ref, state, state.climax_field)


def after_fight(ref: Referee, state: ShinobigamiState) -> None:
    """End the match, or return to the scenes. Life, ailments, tools and knowledge carry on."""
    if not state.evening or state.phase is Phase.CLIMAX:
        state.over = True
        return
    rounds.refresh(state)
    for ninja in state.fighters:
        ninja.out = ninja.out and not ninja.dropped
        ninja.dropped = ninja.beaten = ninja.leaving = False
    state.fighting, state.round, state.winners, state.rivals = False, 0, [], []
    state.battlefield, state.stage = Battlefield.PLAIN, Stage.BETWEEN_SCENES
