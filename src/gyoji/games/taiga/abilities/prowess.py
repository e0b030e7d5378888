"""Extra turns, changing shape, and producing an item."""

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.questions import Question
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import catalogue, for_sale
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Procedure, Stat
from gyoji.games.taiga.rules.items import buy, funds, priced
from gyoji.games.taiga.rules.situations import procedure
from gyoji.games.taiga.rules.turns import begin_extra_turn
from gyoji.games.taiga.rules.using import or_back


def _in_own_turn(at: Scope, me: Warrior, _: Warrior) -> bool:
    turn = at.state.turn
    return turn is not None and turn.who == me.id and not turn.extra


@procedure(Procedure.FLURRY, _in_own_turn)
def flurry(at: Scope, me: Warrior, _: Warrior) -> None:
    """連続行動: take turns A and B at once (HR-59)."""
    begin_extra_turn(at.ref, at.state, me, "A")


def _shapes(state: TaigaState, me: Warrior) -> Question[Stat | None]:
    """The stats to raise. The undiscovered take their best, since a wait would tell of them."""
    stats = sorted(STATS, key=lambda stat: -me.stats[stat])
    return or_back("shape", stats[:1] if me.undiscovered else stats)


@procedure(Procedure.SHAPESHIFT, lambda at, me, _: not me.shape, _shapes)
def shapeshift(at: Scope, me: Warrior, _: Warrior, stat: Stat) -> None:
    """変身: raise one stat (HR-113)."""
    me.shape = stat
    at.ref.tell("shifted", who=me, stat=stat, bonus=at.state.options.shape_bonus)


@procedure(Procedure.UNSHIFT, lambda at, me, _: me.shape)
def unshift(at: Scope, me: Warrior, _: Warrior) -> None:
    me.shape = None


def _affordable(state: TaigaState, me: Warrior) -> list[Item]:
    return [item for item in for_sale(state) if item.price <= funds(state, me)]


def _purchase(state: TaigaState, me: Warrior) -> Question[str | None]:
    items = {item.name: item for item in _affordable(state, me)}
    return or_back("item_bag", [*items], lambda name: priced(items[name]), funds=funds(state, me))


@procedure(Procedure.PRODUCE, lambda at, me, _: _affordable(at.state, me), _purchase)
def produce(at: Scope, me: Warrior, _: Warrior, name: str) -> None:
    """アイテム袋: buy an item on the spot (HR-104)."""
    item = catalogue(at.state)[name]
    buy(at.ref, at.state, me, item, item.price)
