"""Hears, through PostgreSQL's LISTEN, of the changes that other servers commit."""

import threading
from collections.abc import Callable
from contextlib import suppress

import psycopg
from sqlalchemy import Engine

from gyoji.table.storage.store import CHANNEL

_PATIENCE = 0.5  # seconds between looks at `stop`, and before connecting again


def listen(engine: Engine, heard: Callable[[str, int], None], stop: threading.Event) -> None:
    """Report other servers' commits until stopped. A notice can be lost.

    It runs on a thread, since async psycopg refuses Windows' event loop.
    """
    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while not stop.is_set():
        with suppress(psycopg.OperationalError), psycopg.connect(address, autocommit=True) as line:
            line.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notice in line.notifies(timeout=_PATIENCE):
                    room, _, number = notice.payload.partition(" ")
                    if number.isdecimal():
                        heard(room, int(number))
        stop.wait(_PATIENCE)
