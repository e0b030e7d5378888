"""Battlefields (戦場). 悪天候 is with range, and 高所 with fumbles."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.verbs import Terrain
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Battlefield, Purpose
from gyoji.games.shinobigami.rules import moments
from gyoji.games.shinobigami.rules.conditions import standing
from gyoji.text.message import Msg, term

WATER_PENALTY = -2


def effect_of(battlefield: Battlefield) -> Msg:
    return Msg(f"battlefield_effect.{battlefield.name.lower()}")


def change(ref: Referee, state: ShinobigamiState, battlefield: Battlefield | None) -> None:
    """Change the battlefield. None rolls for it on the table."""
    before = state.battlefield
    state.battlefield = battlefield or list(Battlefield)[ref.roll(1, 6).total - 1]
    ref.tell("new_battlefield", field=state.battlefield, effect=effect_of(state.battlefield))
    if state.battlefield is not before:
        state.expire(Duration.FIELD)
    if state.round:  # the one that a fight starts on is announced as its first round begins
        moments.CALL.run(ref, state, Trigger.FIELD, None)


def around(state: ShinobigamiState, ninja: Ninja) -> list[Battlefield]:
    """List the battlefields whose effects a ninja is under."""
    found = [state.battlefield]
    for at, effect in standing(state, ninja, Terrain.key):
        found = [*(found if effect.also else ()), at.value(effect.battlefield, Battlefield)]
    return found


def bear_on(state: ShinobigamiState, check: Check) -> None:
    """Apply 雑踏 and 水中 to a check."""
    fields = around(state, check.subject)
    check.fumble += Battlefield.CROWD in fields
    if check.purpose is Purpose.DODGE and Battlefield.WATER in fields:
        check.modify(term(Battlefield.WATER), WATER_PENALTY)


def at_round_end(ref: Referee, state: ShinobigamiState) -> None:
    """Roll for 極地, which hurts everyone if the die is at most the round's number."""
    if exposed := [ninja for ninja in state.here() if Battlefield.EXTREMES in around(state, ninja)]:
        roll = ref.roll(1, 6)
        strikes = roll.total <= state.round
        ref.tell("extremes.strikes" if strikes else "extremes.spares", roll=roll, n=state.round)
        if strikes:
            state.held += [Harm(ninja.id, melee=1, drops=True) for ninja in exposed]
