"""What a ninpo takes to use: its cost (SG-10), its prices and its limits."""

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Stat
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.rules import damage, tools
from gyoji.games.shinobigami.rules.conditions import bonus, life


def budget(state: ShinobigamiState, ninja: Ninja) -> int:
    """Get the cost that a ninja can spend in a round: the plot (SG-11), or 6 before it (SG-08)."""
    base = state.stand_ins.early_budget if ninja.plot is None else ninja.plot
    return base + bonus(state, ninja, Stat.BUDGET)


def allowance(state: ShinobigamiState, ninja: Ninja) -> int:
    """Get the highest cost that the ninja can still pay."""
    return max(0, budget(state, ninja) - (0 if state.options.cost_per_ninpo else ninja.spent))


def obstacle(state: ShinobigamiState, ninja: Ninja, place: int, *, again: bool = False) -> str:
    """Say why a ninpo cannot be used now, as the message `barred.<why>`; blank if it can.

    A name is used once a round (SG-17), but an extra attack (`again`) may repeat it.
    """
    ninpo = ninja.sheet.kit.ninpo[place]
    if place in ninja.cursed:
        return "cursed"
    if not again and ninpo.name in state.used_by(ninja):
        return "used"
    return shortfall(state, ninja, ninpo, ninpo.name)


def shortfall(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, counted_as: str) -> str:
    """Say which cost, limit or price the ninja cannot meet; blank if none."""
    if ninpo.cost and state.fighting and ninpo.cost > allowance(state, ninja):
        return "cost"
    if ninpo.uses and ninja.tally.get(ninpo.per, []).count(counted_as) >= ninpo.uses:
        return "limit"
    if ninpo.life_price and ninpo.life_price >= life(state, ninja):
        return "life"
    return "tools" if ninpo.tool_price and ninpo.tool_price > ninja.tool_count else ""


def pay(ref: Referee, state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, counted_as: str) -> None:
    """Spend a ninpo's cost, one of its uses, and its prices. The table has now seen it."""
    if not ninpo.is_trait:
        state.show_ability(ninja, ninpo.name)
    if ninpo.cost and state.fighting:
        ninja.spent = min(99, ninja.spent + ninpo.cost)
    if ninpo.uses:
        ninja.tally.setdefault(ninpo.per, []).append(counted_as)
    if ninpo.life_price:
        damage.pay_life(ref, state, ninja, ninpo.life_price)
    if ninpo.tool_price:
        tools.discard(ref, ninja, ninpo.tool_price)
