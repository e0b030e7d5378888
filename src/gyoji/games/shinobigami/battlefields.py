"""Battlefields (戦場). 悪天候 is with range, and 高所 with fumbles."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.moments import Check
from gyoji.games.shinobigami.state import Fight, Harm
from gyoji.games.shinobigami.terms import Battlefield, Purpose
from gyoji.text.message import Msg, term

WATER_PENALTY = -2


def effect_of(battlefield: Battlefield) -> Msg:
    return Msg(f"battlefield_effect.{battlefield.name.lower()}")


def change(ref: Referee, fight: Fight, battlefield: Battlefield | None) -> None:
    """None rolls on the table."""
    fight.battlefield = battlefield or list(Battlefield)[ref.roll(1, 6).total - 1]
    ref.tell("new_battlefield", field=fight.battlefield, effect=effect_of(fight.battlefield))


def bear_on(fight: Fight, check: Check) -> None:
    if fight.battlefield is Battlefield.CROWD:
        check.fumble += 1
    elif fight.battlefield is Battlefield.WATER and check.purpose is Purpose.DODGE:
        check.modify(term(Battlefield.WATER), WATER_PENALTY)


def at_round_end(ref: Referee, fight: Fight) -> None:
    if fight.battlefield is Battlefield.EXTREMES:
        roll = ref.roll(1, 6)
        strikes = roll.total <= fight.round
        ref.tell("extremes.strikes" if strikes else "extremes.spares", roll=roll, n=fight.round)
        if strikes:
            fight.held += [Harm(ninja.id, melee=1, drops=True) for ninja in fight.here()]
