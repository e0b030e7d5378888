"""What any release has stored, every later one opens whole and plays to its end."""

import gzip
import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from gyoji import Match
from gyoji.engine.storage.checkpoints import state_at
from gyoji.table import protocol
from gyoji.table.export.replay import replay_of
from gyoji.table.export.text import text_file
from gyoji.table.rooms.registry import NewRoom
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage import database
from tests.stored.moved import moved
from tests.stored.shapes import in_full, shapes
from tests.support.play import open_prompts
from tests.support.script import assert_sound
from tests.support.table import open_registry, sit_all
from tests.support.words import strict

HERE = Path(__file__).parent
STORED = [
    pytest.param(path.parent, sample, room, id=f"{path.parent.name}-{sample}")
    for path in sorted(HERE.glob("v*/rooms.json"))
    for sample, room in json.loads(path.read_text("utf-8")).items()
]
WITH_VALUES = [case for case in STORED if (case.values[0] / f"{case.values[1]}.json.gz").exists()]


def saved(folder, sample):
    return Match.load(gzip.decompress((folder / f"{sample}.save.gz").read_bytes()))


def expected(folder, sample):
    """What the release that stored the sample said of it."""
    return json.loads(gzip.decompress((folder / f"{sample}.json.gz").read_bytes()))


def leaves(value, path=""):
    if isinstance(value, dict | list) and value:
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {p: v for key, inner in items for p, v in leaves(inner, f"{path}.{key}").items()}
    return {path: value}


def unpacked(folder, tmp_path):
    path = tmp_path / "rooms.sqlite"
    path.write_bytes(gzip.decompress((folder / "rooms.db.gz").read_bytes()))
    return path


@pytest.mark.parametrize(("name", "shape"), shapes().items(), ids=shapes())
def test_no_stored_shape_changes_without_an_upgrade(name, shape):
    """After adding the upgrade, run `python -m tests.stored.shapes`."""
    assert shape.splitlines() == (HERE / f"shapes/{name}.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize(("folder", "sample", "room"), WITH_VALUES)
def test_a_save_keeps_every_value_and_its_upgrades_leave_none_to_a_default(folder, sample, room):
    match = saved(folder, sample)
    checkpoint = match.timeline.record.position.checkpoint
    state = state_at(checkpoint, match.game.state)
    values = leaves(in_full(state))
    for path, value in leaves(expected(folder, sample)["state"]).items():
        for today in moved(match.game.id, path):
            assert values[today] == value, path
    stored = json.loads(zlib.decompress(checkpoint))
    assert set(leaves(json.loads(msgspec.json.encode(state)))) <= set(leaves(stored))


@pytest.mark.parametrize(("folder", "sample", "room"), STORED)
def test_a_save_opens_undoes_and_plays_to_its_end(folder, sample, room):
    match = saved(folder, sample)
    assert_sound(match)
    assert not match.timeline.record.position.halted
    for seat, events in room["events"].items():
        strict(match.game).render([event.label() for event in match.log(seat)])
        assert len(match.log(seat)) >= events
    match.timeline.record = msgspec.structs.replace(match.timeline.record, seed=1)
    match.undo()
    assert_sound(match)
    match.control("gm", "hand_to_bot", fighters=[f.id for f in match.known("gm").fighters])
    while not match.over:
        seat, prompt = open_prompts(match)[0]
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
        assert_sound(match)


@pytest.mark.anyio
@pytest.mark.parametrize(("folder", "sample", "room"), STORED)
async def test_a_room_opens_with_its_seats_and_its_log_and_plays_on(folder, sample, room, tmp_path):
    async with open_registry(unpacked(folder, tmp_path)) as registry:
        table = await sit_all(registry, NewRoom(**room["made"]))
        for seat, lines in room["lines"].items():
            assert len(table[seat].lines) >= lines
            assert ("S2d6 内緒" in table[seat].texts) == (seat == "gm")
        assert any(sitter.latest("prompts") for sitter in table.values())
        await table["gm"].do(protocol.UseControl, "pass_for_all")
        assert_sound(await table["gm"].room.look(lambda state: state.match))


@pytest.mark.anyio
@pytest.mark.parametrize(("folder", "sample", "room"), WITH_VALUES)
async def test_a_rooms_text_log_and_replay_have_every_action(folder, sample, room, tmp_path):
    async with open_registry(unpacked(folder, tmp_path)) as registry:
        stored = await registry.store.load(room["made"]["room"], 0)
        records = await registry.store.records(room["made"]["room"], stored.changes[-1].number)
    state = RoomState("", stored)
    words = strict(state.match.game)
    for seat, actions in expected(folder, sample)["actions"].items():
        text = text_file(stored, seat, False, "ja")
        assert all(
            words.say(event, "ja").split("\n")[0] in text
            for event in state.match.log(seat)[: room["events"][seat]]
        )
        replay = replay_of(state, records, seat, opened=False)
        assert set(actions) <= {step.upto for step in replay.steps}


@pytest.mark.parametrize("ending", ["", "; raise OSError('the disk is full')"])
def test_a_migration_comes_after_a_backup_and_is_all_or_nothing(tmp_path, monkeypatch, ending):
    path, today = unpacked(HERE / "v1", tmp_path), database.VERSION
    database.connect(str(path)).dispose()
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
