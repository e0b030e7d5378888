"""A room's log: the match's events, the table's notices and people's talk, in one order."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, convert
from msgspec.structs import replace

from gyoji.dice.rolls import faces_in
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Entry, Event
from gyoji.table.protocol import Bar, Die, Line, Tab
from gyoji.table.stage.cut_ins import PLAYED
from gyoji.table.stage.model import Played
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg

PAGE = 200
MOST_DICE_DRAWN = 20


class Talk(Struct, omit_defaults=True):
    """A line that somebody typed, with its audience and its roll."""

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
    but: tuple[str, ...] = ()  # seats
    portrait: str = ""
    cut_in: Played | None = None

    def reaches(self, seat: str) -> bool:
        """Whether the seat gets this line. Spectators share a seat, so theirs keeps no secret."""
        if seat in self.but or (self.secret and seat == SPECTATOR):
            return False
        return self.only is None or seat in self.only

    def line(self, *, revealable: bool = False) -> Line:
        return Line(
            "say",
            self.text,
            self.tone,
            private=self.only is not None,
            tab=self.tab,
            name=self.name,
            speaker=self.speaker,
            to=self.to,
            result=self.result.label() if self.result else "",
            dice=_dice(self.result) if self.result else (),
            chart=self.chart,
            secret=self.secret if revealable else "",
            portrait=self.portrait,
            cut_in=self.cut_in,
        )


type Item = Entry | Talk


class SecretRoll(NamedTuple):
    talk: Talk
    hint: Item  # the next item, which tells of it to those who would have heard it


def _dice(event: Event) -> tuple[Die, ...]:
    dice = tuple(faces_in(event.values))
    return dice if len(dice) <= MOST_DICE_DRAWN else ()


def event_of(message: Msg) -> Event:
    return Event(message.key, message.values)


def notice(key: str, /, **values: object) -> Entry:
    """Make a line of the table's own, for everyone."""
    return Entry(event_of(Msg(key, **values)))


class Transcript:
    def __init__(self, catalogue: Catalogue) -> None:
        self.items: list[Item] = []
        self.secrets: dict[str, SecretRoll] = {}  # the rolls that are yet to be revealed
        self.rolls: Counter[str] = Counter()  # by seat
        self.addressed: set[str] = set()  # the seats that some item is kept to
        self._catalogue = catalogue
        self._rewrites: list[Item] = []

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            if self.items and isinstance(last := self.items[-1], Talk) and last.secret:
                self.secrets[last.secret] = SecretRoll(last, item)
            self.items.append(item)
            self.addressed.update(item.only or ())
            if isinstance(item, Entry):
                if item.strikes_from is not None:
                    self._rewrites.append(item)
            elif item.reveals:
                self._rewrites.append(self.secrets.pop(item.reveals).talk)
            elif item.result and not item.but:
                self.rolls[item.seat] += 1

    def forget(self, seats: Collection[str]) -> None:
        """Take seats that are gone out of every audience, so that nobody inherits their lines."""
        self.addressed.difference_update(seats)
        for item in self.items:
            if item.only:
                item.only = tuple(seat for seat in item.only if seat not in seats)

    def rewrites(self, seat: str) -> int:
        """Count the undos and reveals that changed lines which the seat already had."""
        return sum([item.reaches(seat) for item in self._rewrites])

    def page(self, seat: str, end: int) -> tuple[int, list[Line]]:
        """Find the seat's last lines before item `end`, and the item at which they start."""
        found: list[Item] = []
        while end > 0 and len(found) < PAGE:
            end -= 1
            if self.items[end].reaches(seat):
                found.append(self.items[end])
        return end, self.lines(reversed(found))

    def opened(self, seat: str) -> Iterator[Item]:
        """List the seat's items, the game's secrets and the secret rolls, but no other whisper."""
        for at, item in enumerate(self.items):
            if isinstance(item, Entry):
                if item.reaches(seat) or not item.event.undone:
                    yield item
            elif item.reaches(seat) or (item.secret and self.items[at + 1].reaches(seat)):
                yield item

    def lines(self, items: Iterable[Item]) -> list[Line]:
        return [self._line(item) for item in items]

    def _line(self, item: Item) -> Line:
        if isinstance(item, Talk):
            return item.line(revealable=item.secret in self.secrets)
        event = item.event
        tone = (self._catalogue.find(event.key) or {}).get("tone", "")
        private, unseen = item.only is not None, item.only == (GM,)
        line = Line("event", event.label(), tone, event.undone, private, unseen, dice=_dice(event))
        if event.key != PLAYED:
            return line
        cut_in = convert(event.values, Played)
        return replace(line, portrait=event.values["portrait"], cut_in=cut_in)
