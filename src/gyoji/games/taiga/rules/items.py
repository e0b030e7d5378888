"""Equipment, and the money that buys it."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.inventory import gain
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.text.message import Msg


@lru_cache(maxsize=REMEMBERED)
def priced(item: Item) -> Label:
    return Label(Msg("item.priced", item=item, price=item.price), item.describe())


def equip(ref: Referee, who: Warrior, item: Item) -> None:
    """Put on an item from the bag, in place of any of its kind."""
    who.bag.remove(item)
    who.bag += [who.gear.pop(item.kind)] if item.kind in who.gear else []
    who.gear[item.kind] = item
    ref.tell("equipped", who=who, item=item)


def funds(state: TaigaState, who: Warrior) -> int:
    """What アイテム袋 can spend: one's own money and the unit's budget (HR-104)."""
    return who.money + who.wealth + (state.budget if who.side == state.party else 0)


def buy(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    item: Item,
    price: int,
    *,
    wealth_first: bool = False,
) -> None:
    """Pay for an item and take it. The purse pays first, then 資産, then the budget."""
    wealth = min(who.wealth, price if wealth_first else max(0, price - who.money))
    money = min(who.money, price - wealth)
    budget = price - money - wealth
    who.money -= money
    who.wealth -= wealth
    state.budget = max(0, state.budget - budget)
    gain(who, replace(item, fleeting=True) if wealth else item)
    paid = {"money": money, "wealth": wealth, "budget": budget}
    shares = [Msg(f"paid.{purse}", amount=amount) for purse, amount in paid.items() if amount]
    ref.tell("bought", who=who, item=item, price=price, shares=shares or Msg("paid.nothing"))


def expire_wealth(ref: Referee, state: TaigaState) -> None:
    """Take away 資産, with everything that any of it went into (HR-107)."""
    for who in state.fighters:
        who.wealth = 0
        if lost := [item for item in (*who.gear.values(), *who.bag) if item.fleeting]:
            who.gear = {kind: item for kind, item in who.gear.items() if not item.fleeting}
            who.bag = [item for item in who.bag if not item.fleeting]
            ref.tell("purchases_vanished", who=who, items=lost)
