from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from gyoji.table.storage.database import connect
from tests.support.table import open_registry


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "部屋 100%.sqlite"
    return request.getfixturevalue("postgres")


@cache
def _empty_database():
    """Runs the migrations once, since they take longer than most tests."""
    with TemporaryDirectory() as folder:
        connect(str(path := Path(folder, "rooms.sqlite"))).dispose()
        return path.read_bytes()


@pytest.fixture
async def registry(tmp_path):
    (tmp_path / "rooms.sqlite").write_bytes(_empty_database())
    async with open_registry(tmp_path / "rooms.sqlite") as opened:
        yield opened
