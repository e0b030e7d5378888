"""What a fighter carries, issued or made, and using it up."""

from msgspec.structs import replace

from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import Unit
from gyoji.games.exorcist.model.terms import Item
from gyoji.games.exorcist.model.words import Kind


def refit(unit: Unit) -> None:
    """Restore a fighter and their supplies, as at the start of a mission."""
    unit.equipped, unit.dash_dice = (), 0
    unit.drop_caches()
    it = unit.profile
    unit.hp, unit.mp, unit.evasion = it.hp, it.mp, it.evasion
    unit.items = _issued(unit)


def change_sheet(unit: Unit, sheet: UnitSheet) -> None:
    """Give a fighter another sheet. What they have lost or used stays lost or used."""
    before, had = unit.profile, _issued(unit)
    kept = unit.sheet.book.needed((*unit.effects, *held(unit), *unit.copied_arts()))
    unit.sheet, unit.equipped = replace(sheet, abilities=(*kept, *sheet.abilities)), ()
    unit.drop_caches()
    after, has = unit.profile, _issued(unit)
    unit.hp = max(1, min(999, unit.hp + after.hp - before.hp))
    unit.mp = max(1, min(999, unit.mp + after.mp - before.mp))
    unit.evasion = min(unit.evasion, after.evasion)
    for item in had | has:
        more = has.get(item, 0) - had.get(item, 0)
        unit.items[item] = max(0, min(999, unit.items.get(item, 0) + more))


def _issued(unit: Unit) -> dict[str, int]:
    sheet = unit.sheet
    standard: dict[str, int] = {
        Item.DOLL: sheet.dolls,
        Item.PEG: sheet.pegs,
        Item.ROPE: sheet.ropes,
    }
    items = {} if sheet.kaii or unit.owner else standard
    for item in (*sheet.weapons, *sheet.supplies):
        if uses := sheet.book[item].stock:
            items[item] = items.get(item, 0) + uses
    return items


def stock(unit: Unit, item: str) -> int:
    """How many uses of an item a fighter has: issued, made, or run on batteries."""
    count = unit.items.get(item, 0)
    for made in unit.made:
        if made.item == item:
            count += made.uses
    if item != Item.BATTERY and (Item.BATTERY in unit.items or unit.made) and item in held(unit):
        batteries = unit.sheet.book[item].batteries
        count += batteries and stock(unit, Item.BATTERY) // batteries
    return count


def held(unit: Unit) -> list[str]:
    return [*unit.sheet.weapons, *unit.items, *(made.item for made in unit.made)]


def is_weapon(unit: Unit, item: str) -> bool:
    return unit.sheet.book[item].kind is Kind.WEAPON


def spend(unit: Unit, item: str, count: int = 1) -> None:
    """Use up an item. Made ones go first, since they will not last; batteries go last."""
    for made in unit.made:
        if made.item == item:
            used = min(count, made.uses)
            made.uses -= used
            count -= used
    if used := min(count, unit.items.get(item, 0)):
        unit.items[item] -= used
    if count > used and item != Item.BATTERY:
        spend(unit, Item.BATTERY, (count - used) * unit.sheet.book[item].batteries)
