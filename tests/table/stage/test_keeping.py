"""Who holds a file: a room, a draft or a library's item, and a backup."""

from base64 import b64encode

import pytest
from msgspec import json
from msgspec.structs import replace
from sqlalchemy import insert, update

from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.table.protocol import Voice
from gyoji.table.stage.keeping import kept
from gyoji.table.stage.media import checked
from gyoji.table.storage import schema
from gyoji.table.storage.database import back_up
from gyoji.table.storage.files import DRAFTS, Files
from gyoji.table.storage.library import Library
from tests.support.table import new_table, open_registry, sit
from tests.table.stage.test_files import picture, sound
from tests.table.stage.test_stage import bare

pytestmark = pytest.mark.anyio


def inline(path):
    return f"data:image/jpeg;base64,{b64encode(path.read_bytes()).decode()}"


async def content(files, key):
    file = await files.find(key)
    return file and b"".join([piece async for piece in files.read(file, "full", 0, file.size)])


async def test_a_drafts_file_passes_to_the_library_and_the_room_and_goes_with_the_last(
    db, tmp_path
):
    async with open_registry(db) as registry:
        files, library = Files(registry.store), Library(registry.store, "taiga")
        key, unused = [
            (await files.add(DRAFTS, checked(each(tmp_path)))).key for each in (picture, sound)
        ]
        data = bare("taiga") | {"stage": {"picture": key}}
        await library.save("scenario", "峠", data, overwrite=False)
        made = await registry.create(to_scenario(data))
        await registry.store.run(lambda c: c.execute(update(schema.file_uses).values(at=0)))
        await kept({}, files, DRAFTS)  # no draft has named either for a long time
        assert not await files.find(unused)
        await library.delete("scenario", "峠")
        assert await files.find(key)
        await registry.delete(made.room)
        assert not await files.find(key)


async def test_portraits_that_were_stored_inline_become_files(tmp_path):
    face = picture(tmp_path, "JPEG")
    voices = {
        "f1": Voice("#112233", inline(face)),
        "f2": Voice(portrait="data:image/png;base64,AA"),
    }
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        setup = json.encode(replace(await table["gm"].room.look(lambda s: s.setup), voices=voices))
        body = json.encode({"name": "雷電", "_extras": {"voice": voices["f1"]}})
        item = insert(schema.library).values(
            owner="", game="sumo", kind="sheet", name="雷電", body=body
        )
        await registry.store.run(lambda c: c.execute(update(schema.rooms).values(setup=setup)))
        await registry.store.run(lambda c: c.execute(item))
    async with open_registry(tmp_path / "db") as registry:
        files, now = Files(registry.store), (await sit(registry, made, "gm")).latest("voices")
        assert await content(files, now["f1"].portrait) == face.read_bytes()
        assert (now["f1"].colour, now["f2"].portrait) == ("#112233", "")
        assert b"data:" not in (await registry.store.setups())[made.room]
        saved = await Library(registry.store, "sumo").item("sheet", "雷電")
        assert await content(files, saved["_extras"]["voice"]["portrait"]) == face.read_bytes()


async def test_a_backup_has_the_files(tmp_path):
    music = sound(tmp_path, 3)
    async with open_registry(tmp_path / "db") as registry:
        key = (await Files(registry.store).add(DRAFTS, checked(music))).key
        back_up(registry.store.engine, tmp_path / "copy")
    async with open_registry(tmp_path / "copy") as restored:
        assert await content(Files(restored.store), key) == music.read_bytes()
