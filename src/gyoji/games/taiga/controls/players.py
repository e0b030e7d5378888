"""What a player may do at any moment."""

from typing import Annotated

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.taiga.controls.undiscovered import sneak, stir
from gyoji.games.taiga.model.bounds import Score
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import for_sale
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import CHECK_SKILLS, Phase, Skill, Stat
from gyoji.games.taiga.rules.actions import (
    Do,
    Handle,
    Perform,
    action_label,
    actions,
    carry_out,
    cost_of,
    done_by,
)
from gyoji.games.taiga.rules.checks import reaches, roll_check
from gyoji.games.taiga.rules.items import buy, priced
from gyoji.games.taiga.rules.modifiers import TOTAL_PLUS, Modifier
from gyoji.games.taiga.rules.moments import Cost
from gyoji.games.taiga.rules.turns import end_turn, take_order
from gyoji.text.message import Msg, term

ForSale = Annotated[Item, Among(lambda state, _: for_sale(state), priced)]
CheckSkill = Annotated[
    Skill | None,
    Among(lambda *_: [None, *CHECK_SKILLS], lambda s: term(s) if s else Msg("choice.none")),
]


def _in_free_play(state: TaigaState) -> bool:
    return not state.over and state.phase is Phase.FREE_PLAY


Instant = Pick[Warrior, Do | Perform]


def _instants(state: TaigaState, seat: str) -> list[Instant]:
    found: list[Instant] = []
    for who in (who for who in state.fighters if who.seat == seat):
        for order in actions(state, who):
            if not isinstance(order, Handle) and cost_of(who, order) is Cost.INSTANT:
                what = order.what if isinstance(order, Do) else order.art
                look = done_by(who, action_label(state, who, order))
                found.append(Pick(f"{who.id} {what} {order.target}", who, order, look))
    return found


@control(players=True, when=running, final=True)
def at_once(ref: Referee, state: TaigaState, instant: Annotated[Instant, Among(_instants)]) -> None:
    """Use an instant skill or art, on anyone's turn."""
    carry_out(ref, state, instant.who, instant.item)


@control(players=True, when=running)
def check(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    stat: Stat,
    difficulty: Score = 10,
    knack: CheckSkill = None,
    spend: bool = False,
) -> None:
    """Roll a check. Owning a fitting skill helps, and spending it succeeds outright."""
    if (knack and knack not in who.uses) or (spend and not (knack and who.uses[knack])):
        raise Refused("refused.no_use", who=who, skill=knack or Msg("field.knack"))
    if knack:
        state.show(who, knack)
    if knack and spend:
        who.spend(knack)
        ref.tell("passed_by_skill", who=who, skill=knack)
        return
    helps: list[Modifier] = [(TOTAL_PLUS, knack, state.options.knack_bonus)] if knack else []
    rolled = roll_check(ref, state, who, stat, knack or stat, (), helps)
    ref.tell("passed" if reaches(rolled, difficulty) else "failed", who=who, target=difficulty)


@control(players=True, when=_in_free_play)
def prepare(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Give one order outside a fight: a spell, a trap, a change of row or of equipment."""
    who.actions = who.moves = 1
    turn = Turn(who.id, begun=True)
    while take_order(ref, state, who, turn) and who.borrowed:
        pass
    end_turn(ref, state, who, turn)
    who.actions = who.moves = 0


@control(players=True, when=_in_free_play, final=True)
def shop(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    item: ForSale,
    haggle: bool = False,
    wealth_first: bool = False,
) -> None:
    """Buy with private money alone, for less with 商談 (HR-105)."""
    if haggle and not who.uses.get(Skill.HAGGLE):
        raise Refused("refused.no_use", who=who, skill=Skill.HAGGLE)
    price = item.price * (100 - haggle * state.options.haggle_percent) // 100
    if price > who.money + who.wealth:
        raise Refused("refused.price", price=price, funds=who.money + who.wealth)
    if haggle:
        who.spend(Skill.HAGGLE)
        ref.tell("used", who=who, what=Skill.HAGGLE)
    buy(ref, state, who, item, price, wealth_first=wealth_first)


PLAYER_CONTROLS = (at_once, sneak, stir, check, prepare, shop)
