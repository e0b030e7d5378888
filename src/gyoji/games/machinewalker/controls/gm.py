"""What the GM can do at any moment, besides what every game allows."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine.controls import Among, control
from gyoji.engine.effects import ROUND_END, lasting
from gyoji.engine.picks import somebody, those
from gyoji.engine.questions import One
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.rulings import ruling
from gyoji.engine.state import GM
from gyoji.engine.widgets import Cell
from gyoji.errors import Refused
from gyoji.games.machinewalker.controls.forms import Marking, Track, markings
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.field import Field, PlaceName
from gyoji.games.machinewalker.model.options import CREATION_ONLY, Rules
from gyoji.games.machinewalker.model.placing import nearest_place
from gyoji.games.machinewalker.model.sheet import FULL_TANK
from gyoji.games.machinewalker.model.state import MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import (
    DESTROYED,
    Boost,
    Gait,
    Grade,
    Kind,
    Skill,
    Species,
)
from gyoji.games.machinewalker.rules import support
from gyoji.games.machinewalker.rules.buildings import set_ground
from gyoji.games.machinewalker.rules.checks import SUCCESS, check, ordinary
from gyoji.games.machinewalker.rules.damage import (
    BODY,
    level_at,
    mark_name,
    marks,
    set_level,
    wound,
)
from gyoji.games.machinewalker.rules.flow import announce_commanders, look_again
from gyoji.games.machinewalker.rules.upkeep import burn
from gyoji.games.machinewalker.rules.weapons import rearm
from gyoji.text.message import Msg

_PEOPLE = those(lambda unit: unit.kind is Kind.PERSON)
Person = Annotated[Unit, _PEOPLE]
Standing = Annotated[Unit, those(lambda unit: not unit.aboard)]
Level = Annotated[int, Meta(ge=0, le=DESTROYED)]
_RULES = Among(lambda *_: Rules.__struct_fields__, lambda name: Msg(f"field.{name}"))


@control()
def adopt(
    ref: Referee, state: MachineWalkerState, rule: Annotated[str, _RULES], on: bool = True
) -> None:
    """Switch an advanced rule in mid-game (MW-04), if every player agrees (MW-02)."""
    name = Msg(f"field.{rule}")
    if rule in CREATION_ONLY:
        raise Refused("refused.creation_only", rule=name)
    if getattr(state.rules, rule) == on:
        raise Refused("refused.unchanged", rule=name)
    ref.tell("proposed" if on else "proposed_off", rule=name)
    voters = {unit.seat: unit for unit in reversed(state.fighters) if unit.seat != GM}
    values: dict[str, object] = {"rule": name, "on": Msg("use" if on else "stop_using")}
    votes = ref.ask_all(
        voters.values(), lambda _: One("agree", [True, False], values=values, fallback=True)
    )
    if not all(agreed for _, agreed in votes):
        ref.tell("not_agreed", rule=name)
        return
    old = state.terrain
    state.rules = replace(state.rules, **{rule: on})
    state.drop_caches()
    ref.tell("adopted" if on else "dropped", rule=name)
    if rule == "command_support":
        announce_commanders(ref, state)
    if rule == "hex_map":
        _change_field(state, old)
        raise EndAction  # its places mean nothing on the new field


def _change_field(state: MachineWalkerState, old: Field) -> None:
    """Move everyone between the line and the map, keeping their place from left to right."""
    state.holes, state.open_hulls, state.breaches = (), (), []
    new = state.terrain
    for unit in state.fighters:
        if not unit.aboard:
            column = (2 * unit.at[0] + 1) * new.width // (2 * old.width)
            unit.at = nearest_place(state, unit, (column, new.height // 2))
    state.drop_caches()


@control()
def set_damage(ref: Referee, state: MachineWalkerState, track: Track, level: Level) -> None:
    """Put a damage track at a level, with all that follows."""
    unit, mark = track.who, track.item
    ref.announce("gm.level", who=unit, where=mark_name(unit, mark), now=level)
    if level < level_at(unit, mark):
        _revive(state, unit, mark)
    set_level(ref, state, unit, mark, level)


def _revive(state: MachineWalkerState, unit: Unit, mark: Mark) -> None:
    if mark == BODY and unit.damage == DESTROYED:
        state.bring_back(unit)


@control()
def place(ref: Referee, state: MachineWalkerState, who: Standing, where: PlaceName) -> None:
    """Move a unit to any cell."""
    who.at, who.outside = _cell(state, where), False
    look_again(ref, state)
    ref.announce("gm.placed", who=who, at=state.field.name(who.at))


def _cell(state: MachineWalkerState, where: str) -> Cell:
    cell = state.field.named(where)
    if cell not in state.field:
        raise Refused("refused.off_map", columns=state.field.width, rows=state.field.height)
    return cell


@control()
def set_terrain(
    ref: Referee,
    state: MachineWalkerState,
    where: PlaceName,
    terrain: Annotated[Marking, markings],
) -> None:
    """Change one cell's terrain."""
    cell = _cell(state, where)
    set_ground(state, cell, terrain.id)
    ref.tell("gm.terrain", at=state.field.name(cell), what=state.field.ground(cell))


