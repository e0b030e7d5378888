"""The host's key, which is kept so that the lobby's link outlasts a restart."""

import os
from pathlib import Path

from sqlalchemy import Engine

from gyoji.errors import BadInput
from gyoji.table.rooms.setup import new_token


def host_key(database: Engine) -> str:
    """Give the key from the environment, or else the one beside an SQLite file, or a new one."""
    if given := os.environ.get("GYOJI_HOST_KEY"):
        return given
    if database.name != "sqlite":
        return new_token()
    file = Path(f"{database.url.database}.key")
    try:
        file.touch(0o600)
        file.chmod(0o600)  # a copy may have come with a wider mode
        if not (key := file.read_text("utf-8-sig").strip()):
            file.write_text(key := new_token(), "utf-8")
    except (OSError, UnicodeError) as error:
        raise BadInput("web.refused.key_file", path=str(file), cause=str(error)) from None
    return key
