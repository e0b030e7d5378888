"""What a seat can type now: its prompts and controls, with a mark for each choice.

The choices that must be made are marked 1, 2, 3 and the optional ones a, b, c. A choice whose label
is a number is marked by that number, and no other choice is, so a typed number has one meaning.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count, product
from string import ascii_lowercase

from gyoji.engine.prompts import Choice, ControlForm, Field, Prompt
from gyoji.engine.runtime.match import Match
from gyoji.table.chat.typed.words import Name, Word, loose
from gyoji.text.message import LANGS, Lang, Text


@dataclass(eq=False)
class Item:
    choice: Choice
    names: list[Name]
    number: int | None  # that its label stands for
    mark: str = ""


@dataclass(eq=False)
class Blank:
    """A field to be filled in."""

    field: Field
    required: bool
    names: list[Name]
    items: list[Item]

    @property
    def offered(self) -> list[Item]:
        return [item for item in self.items if not item.choice.barred]

    @property
    def settled(self) -> bool:
        return self.field.kind == "one" and len(self.offered) == 1

    @property
    def empty(self) -> bool:
        """Whether there is nothing to decide."""
        field = self.field
        fixed = field.kind == "number" and field.least == field.most
        return self.settled or fixed or (field.kind == "some" and not field.most)

    @property
    def has_cells(self) -> bool:
        """Whether its choices are on a board. The cells of a track are all in row 0."""
        return any(choice.label.cell and choice.label.cell[1] for choice in self.field.choices)


@lru_cache(8)  # completion reads many lines that start alike, against thousands of choices
def items_holding(blank: Blank, word: Word) -> list[Item]:
    return [item for item in blank.items if any(name.holds(word) for name in item.names)]


@dataclass(eq=False)
class Menu:
    match: Match
    source: Prompt | ControlForm

    @property
    def title(self) -> Text:
        return self.source.name if isinstance(self.source, Prompt) else self.source.title

    @cached_property
    def names(self) -> list[Name]:
        keys = [] if isinstance(self.source, Prompt) else [Name.of(self.source.key)]
        return keys + self._names(self.title)

    @cached_property
    def blanks(self) -> list[Blank]:
        blanks, letters = [], _letters()
        for field in self.source.fields:
            names = [Name.of(field.key), *self._names(field.title)]
            blank = Blank(field, self._requires(field), names, self._items(field))
            _mark(blank.offered, blank.items, map(str, count(1)) if blank.required else letters)
            blanks.append(blank)
        return blanks

    def phrase(self, item: Item, lang: Lang) -> str:
        """Give the words that name a choice."""
        label = item.choice.label
        return " ".join(filter(None, (self.match.say(t, lang) for t in (label.group, label.text))))

    def _requires(self, field: Field) -> bool:
        if isinstance(self.source, Prompt):
            return field is self.source.fields[0]
        control = self.match.game.all_controls.get(self.source.key)
        if control is None:
            return not _is_switch(field)
        return any(p.name == field.key and p.default is p.empty for p in control.parameters)

    def _names(self, text: Text, group: Text = "") -> list[Name]:
        say = self.match.say
        return list(dict.fromkeys(Name.of(say(text, lang), say(group, lang)) for lang in LANGS))

    def _items(self, field: Field) -> list[Item]:
        items = []
        for choice, number in zip(field.choices, self._numbers(field.choices), strict=True):
            names = self._names(choice.label.text, choice.label.group)
            if card := choice.label.card:
                faces = [(self.match.say(card.suit, lang), lang) for lang in LANGS]
                names += [
                    Name.of(f"{suit} {card.number}", self.match.say(card.title, lang))
                    for suit, lang in faces
                ]
            if choice.value is True and _is_switch(field):
                names += self._names(field.title)
            items.append(Item(choice, names, number))
        return items

    def _numbers(self, choices: Sequence[Choice]) -> list[int | None]:
        """Find each choice's number: its label's, its card's, or as in "Plot 2", "Plot 3"."""
        texts = [loose(self.match.say(choice.label.text)).strip() for choice in choices]
        found = [re.fullmatch(r"(\D*?)(-?[0-9]{1,9})(\D*)", text) for text in texts]
        shapes = Counter((each[1], each[3]) for each in found if each)
        series = [int(each[2]) for each in found if each and shapes[each[1], each[3]] > 1]
        one_series = len(set(series)) == len(series)

        def number(choice: Choice, each: re.Match[str] | None) -> int | None:
            if choice.label.card and re.fullmatch("[0-9]{1,9}", choice.label.card.number):
                return int(choice.label.card.number)
            if each and each[1] in ("", "+") and not each[3]:
                return int(each[2])
            return int(each[2]) if each and one_series and shapes[each[1], each[3]] > 1 else None

        return list(map(number, choices, found, strict=False))


def _is_switch(field: Field) -> bool:
    return field.kind == "one" and {type(choice.value) for choice in field.choices} == {bool}


def _letters() -> Iterator[str]:
    return ("".join(each) for size in count(1) for each in product(ascii_lowercase, repeat=size))


def _mark(offered: list[Item], items: list[Item], marks: Iterator[str]) -> None:
    labelled = {str(item.number) for item in items}
    free = (mark for mark in marks if mark not in labelled)
    labels = {item.number: item.choice.label for item in offered}
    contested = {item.number for item in offered if item.choice.label != labels[item.number]}
    for item in offered:
        own = item.number is not None and item.number not in contested
        item.mark = str(item.number) if own else next(free)


def prompt_menus(match: Match, seat: str) -> list[Menu]:
    """List the open prompts, and then those whose answer can still be changed."""
    opened = match.timeline.prompts
    own = [*opened.by_seat.get(seat, ()), *opened.changeable.get(seat, ())]
    return [Menu(match, prompt) for prompt in own]


def control_menus(match: Match, seat: str) -> list[Menu]:
    """List a seat's controls. They are cached, since each keystroke asks and the GM's are large."""
    kept, moment = _kept_for(match, seat), match.timeline.record.number
    if moment not in kept:
        kept.clear()
        kept[moment] = [Menu(match, form) for form in match.controls(seat)]
    return kept[moment]


@lru_cache(16)
def _kept_for(match: Match, seat: str) -> dict[int, list[Menu]]:
    return {}
