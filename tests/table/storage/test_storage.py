import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from gyoji.errors import BadInput
from gyoji.table import protocol
from gyoji.table.rooms.room import NoEntry
from gyoji.table.storage.database import back_up, connect
from gyoji.table.storage.schema import metadata
from tests.support.table import new_table, open_registry, sit, sit_all

pytestmark = pytest.mark.anyio


async def test_a_room_opens_again_as_it_was_and_can_still_undo(db):
    async with open_registry(db) as registry:
        made, before = await new_table(registry)
        await before["p1"].answer(3)
        await before["p2"].answer(2, id="sent-twice")
        await before["p1"].say("S1d6 ないしょ\0")
    async with open_registry(db) as registry:
        after = await sit_all(registry, made)
        for seat, sitter in after.items():
            assert sitter.lines == before[seat].lines
            for part in ("prompts", "changeable", "seats"):
                assert sitter.latest(part) == before[seat].latest(part)
        await after["p2"].do(protocol.Answer, "long closed", 2, id="sent-twice")
        await after["gm"].do(protocol.UseControl, "undo")
        assert after["p2"].latest("prompts")
        assert after["p1"].latest("changeable")[0].answered == [3]


async def test_two_servers_cannot_both_write_the_next_change(db):
    async with open_registry(db) as first, open_registry(db) as second:
        made, table = await new_table(first)
        elsewhere = await sit(second, made, "p2")
        await asyncio.gather(table["p1"].answer(1), elsewhere.answer(2))
        await table["p3"].answer(3)
        await table["gm"].answer(1)
        assert sum("の押し" in line for line in table["gm"].texts) == 4


async def test_a_server_hears_what_another_commits(postgres):
    async with open_registry(postgres) as first, open_registry(postgres) as second:
        made, table = await new_table(first)
        elsewhere = await sit(second, made, "p2")
        await table["p1"].say("聞こえますか")
        await elsewhere.until(lambda: elsewhere.texts == ["聞こえますか"])
        await first.delete(made.room)
        await elsewhere.until(lambda: elsewhere.expelled)


async def test_presence_counts_every_servers_connections(postgres, monkeypatch):
    monkeypatch.setattr("gyoji.table.rooms.registry._POLL_SECONDS", 0.05)
    async with open_registry(postgres) as first:
        made, _ = await new_table(first)
        here = await sit(first, made, "p1")
        before = here.latest("online")
        async with open_registry(postgres) as second:
            there = await sit(second, made, "p2")
            both = before | {"p2": before["p2"] + 1}
            await here.until(lambda: here.latest("online") == both)
            await there.until(lambda: there.latest("online") == both)
            assert second.room(made.room).is_online("gm")
        # The second has gone without a word.
        monkeypatch.setattr("gyoji.table.storage.presence.SILENT_SECONDS", 0.2)
        await here.until(lambda: here.latest("online") == before)


async def test_a_deleted_room_leaves_nothing(db):
    async with open_registry(db) as registry:
        made, table = await new_table(registry)
        await registry.delete(made.room)
        assert table["p1"].expelled
        assert (
            await registry.store.run(lambda c: c.scalar(text("SELECT count(*) FROM changes"))) == 0
        )
        with pytest.raises(NoEntry):
            await sit(registry, made, "p1")


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = ON", "readonly"), ("max_page_count = 1", "full")]
)
async def test_a_disk_that_takes_nothing_refuses_the_input_and_keeps_the_room(
    registry, pragma, cause
):
    _, table = await new_table(registry)
    await table["p1"].say("あ" * 1000)

    def spoil(connection):
        connection.exec_driver_sql(f"PRAGMA {pragma}")

    event.listen(registry.store.engine, "begin", spoil)
    sent = len(table["p2"].sent)
    assert cause in await table["p1"].refused(protocol.Say, "𠮷" * 2000)
    assert len(table["p2"].sent) == sent

    event.remove(registry.store.engine, "begin", spoil)
    registry.store.engine.dispose()
    await table["p1"].answer(1)
    assert table["p2"].texts == ["あ" * 1000]


def test_the_migrations_build_todays_schema(db):
    engine = connect(str(db))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_newer_database_is_refused(db):
    engine = connect(str(db))
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '99'"))
    engine.dispose()
    with pytest.raises(BadInput, match="newer Gyoji"):
        connect(str(db))


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("メモ" * 100, "utf-8")
    with pytest.raises(BadInput, match="not a database"):
        connect(str(path))
    assert path.read_text("utf-8") == "メモ" * 100


async def test_a_backup_of_a_live_database_has_its_last_commit_and_no_token(registry, tmp_path):
    made, table = await new_table(registry)
    await table["p1"].say("最後の一言")
    copy = tmp_path / "copy.sqlite"
    back_up(registry.store.engine, copy)
    with pytest.raises(BadInput, match="exists already"):
        back_up(registry.store.engine, copy)
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert not any(token.encode() in copy.read_bytes() for token in made.tokens.values())
    async with open_registry(copy) as restored:
        assert (await sit(restored, made, "p2")).texts == ["最後の一言"]
