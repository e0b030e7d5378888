"""Fills the fields of one prompt or control from a line's words."""

from collections.abc import Sequence
from typing import Any

from gyoji.engine.prompts import Prompt
from gyoji.errors import BadInput, GyojiError, Refused
from gyoji.table.chat.typed.menus import Blank, Item, Menu, items_holding
from gyoji.table.chat.typed.words import Found, Word, find, loose, split
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import nearest

MOST_CANDIDATES = 12

_NOTHING = {loose(word) for word in ("なし", "無し", "パス", "none", "pass")}


def ambiguous(typed: str, candidates: Sequence[object]) -> BadInput:
    return BadInput("table.typed.ambiguous", typed=typed[:40], candidates=first_few(candidates))


def first_few(candidates: Sequence[object]) -> list[object]:
    more = len(candidates) - MOST_CANDIDATES
    return [*candidates[:MOST_CANDIDATES], *[Msg("table.typed.more", count=more)] * (more > 0)]


class Filling:
    def __init__(self, menu: Menu, line: str, start: int, lang: Lang) -> None:
        self.menu, self.line, self.lang = menu, line, lang
        self.words = split(line, start)
        self.values: dict[str, Any] = {}
        self.picked: list[Item] = []
        self.exact = True  # no choice was named by only a part of its label
        self._counting = False  # further numbers are further picks, as in `1 3 4`
        self.refusal: GyojiError | None = None
        try:
            self._fill()
        except GyojiError as refusal:
            self.refusal = refusal

    def open_blanks(self) -> list[Blank]:
        def has_room(blank: Blank) -> bool:
            given = self.values.get(blank.field.key)
            return blank.field.kind == "some" and len(given or ()) < blank.field.most

        return [b for b in self.menu.blanks if b.field.key not in self.values or has_room(b)]

    def missing(self) -> list[Blank]:
        blanks = self.menu.blanks
        return [
            b for b in blanks if b.required and not b.settled and b.field.key not in self.values
        ]

    def unpicked(self, blank: Blank) -> list[Item]:
        return [item for item in blank.items if item not in self.picked]

    def _fill(self) -> None:
        latest: Blank | None = None
        while self.words:
            if self.words[0].names_field and (named := self._named_blank()):
                del self.words[0]
                latest = named
                if self.words:
                    self._take(named, by_name=True)
            else:
                latest = self._blank_for_next(latest)
                self._take(latest)
        for blank in self.menu.blanks:
            if blank.required and blank.settled:
                self.values.setdefault(blank.field.key, blank.offered[0].choice.value)
        if self.values and isinstance(self.menu.source, Prompt):
            main = self.menu.blanks[0].field
            if main.kind == "some" and not main.least:  # a rider alone picks none of these
                self.values.setdefault(main.key, [])
        if missing := self.missing():
            raise self._needs(missing[0])

    def _named_blank(self) -> Blank | None:
        name = Word(self.words[0].typed[:-1], 0)
        found = find([name], ((blank, blank.names) for blank in self.open_blanks()))
        if found and len(found.best) > 1:
            raise ambiguous(name.typed, [f"{blank.field.key}=" for blank in found.best])
        return found.best[0] if found else None

    def _blank_for_next(self, latest: Blank | None) -> Blank:
        word, blanks, missing = self.words[0], self.open_blanks(), self.missing()
        if not blanks:
            raise BadInput("table.typed.extra", typed=word.typed[:40])
        if missing and missing[0].field.kind in ("words", "split"):
            return missing[0]
        if word.number is not None:
            return self._blank_for_number(latest)
        for blank in blanks:
            if self._by_mark(blank) or self._by_cell(blank):
                return blank
        if labelled := self._blank_for_label():
            return labelled
        some = [b for b in blanks if b.field.kind == "some" and loose(word.typed) in _NOTHING]
        words = [blank for blank in blanks if blank.field.kind == "words"]
        return (some or missing or words or blanks)[0]

    def _blank_for_number(self, latest: Blank | None) -> Blank:
        """Find the field for a number: the next that needs one, or else the first that takes it."""
        blanks = self.open_blanks()
        untouched = [blank for blank in blanks if blank.field.key not in self.values]
        # A control's only choice goes without saying; a prompt's is there to be picked.
        if isinstance(self.menu.source, Prompt) and not self.values:
            return blanks[0]
        numeric = [blank for blank in untouched if blank.field.kind in ("number", "split")]
        numeric = [blank for blank in numeric if not blank.empty]
        marked = [blank for blank in blanks if self._by_mark(blank)]
        optional = [blank for blank in marked if not blank.required]
        words = [blank for blank in blanks if blank.field.kind == "words"]
        going_on = [blank for blank in marked if blank is latest and self._counting]
        return (going_on or self.missing() or numeric or optional or words or marked or blanks)[0]

    def _blank_for_label(self) -> Blank | None:
        finds = [(b, found) for b in self.open_blanks() if (found := self._by_label(b))]
        if not finds:
            return None
        top = max(found.quality for _, found in finds)
        best = [blank for blank, found in finds if found.quality == top]
        if len(best) > 1 and not best[0].required:
            word = self.words[0].typed
            raise ambiguous(word, [f"{blank.field.key}={word[:40]}" for blank in best])
        return best[0]

    def _by_mark(self, blank: Blank) -> list[Item]:
        word = self.words[0]
        mark = loose(word.typed) if word.number is None else str(word.number)
        items = self.unpicked(blank)
        return [item for item in items if mark in (item.mark, str(item.number))]

    def _by_cell(self, blank: Blank) -> list[Item]:
        return _at(self.words[0], self.unpicked(blank)) if blank.has_cells else []

    def _by_label(self, blank: Blank) -> Found[Item] | None:
        items = items_holding(blank, self.words[0])
        return find(self.words, ((item, item.names) for item in items if item not in self.picked))

    def _take(self, blank: Blank, *, by_name: bool = False) -> None:
        key, kind = blank.field.key, blank.field.kind
        self._counting = by_name or self.words[0].number is not None
        if kind == "number":
            self.values[key] = self._number(blank)
        elif kind == "words":
            self.values[key] = self._text(blank)
        elif kind == "split":
            self.values[key] = self._shares(blank)
        elif kind == "one":
            self.values[key] = self._pick(blank).choice.value
        elif loose(self.words[0].typed) in _NOTHING and not self._by_label(blank):
            del self.words[0]
            self.values[key] = []
        else:
            self.values[key] = [*self.values.get(key, ()), self._pick(blank).choice.value]

    def _number(self, blank: Blank) -> int:
        if not self.words or (number := self.words[0].number) is None:
            raise self._needs(blank)
        del self.words[0]
        return number

    def _text(self, blank: Blank) -> str:
        """Take the rest of the line as it was typed, short of what later fields take."""
        later = self.menu.blanks[self.menu.blanks.index(blank) + 1 :]
        numbers_follow = any(each.field.kind == "number" for each in later)
        start = self.words.pop(0).start
        self.exact = False
        for at, word in enumerate(self.words):
            if (later and word.names_field) or (numbers_follow and word.number is not None):
                del self.words[:at]
                return self.line[start : word.start].strip()
        self.words.clear()
        return self.line[start:].strip()

    def _shares(self, blank: Blank) -> list[int]:
        """Read a split: numbers in order, or each after the name of its part."""
        if self.words[0].number is not None:
            return [self._number(blank) for _ in blank.items]
        shares: dict[Item, int] = {}
        while not shares or (self.words and self._by_label(blank)):
            part = self._pick(blank)
            shares[part] = self._number(blank)
        return [shares.get(part, blank.field.least) for part in blank.items]

    def _meant(self, blank: Blank) -> tuple[list[Item], int]:
        """Find the choices that the next words can mean, and how many words that takes."""
        word, found = self.words[0], self._by_label(blank)
        if there := self._by_cell(blank):
            named = find(self.words[1:], ((item, item.names) for item in there))
            return (named.best, 1 + named.length) if named and there[1:] else (there, 1)
        marked = [] if blank.field.kind == "split" else self._by_mark(blank)
        whole_label = found and found.exact and found.length > 1
        if not found or (not whole_label and (marked or word.number is not None)):
            return marked, 1
        self.exact &= found.exact
        for following in self.words[found.length : found.length + 1]:
            if there := _at(following, found.best) or _at(following, found.fitting):
                return there, found.length + 1
        return found.best, found.length

    def _pick(self, blank: Blank) -> Item:
        items, length = self._meant(blank)
        if not items:
            raise self._unknown(blank)
        typed = " ".join(each.typed for each in self.words[:length])
        del self.words[:length]
        offered = [item for item in items if not item.choice.barred]
        if not offered:
            why = self.menu.match.say(items[0].choice.barred, self.lang)
            raise Refused("table.typed.barred", name=self.menu.phrase(items[0], self.lang), why=why)
        if any(item.choice.label != offered[0].choice.label for item in offered):
            raise ambiguous(typed, [self._listed(item) for item in offered])
        self.picked.append(offered[0])
        return offered[0]

    def _listed(self, item: Item) -> str:
        return f"[{item.mark}] {self.menu.phrase(item, self.lang)}"

    def _unknown(self, blank: Blank) -> BadInput:
        word = self.words[0]
        if word.number is not None or (word.cell and blank.has_cells) or not blank.offered:
            return self._needs(blank, "not_offered", typed=word.typed[:40])
        blanks = [blank] if blank.required else self.open_blanks()
        names = [self.menu.phrase(item, self.lang) for each in blanks for item in each.offered]
        typed = " ".join(each.typed for each in self.words[:3])
        return BadInput("table.typed.unknown", typed=word.typed[:40], nearest=nearest(typed, names))

    def _needs(self, blank: Blank, why: str = "needs", **values: object) -> BadInput:
        field = blank.field
        listed = first_few([self._listed(item) for item in blank.offered])
        how = listed if field.kind in ("one", "some") else how_to_answer(blank)
        title = self.menu.match.say(field.title, self.lang)
        return BadInput(f"table.typed.{why}", title=title, how=how, **values)


def _at(word: Word, items: list[Item]) -> list[Item]:
    return [item for item in items if word.cell and item.choice.label.cell == word.cell]


def how_to_answer(blank: Blank) -> Msg:
    field = blank.field
    parts = len(field.choices)
    how = "any" if field.kind == "some" and not field.least else field.kind
    return Msg(f"table.typed.how.{how}", least=field.least, most=field.most, parts=parts)
