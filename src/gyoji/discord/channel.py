"""A channel and its room. The channel is a spectator: it gets what any spectator gets."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import aiohttp
import discord

from gyoji.discord import draw
from gyoji.discord.form import Form
from gyoji.discord.markup import MOST_IN_MESSAGE, Pen, pack, size
from gyoji.discord.mirror import Mirror
from gyoji.discord.panel import grant_buttons, my_prompt_button
from gyoji.discord.pictures import messages_of, pictures_of
from gyoji.engine.prompts import Choice
from gyoji.engine.runtime.faults import logger
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import GyojiError, Refused
from gyoji.table.rooms import relay
from gyoji.table.rooms.room import Room
from gyoji.table.rooms.setup import Relay
from gyoji.table.rooms.state import RoomState
from gyoji.table.storage.files import Files
from gyoji.text.message import Msg

# Lines gather for this long, which also keeps within five messages in five seconds.
GATHER_SECONDS = 1.0
RETRY_SECONDS = 5.0
BLOCKED_CONTENT = (200000, 240000)  # by AutoMod, and by the filter of harmful links
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


class _News(NamedTuple):
    lines: list[str]
    upto: int  # the transcript's item at which they stop
    moved: bool  # they hold more than talk
    more: bool


class Channel:
    def __init__(self, client: discord.Client, files: Files, room: Room, state: RoomState) -> None:
        tie = state.setup.relay
        assert tie
        self.id, self.room, self.game = tie.channel, room, state.match.game
        self.files = files
        self.pen = Pen(tie.lang, self.game.catalogue)
        self.public = Mirror(SPECTATOR, tie.lang, self._notice, self.close)
        self.links: dict[str, str] = {}  # the last token given to each seat's holder
        self.closed = False
        self._target = client.get_partial_messageable(int(tie.channel))
        self._posted = tie.posted
        self._mirrors: dict[str, Mirror] = {}  # by user
        self._awaited: set[str] | None = None
        self._to_call: set[str] = set()
        self._wishes: list[Choice] = []  # each 今の待った that the channel has buttons for
        self._wake = asyncio.Event()
        self._seating = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self.room.join(self.public.connection)
        if self._posted:  # a restart posts no picture again
            self.public.pictures_sent = set(pictures_of(self.public))
        self._task = asyncio.create_task(self._run())
        await self._follow_seats()

    def close(self) -> None:
        self.closed = True
        if self._task:
            self._task.cancel()
        for mirror in (self.public, *self._mirrors.values()):
            self.room.leave(mirror.connection)

    async def tie(self) -> Relay | None:
        """Get the room's tie to this channel. None once it is closed here, or has moved."""
        tie = await self.room.look(lambda state: state.setup.relay)
        return tie if tie and tie.channel == self.id else None

    async def mirror_of(self, user: str) -> Mirror | None:
        await self._follow_seats()
        return self._mirrors.get(user)

    def seems_seated(self, user: str) -> bool:
        """Whether a user was last known to have a seat. A first reply cannot wait for the room."""
        return user in self._mirrors

    def form(self, user: str, form_id: str) -> Form | None:
        forms = self._mirrors[user].forms if user in self._mirrors else ()
        return next((form for form in forms if form.id == form_id), None)

    async def _follow_seats(self) -> None:
        async with self._seating:
            tie = await self.tie()
            seats = {user: seat for seat, user in tie.holders.items()} if tie else {}
            for user, mirror in list(self._mirrors.items()):
                if seats.get(user) != mirror.connection.seat:
                    self.room.leave(self._mirrors.pop(user).connection)
            for user in seats.keys() - self._mirrors.keys():
                mirror = Mirror(seats[user], self.pen.lang, self._wake.set)
                with suppress(Refused):  # one crowded seat must not keep the others out
                    await self.room.join(mirror.connection)
                    self._mirrors[user] = mirror

    def _notice(self) -> None:
        awaited = {seat.id for seat in self.public.awaited}
        if self._awaited is not None:  # a restart alone calls nobody
            self._to_call |= awaited - self._awaited
        self._awaited = awaited
        self._wake.set()

    async def _run(self) -> None:
        while not self.closed:
            await self._wake.wait()
            await asyncio.sleep(GATHER_SECONDS)
            self._wake.clear()
            try:
                await self._catch_up()
            except (*UNREACHABLE, GyojiError) as error:
                logger.warning("Channel %s has not had its log yet: %s", self.id, error)
                # Discord bans those who repeat forbidden requests, so these wait for more news.
                if not isinstance(error, discord.Forbidden | discord.NotFound):
                    await asyncio.sleep(RETRY_SECONDS)
                    self._wake.set()

    async def _catch_up(self) -> None:
        tie = await self.tie()
        try:
            await self._post(tie.holders if tie else {}, calling=tie is not None)
            if tie:
                await self._post_pictures()
            if tie and GM in tie.holders:
                await self._post_wishes(tie.holders[GM])
        finally:
            if tie is None:
                self.close()
        await self._follow_seats()
        for mirror in list(self._mirrors.values()):
            if mirror.follow_up and mirror.has_unseen_prompt:
                with suppress(*UNREACHABLE, Refused):  # the channel's button still works
                    await mirror.follow_up()

    async def _post(self, holders: dict[str, str], calling: bool) -> None:
        more = True
        while more:
            lines, upto, moved, more = await self.room.look(self._read)
            awaited = {seat.id for seat in self.public.awaited}
            if moved:
                self._to_call |= awaited
            calls = set() if more or not calling else self._to_call & awaited
            self._to_call -= calls
            users = [discord.Object(holders[seat]) for seat in calls if seat in holders]
            footer = [self._waiting_for(holders)] if users or (calls and lines) else []
            try:
                await self._send([*lines, *footer], users, button=bool(footer))
            except UNREACHABLE:
                self._to_call |= calls
                raise
            self._posted = upto
            if lines:
                await self.room.change(partial(relay.mark_posted, channel=self.id, posted=upto))

    async def _post_pictures(self) -> None:
        """Post each picture that has come into everyone's sight."""
        shown = pictures_of(self.public)
        new = {key: shown[key] for key in shown if key not in self.public.pictures_sent}
        async for message in messages_of(new, self.files, self.pen):
            try:
                await self._target.send(**message)
            except discord.HTTPException as error:
                if isinstance(error, discord.DiscordServerError):
                    raise
                # Such as for want of the permission, which trying again would not mend.
                logger.warning("Channel %s has refused a picture: %s", self.id, error)
        self.public.pictures_sent = set(shown)

    async def _post_wishes(self, gm: str) -> None:
        """Call the GM to grant each new 今の待った."""
        wishes = self.public.reactions.wishes
        self._wishes = [wish for wish in self._wishes if wish in wishes]
        for wish in [wish for wish in wishes if wish not in self._wishes]:
            what = Msg("discord.panel.field", title=wish.label.text, value=wish.label.hint)
            await self._target.send(
                f"<@{gm}> {self.pen.inline(what, 600)}",
                view=grant_buttons(self.pen, wish.value),
                allowed_mentions=discord.AllowedMentions(users=[discord.Object(gm)]),
                suppress_embeds=True,
            )
            self._wishes.append(wish)

    def _read(self, state: RoomState) -> _News:
        """Read about one message's worth of the log, so that a crash repeats no more than that."""
        transcript, lines, moved, used = state.transcript, list[str](), False, 0
        for at in range(self._posted, len(transcript.items)):
            if transcript.items[at].reaches(SPECTATOR):
                (line,) = transcript.lines([transcript.items[at]])
                drawn = draw.log_lines(self.pen, [line])
                used += sum(size(each) + 1 for each in drawn)
                if lines and used > MOST_IN_MESSAGE:
                    return _News(lines, at, moved, more=True)
                lines += drawn
                moved |= line.kind == "event"
        return _News(lines, len(transcript.items), moved, more=False)

    def _waiting_for(self, holders: dict[str, str]) -> str:
        seats = [
            self.pen.inline(seat.name, 32)
            + (f" <@{user}>" if (user := holders.get(seat.id)) else "")
            for seat in self.public.awaited
        ]
        return "⏳ " + self.pen.plain(Msg("discord.waiting", seats=seats))

    async def _send(self, lines: list[str], users: list[discord.Object], button: bool) -> None:
        messages = list(pack(lines))
        if button:
            *messages, last = messages
        for message in messages:
            await self._say(message)
        if button:
            mentions = discord.AllowedMentions(users=users)
            await self._say(last, view=my_prompt_button(self.pen), allowed_mentions=mentions)

    async def _say(self, text: str, **extras: Any) -> None:
        """Post a message. One that Discord will never take gives way to a note that says so."""
        try:
            await self._target.send(text, suppress_embeds=True, **extras)
        except discord.HTTPException as error:
            if error.code not in BLOCKED_CONTENT:
                raise
            await self._target.send(self.pen.plain(Msg("discord.blocked")), **extras)
