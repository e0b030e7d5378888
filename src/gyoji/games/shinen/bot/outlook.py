"""What things are worth to one character. The unit is the fall of a whole side."""

from collections import Counter
from collections.abc import Sequence

from gyoji.games.shinen.bot.chances import TWO_DICE, reaches, share_lost
from gyoji.games.shinen.model.cards import HAND_LIMIT, INITIATION, PURPLE_LYRE, WORTH
from gyoji.games.shinen.model.sheet import Rating
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.rules import attacks
from gyoji.games.shinen.rules.blows import CORROSION, FIXED_DAMAGE, MIND_PER_POINT, Blow

# The price of an action, in blows, by how many are left. The last few are kept for defence.
PRICES = (0.62, 0.52, 0.42, 0.34, 0.27, 0.2, 0.1)
PER_WORTH = 0.01  # what a card costs on top, in blows, for each point of its worth
FOES_ACTION = 0.25  # in blows: what it is worth to make a foe spend one
FOES_BOOST = 4  # what a foe is taken to add with each card


def share_of(state: ShinenState, blow: Blow, cancelled: int = 0) -> float:
    """The mean share of what its target has left that a blow takes, once it has hit."""
    who, points, extra = blow.target, blow.effect - cancelled, FIXED_DAMAGE.get(blow.card, 0)
    if blow.mental:
        return min(1, (MIND_PER_POINT * points + extra) / max(1, who.mind))
    if who.berserk:
        return 0
    armour = 0 if blow.card == PURPLE_LYRE else sum(who.layers)
    armour -= min(max(who.layers), CORROSION) if blow.card == INITIATION else 0
    if state.options.absorb_per_hit:
        return share_lost((0,) * points, extra - armour, max(1, who.life))
    dice = [armour - max(who.layers) * (point < blow.pierces) for point in range(points)]
    return share_lost(tuple([max(0, each) for each in dice]), extra, max(1, who.life))


class Outlook:
    """One character's view of the fight, for one decision. It reads no other hand."""

    def __init__(self, state: ShinenState, me: Character) -> None:
        self.state, self.me, self.foes = state, me, state.foes(me)
        self._strength: Counter[bool] = Counter()  # of their own side, and of the rest
        for who in state.on_stage():
            self._strength[who.side == me.side] += self._strength_of(who)
        self.offence = max([self.best_blow(me, foe) for foe in self.foes], default=0)
        self.danger = max([self.best_blow(foe, me) for foe in self.foes], default=0)
        self.blow = (self.offence + self.danger) / 2

    def _strength_of(self, who: Character) -> int:
        return (1 + attacks.effect_value(self.state, who)) * (1 + who.sheet.attack.value)

    def harm(self, blow: Blow, cancelled: int = 0) -> float:
        """What a blow that has hit costs its target's side."""
        return self.weight(blow.target) * share_of(self.state, blow, cancelled)

    def weight(self, who: Character) -> float:
        """Their share of their side's strength."""
        return self._strength_of(who) / (self._strength[who.side == self.me.side] or 1)

    def best_blow(self, by: Character, target: Character, effect: int | None = None) -> float:
        """The harm of the better kind of plain attack."""
        effect = attacks.effect_value(self.state, by) if effect is None else effect
        return max(self.harm(Blow(by, target, effect)), self.harm(Blow(by, target, effect, True)))

    def price(self, actions: int, left: int | None = None) -> float:
        """What it costs them to spend so many actions, out of those that are `left`."""
        left = self.me.actions if left is None else left
        return self.blow * sum(
            [PRICES[min(n, HAND_LIMIT)] for n in range(max(0, left - actions), left)]
        )

    def price_of(self, cards: Sequence[int], left: int | None = None) -> float:
        worth = sum([WORTH[card] for card in cards])
        return self.price(len(cards), left) + self.blow * PER_WORTH * worth

    def to_cancel(self, blow: Blow, most: int, left: int | None = None) -> tuple[float, int]:
        """The least that a blow on them can cost, and how many points they cancel for that."""
        return min((self.harm(blow, n) + self.price(n, left), n) for n in range(most + 1))

    def bonus(self, who: Character, rating: Rating) -> int:
        """What they add to an attack's or a defence's dice, before any card."""
        return rating.value + who.modifier + attacks.prone_penalty(self.state, who)

    def gain_at(self, blow: Blow, totals: Sequence[tuple[int, float]]) -> float:
        """What an attack gains, over totals and their chances, if its target defends well."""
        who, options = blow.target, self.state.options
        harm = self.harm(blow)
        totals = [(total, chance) for total, chance in totals if total > options.undefended]
        if not attacks.can_defend(self.state, who):
            return harm * sum(chance for _, chance in totals)
        rating = attacks.rating_for(who, attacks.best_defence(who))
        bonus, action = self.bonus(who, rating), FOES_ACTION * self.blow
        cards = min(rating.level or 1, len(who.hand), who.actions - 1)
        gain = 0.0
        for total, chance in totals:
            stopped, cost = 0.0, action
            for added in range(cards + 1):
                more = reaches(total - bonus - FOES_BOOST * added, options.fumble) - stopped
                stopped, cost = stopped + more, cost + more * added * action
            gain += chance * min(harm, cost + (1 - stopped) * harm)
        return gain

    def gain_of_attack(self, blow: Blow) -> float:
        """What an attack gains before its dice are rolled."""
        bonus, fumble = self.bonus(self.me, self.me.sheet.attack), self.state.options.fumble
        return self.gain_at(blow, [(n + bonus, p) for n, p in TWO_DICE.items() if n > fumble])
