"""The open prompts of a match, by id and by seat."""

from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.prompts import Prompt
from gyoji.engine.runtime.polls import Open
from gyoji.engine.storage.records import Record


class Asking(NamedTuple):
    open: Open
    prompt: Prompt


class Waits:
    """A prompt keeps its id for as long as it asks the same thing of the same seat."""

    def __init__(self, waiting: list[Open], record: Record) -> None:
        self.by_id: dict[str, Asking] = {}
        self.unanswered: list[Asking] = []
        self.prompts: dict[str, list[Prompt]] = {}  # by seat: the unanswered ones
        self.changeable: dict[str, list[Prompt]] = {}
        self.hurried: list[str] = []  # seats with a countdown
        self.window = ""  # names the open reaction window
        self.ids: dict[str, str] = {}  # by what they ask
        self.issued = dict(record.issued)
        for one in waiting:
            seat, place = one.actor.seat, f"{record.position.step}/{one.ordinal}"
            what = f"{place}/{seat}/{one.digest}"
            self.ids[what] = prompt_id = record.prompt_ids.get(what) or self._issue(seat)
            self._file(seat, Asking(one, replace(one.prompt, id=prompt_id)))
            if one.prompt.countdown and seat not in self.hurried:
                self.hurried.append(seat)
                self.window = place

    def _issue(self, seat: str) -> str:
        self.issued[seat] = self.issued.get(seat, 0) + 1
        return f"{seat}-{self.issued[seat]}"

    def _file(self, seat: str, asking: Asking) -> None:
        prompt = asking.prompt
        self.by_id[prompt.id] = asking
        if prompt.answered:
            self.changeable.setdefault(seat, []).append(prompt)
        else:
            self.prompts.setdefault(seat, []).append(prompt)
            self.unanswered.append(asking)
