"""What each action of a turn is expected to gain, less what it costs."""

from gyoji.games.shinen.bot.chances import reaches, share_lost
from gyoji.games.shinen.bot.outlook import Outlook
from gyoji.games.shinen.model.cards import (
    DRAGON_KING,
    DREAM_DEMON,
    HAND_LIMIT,
    MOON,
    NUMBER,
    WAR_MAIDEN,
)
from gyoji.games.shinen.model.sheet import Spell
from gyoji.games.shinen.model.state import Character
from gyoji.games.shinen.model.terms import Deed
from gyoji.games.shinen.rules.actions import Action, Attack, Play
from gyoji.games.shinen.rules.attacks import MAIDEN_PIERCES, STOLEN_CARDS, effect_value
from gyoji.games.shinen.rules.blows import Blow
from gyoji.games.shinen.rules.magic import Cast, protection
from gyoji.games.shinen.rules.rounds import REST_DRAW

BLOWS_AHEAD = 2  # how many blows a lasting change is taken to touch
PER_POINT = 0.1  # what a point on a check does to its chance
LATER = 0.6  # what a card drawn by resting is worth, beside one that can be used now


def gain(outlook: Outlook, action: Action, cost: int) -> float:
    """The net gain of an action that costs so many actions. Ending the turn gains 0."""
    me = outlook.me
    if action is Deed.END:
        return 0
    # A free action is lost at the round's end, so it is worth keeping only to defend with.
    spare = me.free if all(foe.done for foe in outlook.foes) else 0
    price = outlook.price(max(0, cost - spare), me.actions - spare)
    if isinstance(action, Attack):
        return _attack(outlook, action, cost) - price
    if isinstance(action, Cast):
        return _cast(outlook, action) - price
    if isinstance(action, Play):
        return _play(outlook, action.card) - outlook.price(cost)
    return _deed(outlook, action) - price


def _cards(outlook: Outlook, count: int, held: int) -> float:
    """What so many more cards are worth to one who can pay for `held` actions."""
    return outlook.price(max(0, count), held + count)


def _attack(outlook: Outlook, attack: Attack, cost: int) -> float:
    me, card, target = outlook.me, attack.card, outlook.state.fighter(attack.target)
    pierces = MAIDEN_PIERCES * (card == WAR_MAIDEN)
    blow = Blow(me, target, effect_value(outlook.state, me), attack.mental, pierces, card)
    won = {WAR_MAIDEN: 1, DREAM_DEMON: 2 * min(STOLEN_CARDS, len(target.hand))}.get(card, 0)
    left = me.actions - cost
    cards = _cards(outlook, won, left - 1) - outlook.price(1, left) if card else 0
    return outlook.gain_of_attack(blow) + cards


def strain(me: Character, spell: Spell, rounds: int) -> float:
    """The mean share of their mind that so many rounds of a spell's backlash take."""
    ward = protection(me.sheet, spell.constellation)
    return share_lost((ward,) * (spell.backlash * rounds), 0, max(1, me.mind))


def _cast(outlook: Outlook, cast: Cast) -> float:
    me, state = outlook.me, outlook.state
    spell = me.sheet.spells[cast.spell]
    harm = 0.0
    if cast.victim:
        harm = outlook.harm(Blow(me, state.fighter(cast.victim), spell.effect, spell.mental))
    card = max([NUMBER[card] for card in me.hand]) if me.hand and me.actions > 1 else 0
    chance = reaches(spell.target - me.sheet.magic.value - me.modifier - card, state.options.fumble)
    rounds = spell.rounds - me.progress * (me.casting == cast.spell)
    return chance * harm / rounds - outlook.weight(me) * strain(me, spell, 1)


def _play(outlook: Outlook, card: int) -> float:
    me = outlook.me
    if card == MOON:
        return _cards(outlook, HAND_LIMIT + 1 - len(me.hand), me.actions - 1)
    if card == DRAGON_KING:  # from then on, only their mind can be broken
        blows = [Blow(foe, me, effect_value(outlook.state, foe), True) for foe in outlook.foes]
        return outlook.danger - max(map(outlook.harm, blows), default=0)
    return 0


def _deed(outlook: Outlook, deed: Deed) -> float:
    me = outlook.me
    if deed is Deed.REST:
        drawn = min(REST_DRAW, me.sheet.hand_size - len(me.hand))
        return LATER * _cards(outlook, drawn, me.actions - 1)
    if deed is Deed.STAND:
        return BLOWS_AHEAD * PER_POINT * outlook.state.options.prone_penalty * 2 * outlook.blow
    if deed is Deed.PICK_UP and me.weapon_hardness:
        armed = [outlook.best_blow(me, foe, me.sheet.weapon.effect) for foe in outlook.foes]
        return BLOWS_AHEAD * (max(armed, default=0) - outlook.offence)
    return 0
