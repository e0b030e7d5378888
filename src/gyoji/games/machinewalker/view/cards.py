"""A unit's card: damage, action points, conditions, gear and crew."""

from functools import lru_cache
from typing import NamedTuple

from gyoji.engine.abilities.sentences import sentence
from gyoji.engine.effects import with_time_left
from gyoji.engine.redrawing import reused
from gyoji.engine.state import GM
from gyoji.engine.widgets import FighterCard, Gauge, Section, Tag
from gyoji.games.machinewalker.model.body import crippled, is_prone, is_scenery, stalled
from gyoji.games.machinewalker.model.book import Entry, label_of
from gyoji.games.machinewalker.model.closed import knows_armour
from gyoji.games.machinewalker.model.crew import awake, occupants, shares_roles
from gyoji.games.machinewalker.model.field import Field
from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.known import UNKNOWN_GEAR
from gyoji.games.machinewalker.model.language import WORDS
from gyoji.games.machinewalker.model.options import Options, Rules
from gyoji.games.machinewalker.model.sheet import FULL_TANK
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, HEAVY, MORTAL, Kind, Species
from gyoji.games.machinewalker.rules.damage import BODY, armour_at, levels_left, mark_name
from gyoji.games.machinewalker.rules.weapons import dice_of, gear_bar, spans
from gyoji.games.machinewalker.view.labels import ammo_text
from gyoji.text.message import Msg, Text, term

_FLAGS = ("dead", "fainted", "flying", "hidden", "outside", "canopy_open", "shoots_through")
_LEVEL, _AP, _ARMOUR, _FUEL = (Msg(f"field.{n}") for n in ("damage", "ap", "armour", "fuel"))
_TRAITS = Msg("field.traits")
_LEFT, _BALANCE = Msg("field.endurance_left"), Msg("field.balance")
_GEAR, _CREW, _SECTIONS = (Msg(f"field.{name}") for name in ("gear", "crew", "sections"))


class _Access(NamedTuple):
    """How much of a unit a seat may read."""

    own: bool  # its abilities, species and money
    open: bool  # its figures
    armour: int | None  # with its modifiers, if it is known


def card(state: MachineWalkerState, unit: Unit, seat: str) -> FighterCard:
    """Draw a unit's card for one seat."""
    is_open = not state.is_closed(unit, seat)
    armour = armour_at(state, unit, BODY) if knows_armour(state, seat, unit) else None
    access = _Access(seat in (GM, unit.seat), is_open, armour)
    crew = occupants(state, unit)
    people = crew or [unit]
    named = [unit.aboard, unit.counter, *(person.aim.target for person in people if person.aim)]
    cast = [unit, *crew, *(state.units[id_] for id_ in named if id_)]
    active = bool(state.queue) and state.queue[0] in (unit.crew or [unit.id])
    return _card(unit.id, access, active, cast, state.rules, state.options, state.field)


@reused
def _card(
    id_: str,
    access: _Access,
    active: bool,
    cast: list[Unit],  # the unit, and every other that its card speaks of
    rules: Rules,
    options: Options,
    field: Field,
) -> FighterCard:
    state = MachineWalkerState(fighters=cast, rules=rules, options=options)
    unit = state.units[id_]
    crew = occupants(state, unit)
    people = crew or [unit]
    tags = _conditions(state, unit)
    tags += [tag for person in people for tag in _doings(state, person)]
    gear = [_gear_tag(field, unit, each, access) for each in unit.gear if each is not UNKNOWN_GEAR]
    sections = [Section(_GEAR, gear)] if gear else []
    if unit.compartments:
        sections.insert(0, Section(_SECTIONS, _section_tags(unit, access)))
    if crew:
        sections.append(Section(_CREW, [_crew_tag(state, unit, person) for person in crew]))
    if abilities := [each for bearer in (unit, *crew) for each in bearer.abilities]:
        sections.append(Section(_TRAITS, [Tag(a.label(), hint=a.describe()) for a in abilities]))
    if access.own:
        sections += [_abilities(person) for person in people[:2] if person.skills]
    return FighterCard(
        unit.id,
        unit.name,
        unit.side,
        _subtitle(unit, access.own) if access.open else term(unit.kind),
        _gauges(state, unit, people, access),
        tags,
        sections,
        active=active,
        out=unit.out,
    )


def _subtitle(unit: Unit, own: bool) -> Text:
    if unit.kind is Kind.WALKER:
        return _figures(unit.model, unit.melee, unit.shooting, unit.mobility, unit.power)
    if unit.model:
        return unit.model.label()
    return term(unit.species if own and unit.species is not Species.ZEMNOOZAN else unit.kind)


@lru_cache(maxsize=256)
def _figures(frame: Entry | None, melee: int, shooting: int, mobility: int, power: int) -> Msg:
    return Msg(
        "subtitle", frame=frame, melee=melee, shooting=shooting, mobility=mobility, power=power
    )


