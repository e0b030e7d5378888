"""What each action of a turn is expected to gain, less what it costs."""

from gyoji.games.shinen.bot.chances import reaches, share_lost
from gyoji.games.shinen.bot.worth import (
    body_of,
    effects_worth,
    gain_of_attack,
    guard_of,
    harm,
    plain_blow,
    price,
)
from gyoji.games.shinen.model.definitions import Power, Spell, Weapon
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Deed, Trigger
from gyoji.games.shinen.rules.actions import Action, Attack
from gyoji.games.shinen.rules.attacks import (
    aim_blow,
    effect_value,
    prone_penalty,
    weapon_of,
)
from gyoji.games.shinen.rules.blows import Blow
from gyoji.games.shinen.rules.checks import bonus_of, rating_of, skill_named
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
        self.worths: dict[tuple[int, int, str], tuple[float, float]] = {}
        self.weapon = weapon_of(state, me)
        self.effect, self.bonus = self.weapon.effect, self._bonus(self.weapon)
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
            return self._attack(action) - self.price
        if isinstance(action, Deed):
            return 0 if action is Deed.END else self._deed(action) - self.price
        if isinstance(action, Cast):
            return self._cast(action) - self.price
        card = self.state.deck.cards[action.card]
        return effects_worth(self.state, self.me, card, card.effects) - price(self.cost, self.left)

    def _bonus(self, weapon: Weapon) -> int:
        state, me = self.state, self.me
        rating = rating_of(state, me, skill_named(weapon.skill))
        return bonus_of(state, me, rating, "attack_bonus") + prone_penalty(state, me)

    def _attack(self, attack: Attack) -> float:
        body, guard, weight = self.foes[attack.target]
        weapon, bonus, gain = self.weapon, self.bonus, 0.0
        if attack.place:
            weapon = weapon_of(self.state, self.me, attack.place)
            bonus = self._bonus(weapon)
        effect, pierces, extra, on_hit = weapon.effect, weapon.pierces, 0, 0.0
        if attack.card or weapon.effects:
            blow = Blow(
                self.me, self.state.fighter(attack.target), 0, attack.mental, card=attack.card
            )
            powers = [power for _, power in aim_blow(None, self.state, blow, weapon).sources]
            effect, pierces, extra = blow.effect, blow.pierces, blow.extra
            if (key := (attack.place, attack.card, attack.target)) not in self.worths:
                self.worths[key] = (
                    round(self._worth_at(powers, attack.target, Trigger.HIT), 1),
                    self._worth_at(powers, attack.target, Trigger.USED, Trigger.AFTER_ATTACK),
                )
            on_hit, gain = self.worths[key]
            gain -= price(bool(attack.card), self.left - self.cost)
        stake = harm(body, self.effect, attack.mental, pierces, extra, effect - self.effect)
        return gain + gain_of_attack(bonus, stake + on_hit, guard) * weight / self.most_pressing

    def _worth_at(self, powers: list[Power], victim: str, *triggers: Trigger) -> float:
        return sum(
            effects_worth(self.state, self.me, power, power.timed[trigger], victim)
            for power in powers
            for trigger in triggers
            if trigger in power.timed
        )

    def _cast(self, cast: Cast) -> float:
        state, me, spell = self.state, self.me, self.me.sheet.all_spells[cast.spell]
        if not spell.released:
            return 0
        stake = effects_worth(state, me, spell, spell.effects, cast.victim) if spell.effects else 0
        if spell.effect and cast.victim in self.foes:
            body, _, weight = self.foes[cast.victim]
            dealt = harm(body, self.effect, spell.mental, 0, 0, spell.effect - self.effect)
            stake += dealt * weight / self.most_pressing
        card = max([state.deck.number[c] for c in me.hand]) if me.hand and self.left > 1 else 0
        bonus = bonus_of(state, me, rating_of(state, me, skill_named(spell.skill)), "check_bonus")
        rounds = spell.rounds - me.progress * (me.casting == cast.spell)
        gain = reaches(spell.target - bonus - card, state.options.fumble) * stake
        return gain / rounds - OWN_MIND * strain(me, spell, 1)

    def _deed(self, deed: Deed) -> float:
        me = self.me
        if deed is Deed.REST:
            drawn = max(0, min(REST_DRAW, me.sheet.hand_size - len(me.hand)))
            return LATER * price(drawn, self.left - 1 + drawn)
        if deed is Deed.STAND:
            return 2 * BLOWS_AHEAD * PER_POINT * self.state.options.prone_penalty
        if deed is Deed.PICK_UP and me.weapon_hardness:
            return BLOWS_AHEAD * (1 - self.effect / max(1, me.sheet.all_weapons[0].effect))
        return -1  # moving and delaying gain the bot nothing, even for free
