"""Drawing, spending and losing cards. Only a card played for its face is shown to the table."""

from collections.abc import Sequence

from gyoji.engine.questions import Some
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import EVERY_CARD, HAND_LIMIT, MADNESS, ORDINARY
from gyoji.games.shinen.model.state import Character, ShinenState

_SANE_CARDS = [card for card in EVERY_CARD if card != MADNESS]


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
    receive(ref, state, who, [ref.pick(deck) for _ in range(count)])


def receive(ref: Referee, state: ShinenState, who: Character, cards: list[int]) -> None:
    """Put cards in their hand. 狂気 fires as it arrives (SE-07) and empties it (SE-08)."""
    if MADNESS not in cards:
        who.hand += cards
        _tell_privately(ref, state, [who], "drew", cards, who)
        return
    at = cards.index(MADNESS)
    receive(ref, state, who, cards[:at])
    ref.tell("madness", who=who)
    discard(ref, state, who, list(who.hand))
    receive(ref, state, who, cards[at + 1 :])


def refill(ref: Referee, state: ShinenState, who: Character) -> None:
    """Draw up to their hand size."""
    draw(ref, state, who, HAND_LIMIT)
    who.dealt = True


def discard(
    ref: Referee, state: ShinenState, who: Character, cards: list[int], why: str = "discarded"
) -> None:
    """Take cards from their hand, face down."""
    for card in cards:
        who.hand.remove(card)
    _tell_privately(ref, state, [who], why, cards, who)


def worst(state: ShinenState, who: Character, count: int) -> list[int]:
    """So many of their cards, from the least worth up."""
    return sorted(who.hand, key=state.deck.worth.__getitem__)[:count]


def give_up(ref: Referee, state: ShinenState, who: Character, count: int) -> None:
    """Have them discard so many cards of their own choice, or else their worst."""

    def which() -> Some[int]:
        values: dict[str, object] = {"count": count}
        return Some("discard", who.hand, count, count, state.deck.label, values=values, fallback=[])

    if count > 0:
        discard(ref, state, who, ref.ask(who, which) or worst(state, who, count))


def show(ref: Referee, state: ShinenState, who: Character, card: int) -> None:
    """Play a special card for its effect."""
    who.hand.remove(card)
    ref.tell("played", who=who, card=state.deck.names[card])


def steal(
    ref: Referee, state: ShinenState, thief: Character, victim: Character, count: int
) -> None:
    """Take cards at random from the victim's hand (SE-09)."""
    hand, cards = victim.hand, []
    for _ in hand[:count]:
        # Cards that are all face down need no pick, so exact odds need not branch.
        cards.append(hand.pop(ref.pick(range(len(hand))) if len({*hand}) > 1 else 0))
    thief.hand += cards
    _tell_privately(ref, state, [thief, victim], "stole", cards, thief, victim)
    give_up(ref, state, thief, len(thief.hand) - HAND_LIMIT)


def _tell_privately(
    ref: Referee,
    state: ShinenState,
    insiders: list[Character],
    key: str,
    cards: list[int],
    who: Character,
    victim: Character | None = None,
) -> None:
    """Tell the insiders which cards, and everyone else how many."""
    if cards:
        ref.whisper(
            insiders, f"{key}.cards", who=who, victim=victim, cards=state.deck.numbered(cards)
        )
        ref.tell_others(insiders, f"{key}.count", who=who, victim=victim, count=len(cards))


def set_aside(
    state: ShinenState, who: Character, offered: Sequence[int]
) -> tuple[list[int], list[int]]:
    """Split their hand into the offered cards that it still holds, and the rest, worst first."""
    cards, rest = [], sorted(who.hand, key=state.deck.worth.__getitem__)
    for card in offered:
        if card in rest:
            rest.remove(card)
            cards.append(card)
    return cards, rest


def pay(
    ref: Referee, state: ShinenState, who: Character, actions: int, offered: Sequence[int] = ()
) -> None:
    """Pay for actions with the cards offered, then free actions, then the worst cards (SE-27)."""
    if not offered and who.free >= actions:
        who.free -= actions
        return
    cards, rest = set_aside(state, who, offered[:actions])
    free = min(who.free, actions - len(cards))
    who.free -= free
    discard(ref, state, who, cards + rest[: actions - free - len(cards)], "bought")


def payment(state: ShinenState, who: Character, actions: int) -> Some[int]:
    """Ask which cards are to pay for so many actions."""
    return Some("pay", who.hand, 0, actions, state.deck.as_payment)
