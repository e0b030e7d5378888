"""Identifies who is preparing, and for which game: a key's holder, or a seat by its token."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request, Response
from msgspec import MsgspecError, json

from gyoji.engine.game import Game, find_game
from gyoji.engine.reading import MOST_FILE_BYTES, MOST_ITEMS
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.formats.leaves import MOST_NESTING
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.rooms.room import NoEntry, Room
from gyoji.table.stage.keeping import kept, without_inline
from gyoji.table.storage.files import DRAFTS, Files, room_user
from gyoji.table.storage.library import Library
from gyoji.table.storage.schema import HOST
from gyoji.text.message import Lang
from gyoji.web.context import NotHost, as_keyholder, bearer, context_of, lang_of, reply
from gyoji.web.prepare.data import Data, with_list
from gyoji.web.prepare.definitions import Definitions, library_kinds
from gyoji.web.prepare.form_words import form_words
from gyoji.web.prepare.open_places import shared_with
from gyoji.web.visitors import for_visitor

MOST_VALUES = 100_000


class Asker(NamedTuple):
    registry: RoomRegistry
    game: Game[Any]
    lang: Lang
    room: Room | None = None  # None: a key's holder or, in the spectator's seat, a visitor
    seat: str = GM
    owner: str = HOST  # of the key or the room, and so of the library and the files

    @property
    def is_visitor(self) -> bool:
        return self.seat == SPECTATOR

    async def work[T](self, job: Callable[[], T]) -> T:
        """Do something slow off the event loop. All visitors share one thread."""
        if self.is_visitor:
            return await for_visitor(job)
        return await self.registry.workers.on_thread(self.room.id if self.room else self.owner, job)

    @property
    def library(self) -> Library:
        return Library(self.registry.store, self.game.id, self.owner)

    async def definitions(self) -> Definitions:
        """Give the definitions that the asker may name. A player has only what the GM shares."""
        if self.is_visitor:
            return Definitions(self.game)
        if self.room and self.seat != GM:
            return await self.room.look(lambda state: shared_with(state.match.timeline, self.seat))
        return await self.saved()

    async def saved(self) -> Definitions:
        """Give the library's definitions, whoever is asking."""
        lists: Data = {}
        for path in library_kinds(self.game):
            lists = with_list(lists, path, await self.library.bodies(path))
        return await self.work(lambda: Definitions.listed_in(self.game, lists))

    async def keep[T](self, value: T) -> T:
        """Have the asker's room, or their drafts, hold the files in a form's contents."""
        if self.is_visitor:
            return await self.work(lambda: without_inline(value))  # nothing is stored for them
        user = room_user(self.room.id) if self.room else DRAFTS
        return await kept(value, Files(self.registry.store, self.owner), user)

    def own_room(self) -> Room:
        if self.room is None:
            raise Refused("engine.gathering.closed")
        return self.room

    def gms_room(self) -> Room:
        if self.seat != GM:
            raise NoEntry
        return self.own_room()

    def require_key(self) -> None:
        if self.room or self.is_visitor:
            raise NotHost("web.refused.key")

    def reply(self, data: object) -> Response:
        return reply(data, catalogue=form_words(self.game.package), lang=self.lang)

    async def reply_with(self, job: Callable[[], object]) -> Response:
        """Work out a reply, and put it into words, off the event loop."""
        return await self.work(lambda: self.reply(job()))


async def _asker(request: Request, game_id: str, room: str = "") -> Asker:
    registry, lang = context_of(request).registry, lang_of(request)
    if not room:
        holder = await as_keyholder(request)
        return Asker(registry, find_game(game_id), lang, owner=holder.owner)
    table = registry.room(room)
    seat = await table.seat_of(bearer(request))
    game = await table.look(lambda state: state.match.game)
    if seat == SPECTATOR or game.id != game_id:
        raise NoEntry
    table.charge(seat, looking=True)
    return Asker(registry, game, lang, table, seat, table.owner)


async def _asker_or_visitor(request: Request, game_id: str, room: str = "") -> Asker:
    """Let in also someone who shows no key, and who gets only what the game ships."""
    if room or bearer(request):
        return await _asker(request, game_id, room)
    return Asker(context_of(request).registry, find_game(game_id), lang_of(request), seat=SPECTATOR)


async def _contents(request: Request) -> Data:
    if len(body := await request.body()) > MOST_FILE_BYTES:
        raise BadInput("engine.file.size")
    try:
        data = json.decode(body, type=Data)
    except MsgspecError, RecursionError, UnicodeError:
        raise BadInput("web.prepare.contents") from None
    _require_small(data)
    return data


def _require_small(data: Data) -> None:
    """Refuse data that is too deep or too wide. Each layer is measured before it is walked."""
    holders: list[Any] = [data]
    values = 0
    for _ in range(MOST_NESTING):
        sizes = list(map(len, holders))
        if (longest := max(sizes, default=0)) > MOST_ITEMS:
            raise BadInput("engine.file.count", count=longest, least=0, most=MOST_ITEMS)
        if (values := values + sum(sizes)) > MOST_VALUES:
            raise BadInput("web.refused.values", most=MOST_VALUES)
        inside = (each for h in holders for each in (h.values() if isinstance(h, dict) else h))
        holders = [each for each in inside if isinstance(each, dict | list)]
    if holders:
        raise BadInput("engine.file.extreme")


Preparing = Annotated[Asker, Depends(_asker)]
Anyone = Annotated[Asker, Depends(_asker_or_visitor)]
Contents = Annotated[Data, Depends(_contents)]
