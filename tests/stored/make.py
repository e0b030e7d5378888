"""`python -m tests.stored.make NAME` stores each sample in mid-prompt, in the folder NAME.

Run it once at each release, with a name that starts with "v". A released folder never changes.
"""

import asyncio
import gzip
import json
import sys
import tempfile
from pathlib import Path

from gyoji.engine.runtime.scenarios import samples
from gyoji.engine.storage.checkpoints import state_at
from gyoji.table import protocol
from gyoji.table.export.replay import replay_of
from gyoji.table.storage.database import back_up
from tests.stored.shapes import in_full
from tests.support.play import open_prompts
from tests.support.table import new_table, open_registry


def stopped(match, inputs):
    return inputs >= 14 and bool(match.timeline.record.position.tape)


async def play(registry, sample):
    """A room in mid-prompt. The dice are live, so a fight that ends too soon is played again."""
    made, table = await new_table(registry, sample)
    await table["gm"].say("S2d6 内緒")
    await table["p1"].say("よろしく", to=("gm",))
    state, inputs = await registry.room(made.room).look(lambda state: state), 0
    while not (state.match.over or stopped(state.match, inputs)):
        seat, prompt = open_prompts(state.match)[0]
        await table[seat].do(protocol.Answer, prompt.id, state.match.suggest(seat, prompt.id))
        inputs += 1
    return await play(registry, sample) if state.match.over else (made, table, state)


async def store(registry, sample, folder):
    made, table, state = await play(registry, sample)
    match, records = state.match, await registry.store.records(made.room, state.number)
    replays = {seat: replay_of(state, records, seat, opened=False) for seat in ("gm", "p1")}
    values = {
        "state": in_full(state_at(match.timeline.record.position.checkpoint, match.game.state)),
        "actions": {seat: sorted({s.upto for s in one.steps}) for seat, one in replays.items()},
    }
    (folder / f"{sample}.save.gz").write_bytes(gzip.compress(match.save(), mtime=0))
    (folder / f"{sample}.json.gz").write_bytes(gzip.compress(json.dumps(values).encode(), mtime=0))
    lines = {seat: len(sitter.lines) for seat, sitter in table.items()}
    events = {seat: len(match.log(seat)) for seat in match.seats}
    return {"made": made._asdict(), "lines": lines, "events": events}


async def main(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        async with open_registry(Path(scratch, "live")) as registry:
            rooms = {sample: await store(registry, sample, folder) for sample in samples()}
            back_up(registry.store.engine, Path(scratch, "copy"))
        (folder / "rooms.db.gz").write_bytes(gzip.compress(Path(scratch, "copy").read_bytes()))
    (folder / "rooms.json").write_text(json.dumps(rooms, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).parent / sys.argv[1]))
