"""The distribution of an expression's total."""

from collections import Counter
from itertools import product

from gyoji.dice.cup import D66Order, d66
from gyoji.dice.expression import Dice, Group, KeptDice, Negation, Node, Operation
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.distribution import (
    Distribution,
    certain,
    combine,
    dice_sum,
    plus,
)
from gyoji.dice.odds.keep import keep_highest


def of_node(node: Node, order: D66Order, budget: Budget) -> Distribution:
    if node.value is not None:
        return certain(node.value)
    if isinstance(node, Dice):
        return _of_dice(node, order, budget)
    if isinstance(node, Group):
        return of_node(node.body, order, budget)
    if isinstance(node, Negation):
        return of_node(node.body, order, budget).negated()
    assert isinstance(node, Operation)
    left, right = of_node(node.left, order, budget), of_node(node.right, order, budget)
    if node.sign in "+-":
        return plus(left, right if node.sign == "+" else right.negated(), budget)
    return combine(left, right, node.apply, budget)


def of_d66(order: D66Order) -> Distribution:
    readings = Counter(d66(a, b, order) for a, b in product(range(1, 7), repeat=2))
    return Distribution(dict(sorted(readings.items())), 36)


def _of_dice(dice: Dice, order: D66Order, budget: Budget) -> Distribution:
    if isinstance(dice, KeptDice) and dice.kept < dice.count:
        die = of_d66(order) if dice.sides == 66 else dice_sum(1, dice.sides, budget)
        if dice.highest:
            return keep_highest(die, dice.count, dice.kept, budget)
        return keep_highest(die.negated(), dice.count, dice.kept, budget).negated()
    if dice.sides != 66:
        return dice_sum(dice.count, dice.sides, budget)
    die, total = of_d66(order), certain(0)
    for _ in range(dice.count):
        total = plus(total, die, budget)
    return total
