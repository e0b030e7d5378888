"""What a fighter carries, issued or made, and using it up."""

from gyoji.games.exorcist.model.gear import WARES
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import Unit
from gyoji.games.exorcist.model.terms import Item

BATTERIES = {Item.NAME_VEIL: 3, Item.CLEAVER: 1}  # how many run it once


def refit(unit: Unit) -> None:
    """Restore a fighter and their supplies, as at the start of a mission."""
    unit.equipped, unit.dash_dice = (), 0
    sheet, it = unit.sheet, profile(unit)
    unit.hp, unit.mp, unit.evasion = min(999, it.hp), it.mp, it.evasion
    issued = {Item.DOLL: sheet.dolls, Item.PEG: sheet.pegs, Item.ROPE: sheet.ropes}
    unit.items = {} if sheet.kaii or unit.owner else issued
    for item in (*sheet.weapons, *sheet.supplies):
        if uses := WARES[item].uses:
            unit.items[item] = unit.items.get(item, 0) + uses


def stock(unit: Unit, item: Item) -> int:
    """How many uses of an item a fighter has: issued, made, or run on batteries."""
    count = unit.items.get(item, 0)
    for made in unit.made:
        if made.item is item:
            count += made.uses
    if item in BATTERIES and item in held(unit):
        count += stock(unit, Item.BATTERY) // BATTERIES[item]
    return count


def held(unit: Unit) -> list[Item]:
    return [*unit.sheet.weapons, *unit.items, *(made.item for made in unit.made)]


def spend(unit: Unit, item: Item, count: int = 1) -> None:
    """Use up an item. Made ones go first, since they will not last; batteries go last."""
    for made in unit.made:
        if made.item is item:
            used = min(count, made.uses)
            made.uses -= used
            count -= used
    if used := min(count, unit.items.get(item, 0)):
        unit.items[item] -= used
    if count > used and item in BATTERIES:
        spend(unit, Item.BATTERY, (count - used) * BATTERIES[item])
