"""One interaction: who made it, where, and the ways to answer it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from secrets import token_hex
from typing import TYPE_CHECKING, Any

import discord

from gyoji.discord.channel import UNREACHABLE, Channel
from gyoji.discord.markup import Pen, pack
from gyoji.discord.mirror import Mirror
from gyoji.discord.panel import Panel
from gyoji.engine.runtime.faults import report
from gyoji.errors import GyojiError, Refused
from gyoji.table.protocol import Done, Refusal, Request
from gyoji.text.message import Lang, Msg

if TYPE_CHECKING:
    from gyoji.discord.bot import Bot

type Interaction = "discord.Interaction[Bot]"

MOST_IN_EMBED = 4096


class TurnedDown(Refused):
    """The room's own refusal."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__("discord.refused.because", cause=refusal.text)


def request_id() -> str:
    return token_hex(8)


class Call:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot = interaction, interaction.client
        self.user, self.name = str(interaction.user.id), interaction.user.display_name
        self.place = str(interaction.channel_id)
        self.lang: Lang = "ja" if interaction.locale is discord.Locale.japanese else "en"
        self._edit: Callable[..., Awaitable[object]] | None = None  # the last panel shown

    @property
    def pen(self) -> Pen:
        channel = self.bot.channel(self.place)
        return Pen(self.lang, channel.game.catalogue) if channel else Pen(self.lang)

    @property
    def channel(self) -> Channel:
        channel = self.bot.channel(self.place)
        if channel is None:
            raise Refused("discord.refused.no_table")
        return channel

    async def seated(self) -> Mirror:
        """Get the caller's seat, as the room has it at this moment."""
        mirror = await self.channel.mirror_of(self.user)
        if mirror is None:
            raise Refused("discord.refused.no_seat")
        mirror.connection.lang = self.lang
        return mirror

    async def ask(self, request: Request) -> Done:
        reply = await self.channel.room.handle((await self.seated()).connection, request)
        if isinstance(reply, Refusal):
            raise TurnedDown(reply)
        return reply

    async def defer(self, *, in_place: bool = False) -> None:
        """Acknowledge in private, before any wait. The first reply fixes who sees the rest."""
        if not self.interaction.response.is_done():
            message = self.interaction.message
            in_place = in_place and message is not None and message.flags.ephemeral
            await self.interaction.response.defer(ephemeral=True, thinking=not in_place)

    async def tell(self, lines: Iterable[str], *, public: bool = False) -> None:
        response = self.interaction.response
        for message in pack(lines):
            send: Any = (
                self.interaction.followup.send if response.is_done() else response.send_message
            )
            await send(message, ephemeral=not public, suppress_embeds=True)

    async def say(self, message: Msg) -> None:
        await self.tell(self.pen.lines(message))

    async def show(self, panel: Panel, above: Iterable[str] = ()) -> None:
        """Show a panel. The first replaces the deferred reply; a later one is a new message."""
        first, *rest = list(pack(above)) or [""]
        async with panel.mirror.drawing:
            panel.mirror.redraw = None
            if self._edit:
                send = self.interaction.followup.send
                self._edit = (await send(first, ephemeral=True, wait=True, **_body(panel))).edit
            else:
                self._edit = self.interaction.edit_original_response
                await self._edit(content=first, **_body(panel))
        await self.tell(rest)

    async def redraw(self, panel: Panel) -> None:
        if self._edit and not self.interaction.is_expired():
            with suppress(*UNREACHABLE):
                await self._edit(**_body(panel))


def _body(panel: Panel) -> dict[str, Any]:
    text = next(pack(panel.lines, MOST_IN_EMBED), None)
    return {"embeds": [discord.Embed(description=text)] if text else [], "view": panel.view}


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Call]:
    """Handle an interaction. If it fails, the caller hears why, and nobody else does."""
    call = Call(interaction)
    try:
        yield call
    except Exception as error:
        if isinstance(error, GyojiError):
            pen = call.pen if error.catalogue.package is None else Pen(call.lang, error.catalogue)
            lines = pen.lines(error.message)
        else:
            report("A Discord interaction", error)
            lines = call.pen.lines(Msg("discord.refused.fault"))
        with suppress(*UNREACHABLE):
            await call.tell(lines)
