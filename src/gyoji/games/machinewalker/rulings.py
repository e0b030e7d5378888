"""What the GM can do at any moment, besides what every game allows."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine.controls import Among, control
from gyoji.engine.effects import ROUND_END, lasting
from gyoji.engine.picks import somebody, those
from gyoji.engine.questions import One
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.state import GM
from gyoji.engine.widgets import Cell
from gyoji.errors import Refused
from gyoji.games.machinewalker import support
from gyoji.games.machinewalker.checks import SUCCESS, check, ordinary
from gyoji.games.machinewalker.combat.buildings import lay
from gyoji.games.machinewalker.combat.damage import (
    BODY,
    level_at,
    mark_name,
    marks,
    set_level,
    wound,
)
from gyoji.games.machinewalker.combat.weapons import rearm
from gyoji.games.machinewalker.crew import occupants
from gyoji.games.machinewalker.field import Field, PlaceName
from gyoji.games.machinewalker.flow import announce_commanders
from gyoji.games.machinewalker.forms import Marking, Track, markings
from gyoji.games.machinewalker.muster import home
from gyoji.games.machinewalker.options import CREATION_ONLY, Rules
from gyoji.games.machinewalker.secrecy import announce, report
from gyoji.games.machinewalker.sheet import FULL_TANK
from gyoji.games.machinewalker.standard_controls import STANDARD, introducing, restore
from gyoji.games.machinewalker.state import Battle, Mark, Unit
from gyoji.games.machinewalker.terms import DESTROYED, Boost, Gait, Grade, Kind, Skill, Species
from gyoji.games.machinewalker.upkeep import burn
from gyoji.text.message import Msg

_PEOPLE = those(lambda unit: unit.kind is Kind.PERSON)
Person = Annotated[Unit, _PEOPLE]
Standing = Annotated[Unit, those(lambda unit: not unit.aboard)]
Level = Annotated[int, Meta(ge=0, le=DESTROYED)]
_RULES = Among(lambda *_: Rules.__struct_fields__, lambda name: Msg(f"field.{name}"))


@control()
def adopt(ref: Referee, battle: Battle, rule: Annotated[str, _RULES], on: bool = True) -> None:
    """Every player has to agree."""
    name = Msg(f"field.{rule}")
    if rule in CREATION_ONLY:
        raise Refused("refused.creation_only", rule=name)
    if getattr(battle.rules, rule) == on:
        raise Refused("refused.unchanged", rule=name)
    ref.tell("proposed" if on else "proposed_off", rule=name)
    voters = {unit.seat: unit for unit in reversed(battle.fighters) if unit.seat != GM}
    values: dict[str, object] = {"rule": name, "on": Msg("use" if on else "stop_using")}
    votes = ref.ask_all(
        voters.values(), lambda _: One("agree", [True, False], values=values, fallback=True)
    )
    if not all(agreed for _, agreed in votes):
        ref.tell("not_agreed", rule=name)
        return
    old = battle.field
    battle.rules = replace(battle.rules, **{rule: on})
    ref.tell("adopted" if on else "dropped", rule=name)
    if rule == "command_support":
        announce_commanders(ref, battle)
    if rule == "hex_map":
        _change_field(battle, old)
        raise EndAction  # its places mean nothing on the new field


def _change_field(battle: Battle, old: Field) -> None:
    """Everyone keeps their place from left to right."""
    battle.holes, battle.breaches = (), []
    battle.reshaped()
    new = battle.field
    for unit in battle.fighters:
        if not unit.aboard:
            column = (2 * unit.at[0] + 1) * new.width // (2 * old.width)
            unit.at = home(battle, unit, (column, new.height // 2))


@control()
def set_damage(ref: Referee, battle: Battle, track: Track, level: Level) -> None:
    unit, mark = track.who, track.item
    announce(ref, battle, unit, "gm.level", where=mark_name(unit, mark), now=level)
    if level < level_at(unit, mark):
        _revive(battle, unit, mark)
    set_level(ref, battle, unit, mark, level)


def _revive(battle: Battle, unit: Unit, mark: Mark) -> None:
    if mark == BODY and unit.damage == DESTROYED:
        restore(battle, unit)


@control()
def place(ref: Referee, battle: Battle, who: Standing, where: PlaceName) -> None:
    who.at, who.outside = _cell(battle, where), False
    announce(ref, battle, who, "gm.placed", at=battle.field.name(who.at))


def _cell(battle: Battle, where: str) -> Cell:
    cell = battle.field.named(where)
    if cell not in battle.field:
        raise Refused("refused.off_map", columns=battle.field.width, rows=battle.field.height)
    return cell


@control()
def set_terrain(
    ref: Referee,
    battle: Battle,
    where: PlaceName,
    terrain: Annotated[Marking, markings],
) -> None:
    cell = _cell(battle, where)
    lay(battle, cell, terrain.id)
    ref.tell("gm.terrain", at=battle.field.name(cell), what=battle.field.ground(cell))


@control()
def add_effect(
    ref: Referee,
    battle: Battle,
    who: Unit,
    boost: Boost,
    amount: Annotated[int, Meta(ge=-99, le=99)] = 10,
    turns: Annotated[int, Meta(ge=0, le=99)] = 1,
) -> None:
    who.effects[boost] = lasting(turns, ROUND_END, amount)
    announce(ref, battle, who, "gm.effect", boost=boost, amount=amount)


@control()
def end_effect(
    ref: Referee,
    battle: Battle,
    who: Annotated[Unit, those(lambda unit: unit.effects)],
    boost: Boost,
) -> None:
    if who.effects.pop(boost, None) is None:
        raise Refused("refused.no_effect", who=who, boost=boost)
    announce(ref, battle, who, "gm.effect_ended", boost=boost)


@control()
def overrule(ref: Referee, battle: Battle, who: Person, grade: Grade = Grade.SUCCESS) -> None:
    who.ruling = grade
    announce(ref, battle, who, "gm.ruling", grade=grade)


@control(when=lambda battle: battle.rules.hex_map)
def allow_shot(ref: Referee, battle: Battle, who: Standing) -> None:
    who.shoots_through = True
    announce(ref, battle, who, "gm.through")


@control(when=lambda battle: battle.rules.fuel)
def travel(
    ref: Referee,
    battle: Battle,
    walkers: Annotated[list[Unit], those(lambda unit: unit.kind is Kind.WALKER)],
    gait: Gait,
    minutes: Annotated[int, Meta(ge=1, le=FULL_TANK)] = 60,
) -> None:
    ref.tell("gm.travel", gait=gait, minutes=minutes)
    for walker in walkers:
        burn(ref, battle, walker, gait, minutes)
        report(ref, battle, walker, "fuel_left", minutes=walker.fuel)


@control()
def examine(
    ref: Referee, battle: Battle, who: Person, subject: Person, hiding: bool = False
) -> None:
    announce(ref, battle, who, "gm.examine", subject=subject)
    support.examine(ref, battle, who, subject, hiding=hiding)


@control()
def afflict(
    ref: Referee,
    battle: Battle,
    people: Annotated[list[Unit], _PEOPLE],
    species: Species,
    immune: bool = False,
    levels: Level = 1,
) -> None:
    """A disease or poison that takes only one species or, with `immune`, all but one."""
    ref.tell("gm.afflict")
    for person in people:
        if (person.species is species) != immune:
            report(ref, battle, person, "afflicted", levels=levels)
            wound(ref, battle, person, BODY, levels)


@control()
def treat(ref: Referee, battle: Battle, who: Person, patient: Unit) -> None:
    """One check for each damaged track, by medicine or by maintenance. Lost limbs stay lost."""
    announce(ref, battle, who, "gm.treat", patient=patient)
    living = patient.kind is Kind.PERSON
    terms = ordinary(battle, who, who, Skill.MEDICINE if living else Skill.MAINTENANCE)
    for mark in (BODY, *marks(patient)):
        level = level_at(patient, mark)
        if _mendable(patient, mark) and check(ref, battle, who, "treat", terms) >= SUCCESS:
            _revive(battle, patient, mark)
            set_level(ref, battle, patient, mark, level - 1)
            report(ref, battle, patient, "mended", where=mark_name(patient, mark), now=level - 1)


def _mendable(unit: Unit, mark: Mark) -> bool:
    level = level_at(unit, mark)
    severed = unit.kind is Kind.PERSON and level == DESTROYED and mark.place in unit.limbs
    return level > 0 and not (severed or unit.dead)


@control()
def refit(ref: Referee, battle: Battle, units: list[Unit]) -> None:
    """A day at a base mends what can be mended, refuels and reloads, crews included."""
    for unit in somebody(units):
        announce(ref, battle, unit, "gm.refit")
        for patient in (unit, *occupants(battle, unit)):
            for mark in (BODY, *marks(patient)):
                if _mendable(patient, mark):
                    _revive(battle, patient, mark)
                    set_level(ref, battle, patient, mark, 0)
            patient.fuel = FULL_TANK
            rearm(patient)


_OWN = (
    *(adopt, set_damage, place, set_terrain, add_effect, end_effect, overrule),
    *(allow_shot, travel, examine, afflict, treat, refit),
)
RULINGS = [introducing(each) for each in (*STANDARD, *_OWN)]
