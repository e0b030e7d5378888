import pytest

from tests.support.table import open_registry


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "部屋 100%.sqlite"
    return request.getfixturevalue("postgres")


@pytest.fixture
async def registry(tmp_path):
    async with open_registry(tmp_path / "rooms.sqlite") as opened:
        yield opened
