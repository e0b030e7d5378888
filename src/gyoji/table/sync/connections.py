"""Those who are in a room, and keeping them up to date with it."""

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
        self._clock, self._forecaster = clock, forecaster
        self._shown = 0  # the number of the last change that went out

    def admit(self, connection: Connection, state: RoomState) -> None:
        most = MOST_SPECTATORS if connection.seat == SPECTATOR else MOST_CONNECTIONS_A_SEAT
        if sum(other.seat == connection.seat for other in self.open) >= most:
            raise Refused("table.refused.crowd", most=most)
        self.open.append(connection)
        self.show(state)

    def disband(self) -> list[Connection]:
        self._clock.stop()
        connections, self.open = self.open, []
        return connections

    def follow(self, state: RoomState) -> dict[str, int]:
        """What cannot wait for the update: who may stay, and the clock. Gives who is online."""
        online: dict[str, int] = {}
        for connection in self.open.copy():
            if connection.token_hash in (None, state.setup.tokens.get(connection.seat)):
                online[connection.seat] = online.get(connection.seat, 0) + 1
            else:
                self.open.remove(connection)
                connection.expel()
        if online:
            self._clock.follow(state, online)
        else:
            self._clock.stop()
        return online

    def show_news(self, state: RoomState) -> None:
        if state.number != self._shown:
            self.show(state)

    def show(self, state: RoomState) -> None:
        self._shown, online = state.number, self.follow(state)
        by_seat = {seat: parts_for(seat, state, self._clock, online) for seat in online}
        showing = Showing(state.transcript, self._clock.seconds_left())
        for connection in self.open.copy():
            connection.show(by_seat[connection.seat], showing)
        self._forecaster.follow(state, self.open)
