"""Giving a sheet the table's definitions that it names, so that it is whole by itself."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.reading import Misfit
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.book import Book, book_of, check_definitions, is_on_offer
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.names import MESSAGES
from gyoji.games.exorcist.model.profile import spare_hands
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.words import Kind

_LISTS = {
    "skills": (Kind.SKILL,),
    "weapons": (Kind.WEAPON,),
    "supplies": (Kind.SUPPLY,),
    "shapes": (Kind.WEAPON, Kind.SUPPLY),
}


@lru_cache(maxsize=1024)
def completed(sheet: UnitSheet, table: tuple[Definition, ...]) -> UnitSheet:
    """Look up all that a sheet names, and check that it may have them.

    What a player writes finds only what is on offer, so that no guess tells of a 界異's secret.
    """
    sheet = _looked_up(sheet, on_offer(table) if sheet.own_sheet else table)
    _check(sheet)
    return sheet


def look_up_again(state: ExorcistState) -> None:
    """Take in whatever the GM has just set, such as a name typed onto a sheet."""
    for unit in state.fighters:
        sheet = _looked_up(unit.sheet, state.abilities)
        unit.sheet = replace(sheet, abilities=unit.sheet.abilities)
        unit.drop_caches()
        carry(state, unit, *sheet.names())


@lru_cache(maxsize=1024)
def _looked_up(sheet: UnitSheet, table: tuple[Definition, ...]) -> UnitSheet:
    """Spell each name as its definition does, and keep those. The table's of a name prevails."""
    check_definitions(sheet.abilities, table)
    book = book_of((*sheet.abilities, *table))

    def found(place: str, name: str, *kinds: Kind) -> str:
        try:
            return book.find(name, *kinds).name
        except BadInput as error:
            raise Misfit(place, error.message) from None

    def all_found(field: str, names: Iterable[str], *kinds: Kind) -> tuple[str, ...]:
        return tuple(found(f"{field}[{n}]", name, *kinds) for n, name in enumerate(names, 1))

    for number, attack in enumerate(sheet.attacks, 1):
        all_found(f"attacks[{number}].quirks", attack.quirks, Kind.QUIRK)
    sheet = replace(
        sheet,
        art=sheet.art and found("art", sheet.art, Kind.ART),
        garb=sheet.garb and found("garb", sheet.garb, Kind.GARB),
        **{field: all_found(field, getattr(sheet, field), *_LISTS[field]) for field in _LISTS},
    )
    replaced = (each.name for each in table if each.name in MESSAGES)
    return replace(sheet, abilities=book.needed((*sheet.names(), *replaced)))


def _check(sheet: UnitSheet) -> None:
    if not sheet.kaii and spare_hands(sheet) < 0:
        raise BadInput("bad.carry", over=-spare_hands(sheet))
    for item in map(sheet.book.__getitem__, sheet.shapes):
        if not sheet.may_shape(item):
            raise BadInput("bad.shape", item=item)
    for skill in map(sheet.book.__getitem__, sheet.skills):
        if not (sheet.kaii or sheet.may_learn(skill)):
            raise BadInput("bad.prerequisite", skill=skill)


@lru_cache(maxsize=64)
def on_offer(table: tuple[Definition, ...]) -> tuple[Definition, ...]:
    """Those of a table's definitions that players may know of, with all that they need."""
    return book_of(table).needed(each.name for each in table if is_on_offer(each))


def for_sale(state: ExorcistState) -> Book:
    """What players can learn, buy or roll for."""
    return book_of(on_offer(state.abilities))


def library(state: ExorcistState) -> Book:
    """Every definition that is in the match, the table's or on anyone's sheet."""
    if not state.own_words:
        return book_of()
    brought = (each for unit in state.fighters for each in unit.sheet.abilities)
    return book_of((*brought, *state.abilities))


def carry(state: ExorcistState, unit: Unit, *names: str) -> None:
    """Put on a fighter's sheet the definitions of what they have just come by."""
    if state.own_words:
        unit.sheet = _carrying(unit.sheet, library(state), names)
        unit.drop_caches()


@lru_cache(maxsize=1024)
def _carrying(sheet: UnitSheet, book: Book, names: tuple[str, ...]) -> UnitSheet:
    has = [each.name for each in sheet.abilities]
    new = [each for each in book.needed(names) if each.name not in has]
    return replace(sheet, abilities=(*sheet.abilities, *new)) if new else sheet
