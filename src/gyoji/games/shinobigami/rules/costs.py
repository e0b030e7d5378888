"""What a ninpo takes to use: its cost (SG-10), its prices and its limits."""

from gyoji.engine.abilities.effects import count_of
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Rule, Stat
from gyoji.games.shinobigami.model.situations import Action
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.rules import damage, tools
from gyoji.games.shinobigami.rules.conditions import is_under, kit, life, modified, scope

USES = "uses "  # before the name, in a ninja's counts
WRONG_TOOLS = "tool_kinds"  # the one obstacle that others cannot see
_PRICES = (Stat.COST, Stat.LIFE_PRICE)


def budget(state: ShinobigamiState, ninja: Ninja) -> int:
    """Get the cost that a ninja can spend in a round: the plot (SG-11), or 6 before it (SG-08)."""
    base = state.stand_ins.early_budget if ninja.plot is None else ninja.plot
    return modified(state, ninja, Stat.BUDGET, base)


def allowance(state: ShinobigamiState, ninja: Ninja) -> int:
    """Get the highest cost that the ninja can still pay."""
    return max(0, budget(state, ninja) - (0 if state.options.cost_per_ninpo else ninja.spent))


def _price(
    state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, stat: Stat, written: int | None
) -> int:
    if stat not in state.topics or ninpo.is_trait:
        return written or 0
    return max(0, modified(state, ninja, stat, written or 0, Action.of(ninja, ninpo)))


def cost_of(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> int:
    return _price(state, ninja, ninpo, Stat.COST, ninpo.cost)


def obstacle(state: ShinobigamiState, ninja: Ninja, place: int, *, again: bool = False) -> str:
    """Say why a ninpo cannot be used now, as the message `barred.<why>`; blank if it can.

    A name is used once a round (SG-17), but an extra attack (`again`) may repeat it.
    """
    abilities = kit(state, ninja)
    ninpo = abilities.ninpo[place]
    if place in abilities.off:
        return "cursed" if place in ninja.cursed else "sealed"
    if not again and ninpo.name in state.used_by(ninja):
        return "used"
    if Rule.NO_NINPO in state.topics and is_under(
        state, ninja, Rule.NO_NINPO, Action.of(ninja, ninpo)
    ):
        return "forbidden"
    return shortfall(state, ninja, ninpo, ninpo.name)


def shortfall(state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, counted_as: str) -> str:
    """Say which cost, limit or price the ninja cannot meet; blank if none."""
    if ninpo.is_free and state.topics.isdisjoint(_PRICES):
        return ""
    if state.fighting and (cost := cost_of(state, ninja, ninpo)) and cost > allowance(state, ninja):
        return "cost"
    if ninpo.uses:
        used = sum(count.value for count in ninja.counts if count.name == USES + counted_as)
        if used >= scope(state, ninja, ninpo).number(ninpo.uses):
            return "limit"
    if (price := _price(state, ninja, ninpo, Stat.LIFE_PRICE, ninpo.life_price)) and price >= life(
        state, ninja
    ):
        return "life"
    if not ninpo.tool_price:
        return ""
    if ninpo.tool_price > ninja.tool_count:
        return "tools"
    fitting = sum(tool in ninpo.tool_kinds for tool in ninja.tools)
    return WRONG_TOOLS if ninpo.tool_kinds and fitting < ninpo.tool_price else ""


def pay(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    ninpo: Ninpo,
    counted_as: str,
    cost: int | None = None,
) -> None:
    """Spend a ninpo's cost, one of its uses, and its prices. The table has now seen it."""
    if not ninpo.is_trait:
        state.show_ability(ninja, ninpo.name)
    if state.fighting:
        ninja.spent = min(99, ninja.spent + (cost or cost_of(state, ninja, ninpo)))
    if ninpo.uses:
        count_of(ninja, USES + counted_as, lasts=ninpo.per).value += 1
    if price := _price(state, ninja, ninpo, Stat.LIFE_PRICE, ninpo.life_price):
        damage.pay_life(ref, state, ninja, price)
    if ninpo.tool_price:
        tools.discard(ref, ninja, ninpo.tool_price, ninpo.tool_kinds)
