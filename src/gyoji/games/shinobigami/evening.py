"""The evening around the fights: introduction, cycles of scenes, and the climax."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import ailments, battlefields, checks, recovery, rounds
from gyoji.games.shinobigami.grid import Skill
from gyoji.games.shinobigami.moments import Check
from gyoji.games.shinobigami.ninpo.conditions import life
from gyoji.games.shinobigami.ninpo.words import Duration
from gyoji.games.shinobigami.state import Fight, Ninja, Stage
from gyoji.games.shinobigami.terms import Ailment, Battlefield, Phase, Purpose
from gyoji.text.message import Msg


def introduce(ref: Referee, fight: Fight) -> None:
    fight.stage = Stage.INTRODUCED
    ref.tell("introduction")
    for ninja in fight.fighters:
        if ninja.mission:
            ref.tell("mission_is", who=ninja, text=ninja.mission)
        if ninja.secret:
            ref.whisper([ninja, fight.gm], "secret_is", who=ninja, text=ninja.secret)


def wait_for_main_phase(ref: Referee, fight: Fight) -> None:
    ref.idle(fight.gm, lambda: One("begin", [True], lambda _: Msg("choice.begin"), secret=True))
    _next_cycle(ref, fight)


def set_scene(fight: Fight, present: list[Ninja]) -> None:
    for ninja in fight.fighters:
        ninja.present = False
    for ninja in present:
        let_in(fight, ninja)


def let_in(fight: Fight, ninja: Ninja) -> None:
    """Followers (従者) go where their master goes, unless they are missing."""
    ninja.present = True
    for other in fight.fighters:
        if other.master == ninja.id and not other.missing and life(fight, other) > 0:
            other.present = True


def _next_cycle(ref: Referee, fight: Fight) -> None:
    fight.expire(Duration.CYCLE, Duration.FIGHT, Duration.ROUND)
    for ninja in fight.fighters:
        ninja.had_scene, ninja.used_in_drama = False, []
    if fight.cycle >= fight.cycles:
        start_climax(ref, fight)
    else:
        fight.cycle, fight.stage = fight.cycle + 1, Stage.BETWEEN_SCENES
        set_scene(fight, [])
        ref.tell("cycle", n=fight.cycle)


def next_scene(ref: Referee, fight: Fight) -> None:
    """Each player character has one scene a cycle. The GM may give an NPC one too."""
    fight.acting = ""
    fight.expire(Duration.ROUND, Duration.FIGHT)
    set_scene(fight, [])
    waiting = [ninja for ninja in fight.standing() if not ninja.had_scene and not ninja.master]
    waiting.sort(key=lambda ninja: ninja.sheet.npc)
    if all(ninja.sheet.npc for ninja in waiting):
        fight.stage = Stage.CYCLE_END
        fight.queue = [ninja.id for ninja in fight.standing() if ailments.any_held(ninja)]
        ref.tell("cycle_end", n=fight.cycle)
        return
    ninja = ref.idle(fight.gm, lambda: One("scene_player", waiting))
    ninja.had_scene, fight.acting, fight.stage = True, ninja.id, Stage.SCENE_START
    set_scene(fight, [ninja])
    ref.tell("scene", who=ninja)
    for fallen in fight.standing():
        if not life(fight, fallen):
            ref.tell("comes_round", who=fallen)
            recovery.recover(ref, fight, fallen, 1, cures=False)


def end_cycle(ref: Referee, fight: Fight) -> None:
    """One check for each ailment; a success removes all its stacks."""
    if not fight.queue:
        _next_cycle(ref, fight)
        return
    ninja = fight.fighter(fight.queue.pop(0))
    set_scene(fight, [ninja])
    for ailment in ailments.held(ninja):
        if skill := _cure_for(ninja, ailment):
            ref.tell("shaking_off", who=ninja, ailment=ailment)
            if checks.make(ref, fight, Check(ninja, purpose=Purpose.AILMENT, skill=skill)):
                ailments.cure(ref, ninja, ailment, ailments.EVERY_STACK)


def _cure_for(ninja: Ninja, ailment: str) -> Skill | None:
    if ailment not in ailments.held(ninja):
        return None
    if isinstance(ailment, Ailment):
        return ailments.CURED_BY[ailment]
    return next(own.skill for own in ninja.carried if own.name == ailment)


def start_fight(fight: Fight) -> None:
    rounds.refresh(fight)
    fight.fighting, fight.round, fight.stage = True, 0, Stage.ROUND_START


def start_climax(ref: Referee, fight: Fight) -> None:
    fight.phase = Phase.CLIMAX
    for ninja in fight.fighters:
        ninja.present = not ninja.out and life(fight, ninja) > 0
    start_fight(fight)
    ref.tell("climax")
    if fight.climax_field is not Battlefield.PLAIN:
        battlefields.change(ref, fight, fight.climax_field)


def after_fight(ref: Referee, fight: Fight) -> None:
    """Life, ailments, tools and knowledge carry on; the rest of the fight is put away."""
    if not fight.evening or fight.phase is Phase.CLIMAX:
        fight.over = True
        return
    rounds.refresh(fight)
    for ninja in fight.fighters:
        ninja.out = ninja.out and not ninja.dropped
        ninja.dropped = ninja.beaten = ninja.leaving = False
    fight.fighting, fight.round, fight.winners, fight.rivals = False, 0, [], []
    fight.battlefield, fight.stage = Battlefield.PLAIN, Stage.BETWEEN_SCENES
