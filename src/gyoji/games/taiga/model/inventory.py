"""The items that exist in a game, and where a warrior keeps them."""

from gyoji.engine.tables import look_up
from gyoji.games.taiga.model.gear import Item, stock
from gyoji.games.taiga.model.shelf import TEXTS
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import ItemKind
from gyoji.text.message import LANGS


def catalogue(state: TaigaState) -> dict[str, Item]:
    """Every item by name. A scenario's replaces the stock one of the same name."""
    return stock() | {item.name: item for item in state.items}


def for_sale(state: TaigaState) -> list[Item]:
    return [item for item in catalogue(state).values() if item.price]


def item_named(items: dict[str, Item], name: str) -> Item:
    """Find an item by its name in either language."""
    if name in items:
        return items[name]
    names = {TEXTS.say(item, lang): item for lang in LANGS for item in items.values()}
    return look_up(name, names.items(), "bad.item")


def gain(who: Warrior, item: Item) -> None:
    """Give a warrior an item. Equipment goes on at once if its place is free."""
    if item.kind is ItemKind.GOODS or item.kind in who.gear:
        who.bag.append(item)
    else:
        who.gear[item.kind] = item
