"""The garage as the command and the browser see it: tables, faults and offers."""

from collections import Counter
from pathlib import Path

from gyoji.engine.widgets import Table
from gyoji.engine.workshop import Appraisal, Workshop
from gyoji.games.machinewalker.garage import changes, people
from gyoji.games.machinewalker.garage.build import Build
from gyoji.games.machinewalker.garage.estimate import (
    Estimate,
    at_place,
    build_of,
    crew_of,
    estimate,
    sheet_of,
)
from gyoji.games.machinewalker.garage.people import book_of
from gyoji.games.machinewalker.model import modifications
from gyoji.games.machinewalker.model.assembly import MAN, Walker, total
from gyoji.games.machinewalker.model.book import Hull, find, label_of
from gyoji.games.machinewalker.model.funds import (
    CASH_A_POINT,
    money,
)
from gyoji.games.machinewalker.model.sheet import carrier_roles
from gyoji.games.machinewalker.model.state import Gear
from gyoji.games.machinewalker.model.terms import Feature, Figure, Role
from gyoji.games.machinewalker.model.weapon_dice import with_power
from gyoji.games.machinewalker.rules.weapons import WEAPON_ARM_BONUS
from gyoji.text.message import Msg, Text, term

Row = list[Text]


def appraise(build: Build) -> Appraisal:
    """Describe a build: its tables, its faults, what could change next, and its sheet if legal."""
    found = estimate(build)
    tables = [_machine(build, found.walker), _gear(found.walker)] if found.walker else []
    tables += [_carrier(build, found.hull), _posts(build, found.hull)] if found.hull else []
    faults = found.all_faults()
    return Appraisal(
        [*tables, _character(build), _bill(build, found)],
        faults,
        changes.offers(build, found),
        None if faults else sheet_of(build, found),
    )


def _heads(*names: str) -> list[Text]:
    return [Msg(f"head.{name}") for name in names]


def _machine(build: Build, walker: Walker) -> Table:
    frame = walker.frame
    stock = modifications.figures(frame, Counter())
    rows: list[Row] = [[term(f), str(stock[f]), str(walker.figures[f])] for f in Figure]
    free = [Msg("ability", what=place, value=n) for place, n in walker.free_slots.items() if n]
    rows += [
        [Msg("field.seats"), str(frame.seats), str(walker.seats)],
        [Msg("row.level"), f"0/{frame.limit}", f"{modifications.level(walker.done)}/{frame.limit}"],
        [Msg("field.load"), "", f"{walker.load}/{walker.capacity}"],
        [Msg("row.free_slots"), "", Msg("listed", items=free)],
        [Msg("row.value"), money(frame.price * MAN), money(total(walker.body))],
    ]
    title = Msg("table.machine", name=build.name, frame=frame, rank=frame.rank)
    return Table(title, _heads("item", "stock", "finished"), rows)


def _gear(walker: Walker) -> Table:
    def row(gear: Gear) -> Row:
        part = gear.part
        notes = [Msg("modification.weapon_arm")] if gear.weapon_arm else []
        notes += [Msg("field.latched")] if gear.latched else []
        notes += [Msg("row.merged")] if walker.gear[gear.item] is not gear else []
        numbers: Row = ["", "", ""]
        if part.bands:
            dice = with_power(part.formula, walker.figures[Figure.POWER])
            hit = part.hit + (WEAPON_ARM_BONUS if gear.weapon_arm else 0)
            numbers = [Msg("listed", items=part.bands), f"{hit:+}", dice]
        where = Msg("listed", items=gear.places if part.mounts else ())
        named = zip(part.traits, part.trait_labels(), strict=True)
        traits = [label for name, label in named if name != part.name]
        remarks = Msg("listed", items=[*notes, *traits])
        return [part.label(), where, *numbers, str(part.ammo or ""), remarks]

    rows = [row(gear) for gear in walker.gear if Feature.UNARMED not in gear.part.features]
    heads = _heads("part", "place", "range", "hit", "damage", "ammo", "notes")
    return Table(Msg("field.equipment"), heads, rows)


def _carrier(build: Build, hull: Hull) -> Table:
    rows: list[Row] = [
        [str(number), section.label(), str(section.armour), term(section.loss)]
        for number, section in enumerate(hull.sections, 1)
    ]
    heads: Row = ["1D6", Msg("field.sections"), Msg("field.armour"), Msg("field.loss")]
    return Table(Msg("table.carrier", name=build.name, hull=hull), heads, rows)


def _posts(build: Build, hull: Hull) -> Table:
    guns = sum(
        bool(find(book_of(build).parts, name).bands) for name in (*hull.fixed, *build.armament)
    )
    needed = {Role.CAPTAIN: 1, Role.HELMSMAN: 1, Role.GUNNER: guns, Role.WORKER: hull.workers}
    crew = [person for person in crew_of(build) for _ in range(person.count)]
    filled = Counter(carrier_roles(crew))
    rows: list[Row] = [[term(role), str(n), str(filled[role])] for role, n in needed.items()]
    return Table(Msg("field.crew"), _heads("role", "needed", "filled"), rows)


def _character(build: Build) -> Table:
    pilot, allowance = build.pilot, people.allowance_of(build)
    values, levels = pilot.stats_in(book_of(build)), pilot.skills_in(book_of(build))
    stats = [Msg("ability", what=label_of(stat), value=n) for stat, n in values.items()]
    skills = [Msg("ability", what=label_of(skill), value=n) for skill, n in levels.items() if n]
    rows: list[Row] = [
        [Msg("field.species"), term(pilot.species)],
        [Msg("field.stats"), Msg("listed", items=stats)],
        [Msg("field.skills"), Msg("listed", items=skills)],
    ]
    if not build.veteran:
        moved = people.converted(build)
        physical, mental = (people.experience(build, physical=side) for side in (True, False))
        rows.append([Msg("field.physical"), f"{physical}/{allowance.physical - moved}"])
        rows.append([Msg("field.mental"), f"{mental}/{allowance.mental + moved}"])
    return Table(pilot.name or Msg("field.pilot"), _heads("item", "value"), rows)


def _bill(build: Build, found: Estimate) -> Table:
    rows: list[Row] = [
        [charge.what, str(charge.number), money(charge.each), money(charge.number * charge.each)]
        for charge in found.charges
    ]
    rows.append([Msg("row.total"), "", "", money(total(found.charges))])
    rows.append([Msg("row.funds"), "", "", money(build.funds * MAN)])
    if points := people.cashed_in(build):
        each = CASH_A_POINT * MAN
        rows.append([Msg("field.cashing_in"), str(points), money(each), money(points * each)])
    rows.append([Msg("row.balance"), "", "", money(found.balance)])
    return Table(Msg("table.bill"), _heads("item", "count", "each", "amount"), rows)


GARAGE = Workshop(
    build=Build,
    folder=Path(__file__).parents[1] / "builds",
    appraise=appraise,
    at_place=at_place,
    build_of=build_of,
)
