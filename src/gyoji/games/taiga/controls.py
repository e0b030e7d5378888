"""What a player may do at any moment."""

from typing import Annotated

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.taiga.bounds import Score
from gyoji.games.taiga.checks import reaches, roll_check
from gyoji.games.taiga.deeds import (
    Do,
    Handle,
    Perform,
    carry_out,
    cost_of,
    deed_label,
    deeds,
    done_by,
)
from gyoji.games.taiga.gear import Item
from gyoji.games.taiga.items import buy, for_sale, priced
from gyoji.games.taiga.lurking import sneak, stir
from gyoji.games.taiga.moments import Cost
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.state import Fight, Turn, Warrior
from gyoji.games.taiga.tally import TOTAL_PLUS, Modifier
from gyoji.games.taiga.terms import KNACKS, Phase, Skill, Stat
from gyoji.games.taiga.turns import end_turn, take_order
from gyoji.text.message import Msg, term

ForSale = Annotated[Item, Among(lambda fight, _: for_sale(fight), priced)]
Knack = Annotated[
    Skill | None, Among(lambda *_: [None, *KNACKS], lambda s: term(s) if s else Msg("choice.none"))
]


def _at_leisure(fight: Fight) -> bool:
    return not fight.over and fight.phase is Phase.FREE_PLAY


Instant = Pick[Warrior, Do | Perform]


def _instants(fight: Fight, seat: str) -> list[Instant]:
    found: list[Instant] = []
    for who in (who for who in fight.fighters if who.seat == seat):
        for order in deeds(fight, who):
            if not isinstance(order, Handle) and cost_of(who, order) is Cost.INSTANT:
                what = order.what if isinstance(order, Do) else order.art
                look = done_by(who, deed_label(fight, who, order))
                found.append(Pick(f"{who.id} {what} {order.target}", who, order, look))
    return found


@control(players=True, when=running)
def at_once(ref: Referee, fight: Fight, instant: Annotated[Instant, Among(_instants)]) -> None:
    carry_out(ref, fight, instant.who, instant.item)


@control(players=True, when=running)
def check(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    stat: Stat,
    difficulty: Score = 10,
    knack: Knack = None,
    spend: bool = False,
) -> None:
    """Owning a fitting skill helps. Spending it succeeds outright."""
    if (knack and knack not in who.uses) or (spend and not (knack and who.uses[knack])):
        raise Refused("refused.no_use", who=who, skill=knack or Msg("field.knack"))
    if knack and spend:
        who.spend(knack)
        report(ref, fight, who, "passed_by_skill", skill=knack)
        return
    helps: list[Modifier] = [(TOTAL_PLUS, knack, fight.options.knack_bonus)] if knack else []
    rolled = roll_check(ref, fight, who, stat, knack or stat, (), helps)
    report(
        ref, fight, who, "passed" if reaches(rolled, difficulty) else "failed", target=difficulty
    )


@control(players=True, when=_at_leisure)
def prepare(ref: Referee, fight: Fight, who: Warrior) -> None:
    """One order outside a fight: a spell, a trap, a change of row or of equipment."""
    who.actions = who.moves = 1
    turn = Turn(who.id, begun=True)
    while take_order(ref, fight, who, turn) and who.borrowed:
        pass
    end_turn(ref, fight, who, turn)
    who.actions = who.moves = 0


@control(players=True, when=_at_leisure)
def shop(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    item: ForSale,
    haggle: bool = False,
    wealth_first: bool = False,
) -> None:
    """A private purchase: the unit's budget stays shut."""
    if haggle and not who.uses.get(Skill.HAGGLE):
        raise Refused("refused.no_use", who=who, skill=Skill.HAGGLE)
    price = item.price * (100 - haggle * fight.options.haggle_percent) // 100
    if price > who.money + who.wealth:
        raise Refused("refused.price", price=price, funds=who.money + who.wealth)
    if haggle:
        who.spend(Skill.HAGGLE)
        report(ref, fight, who, "used", what=Skill.HAGGLE)
    buy(ref, fight, who, item, price, wealth_first=wealth_first)


CONTROLS = (at_once, sneak, stir, check, prepare, shop)
