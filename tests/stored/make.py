"""`python -m tests.stored.make` stores each game in mid-prompt, in a folder for today's format.

Run it once for each new format version. A released version's folder never changes.
"""

import asyncio
import gzip
import json
import tempfile
from pathlib import Path

from gyoji import Match
from gyoji.engine.game import game_ids
from gyoji.engine.storage.records import FORMAT_VERSION
from gyoji.table import protocol
from gyoji.table.storage.database import back_up
from tests.support.play import open_prompts
from tests.support.table import new_table, open_registry

FOLDER = Path(__file__).parent / f"v{FORMAT_VERSION}"


def stopped(match, inputs):
    return inputs >= 8 and bool(match.timeline.record.position.tape)


async def store(registry, game):
    made, table = await new_table(registry, game)
    room, inputs = registry.room(made.room), 0
    await table["gm"].do(protocol.Configure, protocol.Settings(countdown=None, odds=False))
    await table["gm"].say("S2d6 内緒")
    await table["p1"].say("よろしく", to=("gm",))
    match = await room.look(lambda state: state.match)
    while not stopped(match, inputs):
        seat, prompt = open_prompts(match)[0]
        await table[seat].do(protocol.Answer, prompt.id, match.suggest(seat, prompt.id))
        inputs += 1
    assert not match.over
    assert Match.load(match.save()).log("gm") == match.log("gm")
    (FOLDER / f"{game}.save.gz").write_bytes(gzip.compress(match.save(), mtime=0))
    lines = {seat: len(sitter.lines) for seat, sitter in table.items()}
    events = {seat: len(match.log(seat)) for seat in match.seats}
    return {"made": made._asdict(), "lines": lines, "events": events}


async def main():
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        async with open_registry(Path(scratch, "live")) as registry:
            rooms = {game: await store(registry, game) for game in game_ids()}
            back_up(registry.store.engine, Path(scratch, "copy"))
        (FOLDER / "rooms.db.gz").write_bytes(gzip.compress(Path(scratch, "copy").read_bytes()))
    (FOLDER / "rooms.json").write_text(json.dumps(rooms, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
