"""Tells the servers that share a PostgreSQL database who is connected to each of the others."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec import json
from sqlalchemy import Connection, delete, extract, func, insert, select

from gyoji.table.storage.schema import servers

SILENT_SECONDS = 10  # then a server counts as gone

type Online = Mapping[str, Mapping[str, int]]  # connections, by room and then by seat


def exchange(server: str, own: Online, connection: Connection) -> Online:
    """Note one server's connections, and give those of all the others."""
    now = extract("epoch", func.now())  # the database's clock, since the servers' may differ
    row = servers.c
    connection.execute(delete(servers).where((row.id == server) | (row.at < now - SILENT_SECONDS)))
    others = defaultdict[str, Counter[str]](Counter)
    for online in connection.scalars(select(row.online)):
        for room, seats in json.decode(online).items():
            others[room].update(seats)
    if own:
        connection.execute(insert(servers).values(id=server, online=json.encode(own), at=now))
    return dict(others)
