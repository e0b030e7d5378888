"""A room with a long match behind it, written straight into the database."""

import asyncio

from msgspec import json, toml

from gyoji import Match
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.storage import saves
from gyoji.table.rooms.state import Said
from gyoji.table.storage.store import Write
from tests.support.play import open_prompts, random_answer


async def long_match(registry, data, inputs, rng):
    """Every seat answers at random. When the fight is over, the party plays it again."""
    made = await registry.create(to_scenario(data))
    room = registry.room(made.room)
    first, saved = await room.look(lambda state: (state.number + 1, state.match.save()))
    match, writes = Match.load(saved), []
    for number in range(first, first + inputs):
        told = len(match.timeline.log)
        if match.over:
            match.control("gm", "next_scenario", written=toml.encode(data).decode())
        else:
            seat, prompt = rng.choice(open_prompts(match))
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))
        change = saves.change(match.timeline, told)
        writes.append(Write(made.room, number, json.encode(Said()), change))
    await asyncio.gather(*map(registry.store.commit, writes))
    return made._asdict()
