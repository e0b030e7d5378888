"""Files, shared presence, and an owner for everything. What is stored becomes the host's."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, String

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _add_files()
    _add_owners()
    op.create_table(
        "servers",
        Column("id", String, primary_key=True),
        Column("online", LargeBinary, nullable=False),
        Column("at", Float, nullable=False),
    )


def _add_files() -> None:
    op.create_table(
        "files",
        Column("hash", String, primary_key=True),
        Column("type", String, nullable=False),
        Column("size", Integer, nullable=False),
        Column("width", Integer, nullable=False),
        Column("height", Integer, nullable=False),
        Column("small_size", Integer, nullable=False),
        Column("whole", Boolean, nullable=False),
    )
    op.create_table(
        "file_pieces",
        Column("hash", String, ForeignKey("files.hash", ondelete="CASCADE"), primary_key=True),
        Column("copy", String, primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("bytes", LargeBinary, nullable=False),
    )
    op.create_table(
        "file_uses",
        Column("owner", String, primary_key=True),
        Column("key", String, primary_key=True, index=True),
        Column("user", String, primary_key=True, index=True),
        Column("hash", String, ForeignKey("files.hash"), nullable=False, index=True),
        Column("at", Float, nullable=False),
    )


def _add_owners() -> None:
    op.create_table(
        "gms",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("key_hash", String, nullable=False, unique=True),
        Column("guest", Boolean, nullable=False),
        Column("most_rooms", Integer, nullable=False),
        Column("most_mib", Integer, nullable=False),
        Column("seen", Float, nullable=False),
    )
    op.add_column("rooms", Column("owner", String, nullable=False, server_default=""))
    op.add_column("rooms", Column("log_bytes", BigInteger, nullable=False, server_default="0"))
    op.add_column("rooms", Column("warned", Float))
    op.create_index("ix_rooms_owner", "rooms", ["owner"])
    op.execute(
        "UPDATE rooms SET log_bytes = (SELECT coalesce(sum(length(said)"
        " + coalesce(length(events), 0) + coalesce(length(record), 0)), 0)"
        " FROM changes WHERE changes.room = rooms.id)"
    )
    # SQLite cannot change a primary key in place.
    op.create_table(
        "owned",
        Column("owner", String, primary_key=True),
        Column("game", String, primary_key=True),
        Column("kind", String, primary_key=True),
        Column("name", String, primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
    op.execute("INSERT INTO owned SELECT '', game, kind, name, body FROM library")
    op.drop_table("library")
    op.rename_table("owned", "library")
