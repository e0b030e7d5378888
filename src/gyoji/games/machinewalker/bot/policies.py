"""The bot's answer to each question: work towards the best attack, or else search."""

from random import Random

from msgspec.structs import replace

from gyoji.engine.abilities import worth
from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import One, Question
from gyoji.engine.widgets import Cell
from gyoji.games.machinewalker.bot.arsenal import weapon_of
from gyoji.games.machinewalker.bot.gain import blast_gain, gain_on, tracks_of
from gyoji.games.machinewalker.bot.plans import best_step
from gyoji.games.machinewalker.bot.routes import approach, patrol_goal
from gyoji.games.machinewalker.model.body import has_lost, stalled, toppled
from gyoji.games.machinewalker.model.crew import awake, drives, shares_roles
from gyoji.games.machinewalker.model.remembering import per_battle
from gyoji.games.machinewalker.model.sight import foes
from gyoji.games.machinewalker.model.state import MachineWalkerState, Mark, Unit
from gyoji.games.machinewalker.model.terms import Boost, Kind, Loss, Role
from gyoji.games.machinewalker.rules.acts import END, HOLES, Act, Back, Do, can_act, unit_of
from gyoji.games.machinewalker.rules.movement import move_bar
from gyoji.games.machinewalker.rules.weapons import dice_of

WORTH_COMMANDING = 4  # the allies' actions still to come


def act(state: MachineWalkerState, me: Unit, question: Question[Act], rng: Random) -> Act:
    chosen = _choose(state, state.units[question.about])
    return replace(chosen, cell=None) if chosen.do in HOLES else chosen  # `spot` gives the place


def _choose(state: MachineWalkerState, pilot: Unit) -> Act:
    unit = unit_of(state, pilot)
    if not can_act(state, pilot, unit) or stalled(state, unit):
        return END
    if unit.prone and not toppled(unit) and drives(state, pilot, unit):
        return Act(Do.STAND)
    if unit.compartments and (launch := _launch(state, unit)):
        return launch
    enemies = _threats(state, unit)
    if enemies and (step := best_step(state, pilot, unit, enemies)):
        if step.do is Do.ATTACK:
            return _command(state, pilot) or _aim_first(pilot, unit, step) or step
        return step
    if pilot.role is Role.GUNNER and shares_roles(state, unit) and len(awake(state, unit)) == 1:
        return Act(Do.SWITCH_ROLE)
    return _bide(state, pilot, unit, enemies)


def _bide(state: MachineWalkerState, pilot: Unit, unit: Unit, enemies: list[Unit]) -> Act:
    """Use an action that no attack needs: aim for the next turn, or search."""
    if unit.outside:
        return END
    if enemies:
        nearest = min(enemies, key=lambda foe: state.field.distance(unit.at, foe.at))
        return END if pilot.aim else Act(Do.AIM, nearest.id)
    if state.rules.sensors and pilot.ap == 1:
        return Act(Do.DETECT)
    if move_bar(state, pilot, unit):
        return END
    return approach(state, pilot, unit, patrol_goal(state)) or END


def _threats(state: MachineWalkerState, unit: Unit) -> list[Unit]:
    unmanned = _unmanned(state)
    return [foe for foe in foes(state, unit) if foe.id not in unmanned]


@per_battle
def _unmanned(state: MachineWalkerState) -> set[str]:
    return {unit.id for unit in state.afield() if not awake(state, unit)}


def _launch(state: MachineWalkerState, carrier: Unit) -> Act | None:
    if carrier.outside or has_lost(carrier, Loss.HANGAR):
        return None
    docked = [u for u in state.fighters if u.kind is Kind.WALKER and u.aboard == carrier.id]
    return next((Act(Do.LAUNCH, walker.id) for walker in docked if not walker.out), None)


def _command(state: MachineWalkerState, pilot: Unit) -> Act | None:
    """Guide the side's fire, which is worth an action only if several others gain by it."""
    if not (pilot.commander and state.rules.command_support) or Boost.HIT in pilot.commanded:
        return None
    acting = sum(state.units[other].ap for other in state.queue[1:])
    return Act(Do.GUIDE_FIRE) if acting >= WORTH_COMMANDING else None


def _aim_first(pilot: Unit, unit: Unit, shot: Act) -> Act | None:
    """Aim a last round. Until then, two shots beat one aimed shot."""
    last_round = unit.gear[shot.gear or 0].ammo == 1
    worth_it = last_round and pilot.ap > 1 and not pilot.aim
    return Act(Do.AIM, shot.target) if worth_it else None


def spot(
    state: MachineWalkerState, me: Unit, question: One[Cell | None], rng: Random
) -> Cell | None:
    """Pick the wall that is in the way, or the place where a blast gains most."""
    pilot_id, chosen = question.about
    pilot, cells = state.units[pilot_id], [cell for cell in question.options if cell]
    if chosen.do in HOLES:
        wall = _choose(state, pilot).cell
        return wall if wall in cells else cells[0]
    unit = unit_of(state, pilot)
    enemies, weapon = _threats(state, unit), weapon_of(state, pilot, unit, chosen.gear)
    occupied = [foe.at for foe in enemies if foe.at in cells]
    return max(occupied or cells, key=lambda cell: blast_gain(state, unit, weapon, cell, enemies))


def mark(
    state: MachineWalkerState, me: Unit, question: One[Mark | Back | None], rng: Random
) -> Mark | None:
    """Pick the section of a carrier where a hit gains most. On anything else, call no shot."""
    pilot_id, target_id = question.about
    unit, target = unit_of(state, state.units[pilot_id]), state.units.get(target_id)
    if target is None or not target.compartments:
        return None
    weapons = [dice_of(unit, gear) for gear in unit.gear if gear.part.bands]
    tracks = [(track,) for track in tracks_of(state, unit.seat, target)]
    return max(
        (each for each in question.options if isinstance(each, Mark)),
        key=lambda m: sum(
            gain_on(state.formulas, dice, tracks[m.section or 0]) for dice in weapons
        ),
        default=None,
    )


POLICIES: dict[str, Policy] = {
    "act": act,
    **worth.POLICIES,
    "spot": spot,
    **dict.fromkeys(("mark", "section"), mark),
    **dict.fromkeys(("defend", "defend_critical", "escape", "agree", "pause"), by_default),
    **dict.fromkeys(("rewards", "grade", "first_side"), by_default),
}
