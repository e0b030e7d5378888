import gc
import multiprocessing
import os
import secrets
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings
from sqlalchemy import create_engine, make_url

# Without cached bytecode, each process that a test starts would compile everything again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)  # the usual 2,000 has the collector visit every module again and again
multiprocessing.set_forkserver_preload(["__main__", "tests.support.preloaded"])

pytest.register_assert_rewrite("tests.support")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The engine's own tests play the example game, registered as its installation would register it.
_EXAMPLE = Path(__file__).parents[1] / "examples/sumo"
_site = tempfile.TemporaryDirectory()


def pytest_configure():
    project = tomllib.loads((_EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    info = Path(_site.name, "gyoji_sumo-1.dist-info")
    info.mkdir()
    games = (f"{name} = {home}" for name, home in project["entry-points"]["gyoji.games"].items())
    (info / "entry_points.txt").write_text("\n".join(["[gyoji.games]", *games]), "utf-8")
    (info / "METADATA").write_text("Name: gyoji-sumo\nVersion: 1\n", "utf-8")
    sys.path += [_site.name, str(_EXAMPLE)]


def pytest_xdist_auto_num_workers(config):
    """Run named files in one process, where they start sooner and a debugger works.

    The whole suite gets a worker more than there are cores, since one often waits for a page.
    """
    return 0 if config.args_source == config.ArgsSource.ARGS else os.process_cpu_count() + 1


def pytest_unconfigure():
    _site.cleanup()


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


@pytest.fixture
def anyio_backend():
    return "asyncio"
