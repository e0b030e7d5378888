"""A room's open connections, and keeping them up to date with it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial

from gyoji.engine.runtime.faults import report
from gyoji.engine.state import SPECTATOR
from gyoji.errors import Refused
from gyoji.table.rooms.clock import Clock
from gyoji.table.rooms.state import RoomState
from gyoji.table.sync.connection import Connection, Showing
from gyoji.table.sync.forecasts import Forecaster
from gyoji.table.sync.parts import parts_for

MOST_SPECTATORS = 50
MOST_CONNECTIONS_A_SEAT = 8


class Connections:
    def __init__(self, clock: Clock, forecaster: Forecaster) -> None:
        self.open: list[Connection] = []
        self.elsewhere: Mapping[str, int] = {}  # other servers' connections, by seat
        self._clock, self._forecaster = clock, forecaster
        self._shown = 0  # the number of the last change that went out

    def admit(self, connection: Connection, state: RoomState) -> None:
        most = MOST_SPECTATORS if connection.seat == SPECTATOR else MOST_CONNECTIONS_A_SEAT
        if sum(other.seat == connection.seat for other in self.open) >= most:
            raise Refused("table.refused.crowd", most=most)
        self.open.append(connection)
        self.show(state)

    def clear(self) -> list[Connection]:
        """Forget every connection, and return them."""
        self._clock.stop()
        connections, self.open = self.open, []
        return connections

    def follow(self, state: RoomState) -> dict[str, int]:
        """Expel whoever has lost their seat, and set the clock. Returns who is online."""
        online, seats = Counter[str](), state.seats
        for connection in self.open.copy():
            seat, token = connection.seat, connection.token_hash
            if seat in seats and (token is None or state.setup.seat_by_hash(token) == seat):
                online[seat] += 1
            else:
                self.open.remove(connection)
                connection.expel()
        online.update({seat: count for seat, count in self.elsewhere.items() if seat in seats})
        with _contained():
            self._clock.follow(state, online if self.open else ())
        return dict(online)

    def show_news(self, state: RoomState) -> None:
        """Send updates, unless the latest change has gone out already."""
        if state.number != self._shown:
            self.show(state)

    def show(self, state: RoomState) -> None:
        """Send each connection what has changed for its seat."""
        self._shown, online = state.number, self.follow(state)
        parts_of = cache(partial(parts_for, state=state, clock=self._clock, online=online))
        showing = Showing(state.transcript, self._clock.seconds_left())
        for connection in self.open.copy():
            with _contained():
                connection.show(parts_of(connection.seat), showing)
        with _contained():
            self._forecaster.follow(state, self.open)


@contextmanager
def _contained() -> Iterator[None]:
    """Log a fault and go on. The input is committed, and the other seats must still hear of it."""
    try:
        yield
    except Exception as fault:
        report("An update", fault)
