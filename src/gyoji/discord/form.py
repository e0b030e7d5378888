"""A prompt or a control, as far as its user has filled it in."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

from gyoji.engine.prompts import ControlForm, Field, Prompt
from gyoji.errors import BadInput
from gyoji.table.protocol import Answer, Request, UseControl
from gyoji.text.typed import narrow

PAGE = 25


class Form:
    """A form being filled in, one field at a time, since a message has only five rows."""

    def __init__(self, subject: Prompt | ControlForm) -> None:
        self.id = secrets.token_hex(6)
        self.subject = subject
        self.is_prompt = isinstance(subject, Prompt)
        self.fields = subject.fields
        self.focus = self.page = 0
        self.sent = False
        self.values: dict[str, Any] = {}
        if isinstance(subject, Prompt) and subject.answered:
            (present,) = subject.answered
            self.values |= present if isinstance(present, dict) else {self.fields[0].key: present}
        elif self.is_prompt and self.fields[0].kind == "some":
            self.values[self.fields[0].key] = []

    @property
    def shown(self) -> list[int]:
        """Every field but a prompt's riders that leave nothing to choose."""
        fields = enumerate(self.fields)
        return [at for at, field in fields if not (at and self.is_prompt) or _offers(field)]

    @property
    def riders(self) -> dict[str, Any]:
        return {key: value for key, value in self.values.items() if key != self.fields[0].key}

    def value(self, field: Field) -> Any:
        return self.values.get(field.key, field.default)

    def picked(self, field: Field) -> list[int]:
        """The places of the chosen choices. Two equal cards are two choices."""
        value = self.value(field)
        places: list[int] = []
        for wanted in (value or ()) if field.kind == "some" else [value]:
            equal = (at for at, c in enumerate(field.choices) if c.value == wanted)
            places += [at for at in equal if at not in places][:1]
        return places

    def turn_to(self, at: int, page: int = 0) -> None:
        self.focus, self.page = at, page

    def pick(self, at: int, places: Sequence[int]) -> bool:
        """Choose on the present page. True if that completes the answer."""
        field = self.fields[at]
        if field.kind == "some":
            elsewhere = [place for place in self.picked(field) if place // PAGE != self.page]
            self.values[field.key] = [field.choices[p].value for p in (*elsewhere, *places)]
            return False
        (place,) = places
        return self._fill(at, field.choices[place].value if field.choices else field.least + place)

    def type_in(self, at: int, text: str) -> bool:
        """Fill in a typed field. True if that completes the answer."""
        field = self.fields[at]
        if field.kind == "words":
            return self._fill(at, text)
        words = re.findall(r"[^\s,、]+", narrow(text))
        count = len(field.choices) if field.kind == "split" else 1
        if len(words) != count or not all(re.fullmatch(r"[-+]?[0-9]{1,9}", w) for w in words):
            raise BadInput("discord.refused.numbers", count=count, text=text[:100])
        numbers = list(map(int, words))
        return self._fill(at, numbers if field.kind == "split" else numbers[0])

    def _fill(self, at: int, value: Any) -> bool:
        self.values[self.fields[at].key] = value
        if self.is_prompt:
            self.turn_to(0)
            return at == 0
        self.turn_to(next((later for later in self.shown if later > at), at))
        return False

    def request(self) -> Request:
        """Make the request, under the form's own id, so that a double click applies once."""
        if isinstance(self.subject, ControlForm):
            return UseControl(self.subject.key, dict(self.values), id=self.id)
        first = self.fields[0]
        return Answer(self.subject.id, self.values | {first.key: self.value(first)}, id=self.id)


def _offers(field: Field) -> bool:
    return field.kind in ("number", "words") or any(c.value != field.default for c in field.choices)
