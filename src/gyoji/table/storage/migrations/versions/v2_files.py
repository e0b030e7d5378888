"""Pictures and sounds."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, String

revision = "2"
down_revision = "1"


def upgrade() -> None:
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
        Column("key", String, primary_key=True),
        Column("user", String, primary_key=True, index=True),
        Column("hash", String, ForeignKey("files.hash"), nullable=False, index=True),
        Column("at", Float, nullable=False),
    )
