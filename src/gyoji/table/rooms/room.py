"""A room takes one input at a time, and commits it before anyone hears of it."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from gyoji.engine.runtime.faults import report
from gyoji.engine.runtime.scenarios import speaking
from gyoji.engine.state import SPECTATOR
from gyoji.errors import GyojiError, Refused
from gyoji.table.chat import saying, statuses
from gyoji.table.protocol import Answer, Done, Dress, Foresee, Ping, Refusal, Request, Say
from gyoji.table.rooms import requests
from gyoji.table.rooms.clock import Clock
from gyoji.table.rooms.paces import Paces
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage.keeping import has_inline, kept
from gyoji.table.storage.files import Files, room_user
from gyoji.table.storage.schema import HOST
from gyoji.table.storage.store import Outrun, Store
from gyoji.table.sync.connection import Connection
from gyoji.table.sync.connections import Connections
from gyoji.table.sync.forecasts import Forecaster, advice_job
from gyoji.table.workers import Workers
from gyoji.text.message import Msg

_TRIES = 20


class NoEntry(Refused):
    """There is no such room, or the token is not one of its seats'."""

    def __init__(self) -> None:
        super().__init__("table.refused.entry")


def _with_statuses[T](act: Callable[[RoomState, Draft], T], state: RoomState, draft: Draft) -> T:
    """Apply an act. If it brings palettes into play, their statuses go onto the cards."""
    in_play = {} if state.match.timeline.record.position.intake else state.setup.voices
    result = act(state, draft)
    statuses.move_to_cards(state, draft, in_play)
    return result


