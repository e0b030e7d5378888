"""Other processes and threads, for work that would hold up every room.

Work is done for a party, such as a room. A party has one job in hand at a time, and its next goes
behind those of the others, so however much it asks for, it takes one worker.
"""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager

from gyoji.errors import Refused
from gyoji.foresight.processes import process_pool

MOST_JOBS_A_PARTY = 64


class Turns:
    """Lets each party do one thing at a time, and bounds its queue."""

    def __init__(self) -> None:
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._jobs = Counter[str]()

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
        async with self._processes.of(party):
            try:
                return await asyncio.get_running_loop().run_in_executor(self.pool, job)
            except BrokenExecutor:
                self.close()
                raise Refused("table.refused.busy") from None

    async def on_thread[T](self, party: str, job: Callable[[], T]) -> T:
        """Do a job that needs this process's objects."""
        async with self._threads.of(party):
            return await asyncio.to_thread(job)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
