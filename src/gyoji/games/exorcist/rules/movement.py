"""Moving, before and after the attack, and 戦術機動."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, floor, objects, warded
from gyoji.games.exorcist.model.grid import BIT
from gyoji.games.exorcist.model.known import arts_seen
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Stat, Ward
from gyoji.games.exorcist.model.words import Attribute
from gyoji.games.exorcist.rules.checks import check, need_at
from gyoji.games.exorcist.rules.choices import Choice, RolledChoice
from gyoji.games.exorcist.rules.moments import MOVED
from gyoji.games.exorcist.rules.triggers import number
from gyoji.text.message import Msg

BARRIER_TOLL = 3
DASH_DICE = 2


def moves_left(state: ExorcistState, unit: Unit) -> int:
    turn, it = state.turn, unit.profile
    move = 1 if turn.stuck else min(it.move_cap, number(state, unit, Attribute.MOVE, it.move))
    return (2 * move if turn.doubled else move) - turn.moved


def routes(
    state: ExorcistState, unit: Unit, budget: int, friends: int, foes: int
) -> tuple[list[int], int]:
    """What each cost up to the budget reaches, and the squares among them to stop on."""
    options, slow = state.options, 0
    blocked = objects(state)
    if not options.pass_enemies:
        blocked |= foes
    if not options.pass_allies:
        blocked |= friends
    if state.pegs and unit.sheet.kaii:
        if unit.sheet.evades:
            slow = warded(state, Ward.BLOCK)
        elif not state.turn.stuck:
            blocked |= warded(state, Ward.BLOCK)
    passable = grid.square(unit.at, budget) & floor(state) & ~blocked
    within = grid.flood(unit.at, passable, budget, slow, BARRIER_TOLL)
    return within, within[-1] & ~(friends | foes)


class Move(Choice, frozen=True, tag="Move"):
    """A walk to a square."""

    to: int
    cost: int

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        # The way taken matters only to an art that listens for it.
        matters = MOVED.in_play(state.arts) and MOVED.in_play(arts_seen(state, unit.seat))
        way = self._path(state, unit)[1:] if matters else []
        return Label(
            grid.name(self.to),
            Msg("move.cost", cost=self.cost),
            Msg("group.move", left=moves_left(state, unit)),
            grid.cell(self.to),
            [grid.cell(spot) for spot in way],
        )

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        listeners = MOVED.in_play(state.arts)
        way = self._path(state, unit) if listeners else []
        start, end = grid.name(unit.at), grid.name(self.to)
        ref.tell("move.done", who=unit, start=start, end=end, cost=self.cost)
        unit.at = self.to
        state.turn.moved += self.cost
        for listener in listeners:
            listener(ref, state, unit, way)

    def _path(self, state: ExorcistState, unit: Unit) -> list[int]:
        return grid.path(routes(state, unit, self.cost, *camps(state, unit))[0], self.to)


def put(ref: Referee, state: ExorcistState, unit: Unit, spot: int) -> None:
    """Put a fighter on a square without their walking there."""
    unit.at = spot
    ref.tell("move.put", who=unit, end=grid.name(spot))
    for listener in MOVED.in_play(state.arts):
        listener(ref, state, unit, [spot])


class Dash(RolledChoice, frozen=True, tag="Dash"):
    """戦術機動: double 機動力 and two evasion dice, at the price of harder checks."""

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        it = unit.profile
        difficulty = need_at(max(-1, it.dash))
        hint = Msg("dash.hint", dice=it.stats[Stat.FINESSE], difficulty=difficulty)
        return Label(Msg("purpose.dash"), hint, Msg("group.turn"))

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        it, turn = unit.profile, state.turn
        turn.dashed = True
        if check(ref, state, unit, "dash", it.stats[Stat.FINESSE], max(-1, it.dash)).passed:
            turn.doubled = True
            unit.dash_dice = DASH_DICE * unit.sheet.evades
            unit.evasion = min(99, unit.evasion + unit.dash_dice)
            ref.tell("dash.done", who=unit, left=moves_left(state, unit), evasion=unit.evasion)
        return turn.doubled


def may_dash(state: ExorcistState, unit: Unit) -> bool:
    turn, sheet = state.turn, unit.sheet
    able = sheet.dashes or not (sheet.kaii or unit.relay)
    too_late = turn.activated and not state.options.dash_after_cast
    return able and not (too_late or turn.dashed or turn.moved or turn.attacked)


def moves(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    within, stops = routes(state, unit, moves_left(state, unit), *camps(state, unit))
    for cost in range(1, len(within)):
        for spot in grid.spots(stops & within[cost] & ~within[cost - 1]):
            yield Move(spot, cost)


def toward(
    state: ExorcistState, unit: Unit, goal: int, within: list[int], stops: int
) -> Move | None:
    """The move that ends the fewest steps from the goal, or None if here is as near."""
    here, ground = BIT[unit.at], floor(state)
    nearest = grid.first_met(goal, stops | here, ground & ~objects(state))
    nearest = nearest or grid.first_met(goal, stops | here, ground)
    return None if not nearest or nearest & here else cheapest(within, nearest)


def cheapest(within: list[int], squares: int) -> Move:
    """The move to whichever of these squares costs least."""
    cost = 1
    while not within[cost] & squares:
        cost += 1
    return Move((within[cost] & squares).bit_length() - 1, cost)
