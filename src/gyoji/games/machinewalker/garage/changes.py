"""The changes that could be made to a build next, each priced and checked by making it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.workshop import Offer
from gyoji.games.machinewalker.garage import people
from gyoji.games.machinewalker.garage.build import MOST_HIRES, Build, Hire
from gyoji.games.machinewalker.garage.estimate import Estimate, estimate
from gyoji.games.machinewalker.garage.people import book_of
from gyoji.games.machinewalker.model import fittings, modifications
from gyoji.games.machinewalker.model.assembly import Walker, parts_of
from gyoji.games.machinewalker.model.book import MOST_NAMES, Book, Entry, find, label_of
from gyoji.games.machinewalker.model.fitted import FittedPart, all_fitted
from gyoji.games.machinewalker.model.funds import (
    money,
)
from gyoji.games.machinewalker.model.sheet import (
    HIGHEST_LEVEL,
    HIGHEST_STAT,
    MOST_FITTINGS,
    Fitting,
    Machine,
)
from gyoji.games.machinewalker.model.terms import (
    Feature,
    Modification,
    Mount,
    Role,
    Species,
)
from gyoji.text.message import Msg, Text, term


class Change(NamedTuple):
    """A build that differs by one purchase or choice."""

    group: str
    label: Text
    gives: Text
    build: Build | Msg  # or why there can be none


def offers(build: Build, now: Estimate) -> list[Offer]:
    """List every next change, with its cost or the reason that bars it."""
    book = book_of(build)
    changes = [*_bodies(build, book)]
    if build.machine and now.walker:
        changes += _works(build, build.machine, now.walker)
        changes += _parts(build, build.machine, book)
        changes += _refits(build, build.machine, book)
    changes += _armament(build, book) if now.hull else ()
    changes += [*_character(build, book), *_arms(build, book), *_hiring(build)]
    return [_offer(change, now) for change in changes]


def _offer(change: Change, now: Estimate) -> Offer:
    group, result = Msg(f"shelf.{change.group}"), change.build
    if isinstance(result, Msg):
        return Offer(change.label, group, gives=change.gives, barred=result)
    then = estimate(result)
    spent = now.balance - then.balance
    cost: Text = money(spent) if spent > 0 else Msg("refund", amount=money(-spent)) if spent else ""
    # A build that already breaks a rule may be changed, so long as it breaks no further one.
    broken = [fault.key for fault in now.faults]
    new = [f for f in then.faults if f not in now.faults]
    new = new if len(then.faults) > len(broken) or any(f.key not in broken for f in new) else []
    if then.balance < 0 < spent:
        new.append(then.all_faults()[-1])
    if new:
        return Offer(change.label, group, cost, change.gives, barred=new[0])
    return Offer(change.label, group, cost, change.gives, build=result)


def _distinct(entries: tuple[Entry, ...]) -> list[str]:
    return list(dict.fromkeys(entry.name for entry in entries))


def _bodies(build: Build, book: Book) -> Iterator[Change]:
    for frame in (find(book.frames, name) for name in _distinct(book.frames)):
        figures = ("rank", "melee", "shooting", "mobility", "armour", "power", "limit", "seats")
        gives = Msg("gives.frame", legs=frame.legs, **{f: getattr(frame, f) for f in figures})
        bare = replace(build, machine=Machine(frame.name), hull="")
        owned = build.machine and find(book.frames, build.machine.frame) == frame
        yield Change("bodies", frame.label(), gives, Msg("fault.owned") if owned else bare)
    for hull in (find(book.hulls, name) for name in _distinct(book.hulls)):
        for way, granted in (("permitted", False), ("granted", True)):
            got = replace(
                build, machine=None, hull=hull.name, permitted=not granted, granted=granted
            )
            yield Change("bodies", hull.label(), Msg(f"field.{way}"), got)


def _gives(modification: Modification) -> Text:
    work = modifications.works()[modification]
    if not work.gains:
        return Msg(f"gives.{modification.name.lower()}")
    gains = [Msg("boosted", boost=figure, amount=gain) for figure, gain in work.gains.items()]
    return Msg("gives.figures", gains=gains, points=work.points)


def _works(build: Build, machine: Machine, walker: Walker) -> Iterator[Change]:
    """Yield the modifications on offer. None can be undone (MW-18)."""
    for each in Modification:
        if each not in modifications.SPELLED_OUT:
            done = replace(machine, modifications=(*machine.modifications, each))
            yield Change("works", term(each), _gives(each), replace(build, machine=done))
    for place in walker.free_slots:
        done = replace(machine, added_slots=(*machine.added_slots, place))
        label = Msg("change.slot", place=place)
        yield Change("slots", label, _gives(Modification.SLOT), replace(build, machine=done))
    if walker.done:
        yield Change("works", Msg("change.undo"), "", Msg("fault.permanent"))


def describe(part: FittedPart) -> Msg:
    said = Msg("gives.part", mounts=part.mounts, load=part.load)
    if part.bands:
        numbers = {"hit": part.hit, "damage": part.formula or "0", "load": part.load}
        traits = part.trait_labels()
        said = Msg("gives.weapon", bands=part.bands, mounts=part.mounts, traits=traits, **numbers)
    for ability in part.abilities:
        said = Msg("hint.both", first=said, second=ability.describe())
    return said


def _on_sale(book: Book, *, personal: bool) -> list[FittedPart]:
    parts = all_fitted(book)
    return [p for p in parts if p.personal == personal and Feature.UNARMED not in p.features]


def _parts(build: Build, machine: Machine, book: Book) -> Iterator[Change]:
    def fitted(fitting: Fitting) -> Build | Msg:
        if len(machine.equipment) >= MOST_FITTINGS:
            return Msg("fault.too_many", most=MOST_FITTINGS)
        return replace(build, machine=replace(machine, equipment=(*machine.equipment, fitting)))

    for part in _on_sale(book, personal=False):
        yield Change("parts", part.label(), describe(part), fitted(Fitting(part.name)))
        if part.bands and (fittings.grip(part) or Mount.ARM in part.mounts):
            gives = _gives(Modification.WEAPON_ARM)
            yield Change("arms", part.label(), gives, fitted(Fitting(part.name, weapon_arm=True)))
        if fittings.grip(part):
            yield Change("spares", part.label(), "", fitted(Fitting(part.name, latched=True)))


def _refits(build: Build, machine: Machine, book: Book) -> Iterator[Change]:
    def with_only(at: int, *kept: Fitting) -> Build:
        equipment = (*machine.equipment[:at], *kept, *machine.equipment[at + 1 :])
        return replace(build, machine=replace(machine, equipment=equipment))

    mergeable = [part for part in _on_sale(book, personal=False) if fittings.can_merge(part)]
    for at, fitting in enumerate(machine.equipment):
        parts = parts_of(fitting, book)
        title = fittings.title(parts)
        removed = Msg("fault.permanent") if fitting.weapon_arm else with_only(at)
        yield Change("remove", title, "", removed)
        open_to_more = fittings.can_merge(parts[0]) and len(fitting.merged) < MOST_NAMES
        for part in mergeable if open_to_more else ():
            merged = with_only(at, replace(fitting, merged=(*fitting.merged, part.name)))
            yield Change("merge", Msg("composite", base=title, merged=part), describe(part), merged)


def _armament(build: Build, book: Book) -> Iterator[Change]:
    owned = build.armament
    for part in _on_sale(book, personal=False) if len(owned) < MOST_NAMES else ():
        if part.bands and not part.melee:
            armed = replace(build, armament=(*owned, part.name))
            yield Change("parts", part.label(), describe(part), armed)
    for at, name in enumerate(owned):
        kept = replace(build, armament=owned[:at] + owned[at + 1 :])
        yield Change("remove", find(book.parts, name).label(), "", kept)


def _character(build: Build, book: Book) -> Iterator[Change]:
    pilot = build.pilot
    for species in Species:
        if species is not pilot.species:
            colours = pilot.unearthly_colours and species is not Species.EARTHIAN
            reborn = replace(pilot, species=species, unearthly_colours=colours)
            yield Change("species", term(species), "", replace(build, pilot=reborn))
    stats, skills = pilot.stats_in(book), pilot.skills_in(book)
    for stat, step in ((stat, step) for stat in stats for step in (1, -1)):
        if 0 <= (value := stats[stat] + step) <= HIGHEST_STAT:
            changed = replace(build, pilot=replace(pilot, stats=stats | {stat: value}))
            yield Change(
                "stats", Msg("boosted", boost=label_of(stat), amount=step), f"→ {value}", changed
            )
    for skill, step in ((skill, step) for skill in skills for step in (1, -1)):
        if 0 <= (value := skills[skill] + step) <= HIGHEST_LEVEL:
            changed = replace(build, pilot=replace(pilot, skills=skills | {skill: value}))
            yield Change(
                "skills", Msg("boosted", boost=label_of(skill), amount=step), f"→ {value}", changed
            )


def _arms(build: Build, book: Book) -> Iterator[Change]:
    def armed(weapons: tuple[str, ...]) -> Build:
        return replace(build, pilot=replace(build.pilot, weapons=weapons))

    owned = build.pilot.weapons
    for part in _on_sale(book, personal=True) if len(owned) < MOST_NAMES else ():
        yield Change("personal", part.label(), describe(part), armed((*owned, part.name)))
    for at, name in enumerate(owned):
        yield Change(
            "remove", find(book.parts, name).label(), "", armed(owned[:at] + owned[at + 1 :])
        )


def _hiring(build: Build) -> Iterator[Change]:
    hires = build.hires
    for role in Role if len(hires) < MOST_HIRES else ():
        gives = Msg("gives.hire", wage=money(people.daily_wage(Hire(role))))
        yield Change("hire", term(role), gives, replace(build, hires=(*hires, Hire(role))))
    for at, hire in enumerate(hires):
        kept = replace(build, hires=hires[:at] + hires[at + 1 :])
        yield Change("remove", people.wages(hire).what, "", kept)
