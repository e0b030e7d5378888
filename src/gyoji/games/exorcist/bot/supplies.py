"""What a supply, a skill or a 結界 is expected to gain."""

from collections.abc import Iterator

from msgspec.structs import replace

from gyoji.games.exorcist.abilities.verbs import bounded
from gyoji.games.exorcist.bot.gain import price, reserve
from gyoji.games.exorcist.bot.plans import (
    Option,
    danger,
    nearest_foes,
    over,
)
from gyoji.games.exorcist.bot.worth import weigh
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.field import barriers_of
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.state import ExorcistState, Peg, Unit
from gyoji.games.exorcist.model.terms import Item, Ward
from gyoji.games.exorcist.rules.barriers import ROPES, Plant, String, touches, usual_spot
from gyoji.games.exorcist.rules.damage import HP, revived_at
from gyoji.games.exorcist.rules.uses import usable, uses_of

KEEPING = 0.02  # the gain below which a supply is kept for a better moment
FEEBLE = 0.08  # the gain from an attack above which no 結界 is worth weighing
LAST_DOLL = 6  # in points: what the last 形代 is worth unburnt; the others are worth less


def uses(state: ExorcistState, me: Unit, action: float, *, instead: bool) -> Iterator[Option]:
    """Score each supply and skill that replaces the attack, or each that keeps it.

    Only a supply is used twice in a turn, since only it is sure to run out.
    """
    for used in usable(me):
        if bool(used.instead) == instead and (used.is_supply or used.name not in state.turn.used):
            for use in uses_of(state, me, used):
                at = use.scope(state, me)
                gain = weigh(at, action) - price(me, bounded(at, used.cost))
                yield Option(gain - _keeping(me, used), use)


def _keeping(me: Unit, used: Definition) -> float:
    """What it is worth unused. A 形代 is also a life."""
    if used.name == Item.DOLL:
        return (revived_at(me, HP) + LAST_DOLL / stock(me, Item.DOLL)) / reserve(me, HP)
    return KEEPING if used.is_supply or used.uses != "" else 0


def actions(state: ExorcistState, me: Unit, attack: float) -> Iterator[Option]:
    """What replaces the attack, with a 結界 if the best `attack` gains little."""
    yield from uses(state, me, 0, instead=True)
    if attack < FEEBLE and stock(me, Item.ROPE) >= ROPES:
        yield from _barrier(state, me)


def _barrier(state: ExorcistState, me: Unit) -> Iterator[Option]:
    if any(touches(me, peg) for peg in barriers_of(state, me)):
        return
    bare = next((peg.at for peg in state.pegs if not peg.ward and touches(me, peg)), None)
    spot = usual_spot(state, me) if bare is None and stock(me, Item.PEG) else bare
    if spot is not None:
        gain = max(ward_gain(state, me, spot, ward) for ward in Ward)
        yield Option(gain, Plant() if bare is None else String(spot))


def ward_gain(state: ExorcistState, me: Unit, spot: int, ward: Ward) -> float:
    """How much more the nearest foes stand to lose under a 結界 here, this round and the next."""
    warded = replace(state, pegs=[*state.pegs, Peg(spot, me.id, ward, 9)])
    foes = [foe for foe in nearest_foes(state, me, 2) if grid.BIT[foe.at] & grid.square(spot, 1)]
    return sum(danger(warded, foe) - danger(state, foe) for foe in foes) * over(2)
