import os
import secrets

import pytest
from sqlalchemy import create_engine, make_url

from tests.support.table import open_hall


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def postgres():
    """A new database on the server that GYOJI_TEST_POSTGRES names."""
    address = os.environ.get("GYOJI_TEST_POSTGRES")
    if not address:
        why = "no PostgreSQL: set GYOJI_TEST_POSTGRES to a server's address, as .ci/run does"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    url, name = make_url(address), f"gyoji_{secrets.token_hex(6)}"
    admin = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "部屋 100%.sqlite"
    return request.getfixturevalue("postgres")


@pytest.fixture
async def hall(tmp_path):
    async with open_hall(tmp_path / "rooms.sqlite") as opened:
        yield opened
