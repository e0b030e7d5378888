"""Equipment, and the money that buys it."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.dice.formula import throw
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.tables import look_up
from gyoji.games.taiga.damage import heal
from gyoji.games.taiga.gear import Item, stock
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import ItemKind
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import LANGS, Msg

WORDS = Catalogue("gyoji.games.taiga")


def catalogue(fight: Fight) -> dict[str, Item]:
    """A scenario's item replaces the stock one of the same name."""
    return stock() | {item.name: item for item in fight.items}


def for_sale(fight: Fight) -> list[Item]:
    return [item for item in catalogue(fight).values() if item.price]


def item_named(items: dict[str, Item], name: str) -> Item:
    """By its name in either language."""
    if name in items:
        return items[name]
    names = {WORDS.say(item, lang): item for lang in LANGS for item in items.values()}
    return look_up(name, names.items(), "bad.item")


@lru_cache(maxsize=1024)
def priced(item: Item) -> Label:
    return Label(Msg("item.priced", item=item, price=item.price), item.describe())


def gain(who: Warrior, item: Item) -> None:
    """Equipment goes on at once if its place is free."""
    if item.kind is ItemKind.GOODS or item.kind in who.gear:
        who.bag.append(item)
    else:
        who.gear[item.kind] = item


def use_item(ref: Referee, fight: Fight, who: Warrior, item: Item, target: Warrior) -> None:
    who.bag.remove(item)
    if item.kind is not ItemKind.GOODS:
        who.bag += [who.gear.pop(item.kind)] if item.kind in who.gear else []
        who.gear[item.kind] = item
        ref.tell("equipped", who=who, item=item)
        return
    ref.tell("used" if target is who else "used_on", who=who, what=item, target=target)
    if item.heal:
        apply_healing(ref, fight, target, item.heal)
    if item.ground:
        fight.ground, fight.unfooled = item.ground, []
        ref.tell("ground_changed", ground=item.ground)


def apply_healing(ref: Referee, fight: Fight, target: Warrior, formula: str) -> None:
    thrown = throw(ref, formula)
    ref.tell("healing", roll=thrown, total=thrown.total)
    heal(ref, fight, target, thrown.total)


def funds(fight: Fight, who: Warrior) -> int:
    """One's own money and the unit's budget, but never another's purse."""
    return who.money + who.wealth + (fight.budget if who.side == fight.party else 0)


def buy(
    ref: Referee, fight: Fight, who: Warrior, item: Item, price: int, *, wealth_first: bool = False
) -> None:
    """The purse pays first, then 資産, then the budget."""
    wealth = min(who.wealth, price if wealth_first else max(0, price - who.money))
    money = min(who.money, price - wealth)
    budget = price - money - wealth
    who.money -= money
    who.wealth -= wealth
    fight.budget = max(0, fight.budget - budget)
    gain(who, replace(item, fleeting=True) if wealth else item)
    paid = {"money": money, "wealth": wealth, "budget": budget}
    shares = [Msg(f"paid.{purse}", amount=amount) for purse, amount in paid.items() if amount]
    report(ref, fight, who, "bought", item=item, price=price, shares=shares or Msg("paid.nothing"))


def close_accounts(ref: Referee, fight: Fight) -> None:
    """When the game ends, 資産 is gone, with everything that any of it went into."""
    for who in fight.fighters:
        who.wealth = 0
        if lost := [item for item in (*who.gear.values(), *who.bag) if item.fleeting]:
            who.gear = {kind: item for kind, item in who.gear.items() if not item.fleeting}
            who.bag = [item for item in who.bag if not item.fleeting]
            report(ref, fight, who, "purchases_vanished", items=lost)