def _gauges(
    state: MachineWalkerState, unit: Unit, people: list[Unit], access: _Access
) -> list[Gauge]:
    """List a unit's numbers. The first is also its token's bar, and so runs down with damage."""
    gauges = [Gauge(_LEFT, levels_left(unit), DESTROYED)]
    if not unit.compartments:
        gauges.append(Gauge(_LEVEL, unit.damage))
        gauges += [Gauge(_ARMOUR, access.armour)] if access.armour else []
    if points := sum(person.ap for person in people):
        gauges.append(Gauge(_AP, points))
    if state.rules.fuel and unit.kind is Kind.WALKER:
        gauges.append(Gauge(_FUEL, unit.fuel, FULL_TANK))
    if access.own and unit.sheet.funds is not None:
        gauges.append(Gauge(_BALANCE, unit.balance))
    return gauges


def _conditions(state: MachineWalkerState, unit: Unit) -> list[Tag]:
    tags = [Tag(Msg(f"status.{flag}"), "notice") for flag in _FLAGS if getattr(unit, flag)]
    if unit.damage >= HEAVY:
        step = "heavy" if unit.damage < MORTAL else str(unit.damage)
        family = "person" if unit.kind is Kind.PERSON else "machine"
        tags.append(Tag(Msg(f"level.{family}.{step}"), "bad"))
    troubles = {
        "prone": is_prone(unit),
        "crippled": crippled(unit),
        "unmanned": unit.kind is not Kind.PERSON and not (unit.out or awake(state, unit)),
        "scenery": is_scenery(state, unit),
    }
    tags += [Tag(Msg(f"status.{name}"), "bad") for name, holds in troubles.items() if holds]
    if why := stalled(state, unit):
        tags.append(Tag(Msg(f"barred.{why}"), "bad"))
    if unit.aboard:
        tags.append(Tag(Msg("status.aboard", machine=state.units[unit.aboard]), "dim"))
    if unit.counter:
        tags.append(Tag(Msg("status.counter", target=state.units[unit.counter]), "good"))
    tags += [Tag(Msg("track", where=p, now=n), "bad") for p, n in unit.wounds.items() if n]
    tags += [Tag(mark.name, "notice", sentence(WORDS, mark.effect)) for mark in unit.marks]
    records = (count for count in unit.counts if count.value and " " not in count.name)
    tags += [Tag(Msg("ability", what=count.name, value=count.value)) for count in records]
    for boost, effect in unit.effects.items():
        hint = with_time_left(boost, effect) if effect.clock else ""
        tags.append(Tag(Msg("boosted", boost=boost, amount=effect.amount), "notice", hint))
    return tags


def _doings(state: MachineWalkerState, person: Unit) -> list[Tag]:
    tags = []
    if person.commander and state.rules.command_support:
        tags.append(Tag(Msg("field.commander"), "good", person.label()))
    if person.aim:
        target, mark = state.units[person.aim.target], person.aim.mark
        where = mark_name(target, mark) if mark else ""
        tags.append(Tag(Msg("status.aim", target=target, where=where), "good"))
    return tags


def _gear_tag(field: Field, unit: Unit, gear: Gear, access: _Access) -> Tag:
    dice = dice_of(unit, gear) if access.open else gear.part.formula  # its power is not known
    look = gear_bar(unit, gear), field.ranges(gear.part.bands), dice
    return _part_tag(gear.part, gear.ammo, gear.damage, *look)


@lru_cache(maxsize=2048)
def _part_tag(
    part: FittedPart, ammo: int, level: int, why: str, ranges: tuple[int, ...], dice: str
) -> Tag:
    state = Msg("track", where="", now=level) if level else ""
    label = Msg("gear", name=part, ammo=ammo_text(part, ammo), state=state)
    if why:
        return Tag(label, "dim" if why == "latched" else "bad", Msg(f"barred.{why}"))
    numbers = {"ranges": spans(ranges), "hit": part.hit, "damage": dice}
    hint: Text = (
        Msg("hint.weapon", bands=part.bands, traits=part.trait_labels(), **numbers)
        if ranges
        else ""
    )
    for ability in part.abilities:
        said = Msg("hint.described", name=ability, what=ability.describe())
        hint = Msg("hint.both", first=hint, second=said) if hint else said
    return Tag(label, hint=hint)


def _section_tags(carrier: Unit, access: _Access) -> list[Tag]:
    return [
        Tag(
            Msg("section", number=number, name=each.section, now=each.damage),
            "bad" if each.damage >= DESTROYED else "plain",
            Msg("hint.section", armour=each.section.armour, loss=each.section.loss)
            if access.armour
            else "",
        )
        for number, each in enumerate(carrier.compartments, 1)
    ]


def _crew_tag(state: MachineWalkerState, unit: Unit, person: Unit) -> Tag:
    notes: list[object] = [person.role] if unit.compartments or shares_roles(state, unit) else []
    notes += [Msg(f"status.{flag}") for flag in ("dead", "fainted") if getattr(person, flag)]
    notes += [Msg("boosted", boost=b, amount=effect.amount) for b, effect in person.effects.items()]
    label = Msg("crew_member", who=person, now=person.damage, notes=notes)
    return Tag(label, "bad" if person.out or person.fainted else "plain")


def _abilities(person: Unit) -> Section:
    known = (*person.stats.items(), *person.skills.items())
    return Section(Msg("abilities", who=person), _ability_tags(known))


@lru_cache(maxsize=256)
def _ability_tags(known: tuple[tuple[str, int], ...]) -> list[Tag]:
    return [Tag(Msg("ability", what=label_of(what), value=value)) for what, value in known if value]