@control()
def add_effect(
    ref: Referee,
    state: MachineWalkerState,
    who: Unit,
    boost: Boost,
    amount: Annotated[int, Meta(ge=-99, le=99)] = 10,
    turns: Annotated[int, Meta(ge=0, le=99)] = 1,
) -> None:
    """Give a unit a modifier for some turns or, with 0, until it is ended."""
    who.effects[boost] = lasting(turns, ROUND_END, amount)
    ref.announce("gm.effect", who=who, boost=boost, amount=amount)


@control()
def end_effect(
    ref: Referee,
    state: MachineWalkerState,
    who: Annotated[Unit, those(lambda unit: unit.effects)],
    boost: Boost,
) -> None:
    if who.effects.pop(boost, None) is None:
        raise Refused("refused.no_effect", who=who, boost=boost)
    ref.announce("gm.effect_ended", who=who, boost=boost)


@control()
def overrule(
    ref: Referee, state: MachineWalkerState, who: Person, grade: Grade = Grade.SUCCESS
) -> None:
    """Decide how a person's next check turns out."""
    who.ruling = grade
    ref.announce("gm.ruling", who=who, grade=grade)


@ruling(says="gm.through", when=lambda state: state.rules.hex_map)
def allow_shot(ref: Referee, state: MachineWalkerState, who: Standing) -> None:
    """Let a unit's next attack pass obstacles (MW-137)."""
    who.shoots_through = True


@ruling(says="gm.travel", when=lambda state: state.rules.fuel)
def travel(
    ref: Referee,
    state: MachineWalkerState,
    walkers: Annotated[list[Unit], those(lambda unit: unit.kind is Kind.WALKER)],
    gait: Gait,
    minutes: Annotated[int, Meta(ge=1, le=FULL_TANK)] = 60,
) -> None:
    """Burn the fuel for a journey."""
    for walker in walkers:
        burn(ref, state, walker, gait, minutes)
        ref.tell("fuel_left", who=walker, minutes=walker.fuel)


@control()
def examine(
    ref: Referee, state: MachineWalkerState, who: Person, subject: Person, hiding: bool = False
) -> None:
    """Have one person look for the signs of another's species."""
    ref.announce("gm.examine", who=who, subject=subject)
    support.examine(ref, state, who, subject, hiding=hiding)


@control()
def afflict(
    ref: Referee,
    state: MachineWalkerState,
    people: Annotated[list[Unit], _PEOPLE],
    species: Species,
    immune: bool = False,
    levels: Level = 1,
) -> None:
    """Spread a disease or poison that takes one species or, with `immune`, all but one (MW-14)."""
    ref.announce("gm.afflict", people=somebody(people))
    for person in people:
        if (person.species is species) != immune:
            ref.tell("afflicted", who=person, levels=levels)
            wound(ref, state, person, BODY, levels)


@control()
def treat(ref: Referee, state: MachineWalkerState, who: Person, patient: Unit) -> None:
    """Check medicine or maintenance once for each damaged track. Lost limbs stay lost."""
    ref.announce("gm.treat", who=who, patient=patient)
    living = patient.kind is Kind.PERSON
    terms = ordinary(state, who, who, Skill.MEDICINE if living else Skill.MAINTENANCE)
    for mark in (BODY, *marks(patient)):
        level = level_at(patient, mark)
        if _mendable(patient, mark) and check(ref, state, who, "treat", terms) >= SUCCESS:
            _revive(state, patient, mark)
            set_level(ref, state, patient, mark, level - 1)
            ref.tell("mended", who=patient, where=mark_name(patient, mark), now=level - 1)


def _mendable(unit: Unit, mark: Mark) -> bool:
    level = level_at(unit, mark)
    severed = unit.kind is Kind.PERSON and level == DESTROYED and mark.place in unit.limbs
    return level > 0 and not (severed or unit.dead)


@control()
def refit(ref: Referee, state: MachineWalkerState, units: list[Unit]) -> None:
    """Spend a day at a base: mend what can be mended, refuel and reload, crews included."""
    for unit in somebody(units):
        ref.announce("gm.refit", who=unit)
        for patient in (unit, *occupants(state, unit)):
            for mark in (BODY, *marks(patient)):
                if _mendable(patient, mark):
                    _revive(state, patient, mark)
                    set_level(ref, state, patient, mark, 0)
            patient.fuel = FULL_TANK
            rearm(state, patient)


GM_CONTROLS = (
    *(adopt, set_damage, place, set_terrain, add_effect, end_effect, overrule),
    *(allow_shot, travel, examine, afflict, treat, refit),
)
