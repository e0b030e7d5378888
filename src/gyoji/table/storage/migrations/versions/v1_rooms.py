"""Rooms, their changes, and the host's library."""

from alembic import op
from sqlalchemy import Column, Float, ForeignKey, Integer, LargeBinary, String

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rooms",
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("title", String, nullable=False),
        Column("setup", LargeBinary, nullable=False),
    )
    op.create_table(
        "changes",
        Column("room", String, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("at", Float, nullable=False),
        Column("said", LargeBinary, nullable=False),
        Column("events", LargeBinary),
        Column("record", LargeBinary),
    )
    op.create_table(
        "library",
        Column("game", String, primary_key=True),
        Column("kind", String, primary_key=True),
        Column("name", String, primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
