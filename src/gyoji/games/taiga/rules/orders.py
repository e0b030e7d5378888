"""What a warrior may do with a turn."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import IN_A_TURN, Basic, Phase, Stat, Timing
from gyoji.games.taiga.rules.actions import Do, Handle, Perform, cost_of, item_orders, skill_orders
from gyoji.games.taiga.rules.attack import Strike, strikes
from gyoji.games.taiga.rules.field import destinations


class Move(Struct, frozen=True, tag="Move"):
    """A choice to change rows."""

    row: int


class Carry(Move, frozen=True, tag="Carry"):
    """A move that takes along a downed ally from one's own row (HR-47, HR-48)."""

    ally: str


type Order = Strike | Move | Do | Perform | Handle | Basic
# The order; for an attack, its stat and what rides on it; whether to move after the action.
type Plan = tuple[Order, Stat | None, Sequence[str], bool]


def row_moves(who: Warrior, turn: Turn) -> int:
    """The moves left for changing rows: before the action or after (HR-26), or both (HR-27)."""
    if turn.moved and not who.actions:
        return int(turn.gale_step)
    return who.moves + who.actions


def wears_gale(state: TaigaState, who: Warrior) -> bool:
    accessory = kit_of(state, who).accessory
    return accessory is not None and accessory.gale


def may_delay(who: Warrior, turn: Turn) -> bool:
    """Whether a turn can still be delayed: once a round, and before any right is used (HR-11)."""
    return not turn.begun and who.initiative > 0


def _portable(state: TaigaState, who: Warrior) -> list[Warrior]:
    """The downed allies whom a warrior can carry: on the ground, and not in hiding."""
    allies = () if who.flying or who.hidden else state.friends(who)
    return [ally for ally in allies if ally.hp <= 0 and ally.row == who.row]


def orders(state: TaigaState, who: Warrior, turn: Turn) -> Iterator[Order]:
    """Every order on offer in a turn."""
    if who.alert:
        if who.actions and state.phase is not Phase.FREE_PLAY:
            yield from strikes(state, who)
        rows = sorted(destinations(state, who, row_moves(who, turn)))
        yield from map(Move, rows)
        yield from (Carry(row, ally.id) for ally in _portable(state, who) for row in rows)
        at_hand = {Timing.ACTION: who.actions, Timing.MOVE: who.rights}
        yield from skill_orders(state, who, *(t for t in IN_A_TURN if at_hand.get(t, True)))
        yield from (o for o in item_orders(state, who) if at_hand[cost_of(state, who, o)])
        if may_delay(who, turn):
            yield Basic.DELAY
    yield Basic.END
