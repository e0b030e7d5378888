"""What a supply or a 結界 is expected to gain."""

from collections.abc import Iterator

from msgspec.structs import replace

from gyoji.games.exorcist.bot.gain import gain_of, reserve
from gyoji.games.exorcist.bot.plans import (
    Option,
    danger,
    improvement,
    nearest_foes,
    offence,
    over,
    with_effect,
)
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import barriers_of, within
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.state import ExorcistState, Peg, Unit
from gyoji.games.exorcist.model.terms import Item, Status, Ward
from gyoji.games.exorcist.rules.barriers import ROPES, Plant, String, touches, usual_spot
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.damage import level, most
from gyoji.games.exorcist.rules.supplies import GRENADE, REMEDIES, THROWN, Use, places, treatments
from gyoji.games.exorcist.rules.targets import best_centre

KEEPING = 0.02  # the gain below which a supply is kept for a better moment
FEEBLE = 0.08  # the gain from an attack above which no 結界 is worth weighing
HURT = 0.6  # the share of a pool below which it is worth restoring
LAST_DOLL = 6  # in points: what the last 形代 is worth unburnt; the others are worth less


def actions(state: ExorcistState, me: Unit, attack: float) -> Iterator[Option]:
    """What replaces the attack: 呪瘤檀, and a 結界 if the best `attack` gains little."""
    if stock(me, Item.GRENADE):
        gain = sum(
            gain_of(state, Blow(me, unit, GRENADE)) * (-1 if unit.side == me.side else 1)
            for unit in _covered(state, me, Item.GRENADE)
        )
        yield Option(gain - KEEPING, Use(Item.GRENADE))
    if attack < FEEBLE and stock(me, Item.ROPE) >= ROPES:
        yield from _barrier(state, me)


def extras(state: ExorcistState, me: Unit, action: float) -> Iterator[Option]:
    """What keeps the attack, given the gain from the best use of it."""
    for item, (amount, _) in REMEDIES.items():
        for treat in treatments(state, me, item) if stock(me, item) else ():
            now, full = level(treat.target, treat.pool), most(treat.target, treat.pool)
            points = min(amount, full - now) * (HURT - now / full)
            points -= LAST_DOLL / stock(me, item) if item is Item.DOLL else 0
            yield Option(points / reserve(treat.target, treat.pool), treat)
    if stock(me, Item.NAME_VEIL):
        gain = improvement(state, me, with_effect(me, Status.VEILED), action)
        yield Option(gain - KEEPING, Use(Item.NAME_VEIL))
    for item in (Item.DECOY, Item.FLASHBANG):
        if stock(me, item):
            foes = [unit for unit in _covered(state, me, item) if unit.side != me.side]
            yield Option(sum(_spared(state, foe, item) for foe in foes) - KEEPING, Use(item))


def _covered(state: ExorcistState, me: Unit, item: Item) -> list[Unit]:
    radius = THROWN[item][1]
    centre = best_centre(state, me, places(state, me, item), radius)
    return within(state, grid.square(centre, radius))


def _spared(state: ExorcistState, foe: Unit, item: Item) -> float:
    """How much of a foe's next turn a 疑似穢 or a フラッシュバン takes away."""
    if not foe.sheet.kaii or foe.lure is not None:
        return 0
    if item is Item.DECOY:
        return 0 if foe.sheet.evades else offence(state, foe)
    return offence(state, foe) - offence(state, with_effect(foe, Status.DAZZLED))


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
