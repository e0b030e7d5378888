"""The bot: it presses the weakest foe, keeps cards for its defence, and spends no lifespan."""

from random import Random
from typing import Any

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import Form
from gyoji.games.shinen.model.cards import (
    DRAGON_KING,
    FALSEHOOD,
    INITIATION,
    MOON,
    NORMAL_ATTACK_CARDS,
    NUMBER,
    PURPLE_LYRE,
)
from gyoji.games.shinen.model.sheet import Spell
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Cue, Deed, Edge
from gyoji.games.shinen.rules.actions import Action, Attack, Play
from gyoji.games.shinen.rules.attacks import DODGE, NO_DEFENCE, PARRY, effect_value, rating_for
from gyoji.games.shinen.rules.blows import MIND_PER_POINT, Blow, soaked
from gyoji.games.shinen.rules.checks import Check
from gyoji.games.shinen.rules.hands import worth
from gyoji.games.shinen.rules.magic import Cast, protection

RESERVE = 3  # cards kept back from buying attacks
_MEAN_DIE = [soaked(tuple(range(1, 11)), absorbed) / 10 for absorbed in range(11)]
_UNUSED: dict[str, object] = {"pay": [], "going_on": False, "lifespan": None, "brace": []}
_number = NUMBER.__getitem__


def _mean_die(absorbed: int) -> float:
    return _MEAN_DIE[absorbed] if absorbed < 10 else 0


def _alone(answer: object, form: Any) -> tuple[object, ...]:
    """An answer that leaves every rider unused."""
    return (answer, *[_UNUSED[rider.key] for rider in form.parts[1:]])


