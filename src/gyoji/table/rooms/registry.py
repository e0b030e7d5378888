"""All the rooms of one server."""

import asyncio
import secrets
import threading
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from msgspec import json

from gyoji.engine.game import find_game
from gyoji.engine.runtime.match import Match
from gyoji.engine.state import GM, SPECTATOR, Scenario
from gyoji.engine.storage import saves
from gyoji.engine.story.setup import setup as setup_of
from gyoji.errors import GyojiError
from gyoji.table.chat.statuses import move_to_cards
from gyoji.table.protocol import NEW_TABLE, Voice
from gyoji.table.rooms.paces import Paces
from gyoji.table.rooms.room import NoEntry, Room
from gyoji.table.rooms.setup import Setup, hashed, new_token
from gyoji.table.rooms.state import Said
from gyoji.table.stage.history import Staged, opening
from gyoji.table.stage.keeping import kept
from gyoji.table.stage.model import Cues, Stage
from gyoji.table.stage.voices import voices_by_id
from gyoji.table.storage import presence
from gyoji.table.storage.files import Files, room_user
from gyoji.table.storage.gms import Gms
from gyoji.table.storage.schema import HOST
from gyoji.table.storage.store import Store, Write
from gyoji.table.workers import Workers
from gyoji.text.typed import fold

INPUTS_A_SECOND = 5.0
MOST_AWAKE = 250  # rooms whose match stays in memory, however quiet they are
QUIET_SECONDS = 10.0  # no room rests sooner, lest a busy server do nothing but read them again
_POLL_SECONDS = 2.0


class NewRoom(NamedTuple):
    room: str
    seat: str  # the one for its maker
    tokens: dict[str, str]


class RoomRegistry:
    """Makes, finds and deletes rooms."""

    seed: int | None = None  # only tests set it, so that every new room's dice repeat

    def __init__(self, store: Store, pace: float = INPUTS_A_SECOND) -> None:
        self.store = store
        self.workers = Workers()
        self.paces = Paces(pace)
        # A room stays in memory for as long as somebody is in it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._elsewhere: presence.Online = {}

    def room(self, room_id: str) -> Room:
        """Get a room. It is read from the store, or found not to exist, when first used."""
        if not room_id.isalnum():
            raise NoEntry
        room = self._rooms.get(room_id) or Room(room_id, self.store, self.workers, self.paces)
        self._rooms[room_id] = room
        room.count_in(self._elsewhere.get(room_id, {}))
        return room

    async def create(
        self,
        scenario: Scenario[Any],
        *,
        solo: bool = False,
        voices: Mapping[str, Voice] | None = None,
        owner: str = HOST,
    ) -> NewRoom:
        """Store a new room. With `solo`, bots play the GM and everyone but the first player.

        `voices` are by name. The room comes to hold every stored file that is named.
        """
        game, stage = find_game(scenario.game), scenario.stage
        players = [seat for seat in game.setup(scenario).seats if seat != GM]
        seat = players[0] if solo and players else GM
        # Bots may play the whole fight here.
        humans = [seat] if solo else None
        start = partial(Match.start, scenario, seed=self.seed, humans=humans)
        match = await self.workers.on_thread(owner, start)
        tokens = {one: new_token() for one in [*([seat] if solo else match.seats), SPECTATOR]}
        hashes = {one: hashed(token) for one, token in tokens.items()}
        tables = {fold(table.name): table.text for table in scenario.dice_tables}
        room = secrets.token_hex(6)
        voices = voices_by_id(setup_of(game, scenario), stage, voices or {})
        cues = Cues(cut_ins=stage.cut_ins, tunes=stage.tunes)
        said = Said(stage=Staged(Stage().change_to(opening(Stage(), stage))))
        change = saves.change(match.timeline, 0)
        files = Files(self.store, owner)
        try:
            _, voices = await kept((scenario, voices), files, room_user(room))
            setup = Setup(hashes, NEW_TABLE, voices, tables=tables, cues=cues)
            first = Write(room, 1, json.encode(said), change, json.encode(setup))
            await self.store.create(match.game.id, scenario.title, first, owner)
        except GyojiError:
            await files.release(room_user(room))
            raise
        if voices:
            await self.room(room).change(partial(move_to_cards, earlier={}), slow=True)
        return NewRoom(room, seat, tokens)

    async def relayed(self) -> list[Room]:
        """List the rooms that are tied to a channel."""
        setups = (await self.store.setups()).items()
        return [self.room(id_) for id_, setup in setups if json.decode(setup, type=Setup).relay]

    async def delete(self, room_id: str) -> None:
        room = self.room(room_id)
        owner = await self.store.owner_of(room_id)
        if owner is None or not await self.store.delete(room_id):
            raise NoEntry
        room.close()
        await Files(self.store, owner).release(room_user(room_id))

    async def owned(self, room_id: str, owner: str) -> Room:
        """Get one of an owner's rooms. Another's is refused just as if there were none."""
        room = self.room(room_id)
        if await self.store.owner_of(room_id) != owner:
            raise NoEntry
        return room

    async def remove_gm(self, gm_id: str) -> None:
        for room_id in await Gms(self.store).remove(gm_id):
            self.room(room_id).close()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        shared = self.store.engine.name == "postgresql"
        following = asyncio.create_task(self._follow_other_servers()) if shared else None
        resting = asyncio.create_task(self._keep_resting())
        try:
            yield
        finally:
            resting.cancel()
            if following:
                following.cancel()
            for room in list(self._rooms.values()):
                room.halt()
            self._rooms.clear()
            self.workers.close()
            self.store.close()

    def rest_the_quietest(self) -> None:
        """Bound the server's memory. A room that rests is read again with its next input."""
        awake = sorted((r for r in self._rooms.values() if r.is_awake), key=lambda r: -r.last_used)
        for room in awake[MOST_AWAKE:]:
            if time.monotonic() - room.last_used >= QUIET_SECONDS:
                room.rest()

    async def _keep_resting(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.rest_the_quietest()

    async def _follow_other_servers(self) -> None:
        from gyoji.table.storage.listener import listen

        loop, stop, server = asyncio.get_running_loop(), threading.Event(), new_token()

        def heard(room_id: str, number: int) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._wake, room_id, number)

        threading.Thread(target=listen, args=(self.store.engine, heard, stop), daemon=True).start()
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                with suppress(GyojiError):
                    open_rooms = list(self._rooms)
                    latest = await self.store.latest(open_rooms)
                    for room_id in open_rooms:
                        self._wake(room_id, latest.get(room_id))
                    await self._share_presence(server)
        finally:
            stop.set()

    async def _share_presence(self, server: str) -> None:
        own = {id_: online for id_, room in self._rooms.items() if (online := room.online_here)}
        self._elsewhere = await self.store.run(partial(presence.exchange, server, own))
        for room_id, room in self._rooms.items():
            room.count_in(self._elsewhere.get(room_id, {}))

    def _wake(self, room_id: str, number: int | None) -> None:
        """Have a room catch up with its last change, whose `number` is None if it is gone."""
        if room := self._rooms.get(room_id):
            room.in_background(room.catch_up(number))
