"""One connection to a room, and what it has been sent so far."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from gyoji.table.chat.transcript import PAGE, Transcript
from gyoji.table.protocol import Countdown, Line, Message, Update
from gyoji.table.sync.patches import thin
from gyoji.text.message import Lang

if TYPE_CHECKING:
    from gyoji.table.sync.parts import Parts, Showing, Surroundings


class Connection:
    """A seat's link to its room. `send` must not block, and `expel` ends the connection."""

    def __init__(
        self,
        seat: str,
        lang: Lang,
        send: Callable[[Message], None],
        expel: Callable[[], None],
        token_hash: str | None = None,
    ) -> None:
        self.seat, self.lang, self.send, self.expel = seat, lang, send, expel
        self.token_hash = token_hash  # None where the transport vouches for the seat itself
        self._updates = 0
        self._sent: Parts = {}
        self._surroundings: Surroundings | None = None
        self._rewrites: int | None = None
        self._first_item = self._next_item = 0

    def show(self, showing: Showing) -> None:
        """Send the parts that changed and the new lines. If there are none, send nothing."""
        sent, (parts, surroundings) = self._sent, showing.parts_for(self.seat)
        if surroundings != self._surroundings:
            parts = parts | surroundings.parts()
        self._surroundings = surroundings
        news = {name: part for name, part in parts.items() if sent.get(name, self) != part}
        if "widgets" in news:
            news["widgets"] = thin(news["widgets"], sent.get("widgets", ()))
        if "countdown" in news:
            running, held = news["countdown"]
            news["countdown"] = Countdown(showing.clock.seconds_left() if running else None, held)
        sent |= parts
        if self._next_item != len(showing.transcript.items) or self._rewrites is None:
            news |= self._new_lines(showing)
        if news:
            self.update(**news)

    def update(self, **news: Any) -> None:
        self._updates += 1
        self.send(Update(self._updates, **news))

    def _new_lines(self, showing: Showing) -> dict[str, Any]:
        transcript = showing.transcript
        start, self._next_item = self._next_item, len(transcript.items)
        if (rewrites := transcript.rewrites(self.seat)) != self._rewrites:
            self._rewrites = rewrites
            self._first_item, lines = transcript.page(self.seat, self._next_item)
            return {"lines": lines, "fresh_log": True, "older": len(lines) == PAGE}
        lines = showing.lines_since(start, self.seat)
        return {"lines": lines} if lines else {}

    def older(self, transcript: Transcript) -> tuple[list[Line], bool]:
        """Give the page before those sent, and whether there may be another."""
        self._first_item, lines = transcript.page(self.seat, self._first_item)
        return lines, len(lines) == PAGE

    def note(self, lines: Sequence[Line]) -> None:
        self.update(lines=lines)
