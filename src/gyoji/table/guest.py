"""One connection to a room, and what it has been sent so far."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gyoji.table.patches import thin
from gyoji.table.protocol import Line, Message, Update
from gyoji.table.transcript import PAGE, Transcript
from gyoji.text.message import Lang


class Guest:
    """A transport gives `send`, which must not block, and `expel`, which ends the connection."""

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
        self._sent: dict[str, Any] = {}
        self._rewrites: int | None = None
        self._first_item = self._next_item = 0

    def show(
        self,
        parts: Mapping[str, Any],
        transcript: Transcript,
        finish: Callable[[dict[str, Any]], None],
    ) -> None:
        """Send the parts that changed and the new lines. If there are none, send nothing.

        `finish` has the last word on what is sent, for values that depend on the moment.
        """
        changed = {name: part for name, part in parts.items() if self._sent.get(name, self) != part}
        news = changed | self._new_lines(transcript)
        if "widgets" in news:
            news["widgets"] = thin(news["widgets"], self._sent.get("widgets", ()))
        self._sent |= changed
        if news:
            finish(news)
            self.update(**news)

    def update(self, **news: Any) -> None:
        self._updates += 1
        self.send(Update(self._updates, **news))

    def _new_lines(self, transcript: Transcript) -> dict[str, Any]:
        start, self._next_item = self._next_item, len(transcript.items)
        if (rewrites := transcript.rewrites(self.seat)) != self._rewrites:
            self._rewrites = rewrites
            self._first_item, lines = transcript.page(self.seat, self._next_item)
            return {"lines": lines, "fresh_log": True, "older": len(lines) == PAGE}
        lines = transcript.since(self.seat, start)
        return {"lines": lines} if lines else {}

    def older(self, transcript: Transcript) -> tuple[list[Line], bool]:
        """The page before those sent, and whether there may be another."""
        self._first_item, lines = transcript.page(self.seat, self._first_item)
        return lines, len(lines) == PAGE

    def note(self, lines: Sequence[Line]) -> None:
        self.update(lines=lines)


class Allowance:
    """So many inputs a second, with bursts of four seconds' worth."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._left = self._most = 4 * per_second
        self._at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._per_second)
        self._at = now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed
