"""The 語り部 table: the line that each card gives to a dream."""

import re
from functools import cache

from gyoji.errors import BadInput
from gyoji.games.shinen.model.cards import EVERY_CARD, ORDINARY, card_name, colour, constellation
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import LANGS, Msg, Text
from gyoji.text.typed import fold, nearest

LONGEST_VERSE = 300
LONGEST_TABLE = 40_000

_GAP = re.compile(r"[\s:：,，、=＝]+")
_MOST_WORDS_IN_A_NAME = 3


def verse(table: dict[int, str], card: int) -> Text:
    """The GM's line for a card, or else Gyoji's own (SE-04)."""
    if card in table:
        return table[card]
    if card not in ORDINARY:
        return Msg(f"verse.special.{card}")
    image = Msg(f"verse.image.{constellation(card).name.lower()}")
    return Msg("verse.line", image=image, turn=Msg(f"verse.turn.{colour(card).name.lower()}"))


@cache
def _cards_by_name() -> dict[str, int]:
    say = Catalogue("gyoji.games.shinen").say
    names = {fold(say(card_name(card), lang)): card for lang in LANGS for card in EVERY_CARD}
    return names | {f"{c:0{width}}": c for width in (1, 2) for c in EVERY_CARD} | {"00": 100}


def read_verses(text: str) -> dict[int, str]:
    """Read a pasted table, whose rows each give a card's name or number and then its line.

    00 is 100, as on a D100.
    """
    cards, table = _cards_by_name(), {}
    for number, row in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not _GAP.sub("", row):
            continue
        card, line = _split(row.strip(), number, cards)
        if card in table:
            raise BadInput("refused.verse_twice", row=number, card=card_name(card))
        if not 0 < len(line) <= LONGEST_VERSE:
            raise BadInput("refused.verse_length", row=number, most=LONGEST_VERSE)
        table[card] = line
    return table


def _split(row: str, number: int, cards: dict[str, int]) -> tuple[int, str]:
    """Split a row into its card and its line. An English name takes several words."""
    for words in range(1, _MOST_WORDS_IN_A_NAME + 1):
        parts = _GAP.split(row, maxsplit=words)
        if card := cards.get(fold("".join(parts[:words]))):
            return card, "".join(parts[words:])
    name = _GAP.split(row)[0][:40]
    raise BadInput("refused.verse_card", row=number, name=name, nearest=nearest(name, cards))
