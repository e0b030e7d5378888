"""Scenes: who is on stage, and the cues with which the GM moves the story on."""

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.setup import new_character
from gyoji.games.shinen.model.sheet import CharacterSheet, Scene
from gyoji.games.shinen.model.state import Character, DreamCall, ShinenState, SpellCall
from gyoji.games.shinen.model.terms import Cue
from gyoji.games.shinen.rules.damage import heal
from gyoji.games.shinen.rules.hands import refill
from gyoji.games.shinen.rules.rounds import ready, start_fight, withdraw
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold


def play_freely(ref: Referee, state: ShinenState) -> None:
    """Leave the scene to the table until the GM gives a cue."""

    def label(cue: Cue | None) -> Label | Text:
        if cue is Cue.NEXT_SCENE and state.scenes:
            return Label(term(cue), state.scenes[0].title)
        return Label(term(cue), Msg(f"hint.cue.{cue.name.lower()}")) if cue else ""

    def cues() -> One[Cue | None]:
        barred = [] if state.contested() else [(Cue.FIGHT, Msg("barred.one_side"))]
        options = [cue for cue in Cue if not barred or cue is not Cue.FIGHT]
        return One("cue", options, label, lambda: barred, fallback=None)

    cue = ref.idle(state.gm, cues)
    if cue is Cue.NEXT_SCENE:
        next_scene(ref, state)
    elif cue is Cue.FIGHT:
        start_fight(ref, state)
    elif cue is Cue.CURTAIN:
        state.over = True
        ref.tell("scene.curtain")


def next_scene(ref: Referee, state: ShinenState) -> None:
    """Open the next planned scene, or else an untitled one."""
    open_scene(ref, state, state.scenes.pop(0) if state.scenes else Scene(""))


def open_scene(ref: Referee, state: ShinenState, scene: Scene) -> None:
    """Announce a scene, make its entrances and exits, refill hands and queue what it calls for."""
    state.scene, state.scene_title, state.fight_due = state.scene + 1, scene.title, scene.fight
    ref.tell(
        "scene.titled" if scene.title else "scene.began", number=state.scene, title=scene.title
    )
    if scene.text:
        ref.tell("scene.text", text=scene.text)
    entering, leaving = [fold(n) for n in scene.enter], [fold(n) for n in scene.leave]
    for who in state.fighters:
        withdraw(ref, who)
        if who.present and fold(who.sheet.name) in leaving:
            send_off(ref, who)
        elif who.can_enter and fold(who.sheet.name) in entering:
            bring_on(ref, state, who)
        elif who.present:
            heal(ref, who, 0, int(who.unconscious))
            if not who.out and (state.options.scene_refill or not who.dealt):
                refill(ref, state, who)
    players = [who for who in state.on_stage() if not who.sheet.npc]
    if scene.dream:
        state.calls += [DreamCall(who.id, state.options.dream_target) for who in players]
    if scene.ritual:
        state.calls += [SpellCall(who.id) for who in players if who.sheet.spells]


def recruit(ref: Referee, state: ShinenState, sheet: CharacterSheet) -> Character:
    """Add a character to the running match."""
    who = state.enlist(new_character(sheet))
    ready(state, who)
    if who.present:
        bring_on(ref, state, who)
    return who


def bring_on(ref: Referee, state: ShinenState, who: Character) -> None:
    """Bring them into the scene, with a hand."""
    state.meet(who)
    who.present = True
    ref.tell("scene.entered", who=who)
    if not who.out and (not who.dealt or (state.options.scene_refill and not state.fighting)):
        refill(ref, state, who)


def send_off(ref: Referee, who: Character) -> None:
    """Take them out of the scene."""
    ref.tell("scene.left", who=who)
    withdraw(ref, who)
    who.present = False
