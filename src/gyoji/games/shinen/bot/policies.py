"""The bot's answers. It takes the option with the best expected gain, and spends no lifespan."""

from collections.abc import Callable
from itertools import accumulate, combinations
from random import Random
from typing import Any

from msgspec.structs import replace

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default
from gyoji.engine.questions import Form
from gyoji.games.shinen.bot.actions import gain, strain
from gyoji.games.shinen.bot.chances import reaches, share_lost
from gyoji.games.shinen.bot.outlook import FOES_ACTION, Outlook, share_of
from gyoji.games.shinen.model.cards import INITIATION, NUMBER, PURPLE_LYRE
from gyoji.games.shinen.model.sheet import Spell
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Cue, Deed, Defence, Edge
from gyoji.games.shinen.rules.attacks import NO_DEFENCE, PARRY, Threat, effect_value, rating_for
from gyoji.games.shinen.rules.blows import RESIST_TARGET, Blow
from gyoji.games.shinen.rules.checks import Check
from gyoji.games.shinen.rules.hands import set_aside, worst
from gyoji.games.shinen.rules.magic import Cast

LIKELY_FATAL = 0.8  # the mean share of what is left that such a blow takes
MOST_STRAIN = 0.4  # the share of their mind that they will give for a spell outside a fight


def _alone(answer: object, form: Any) -> tuple[object, ...]:
    """An answer that leaves every rider unused."""
    return (answer, *[rider.default() for rider in form.parts[1:]])