class Room:
    def __init__(self, room_id: str, store: Store, workers: Workers, paces: Paces) -> None:
        self.id = room_id
        self.owner = HOST  # known once the room has been looked at
        self._store = store
        self._workers = workers
        self._paces = paces
        self._state: RoomState | None = None
        self._rests_at = 0  # the number of its last change, while it rests
        self.last_used = 0.0  # by `time.monotonic`
        self._lock = asyncio.Lock()
        self._clock = Clock(lambda: self.in_background(self._time_up(self._clock.running)))
        self._forecaster = Forecaster(room_id, workers, self.in_background)
        self._connections = Connections(self._clock, self._forecaster)
        self._tasks: set[asyncio.Task[object]] = set()

    @property
    def files(self) -> Files:
        return Files(self._store, self.owner)

    async def look[T](self, read: Callable[[RoomState], T]) -> T:
        """Read the room's state, between two inputs."""
        async with self._lock:
            return read(await self._current())

    async def study[T](self, read: Callable[[RoomState], T]) -> T:
        """Look at the room on a thread, for what may be slow."""
        async with self._lock:
            return await asyncio.to_thread(read, await self._current())

    async def seat_of(self, token: str) -> str:
        seat = await self.look(lambda state: state.setup.seat_of(token))
        if seat is None:
            raise NoEntry
        return seat

    async def join(self, connection: Connection) -> None:
        await self.look(partial(self._connections.admit, connection))

    def is_online(self, seat: str) -> bool:
        return seat in self.online_here or seat in self._connections.elsewhere

    @property
    def online_here(self) -> Counter[str]:
        return Counter(connection.seat for connection in self._connections.open)

    def count_in(self, elsewhere: Mapping[str, int]) -> None:
        """Count other servers' connections, by seat, among those who are online."""
        if elsewhere != self._connections.elsewhere:
            self._connections.elsewhere = elsewhere
            if self._connections.open:
                self.in_background(self.look(self._connections.show))

    def leave(self, connection: Connection) -> None:
        if connection in self._connections.open:
            self._connections.open.remove(connection)
            self.in_background(self.look(self._connections.show))

    def charge(self, seat: str, *, looking: bool = False) -> None:
        """Count a request against the seat's pace, or refuse it."""
        self._paces.charge((self.id, seat), looking=looking)

    async def handle(self, connection: Connection, request: Request) -> Done | Refusal:
        try:
            return await self._handle(connection, request)
        except GyojiError as error:
            return Refusal(request.id, error.message)
        except Exception as fault:  # or the page would send the same request again for ever
            report("A request", fault)
            return Refusal(request.id, Msg("table.refused.fault"))

    async def _handle(self, connection: Connection, request: Request) -> Done:
        if isinstance(request, Ping):
            return Done(request.id)
        self.charge(connection.seat, looking=isinstance(request, requests.LOOKING))
        if isinstance(request, Foresee):
            await self.look(partial(self._forecaster.watch, request, connection))
            return Done(request.id)
        if isinstance(request, Say) and saying.asks(request, "advice"):
            advise = await self.look(partial(advice_job, connection))
            connection.note(await self._workers.run(self.id, advise))
            return Done(request.id)
        if isinstance(request, Say) and saying.asks(request, "odds"):
            # Worked out elsewhere and outside the lock, so that play goes on meanwhile.
            job = await self.look(partial(saying.odds_job, request, sender=connection))
            request = await self._workers.run(self.id, job)
        if isinstance(request, Dress) and connection.seat != SPECTATOR:
            request = await kept(request, self.files, room_user(self.id))

        def apply(state: RoomState, draft: Draft) -> Draft:
            if connection not in self._connections.open:
                raise NoEntry
            requests.handle_once(request, state, connection, draft)
            return draft

        draft = await self.change(apply, slow=not isinstance(request, Answer))
        if draft.notes:
            connection.note(draft.notes)
        return draft.reply or Done(request.id)

    async def change[T](self, act: Callable[[RoomState, Draft], T], *, slow: bool = False) -> T:
        """Apply `act`, commit what it did, and show everyone.

        What may be slow runs on a thread, so that it holds up no other room.
        """
        async with self._lock:
            result = await self._apply(act, slow)
            if slow:
                self._connections.show_news(await self._current())
                return result
        # Answers that queued up meanwhile go first, so that one update tells of them all.
        with suppress(GyojiError):  # this one is committed, whatever became of those
            await self.look(self._connections.show_news)
        return result

    async def _apply[T](self, act: Callable[[RoomState, Draft], T], slow: bool) -> T:
        def act_and_go_on(state: RoomState, draft: Draft) -> T:
            result = _with_statuses(act, state, draft)
            state.keep_pace(draft)
            return result

        for _ in range(_TRIES):
            state, draft = await self._current(), Draft()
            with suppress(Outrun):
                result = await self._attempt(partial(act_and_go_on, state, draft), state, slow)
                await self._commit(state, draft)
                return result
        raise Refused("table.refused.busy")

    async def _attempt[T](self, act: Callable[[], T], state: RoomState, slow: bool) -> T:
        if slow := slow or state.is_heavy:
            self._connections.show_news(state)  # a countdown may be running
        try:
            with speaking(state.match.game):
                return await asyncio.to_thread(act) if slow else act()
        except asyncio.CancelledError:
            self._state = None  # the thread is still changing it
            raise
        except Exception:
            if state.match_changed:
                self._state = None
            raise

    async def _commit(self, state: RoomState, draft: Draft) -> None:
        self._state = None  # until the commit is through, the truth is what the database holds
        if write := state.to_write(draft):
            await self._store.commit(write)
            state.committed(draft)
            self._connections.follow(state)
        self._state = state

    async def catch_up(self, number: int | None = None) -> None:
        """Show what another server has committed, unless the room has change `number` already."""
        async with self._lock:
            if number is None or number > (self._state.number if self._state else self._rests_at):
                self._connections.show(await self._load())

    @property
    def is_awake(self) -> bool:
        return self._state is not None

    def rest(self) -> None:
        """Let go of the match and its log until they are next wanted. Connections stay open."""
        if self._state and not self._lock.locked():
            self._rests_at, self._state = self._state.number, None

    async def _current(self) -> RoomState:
        self.last_used = time.monotonic()
        while self._state is None:
            with suppress(Outrun):
                self._connections.show(await self._load())
        return self._state

    async def _load(self) -> RoomState:
        state, self._state, self._rests_at = self._state, None, 0
        stored = await self._store.load(self.id, after=state.number if state else 0)
        if stored is None:
            self.close()
            raise NoEntry
        self.owner = stored.owner
        if state:
            state.catch_up(stored)
        # On a thread, so that a long log holds up no other room.
        self._state = state = state or await asyncio.to_thread(RoomState, self.id, stored)
        draft = Draft()
        if has_inline(state.setup.voices):  # as version 0.1 stored portraits
            draft.setup = await kept(state.setup, self.files, room_user(self.id))
        await self._commit(state, draft)  # the open step may no longer run as it did
        return state

    def close(self) -> None:
        """Expel everyone from a room that has been deleted."""
        self._state = None
        for connection in self._connections.clear():
            connection.expel()

    def halt(self) -> None:
        """Stop with the server. Nobody is expelled, since they will come back."""
        self._connections.clear()
        for task in self._tasks:
            task.cancel()

    async def _time_up(self, rung: object) -> None:
        def expire(state: RoomState, draft: Draft) -> None:
            if self._clock.running == rung:
                self._clock.stop()
                state.match.expire()

        await self.change(expire)

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """Run work that nobody waits for, until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        # Nobody asked, so there is nobody to refuse. The next input will meet the same cause.
        with suppress(GyojiError, Outrun, asyncio.CancelledError):
            task.result()
