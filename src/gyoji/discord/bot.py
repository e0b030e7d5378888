"""The connection to Discord, and the channels that have a table."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

import discord
from discord import app_commands

from gyoji.discord.call import Interaction, answering
from gyoji.discord.channel import UNREACHABLE, Channel
from gyoji.discord.clicks import click
from gyoji.discord.commands import COMMANDS, Japanese
from gyoji.engine.runtime.faults import logger
from gyoji.engine.runtime.scenarios import samples
from gyoji.errors import BadInput, GyojiError
from gyoji.table.rooms.registry import RoomRegistry
from gyoji.table.rooms.room import Room
from gyoji.table.storage.files import Files

_NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Bot(discord.Client):
    """The bot. Its owner may start tables, and so may `hosts`: ids of users, roles or servers."""

    def __init__(self, registry: RoomRegistry, address: str, hosts: Collection[int]) -> None:
        # Gyoji uses no voice, so the libraries for it are not missing.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.registry, self.address = registry, address
        self.openings: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)  # by channel
        self._hosts = set(hosts)
        self._channels: dict[str, Channel] = {}
        self._tree = app_commands.CommandTree(self)

    async def serve(self, token: str, ready: Callable[[str], None]) -> None:
        """Run until cancelled. `ready` gets the link that adds the bot to a server."""
        try:
            async with self:
                await self.login(token)
                ready(discord.utils.oauth_url(self.application_id or 0, permissions=_NEEDED))
                await self.connect()
        except discord.LoginFailure:
            raise BadInput("cli.discord.wrong_token") from None
        except (*UNREACHABLE, discord.ConnectionClosed) as error:
            raise BadInput("cli.discord.unreachable", cause=str(error)[:300]) from None
        finally:
            for channel in self._channels.values():
                channel.close()

    async def setup_hook(self) -> None:
        assert self.application
        team = self.application.team
        self._hosts |= {user.id for user in (team.members if team else [self.application.owner])}
        samples()  # loads every game now, not within an interaction's three seconds
        for command in COMMANDS:
            self._tree.add_command(command)
        await self._tree.set_translator(Japanese())
        await self._tree.sync()
        for room in await self.registry.relayed():
            try:
                await self.follow(room)
            except GyojiError as error:
                logger.warning("Room %s cannot be opened: %s", room.id, error)

    def trusts(self, interaction: Interaction) -> bool:
        user = interaction.user
        roles = user.roles if isinstance(user, discord.Member) else []
        return not self._hosts.isdisjoint([user.id, interaction.guild_id, *(r.id for r in roles)])

    def channel(self, place: str) -> Channel | None:
        channel = self._channels.get(place)
        return None if channel is None or channel.closed else channel

    async def follow(self, room: Room) -> None:
        """Start posting a room's log to the channel that it is tied to."""
        channel = await room.look(partial(Channel, self, Files(self.registry.store), room))
        await channel.open()
        if earlier := self._channels.get(channel.id):
            earlier.close()
        self._channels[channel.id] = channel

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            async with answering(interaction) as call:
                await click(call)
