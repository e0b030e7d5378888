"""Text as Discord takes it: never formatting, never a mention, never too long."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import NamedTuple

from gyoji.text.catalogue import CORE, Catalogue
from gyoji.text.message import Lang
from gyoji.text.typed import printable

MOST_IN_MESSAGE = 2000
# Escaping at most doubles a piece, so that it still fits a message.
_PIECE = 900

_SPECIAL = re.compile(r"[\\*_~`|\[<]|:(?=\S)|^[>#+-]|(?<=\d)\.(?= )")
_MENTION = re.compile(r"(?<=<)@|@(?=everyone|here)")
_LONG_RUN = re.compile(r"(?<![\d,])((?:\d+,){5})(?:\d+,){6,}\d+")


class Pen(NamedTuple):
    """Writes a game's messages for one reader."""

    lang: Lang
    catalogue: Catalogue = CORE

    def plain(self, text: object) -> str:
        return printable(self.catalogue.say(text, self.lang))

    def label(self, text: object, most: int) -> str:
        """Write one line for a button or a menu, which show no formatting."""
        return clip(" ".join(self.plain(text).split()), most)

    def inline(self, text: object, most: int = 200) -> str:
        return escape(self.label(text, most))

    def lines(self, text: object, style: str = "{}") -> list[str]:
        """Write the whole of a text, as lines that each fit a message."""
        pieces = (
            piece.strip()
            for line in self.plain(text).splitlines()
            for piece in wrap(line, _PIECE, break_on_hyphens=False)
        )
        return [style.format(escape(piece)) for piece in pieces if piece]


def escape(line: str) -> str:
    return _MENTION.sub("@\u200b", _SPECIAL.sub(r"\\\g<0>", line))


def size(text: str) -> int:
    """Measure a text in UTF-16 units, the strictest way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def abridge(result: str) -> str:
    """Shorten the lists of faces in a dice result that is too long for one message."""
    return result if size(result) < MOST_IN_MESSAGE else _LONG_RUN.sub(r"\1…", result)


def pack(lines: Iterable[str], most: int = MOST_IN_MESSAGE) -> Iterator[str]:
    """Gather lines into few messages."""
    message = ""
    for line in lines:
        if message and size(message) + size(line) >= most:
            yield message
            message = ""
        message += f"\n{line}" if message else line
    if message:
        yield message
