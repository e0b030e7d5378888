"""A group of identical enemies moves and attacks in one go, and is evaded with one roll."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.attacks import aim, can_reach, commit, roll_to_hit, usable_modes
from gyoji.games.exorcist.blows import resolve
from gyoji.games.exorcist.choices import Choice
from gyoji.games.exorcist.field import camps, cover, screens
from gyoji.games.exorcist.modes import Mode
from gyoji.games.exorcist.movement import Move, cheapest, moves_left, routes, toward
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.turns import begin_turn
from gyoji.text.message import Msg


def mates(battle: Battle, unit: Unit) -> list[int]:
    """Those of the same kind and initiative who are still to act, by place."""

    def kind(it: Unit) -> tuple[object, ...]:
        return it.sheet.name, it.sheet.finesse, it.side, it.seat, it.bot, it.owner, it.out

    own = kind(unit)
    return [place for place in battle.queue if kind(battle.fighters[place]) == own]


def close_in(battle: Battle, unit: Unit, mode: Mode, target: Unit) -> Move | None:
    """To the nearest square from which the attack is at its easiest; failing that, nearer."""
    friends, foes = camps(battle, unit)
    within, stops = routes(battle, unit, moves_left(battle, unit), friends, foes)
    blocked, aim_at = cover(battle) | foes, target.at
    for ring in mode.rings:
        squares = stops & grid.square(aim_at, ring[1]) & ~grid.square(aim_at, ring[0] - 1)
        while squares:
            move = cheapest(within, squares)
            if not grid.between(move.to, aim_at) & blocked:
                return move
            squares ^= grid.BIT[move.to]
    return toward(battle, unit, grid.square(aim_at, 1), within, stops)


class Rush(Choice, frozen=True):
    target: Unit
    mode: Mode

    def look(self, battle: Battle, unit: Unit) -> Label:
        text = Msg("rush.label", target=self.target, attack=self.mode.name)
        group = Msg("group.rush", kind=unit.sheet.name, count=len(mates(battle, unit)) + 1)
        return Label(text, group=group, area=[grid.cell(self.target.at)])

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        target, hits, leader = self.target, [], battle.turn.who
        for place in [leader, *mates(battle, unit)]:
            if place != leader:
                battle.queue.remove(place)
                if not begin_turn(ref, battle, place):
                    continue
            member = battle.fighters[place]
            mode = next((m for m in usable_modes(member) if m.id == self.mode.id), None)
            if mode and not target.out and _advance(ref, battle, member, mode, target):
                commit(ref, battle, member, mode)
                blow = aim(battle, member, mode, target, True)
                if roll_to_hit(ref, battle, blow, mode.pool):
                    hits.append(blow)
        battle.turn.who = -1
        if hits:
            resolve(ref, battle, hits)


def _advance(ref: Referee, battle: Battle, unit: Unit, mode: Mode, target: Unit) -> bool:
    blocked = screens(battle, unit)
    in_reach = can_reach(mode, unit.at, target.at, blocked)
    if not in_reach and (move := close_in(battle, unit, mode, target)):
        move.take(ref, battle, unit)
    return can_reach(mode, unit.at, target.at, blocked)


def is_joint(mode: Mode) -> bool:
    """Whether a group can make this attack together."""
    return mode.attacks == 1 and not mode.spends


def rushes(battle: Battle, unit: Unit) -> Iterator[Choice]:
    if unit.sheet.npc and not battle.turn.moved and mates(battle, unit):
        modes = list(filter(is_joint, usable_modes(unit)))
        yield from (Rush(foe, mode) for foe in battle.foes(unit) for mode in modes)