def act(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    """Take the best action. One who has interrupted does not withdraw."""
    outlook, cost = Outlook(state, me), form.about
    actions = [each for each in form.parts[0].options if cost == 1 or each is not Deed.END]
    return _alone(max(actions, key=lambda a: gain(outlook, a, cost), default=Deed.END), form)


def cut_in(state: ShinenState, me: Character, question: Any, rng: Random) -> bool | None:
    """Interrupt if the next blow, the foe's or their own, is likely to be fatal."""
    foe = state.fighter(state.turn)
    blows = [Blow(by, target, effect_value(state, by)) for by, target in ((me, foe), (foe, me))]
    return any(share_of(state, blow) >= LIKELY_FATAL for blow in blows) or None


def ritual(state: ShinenState, me: Character, question: Any, rng: Random) -> Cast | None:
    """Cast the first spell that harms nobody and that they can bear."""
    for at, spell in enumerate(me.sheet.spells):
        if not spell.effect and strain(me, spell, spell.rounds) <= MOST_STRAIN:
            return Cast(at)
    return None


def defend(state: ShinenState, me: Character, form: Any, rng: Random) -> tuple[object, ...]:
    """Take the defence with the least expected loss, counting the cards that it may need."""
    outlook = Outlook(state, me)
    threat: Threat = form.about
    blow = threat.blow

    def if_hit(hand: list[int], left: int) -> float:
        return outlook.to_cancel(blow, min(blow.effect, len(hand)) * any(me.layers), left)[0]

    def loss(defence: Defence) -> float:
        if defence is NO_DEFENCE:
            return if_hit(me.hand, me.actions)
        hand, left = set_aside(me, worst(me, not me.free))[1], me.actions - 1
        rating, hit = rating_for(me, defence), if_hit(hand, left)
        numbers = sorted([NUMBER[card] for card in hand], reverse=True)[: rating.level or 1]
        short, stopped = threat.total - outlook.bonus(me, rating), 0.0
        total = 0.0 if me.free and me.done else outlook.price(1)
        for cards, added in enumerate(accumulate(numbers, initial=0)):
            more = reaches(short - added, state.options.fumble) - stopped
            stopped, total = stopped + more, total + more * min(hit, outlook.price(cards, left))
        wears_gear = defence is PARRY and blow.card in (INITIATION, PURPLE_LYRE)
        return total + (1 - stopped) * hit + stopped * wears_gear * outlook.offence

    return _alone(min(form.parts[0].options, key=loss), form)


def boost(state: ShinenState, me: Character, question: Any, rng: Random) -> object:
    """Add the cards that gain most over their price. After a failed defence, also cancel."""
    form = question if isinstance(question, Form) else Form("", [question])
    check: Check = question.about
    outlook = Outlook(state, me)
    gain_at = _stakes(outlook, check)

    def net(cards: tuple[int, ...]) -> tuple[float, int]:
        added = sum([NUMBER[card] for card in cards])
        return gain_at(check.total + added) - outlook.price_of(cards), -added - len(cards)

    sizes = range(check.needs_card, check.most_cards + 1)
    cards = list(max((each for n in sizes for each in combinations(me.hand, n)), key=net))
    answer = _alone(cards, form)
    if check.sequel and not cards:
        return (*answer[:-1], cancel(state, me, form.parts[-1], rng))
    return answer if form is question else cards


def _stakes(outlook: Outlook, check: Check) -> Callable[[int], float]:
    """What each total of a check would gain."""
    stake, me = check.stake, outlook.me
    if check.opposed:
        return lambda total: outlook.gain_at(stake, [(total, 1)])
    if isinstance(stake, Blow):
        worth = outlook.to_cancel(stake, min(stake.effect, len(me.hand)) * any(me.layers))[0]
    elif isinstance(stake, Spell) and stake.effect and outlook.foes:
        worth = max(outlook.best_blow(me, foe, stake.effect) for foe in outlook.foes)
    else:  # resisting is worth the action that it saves, and a check in a scene any card
        worth = outlook.price(1) + outlook.blow / 4 if check.pass_or_fail else 1 + outlook.blow
    return lambda total: worth * (total >= check.target and not check.fumbled)


def cancel(state: ShinenState, me: Character, question: Any, rng: Random) -> list[int]:
    most = min(question.most, len(me.hand))
    return worst(me, Outlook(state, me).to_cancel(question.about, most)[1])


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
    outlook = Outlook(state, me)
    return outlook.harm(replace(blow, target=me)) + outlook.price(1) < outlook.harm(blow) or None


def edge(state: ShinenState, me: Character, question: Any, rng: Random) -> Edge:
    """Take the option of a ＋１０命中 that adds the most."""
    outlook, blow = Outlook(state, me), question.about
    sheet, action, harm = blow.target.sheet, FOES_ACTION * outlook.blow, outlook.harm(blow)

    def fails(stat: int) -> float:
        return 1 - reaches(RESIST_TARGET - stat, state.options.fumble)

    gains = {
        Edge.EFFECT: outlook.harm(replace(blow, effect=blow.effect + 1)) - harm,
        Edge.PIERCE: outlook.harm(replace(blow, pierces=blow.pierces + 1)) - harm,
        Edge.DISCARD: action,
        Edge.KNOCK_DOWN: fails(sheet.physique) * action,
        Edge.DISARM: fails(sheet.reflex) * action,
    }
    return max([each for each in gains if each in question.options], key=gains.__getitem__)


def cue(state: ShinenState, me: object, question: Any, rng: Random) -> Cue:
    """As the GM: play each planned scene, then a fight if there has been none, and end."""
    if state.scenes:
        return Cue.NEXT_SCENE
    return Cue.FIGHT if state.contested() and not state.round else Cue.CURTAIN


POLICIES: dict[str, Policy] = {
    **dict.fromkeys(("act", "act_again", "interrupt"), act),
    **dict.fromkeys(("boost", "theme"), boost),
    "cut_in": cut_in,
    "aim": aim,
    "ritual": ritual,
    "defend": defend,
    "cancel": cancel,
    "guard": guard,
    "edge": edge,
    "cue": cue,
    "lifespan": by_default,
    "discard": lambda state, me, question, rng: worst(me, question.least),
    "delay": lambda state, me, question, rng: question.most,
}
