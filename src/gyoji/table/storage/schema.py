"""The tables as they are today. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

metadata = MetaData()

# Rooms, library items and files each have an owner: a GM's id, or this.
HOST = ""

gms = Table(
    "gms",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("key_hash", String, nullable=False, unique=True),
    Column("guest", Boolean, nullable=False),  # made their own key, on an open server
    Column("most_rooms", Integer, nullable=False),
    Column("most_mib", Integer, nullable=False),
    Column("seen", Float, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("title", String, nullable=False),
    Column("setup", LargeBinary, nullable=False),
    Column("owner", String, nullable=False, server_default=HOST, index=True),
    Column("log_bytes", BigInteger, nullable=False, server_default="0"),
    Column("warned", Float),  # when it was last found idle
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
    Column("owner", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# Pictures and sounds, by the SHA-256 of their content.
files = Table(
    "files",
    metadata,
    Column("hash", String, primary_key=True),
    Column("type", String, nullable=False),
    Column("size", Integer, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("small_size", Integer, nullable=False),
    Column("whole", Boolean, nullable=False),  # false while its pieces are being written
)

file_pieces = Table(
    "file_pieces",
    metadata,
    Column("hash", ForeignKey("files.hash", ondelete="CASCADE"), primary_key=True),
    Column("copy", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("bytes", LargeBinary, nullable=False),
)

file_uses = Table(
    "file_uses",
    metadata,
    Column("owner", String, primary_key=True),
    Column("key", String, primary_key=True, index=True),
    Column("user", String, primary_key=True, index=True),
    Column("hash", ForeignKey("files.hash"), nullable=False, index=True),
    Column("at", Float, nullable=False),
)

# Who is connected to each server that shares the database.
servers = Table(
    "servers",
    metadata,
    Column("id", String, primary_key=True),
    Column("online", LargeBinary, nullable=False),
    Column("at", Float, nullable=False),
)
