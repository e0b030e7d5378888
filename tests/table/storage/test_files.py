"""The database as files: who can read them, and what happens when they go."""

import os
import sys

import pytest

from gyoji.errors import BadInput, Refused
from gyoji.table.protocol import Say
from gyoji.table.storage import database
from gyoji.table.storage.database import back_up, connect
from tests.support.table import new_table, open_registry, sit

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(sys.platform == "win32", reason="no modes, and an open file cannot go"),
]


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())}


async def test_a_new_database_its_folder_and_its_backup_are_private(tmp_path):
    folder = tmp_path / "new"
    async with open_registry(folder / "db") as registry:
        await new_table(registry)
        back_up(registry.store.engine, folder / "copy")
        files = dict.fromkeys(["db", "db-wal", "db-shm", "copy"], 0o600)
        assert modes(folder) == {"new": 0o700, **files}


@pytest.mark.parametrize("own_folder", [True, False])
async def test_older_files_become_private_but_no_other(tmp_path, monkeypatch, own_folder):
    db = tmp_path / "[a]"
    if own_folder:
        monkeypatch.setattr(database, "default_path", lambda: db)
    async with open_registry(db):
        for name in ("[a].v1.backup", "[a].txt"):
            (tmp_path / name).touch()
        for path in (tmp_path, *tmp_path.iterdir()):
            path.chmod(0o755 if path.is_dir() else 0o644)
        connect(str(db)).dispose()
        files = dict.fromkeys(["[a]", "[a]-wal", "[a]-shm", "[a].v1.backup"], 0o600)
        others = {tmp_path.name: 0o700 if own_folder else 0o755, "[a].txt": 0o644}
        assert modes(tmp_path) == files | others


async def test_a_backup_into_no_folder_is_refused(registry, tmp_path):
    with pytest.raises(BadInput, match="No such file"):
        back_up(registry.store.engine, tmp_path / "nowhere" / "copy")


@pytest.mark.parametrize("name", ["db", "db-wal"])
@pytest.mark.parametrize("replaced", [False, True])
async def test_no_input_is_taken_while_a_file_is_gone(tmp_path, name, replaced):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        away = (tmp_path / name).rename(tmp_path / "away")
        if replaced:
            (tmp_path / name).touch()
        assert "deleted or moved" in await table["p1"].refused(Say, "消える")
        with pytest.raises(Refused, match="deleted or moved"):
            await new_table(registry)
        away.replace(tmp_path / name)
        await table["p1"].say("残る")
    async with open_registry(tmp_path / "db") as registry:
        assert (await sit(registry, made, "p2")).texts == ["残る"]
