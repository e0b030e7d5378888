"""What each owner stores, and how much a GM may. A refusal undoes the transaction that it is in."""

from sqlalchemy import Connection, func, select, update

from gyoji.errors import Refused
from gyoji.table.storage.schema import HOST, changes, file_uses, files, gms, library, rooms

_CHANGES_A_COUNT = 50  # so that an input need not update its room's row
_PLAY_GOES_ON_TO = 2  # times the quota, so that one large upload does not stop a game


def bytes_of(connection: Connection, owner: str) -> int:
    held = select(file_uses.c.hash).where(file_uses.c.owner == owner)
    sums = (
        select(func.sum(rooms.c.log_bytes + func.length(rooms.c.setup))).filter_by(owner=owner),
        select(func.sum(func.length(library.c.body))).filter_by(owner=owner),
        select(func.sum(files.c.size + files.c.small_size)).where(files.c.hash.in_(held)),
    )
    return sum(int(connection.scalar(each) or 0) for each in sums)


def require_space(connection: Connection, owner: str, times: int = 1) -> None:
    """Refuse if a GM now stores more than their quota."""
    if owner == HOST:
        return
    most = connection.scalar(select(gms.c.most_mib).where(gms.c.id == owner)) or 0
    if bytes_of(connection, owner) > (times * most) << 20:
        raise Refused("table.quota.bytes", most=most)


def require_another_room(connection: Connection, owner: str) -> None:
    """Refuse if a GM may not make one more room."""
    if owner == HOST:
        return
    # Locked, so that two servers cannot both make the last one.
    quota = select(gms.c.most_rooms).where(gms.c.id == owner).with_for_update()
    most = connection.scalar(quota) or 0
    if (connection.scalar(select(func.count()).where(rooms.c.owner == owner)) or 0) >= most:
        raise Refused("table.quota.rooms", most=most)
    require_space(connection, owner)


def count_change(connection: Connection, room: str, number: int) -> None:
    """Add to a room's size, at its first change and now and then after it."""
    if number % _CHANGES_A_COUNT != 1:
        return
    row = changes.c
    said, events, record = (
        func.coalesce(func.length(each), 0) for each in (row.said, row.events, row.record)
    )
    since = row.room == room, row.number > number - _CHANGES_A_COUNT, row.number <= number
    added = select(func.sum(said + events + record)).where(*since).scalar_subquery()
    grown = update(rooms).where(rooms.c.id == room).values(log_bytes=rooms.c.log_bytes + added)
    owner = connection.execute(grown.returning(rooms.c.owner)).scalar_one()
    require_space(connection, owner, _PLAY_GOES_ON_TO)