def act(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    return _alone(_action(state, me, form.about), form)


def cut_in(state: ShinenState, me: Character, question: Any, rng: Random) -> bool | None:
    """Only when the coming attack may be the end of them, or theirs the end of the attacker."""
    foe = state.fighter(state.turn)

    def may_fell(by: Character, target: Character) -> bool:
        return effect_value(state, by) * _mean_die(sum(target.layers)) >= target.life

    return may_fell(me, foe) or may_fell(foe, me) or None


def _action(state: ShinenState, me: Character, cost: int) -> Action:
    hand = me.hand
    if me.berserk or cost > 1:
        return _attack(state, me, cost) if me.actions >= cost else Deed.END
    if MOON in hand and len(hand) <= RESERVE:
        return Play(MOON)
    if DRAGON_KING in hand and me.life * 3 <= me.sheet.max_life:
        return Play(DRAGON_KING)
    if not me.free and (not hand or (len(hand) <= RESERVE and me.acted)):
        return Deed.END
    if me.disarmed:
        return Deed.PICK_UP
    if me.prone and me.actions > 2:
        return Deed.STAND
    return (me.sheet.spells and _spell(state, me)) or _attack(state, me, cost)


def _attack(state: ShinenState, me: Character, cost: int) -> Action:
    """At whoever will fall soonest, by whichever of life and mind gives out first."""
    target, mental, soonest = None, False, float("inf")
    for foe in state.foes(me):
        by_life = 999 if foe.berserk else foe.life / (_mean_die(sum(foe.layers)) or 0.01)
        by_mind = foe.mind / MIND_PER_POINT
        if by_life < soonest:
            target, mental, soonest = foe, False, by_life
        if by_mind < soonest:
            target, mental, soonest = foe, True, by_mind
    if target is None:
        return Deed.END
    hand = me.hand
    if hand and max(hand) >= PURPLE_LYRE and me.actions > cost:
        if FALSEHOOD in hand:
            return Attack(target.id, True, FALSEHOOD)
        for card in NORMAL_ATTACK_CARDS:
            if card in hand:
                return Attack(target.id, mental and card != PURPLE_LYRE, card)
    return Attack(target.id, mental)


def _bearable(me: Character, spell: Spell, rounds: int) -> bool:
    worst = max(0, 10 - protection(me.sheet, spell.constellation))
    return worst * spell.backlash * rounds < me.mind


def _spell(state: ShinenState, me: Character) -> Cast | None:
    foes = state.foes(me)
    if me.chanted or not foes:
        return None
    for at, spell in enumerate(me.sheet.spells):
        if spell.effect > effect_value(state, me) * spell.rounds and _bearable(me, spell, 1):
            return Cast(at, min(foes, key=lambda foe: foe.life).id)
    return None


def ritual(state: ShinenState, me: Character, question: Any, rng: Random) -> Cast | None:
    for at, spell in enumerate(me.sheet.spells):
        if not spell.effect and _bearable(me, spell, spell.rounds):
            return Cast(at)
    return None


def defend(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    threat, defence = form.about, form.parts[0].fallback
    if defence is PARRY and threat.blow.card == INITIATION:
        defence = DODGE
    if not me.free:
        rating = rating_for(me, defence)
        spare = sorted(map(_number, me.hand), reverse=True)[: len(me.hand) - 1]
        if rating.value + 9 + sum(spare[: rating.level or 1]) < threat.total:
            defence = NO_DEFENCE
    return _alone(defence, form)


def boost(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    cards = _cards_to_add(form.parts[0])
    answer = _alone(cards, form)
    if form.about.sequel and not cards:
        return (*answer[:-1], cancel(state, me, form.parts[-1], rng))
    return answer


def theme(state: ShinenState, me: Character, question: Any, rng: Random) -> object:
    if isinstance(question, Form):
        return boost(state, me, question, rng)
    return _cards_to_add(question)


def _cards_to_add(question: Any) -> list[int]:
    check: Check = question.about
    plain = sorted(question.options, key=_number)
    if check.opposed:
        spare = [card for card in plain if card < PURPLE_LYRE]
        cards = spare[-1:] if len(plain) > 2 else []
    else:
        cards = _just_enough(plain, check.target - check.total, question.most)
    return cards or plain[: check.needs_card]


def _just_enough(rising: list[int], short: int, most: int) -> list[int]:
    """The fewest and lowest cards that make up the shortfall, or none if they cannot."""
    cards: list[int] = []
    for top in range(len(rising), max(0, len(rising) - most) if short > 0 else len(rising), -1):
        for card in rising[:top]:
            if NUMBER[card] >= short:
                return [*cards, card]
        cards.append(rising[top - 1])
        short -= NUMBER[rising[top - 1]]
    return []


def cancel(state: ShinenState, me: Character, question: Any, rng: Random) -> list[int]:
    """Only against a blow that may well be the last."""
    blow: Blow = question.about
    each = MIND_PER_POINT if blow.mental else 10 - sum(me.layers)
    if each * blow.effect < (me.mind if blow.mental else me.life):
        return []
    return sorted(me.hand, key=worth)[: question.most]


def aim(state: ShinenState, me: object, question: Any, rng: Random) -> object:
    layers = sorted(question.about.target.layers, reverse=True)
    return max(question.options, key=lambda way: sum(_mean_die(sum(layers[n:])) for n in way))


def guard(state: ShinenState, me: Character, question: Any, rng: Random) -> bool | None:
    if len(question.options) < 2:
        return None
    target = question.about.target
    return (target.side == me.side and target.life < me.life) or None


def edge(state: ShinenState, me: Character, question: Any, rng: Random) -> Edge:
    blow: Blow = question.about
    return Edge.PIERCE if not blow.mental and sum(blow.target.layers) > 4 else Edge.EFFECT


def cue(state: ShinenState, me: object, question: Any, rng: Random) -> Cue:
    if state.scenes:
        return Cue.NEXT_SCENE
    return Cue.FIGHT if state.contested() and not state.round else Cue.CURTAIN


POLICIES: dict[str, Policy] = {
    "act": act,
    "act_again": act,
    "interrupt": act,
    "cut_in": cut_in,
    "aim": aim,
    "ritual": ritual,
    "defend": defend,
    "boost": boost,
    "theme": theme,
    "cancel": cancel,
    "guard": guard,
    "edge": edge,
    "cue": cue,
    "discard": by_default,
    "delay": lambda state, me, question, rng: question.most,
}
