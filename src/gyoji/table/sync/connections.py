"""A room's open connections, and keeping them up to date with it."""

from collections.abc import Callable, Mapping

from gyoji.engine.runtime.faults import report
from gyoji.engine.state import SPECTATOR
from gyoji.errors import Refused
from gyoji.table.rooms.clock import Clock
from gyoji.table.rooms.state import RoomState
from gyoji.table.sync.connection import Connection
from gyoji.table.sync.forecasts import Forecaster
from gyoji.table.sync.parts import Showing

MOST_SPECTATORS = 50
MOST_CONNECTIONS_A_SEAT = 8


class Connections:
    def __init__(self, clock: Clock, forecaster: Forecaster) -> None:
        self.open: list[Connection] = []
        self.elsewhere: Mapping[str, int] = {}  # other servers' connections, by seat
        self._clock, self._forecaster = clock, forecaster
        self._online: dict[str, int] = {}  # connections by seat, here and elsewhere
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

    def follow(self, state: RoomState) -> None:
        """Expel whoever has lost their seat, count who is online, and set the clock."""
        seats = state.seats
        self._online = {seat: count for seat, count in self.elsewhere.items() if seat in seats}
        for connection in self.open.copy():
            seat, token = connection.seat, connection.token_hash
            if seat in seats and (token is None or state.setup.seat_by_hash(token) == seat):
                self._online[seat] = self._online.get(seat, 0) + 1
            else:
                self.open.remove(connection)
                connection.expel()
        _contained(self._clock.follow, state, self._online if self.open else ())

    def show_news(self, state: RoomState) -> None:
        """Send updates for the changes that `follow` has met, unless they have gone out already."""
        if state.number != self._shown:
            self._send(state)

    def show(self, state: RoomState) -> None:
        """Send each connection what has changed for its seat."""
        self.follow(state)
        self._send(state)

    def _send(self, state: RoomState) -> None:
        self._shown, showing = state.number, Showing(state, self._clock, self._online)
        for connection in self.open.copy():
            _contained(connection.show, showing)
        _contained(self._forecaster.follow, state, self.open)


def _contained[*Args](work: Callable[[*Args], None], *args: *Args) -> None:
    """Log a fault and go on. The input is committed, and the other seats must still hear of it."""
    try:
        work(*args)
    except Exception as fault:
        report("An update", fault)
