"""The tables as they are today. A change here needs a migration."""

from sqlalchemy import Column, Float, ForeignKey, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("title", String, nullable=False),
    Column("setup", LargeBinary, nullable=False),
)

# One row for each input. The key is the version check: two writers cannot both add number n.
changes = Table(
    "changes",
    metadata,
    Column("room", ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", Float, nullable=False),
    Column("said", LargeBinary, nullable=False),
    # These two are null where the match did not change.
    Column("events", LargeBinary),
    Column("record", LargeBinary),
)

library = Table(
    "library",
    metadata,
    Column("game", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)
