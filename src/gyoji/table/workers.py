"""Other processes, for sums that would hold up every room."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from gyoji.errors import Refused

T = TypeVar("T")


def _follow_parent() -> None:
    """A worker ends with the server, also when that is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    @property
    def pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # One core is left to the rooms.
            count = min(4, max(1, (os.cpu_count() or 1) - 1))
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(count, context, _follow_parent)
        return self._pool

    async def run(self, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, job)
        except BrokenExecutor:
            self.close()
            raise Refused("table.refused.busy") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
