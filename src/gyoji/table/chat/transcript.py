"""A room's log: the match's events, the table's notices and people's talk, in one order."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from msgspec import Struct

from gyoji.engine.storage.records import Entry, Event
from gyoji.table.protocol import Bar, Line, Tab
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg

PAGE = 200


class Talk(Struct, frozen=True, omit_defaults=True):
    seat: str
    name: str
    speaker: str
    text: str
    tab: Tab = "main"
    only: tuple[str, ...] | None = None  # seats
    to: tuple[str, ...] = ()  # their names
    result: Event | None = None
    tone: str = ""
    chart: tuple[Bar, ...] = ()
    secret: str = ""  # names a secret roll
    reveals: str = ""

    def reaches(self, seat: str) -> bool:
        return self.only is None or seat in self.only


Item: TypeAlias = Entry | Talk


def event_of(message: Msg) -> Event:
    return Event(message.key, message.values)


def notice(key: str, /, **values: object) -> Entry:
    return Entry(event_of(Msg(key, **values)))


class Transcript:
    def __init__(self, catalogue: Catalogue) -> None:
        self.items: list[Item] = []
        self.secrets: dict[str, Talk] = {}  # the rolls that are yet to be revealed
        self._catalogue = catalogue
        self._rewrites: list[Item] = []

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.items.append(item)
            if isinstance(item, Entry):
                if item.strikes_from is not None:
                    self._rewrites.append(item)
            elif item.secret:
                self.secrets[item.secret] = item
            elif item.reveals:
                self._rewrites.append(self.secrets.pop(item.reveals))

    def rewrites(self, seat: str) -> int:
        """How often lines that the seat had already were changed, by an undo or a reveal."""
        return sum([item.reaches(seat) for item in self._rewrites])

    def page(self, seat: str, end: int) -> tuple[int, list[Line]]:
        """The seat's last lines before item `end`, and the item at which they start."""
        found: list[Item] = []
        while end > 0 and len(found) < PAGE:
            end -= 1
            if self.items[end].reaches(seat):
                found.append(self.items[end])
        return end, self.lines(reversed(found))

    def opened(self, seat: str) -> Iterator[Item]:
        """With the game's secrets and the secret rolls. Other people's whispers stay theirs."""
        return (i for i in self.items if isinstance(i, Entry) or i.secret or i.reaches(seat))

    def lines(self, items: Iterable[Item]) -> list[Line]:
        return [self._event(i) if isinstance(i, Entry) else self._talk(i) for i in items]

    def _event(self, entry: Entry) -> Line:
        event = entry.event
        tone = (self._catalogue.find(event.key) or {}).get("tone", "")
        return Line("event", event.label(), tone, event.undone, entry.only is not None)

    def _talk(self, talk: Talk) -> Line:
        return Line(
            "say",
            talk.text,
            talk.tone,
            private=talk.only is not None,
            tab=talk.tab,
            name=talk.name,
            speaker=talk.speaker,
            to=talk.to,
            result=talk.result.label() if talk.result else "",
            chart=talk.chart,
            secret=talk.secret if talk.secret in self.secrets else "",
        )
