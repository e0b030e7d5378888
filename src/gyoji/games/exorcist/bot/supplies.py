"""What a supply, a skill or a 結界 is expected to gain."""

from collections.abc import Iterator

from msgspec.structs import replace

from gyoji.games.exorcist.abilities.verbs import bounded
from gyoji.games.exorcist.bot.gain import price, reserve
from gyoji.games.exorcist.bot.plans import Option, by_distance, danger, over
from gyoji.games.exorcist.bot.worth import may_gain, urgency, weigh
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.field import barriers_of
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.state import ExorcistState, Peg, Unit
from gyoji.games.exorcist.model.terms import Item, Ward
from gyoji.games.exorcist.rules.barriers import ROPES, Plant, String, touches, usual_spot
from gyoji.games.exorcist.rules.damage import HP, revived_at
from gyoji.games.exorcist.rules.uses import Treat, usable, uses_of

KEEPING = 0.02  # the gain below which a supply is kept for a better moment
LAST_DOLL = 6  # in points: what the last 形代 is worth unburnt; the others are worth less


def promising(state: ExorcistState, me: Unit) -> list[Definition]:
    """The supplies and skills to weigh. Only a supply is used twice in a turn, as it runs out."""
    return [
        used
        for used in usable(me)
        if (stock(me, used.name) if used.is_supply else used.name not in state.turn.used)
        and may_gain(state, me, used)
    ]


def options(state: ExorcistState, me: Unit, used: Definition, action: float) -> Iterator[Option]:
    """Score each way to use a supply or a skill."""
    for use in uses_of(state, me, used):
        if (
            used.only_heals
            and isinstance(use, Treat)
            and use.pool
            and not urgency(use.target, use.pool)
        ):
            continue
        at = use.scope(state, me)
        if gain := weigh(at, action):
            yield Option(gain - price(me, bounded(at, used.cost)) - _keeping(me, used), use)


def _keeping(me: Unit, used: Definition) -> float:
    """What it is worth unused. A 形代 is also a life."""
    if used.name == Item.DOLL:
        return (revived_at(me, HP) + LAST_DOLL / stock(me, Item.DOLL)) / reserve(me, HP)
    return KEEPING if used.is_supply or used.uses != "" else 0


def barrier(state: ExorcistState, me: Unit) -> Iterator[Option]:
    """Score the next step toward a 結界, if a 界異 is near enough to be under it."""
    if stock(me, Item.ROPE) < ROPES or not by_distance(state, me, 2):
        return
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
    near = [foe for _, _, foe in by_distance(state, me, 2)[:2] if foe.sheet.kaii]
    foes = [foe for foe in near if grid.distance(foe.at, spot) <= 1]
    return sum(danger(warded, foe) - danger(state, foe) for foe in foes) * over(2)
