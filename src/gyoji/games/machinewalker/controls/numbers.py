"""The numbers on a unit's card. A machine's card also has those of whoever is aboard."""

from collections.abc import Iterator
from functools import partial

from gyoji.engine.numbers import Adder, CardNumber, adds_to, stored
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.book import label_of
from gyoji.games.machinewalker.model.closed import ARMOUR, has_shown, is_outline
from gyoji.games.machinewalker.model.crew import occupants
from gyoji.games.machinewalker.model.sheet import FULL_TANK
from gyoji.games.machinewalker.model.state import MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Kind, Loss
from gyoji.games.machinewalker.rules.damage import BODY, armour_at, levels_left, set_level
from gyoji.text.message import Msg


def numbers(state: MachineWalkerState, unit: Unit) -> Iterator[CardNumber]:
    mend = _add_to_vital_sections if unit.compartments else _add_levels_left
    yield CardNumber("left", Msg("field.endurance_left"), levels_left(unit), mend, DESTROYED)
    if not unit.compartments:
        yield CardNumber("damage", Msg("field.damage"), unit.damage, _add_damage)
        if not is_outline(unit) or has_shown(state, unit, ARMOUR):
            armour = stored(unit, Msg("field.armour"), "armour")
            yield armour._replace(value=armour_at(state, unit, BODY))
    if unit.kind is Kind.WALKER:
        yield stored(unit, Msg("field.fuel"), "fuel", most=FULL_TANK)
        for field in () if is_outline(unit) else ("melee", "shooting", "mobility", "power"):
            yield stored(unit, Msg(f"field.{field}"), field)
    people = _people(state, unit)
    points = sum(person.ap for person in people)
    yield CardNumber("ap", Msg("field.ap"), points, _add_action_points)
    for field in ("stats", "skills"):
        for name in getattr(people[0], field):
            number = stored(people[0], label_of(name), field, name)
            assert number.add
            yield number._replace(add=partial(_add_to_first_aboard, number.add))


def _people(state: MachineWalkerState, unit: Unit) -> list[Unit]:
    return occupants(state, unit) or [unit]


def _add_damage(ref: Referee, state: MachineWalkerState, unit: Unit, levels: int) -> None:
    """Move the body's damage level, with all that follows. Only the GM undoes destruction."""
    if unit.damage < DESTROYED and 0 <= unit.damage + levels <= DESTROYED:
        set_level(ref, state, unit, BODY, unit.damage + levels)


def _add_levels_left(ref: Referee, state: MachineWalkerState, unit: Unit, levels: int) -> None:
    _add_damage(ref, state, unit, -levels)


def _add_to_vital_sections(
    ref: Referee, state: MachineWalkerState, unit: Unit, levels: int
) -> None:
    """Damage the worst of the sections whose loss sinks a carrier, or mend all that are too low."""
    vital = {
        at: c.damage for at, c in enumerate(unit.compartments) if c.section.loss is Loss.SINKING
    }
    level = DESTROYED - levels_left(unit) - levels
    if levels_left(unit) and 0 <= level <= DESTROYED:
        for at, damage in vital.items():
            if damage > level or at == max(vital, key=vital.__getitem__):
                set_level(ref, state, unit, Mark(section=at), level)


def _add_action_points(ref: Referee, state: MachineWalkerState, unit: Unit, points: int) -> None:
    """Take points from each person in turn. The first gets any that are added."""
    for person in _people(state, unit):
        share = max(points, -person.ap)
        adds_to("ap")(ref, state, person, share)
        points -= share


def _add_to_first_aboard(
    add: Adder, ref: Referee, state: MachineWalkerState, unit: Unit, amount: int
) -> None:
    add(ref, state, _people(state, unit)[0], amount)
