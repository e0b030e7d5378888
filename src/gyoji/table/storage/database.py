"""Opens a database and brings it up to this release's version."""

import glob
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import ConnectionPoolEntry

from gyoji.errors import BadInput, Refused

VERSION = 2
_MIGRATIONS = Path(__file__).with_name("migrations")
_UPGRADE_LOCK = 0x6779_6F6A


def default_path() -> Path:
    return user_data_path("gyoji", appauthor=False) / "rooms.sqlite"


def connect(where: str) -> Engine:
    """Open the database at a file's path or a `postgresql://` address."""
    try:
        engine = _postgres(where) if "://" in where else _sqlite(Path(where).expanduser())
        _upgrade(engine)
        if engine.name == "sqlite":
            _make_private(Path(str(engine.url.database)))
    except (SQLAlchemyError, sqlite3.Error, OSError, ValueError) as error:
        raise BadInput("table.database.unusable", cause=cause_of(error)) from None
    return engine


@contextmanager
def sole_server(where: str) -> Iterator[None]:
    """Refuse to serve an SQLite file that another server has, as neither would hear the other."""
    if "://" in where:
        yield
        return
    path = Path(where).expanduser().resolve()
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        held = FileLock(f"{path}.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise BadInput("table.database.in_use", path=str(path)) from None
    except OSError as error:
        raise BadInput("table.database.unusable", cause=cause_of(error)) from None
    with held:
        yield


def cause_of(error: Exception) -> str:
    """Give the driver's own words, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _postgres(address: str) -> Engine:
    url = make_url(address)
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise BadInput("table.database.kind", kind=url.get_backend_name())
    try:
        url = url.set(drivername="postgresql+psycopg")
        # PgBouncer hands each transaction to any connection, where a prepared statement is unknown.
        unprepared = {"prepare_threshold": None}
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=unprepared)
    except ImportError:
        raise BadInput("table.database.extra") from None


def _sqlite(path: Path) -> Engine:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    path = path.resolve()
    if not path.exists():
        path.touch(0o600)  # SQLite gives its side files the same mode
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    # One statement for many rows: the store's thread waits for the interpreter after each.
    engine.dialect.use_insertmanyvalues_wo_returning = True

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, record: ConnectionPoolEntry) -> None:
        # The driver would not begin a transaction for a migration, so `begin` below does it.
        connection.isolation_level = None
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("PRAGMA schema_version")  # the first read opens the log beside the file
        record.info["files"] = _identities(path)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # SQLite would go on writing to a deleted file, and all of that would be lost.
        if connection.info["files"] != _identities(path):
            raise Refused("table.database.gone")
        connection.exec_driver_sql("BEGIN")

    return engine


def _identities(path: Path) -> list[int | None]:
    """Tell which files now have the names of a database and its write-ahead log."""
    return [file.stat().st_ino if file.exists() else None for file in (path, Path(f"{path}-wal"))]


def _make_private(path: Path) -> None:
    """Close a database, its side files, its backups and Gyoji's own folder to other users."""
    name = glob.escape(path.name)
    beside = (f for end in ("-wal", "-shm", ".v*.backup") for f in path.parent.glob(name + end))
    own_folder = [path.parent] if path.parent == default_path().parent.resolve() else []
    for each in (path, *beside, *own_folder):
        with suppress(OSError):  # another user's file, or a disk that has no modes
            each.chmod(each.stat().st_mode & 0o700)


def _upgrade(engine: Engine) -> None:
    with engine.connect() as connection:
        found = _version(connection)
    if found > VERSION:
        raise BadInput("table.database.newer", version=found, newest=VERSION)
    if found == VERSION:
        return
    if found and engine.name == "sqlite":
        copy = Path(f"{engine.url.database}.v{found}.backup")
        copy.unlink(missing_ok=True)  # from an upgrade that failed, and so changed nothing
        back_up(engine, copy)

    from alembic import command
    from alembic.config import Config

    with engine.begin() as connection:
        if engine.name == "postgresql":
            connection.execute(text(f"SELECT pg_advisory_xact_lock({_UPGRADE_LOCK})"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, str(VERSION))


def _version(connection: Connection) -> int:
    if not inspect(connection).has_table("alembic_version"):
        return 0
    return int(connection.scalar(text("SELECT version_num FROM alembic_version")) or 0)


def back_up(engine: Engine, copy: Path) -> None:
    """Copy the database to a new, private file. Safe while a server runs, as `cp` is not."""
    if engine.name != "sqlite":
        raise BadInput("table.database.pg_dump")
    if copy.exists():
        raise BadInput("table.database.exists", path=str(copy))
    try:
        copy.touch(0o600)
        with closing(engine.raw_connection()) as connection:
            connection.cursor().execute("VACUUM INTO ?", (str(copy),))
    except (sqlite3.Error, OSError) as error:
        with suppress(OSError):
            copy.unlink()
        raise BadInput("table.database.unusable", cause=cause_of(error)) from None
