"""When the bot uses its supplies, or raises a 結界."""

from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import barriers_of, floor, within
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Item, Skill, Status
from gyoji.games.exorcist.rules.attacks import Strike
from gyoji.games.exorcist.rules.barriers import ROPES, Plant, String, plantable, touches
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.damage import MP, level, most
from gyoji.games.exorcist.rules.supplies import REMEDIES, THROWN, Treat, Use, treatments
from gyoji.games.exorcist.rules.targets import best_centre

SPARE_DOLLS = 4  # any beyond these may be burnt for 霊力


def wish(state: ExorcistState, me: Unit, friends: int, foes: int) -> Choice | None:
    """A supply that is worth using before anything else."""
    if me.sheet.art and me.mp < 3 <= most(me, MP) - me.mp and stock(me, Item.DOLL) > SPARE_DOLLS:
        return Treat(Item.DOLL, me, MP)
    for item in (*me.sheet.supplies, *[made.item for made in me.made]):
        if item in THROWN and stock(me, item) and _catches_two(state, me, item, friends, foes):
            return Use(item)
        if item in REMEDIES and item is not Item.DOLL and stock(me, item):
            for treat in treatments(state, me, item):
                if 2 * level(treat.target, treat.pool) <= most(treat.target, treat.pool):
                    return treat
    return None


def _catches_two(state: ExorcistState, me: Unit, item: Item, friends: int, foes: int) -> bool:
    reach, radius = THROWN[item]
    near = within(state, grid.square(me.at, reach + radius) & foes)
    prey = grid.mask_of([foe.at for foe in near if _works_on(item, foe)])
    if prey.bit_count() < 2:
        return False
    centre = best_centre(state, me, grid.square(me.at, reach) & floor(state), radius)
    area = grid.square(centre, radius)
    return (area & prey).bit_count() >= 2 and not (item is Item.GRENADE and area & friends)


def _works_on(item: Item, foe: Unit) -> bool:
    if item is Item.DECOY:
        return foe.sheet.kaii and not foe.sheet.evades and foe.lure is None
    return item is Item.GRENADE or (foe.sheet.kaii and Status.DAZZLED not in foe.effects)


def prelude(state: ExorcistState, me: Unit, strike: Strike | None) -> Choice | None:
    """名伏 before a blow at a sturdy 界異; a 結界 when there is no blow worth the attack."""
    if not strike or (strike.mode.spends is Item.PEG and strike.mode.attack.ranged):
        near = within(state, grid.square(me.at, 3))
        return _raise(state, me) if any(u.sheet.kaii and u.side != me.side for u in near) else None
    target = strike.target
    if target.sheet.evades and Skill.GAMBLE_DUEL in me.sheet.skills:
        return _raise(state, me) if grid.distance(me.at, target.at) == 1 else None
    is_sturdy = target.sheet.kaii and target.sheet.evades
    if is_sturdy and Status.VEILED not in me.effects and stock(me, Item.NAME_VEIL):
        return Use(Item.NAME_VEIL)
    return None


def _raise(state: ExorcistState, me: Unit) -> Choice | None:
    if stock(me, Item.ROPE) < ROPES or any(touches(me, peg) for peg in barriers_of(state, me)):
        return None
    for peg in state.pegs:
        if not peg.ward and touches(me, peg):
            return String(peg.at)
    return Plant() if stock(me, Item.PEG) and plantable(state, me, 1) else None
