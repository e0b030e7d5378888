"""Equipment, and the money that buys it."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from gyoji.dice.formula import throw
from gyoji.engine.prompts import Label
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import Referee
from gyoji.errors import BadInput
from gyoji.games.taiga.harm import heal
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.sheet import Item
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import STATS, ItemKind
from gyoji.text.message import Msg, term
from gyoji.text.typed import fold, nearest

_SHOWN = ("total", "damage", "extra", "poison", "sure_hit", "gale", "heal", "ground", "flavour")


@cache
def stock() -> dict[str, Item]:
    table = parse_toml((Path(__file__).parent / "data/items.toml").read_text("utf-8"))
    return {entry["name"]: conform(entry, Item) for entry in table["items"]}


def catalogue(fight: Fight) -> dict[str, Item]:
    """A scenario's item replaces the stock one of the same name."""
    return stock() | {item.name: item for item in fight.items}


def item_named(items: dict[str, Item], name: str) -> Item:
    if name in items:
        return items[name]
    for known, item in items.items():
        if fold(known) == fold(name):
            return item
    raise BadInput("bad.item", name=name, nearest=nearest(name, items))


def describe_item(item: Item) -> Msg:
    facts = [term(item.kind)]
    if item.kind in (ItemKind.WEAPON, ItemKind.ARMOUR):
        numbers = ("-" if (bonus := item.bonus(stat)) is None else str(bonus) for stat in STATS)
        facts.append(Msg("item.numbers", numbers="/".join(numbers)))
    if item.kind is ItemKind.WEAPON:
        facts.append(Msg("item.reach", value=item.reach))
    named = [name for name in (*_SHOWN, "fleeting") if getattr(item, name)]
    return Msg("list", all=facts + [Msg(f"item.{n}", value=getattr(item, n)) for n in named])


def priced(item: Item) -> Label:
    return Label(Msg("item.priced", item=item, price=item.price), describe_item(item))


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
