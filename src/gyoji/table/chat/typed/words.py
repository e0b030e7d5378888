"""The words of a typed line, and how well they name a label."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gyoji.engine.cells import cell_named
from gyoji.engine.widgets import Cell
from gyoji.text.typed import narrow

LONGEST_WORD = 100

_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_WORD = re.compile(r"[^\s,，、=＝]+[=＝]?")
_USED = "\0"


@lru_cache(4096)
def loose(text: str) -> str:
    """Remove the differences of width, case and kana."""
    return narrow(text).casefold().translate(_HIRAGANA).replace("_", " ").replace("、", ",")


class Word(NamedTuple):
    typed: str
    start: int  # in the line

    @property
    def number(self) -> int | None:
        text = narrow(self.typed).replace("ー", "-")  # an IME's minus key
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else None

    @property
    def cell(self) -> Cell | None:
        return cell_named(self.typed)

    @property
    def names_field(self) -> bool:
        return self.typed.endswith(("=", "＝"))


def split(line: str, start: int = 0) -> list[Word]:
    """Split a line into words, at spaces and commas."""
    found = _WORD.finditer(line, start)
    return [Word(each[0], each.start()) for each in found if re.search(r"\w", each[0])]


@lru_cache(1024)
def _pattern(typed: str) -> re.Pattern[str]:
    """Make a pattern for a word in a label, whatever its punctuation. A number matches whole."""
    atoms = re.findall(r"\d+|[-+](?=\d)|\w", loose(typed)) if len(typed) <= LONGEST_WORD else []
    parts = [rf"(?<!\d){atom}(?!\d)" if atom.isdigit() else re.escape(atom) for atom in atoms]
    return re.compile(rf"[^\w{_USED}]*".join(parts) or "(?!)")


class Name(NamedTuple):
    """One way to call a thing. Words are struck out of it as they match."""

    text: str
    lead: int = 0  # how much of the text is the group's heading
    whole_words: int = 0
    after: int = -1  # where the last match ended
    in_order: bool = True  # but for the group, which may come last

    @classmethod
    def of(cls, text: str, group: str = "") -> Name:
        return cls(f"{loose(group)} {loose(text)}", len(loose(group)))

    @property
    def spent(self) -> bool:
        return not re.search(r"\w", self.text[self.lead :])

    def holds(self, word: Word) -> bool:
        return _pattern(word.typed).search(self.text) is not None

    def without(self, word: Word, *, adjoining: bool = False) -> Name | None:
        spans = [found.span() for found in _pattern(word.typed).finditer(self.text)]
        if adjoining:
            spans = [s for s in spans if re.fullmatch(r"\W*", self.text[self.after : s[0]])]
            spans = [s for s in spans if s[0] >= self.after >= 0]
        if not spans:
            return None
        start, end = span = max(spans, key=lambda s: (self._stands_alone(s), s[0] >= self.after))
        text = self.text[:start] + _USED * (end - start) + self.text[end:]
        in_order = self.in_order and not self.lead < start < self.after
        return Name(text, self.lead, self.whole_words + self._stands_alone(span), end, in_order)

    def _stands_alone(self, span: tuple[int, int]) -> bool:
        return not re.search(r"\w", self.text[span[0] - 1 : span[0]] + self.text[span[1] :][:1])


class Found[T](NamedTuple):
    """The things that the first `length` words name best, and all that they fit."""

    length: int
    whole_words: int
    exact: bool
    best: list[T]
    fitting: list[T]

    @property
    def quality(self) -> tuple[int, int, bool]:
        return self.length, self.whole_words, self.exact


def find[T](words: Sequence[Word], named: Iterable[tuple[T, Sequence[Name]]]) -> Found[T] | None:
    """Find the things that the words name, taking words for as long as one still fits."""
    left: Sequence[tuple[T, Sequence[Name]]] = list(named)
    length = 0
    for word in words:
        # Once one thing is left, a number is the next answer unless it continues the label.
        adjoining = length > 0 and len(left) == 1 and word.number is not None
        fitting = [
            (thing, rest)
            for thing, names in left
            if (rest := [n for name in names if (n := name.without(word, adjoining=adjoining))])
        ]
        # In "wings, great tail", the first pick is not "great wings".
        complete = length and any(name.spent for _, names in left for name in names)
        jumbled = not any(name.in_order for _, names in fitting for name in names)
        if not fitting or word.names_field or (complete and jumbled):
            break
        left, length = fitting, length + 1
    if not length:
        return None
    scores = [max((n.whole_words, n.spent, n.in_order) for n in names) for _, names in left]
    top = max(scores)
    best = [thing for (thing, _), score in zip(left, scores, strict=True) if score == top]
    return Found(length, top[0], top[1], best, [thing for thing, _ in left])
