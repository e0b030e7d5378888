"""One step of play: something that was declared, or an action of the fight."""

from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.state import (
    Call,
    CardCall,
    CheckCall,
    DreamCall,
    ShinenState,
    SpellCall,
)
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.checks import Check, attempt, rating_of, skill_named
from gyoji.games.shinen.rules.damage import fall_if_spent
from gyoji.games.shinen.rules.dreams import take_effect, walk_dream
from gyoji.games.shinen.rules.magic import answer_spell_call
from gyoji.games.shinen.rules.rounds import end_fight, fight_on


def busy(state: ShinenState) -> bool:
    """Whether there is something to play outside a fight."""
    return bool(state.calls) or any(who.dying or not who.mind for who in state.standing())


def step(ref: Referee, state: ShinenState) -> None:
    """Play what was declared first, or else the fight's next action."""
    state.between_actions = False
    for who in state.fighters:
        if (who.life <= 0 or not who.mind) and not who.out:
            fall_if_spent(ref, who)  # the GM may have set life or mind by hand
    if state.calls:
        _answer(ref, state, state.calls.pop(0))
    elif state.fighting:
        (fight_on if state.contested() else end_fight)(ref, state)


def _answer(ref: Referee, state: ShinenState, call: Call) -> None:
    """Carry out what a control declared, if its character is still there to do it."""
    who = state.fighter(call.who)
    if who.out:
        return
    if isinstance(call, CheckCall):
        skill = skill_named(call.skill)
        rating = rating_of(state, who, skill)
        attempt(ref, state, Check(who, skill, rating, call.target, call.modifier))
    elif isinstance(call, DreamCall):
        walk_dream(ref, state, who, call.target, call.modifier)
    elif isinstance(call, CardCall):
        take_effect(ref, state, who, call.card)
    elif isinstance(call, SpellCall):
        answer_spell_call(ref, state, who, call)
    else:
        land(ref, state, Blow(None, who, call.effect, call.mental, call.pierces))
