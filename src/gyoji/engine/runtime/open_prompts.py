"""The open prompts of a match, by id and by seat."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.prompts import Field, Prompt
from gyoji.engine.runtime.polls import Open
from gyoji.engine.storage.records import Record


class Asking(NamedTuple):
    """An open question, and its prompt with an id."""

    open: Open
    prompt: Prompt

    @property
    def seat(self) -> str:
        return self.open.actor.seat

    @property
    def offers_a_choice(self) -> bool:
        """Whether there is more to answer than one thing. This can depend on the seat's secrets."""
        return any(map(_offers_a_choice, self.prompt.fields))


def _offers_a_choice(field: Field) -> bool:
    choices = sum(not choice.barred for choice in field.choices)
    return {"one": choices > 1, "some": choices > 0}.get(field.kind, True)


class OpenPrompts:
    """Gives each prompt an id, which it keeps while the same `ask` wants the same thing.

    The seats that are `unaware` of the last input keep the id of any prompt that looks the same,
    even in another step, since a new id would tell them that something happened.
    """

    def __init__(self, waiting: list[Open], record: Record, unaware: Collection[str]) -> None:
        self.by_id: dict[str, Asking] = {}
        self.unanswered: list[Asking] = []
        self.by_seat: dict[str, list[Prompt]] = {}  # by seat: the unanswered ones
        self.changeable: dict[str, list[Prompt]] = {}
        self.counting_down: list[str] = []  # seats with a countdown
        self.window = ""  # names the open reaction window
        self.ids: dict[str, str] = {}  # by what they ask
        self.issued = dict(record.issued)
        by_look = {what.split("/", 2)[2]: id_ for what, id_ in record.prompt_ids.items()}
        for one in waiting:
            seat, place = one.actor.seat, f"{record.position.step}/{one.ordinal}"
            look = f"{seat}/{one.digest}"
            what = f"{place}/{look}"
            old = by_look.get(look) if seat in unaware else record.prompt_ids.get(what)
            self.ids[what] = prompt_id = old or self._issue(seat)
            self._file(seat, Asking(one, replace(one.prompt, id=prompt_id)))
            if one.prompt.countdown and not one.prompt.answered and seat not in self.counting_down:
                self.counting_down.append(seat)
                self.window = place

    def ids_of(self, seats: Collection[str]) -> dict[str, str]:
        """Pick these seats' part of `ids`."""
        return {w: id_ for w, id_ in self.ids.items() if self.by_id[id_].seat in seats}

    def _issue(self, seat: str) -> str:
        self.issued[seat] = self.issued.get(seat, 0) + 1
        return f"{seat}-{self.issued[seat]}"

    def _file(self, seat: str, asking: Asking) -> None:
        prompt = asking.prompt
        self.by_id[prompt.id] = asking
        if prompt.answered:
            self.changeable.setdefault(seat, []).append(prompt)
        else:
            self.by_seat.setdefault(seat, []).append(prompt)
            self.unanswered.append(asking)
