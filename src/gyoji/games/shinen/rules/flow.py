"""An evening: scenes of free play, and fights that the GM starts."""

from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.state import (
    Call,
    CheckCall,
    DreamCall,
    ExitCall,
    ShinenState,
    SpellCall,
)
from gyoji.games.shinen.model.terms import Ability
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.checks import Check, attempt, rating_of
from gyoji.games.shinen.rules.damage import fall_if_spent
from gyoji.games.shinen.rules.dreams import walk_dream
from gyoji.games.shinen.rules.magic import answer_spell_call
from gyoji.games.shinen.rules.rounds import end_fight, fight_on, start_fight
from gyoji.games.shinen.rules.scenes import next_scene, play_freely, send_off

_ABILITIES = {ability.value: ability for ability in Ability}


def step(ref: Referee, state: ShinenState) -> None:
    """Play what comes next: something declared, an action of the fight, or the GM's cue."""
    state.between_actions = False
    for who in state.on_stage():
        fall_if_spent(ref, who)  # the GM may have set life or mind by hand
    if state.calls:
        _answer(ref, state, state.calls.pop(0))
    elif state.fighting:
        (fight_on if state.contested() else end_fight)(ref, state)
    elif not state.scene:
        next_scene(ref, state)
    elif state.fight_due:
        state.fight_due = False
        if state.contested():
            start_fight(ref, state)
        else:
            ref.whisper([state.gm], "fight.no_foe")
    else:
        play_freely(ref, state)


def _answer(ref: Referee, state: ShinenState, call: Call) -> None:
    """Carry out what a control declared, if its character is still there to do it."""
    who = state.fighter(call.who)
    if not who.present:
        return
    if isinstance(call, ExitCall):
        send_off(ref, who)
    elif who.out:
        return
    elif isinstance(call, CheckCall):
        skill = _ABILITIES.get(call.skill, call.skill)
        rating = rating_of(state, who, skill)
        attempt(ref, state, Check(who, skill, rating, call.target, call.modifier))
    elif isinstance(call, DreamCall):
        walk_dream(ref, state, who, call.target, call.modifier, call.by_cat)
    elif isinstance(call, SpellCall):
        answer_spell_call(ref, state, who, call)
    else:
        land(ref, state, Blow(None, who, call.effect, call.mental, call.pierces))
