"""What any release has stored, every later one opens whole and plays to its end."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gyoji import Match
from gyoji.engine.storage.records import FORMAT_VERSION
from gyoji.table import protocol
from gyoji.table.rooms.registry import NewRoom
from gyoji.table.storage import database
from tests.support.play import open_prompts
from tests.support.script import assert_sound
from tests.support.table import open_registry, sit_all

HERE = Path(__file__).parent
STORED = [
    pytest.param(path.parent, game, room, id=f"{path.parent.name}-{game}")
    for path in sorted(HERE.glob("v*/rooms.json"))
    for game, room in json.loads(path.read_text("utf-8")).items()
]


def unpacked(folder, tmp_path):
    path = tmp_path / "rooms.sqlite"
    path.write_bytes(gzip.decompress((folder / "rooms.db.gz").read_bytes()))
    return path


def test_todays_format_is_among_the_stored_ones():
    assert (HERE / f"v{FORMAT_VERSION}/rooms.json").exists()


@pytest.mark.parametrize(("folder", "game", "room"), STORED)
def test_a_save_opens_undoes_and_plays_to_its_end(folder, game, room):
    match = Match.load(gzip.decompress((folder / f"{game}.save.gz").read_bytes()))
    for seat, events in room["events"].items():
        assert len(match.log(seat)) >= events
    match.undo()
    while not match.over:
        seat, prompt = open_prompts(match)[0]
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
        assert_sound(match)


@pytest.mark.anyio
@pytest.mark.parametrize(("folder", "game", "room"), STORED)
async def test_a_room_opens_with_its_seats_and_its_log_and_plays_on(folder, game, room, tmp_path):
    async with open_registry(unpacked(folder, tmp_path)) as registry:
        table = await sit_all(registry, NewRoom(**room["made"]))
        for seat, lines in room["lines"].items():
            assert len(table[seat].lines) >= lines
            assert ("S2d6 内緒" in table[seat].texts) == (seat == "gm")
        await table["gm"].do(protocol.UseControl, "pass_for_all")
        assert any(sitter.latest("prompts") for sitter in table.values())


@pytest.mark.parametrize("ending", ["", "; raise OSError('the disk is full')"])
def test_a_migration_comes_after_a_backup_and_is_all_or_nothing(tmp_path, monkeypatch, ending):
    path, today = unpacked(HERE / f"v{database.VERSION}", tmp_path), database.VERSION
    scripts = shutil.copytree(database._MIGRATIONS, tmp_path / "migrations")
    (scripts / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '{today + 1}', '{today}'\n"
        f"def upgrade(): op.drop_table('library'){ending}\n"
    )
    monkeypatch.setattr(database, "_MIGRATIONS", scripts)
    monkeypatch.setattr(database, "VERSION", today + 1)

    def has_library(file):
        with closing(sqlite3.connect(file)) as connection:
            return ("library",) in connection.execute("SELECT name FROM sqlite_master").fetchall()

    if ending:
        with pytest.raises(database.BadInput, match="disk is full"):
            database.connect(str(path))
    else:
        database.connect(str(path)).dispose()
    assert has_library(path) == bool(ending)
    assert has_library(f"{path}.v{today}.backup")
