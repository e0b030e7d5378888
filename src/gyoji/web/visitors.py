"""Runs the work that anyone can ask for on one thread, so that a flood of it holds up no room."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_THREAD = ThreadPoolExecutor(1, "visitors")


async def for_visitor[T](work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
