"""Damage, healing, death and 形代."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import under, vacant_near
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.maps import layout
from gyoji.games.exorcist.model.state import ExorcistState, Thing, Unit
from gyoji.games.exorcist.model.terms import Item, Pool, Ward
from gyoji.games.exorcist.model.words import Attribute
from gyoji.games.exorcist.rules.movement import put
from gyoji.games.exorcist.rules.triggers import number
from gyoji.text.message import Msg, term

HP, MP = Pool.HP, Pool.MP
HARM = {False: Msg("harm.physical"), True: Msg("harm.spiritual")}
TOUGHNESS = Msg("field.toughness")


def level(unit: Unit, pool: Pool) -> int:
    """What is left of a pool. A 界異 has one 強度 for both."""
    return unit.hp if pool is HP or unit.sheet.kaii else unit.mp


def most(unit: Unit, pool: Pool) -> int:
    return unit.profile.hp if pool is HP or unit.sheet.kaii else unit.profile.mp


def set_level(unit: Unit, pool: Pool, value: int) -> None:
    value = max(0, min(999, value))
    if pool is HP or unit.sheet.kaii:
        unit.hp = value
    else:
        unit.mp = value


def pool_name(unit: Unit, pool: Pool) -> Msg:
    return TOUGHNESS if unit.sheet.kaii else term(pool)


def change(ref: Referee, unit: Unit, pool: Pool, by: int, key: str) -> None:
    before = level(unit, pool)
    set_level(unit, pool, before + by)
    name, after = pool_name(unit, pool), level(unit, pool)
    ref.tell(key, who=unit, pool=name, amount=abs(by), before=before, after=after)


def can_pay(unit: Unit, cost: int) -> bool:
    """Whether a cost can be paid, which may never empty 霊力."""
    return not cost or level(unit, MP) > cost


def pay(ref: Referee, unit: Unit, cost: int) -> None:
    if cost:
        change(ref, unit, MP, -cost, "harm.paid")


def heal(ref: Referee, unit: Unit, pool: Pool, amount: int) -> int:
    healed = 0 if unit.out else max(0, min(amount, most(unit, pool) - level(unit, pool)))
    if healed:
        change(ref, unit, pool, healed, "harm.healed")
    return healed


def lose(ref: Referee, state: ExorcistState, unit: Unit, pool: Pool, amount: int) -> None:
    """Take points off a pool. A loss is not damage, so nothing lessens it. It can kill."""
    change(ref, unit, pool, -amount, "harm.lost")
    face_death(ref, state, unit, [pool])


def armour_of(state: ExorcistState, unit: Unit) -> int:
    armour = number(state, unit, Attribute.ARMOUR, unit.profile.armour)
    return max(0, armour - 2) if under(state, unit, Ward.MELT) else armour


def hurt(
    ref: Referee,
    state: ExorcistState,
    unit: Unit,
    amount: int,
    *,
    spiritual: bool,
    pierce: int = 0,
    spirit_bonus: int = 0,
) -> int:
    """Deal one attack's damage, which can kill only once. Returns what got through."""
    pool, hp = MP if spiritual else HP, unit.hp
    taken = _wound(ref, state, unit, pool, amount + spirit_bonus * spiritual, pierce)
    pools, dolls = [pool] if taken else [], 2 if pool is HP and taken > 2 * hp else 1
    if spirit_bonus and not spiritual and (more := _wound(ref, state, unit, MP, spirit_bonus, 0)):
        taken += more
        pools.append(MP)
    face_death(ref, state, unit, pools, dolls)
    return taken


def _wound(
    ref: Referee, state: ExorcistState, unit: Unit, pool: Pool, amount: int, pierce: int
) -> int:
    """Lower a pool by what gets past walls, and then past armour or 律."""
    taken = amount = _shield(ref, state, unit, amount)
    if pool is MP:
        taken = max(0, amount - number(state, unit, Attribute.SPIRIT_CUT, unit.profile.spirit_cut))
    elif (armour := armour_of(state, unit) - pierce) > 0:
        taken = max(amount - armour, min(amount, state.options.least_damage))
    before = level(unit, pool)
    set_level(unit, pool, before - taken)
    state.dealt += taken
    cut = amount - taken
    ref.tell(
        "harm.taken" if taken else "harm.none",
        who=unit,
        kind=HARM[pool is MP],
        amount=Msg("harm.less", taken=taken, raw=amount, cut=cut) if cut else taken,
        pool=pool_name(unit, pool),
        before=before,
        after=level(unit, pool),
    )
    return taken


def _shield(ref: Referee, state: ExorcistState, unit: Unit, amount: int) -> int:
    """Let objects on the victim's square take damage first. Returns what is left."""
    for thing in state.things:
        if amount and thing.at == unit.at:
            amount -= batter(ref, state, thing, amount)
    return amount


def batter(ref: Referee, state: ExorcistState, thing: Thing, amount: int) -> int:
    """Damage an object. Returns how much it took."""
    taken = min(amount, thing.toughness)
    thing.toughness -= taken
    key = "thing.damaged" if thing.toughness else "thing.broken"
    ref.tell(key, what=thing.prop, at=grid.name(thing.at), amount=taken, left=thing.toughness)
    state.things = [other for other in state.things if other.toughness]
    return taken


def face_death(
    ref: Referee, state: ExorcistState, unit: Unit, pools: list[Pool], dolls: int = 1
) -> None:
    """Kill a fighter if one of these pools is empty, unless they have the 形代 to come back."""
    emptied = [pool for pool in pools if not level(unit, pool)]
    if unit.out or not emptied:
        return
    if stock(unit, Item.DOLL) < (1 if state.options.last_doll_saves else dolls):
        ref.tell("harm.exorcised" if unit.sheet.kaii else "harm.died", who=unit)
        unit.out = True
        for follower in state.followers(unit):
            dismiss(ref, follower)
        return
    spend(unit, Item.DOLL, dolls)
    pool, *others = emptied
    set_level(unit, pool, revived_at(unit, pool))
    name, after, left = pool_name(unit, pool), level(unit, pool), stock(unit, Item.DOLL)
    ref.tell("harm.revived", who=unit, dolls=dolls, pool=name, after=after, left=left)
    for pool in others:
        heal(ref, unit, pool, revived_at(unit, pool) - level(unit, pool))
    points = layout(state.map).respawns
    if points and ref.ask(unit, _where_to_revive):
        point = grid.closest(points, unit.at)
        put(ref, state, unit, point if point == unit.at else vacant_near(state, point))


def revived_at(unit: Unit, pool: Pool) -> int:
    """What a 形代 brings an emptied pool back to."""
    return revival(most(unit, pool))


def revival(full: int) -> int:
    return min(4, (full + 1) // 2)


def _where_to_revive() -> One[bool]:
    def label(away: bool) -> Msg:
        return Msg("revive.away" if away else "revive.here")

    return One("revive", (False, True), label, order="revive_here")


def dismiss(ref: Referee, follower: Unit) -> None:
    follower.out = True
    ref.tell("harm.vanished", who=follower)
