"""An answer played out through the real rules, for the odds on its button.

There are none for a blow at a closed sheet, since any of its abilities could stop it.
"""

from typing import Any

from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.abilities.defences import soften
from gyoji.games.shinobigami.model.choices import Attack, DramaCheck, Unleash, Use
from gyoji.games.shinobigami.model.situations import Action, Check
from gyoji.games.shinobigami.model.state import Harm, ShinobigamiState
from gyoji.games.shinobigami.rules import (
    attacks,
    checks,
    ougi,
    ready_ougi,
    scenes,
    turns,
    using,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import kit
from gyoji.games.shinobigami.rules.moments import ODDS


def _hold_harm(state: ShinobigamiState) -> None:
    """Hold all harm, as among equal plots, so that it is counted and no field is rolled for."""
    state.simultaneous, state.held = True, []


def _dealt_by(state: ShinobigamiState, id_: str) -> list[Harm]:
    harms = [harm for harm in state.held if harm.by == id_ != harm.victim]
    for harm in harms:
        soften(state, harm)
    return harms


@ODDS.on("turn")
def turn(id_: str, ref: Referee, state: ShinobigamiState, answer: Any) -> Outcome | None:
    """Play out a turn. With several targets: whether any is hit, and their total loss."""
    act, boosts = windows.unpack(answer)
    ninja = state.fighter(id_)
    if any(target.veiled for target in turns.targets_of(state, ninja, act)):
        return None
    _hold_harm(state)
    if isinstance(act, Use) and kit(state, ninja).ninpo[act.ninpo].rolls:
        return Outcome(bool(using.use(ref, state, ninja, act.ninpo)))
    strikes = isinstance(act, Unleash) and ninja.sheet.ougi[act.ougi].kind in ready_ougi.STRIKES
    if not (strikes or isinstance(act, Attack)):
        return None
    turns.carry_out(ref, state, ninja, act, boosts)
    harms = _dealt_by(state, id_)
    return Outcome(bool(harms), sum(harm.loss for harm in harms))


@ODDS.on("dodge")
def dodge(
    real: Check, id_: str, ref: Referee, state: ShinobigamiState, answer: Any
) -> Outcome | None:
    """Play out a dodge, carrying over only what is public of the real hit, and of its user."""
    tries, boosts = windows.unpack(answer)
    attacker, target = state.fighter(real.subject.id), state.fighter(id_)
    if not isinstance(tries, bool):
        return None
    action = Action.of(attacker, real.ninpo, [target])
    action.cost, action.skill = real.action.cost if real.action else 0, real.skill
    hit = Check(attacker, target, action, purpose=real.purpose, skill=real.skill)
    hit.grade, hit.extra_damage, hit.reply = real.grade, real.extra_damage, (tries, boosts)
    _hold_harm(state)
    dodged = attacks.dodge_or_take(ref, state, hit, target)
    return Outcome(dodged, sum(h.loss for h in _dealt_by(state, attacker.id) if h.victim == id_))


@ODDS.on("break")
def break_ougi(
    id_: str, user_id: str, place: int, ref: Referee, state: ShinobigamiState, answer: Any
) -> Outcome | None:
    """Play out an attempt to break an ougi."""
    tries, boosts = windows.unpack(answer)
    if not tries or state.fighter(user_id).veiled:
        return None
    _hold_harm(state)
    attempt = ougi.break_check(state, state.fighter(id_), state.fighter(user_id), place)
    return Outcome(checks.make(ref, state, attempt, boosts))


@ODDS.on("skill")
def skill(
    id_: str, action: DramaCheck, ref: Referee, state: ShinobigamiState, answer: Any
) -> Outcome:
    """Play out a drama scene's check with the chosen skill."""
    skill, boosts = windows.unpack(answer)
    return Outcome(
        checks.make(ref, state, scenes.check_for(state, state.fighter(id_), action, skill), boosts)
    )
