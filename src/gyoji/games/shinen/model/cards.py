"""The fate cards. A card is its fate number, from 1 to 100."""

from functools import cache

from gyoji.games.shinen.model.terms import Colour, Constellation
from gyoji.text.message import Msg

FACE_DOWN = 0  # a card in someone else's hand
MADNESS = 95  # 狂気
GUARDIAN = 97  # 守護者

ORDINARY = range(1, 92)
EVERY_CARD = range(1, 101)
HAND_LIMIT = 6


def colour(card: int) -> Colour:
    return list(Colour)[(card - 1) % 7]


def constellation(card: int) -> Constellation:
    return list(Constellation)[(card - 1) % 13]


@cache
def card_name(card: int) -> Msg:
    if card in ORDINARY:
        return Msg("card.ordinary", colour=colour(card), constellation=constellation(card))
    return Msg(f"card.name.{card}")
