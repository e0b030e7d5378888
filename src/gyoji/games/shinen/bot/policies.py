"""The bot's answers. It takes the option with the best expected gain, and spends no lifespan."""

from itertools import combinations
from random import Random
from typing import Any

from gyoji.engine.abilities.worth import POLICIES as ABILITY_POLICIES
from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import Form
from gyoji.games.shinen.bot.actions import Turn, strain
from gyoji.games.shinen.bot.chances import reaches, share_lost
from gyoji.games.shinen.bot.worth import (
    FOES_ACTION,
    body_of,
    effects_worth,
    gain_at,
    guard_of,
    harm,
    hit_on,
    if_hit,
    loss_in_defence,
    plain_blow,
    price,
    share,
)
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Aim, Deed, Edge, Trigger
from gyoji.games.shinen.rules.attacks import (
    NO_DEFENCE,
    PARRY,
    Threat,
    bonus_of,
    rating_for,
    weapon_of,
)
from gyoji.games.shinen.rules.blows import RESIST_TARGET, Blow
from gyoji.games.shinen.rules.checks import Check
from gyoji.games.shinen.rules.hands import worst
from gyoji.games.shinen.rules.magic import Cast

KEPT = 1  # once it has acted, so many cards are kept for defence
LIKELY_FATAL = 0.8  # the mean share of what is left that such a blow takes
MOST_STRAIN = 0.4  # the share of their mind that they will give for a spell outside a fight
SPELL_OR_SCENE = 2  # what it is worth to pass a check that is not a defence or a resistance
GEAR = 0.5  # what it costs to parry a card that does something when it is parried


