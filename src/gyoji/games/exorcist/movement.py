"""Moving, before and after the attack, and 戦術機動."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.checks import check, need_at
from gyoji.games.exorcist.choices import Choice, Venture
from gyoji.games.exorcist.field import camps, floor, objects, warded
from gyoji.games.exorcist.grid import BIT
from gyoji.games.exorcist.moments import MOVED
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Difficulty, Stat, Ward
from gyoji.text.message import Msg

BARRIER_TOLL = 3


def moves_left(battle: Battle, unit: Unit) -> int:
    turn = battle.turn
    move = 1 if turn.stuck else profile(unit).move
    return (2 * move if turn.doubled else move) - turn.moved


def routes(
    battle: Battle, unit: Unit, budget: int, friends: int, foes: int
) -> tuple[list[int], int]:
    """What each cost up to the budget reaches, and the squares among them to stop on."""
    options, slow = battle.options, 0
    blocked = objects(battle)
    if not options.pass_enemies:
        blocked |= foes
    if not options.pass_allies:
        blocked |= friends
    if battle.pegs and unit.sheet.kaii:
        if unit.sheet.evades:
            slow = warded(battle, Ward.BLOCK)
        elif not battle.turn.stuck:
            blocked |= warded(battle, Ward.BLOCK)
    ground = floor(battle)
    within = grid.flood(unit.at, ground ^ (ground & blocked), budget, slow, BARRIER_TOLL)
    return within, within[-1] ^ (within[-1] & (friends | foes))


class Move(Choice, frozen=True):
    to: int
    cost: int

    def look(self, battle: Battle, unit: Unit) -> Label:
        # The way taken matters only to an art that listens for it.
        way = self._path(battle, unit)[1:] if MOVED.among(battle.arts) else []
        return Label(
            grid.name(self.to),
            Msg("move.cost", cost=self.cost),
            Msg("group.move", left=moves_left(battle, unit)),
            grid.cell(self.to),
            [grid.cell(spot) for spot in way],
        )

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        listeners = MOVED.among(battle.arts)
        way = self._path(battle, unit) if listeners else []
        if ref.watched:
            start, end = grid.name(unit.at), grid.name(self.to)
            ref.tell("move.done", who=unit, start=start, end=end, cost=self.cost)
        unit.at = self.to
        battle.turn.moved += self.cost
        for listener in listeners:
            listener(ref, battle, unit, way)

    def _path(self, battle: Battle, unit: Unit) -> list[int]:
        return grid.path(routes(battle, unit, self.cost, *camps(battle, unit))[0], self.to)


def put(ref: Referee, battle: Battle, unit: Unit, spot: int) -> None:
    """Arrive without walking."""
    unit.at = spot
    ref.tell("move.put", who=unit, end=grid.name(spot))
    for listener in MOVED.among(battle.arts):
        listener(ref, battle, unit, [spot])


class Dash(Venture, frozen=True):
    """戦術機動."""

    def look(self, battle: Battle, unit: Unit) -> Label:
        it = profile(unit)
        difficulty = Difficulty(need_at(max(-1, it.dash)))
        hint = Msg("dash.hint", dice=it.stats[Stat.FINESSE], difficulty=difficulty)
        return Label(Msg("purpose.dash"), hint, Msg("group.turn"))

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> bool:
        it, turn = profile(unit), battle.turn
        turn.dashed = True
        if check(ref, battle, unit, "dash", it.stats[Stat.FINESSE], max(-1, it.dash)).passed:
            turn.doubled = True
            unit.evasion = min(99, unit.evasion + 2 * unit.sheet.evades)
            ref.tell("dash.done", who=unit, left=moves_left(battle, unit), evasion=unit.evasion)
        return turn.doubled


def may_dash(battle: Battle, unit: Unit) -> bool:
    turn, sheet = battle.turn, unit.sheet
    able = sheet.dashes or not (sheet.kaii or unit.relay)
    return able and not (turn.dashed or turn.moved or turn.attacked)


def moves(battle: Battle, unit: Unit) -> Iterator[Choice]:
    within, stops = routes(battle, unit, moves_left(battle, unit), *camps(battle, unit))
    for cost in range(1, len(within)):
        for spot in grid.spots(stops & within[cost] & ~within[cost - 1]):
            yield Move(spot, cost)


def toward(battle: Battle, unit: Unit, goal: int, within: list[int], stops: int) -> Move | None:
    """The move that ends the fewest steps from the goal, or None if here is as near."""
    here, ground = BIT[unit.at], floor(battle)
    nearest = grid.first_met(goal, stops | here, ground ^ (ground & objects(battle)))
    nearest = nearest or grid.first_met(goal, stops | here, ground)
    return None if not nearest or nearest & here else cheapest(within, nearest)


def cheapest(within: list[int], squares: int) -> Move:
    cost = 1
    while not within[cost] & squares:
        cost += 1
    return Move((within[cost] & squares).bit_length() - 1, cost)
