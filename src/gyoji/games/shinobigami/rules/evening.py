"""The evening: the GM's scenes, the cycles of players' scenes, and the fights among them."""

from collections.abc import Callable
from functools import partial

from msgspec import convert

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.story_rules import Cue
from gyoji.games.shinobigami.model.setup import catch_up
from gyoji.games.shinobigami.model.sheet import NinjaScene
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Battlefield, Phase
from gyoji.games.shinobigami.rules import battlefields, cycles, presence, recovery, rounds
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.text.message import Msg, Text
from gyoji.text.typed import fold

_GM_TO_MOVE = (Stage.INTRODUCED, Stage.BETWEEN_SCENES, Stage.MASTER_SCENE, Stage.SCENE_END)


def busy(state: ShinobigamiState) -> bool:
    """Whether a player's scene or a cycle's end is being played. If not, the GM moves on."""
    return state.stage not in _GM_TO_MOVE


def in_master_scene(state: ShinobigamiState) -> bool:
    return state.stage in (Stage.INTRODUCED, Stage.MASTER_SCENE)


def open_scene(ref: Referee, state: ShinobigamiState, scene: NinjaScene) -> None:
    """Open one of the GM's scenes. A cast that names no player's character has them all."""
    catch_up(ref, state)
    if scene.phase is Phase.CLIMAX and state.phase is Phase.MAIN:
        cycles.forget(state)
        state.in_cycle = False
        ref.tell("climax")
    state.phase = scene.phase or state.phase
    first = state.story.number == 1 and not (state.cycle or scene.fight)
    state.stage = Stage.INTRODUCED if first else Stage.MASTER_SCENE
    ninjas = [ninja for ninja in state.standing() if not ninja.master]
    named = [ninja for ninja in ninjas if _is_named(state, scene, ninja)]
    if all(ninja.sheet.npc for ninja in named):
        named += [ninja for ninja in ninjas if not (scene.cast and ninja.sheet.npc)]
    presence.set_scene(state, named)
    presence.open_scenario(ref, state)
    if not scene.fight:  # a fight announces its fighters as it starts
        presence.announce(ref, state, state.here())


def _is_named(state: ShinobigamiState, scene: NinjaScene, ninja: Ninja) -> bool:
    names = {fold(ninja.name), fold((state.story.role_of(ninja.id) or ninja).name)}
    return not names.isdisjoint(map(fold, scene.cast))


def cues(state: ShinobigamiState, standard: list[Cue]) -> list[Cue]:
    """List how the GM can move on, with what the rules expect next in first place."""
    if state.phase is Phase.CLIMAX or state.story.scene.get("ending"):
        return standard
    onward, *rest = standard
    coming = convert(state.story.coming[0].written, NinjaScene) if state.story.coming else None
    to_climax = coming is not None and coming.phase is Phase.CLIMAX
    if to_climax:
        onward = onward._replace(look=Label(Msg("choice.climax"), onward.look.hint))

    def cue(id_: str, look: Label, act: Callable[[Referee, ShinobigamiState], None]) -> Cue:
        return Cue(id_, look, lambda ref: act(ref, state))

    def scene_of(ninja: Ninja, group: Text) -> Cue:
        look = Label(Msg("scene", who=ninja), group=group)
        return cue(ninja.id, look, partial(cycles.start_scene, ninja=ninja))

    if state.in_cycle:
        waiting = cycles.waiting(state)
        players = [scene_of(n, Msg("group.players")) for n in waiting if not n.sheet.npc]
        npcs = [scene_of(n, Msg("group.npcs")) for n in waiting if n.sheet.npc]
        close = cue("end_cycle", Label(Msg("choice.end_cycle", n=state.cycle)), cycles.close)
        return [*players, close, *npcs, onward, *rest]
    if state.cycle >= state.cycles:
        return [onward, *rest]
    begin = cue("begin_cycle", Label(Msg("choice.cycle", n=state.cycle + 1)), cycles.begin)
    due = coming and not (to_climax or coming.ending) and coming.after_cycle <= state.cycle
    return [onward, begin, *rest] if due else [begin, onward, *rest]


def fights(state: ShinobigamiState, ninja: Ninja) -> bool:
    """Whether a ninja is in the GM's fight by default: if they are in the scene, and have life."""
    in_scene = ninja.present or not state.here()
    return in_scene and not ninja.sheet.bystander and life(state, ninja) > 0


def begin_fight(ref: Referee, state: ShinobigamiState) -> None:
    """Start the fight that the GM has lined up. Whoever they sent in at 0 life gets 1 back."""
    fighters = [ninja for ninja in state.standing() if not ninja.master]
    presence.set_scene(state, fighters)
    rounds.start_fight(state)
    left_out = map(state.fighter, state.story.sitting_out)
    if lifeless := [ninja for ninja in left_out if not life(state, ninja)]:
        ref.announce("left_out", who=lifeless)
    usual = state.climax_field if state.phase is Phase.CLIMAX or not state.cycles else None
    battlefield = convert(state.story.scene, NinjaScene).battlefield or usual
    if battlefield not in (None, Battlefield.PLAIN):
        battlefields.change(ref, state, battlefield)
    for ninja in fighters:
        if not life(state, ninja):
            ref.announce("sent_in", who=ninja)
            recovery.recover(ref, state, ninja, 1, cures=False)


def after_fight(ref: Referee, state: ShinobigamiState) -> None:
    """End a fight of the GM's. After one that a player started, the cycle goes on."""
    if state.story.stage == "fight":
        state.over = True
    else:
        state.winners = []
        put_away(ref, state)


def put_away(ref: Referee, state: ShinobigamiState) -> None:
    """Clear up a scene or a fight. Life, ailments, tools and knowledge carry on."""
    if state.stage is Stage.CYCLE_END:
        cycles.forget(state)
    rounds.refresh(state)
    cycles.end_scene(ref, state)
    for ninja in state.fighters:
        if ninja.dropped and ninja.id in state.story.absent:
            state.story.absent[ninja.id] = not ninja.dead
        elif ninja.dropped:
            ninja.out = ninja.dead
        ninja.dropped = ninja.beaten = ninja.leaving = ninja.spared = False
    state.fighting, state.round, state.rivals = False, 0, []
    state.battlefield, state.stage = Battlefield.PLAIN, Stage.BETWEEN_SCENES
