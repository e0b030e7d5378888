"""What a player may do at any moment."""

from typing import Annotated

from msgspec.structs import replace

from gyoji.engine.abilities.scope import Situation
from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.taiga.controls.gm import AnyRow
from gyoji.games.taiga.controls.undiscovered import sneak, stir
from gyoji.games.taiga.model.bounds import Score
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import for_sale
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import tally
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.shelf import hint_for
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Phase, Skill, Stat, Timing, Value, name_of
from gyoji.games.taiga.rules.actions import (
    Do,
    Perform,
    action_label,
    carry_out,
    done_by,
    skill_orders,
)
from gyoji.games.taiga.rules.checks import reaches, roll_check
from gyoji.games.taiga.rules.field import place
from gyoji.games.taiga.rules.items import buy, priced
from gyoji.games.taiga.rules.standing import modifiers
from gyoji.games.taiga.rules.turns import end_turn, take_order
from gyoji.games.taiga.rules.using import offered, pay, scope_of, use
from gyoji.text.message import Msg

ForSale = Annotated[Item, Among(lambda state, _: for_sale(state), priced)]


def _knacks(state: TaigaState, seat: str) -> list[str | None]:
    """List the skills of a seat's warriors that help a check."""
    kits = (kit_of(state, who) for who in state.fighters if who.seat == seat)
    return [None, *{m.name: None for kit in kits for m in kit.offered.get(Timing.CHECK, ())}]


Knack = Annotated[
    str | None, Among(_knacks, lambda name: name_of(name) if name else Msg("choice.none"))
]


def _in_free_play(state: TaigaState) -> bool:
    return not state.over and state.phase is Phase.FREE_PLAY


Instant = Pick[Warrior, Do | Perform]


def _instants(state: TaigaState, seat: str) -> list[Instant]:
    found: list[Instant] = []
    for who in (who for who in state.fighters if who.seat == seat):
        for order in skill_orders(state, who, Timing.INSTANT):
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
    knack: Knack = None,
    spend: bool = False,
) -> None:
    """Roll a check. Owning a fitting skill helps, and spending it succeeds outright."""
    modes = kit_of(state, who).offered.get(Timing.CHECK, ())
    mode = next((each for each in modes if each.name == knack), None)
    if (knack and not mode) or (spend and not (mode and who.uses_of(mode))):
        raise Refused(
            "refused.no_use", who=who, skill=name_of(knack) if knack else Msg("field.knack")
        )
    if mode:
        state.show(who, mode.name)
    if mode and spend:
        pay(scope_of(state, who, mode))
        ref.tell("passed_by_skill", who=who, skill=mode)
        return
    rolled = roll_check(ref, state, who, stat, mode or stat, helped_by=mode)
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
    purchase = Situation(subject=who)
    skills = offered(state, who, Timing.PURCHASE, purchase)
    if haggle and not skills:
        raise Refused("refused.no_use", who=who, skill=Skill.HAGGLE)
    if haggle:
        use(ref, skills[0], who)
    discount = tally(
        "", 0, modifiers(state, who, kit_of(state, who), (Value.DISCOUNT,), purchase)
    ).value
    price = item.price * (100 - max(0, min(100, discount))) // 100
    if price > who.money + who.wealth:
        raise Refused("refused.price", price=price, funds=who.money + who.wealth)
    buy(ref, state, who, item, price, wealth_first=wealth_first)


def _by_hand(state: TaigaState) -> bool:
    return not state.over and state.options.by_hand


def _held(state: TaigaState, seat: str) -> list[Pick[Warrior, Mode]]:
    found = {}
    for who in (who for who in state.fighters if who.seat == seat):
        for mode in kit_of(state, who).chosen.values():
            if mode.counted and who.uses_of(mode) and not mode.spends:
                look = done_by(who, Label(mode.label(), hint_for(mode)))
                found[who.id, mode.own, mode.name] = Pick(f"{who.id} {mode.id}", who, mode, look)
    return list(found.values())


@control(players=True, when=_by_hand)
def mark_used(
    ref: Referee, state: TaigaState, skill: Annotated[Pick[Warrior, Mode], Among(_held)]
) -> None:
    """Spend a use of a skill, whose effect the table works out by hand."""
    pay(scope_of(state, skill.who, replace(skill.item, free="", moves=0)))
    ref.tell("used", who=skill.who, what=skill.item)


@control(players=True, when=_by_hand)
def take_row(ref: Referee, state: TaigaState, who: Warrior, row: AnyRow) -> None:
    ref.tell("moved", who=who, start=row_name(who.row), row=row_name(row))
    place(ref, state, who, row)


PLAYER_CONTROLS = (at_once, sneak, stir, check, prepare, shop, mark_used, take_row)
