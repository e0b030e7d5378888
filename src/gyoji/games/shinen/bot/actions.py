"""What each action of a turn is expected to gain, less what it costs."""

from gyoji.games.shinen.bot.chances import reaches, share_lost
from gyoji.games.shinen.bot.worth import (
    body_of,
    gain_of_attack,
    guard_of,
    harm,
    plain_blow,
    price,
    share,
)
from gyoji.games.shinen.model.cards import (
    DRAGON_KING,
    DREAM_DEMON,
    HAND_LIMIT,
    MOON,
    NUMBER,
    WAR_MAIDEN,
)
from gyoji.games.shinen.model.sheet import Spell
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Deed
from gyoji.games.shinen.rules.actions import Action, Attack
from gyoji.games.shinen.rules.attacks import (
    MAIDEN_PIERCES,
    STOLEN_CARDS,
    effect_value,
    prone_penalty,
)
from gyoji.games.shinen.rules.magic import Cast, protection
from gyoji.games.shinen.rules.rounds import REST_DRAW

BLOWS_AHEAD = 2  # how many blows, each way, a lasting change is taken to touch
PER_POINT = 0.1  # what a point on a check does to its chance
LATER = 0.6  # what a card drawn by resting is worth, beside one that can be used now
OWN_MIND = 4  # what all their mind is worth


def strain(me: Character, spell: Spell, rounds: int) -> float:
    """The mean share of their mind that so many rounds of a spell's backlash take."""
    ward = protection(me.sheet, spell.constellation)
    return share_lost((ward,) * (spell.backlash * rounds), 0, max(1, me.mind))


class Turn:
    """Weighs the actions of someone for whom each costs `cost`."""

    def __init__(self, state: ShinenState, me: Character, cost: int) -> None:
        self.state, self.me, self.cost, self.left = state, me, cost, me.actions
        self.effect = effect_value(state, me)
        self.bonus = me.sheet.attack.value + me.modifier + prone_penalty(state, me)
        # A foe matters by how hard they hit and how soon they would fall.
        self.foes, self.most_pressing, spare = {}, 0.0, me.free
        for foe in state.foes(me):
            body = body_of(state, foe)
            weight = plain_blow(body, self.effect) * (1 + effect_value(state, foe))
            weight *= 1 + foe.sheet.attack.value
            self.foes[foe.id] = body, guard_of(state, foe), weight
            self.most_pressing = max(self.most_pressing, weight)
            spare *= foe.done  # a free action is worth keeping only to defend with
        self.price = price(max(0, cost - spare), self.left - spare)

    def gain(self, action: Action) -> float:
        """The net gain of an action. Ending the turn gains 0."""
        if isinstance(action, Attack):
            card, (body, guard, weight) = action.card, self.foes[action.target]
            pierces = MAIDEN_PIERCES * (card == WAR_MAIDEN)
            worth = harm(body, self.effect, action.mental, pierces, card)
            gain = gain_of_attack(self.bonus, worth, guard) * weight / self.most_pressing
            return gain - self.price + (self._with_card(action) if card else 0)
        if isinstance(action, Deed):
            return 0 if action is Deed.END else self._deed(action) - self.price
        if isinstance(action, Cast):
            return self._cast(action) - self.price
        return self._play(action.card) - price(self.cost, self.left)

    def _with_card(self, attack: Attack) -> float:
        """What a damage card wins in actions, less the card itself."""
        stolen = min(STOLEN_CARDS, len(self.state.fighter(attack.target).hand))
        won = {WAR_MAIDEN: 1, DREAM_DEMON: 2 * stolen}.get(attack.card, 0)
        left = self.left - self.cost
        return price(won, left - 1 + won) - price(1, left)

    def _cast(self, cast: Cast) -> float:
        me, spell = self.me, self.me.sheet.spells[cast.spell]
        if not cast.victim:
            return 0
        body, _, weight = self.foes[cast.victim]
        worth = harm(body, self.effect, spell.mental, 0, 0, spell.effect - self.effect)
        card = max([NUMBER[card] for card in me.hand]) if me.hand and self.left > 1 else 0
        short = spell.target - me.sheet.magic.value - me.modifier - card
        rounds = spell.rounds - me.progress * (me.casting == cast.spell)
        gain = reaches(short, self.state.options.fumble) * worth * weight / self.most_pressing
        return gain / rounds - OWN_MIND * strain(me, spell, 1)

    def _play(self, card: int) -> float:
        if card == MOON:
            drawn = HAND_LIMIT + 1 - len(self.me.hand)
            return price(drawn, self.left - 1 + drawn)
        if card == DRAGON_KING:  # from then on, only their mind can be broken
            body = body_of(self.state, self.me)
            effect = max([effect_value(self.state, foe) for foe in self.state.foes(self.me)])
            return (share(body, effect) - share(body, effect, True)) / plain_blow(body, effect)
        return 0

    def _deed(self, deed: Deed) -> float:
        me = self.me
        if deed is Deed.REST:
            drawn = max(0, min(REST_DRAW, me.sheet.hand_size - len(me.hand)))
            return LATER * price(drawn, self.left - 1 + drawn)
        if deed is Deed.STAND:
            return 2 * BLOWS_AHEAD * PER_POINT * self.state.options.prone_penalty
        if deed is Deed.PICK_UP and me.weapon_hardness:
            return BLOWS_AHEAD * (1 - self.effect / max(1, me.sheet.weapon.effect))
        return -1  # moving and delaying gain the bot nothing, even for free
