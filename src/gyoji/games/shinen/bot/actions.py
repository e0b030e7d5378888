"""What each action of a turn is expected to gain, less what it costs."""

from math import inf

from gyoji.games.shinen.bot.chances import reaches, share_lost
from gyoji.games.shinen.bot.worth import (
    Body,
    best_blow,
    body_of,
    effects_worth,
    gain_of_attack,
    guard_of,
    harm,
    plain_blow,
    price,
)
from gyoji.games.shinen.model.definitions import Spell, Weapon
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Deed, Trigger
from gyoji.games.shinen.rules.actions import Action, Actions, Play, attack_on
from gyoji.games.shinen.rules.attacks import aim_blow, bonus_of, weapon_of
from gyoji.games.shinen.rules.blows import Blow
from gyoji.games.shinen.rules.checks import rating_of, skill_named
from gyoji.games.shinen.rules.magic import Cast, casts
from gyoji.games.shinen.rules.powers import within
from gyoji.games.shinen.rules.rounds import REST_DRAW

BLOWS_AHEAD = 2  # how many blows, each way, a lasting change is taken to touch
PER_POINT = 0.1  # what a point on a check does to its chance
LATER = 0.6  # what a card drawn by resting is worth, beside one that can be used now
OWN_MIND = 4  # what all their mind is worth


def strain(me: Character, spell: Spell, rounds: int) -> float:
    """The mean share of their mind that so many rounds of a spell's backlash take."""
    ward = me.sheet.protection[spell.constellation]
    return share_lost((ward,) * (spell.backlash * rounds), 0, max(1, me.mind))


class Turn:
    """Weighs the actions on a menu. Ending the turn gains 0."""

    def __init__(self, state: ShinenState, me: Character, menu: Actions) -> None:
        self.state, self.me, self.menu, self.left = state, me, menu, me.actions
        self.weapon = weapon_of(state, me)
        # A foe matters by how hard they hit and how soon they would fall.
        self.foes, self.most_pressing, spare = [], 0.0, me.free
        for foe in state.fighters:
            if foe.side != me.side and not foe.out:
                body = body_of(state, foe)
                weight = plain_blow(body, self.weapon.effect) * (1 + weapon_of(state, foe).effect)
                weight *= 1 + foe.sheet.attack.value
                self.foes.append((foe, body, guard_of(state, foe), weight))
                if weight > self.most_pressing:
                    self.most_pressing = weight
                spare *= foe.done  # a free action is worth keeping only to defend with
        self.price = price(menu.cost - spare, self.left - spare)

    def best(self) -> Action:
        """The action that gains most over its price. One who has interrupted does not withdraw."""
        state, me, menu = self.state, self.me, self.menu
        if self.left < menu.cost:
            return Deed.END
        most, best = self._best_attack()
        others: list[tuple[float, Action]] = []
        if me.sheet.spells and not me.berserk:
            others += [(self._cast(cast), cast) for cast in casts(state, me)]
        for card in () if me.berserk else state.deck.actions:
            if card in me.hand:
                others.append((self._play(card), Play(card)))
        if me.prone:
            others.append((2 * BLOWS_AHEAD * PER_POINT * state.options.prone_penalty, Deed.STAND))
        if me.disarmed and me.weapon_hardness:
            lost = 1 - self.weapon.effect / max(1, me.sheet.all_weapons[0].effect)
            others.append((BLOWS_AHEAD * lost, Deed.PICK_UP))
        if menu.cost == 1 and not menu.why_not(Deed.REST):
            drawn = within(0, me.sheet.hand_size - len(me.hand), REST_DRAW)
            others.append((LATER * price(drawn, self.left - 1 + drawn), Deed.REST))
        for gain, action in others:
            if gain > most:
                most, best = gain, action
        stops = most < self.price and menu.cost == 1 and not menu.why_not(Deed.END)
        return Deed.END if stops else best

    def _best_attack(self) -> tuple[float, Action]:
        state, me, usual = self.state, self.me, self.weapon.effect
        best: Action = Deed.END
        most, cards = -inf, (0, *self.menu.damage_cards())
        for place, weapon in enumerate((self.weapon, *me.sheet.all_weapons[1:])):
            rating = rating_of(state, me, skill_named(weapon.skill))
            bonus = bonus_of(state, me, rating, "attack_bonus")
            for card in cards:
                for foe, body, guard, weight in self.foes:
                    if card or weapon.effects:
                        stake, mental, gain = self._with_effects(foe, body, weapon, card)
                    else:
                        stake, mental = best_blow(
                            body, usual, weapon.pierces, weapon.effect - usual
                        )
                        gain = 0
                    gain += gain_of_attack(bonus, stake, guard) * weight / self.most_pressing
                    if gain > most:
                        most, best = gain, attack_on(foe, mental, card, place)
        return most, best

    def _with_effects(
        self, foe: Character, body: Body, weapon: Weapon, card: int
    ) -> tuple[float, bool, float]:
        """What the better kind of blow is worth, whether it is mental, and what a miss gains."""
        state, usual, stake, mental = self.state, self.weapon.effect, -inf, False
        for kind in state.deck.kinds[card]:
            blow = Blow(self.me, foe, 0, kind, card=card)
            sources = aim_blow(None, state, blow, weapon).sources
            dealt = harm(body, usual, kind, blow.pierces, blow.extra, blow.effect - usual)
            if dealt > stake:
                stake, mental = dealt, kind
        on_hit, gain = 0.0, -price(bool(card), self.left - self.menu.cost)
        for _, power in sources:
            for trigger, effects in power.timed.items():
                if trigger is Trigger.HIT:
                    on_hit += effects_worth(state, self.me, power, effects, foe.id)
                elif trigger in (Trigger.USED, Trigger.AFTER_ATTACK):
                    gain += effects_worth(state, self.me, power, effects, foe.id)
        return stake + round(on_hit, 1), mental, gain

    def _play(self, number: int) -> float:
        """Weigh playing a card. It pays for itself, so a spare free action is no help."""
        card, dearer = self.state.deck.cards[number], price(self.menu.cost, self.left) - self.price
        return effects_worth(self.state, self.me, card, card.effects) - dearer

    def _cast(self, cast: Cast) -> float:
        state, me, spell = self.state, self.me, self.me.sheet.all_spells[cast.spell]
        if not spell.released:
            return 0
        stake = effects_worth(state, me, spell, spell.effects, cast.victim) if spell.effects else 0
        for foe, body, _, weight in self.foes if spell.effect else ():
            if foe.id == cast.victim:
                usual = self.weapon.effect
                dealt = harm(body, usual, spell.mental, 0, 0, spell.effect - usual)
                stake += dealt * weight / self.most_pressing
        card = max([state.deck.number[c] for c in me.hand]) if me.hand and self.left > 1 else 0
        rating = rating_of(state, me, skill_named(spell.skill))
        bonus = state.work_out("check_bonus", me, (rating.value, rating.level)) + me.modifier
        rounds = spell.rounds - me.progress * (me.casting == cast.spell)
        gain = reaches(spell.target - bonus - card, state.options.fumble) * stake
        return gain / rounds - OWN_MIND * strain(me, spell, 1)
