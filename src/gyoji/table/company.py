"""Those who are in a room, and keeping them up to date with it."""

from gyoji.engine.state import SPECTATOR
from gyoji.errors import Refused
from gyoji.table.clock import Clock
from gyoji.table.forecasts import Forecaster
from gyoji.table.guest import Guest, Showing
from gyoji.table.parts import parts_for
from gyoji.table.scene import Scene

MOST_SPECTATORS = 50
MOST_CONNECTIONS_A_SEAT = 8


class Company:
    def __init__(self, clock: Clock, forecaster: Forecaster) -> None:
        self.guests: list[Guest] = []
        self._clock, self._forecaster = clock, forecaster
        self._shown = 0  # the number of the last change that went out

    def admit(self, guest: Guest, scene: Scene) -> None:
        most = MOST_SPECTATORS if guest.seat == SPECTATOR else MOST_CONNECTIONS_A_SEAT
        if sum(other.seat == guest.seat for other in self.guests) >= most:
            raise Refused("table.refused.crowd", most=most)
        self.guests.append(guest)
        self.show(scene)

    def disband(self) -> list[Guest]:
        self._clock.stop()
        guests, self.guests = self.guests, []
        return guests

    def follow(self, scene: Scene) -> dict[str, int]:
        """What cannot wait for the update: who may stay, and the clock. Gives who is online."""
        online: dict[str, int] = {}
        for guest in self.guests.copy():
            if guest.token_hash in (None, scene.setup.tokens.get(guest.seat)):
                online[guest.seat] = online.get(guest.seat, 0) + 1
            else:
                self.guests.remove(guest)
                guest.expel()
        if online:
            self._clock.follow(scene, online)
        else:
            self._clock.stop()
        return online

    def show_news(self, scene: Scene) -> None:
        if scene.number != self._shown:
            self.show(scene)

    def show(self, scene: Scene) -> None:
        self._shown, online = scene.number, self.follow(scene)
        by_seat = {seat: parts_for(seat, scene, self._clock, online) for seat in online}
        showing = Showing(scene.transcript, self._clock.seconds_left())
        for guest in self.guests.copy():
            guest.show(by_seat[guest.seat], showing)
        self._forecaster.follow(scene, self.guests)
