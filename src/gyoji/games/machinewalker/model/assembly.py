"""A walker put together from its description, with its bill and the rules that it breaks."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gyoji.games.machinewalker.model import fittings, modifications
from gyoji.games.machinewalker.model.book import Book, Frame, find, standard
from gyoji.games.machinewalker.model.fitted import FittedPart, all_fitted, fitted
from gyoji.games.machinewalker.model.fittings import Rack
from gyoji.games.machinewalker.model.options import Rules
from gyoji.games.machinewalker.model.sheet import Fitting, Machine
from gyoji.games.machinewalker.model.state import Gear
from gyoji.games.machinewalker.model.terms import ARMS, Feature, Figure, Modification, Place
from gyoji.text.message import Msg, Text, term

MAN = 10_000  # Cr in one 万Cr


class Charge(NamedTuple):
    """One line of a bill."""

    what: Text
    number: int
    each: int  # Cr, so that half a wage needs no rounding


class Walker(NamedTuple):
    """A finished walker, with its bill and the rules that it breaks."""

    frame: Frame
    done: Counter[Modification]
    figures: dict[Figure, int]
    limbs: tuple[Place, ...]
    seats: int
    gear: list[Gear]
    free_slots: Counter[Place]
    load: int
    capacity: int
    body: list[Charge]  # these make up its value
    parts: list[Charge]
    faults: list[Msg]


def total(charges: list[Charge]) -> int:
    return sum(charge.number * charge.each for charge in charges)


def unarmed(book: Book, *, personal: bool) -> FittedPart:
    """Find the part that stands for a person's or a walker's bare hands."""
    bare = (part for part in all_fitted(book) if Feature.UNARMED in part.features)
    shipped = fitted(standard(), "素手" if personal else "MW素手")
    return next((part for part in bare if part.personal == personal), shipped)


def parts_of(fitting: Fitting, book: Book) -> list[FittedPart]:
    return [fitted(book, name) for name in (fitting.part, *fitting.merged)]


@lru_cache(maxsize=512)
def assemble(machine: Machine, book: Book, rules: Rules) -> Walker:
    """Put a walker together. The result is shared: copy its gear before use.

    A bare body costs its value (MW-15) and brings its built-in parts free (MW-16). Each
    modification adds its price (MW-17). Load is the sum of all parts, merged ones too (MW-56).
    """
    frame, done = find(book.frames, machine.frame), modifications.done_to(machine)
    rack = Rack(modifications.slots(frame, machine))
    for name in frame.fixed:
        rack.build_in(fitted(book, name))
    built_in = len(rack.gear)
    bought = [(fitting, parts_of(fitting, book)) for fitting in machine.equipment]
    for fitting, parts in sorted(bought, key=lambda pair: _fitting_order(*pair)):
        rack.fit(fitting, parts)
    rack.add([unarmed(book, personal=False)])

    figures = modifications.figures(frame, done)
    load = sum(gear.part.load for gear in rack.gear[built_in:])
    capacity = frame.load_per_power * figures[Figure.POWER]
    faults = [*_not_adopted(machine, rules), *modifications.faults(frame, machine), *rack.faults]
    if load > capacity:
        faults.append(Msg("fault.load", load=load, most=capacity))

    body = [Charge(frame.label(), 1, frame.price * MAN)]
    body += [
        Charge(term(each), times, modifications.works()[each].price(frame.rank) * MAN)
        for each, times in done.items()
    ]
    loose: list[Charge] = []
    for fitting, parts in bought:
        charge = Charge(fittings.title(parts), 1, fittings.price(parts) * MAN)
        (body if fitting.weapon_arm else loose).append(charge)
    limbs = modifications.limbs(frame, done)
    seats = 2 if done[Modification.REAR_SEAT] else frame.seats
    return Walker(
        frame,
        done,
        figures,
        limbs,
        seats,
        rack.gear,
        rack.slots,
        load,
        capacity,
        body,
        loose,
        faults,
    )


def _fitting_order(fitting: Fitting, parts: list[FittedPart]) -> tuple[bool, bool, bool, int]:
    """Sort what has the least choice of place first, and what hangs on a latch last."""
    return fitting.latched, not fitting.weapon_arm, not fitting.place, len(parts[0].mounts)


def _not_adopted(machine: Machine, rules: Rules) -> Iterator[Msg]:
    if modifications.done_to(machine) and not rules.modifications:
        yield not_adopted("modifications")
    if any(fitting.merged for fitting in machine.equipment) and not rules.composites:
        yield not_adopted("composites")


def not_adopted(rule: str) -> Msg:
    return Msg("fault.not_adopted", rule=Msg(f"field.{rule}"))


@lru_cache(maxsize=512)
def kit(weapons: tuple[str, ...], book: Book) -> Rack:
    """Equip a person with these weapons. The result is shared: copy its gear before use."""
    rack = Rack(Counter(dict.fromkeys(ARMS[:2], 0)))
    for name in weapons:
        part = fitted(book, name)
        rack.carry(part)
        if not part.personal:
            rack.faults.append(Msg("fault.not_personal", part=part))
    rack.add([unarmed(book, personal=True)])
    return rack