def act(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    """Take the best action, and leave it to the rules which cards pay for it."""
    is_done = form.key == "act_again" and me.actions <= KEPT
    action = Deed.END if is_done else Turn(state, me, form.parts[0].options).best()
    return (action, [], False)[: len(form.parts)]


def cut_in(state: ShinenState, me: Character, question: Any, rng: Random) -> bool | None:
    """Interrupt if the next blow, the foe's or their own, is likely to be fatal."""
    foe = state.fighter(state.turn)
    return (
        share(body_of(state, me), weapon_of(state, foe).effect) >= LIKELY_FATAL
        or share(body_of(state, foe), weapon_of(state, me).effect) >= LIKELY_FATAL
        or None
    )


def ritual(state: ShinenState, me: Character, question: Any, rng: Random) -> Cast | None:
    """Cast the first spell that they can bear, if it does good or is the GM's to tell."""
    casts: list[Cast] = question.options[:-1]
    for cast in casts:
        spell = me.sheet.all_spells[cast.spell]
        good = not spell.effects or effects_worth(state, me, spell, spell.effects, cast.victim) > 0
        if (
            good
            and spell.aimed_at is not Aim.FOE
            and strain(me, spell, spell.rounds) <= MOST_STRAIN
        ):
            return cast
    return None


def defend(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    """Take the defence with the least expected loss, counting the cards that it may need."""
    threat: Threat = form.about
    blow, left = threat.blow, me.actions
    hit = hit_on(state, me, blow)
    least, best = if_hit(*hit, len(me.hand), left)[0], NO_DEFENCE
    stake = if_hit(*hit, len(me.hand), left - 1)[0]
    paid = 0 if me.free and me.done else price(1, left)
    numbers = sorted([state.deck.number[card] for card in me.hand], reverse=True)[: left - 1]
    for defence in form.parts[0].options[:-1]:
        rating = rating_for(me, defence)
        short = threat.total - bonus_of(state, me, rating, "defence_bonus")
        cards = (*numbers[: rating.level or 1],)
        loss = paid + loss_in_defence(short, cards, left - 1, stake, state.options.fumble)
        if blow.card and defence is PARRY:
            loss += GEAR * (Trigger.PARRIED in state.deck.cards[blow.card].timed)
        if loss < least:
            least, best = loss, defence
    return (best, [])[: len(form.parts)]


def boost(state: ShinenState, me: Character, question: Any, rng: Random) -> object:
    """Add the cards that gain most over their price. After a failed defence, also cancel."""
    check: Check = question.about
    cards = (_to_press if check.opposed else _to_pass)(state, check)
    cards = cards or worst(state, me, 1) if check.needs_card else cards
    if not isinstance(question, Form):
        return cards
    if not check.sequel:
        return (cards, None)[: len(question.parts)]
    braced = [] if cards else cancel(state, me, question.parts[-1], rng)
    return (cards, None, braced) if len(question.parts) > 2 else (cards, braced)


def _to_press(state: ShinenState, check: Check) -> list[int]:
    """As many of their highest cards as pay for themselves on an attack."""
    me, number, target = check.who, state.deck.number, state.fighter(check.stake.target.id)
    stake, guard = harm(*hit_on(state, target, check.stake)), guard_of(state, target)
    cards = sorted(me.hand, key=number.__getitem__, reverse=True)[: check.most_cards]
    total, left = check.total, me.actions
    most, best = gain_at(total, stake, guard), 0
    for count, card in enumerate(cards, 1):
        total, cost = total + number[card], price(count, left)
        if stake - cost <= most:  # not even a certain hit would pay
            break
        if (net := gain_at(total, stake, guard) - cost) > most:
            most, best = net, count
    return cards[:best]


def _to_pass(state: ShinenState, check: Check) -> list[int]:
    """The fewest and cheapest cards that reach the target, if passing is worth them."""
    me, short = check.who, check.target - check.total
    if short <= 0 or check.fumbled:
        return []
    if isinstance(check.stake, Blow):
        stake = if_hit(*hit_on(state, me, check.stake), len(me.hand), me.actions)[0]
    elif check.pass_or_fail and not check.stake:  # resisting saves an action, and a little more
        stake = price(1, me.actions) + FOES_ACTION
    else:
        stake = SPELL_OR_SCENE
    for count in range(1, check.most_cards + 1):
        if price(count, me.actions) >= stake:
            break
        for cards in combinations(sorted(me.hand, key=state.deck.worth.__getitem__), count):
            if sum(map(state.deck.number.__getitem__, cards)) >= short:
                return list(cards)
    return []


def cancel(state: ShinenState, me: Character, question: Any, rng: Random) -> list[int]:
    _, points = if_hit(*hit_on(state, me, question.about), len(me.hand), me.actions)
    return worst(state, me, min(question.most, points))


def aim(state: ShinenState, me: object, question: Any, rng: Random) -> object:
    """Share out the pierces for the most damage."""
    layers = sorted(question.about.target.layers, reverse=True)
    return max(
        question.options, key=lambda way: share_lost(tuple(sum(layers[n:]) for n in way), 0, 100)
    )


def guard(state: ShinenState, me: Character, question: Any, rng: Random) -> bool | None:
    """Take an ally's blow if that does their side less harm."""
    blow: Blow = question.about
    if True not in question.options or blow.target.side != me.side:
        return None
    theirs, mine = body_of(state, state.fighter(blow.target.id)), body_of(state, me)
    kind = blow.effect, blow.mental, blow.pierces, blow.extra
    spared = (share(theirs, *kind) - share(mine, *kind)) / plain_blow(mine, blow.effect)
    return spared > price(1, me.actions) or None


def edge(state: ShinenState, me: Character, question: Any, rng: Random) -> Edge:
    """Take the option of a ＋１０命中 that adds the most."""
    blow: Blow = question.about
    target, fumble = state.fighter(blow.target.id), state.options.fumble
    body, effect, mental, pierces, extra = hit = hit_on(state, target, blow)
    usual = harm(*hit)
    gains = {
        Edge.EFFECT: harm(*hit, 1) - usual,
        Edge.PIERCE: harm(body, effect, mental, pierces + 1, extra) - usual,
        Edge.DISCARD: FOES_ACTION,
        Edge.KNOCK_DOWN: FOES_ACTION * (1 - reaches(RESIST_TARGET - target.sheet.physique, fumble)),
        Edge.DISARM: FOES_ACTION * (1 - reaches(RESIST_TARGET - target.sheet.reflex, fumble)),
    }
    options: list[Edge] = question.options
    return max(options, key=gains.__getitem__)


POLICIES: dict[str, Policy] = {
    **dict.fromkeys(("act", "act_again", "interrupt"), act),
    **dict.fromkeys(("boost", "theme"), boost),
    **ABILITY_POLICIES,
    "cut_in": cut_in,
    "aim": aim,
    "ritual": ritual,
    "defend": defend,
    "cancel": cancel,
    "guard": guard,
    "edge": edge,
    "lifespan": by_default,
    "discard": lambda state, me, question, rng: worst(state, me, question.least),
    "delay": lambda state, me, question, rng: question.most,
}
