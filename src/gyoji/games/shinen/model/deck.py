"""The hundred cards as one table has them: their names, numbers, looks and effects."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.prompts import Label
from gyoji.engine.widgets import PlayingCard
from gyoji.games.shinen.model.cards import EVERY_CARD, FACE_DOWN, ORDINARY, card_name, colour
from gyoji.games.shinen.model.definitions import Card, shipped_cards
from gyoji.games.shinen.model.terms import CardUse, Colour
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg, Text, term

_INKS = ("#e9e6dc", "#2b2b33", "#e0b320", "#cf3a32", "#2f6bd0", "#2e9150", "#8246b8")
_SPECIAL_INK = "#7d1230"
_KINDS = {CardUse.NORMAL: (False,), CardUse.MENTAL: (True,), CardUse.EITHER: (False, True)}
_SPECIAL = 100  # added to the worth of a card that does something, so that it is spent last


class Deck:
    """The shipped cards with a table's own in their place. Each table here is by fate number."""

    def __init__(self, own: tuple[Card, ...]) -> None:
        say = Catalogue("gyoji.games.shinen").say
        self.cards = {card.number: card for card in shipped_cards()}
        notes: dict[int, Text] = {number: Msg(f"card.effect.{number}") for number in self.cards}
        names: dict[int, Text] = {number: card_name(number) for number in EVERY_CARD}
        numbers = {number: (number - 1) % len(Colour) + 1 for number in ORDINARY}
        for card in (*shipped_cards(), *own):
            if card.colour_number is not None:
                numbers[card.number] = card.colour_number
        for card in own:
            names[card.number] = card.label() or names[card.number]
            if card.use:
                name, english = say(names[card.number], "ja"), say(names[card.number], "en")
                self.cards[card.number] = learned(replace(card, name=name, english=english))
            if note := card.text or (card.use and card.describe()):
                notes[card.number] = note
        self.names = names
        self.number = (0, *(numbers[card] for card in EVERY_CARD))
        # From the first card to spend to the last.
        self.worth = tuple(n + _SPECIAL * (c in self.cards) for c, n in enumerate(self.number))
        self.faces = {card: self._face(card, notes.get(card, "")) for card in EVERY_CARD}
        self._numbered = {c: Msg("card.numbered", card=names[c], number=numbers[c]) for c in names}
        self._numbered[FACE_DOWN] = Msg("view.cards")  # spent in a trial for odds
        uses = {number: card.use for number, card in self.cards.items()}
        self.actions = tuple(card for card, use in uses.items() if use is CardUse.ACTION)
        # For each damage card, and for none: whether each attack that it can go with is mental.
        self.kinds = {0: (False, True)} | {
            c: _KINDS[use] for c, use in uses.items() if use in _KINDS
        }

    def _face(self, card: int, note: Text) -> PlayingCard:
        name, number = self.names[card], str(self.number[card])
        if card not in ORDINARY:
            return PlayingCard(name, number, Msg("card.special"), _SPECIAL_INK, note)
        return PlayingCard(name, number, term(colour(card)), _INKS[(card - 1) % len(_INKS)], note)

    def numbered(self, cards: list[int]) -> list[Msg]:
        """Name each card with its colour number, for the log."""
        return [self._numbered[card] for card in cards]

    def label(self, card: int) -> Label:
        """How a card looks as a choice."""
        hint = Msg("card.number", number=self.number[card])
        return Label(self.names[card], hint, card=self.faces[card])

    def as_payment(self, card: int) -> Label:
        return Label(Msg("choice.pay", card=self.names[card]), card=self.faces[card])


deck_of = lru_cache(maxsize=64)(Deck)
