"""Shin'en's part in the story: what a new scene brings, who is dealt cards, and the ending."""

from gyoji.engine.abilities.effects import expire
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.story_rules import Cue
from gyoji.games.shinen.model.setup import enlist
from gyoji.games.shinen.model.sheet import CharacterSheet, ShinenScene
from gyoji.games.shinen.model.state import Character, DreamCall, ShinenState, SpellCall
from gyoji.games.shinen.model.terms import Duration, Trigger
from gyoji.games.shinen.rules.damage import calm, heal
from gyoji.games.shinen.rules.hands import refill
from gyoji.games.shinen.rules.powers import fire
from gyoji.games.shinen.rules.rounds import ready
from gyoji.text.message import Msg

_CUES = {"next_scene": "cue.next_scene", "fight": "cue.fight", "ending": "cue.curtain"}


def set_scene(ref: Referee, state: ShinenState, scene: ShinenScene) -> None:
    """Drop what was declared in the last scene, and end the effects that last for it."""
    expire(state, Duration.SCENE)
    state.calls = []


def open_scene(ref: Referee, state: ShinenState, scene: ShinenScene) -> None:
    """Wake the unconscious, refill hands, and queue the scene's dream and ritual."""
    for who in state.present():
        heal(ref, who, 0, int(who.unconscious))
        if not who.out:
            _deal(ref, state, who, afresh=state.options.scene_refill)
    players = [who for who in state.standing() if not who.sheet.npc]
    if scene.dream:
        state.calls += [DreamCall(who.id, state.options.dream_target) for who in players]
    if scene.ritual:
        state.calls += [SpellCall(who.id) for who in players if who.sheet.spells]
    fire(ref, state, Trigger.SCENE_START)


def _deal(ref: Referee, state: ShinenState, who: Character, *, afresh: bool) -> None:
    who.returning = False
    if afresh or not who.dealt:
        refill(ref, state, who)


def recruit(ref: Referee, state: ShinenState, sheet: CharacterSheet) -> Character:
    """Add a character to the running match. They are dealt a hand once they have been announced."""
    return enlist(state, sheet)


def see_in_and_out(ref: Referee, state: ShinenState) -> None:
    """Deal to those whom the GM has brought in, and end the berserk of those sent off (SE-15)."""
    absent = state.story.absent
    for who in state.fighters:
        if (who.returning or not who.dealt) and not who.out:
            if state.fighting and not who.done:
                ready(state, who, ref)
            _deal(ref, state, who, afresh=state.options.scene_refill and not state.fighting)
        elif who.berserk and absent.get(who.id):
            who.out = False
            calm(ref, who)
            absent[who.id], who.out = not who.out, True


def cues(state: ShinenState, usual: list[Cue]) -> list[Cue]:
    """Give the cues this game's words. The fight leads if the scenes have run out without one."""
    story = state.story
    named = [
        cue._replace(look=Label(Msg(_CUES[cue.id]), cue.look.hint)) if cue.id in _CUES else cue
        for cue in usual
    ]
    roles = ((story.role_of(who.id), who) for who in state.standing())
    sides = {(role and role.side) or who.side for role, who in roles}
    unfought = len(sides) > 1 and not (state.round or story.coming or story.scene.get("ending"))
    return named[::-1] if unfought else named


def close_the_story(ref: Referee, state: ShinenState) -> None:
    """Say what each living player's character takes away. With no years left, their tale ends."""
    for who in state.fighters:
        if not who.sheet.npc and who.life > 0:
            key = "ending.lives_on" if who.years_left else "ending.retires"
            ref.tell(key, who=who, years=who.years_left, fates=len(who.sheet.fates))
    state.over = True
