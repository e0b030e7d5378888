"""After the ending: money and experience, and the sheet that a player takes away."""

from msgspec.structs import replace

from gyoji.engine.questions import Form, Number
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.assembly import MAN
from gyoji.games.machinewalker.model.book import (
    MOST_FUNDS,
    Book,
    Frame,
    Hull,
    Part,
    distinct,
    find,
    standard,
)
from gyoji.games.machinewalker.model.funds import money, outlay
from gyoji.games.machinewalker.model.sheet import FULL_TANK, MOST_POINTS, Person, UnitSheet
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.text.message import Msg

# What the GM's form starts from. The rules that we have name no amounts.
USUAL_PAY = 200
USUAL_EXPERIENCE = 3


def rewards(ref: Referee, state: MachineWalkerState) -> None:
    """Have the GM give the party its experience, and each player's unit its pay."""
    owners = [unit for unit in state.fighters if unit.seat != GM and not unit.origin]
    physical, mental, *pay = ref.idle(state.gm, lambda: _question(owners))
    state.over = True
    ref.tell("experience", physical=physical, mental=mental)
    for unit, amount in zip(owners, pay, strict=True):
        unit.balance = min(MOST_FUNDS, unit.balance + amount)
        ref.tell("paid", who=unit, amount=money(amount * MAN))
    for unit in state.fighters:
        if unit.seat != GM:
            unit.sheet = _seasoned(unit.sheet, physical, mental)


def _question(owners: list[Unit]) -> Form[tuple[int, ...]]:
    points = [Number(key, 0, 99, fallback=USUAL_EXPERIENCE) for key in ("physical", "mental")]
    pay = [
        Number(f"pay_{unit.id}", 0, 100_000, title=Msg("ask.pay", who=unit), fallback=USUAL_PAY)
        for unit in owners
    ]
    return Form("rewards", [*points, *pay])


def _seasoned(sheet: UnitSheet, physical: int, mental: int) -> UnitSheet:
    """Add experience to a sheet's owner, and to each of its crew who has a name."""

    def gain(person: Person) -> Person:
        return replace(
            person,
            physical=min(MOST_POINTS, person.physical + physical),
            mental=min(MOST_POINTS, person.mental + mental),
        )

    if not (sheet.machine or sheet.hull):
        return replace(sheet, person=gain(sheet.owner))
    others = (gain(person) if person.name else person for person in sheet.crew[1:])
    return replace(sheet, crew=(gain(sheet.owner), *others))


def grown(state: MachineWalkerState, unit: Unit) -> UnitSheet:
    """Give a unit's sheet for next week: mended and refuelled, with its money and its own data."""
    sheet, book = unit.sheet, state.book_for(unit.sheet)
    spent = outlay(sheet, book, state.rules)
    return UnitSheet(
        name=sheet.name,
        machine=sheet.machine,
        hull=sheet.hull,
        armament=sheet.armament,
        crew=sheet.crew,
        person=sheet.person,
        fuel=FULL_TANK,
        funds=None if unit.origin else max(0, min(MOST_FUNDS, spent + unit.balance)),
        book=_own_entries(sheet, book),
    )


def _own_entries(sheet: UnitSheet, book: Book) -> Book:
    """Gather the entries that a sheet needs and the shipped book does not have."""
    people = (sheet.owner, *sheet.crew)
    frames = [find(book.frames, sheet.machine.frame)] if sheet.machine else []
    hulls = [find(book.hulls, sheet.hull)] if sheet.hull else []
    bodies: list[Frame | Hull] = [*frames, *hulls]
    names = [*sheet.armament, *(name for body in bodies for name in body.fixed)]
    names += [name for person in people for name in person.weapons]
    for fitting in sheet.machine.equipment if sheet.machine else ():
        names += [fitting.part, *fitting.merged]
    parts = [find(book.parts, name) for name in names]
    bearers: list[Frame | Hull | Part | Person] = [*bodies, *parts, *people]
    traits = [find(book.traits, name) for bearer in bearers for name in bearer.traits]
    shipped = standard()
    return Book(
        frames=_but(frames, shipped.frames),
        parts=_but(parts, shipped.parts),
        hulls=_but(hulls, shipped.hulls),
        traits=_but(traits, shipped.traits),
        stats=_but(distinct(book.stats), shipped.stats),
        skills=_but(distinct(book.skills), shipped.skills),
    )


def _but[T](entries: list[T], shipped: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(entry for entry in dict.fromkeys(entries) if entry not in shipped)
