"""A group of identical enemies moves and attacks in one go, and is evaded with one roll."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import camps, cover, screens
from gyoji.games.exorcist.model.modes import Mode
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.rules.attacks import aim, can_reach, commit, roll_to_hit, usable_modes
from gyoji.games.exorcist.rules.blows import resolve
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.movement import Move, cheapest, moves_left, routes, toward
from gyoji.games.exorcist.rules.turns import begin_turn
from gyoji.text.message import Msg


def mates(state: ExorcistState, unit: Unit) -> list[int]:
    """Those of the same kind and initiative who are still to act, by place."""
    name = unit.sheet.name
    own = unit.sheet.finesse, unit.side, unit.seat, unit.bot, unit.owner, unit.out
    return [
        place
        for place in state.queue
        if (it := state.fighters[place]).sheet.name == name
        and (it.sheet.finesse, it.side, it.seat, it.bot, it.owner, it.out) == own
    ]


def firing_square(
    within: list[int], stops: int, aim_at: int, ring: tuple[int, int], blocked: int
) -> Move | None:
    """The cheapest move to a square with a clear line to `aim_at`, at this span of distances."""
    near, far = ring
    squares = stops & grid.square(aim_at, far) & ~grid.square(aim_at, near - 1)
    while squares:
        move = cheapest(within, squares)
        if not grid.between(move.to, aim_at) & blocked:
            return move
        squares ^= grid.BIT[move.to]
    return None


def close_in(state: ExorcistState, unit: Unit, mode: Mode, target: Unit) -> Move | None:
    """The move to the nearest square from which an attack is easiest; failing that, nearer."""
    friends, foes = camps(state, unit)
    within, stops = routes(state, unit, moves_left(state, unit), friends, foes)
    for ring in mode.rings:
        if move := firing_square(within, stops, target.at, ring, cover(state) | foes):
            return move
    return toward(state, unit, grid.square(target.at, 1), within, stops)


class Rush(Choice, frozen=True, tag="Rush"):
    """Each of a group closes in and attacks, and one roll answers them all (まとめて回避)."""

    target: Unit
    mode: Mode

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        text = Msg("rush.label", target=self.target, attack=self.mode.name)
        group = Msg("group.rush", kind=unit.sheet.name, count=len(mates(state, unit)) + 1)
        return Label(text, group=group, area=[grid.cell(self.target.at)])

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        target, hits, leader = self.target, [], state.turn.who
        for place in [leader, *mates(state, unit)]:
            if place != leader:
                state.queue.remove(place)
                if not begin_turn(ref, state, place):
                    continue
            member = state.fighters[place]
            mode = next((m for m in usable_modes(member) if m.id == self.mode.id), None)
            if mode and not target.out and _advance(ref, state, member, mode, target):
                commit(ref, state, member, mode)
                blow = aim(state, member, mode, target, True)
                if roll_to_hit(ref, state, blow, mode.pool):
                    hits.append(blow)
        state.turn.who = -1
        if hits:
            resolve(ref, state, hits)


def _advance(ref: Referee, state: ExorcistState, unit: Unit, mode: Mode, target: Unit) -> bool:
    blocked = screens(state, unit)
    in_reach = can_reach(mode, unit.at, target.at, blocked)
    if not in_reach and (move := close_in(state, unit, mode, target)):
        move.take(ref, state, unit)
    return can_reach(mode, unit.at, target.at, blocked)


def is_joint(mode: Mode) -> bool:
    """Whether a group can make this attack together."""
    return mode.attacks == 1 and not mode.spends


def rushes(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    if unit.sheet.npc and not state.turn.moved and mates(state, unit):
        modes = list(filter(is_joint, usable_modes(unit)))
        yield from (Rush(foe, mode) for foe in state.foes(unit) for mode in modes)
