"""A room takes one input at a time, and commits it before anyone hears of it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from gyoji.engine.runtime.faults import report
from gyoji.engine.runtime.scenarios import speaking
from gyoji.errors import GyojiError, Refused
from gyoji.table import chat, requests
from gyoji.table.clock import Clock, held_seats
from gyoji.table.company import Company
from gyoji.table.forecasts import Forecaster, advice_job
from gyoji.table.guest import Allowance, Guest
from gyoji.table.protocol import Answer, Done, Foresee, Ping, Refusal, Request, Say
from gyoji.table.scene import Draft, Scene
from gyoji.table.storage.store import Outrun, Store
from gyoji.table.workers import Workers
from gyoji.text.message import Msg

T = TypeVar("T")

_TRIES = 20


class NoEntry(Refused):
    """There is no such room, or the token is not one of its seats'."""

    def __init__(self) -> None:
        super().__init__("table.refused.entry")


class Room:
    def __init__(self, room_id: str, store: Store, workers: Workers, pace: float) -> None:
        self.id = room_id
        self._store = store
        self._workers = workers
        self._scene: Scene | None = None
        self._lock = asyncio.Lock()
        self._clock = Clock(lambda: self.in_background(self._time_up(self._clock.running)))
        self._forecaster = Forecaster(workers, self.in_background)
        self._company = Company(self._clock, self._forecaster)
        self._tasks: set[asyncio.Task[object]] = set()
        self._inputs: dict[str, Allowance] = defaultdict(partial(Allowance, pace))
        self._looks: dict[str, Allowance] = defaultdict(partial(Allowance, 4 * pace))

    async def look(self, read: Callable[[Scene], T]) -> T:
        async with self._lock:
            return read(await self._current())

    async def seat_of(self, token: str) -> str:
        seat = await self.look(lambda scene: scene.setup.seat_of(token))
        if seat is None:
            raise NoEntry
        return seat

    async def join(self, guest: Guest) -> None:
        await self.look(partial(self._company.admit, guest))

    def leave(self, guest: Guest) -> None:
        if guest in self._company.guests:
            self._company.guests.remove(guest)
            self.in_background(self.look(self._company.show))

    def charge(self, seat: str, *, looking: bool = False) -> None:
        """Count a request against the seat's pace, or refuse it."""
        if not (self._looks if looking else self._inputs)[seat].spend():
            raise Refused("table.refused.pace")

    async def handle(self, guest: Guest, request: Request) -> Done | Refusal:
        try:
            return await self._handle(guest, request)
        except GyojiError as error:
            return Refusal(request.id, error.message)
        except Exception as fault:  # or the page would send the same request again for ever
            report("A request", fault)
            return Refusal(request.id, Msg("table.refused.fault"))

    async def _handle(self, guest: Guest, request: Request) -> Done:
        if isinstance(request, Ping):
            return Done(request.id)
        self.charge(guest.seat, looking=isinstance(request, requests.LOOKING))
        if isinstance(request, Foresee):
            await self.look(partial(self._forecaster.watch, request, guest))
            return Done(request.id)
        if isinstance(request, Say) and chat.asks(request, "advice"):
            guest.note(await self._workers.run(await self.look(partial(advice_job, guest))))
            return Done(request.id)
        if isinstance(request, Say) and chat.asks(request, "odds"):
            # Worked out elsewhere and outside the lock, so that play goes on meanwhile.
            job = await self.look(partial(chat.odds_job, request, guest=guest))
            request = await self._workers.run(job)
        name = f"{guest.seat} {request.id}"

        def apply(scene: Scene, draft: Draft) -> Draft:
            if guest not in self._company.guests:
                raise NoEntry
            if name not in scene.inputs:
                draft.said.input = name
                requests.handle(request, scene, guest, draft)
            return draft

        draft = await self.change(apply, slow=not isinstance(request, Answer))
        if draft.notes:
            guest.note(draft.notes)
        return draft.reply or Done(request.id)

    async def change(self, act: Callable[[Scene, Draft], T], *, slow: bool = False) -> T:
        """Apply `act`, commit what it did, and show everyone.

        What may be slow runs on a thread, so that it holds up no other room.
        """
        async with self._lock:
            result = await self._apply(act, slow)
            if slow:
                self._company.show_news(await self._current())
                return result
        # Answers that queued up meanwhile go first, so that one update tells of them all.
        with suppress(GyojiError):  # this one is committed, whatever became of those
            await self.look(self._company.show_news)
        return result

    async def _apply(self, act: Callable[[Scene, Draft], T], slow: bool) -> T:
        for _ in range(_TRIES):
            scene, draft = await self._current(), Draft()
            with suppress(Outrun):
                result = await self._attempt(partial(act, scene, draft), scene, slow)
                await self._commit(scene, draft)
                return result
        raise Refused("table.refused.busy")

    async def _attempt(self, act: Callable[[], T], scene: Scene, slow: bool) -> T:
        if slow := slow or scene.is_heavy:
            self._company.show_news(scene)  # a countdown may be running
        try:
            with speaking(scene.match.game):
                return await asyncio.to_thread(act) if slow else act()
        except asyncio.CancelledError:
            self._scene = None  # the thread is still changing it
            raise
        except Exception:
            if scene.match_changed:
                self._scene = None
            raise

    async def _commit(self, scene: Scene, draft: Draft) -> None:
        if write := scene.to_write(draft):
            # Until the commit is through, the truth is what the database holds.
            self._scene = None
            await self._store.commit(write)
            scene.committed(draft)
            self._scene = scene
            self._company.follow(scene)

    async def catch_up(self, number: int | None = None) -> None:
        """Show what another server has committed, unless the room has change `number` already."""
        async with self._lock:
            if number is None or self._scene is None or self._scene.number < number:
                self._company.show(await self._load())

    async def _current(self) -> Scene:
        while self._scene is None:
            with suppress(Outrun):
                self._company.show(await self._load())
        return self._scene

    async def _load(self) -> Scene:
        scene, self._scene = self._scene, None
        stored = await self._store.load(self.id, after=scene.number if scene else 0)
        if stored is None:
            self.close()
            raise NoEntry
        if scene:
            scene.catch_up(stored)
        # On a thread, so that a long log holds up no other room.
        self._scene = scene = scene or await asyncio.to_thread(Scene, self.id, stored)
        await self._commit(scene, Draft())  # the open step may no longer run as it did
        return scene

    def close(self) -> None:
        self._scene = None
        for guest in self._company.disband():
            guest.expel()

    def halt(self) -> None:
        """The server is stopping. Guests are not expelled, since they will come back."""
        self._company.disband()
        for task in self._tasks:
            task.cancel()

    async def _time_up(self, rung: object) -> None:
        def expire(scene: Scene, draft: Draft) -> None:
            if self._clock.running == rung:
                self._clock.stop()
                scene.match.expire(held_seats(scene))

        await self.change(expire)

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        # Nobody asked, so there is nobody to refuse. The next input will meet the same cause.
        with suppress(GyojiError, Outrun, asyncio.CancelledError):
            task.result()
