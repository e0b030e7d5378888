"""The slash commands. Their names and descriptions are the messages `discord.command.*`."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
from aiohttp import ClientSession
from discord import app_commands
from discord.app_commands import Choice, Range, locale_str
from msgspec.structs import replace

from gyoji.dice.system import systems
from gyoji.discord import desk, dice, seating
from gyoji.discord.call import Call, Interaction, answering, request_id
from gyoji.discord.form import PAGE
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.archives import MOST_ZIP_MIB
from gyoji.engine.runtime.scenarios import samples
from gyoji.engine.state import SPECTATOR
from gyoji.errors import BadInput
from gyoji.table.protocol import MOST_CHAT_CHARACTERS, Configure, Invite
from gyoji.table.stage.media import MIB
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg
from gyoji.text.typed import fold, nearest

Typed = Range[str, 1, MOST_CHAT_CHARACTERS]
Handler = Callable[..., Awaitable[None]]
Offers = Callable[[Call], dict[str, str]]  # the text of each value

COMMANDS: list[app_commands.Command[Any, ..., None]] = []


class Japanese(app_commands.Translator):
    async def translate(
        self, string: locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        key = string.extras.get("key")
        return CORE.say(Msg(key), "ja") if key and locale is discord.Locale.japanese else None


def _words(key: str) -> locale_str:
    return locale_str(CORE.say(Msg(f"discord.{key}"), "en"), key=f"discord.{key}")


def command(*, defer: bool = True, anywhere: bool = False, **offers: Offers) -> Callable[..., None]:
    """Register a function of a `Call` and the command's options. `offers` complete options."""

    def register(handler: Handler) -> None:
        @wraps(handler)
        async def callback(interaction: Interaction, **options: object) -> None:
            async with answering(interaction) as call:
                if defer:
                    await call.defer()
                await handler(call, **options)

        key = f"command.{handler.__name__}"
        _, *options = inspect.signature(handler).parameters
        made: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=_words(f"{key}.name"),
            description=_words(f"{key}.about"),
            callback=callback,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=anywhere),
        )
        app_commands.describe(**{name: _words(f"{key}.{name}") for name in options})(made)
        app_commands.rename(**{name: _words(f"option.{name}") for name in options})(made)
        for name, offer in offers.items():
            made.autocomplete(name)(_completer(offer))
        COMMANDS.append(made)

    return register


def _completer(offer: Offers) -> Any:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        call = Call(interaction)
        found: Iterable[tuple[str, str]] = offer(call).items()
        return [
            Choice(name=call.pen.label(text, 100), value=value)
            for value, text in found
            if fold(typed) in fold(text + value)
        ][:PAGE]

    return complete


def _systems(call: Call) -> dict[str, str]:
    return {system.id: system.name for system in systems()}


def _samples(call: Call) -> dict[str, str]:
    return {
        name: " / ".join(game.catalogue.say(Msg(k), call.lang) for k in ("game", f"sample.{name}"))
        for game in map(find_game, game_ids())
        for name in game.samples
    }


def _seats(call: Call) -> dict[str, str]:
    channel = call.bot.channel(call.place)
    return {seat.id: seat.name for seat in channel.public.seats} if channel else {}


@command(defer=False, anywhere=True, system=_systems)
async def roll(call: Call, dice_command: Typed, system: str | None = None) -> None:
    await dice.roll(call, dice_command, system)


@command(anywhere=True, system=_systems)
async def odds(call: Call, dice_command: Typed, system: str | None = None) -> None:
    await dice.odds(call, dice_command, system)


@asynccontextmanager
async def _downloaded(file: discord.Attachment) -> AsyncIterator[Path]:
    """Fetch an attachment into a scratch folder. Its own `save` would hold it all in memory."""
    if file.size > MOST_ZIP_MIB * MIB:
        raise BadInput("table.file.large", most=MOST_ZIP_MIB)
    with TemporaryDirectory(prefix="gyoji-") as folder:
        async with ClientSession(raise_for_status=True) as session, session.get(file.url) as reply:
            with (path := Path(folder, "upload")).open("wb") as copy:
                async for piece in reply.content.iter_any():
                    copy.write(piece)
        yield path


@command(sample=_samples)
async def start(
    call: Call,
    sample: str | None = None,
    file: discord.Attachment | None = None,
    solo: bool = False,
) -> None:
    seating.require_key(call)
    if file and not sample:
        async with _downloaded(file) as sent:
            await seating.start(call, sent, solo)
    elif sample and not file:
        # By name only: a command must not be able to name a file on the server.
        path = {fold(name): path for name, path in samples().items()}.get(fold(sample))
        if path is None:
            raise BadInput("engine.file.name", name=sample[:64], nearest=nearest(sample, samples()))
        await seating.start(call, path, solo)
    else:
        raise BadInput("discord.refused.scenario")
    await desk.show_prompt(call)


@command()
async def attach(call: Call, link: str) -> None:
    await seating.attach(call, link)
    await call.say(Msg("discord.attached"))


@command(seat=_seats)
async def sit(call: Call, seat: str) -> None:
    await seating.sit(call, seat)
    await desk.show_prompt(call)


@command(seat=_seats)
async def leave(call: Call, seat: str | None = None) -> None:
    await seating.leave(call, seat)
    await call.say(Msg("discord.done"))


@command()
async def prompt(call: Call) -> None:
    await desk.show_prompt(call)


@command()
async def status(call: Call) -> None:
    await desk.show_status(call)


@command()
async def controls(call: Call) -> None:
    await desk.show_controls(call)


@command()
async def say(call: Call, text: Typed) -> None:
    await dice.say(call, text)


@command()
async def board(call: Call) -> None:
    await desk.show_own_link(call)


@command(seat=_seats)
async def invite(call: Call, seat: str | None = None) -> None:
    room = call.channel.room
    wanted = await room.look(lambda state: seating.seat_named(state, seat)) if seat else SPECTATOR
    done = await call.ask(Invite(wanted, id=request_id()))
    name = _seats(call).get(wanted, Msg("table.spectator"))
    await desk.show_link(call, Msg("discord.link.invite", seat=name), done.token)


@command()
async def countdown(call: Call, seconds: Range[int, 0, 600] | None = None) -> None:
    await seating.set_countdown(call, seconds)
    await call.say(Msg("discord.done"))


@command()
async def pace(call: Call, always: bool) -> None:
    settings = replace(call.channel.public.settings, always_count_down=always)
    await call.ask(Configure(settings, id=request_id()))
    await call.say(Msg("discord.done"))


@command()
async def close(call: Call) -> None:
    await seating.close(call)
    await call.say(Msg("discord.done"))
