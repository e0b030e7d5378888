"""Rooms in this process, with seeded dice, whose connections keep all that they are sent."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

from msgspec import UNSET
from msgspec.structs import replace

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.table import protocol
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.rooms.setup import hashed
from gyoji.table.storage.database import connect
from gyoji.table.storage.store import Store
from gyoji.table.sync.connection import Connection
from gyoji.table.workers import Workers
from tests.support.server import SEED
from tests.support.words import strict

_ids = count()


class SharedWorkers(Workers):
    """Has the same processes in every test, since each takes a second to start."""

    _lender = Workers()

    @property
    def pool(self):
        return self._lender.pool


@asynccontextmanager
async def open_registry(db, pace=1000, seed=SEED):
    registry = RoomRegistry(Store(connect(str(db))), pace)
    registry.seed, registry.workers = seed, SharedWorkers()
    async with registry.running():
        yield registry


class Sitter:
    def __init__(self, room, seat, token):
        self.room, self.sent, self.expelled = room, [], False
        self.connection = Connection(seat, "ja", self.sent.append, self._expel, hashed(token))

    def _expel(self):
        self.expelled = True

    def latest(self, part):
        return next(getattr(u, part) for u in reversed(self.sent) if getattr(u, part) is not UNSET)

    @property
    def lines(self):
        start = max(at for at, update in enumerate(self.sent) if update.fresh_log)
        return [line for update in self.sent[start:] for line in update.lines]

    @property
    def texts(self):
        return [self.read(line.text) for line in self.lines]

    def read(self, text, lang="ja"):
        return self.words.say(text, lang)

    async def ask(self, kind, *fields, id=None, **named):
        return await self.room.handle(
            self.connection, kind(*fields, id=id or f"r{next(_ids)}", **named)
        )

    async def do(self, kind, *fields, **named):
        reply = await self.ask(kind, *fields, **named)
        assert isinstance(reply, protocol.Done), self.read(reply.text, "en")
        return reply

    async def refused(self, kind, *fields, **named):
        """The refusal, in English."""
        reply = await self.ask(kind, *fields, **named)
        assert isinstance(reply, protocol.Refusal)
        return self.read(reply.text, "en")

    async def answer(self, value, **named):
        return await self.do(protocol.Answer, self.latest("prompts")[0].id, value, **named)

    async def say(self, text, **named):
        return await self.do(protocol.Say, text, **named)

    async def until(self, test):
        async with asyncio.timeout(20):
            while not test():
                await asyncio.sleep(0.005)


async def sit(registry, made, seat):
    room = registry.room(made.room)
    sitter = Sitter(room, seat, made.tokens[seat])
    sitter.words = strict(await room.look(lambda state: state.match.game))
    await room.join(sitter.connection)
    return sitter


async def sit_all(registry, made):
    return {seat: await sit(registry, made, seat) for seat in made.tokens}


async def new_table(registry, scenario="sumo"):
    """Its countdown is off, lest a slow machine let it run out in the middle of a test."""
    made = await registry.create(load_scenario(scenario))

    def stop_the_clock(state, draft):
        draft.setup = replace(state.setup, settings=protocol.Settings(countdown=None))

    await registry.room(made.room).change(stop_the_clock)
    return made, await sit_all(registry, made)
