"""What each verb does to its recipient, and its worth to a bot. A damage level is worth 1."""

from msgspec.structs import replace

from gyoji.engine.abilities.effects import leave
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.verbs import Modify
from gyoji.games.machinewalker.abilities.values import status, weapon_in_use
from gyoji.games.machinewalker.model import hexes
from gyoji.games.machinewalker.model.closed import apparent_armour
from gyoji.games.machinewalker.model.crew import occupants, operator
from gyoji.games.machinewalker.model.language import (
    WORDS,
    Become,
    Check,
    Duration,
    Gain,
    Harm,
    Mend,
    Modified,
    Push,
    Status,
    Stop,
    Supply,
    Trigger,
    Wound,
)
from gyoji.games.machinewalker.model.sheet import FULL_TANK
from gyoji.games.machinewalker.model.state import Mark, Unit
from gyoji.games.machinewalker.model.terms import DESTROYED, Grade
from gyoji.games.machinewalker.rules import damage
from gyoji.games.machinewalker.rules.attributes import Clash
from gyoji.games.machinewalker.rules.checks import check_skill
from gyoji.games.machinewalker.rules.movement import can_land, going
from gyoji.games.machinewalker.rules.secrecy import introduce
from gyoji.text.typed import fold

MOST_ACTIONS = 9  # so that an action which gives action points comes to an end
FURTHEST_PUSH = 20

_STAT_WORTH = {
    **dict.fromkeys((Modified.HIT, Modified.DEFENCE, Modified.EVASION), 0.04),
    Modified.CHECKS: 0.06,
    Modified.DAMAGE: 0.08,
    Modified.DAMAGE_TAKEN: -0.08,
    Modified.ARMOUR: 0.15,
    Modified.ACTIONS: 1.0,
    Modified.SPEED: 0.1,
    Modified.INITIATIVE: 0.005,
    Modified.SIZE: 0.01,
    Modified.DEMOLITION: 0.0,
}
_STATUS_WORTH = {
    Status.PRONE: -1.0,
    Status.JAMMED: -1.0,
    Status.FAINTED: -4.0,
    Status.HIDDEN: 0.5,
    Status.FLYING: 0.1,
}
_SUPPLY_WORTH = {Supply.AMMO: 0.1, Supply.FUEL: 0.001, Supply.ACTIONS: 1.0}
WORDS.stat_worth = _STAT_WORTH.__getitem__


@WORDS.verb(Modify)
def modify(at: Scope, verb: Modify[Trigger, Duration, Modified]) -> None:
    """With no duration, a modifier lasts for the attack in hand, or else for the turn."""
    lasts = Duration.ATTACK if (clash := at.happening(Clash)) and clash.part else Duration.TURN
    leave(at, replace(verb.now(), amount=at.number(verb.amount), lasts=lasts))


def _harm_worth(at: Scope, verb: Harm) -> float:
    armour = apparent_armour(at.state, at.me.seat, at.recipient)
    return -min(DESTROYED, max(0, at.number(verb.amount)) / armour)


@WORDS.verb(Harm, worth=_harm_worth)
def harm(at: Scope, verb: Harm) -> None:
    unit, points = at.recipient, max(0, at.number(verb.amount))
    if not unit.out:
        damage.harm(at.ref, at.state, unit, damage.mark_hit(at.ref, at.state, unit), points)


@WORDS.verb(Wound, worth=lambda at, verb: -at.number(verb.amount))
def wound(at: Scope, verb: Wound) -> None:
    unit, levels = at.recipient, max(0, at.number(verb.amount))
    if levels and not unit.out:
        mark = damage.mark_hit(at.ref, at.state, unit)
        at.ref.tell("afflicted", who=unit, levels=levels)
        damage.wound(at.ref, at.state, unit, mark, levels)


def _worst(unit: Unit) -> Mark:
    """Find what a repair goes to: the body, or a carrier's worst section that still stands."""
    sections = damage.standing_marks(unit) if unit.compartments else []
    return max(sections, key=lambda mark: damage.level_at(unit, mark), default=damage.BODY)


def _mended(at: Scope, verb: Mend) -> int:
    unit = at.recipient
    return (
        0 if unit.out else min(damage.level_at(unit, _worst(unit)), max(0, at.number(verb.amount)))
    )


