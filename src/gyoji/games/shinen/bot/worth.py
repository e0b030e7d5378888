"""What things are worth to the bot. The unit is one plain blow that hits.

It reads no other hand. Each sum is a cached function of a few numbers, which keeps the bot fast.
"""

from collections.abc import Sequence
from functools import lru_cache

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.worth import worth
from gyoji.games.shinen.bot.chances import TWO_DICE, reaches, share_lost
from gyoji.games.shinen.model.cards import HAND_LIMIT
from gyoji.games.shinen.model.definitions import Power
from gyoji.games.shinen.model.effects import WORDS, Effect
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.rules.attacks import best_defence, bonus_of, can_defend, rating_for
from gyoji.games.shinen.rules.blows import Blow

# The price of an action, by how many are left. The last few are kept for defence.
PRICES = (0.62, 0.52, 0.42, 0.34, 0.27, 0.2, 0.1)
FOES_ACTION = 0.25  # what it is worth to make a foe spend one
MIND_PER_POINT = 2
LIFE_PER_BLOW = 8  # to turn the worth of a definition's effects into this unit
FOES_BOOST = 4  # what a foe is taken to add with each card

# Life, mind, the maximum of each, the layers of armour, berserk, and whether armour absorbs once.
type Body = tuple[int, int, int, int, tuple[int, ...], bool, bool]
# A body, and a blow's effect, whether it is mental, its pierces and its extra damage.
type Hit = tuple[Body, int, bool, int, int]
# A defence's bonus (None: they have none), its cards, a fumble, and what no defence counts as.
type Guard = tuple[int | None, int, int, int]

remembered = lru_cache(maxsize=1 << 14)


def body_of(state: ShinenState, who: Character) -> Body:
    sheet, once = who.sheet, state.options.absorb_per_hit
    return who.life, who.mind, sheet.max_life, sheet.max_mind, (*who.layers,), who.berserk, once


def hit_on(state: ShinenState, who: Character, blow: Blow) -> Hit:
    return body_of(state, who), blow.effect, blow.mental, blow.pierces, blow.extra


def guard_of(state: ShinenState, who: Character) -> Guard:
    options = state.options
    if not can_defend(state, who):
        return None, 0, options.fumble, options.undefended
    rating = rating_for(who, best_defence(who))
    bonus, cards = bonus_of(state, who, rating, "defence_bonus"), rating.level or 1
    return bonus, min(cards, who.actions - 1), options.fumble, options.undefended


@remembered
def price(actions: int, left: int) -> float:
    """What it costs to spend so many actions, out of those that are left."""
    return sum(PRICES[min(n, HAND_LIMIT)] for n in range(max(0, left - actions), left))


@remembered
def share(body: Body, points: int, mental: bool = False, pierces: int = 0, extra: int = 0) -> float:
    """The mean share of the life or mind left that a blow takes, once it has hit."""
    life, mind, _, _, layers, berserk, once = body
    if mental:
        return min(1, (MIND_PER_POINT * points + extra) / max(1, mind))
    if berserk:
        return 0
    armour = sum(layers)
    if once:
        return share_lost((0,) * points, extra - armour, max(1, life))
    dice = [max(0, armour - max(layers) * (point < pierces)) for point in range(points)]
    return share_lost(tuple(dice), extra, max(1, life))


@remembered
def plain_blow(body: Body, effect: int) -> float:
    """The share that the better kind of plain blow takes, between now and when unhurt."""
    unhurt, points = (*body[2:4], *body[2:]), max(1, effect)
    return sum(max(share(each, points), share(each, points, True)) for each in (body, unhurt)) / 2


@remembered
def harm(body: Body, effect: int, mental: bool, pierces: int, extra: int, more: int = 0) -> float:
    """What a blow is worth once it has hit, with so many points more or fewer."""
    return round(share(body, effect + more, mental, pierces, extra) / plain_blow(body, effect), 1)


@remembered
def best_blow(body: Body, effect: int, pierces: int, more: int) -> tuple[float, bool]:
    """What the better kind of blow is worth once it has hit, and whether that is the mental."""
    normal, mental = (harm(body, effect, each, pierces, 0, more) for each in (False, True))
    return max(normal, mental), mental > normal


def effects_worth(
    state: ShinenState, me: Character, power: Power, effects: Sequence[Effect], victim: str = ""
) -> float:
    """What some of a definition's effects would do for their side. A mark is not left twice."""
    targets = [state.fighter(victim)] if victim else []
    marks = (targets[0] if victim else me).marks
    if marks and any(mark.name == power.name for mark in marks):
        effects = [each for each in effects if not each.is_left]
    return worth(Scope(WORDS, state, me, None, power, None, targets), effects) / LIFE_PER_BLOW


@remembered
def if_hit(
    body: Body, effect: int, mental: bool, pierces: int, extra: int, cards: int, left: int
) -> tuple[float, int]:
    """The least that a blow can cost its target, and how many points they cancel for that."""
    most = min(effect, cards, left) if any(body[4]) else 0
    costs = (
        harm(body, effect, mental, pierces, extra, -n) + price(n, left) for n in range(most + 1)
    )
    return min((round(cost, 1), n) for n, cost in enumerate(costs))


@remembered
def gain_at(total: int, stake: float, guard: Guard) -> float:
    """What an attack of this total gains, if its target defends well."""
    bonus, cards, fumble, undefended = guard
    if total <= undefended:
        return 0
    if bonus is None:
        return stake
    stopped, cost = 0.0, FOES_ACTION
    for added in range(cards + 1):
        more = reaches(total - bonus - FOES_BOOST * added, fumble) - stopped
        stopped, cost = stopped + more, cost + more * added * FOES_ACTION
    return min(stake, cost + (1 - stopped) * stake)


@remembered
def gain_of_attack(bonus: int, stake: float, guard: Guard) -> float:
    """What an attack gains before its dice are rolled."""
    fumble = guard[2]
    return sum(p * gain_at(n + bonus, stake, guard) for n, p in TWO_DICE.items() if n > fumble)


@remembered
def loss_in_defence(
    short: int, cards: tuple[int, ...], left: int, hit: float, fumble: int
) -> float:
    """What a defence loses once it is paid for, if the cards are added in order while they help."""
    stopped = loss = 0.0
    for count in range(len(cards) + 1):
        more = reaches(short - sum(cards[:count]), fumble) - stopped
        stopped, loss = stopped + more, loss + more * min(hit, price(count, left))
    return loss + (1 - stopped) * hit
