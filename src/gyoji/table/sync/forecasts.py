"""Odds and plot advice at a table. Workers do the sums, on a match rebuilt from its record."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gyoji.engine.game import find_game
from gyoji.engine.runtime.faults import report
from gyoji.engine.runtime.match import Match
from gyoji.engine.state import GM
from gyoji.engine.storage.records import Record
from gyoji.errors import Refused
from gyoji.foresight.advice import Contest, bidding_of
from gyoji.foresight.odds import Forecast, Odds, assumptions, caveat
from gyoji.table.protocol import Bar, ChoiceOdds, Foresee, Line, PromptOdds
from gyoji.table.rooms.state import RoomState
from gyoji.table.sync.connection import Connection
from gyoji.table.workers import Workers
from gyoji.text.message import Lang, Msg

_MOST_BARS = 12
_ADVICE_RUNS = 15_000  # in a duel; somebody is waiting to plot


def _load(game_id: str) -> None:
    find_game(game_id)


class _Job(NamedTuple):
    record: Record
    seat: str
    lang: Lang
    prompt: str
    riders: dict[str, Any]

    def work(self) -> PromptOdds | None:
        try:
            match = Match.at(self.record)
            found = Forecast(match, self.seat, self.prompt, self.riders).odds()
        except Refused:  # riders that could not be sent as an answer either
            return None
        except Exception as fault:  # play goes on without odds
            report(f"The odds of {self.record.game}", fault)
            return None
        title, note = Msg("foresight.odds.title"), assumptions(found)
        say = partial(match.say, lang=self.lang)
        choices = [ChoiceOdds(odds.value, odds.label(), _chart(odds, say)) for odds in found]
        warning = caveat(match, self.seat)
        return PromptOdds(self.prompt, choices, title, note, warning) if found or warning else None


def _chart(odds: Odds, say: Callable[[Msg], str]) -> list[Bar]:
    """Chart the damage, with none as a bar of its own; or else chart success and failure."""
    damages = odds.damages
    if max(damages) <= 0:
        return [
            Bar(say(Msg("foresight.odds.success")), float(odds.success), True),
            Bar(say(Msg("foresight.odds.failure")), float(1 - odds.success)),
        ]
    bands = [("0", sum(chance for n, chance in damages.items() if n <= 0))]
    least, most = min(n for n in damages if n > 0), max(damages)
    width = (most - least) // _MOST_BARS + 1
    for first in range(least, most + 1, width):
        chance = sum(chance for n, chance in damages.items() if first <= n < first + width)
        bands.append((str(first) if width == 1 else f"{first}–{first + width - 1}", chance))
    return [Bar(say(Msg("foresight.odds.points", n=n)), float(p)) for n, p in bands if p]


@dataclass
class _Watch:
    """The odds that one connection wants. It has one job at most, so stale work never queues."""

    request: Foresee
    wanted: _Job | None = None
    shown: PromptOdds | None = None
    busy: bool = False


class Forecaster:
    """Sends odds to the connections that ask, when they differ from those that each has."""

    def __init__(
        self,
        room_id: str,
        workers: Workers,
        in_background: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._room_id, self._workers, self._in_background = room_id, workers, in_background
        self._watches: dict[Connection, _Watch] = {}

    def watch(self, request: Foresee, connection: Connection, state: RoomState) -> None:
        if not self._watches and state.setup.settings.odds:
            # A worker is slow to start, so let it do that before there are odds to wait for.
            self._in_background(
                self._workers.run(self._room_id, partial(_load, state.match.game.id))
            )
        watch = self._watches.setdefault(connection, _Watch(request))
        watch.request = request
        self._refresh(connection, watch, state)

    def follow(self, state: RoomState, connections: Iterable[Connection]) -> None:
        if not self._watches:
            return
        self._watches = {
            connection: self._watches[connection]
            for connection in connections
            if connection in self._watches
        }
        for connection, watch in self._watches.items():
            self._refresh(connection, watch, state)

    def _refresh(self, connection: Connection, watch: _Watch, state: RoomState) -> None:
        timeline, request = state.match.timeline, watch.request
        asking = timeline.prompts.by_id.get(request.prompt)
        if (
            not asking
            or asking.open.actor.seat != connection.seat
            or not asking.open.question.trial
        ):
            watch.wanted = watch.shown = None  # they went with their prompt
        elif not state.setup.settings.odds:
            watch.wanted = None
            _deliver(connection, watch, None)
        else:
            job = _Job(
                timeline.record, connection.seat, connection.lang, request.prompt, request.riders
            )
            if job != watch.wanted and not watch.busy:
                watch.busy = True
                self._in_background(self._work(connection, watch))
            watch.wanted = job

    async def _work(self, connection: Connection, watch: _Watch) -> None:
        try:
            while (job := watch.wanted) and connection in self._watches:
                odds = await self._workers.run(self._room_id, job.work)
                if job == watch.wanted and connection in self._watches:
                    _deliver(connection, watch, odds)
                    break
        finally:
            watch.busy = False


def _deliver(connection: Connection, watch: _Watch, odds: PromptOdds | None) -> None:
    if odds != watch.shown:
        watch.shown = odds
        connection.update(odds=odds)


def advice_job(connection: Connection, state: RoomState) -> Callable[[], list[Line]]:
    """Prepare the work for `/advice`. The GM may always ask, since it is for their own NPCs."""
    match = state.match
    key = bidding_of(match.game).key
    if connection.seat != GM and not state.setup.settings.advice:
        raise Refused("foresight.advice.off")
    asked = [asking.open for asking in match.timeline.prompts.by_id.values()]
    own = [a.actor.id for a in asked if a.actor.seat == connection.seat and a.question.key == key]
    if not own:
        raise Refused("foresight.advice.not_now")
    return partial(_advise, match.timeline.record, connection.seat, own)


def _advise(record: Record, seat: str, own: list[str]) -> list[Line]:
    match = Match.at(record)
    advice = Contest(match.game, match.known(seat)).advice(_ADVICE_RUNS)
    lines = [
        Line(
            "note",
            Msg("foresight.advice.mix", who=bidder),
            chart=[Bar(str(bid), p) for bid, p in zip(advice.bids, mix, strict=True)],
        )
        for bidder, mix in zip(advice.bidders, advice.mixes, strict=True)
        if bidder.id in own
    ]
    notes = advice.notes() + ([] if seat == GM else [Msg("foresight.advice.unseen")])
    return lines + [Line("note", note) for note in notes]
