"""Runs the work that anyone can ask for as one party's, so that a flood of it holds up no room."""

from collections.abc import Callable

from gyoji.table.workers import Workers

_WORKERS = Workers()


async def for_visitor[T](work: Callable[[], T]) -> T:
    return await _WORKERS.on_thread("visitors", work)
