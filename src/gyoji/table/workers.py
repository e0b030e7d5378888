"""Other processes, for sums that would hold up every room."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from gyoji.errors import Refused
from gyoji.foresight.processes import process_pool


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    @property
    def pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # One core is left to the rooms.
            count = min(4, max(1, (os.cpu_count() or 1) - 1))
            self._pool = process_pool(count, "spawn")
        return self._pool

    async def run[T](self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, job)
        except BrokenExecutor:
            self.close()
            raise Refused("table.refused.busy") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
