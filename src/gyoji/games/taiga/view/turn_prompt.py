"""The one prompt of a turn: every order on offer, and what rides on it."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, cast

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Field, Label
from gyoji.engine.questions import Form, One, Outcome, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.shelf import hint_for
from gyoji.games.taiga.model.state import LIE_LOW, TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import STATS, Basic, Phase, Spread, Stat, Timing, help_for
from gyoji.games.taiga.rules.actions import action_label
from gyoji.games.taiga.rules.attack import Strike, boosts_of, modes_named, struck_by
from gyoji.games.taiga.rules.field import move_cost, path, reach_of, within_reach
from gyoji.games.taiga.rules.orders import Carry, Move, Order, Plan, may_delay, orders, wears_gale
from gyoji.games.taiga.rules.secrecy import lies_low
from gyoji.games.taiga.rules.situations import PROMPT
from gyoji.games.taiga.rules.values import (
    attack_dice,
    attack_value,
    crosses_edge,
    planned_blow,
    surprised,
)
from gyoji.games.taiga.view.odds import try_attack, try_deed
from gyoji.text.message import Msg, Text, term

_ANY_STAT = (None, *STATS)
_ATTACKS, _MOVES, _TURN = Msg("group.attack"), Msg("group.rows"), Msg("group.turn")


class _Orders(Menu[Order]):
    """A turn's orders, with their labels and the attacks that are out of reach."""

    __slots__ = ("state", "turn", "who")

    def __init__(self, state: TaigaState, who: Warrior, turn: Turn) -> None:
        self.state, self.who, self.turn = state, who, turn

    def __iter__(self) -> Iterator[Order]:
        return orders(self.state, self.who, self.turn)

    def label(self, order: Order) -> Label:
        state, who = self.state, self.who
        if isinstance(order, Basic):
            return Label(term(order), help_for(order) or "", _TURN)
        if isinstance(order, Strike):
            return _strike_label(state, who, order)
        if not isinstance(order, Move):
            return action_label(state, who, order)
        cost = move_cost(state, who, order.row)
        converts = cost > who.moves and who.actions
        text = Msg("choice.full_move" if converts else "choice.move", row=row_name(order.row))
        hint = Msg("hint.full_move" if converts else "hint.move", cost=cost)
        if isinstance(order, Carry):
            return Label(
                Msg("choice.carry", ally=state.fighter(order.ally), move=text), hint, _MOVES
            )
        crossed = [(row, 0) for row in path(who.row, order.row)]
        return Label(text, hint, _MOVES, (order.row, 0), crossed)

    def barred(self) -> Iterator[tuple[Order, Text]]:
        state, who = self.state, self.who
        if not who.actions or state.phase is Phase.FREE_PLAY:
            return
        near = within_reach(state, who)
        for foe in state.foes(who):
            if foe not in near:
                distance, reach = abs(foe.row - who.row), reach_of(state, who)
                key = "barred.too_near" if distance < reach.start else "barred.reach"
                values = {"distance": distance, "least": reach.start, "reach": reach.stop - 1}
                yield (
                    Strike(foe.id),
                    Msg("barred.edge" if crosses_edge(who, foe) else key, **values),
                )

    def stat_label(self, stat: Stat | None) -> Text | Label:
        if stat is None:
            return Msg("choice.best_stat")
        state, who = self.state, self.who
        value = attack_value(state, planned_blow(state, who, stat))
        dice = attack_dice(state, who, stat, ())
        text = Msg("choice.stat", stat=stat, dice=dice, value=f"{value.value:+}")
        return Label(text, value.label())

    def boost_label(self, name: str) -> Label:
        (boost,) = modes_named(self.state, self.who, [name])
        return Label(boost.label(), hint_for(boost, aimed=True))


def _strike_label(state: TaigaState, who: Warrior, strike: Strike) -> Label:
    ways = modes_named(state, who, strike.ways)
    if not strike.target:
        return Label(Msg("list", all=ways), hint_for(ways[0]), _ATTACKS)
    foe = state.fighter(strike.target)
    if ways and ways[0].spread is Spread.ROW:
        text = Msg("choice.aimed", what=ways, target=row_name(foe.row))
        return Label(text, Msg("list", all=struck_by(state, who, strike)), _ATTACKS)
    text = Msg("choice.aimed" if ways else "choice.attack", what=ways, target=foe)
    hint = "hint.ambusher" if surprised(state, who, [foe]) else "hint.target"
    return Label(text, Msg(hint, row=row_name(foe.row), hp=foe.hp), _ATTACKS)


def _after_label(move: bool) -> Msg:
    return Msg("choice.then_move" if move else "choice.then_end")


class _TurnQuestion(Form[Plan]):
    """A form that is put together only when a person needs it. `about` is its `_Orders`."""

    def _form(self) -> Question[Any]:
        menu: _Orders = self.about
        who, on_offer = menu.who, [*orders(menu.state, menu.who, menu.turn)]
        attacks = isinstance(on_offer[0], Strike)  # they come first
        gale = menu.turn.moved and wears_gale(menu.state, who)
        may_move = who.actions and ((who.moves and not menu.turn.moved) or gale)
        boosts = [boost.id for boost in boosts_of(menu.state, who)] if attacks else []
        values = {"who": who, "actions": who.actions, "moves": who.moves}
        return riding(
            One("turn", on_offer, menu.label, menu.barred, values=values, fallback=Basic.END),
            One("attack_stat", _ANY_STAT if attacks else [None], menu.stat_label),
            Some("boosts", boosts, label=menu.boost_label),
            One("move_after", [False, True] if may_move else [False], _after_label),
        )

    def is_settled(self) -> bool:
        return False

    def heading(self) -> Text:
        return self._form().heading()

    def default(self) -> Plan:
        """One who lies low keeps the turn in hand for as long as they can."""
        waits = self.order == LIE_LOW and may_delay(self.about.who, self.about.turn)
        return Basic.DELAY if waits else Basic.END, None, (), False

    def read(self, value: Any) -> Plan:
        return cast(Plan, self._form().read(value))

    def write(self, answer: Plan) -> Any:
        return self._form().write(answer)

    def sample(self, rng: Random) -> Plan:
        return cast(Plan, self._form().sample(rng))

    def fields(self) -> list[Field]:
        main, *riders = self._form().fields()
        return [main, *(r for r in riders if len(r.choices) > (r.kind == "one"))]


def _try_out(who_id: str, ref: Referee, state: TaigaState, plan: Plan) -> Outcome | None:
    """Play an order out, for the odds on its button. Against a closed sheet there are none."""
    (order, stat, boosts, _), who = plan, state.fighter(who_id)
    if not isinstance(order, Strike):
        return None if isinstance(order, Move | Basic) else try_deed(ref, state, who, order)
    spreads = any(mode.timed.keys() - {Timing.ALWAYS} for mode in modes_named(state, who, boosts))
    struck = state.foes(who) if spreads else struck_by(state, who, order)
    if any(state.is_closed(foe, who.seat) for foe in struck):
        return None
    return try_attack(ref, state, who, order, stat, boosts)


@PROMPT.on("turn")
def turn_question(state: TaigaState, who: Warrior, turn: Turn) -> Question[Plan]:
    """Build the prompt of a turn."""
    return _TurnQuestion(
        "turn",
        (),
        about=_Orders(state, who, turn),
        order=LIE_LOW if lies_low(state, who) else "",
        trial=partial(_try_out, who.id),
    )
