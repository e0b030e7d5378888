"""Battlefields (戦場). 悪天候 is with range, and 高所 with fumbles."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Harm, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Battlefield, Purpose
from gyoji.text.message import Msg, term

WATER_PENALTY = -2


def effect_of(battlefield: Battlefield) -> Msg:
    return Msg(f"battlefield_effect.{battlefield.name.lower()}")


def change(ref: Referee, state: ShinobigamiState, battlefield: Battlefield | None) -> None:
    """Change the battlefield. None rolls for it on the table."""
    state.battlefield = battlefield or list(Battlefield)[ref.roll(1, 6).total - 1]
    ref.tell("new_battlefield", field=state.battlefield, effect=effect_of(state.battlefield))


def bear_on(state: ShinobigamiState, check: Check) -> None:
    """Apply 雑踏 and 水中 to a check."""
    if state.battlefield is Battlefield.CROWD:
        check.fumble += 1
    elif state.battlefield is Battlefield.WATER and check.purpose is Purpose.DODGE:
        check.modify(term(Battlefield.WATER), WATER_PENALTY)


def at_round_end(ref: Referee, state: ShinobigamiState) -> None:
    """Roll for 極地, which hurts everyone if the die is at most the round's number."""
    if state.battlefield is Battlefield.EXTREMES:
        roll = ref.roll(1, 6)
        strikes = roll.total <= state.round
        ref.tell("extremes.strikes" if strikes else "extremes.spares", roll=roll, n=state.round)
        if strikes:
            state.held += [Harm(ninja.id, melee=1, drops=True) for ninja in state.here()]
