"""What stands between a ninja and a ninpo: cost, prices, limits and range."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import damage, tools
from gyoji.games.shinobigami.moments import Moment
from gyoji.games.shinobigami.ninpo.conditions import bonus, life, may_bear_on
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.words import Kind, Stat
from gyoji.games.shinobigami.state import Fight, Ninja
from gyoji.games.shinobigami.terms import Battlefield

_RANGE = Stat.RANGE


def budget(fight: Fight, ninja: Ninja) -> int:
    base = fight.stand_ins.early_budget if ninja.plot is None else ninja.plot
    return base + bonus(fight, ninja, Stat.BUDGET)


def allowance(fight: Fight, ninja: Ninja) -> int:
    """The dearest ninpo that the ninja can still pay for."""
    return max(0, budget(fight, ninja) - (0 if fight.options.cost_per_ninpo else ninja.spent))


def obstacle(fight: Fight, ninja: Ninja, place: int, *, again: bool = False) -> str:
    """Why a learned ninpo cannot be used now, as the message `barred.<why>`; blank if it can."""
    ninpo = ninja.sheet.kit.ninpo[place]
    if place in ninja.cursed:
        return "cursed"
    if not again and ninpo.name in fight.used_by(ninja):
        return "used"
    return shortfall(fight, ninja, ninpo, ninpo.name)


def shortfall(fight: Fight, ninja: Ninja, ninpo: Ninpo, counted_as: str) -> str:
    if ninpo.cost and fight.fighting and ninpo.cost > allowance(fight, ninja):
        return "cost"
    if ninpo.uses and ninja.tally.get(ninpo.per, []).count(counted_as) >= ninpo.uses:
        return "limit"
    if ninpo.life_price and ninpo.life_price >= life(fight, ninja):
        return "life"
    return "tools" if ninpo.tool_price and ninpo.tool_price > ninja.tool_count else ""


def pay(ref: Referee, fight: Fight, ninja: Ninja, ninpo: Ninpo, counted_as: str) -> None:
    if ninpo.cost and fight.fighting:
        ninja.spent = min(99, ninja.spent + ninpo.cost)
    if ninpo.uses:
        ninja.tally.setdefault(ninpo.per, []).append(counted_as)
    if ninpo.life_price:
        damage.pay_life(ref, fight, ninja, ninpo.life_price)
    if ninpo.tool_price:
        tools.discard(ref, ninja, ninpo.tool_price)


def separation(ninja: Ninja, target: Ninja) -> int:
    """Plot 0 is in everyone's range, and so is anyone while there are no plots."""
    return abs(ninja.plot - target.plot) if target.plot and ninja.plot is not None else 0


def _base_reach(fight: Fight, ninpo: Ninpo) -> int:
    return (ninpo.range or 0) + (fight.battlefield is Battlefield.STORM)


def reach(fight: Fight, ninja: Ninja, ninpo: Ninpo, target: Ninja) -> int:
    if ninpo.type is not Kind.ATTACK:
        return 99 if ninpo.range is None else ninpo.range
    extra = bonus(fight, ninja, _RANGE, Moment(ninja, target, ninja, (ninpo,)))
    return max(0, _base_reach(fight, ninpo) + extra)


def within_reach(fight: Fight, ninja: Ninja, ninpo: Ninpo, others: list[Ninja]) -> list[Ninja]:
    """For an attack. Most have one range whoever the target is."""
    if may_bear_on(ninja, _RANGE, ninpo):
        return [other for other in others if in_reach(fight, ninja, ninpo, other)]
    farthest = _base_reach(fight, ninpo)
    return [other for other in others if separation(ninja, other) <= farthest]


def in_reach(fight: Fight, ninja: Ninja, ninpo: Ninpo, target: Ninja) -> bool:
    apart = separation(ninja, target)
    return not apart or apart <= reach(fight, ninja, ninpo, target)
