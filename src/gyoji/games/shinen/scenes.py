"""Scenes: who is on stage, and the cues with which the GM moves the story on."""

from enum import Enum

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinen.damage import heal
from gyoji.games.shinen.hands import refill
from gyoji.games.shinen.rounds import start_fight, withdraw
from gyoji.games.shinen.sheet import Scene
from gyoji.games.shinen.state import Character, DreamCall, Saga, SpellCall
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold


class Cue(Enum):
    NEXT_SCENE = "次のシーン"
    FIGHT = "戦闘開始"
    CURTAIN = "終幕"


def play_freely(ref: Referee, saga: Saga) -> None:
    def label(cue: Cue | None) -> Label | Text:
        if cue is Cue.NEXT_SCENE and saga.scenes:
            return Label(term(cue), saga.scenes[0].title)
        return Label(term(cue), Msg(f"hint.cue.{cue.name.lower()}")) if cue else ""

    def cues() -> One[Cue | None]:
        barred = [] if saga.contested() else [(Cue.FIGHT, Msg("barred.one_side"))]
        options = [cue for cue in Cue if not barred or cue is not Cue.FIGHT]
        return One("cue", options, label, lambda: barred, fallback=None)

    cue = ref.idle(saga.gm, cues)
    if cue is Cue.NEXT_SCENE:
        next_scene(ref, saga)
    elif cue is Cue.FIGHT:
        start_fight(ref, saga)
    elif cue is Cue.CURTAIN:
        saga.over = True
        ref.tell("scene.curtain")


def next_scene(ref: Referee, saga: Saga) -> None:
    open_scene(ref, saga, saga.scenes.pop(0) if saga.scenes else Scene(""))


def open_scene(ref: Referee, saga: Saga, scene: Scene) -> None:
    saga.scene, saga.scene_title, saga.fight_due = saga.scene + 1, scene.title, scene.fight
    ref.tell("scene.titled" if scene.title else "scene.began", number=saga.scene, title=scene.title)
    if scene.text:
        ref.tell("scene.text", text=scene.text)
    entering, leaving = [fold(n) for n in scene.enter], [fold(n) for n in scene.leave]
    for who in saga.fighters:
        withdraw(ref, who)
        if who.present and leaving and fold(who.sheet.name) in leaving:
            send_off(ref, who)
        elif not who.present and fold(who.sheet.name) in entering:
            bring_on(ref, saga, who)
        elif who.present:
            heal(ref, who, 0, int(who.unconscious))
            if not who.out and (saga.options.scene_refill or not who.dealt):
                refill(ref, saga, who)
    players = [who for who in saga.on_stage() if not who.sheet.npc]
    if scene.dream:
        saga.calls += [DreamCall(who.id, saga.options.dream_target) for who in players]
    if scene.ritual:
        saga.calls += [SpellCall(who.id) for who in players if who.sheet.spells]


def bring_on(ref: Referee, saga: Saga, who: Character) -> None:
    saga.meet(who)
    who.present = True
    ref.tell("scene.entered", who=who)
    if not who.out and (not who.dealt or (saga.options.scene_refill and not saga.fighting)):
        refill(ref, saga, who)


def send_off(ref: Referee, who: Character) -> None:
    ref.tell("scene.left", who=who)
    withdraw(ref, who)
    who.present = False
