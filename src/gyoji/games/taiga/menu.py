"""The one prompt of a turn: every order on offer, and what rides on it."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, TypeAlias, cast

from msgspec import Struct

from gyoji.engine.menus import Menu
from gyoji.engine.prompts import Field, Label
from gyoji.engine.questions import Form, One, Outcome, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.taiga.attack import Strike, boosts_of, strikes, swept
from gyoji.games.taiga.deeds import Do, Handle, Perform, cost_of, deed_label, deeds
from gyoji.games.taiga.field import destinations, move_cost, path, reach_of, row_name, within_reach
from gyoji.games.taiga.moments import Blow, Cost
from gyoji.games.taiga.secrecy import lies_low
from gyoji.games.taiga.sheet import Art
from gyoji.games.taiga.state import LIE_LOW, Fight, Turn, Warrior
from gyoji.games.taiga.terms import STATS, Basic, ItemKind, Phase, Skill, Stat, help_for
from gyoji.games.taiga.trials import try_attack
from gyoji.games.taiga.values import (
    attack_dice,
    attack_value,
    crosses_edge,
    kit_for,
    surprised,
    worn,
)
from gyoji.text.message import Msg, Text, term


class Move(Struct, frozen=True):
    row: int


Order: TypeAlias = Strike | Move | Do | Perform | Handle | Basic
# The order; for an attack, its stat and what rides on it; whether to move after the action.
Plan: TypeAlias = tuple[Order, Stat | None, Sequence[str], bool]

_ANY_STAT = (None, *STATS)
_ATTACKS, _MOVES, _TURN = Msg("group.attack"), Msg("group.rows"), Msg("group.turn")


def row_moves(who: Warrior, turn: Turn) -> int:
    """A row move comes before the action or after it. 疾風の靴 allows both."""
    if turn.moved and not who.actions:
        return int(turn.gale_step)
    return who.moves + who.actions


class _Orders(Menu[Order]):
    __slots__ = ("fight", "turn", "who")

    def __init__(self, fight: Fight, who: Warrior, turn: Turn) -> None:
        self.fight, self.who, self.turn = fight, who, turn

    def __iter__(self) -> Iterator[Order]:
        fight, who, turn = self.fight, self.who, self.turn
        if who.alert:
            if who.actions and fight.phase is not Phase.FREE_PLAY:
                yield from strikes(fight, who)
            yield from map(Move, sorted(destinations(fight, who, row_moves(who, turn))))
            at_hand = {Cost.ACTION: who.actions, Cost.MOVE: who.rights}
            yield from (d for d in deeds(fight, who) if at_hand.get(cost_of(who, d), True))
            if self.may_delay():
                yield Basic.DELAY
        yield Basic.END

    def may_delay(self) -> bool:
        return not self.turn.begun and self.who.initiative > 0

    def label(self, order: Order) -> Label:
        fight, who = self.fight, self.who
        if isinstance(order, Basic):
            return Label(term(order), help_for(order), _TURN)
        if isinstance(order, Strike):
            return _strike_label(fight, who, order)
        if not isinstance(order, Move):
            return deed_label(fight, who, order)
        cost = move_cost(fight, who, order.row)
        converts = cost > who.moves and who.actions
        text = Msg("choice.full_move" if converts else "choice.move", row=row_name(order.row))
        hint = Msg("hint.full_move" if converts else "hint.move", cost=cost)
        crossed = [(row, 0) for row in path(who.row, order.row)]
        return Label(text, hint, _MOVES, (order.row, 0), crossed)

    def barred(self) -> Iterator[tuple[Order, Text]]:
        fight, who = self.fight, self.who
        if not who.actions or fight.phase is Phase.FREE_PLAY:
            return
        near = within_reach(fight, who)
        for foe in fight.foes(who):
            if foe not in near:
                key = "barred.edge" if crosses_edge(who, foe) else "barred.reach"
                distance, reach = abs(foe.row - who.row), reach_of(fight, who)
                yield Strike(foe.id), Msg(key, distance=distance, reach=reach)

    def stat_label(self, stat: Stat | None) -> Text | Label:
        if stat is None:
            return Msg("choice.best_stat")
        fight, who = self.fight, self.who
        value = attack_value(fight, who, Blow(who, stat, kit=kit_for(who, stat)), ())
        dice = attack_dice(fight, who, stat, ())
        text = Msg("choice.stat", stat=stat, dice=dice, value=f"{value.value:+}")
        return Label(text, value.label())

    def boost_label(self, name: str) -> Label:
        boost = chosen_boosts(self.who, [name])[0]
        if isinstance(boost, Art):
            return Label(boost.name, boost.text)
        return Label(term(boost), help_for(boost))


def _strike_label(fight: Fight, who: Warrior, strike: Strike) -> Label:
    if not strike.target:
        return Label(Msg("list", all=strike.ways), help_for(Skill.BLAST), _ATTACKS)
    foe = fight.fighter(strike.target)
    if Skill.SWEEP in strike.ways:
        text = Msg("choice.aimed", what=strike.ways, target=row_name(foe.row))
        return Label(text, Msg("list", all=swept(fight, who, strike)), _ATTACKS)
    text = Msg("choice.aimed" if strike.ways else "choice.attack", what=strike.ways, target=foe)
    hint = "hint.ambusher" if surprised(fight, who, [foe]) else "hint.target"
    return Label(text, Msg(hint, row=row_name(foe.row), hp=foe.hp), _ATTACKS)


def boost_key(boost: Skill | Art) -> str:
    return f"art {boost.name}" if isinstance(boost, Art) else boost.value


def chosen_boosts(who: Warrior, keys: Sequence[str]) -> list[Skill | Art]:
    return [boost for boost in boosts_of(who) if boost_key(boost) in keys]


def _after_label(move: bool) -> Msg:
    return Msg("choice.then_move" if move else "choice.then_end")


class _TurnQuestion(Form[Plan]):
    """A form that is put together only when a person needs it. `about` is its `_Orders`."""

    def _form(self) -> Question[Any]:
        orders: _Orders = self.about
        who = orders.who
        attacks = any(isinstance(order, Strike) for order in orders)
        gale = orders.turn.moved and wears_gale(who)
        may_move = who.actions and ((who.moves and not orders.turn.moved) or gale)
        boosts = [boost_key(boost) for boost in boosts_of(who)] if attacks else []
        values = {"who": who, "actions": who.actions, "moves": who.moves}
        return riding(
            One(
                "turn", list(orders), orders.label, orders.barred, values=values, fallback=Basic.END
            ),
            One("attack_stat", _ANY_STAT if attacks else [None], orders.stat_label),
            Some("boosts", boosts, label=orders.boost_label),
            One("move_after", [False, True] if may_move else [False], _after_label),
        )

    def is_settled(self) -> bool:
        return False

    def heading(self) -> Text:
        return self._form().heading()

    def default(self) -> Plan:
        """One who lies low keeps the turn in hand for as long as they can."""
        waits = self.order == LIE_LOW and self.about.may_delay()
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


def _trial(who_id: str, ref: Referee, fight: Fight, plan: Plan) -> Outcome | None:
    order, stat, boosts, _ = plan
    if not isinstance(order, Strike):
        return None
    who = fight.fighter(who_id)
    return try_attack(ref, fight, who, order, stat, chosen_boosts(who, boosts))


def wears_gale(who: Warrior) -> bool:
    accessory = worn(who, ItemKind.ACCESSORY)
    return accessory is not None and accessory.gale


def turn_question(fight: Fight, who: Warrior, turn: Turn) -> Question[Plan]:
    return _TurnQuestion(
        "turn",
        (),
        about=_Orders(fight, who, turn),
        order=LIE_LOW if who.hidden and lies_low(fight, who) else "",
        trial=partial(_trial, who.id),
    )
