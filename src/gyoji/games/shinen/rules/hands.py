"""Drawing, spending and losing cards. Only a card played for its face is shown to the table."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import (
    EVERY_CARD,
    HAND_LIMIT,
    MADNESS,
    ORDINARY,
    WORTH,
    card_label,
    card_name,
    card_names,
    face,
)
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.text.message import Msg

_SANE_CARDS = [card for card in EVERY_CARD if card != MADNESS]
worth = WORTH.__getitem__


def draw(
    ref: Referee, state: ShinenState, who: Character, count: int, limit: int | None = None
) -> None:
    """Draw up to `count` cards. There is no deck (SE-02), so a card can come twice (SE-03)."""
    count = min(count, (who.sheet.hand_size if limit is None else limit) - len(who.hand))
    if count < 1:
        return
    deck: Sequence[int] = EVERY_CARD
    if state.options.only_91_cards:
        deck = ORDINARY
    elif not who.dealt and not state.options.madness_in_first_deal:
        deck = _SANE_CARDS
    receive(ref, who, [ref.pick(deck) for _ in range(count)])


def receive(ref: Referee, who: Character, cards: list[int]) -> None:
    """Put cards in their hand. 狂気 fires as it arrives (SE-07) and empties it (SE-08)."""
    if MADNESS not in cards:
        who.hand += cards
        _tell_privately(ref, [who], "drew", cards, who)
        return
    at = cards.index(MADNESS)
    receive(ref, who, cards[:at])
    ref.tell("madness", who=who)
    discard(ref, who, list(who.hand))
    receive(ref, who, cards[at + 1 :])


def refill(ref: Referee, state: ShinenState, who: Character) -> None:
    """Draw up to their hand size."""
    draw(ref, state, who, HAND_LIMIT)
    who.dealt = True


def discard(ref: Referee, who: Character, cards: list[int], why: str = "discarded") -> None:
    """Take cards from their hand, face down."""
    for card in cards:
        who.hand.remove(card)
    _tell_privately(ref, [who], why, cards, who)


def worst(who: Character, count: int) -> list[int]:
    """So many of their cards, from the least worth up."""
    return sorted(who.hand, key=worth)[:count]


def give_up(ref: Referee, who: Character, count: int) -> None:
    """Have them discard so many cards of their own choice, or else their worst."""

    def which() -> Some[int]:
        values: dict[str, object] = {"count": count}
        return Some("discard", who.hand, count, count, card_label, values=values, fallback=[])

    if count > 0:
        discard(ref, who, ref.ask(who, which) or worst(who, count))


def show(ref: Referee, who: Character, card: int) -> None:
    """Play a special card for its effect."""
    who.hand.remove(card)
    ref.tell("played", who=who, card=card_name(card))


def steal(ref: Referee, thief: Character, victim: Character, count: int) -> None:
    """Take cards at random from the victim's hand (SE-09)."""
    hand = victim.hand
    cards = [hand.pop(ref.pick(range(len(hand)))) for _ in range(min(count, len(hand)))]
    thief.hand += cards
    _tell_privately(ref, [thief, victim], "stole", cards, thief, victim)
    give_up(ref, thief, len(thief.hand) - HAND_LIMIT)


def _tell_privately(
    ref: Referee,
    insiders: list[Character],
    key: str,
    cards: list[int],
    who: Character,
    victim: Character | None = None,
) -> None:
    """Tell the insiders which cards, and everyone else how many."""
    if cards:
        ref.whisper(insiders, f"{key}.cards", who=who, victim=victim, cards=card_names(cards))
        ref.tell_others(insiders, f"{key}.count", who=who, victim=victim, count=len(cards))


def set_aside(who: Character, offered: Sequence[int]) -> tuple[list[int], list[int]]:
    """Split their hand into the offered cards that it still holds, and the rest, worst first."""
    cards, rest = [], sorted(who.hand, key=worth)
    for card in offered:
        if card in rest:
            rest.remove(card)
            cards.append(card)
    return cards, rest


def pay(ref: Referee, who: Character, actions: int, offered: Sequence[int] = ()) -> None:
    """Pay for actions with the cards offered, then free actions, then the worst cards (SE-27)."""
    cards, rest = set_aside(who, offered[:actions])
    free = min(who.free, actions - len(cards))
    who.free -= free
    discard(ref, who, cards + rest[: actions - free - len(cards)], "bought")


@cache
def _payment_label(card: int) -> Label:
    return Label(Msg("choice.pay", card=card_name(card)), card=face(card))


def with_payment(
    question: Question[Any], who: Character, actions: int, *riders: Question[Any]
) -> Form[tuple[Any, ...]]:
    """Add the choice of cards to pay with, and any `riders`, if they hold cards."""
    if not who.hand:
        return bundle(question)
    return bundle(question, Some("pay", who.hand, 0, actions, _payment_label), *riders)


def bundle(*parts: Question[Any]) -> Form[tuple[Any, ...]]:
    """Join questions into one prompt. Unlike `riding`, it takes any number, even one."""
    main = parts[0]
    return Form(main.key, parts, about=main.about, order=main.order, trial=main.trial)
