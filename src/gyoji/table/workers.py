"""Other processes and threads, for work that would hold up every room.

Work is done for a party, such as a room. A party has one job in hand at a time, and its next goes
behind those of the others, so however much it asks for, it takes one worker.
"""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from importlib import import_module

from gyoji.errors import Refused
from gyoji.foresight.processes import process_pool

MOST_JOBS_A_PARTY = 64


def _load_rules() -> None:
    import_module("gyoji.table.chat.rolls")


class Turns:
    """Lets each party do one thing at a time, and bounds its queue."""

    def __init__(self) -> None:
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._jobs = Counter[str]()

    def is_busy(self, party: str) -> bool:
        return party in self._jobs

    @asynccontextmanager
    async def of(self, party: str) -> AsyncIterator[None]:
        if self._jobs[party] >= MOST_JOBS_A_PARTY:
            raise Refused("table.refused.pace")
        self._jobs[party] += 1
        try:
            async with self._locks[party]:
                yield
        finally:
            self._jobs[party] -= 1
            if not self._jobs[party]:
                del self._jobs[party], self._locks[party]


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._has_spare = False
        self._processes, self._threads = Turns(), Turns()

    @property
    def pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # One core is left to the rooms, but one busy party must leave a worker to the rest.
            count = min(4, max(2, (os.cpu_count() or 1) - 1))
            self._pool = process_pool(count, "spawn")
        return self._pool

    async def run[T](self, party: str, job: Callable[[], T]) -> T:
        """Do a job in another process."""
        if self._processes.is_busy(party):
            self._start_spare()
        async with self._processes.of(party):
            try:
                return await asyncio.get_running_loop().run_in_executor(self.pool, job)
            except BrokenExecutor:
                self.close()
                raise Refused("table.refused.busy") from None

    def _start_spare(self) -> None:
        """Start another worker before a second party needs it, since that takes a second or so."""
        if not self._has_spare:
            self._has_spare = True
            with suppress(BrokenExecutor):
                self.pool.submit(_load_rules)

    async def on_thread[T](self, party: str, job: Callable[[], T]) -> T:
        """Do a job that needs this process's objects."""
        async with self._threads.of(party):
            return await asyncio.to_thread(job)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool, self._has_spare = None, False
