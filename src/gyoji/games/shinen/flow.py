"""An evening: scenes of free play, and fights that the GM starts."""

from enum import Enum

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinen.blows import Blow, land
from gyoji.games.shinen.checks import Check, attempt, rating_of
from gyoji.games.shinen.combat import end_fight, fight_on, ready, start_fight, withdraw
from gyoji.games.shinen.dreams import walk_dream
from gyoji.games.shinen.hands import refill
from gyoji.games.shinen.magic import answer_spell_call
from gyoji.games.shinen.sheet import Ability, CharacterSheet, Scene, Story
from gyoji.games.shinen.state import (
    Call,
    Character,
    CheckCall,
    DreamCall,
    ExitCall,
    Saga,
    SpellCall,
    new_character,
)
from gyoji.games.shinen.verses import read_verses
from gyoji.games.shinen.wounds import fall_if_spent, heal
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold

_ABILITIES = {ability.value: ability for ability in Ability}


class Cue(Enum):
    NEXT_SCENE = "次のシーン"
    FIGHT = "戦闘開始"
    CURTAIN = "終幕"


def setup(story: Story) -> Saga:
    verses = read_verses(story.verses) if story.verses else {}
    saga = Saga(options=story.options, verses=verses, scenes=list(story.scenes))
    for sheet in story.roster():
        saga.enlist(new_character(sheet))
    return saga


def recruit(ref: Referee, saga: Saga, sheet: CharacterSheet) -> Character:
    who = saga.enlist(new_character(sheet))
    ready(saga, who)
    if who.present:
        bring_on(ref, saga, who)
    return who


def step(ref: Referee, saga: Saga) -> None:
    saga.between_actions = False
    for who in saga.fighters:
        if not who.out and (who.life <= 0 or not who.mind) and who.present:
            fall_if_spent(ref, who)  # the GM may have set either by hand
    if saga.calls:
        _answer(ref, saga, saga.calls.pop(0))
    elif saga.fighting:
        (fight_on if saga.contested() else end_fight)(ref, saga)
    elif not saga.scene:
        _next_scene(ref, saga)
    elif saga.fight_due:
        saga.fight_due = False
        if saga.contested():
            start_fight(ref, saga)
        else:
            ref.whisper([saga.gm], "fight.no_foe")
    else:
        _play_freely(ref, saga)


def _answer(ref: Referee, saga: Saga, call: Call) -> None:
    who = saga.fighter(call.who)
    if not who.present:
        return
    if isinstance(call, ExitCall):
        send_off(ref, who)
    elif who.out:
        return
    elif isinstance(call, CheckCall):
        skill = _ABILITIES.get(call.skill, call.skill)
        rating = rating_of(saga, who, skill)
        attempt(ref, saga, Check(who, skill, rating, call.target, call.modifier))
    elif isinstance(call, DreamCall):
        walk_dream(ref, saga, who, call.target, call.modifier, call.by_cat)
    elif isinstance(call, SpellCall):
        answer_spell_call(ref, saga, who, call)
    else:
        land(ref, saga, Blow(None, who, call.effect, call.mental, call.pierces))


def _play_freely(ref: Referee, saga: Saga) -> None:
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
        _next_scene(ref, saga)
    elif cue is Cue.FIGHT:
        start_fight(ref, saga)
    elif cue is Cue.CURTAIN:
        saga.over = True
        ref.tell("scene.curtain")


def _next_scene(ref: Referee, saga: Saga) -> None:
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
    who.present = True
    ref.tell("scene.entered", who=who)
    if not who.out and (not who.dealt or (saga.options.scene_refill and not saga.fighting)):
        refill(ref, saga, who)


def send_off(ref: Referee, who: Character) -> None:
    ref.tell("scene.left", who=who)
    withdraw(ref, who)
    who.present = False
