"""A cycle of the main phase: a scene for each player character, and then ailments' checks."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Ailment, Purpose
from gyoji.games.shinobigami.rules import ailments, checks, moments, presence, recovery
from gyoji.games.shinobigami.rules.conditions import life


def begin(ref: Referee, state: ShinobigamiState) -> None:
    end_scene(ref, state)
    state.cycle, state.in_cycle, state.stage = state.cycle + 1, True, Stage.BETWEEN_SCENES
    ref.tell("cycle", n=state.cycle)
    moments.happen_to_each(ref, state, Trigger.CYCLE_START, state.standing())


def waiting(state: ShinobigamiState) -> list[Ninja]:
    """List who can still have a scene in this cycle."""
    return [ninja for ninja in state.standing() if not ninja.had_scene and not ninja.master]


def start_scene(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Give a ninja their scene. As it starts, the incapacitated recover 1 life (SG-53)."""
    end_scene(ref, state)
    ninja.had_scene, state.acting, state.stage = True, ninja.id, Stage.SCENE_START
    state.story.number, state.story.scene = state.story.number + 1, {"title": ninja.name}
    presence.set_scene(state, [ninja])
    ref.tell("scene", who=ninja)
    for fallen in state.standing():
        if not life(state, fallen):
            ref.tell("comes_round", who=fallen)
            recovery.recover(ref, state, fallen, 1, cures=False)
    moments.happen(ref, state, Trigger.SCENE_START, Situation(ninja))


def end_scene(ref: Referee, state: ShinobigamiState) -> None:
    if state.stage not in (Stage.INTRODUCED, Stage.BETWEEN_SCENES, Stage.CYCLE_END):
        ninjas = [ninja for ninja in state.fighters if ninja.dropped or not ninja.out]
        moments.happen_to_each(ref, state, Trigger.SCENE_END, ninjas)
    state.acting = ""
    state.expire(Duration.SCENE)
    presence.set_scene(state, [])


def close(ref: Referee, state: ShinobigamiState) -> None:
    end_scene(ref, state)
    state.in_cycle, state.stage = False, Stage.CYCLE_END
    state.queue = [ninja.id for ninja in state.standing() if ailments.any_held(ninja)]
    ref.tell("cycle_end", n=state.cycle)
    moments.happen_to_each(ref, state, Trigger.CYCLE_END, state.standing())


def shake_off(ref: Referee, state: ShinobigamiState) -> None:
    """Let the next ninja roll one check for each ailment. A success removes all its stacks."""
    if not state.queue:
        end_scene(ref, state)
        forget(state)
        state.stage = Stage.BETWEEN_SCENES
        return
    ninja = state.fighter(state.queue.pop(0))
    presence.set_scene(state, [ninja])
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


def forget(state: ShinobigamiState) -> None:
    """Clear all that lasts a cycle."""
    state.expire(Duration.CYCLE)
    for ninja in state.fighters:
        ninja.had_scene, ninja.used_in_drama = False, []
