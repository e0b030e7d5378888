"""What a warrior may do with a turn."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct

from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Phase, Skill, Stat
from gyoji.games.taiga.rules.actions import Do, Handle, Perform, actions, cost_of
from gyoji.games.taiga.rules.attack import Strike, boosts_of, strikes
from gyoji.games.taiga.rules.field import destinations
from gyoji.games.taiga.rules.moments import Cost
from gyoji.games.taiga.rules.values import worn


class Move(Struct, frozen=True, tag="Move"):
    row: int


Order: TypeAlias = Strike | Move | Do | Perform | Handle | Basic
# The order; for an attack, its stat and what rides on it; whether to move after the action.
Plan: TypeAlias = tuple[Order, Stat | None, Sequence[str], bool]


def row_moves(who: Warrior, turn: Turn) -> int:
    """A row move comes before the action or after it. 疾風の靴 allows both."""
    if turn.moved and not who.actions:
        return int(turn.gale_step)
    return who.moves + who.actions


def wears_gale(who: Warrior) -> bool:
    accessory = worn(who, ItemKind.ACCESSORY)
    return accessory is not None and accessory.gale


def boost_key(boost: Skill | Art) -> str:
    return f"art {boost.name}" if isinstance(boost, Art) else boost.value


def chosen_boosts(who: Warrior, keys: Sequence[str]) -> list[Skill | Art]:
    return [boost for boost in boosts_of(who) if boost_key(boost) in keys]


def may_delay(who: Warrior, turn: Turn) -> bool:
    return not turn.begun and who.initiative > 0


def orders(state: TaigaState, who: Warrior, turn: Turn) -> Iterator[Order]:
    if who.alert:
        if who.actions and state.phase is not Phase.FREE_PLAY:
            yield from strikes(state, who)
        yield from map(Move, sorted(destinations(state, who, row_moves(who, turn))))
        at_hand = {Cost.ACTION: who.actions, Cost.MOVE: who.rights}
        yield from (d for d in actions(state, who) if at_hand.get(cost_of(who, d), True))
        if may_delay(who, turn):
            yield Basic.DELAY
    yield Basic.END
