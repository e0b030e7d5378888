"""A whole build priced and checked, and the sheet that it makes."""

from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.machinewalker.garage import people
from gyoji.games.machinewalker.garage.build import Build
from gyoji.games.machinewalker.garage.people import book_of
from gyoji.games.machinewalker.model.assembly import MAN, Charge, Walker, assemble, kit, total
from gyoji.games.machinewalker.model.book import MOST_FUNDS, Hull, find, standard
from gyoji.games.machinewalker.model.funds import (
    CASH_A_POINT,
    STARTING_FUNDS,
    funds_of,
    money,
    outlay,
)
from gyoji.games.machinewalker.model.sheet import MachineWalkerScenario, Person, UnitSheet
from gyoji.games.machinewalker.model.terms import SEAT_ROLES, Role
from gyoji.text.message import Msg


class Estimate(NamedTuple):
    """What a build costs, and the rules that it breaks."""

    walker: Walker | None
    hull: Hull | None
    charges: list[Charge]
    means: int  # Cr
    faults: list[Msg]  # but for a lack of money

    @property
    def balance(self) -> int:
        return self.means - total(self.charges)

    def all_faults(self) -> list[Msg]:
        short = [Msg("fault.funds", short=money(-self.balance))] if self.balance < 0 else []
        return [*self.faults, *short]


def estimate(build: Build) -> Estimate:
    """Price and check a build. A carrier needs the GM's leave, or to be their gift (MW-105)."""
    book = book_of(build)
    faults = [*people.faults(build), *kit(build.pilot.weapons, book).faults]
    charges: list[Charge] = []
    walker = assemble(build.machine, book, build.rules) if build.machine else None
    if walker:
        faults += walker.faults
        charges += walker.body + walker.parts
        if build.pilot.count > 1 or build.pilot.role not in (None, *SEAT_ROLES):
            faults.append(Msg("fault.one_pilot"))
    hull = find(book.hulls, build.hull) if build.hull else None
    if hull:
        charges.append(Charge(hull.label(), 1, 0 if build.granted else hull.price * MAN))
        faults += [] if build.granted or build.permitted else [Msg("fault.permission")]
        faults += [Msg("fault.two_vehicles")] if walker else []
        if sum(person.count for person in crew_of(build)) >= MOST_FIGHTERS:
            faults.append(Msg("engine.limit.fighters", most=MOST_FIGHTERS))
    armament = build.armament if hull else ()
    weapons = [find(book.parts, name) for name in (*build.pilot.weapons, *armament)]
    charges += [Charge(weapon.label(), 1, weapon.price * MAN) for weapon in weapons]
    charges += map(people.wages, build.hires)
    means = build.funds * MAN + people.cashed_in(build) * CASH_A_POINT * MAN
    return Estimate(walker, hull, charges, means, faults)


def crew_of(build: Build) -> tuple[Person, ...]:
    """List a carrier's crew. The owner commands, unless a captain is hired."""
    hands = (*build.companions, *map(people.hired, build.hires))
    has_captain = any(hand.role is Role.CAPTAIN for hand in hands)
    return (*hands, build.pilot) if has_captain else (build.pilot, *hands)


def _seated(build: Build, walker: Walker) -> tuple[Person, ...]:
    """List a walker's crew. A second seat goes to the first hire who can take the other role."""
    pilot = build.pilot
    mates = [hire for hire in build.hires if hire.role in SEAT_ROLES and hire.role != pilot.role]
    others = [*build.companions, *(replace(people.hired(hire), count=1) for hire in mates)]
    return pilot, *others[: walker.seats - 1]


def sheet_of(build: Build, found: Estimate) -> UnitSheet:
    """Write a build as a scenario's fighter, whose funds leave it the same balance."""
    walker = found.walker
    crew = crew_of(build) if build.hull else _seated(build, walker) if walker else ()
    sheet = UnitSheet(
        name=build.name,
        side=build.side,
        player=build.pilot.player or build.pilot.name,
        machine=build.machine,
        hull=build.hull,
        armament=build.armament if build.hull else (),
        crew=crew,
        person=None if crew else build.pilot,
        book=build.book,
    )
    funds = outlay(sheet, book_of(build), build.rules) + found.balance // MAN
    return replace(sheet, funds=max(0, min(MOST_FUNDS, funds)))


def at_place(scenario: MachineWalkerScenario, place: UnitSheet, sheet: UnitSheet) -> UnitSheet:
    """Give the sheet that a player brings the funds that it may spend.

    Those that the GM wrote on the place come first, and then its own. Failing both, it has the
    usual, or the worth of what the GM put there.
    """
    if place.funds is None and sheet.funds is not None:
        return sheet
    book = place.book.over(scenario.book.over(standard()))
    return replace(sheet, funds=funds_of(place, book, scenario.rules))


def build_of(scenario: MachineWalkerScenario, sheet: UnitSheet) -> Build:
    """Take a sheet into the garage, under a scenario's rules."""
    return Build(
        game=scenario.game,
        name=sheet.name,
        funds=STARTING_FUNDS if sheet.funds is None else sheet.funds,
        pilot=sheet.owner,
        companions=sheet.crew[1:],
        machine=sheet.machine,
        hull=sheet.hull,
        armament=sheet.armament,
        permitted=bool(sheet.hull),
        rules=scenario.rules,
        book=sheet.book,
    )