@WORDS.verb(Mend, worth=_mended)
def mend(at: Scope, verb: Mend) -> None:
    unit, mark = at.recipient, _worst(at.recipient)
    if levels := _mended(at, verb):
        now = damage.level_at(unit, mark) - levels
        damage.set_level(at.ref, at.state, unit, mark, now)
        at.ref.tell("mended", who=unit, where=damage.mark_name(unit, mark), now=now)


def _status_worth(at: Scope, verb: Become) -> float:
    changes = (verb.status in status(at, at.recipient)) == verb.ends
    return changes * _STATUS_WORTH[verb.status] * (-1 if verb.ends else 1)


@WORDS.verb(Become, worth=_status_worth)
def become(at: Scope, verb: Become) -> None:
    """Start or end a status. A jam takes the weapon in use, or else every gun."""
    state, unit, on = at.state, at.recipient, not verb.ends
    at.ref.tell("status_on" if on else "status_off", who=unit, status=verb.status)
    match verb.status:
        case Status.PRONE:
            unit.prone = on and not (unit.flying or unit.compartments)
        case Status.JAMMED:
            in_use = weapon_in_use(at) if unit is at.me else None
            for gear in [in_use] if in_use else unit.gear:
                gear.jammed = on and bool(gear is in_use or gear.part.ammo)
        case Status.FAINTED:
            for person in occupants(state, unit) or [unit]:
                person.fainted = on
        case Status.HIDDEN:
            unit.hidden = on and state.rules.sensors
        case Status.FLYING:
            unit.flying = on or (unit.flying and not can_land(state, unit))
    if verb.status is not Status.PRONE:
        state.drop_caches()
        introduce(at.ref, state)


@WORDS.verb(Gain, worth=lambda at, verb: _SUPPLY_WORTH[verb.supply] * at.number(verb.amount))
def gain(at: Scope, verb: Gain) -> None:
    """Add to a supply. Ammunition is that of the weapon in use, or else of every weapon."""
    unit, amount = at.recipient, at.number(verb.amount)
    at.ref.tell("gained", who=unit, supply=verb.supply, amount=amount)
    if verb.supply is Supply.FUEL:
        unit.fuel = max(0, min(FULL_TANK, unit.fuel + amount))
        at.state.regrouped(unit)
    elif verb.supply is Supply.AMMO:
        in_use = weapon_in_use(at) if unit is at.me else None
        for gear in [in_use] if in_use else unit.gear:
            gear.ammo = max(0, min(gear.part.ammo, gear.ammo + amount))
        at.state.refitted(unit)
    elif pilot := operator(at.state, unit):
        amount = min(amount, MOST_ACTIONS - pilot.regained)
        pilot.ap, pilot.regained = max(0, pilot.ap + amount), pilot.regained + max(0, amount)
        if pilot.ap and pilot.id not in at.state.queue and unit.side == at.state.phase:
            at.state.queue.append(pilot.id)
            at.state.regrouped()


@WORDS.verb(Push, worth=lambda at, verb: -0.1)
def push(at: Scope, verb: Push) -> None:
    state, unit, steps = at.state, at.recipient, at.number(verb.amount)
    other = at.other if unit is at.me else at.me
    if other is None or unit.aboard or unit.outside or unit.out:
        return
    start, sign = unit.at, 1 if steps > 0 else -1
    for _ in range(min(FURTHEST_PUSH, abs(steps))):
        free = [cell for cell in hexes.neighbours(unit.at) if state.field.cost(cell, going(unit))]
        unit.at = max([unit.at, *free], key=lambda cell: sign * hexes.distance(other.at, cell))
    if unit.at != start:
        state.drop_caches()
        introduce(at.ref, state)
        at.ref.tell("moves", who=unit, at=state.field.name(unit.at))


def _check_worth(at: Scope, verb: Check) -> float:
    """Take it that one's own side's check succeeds, and that an enemy's fails."""
    allied = at.recipient.side == at.me.side
    at.bound[fold(verb.name)] = Grade.SUCCESS if allied else Grade.FAILURE
    return 0


@WORDS.verb(Check, worth=_check_worth)
def check(at: Scope, verb: Check) -> None:
    """Roll a check. A unit with nobody awake fails it."""
    unit, grade = at.recipient, Grade.FAILURE
    if pilot := operator(at.state, unit):
        grade = check_skill(at.ref, at.state, pilot, unit, verb.skill, at.number(verb.amount))
    at.bound[fold(verb.name)] = grade


@WORDS.verb(Stop, worth=lambda at, verb: 2)
def stop(at: Scope, verb: Stop) -> None:
    if clash := at.happening(Clash):
        clash.cancelled = True
