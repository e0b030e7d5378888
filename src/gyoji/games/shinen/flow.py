"""An evening: scenes of free play, and fights that the GM starts."""

from gyoji.engine.referee import Referee
from gyoji.games.shinen.blows import Blow, land
from gyoji.games.shinen.checks import Check, attempt, rating_of
from gyoji.games.shinen.damage import fall_if_spent
from gyoji.games.shinen.dreams import walk_dream
from gyoji.games.shinen.magic import answer_spell_call
from gyoji.games.shinen.rounds import end_fight, fight_on, start_fight
from gyoji.games.shinen.scenes import next_scene, play_freely, send_off
from gyoji.games.shinen.sheet import Ability
from gyoji.games.shinen.state import Call, CheckCall, DreamCall, ExitCall, Saga, SpellCall

_ABILITIES = {ability.value: ability for ability in Ability}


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
        next_scene(ref, saga)
    elif saga.fight_due:
        saga.fight_due = False
        if saga.contested():
            start_fight(ref, saga)
        else:
            ref.whisper([saga.gm], "fight.no_foe")
    else:
        play_freely(ref, saga)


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
