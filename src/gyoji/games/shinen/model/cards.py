"""The fate cards. A card is its fate number, from 1 to 100."""

from functools import cache

from gyoji.engine.prompts import Label
from gyoji.engine.widgets import PlayingCard
from gyoji.games.shinen.model.terms import Colour, Constellation
from gyoji.text.message import Msg, term

FACE_DOWN = 0  # a card in someone else's hand
PURPLE_LYRE = 91  # 紫の八弦琴
DRAGON_KING = 92  # 蒼白たる龍王
WAR_MAIDEN = 93  # 白銀の戦姫
CAT = 94  # 予言する猫
MADNESS = 95  # 狂気
INITIATION = 96  # 入信
GUARDIAN = 97  # 守護者
FALSEHOOD = 98  # 偽り
MOON = 99  # 月待ち
DREAM_DEMON = 100  # 多彩なる夢魔

ORDINARY = range(1, 92)
EVERY_CARD = range(1, 101)
HAND_LIMIT = 6

_SPECIAL_NUMBERS = {
    PURPLE_LYRE: 7,
    DRAGON_KING: 8,
    WAR_MAIDEN: 8,
    CAT: 8,
    MADNESS: 0,
    INITIATION: 7,
    GUARDIAN: 0,
    FALSEHOOD: 9,
    MOON: 10,
    DREAM_DEMON: 8,
}
# Both are indexed by card. WORTH sorts a hand from the first card to spend to the last.
NUMBER = (0, *(_SPECIAL_NUMBERS.get(card, (card - 1) % 7 + 1) for card in EVERY_CARD))
WORTH = tuple(number + 10 * (card in _SPECIAL_NUMBERS) for card, number in enumerate(NUMBER))

# The cards that are an extra action in themselves.
EXTRA_CARDS = (MOON, DRAGON_KING, CAT)
# SE-29: a damage card is of the same kind as its attack.
NORMAL_ATTACK_CARDS = (PURPLE_LYRE, WAR_MAIDEN, INITIATION, DREAM_DEMON)
MENTAL_ATTACK_CARDS = (FALSEHOOD, WAR_MAIDEN, INITIATION, DREAM_DEMON)

_INKS = ("#e9e6dc", "#2b2b33", "#e0b320", "#cf3a32", "#2f6bd0", "#2e9150", "#8246b8")
_SPECIAL_INK = "#7d1230"


def colour(card: int) -> Colour:
    return list(Colour)[(card - 1) % 7]


def constellation(card: int) -> Constellation:
    return list(Constellation)[(card - 1) % 13]


@cache
def card_name(card: int) -> Msg:
    if card in ORDINARY:
        return Msg("card.ordinary", colour=colour(card), constellation=constellation(card))
    return Msg(f"card.name.{card}")


def card_names(cards: list[int]) -> list[Msg]:
    """Name each card with its colour number, for the log."""
    return [_numbered(card) for card in cards]


@cache
def _numbered(card: int) -> Msg:
    return Msg("card.numbered", card=card_name(card), number=NUMBER[card])


@cache
def face(card: int) -> PlayingCard:
    """How a card is drawn on the page."""
    ordinary = card in ORDINARY
    return PlayingCard(
        card_name(card),
        str(NUMBER[card]),
        term(colour(card)) if ordinary else Msg("card.special"),
        _INKS[NUMBER[card] - 1] if ordinary else _SPECIAL_INK,
        Msg(f"card.effect.{card}") if card in _SPECIAL_NUMBERS else "",
    )


@cache
def card_label(card: int) -> Label:
    """How a card looks as a choice."""
    return Label(card_name(card), Msg("card.number", number=NUMBER[card]), card=face(card))
