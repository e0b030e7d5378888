"""Who plays where: starting a table in a channel, taking and leaving seats, closing it."""

import re
from functools import partial
from pathlib import Path

import discord
from msgspec.structs import replace

from gyoji.discord.call import Call, request_id
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.table.bundles import create_room
from gyoji.table.chat.transcript import notice
from gyoji.table.protocol import Configure, Settings
from gyoji.table.rooms import relay
from gyoji.table.rooms.room import NoEntry, Room
from gyoji.table.rooms.setup import Relay
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.typed import fold, narrow

# Long enough to notice a ping, open the prompt and press 待った.
COUNTDOWN_SECONDS = 20.0

_LINK = re.compile(r"/room/([0-9a-f]+)#([\w-]+)").search


def require_key(call: Call) -> None:
    if not call.bot.trusts(call.interaction):
        raise Refused("discord.refused.host", user=call.user)


async def start(call: Call, scenario: Path, solo: bool) -> None:
    async with call.bot.openings[call.place]:
        await _make_way(call)
        made = await create_room(call.bot.registry, scenario, solo=solo)
        room = call.bot.registry.room(made.room)

        def open_here(state: RoomState, draft: Draft) -> None:
            # Nobody has been given a link, so every seat is free.
            settings = replace(state.setup.settings, countdown=COUNTDOWN_SECONDS)
            draft.setup = replace(state.setup, tokens={}, settings=settings)
            _tie(call, state, draft, made.seat, Relay(call.place, call.lang))

        await room.change(open_here)
        await call.bot.follow(room)


async def attach(call: Call, link: str) -> None:
    """Tie a room to this channel, given the GM's link. Holders of its seats keep them."""
    found = _LINK(narrow(link))
    if found is None:
        raise BadInput("discord.refused.link")
    room = call.bot.registry.room(found[1])
    if await room.seat_of(found[2]) != GM:
        raise Refused("discord.refused.gm_link")

    def move_here(state: RoomState, draft: Draft) -> None:
        before = state.setup.relay.holders if state.setup.relay else {}
        holders = {seat: user for seat, user in before.items() if seat != GM and user != call.user}
        tie = Relay(call.place, call.lang, len(state.transcript.items), holders)
        _tie(call, state, draft, GM, tie)

    async with call.bot.openings[call.place]:
        await _make_way(call, room)
        await room.change(move_here)
        await call.bot.follow(room)
    if call.channel.public.settings.countdown == Settings().countdown:
        await set_countdown(call, COUNTDOWN_SECONDS)


def _tie(call: Call, state: RoomState, draft: Draft, seat: str, tie: Relay) -> None:
    seats = list(relay.seat_names(state).values())
    draft.said.notices.append(notice("discord.opened", title=state.title, seats=seats))
    relay.tie(state, draft, tie)
    relay.sit(state, draft, seat, call.user, call.name)


async def _make_way(call: Call, coming: Room | None = None) -> None:
    """Check that the channel can take a table, and untie a finished one from it."""
    may = call.interaction.app_permissions
    in_thread = isinstance(call.interaction.channel, discord.Thread)
    if not (
        may.view_channel and (may.send_messages_in_threads if in_thread else may.send_messages)
    ):
        raise Refused("discord.refused.permission")
    channel = call.bot.channel(call.place)
    if channel and channel.room is not coming and await channel.tie():
        if not channel.public.over:
            raise Refused("discord.refused.in_use")
        await channel.room.change(partial(relay.tie, relay=None))


async def close(call: Call) -> None:
    channel = call.channel
    mirror = await channel.mirror_of(call.user)
    if not (mirror and mirror.connection.seat == GM):
        require_key(call)

    def untie(state: RoomState, draft: Draft) -> None:
        draft.said.notices.append(notice("discord.closed"))
        relay.tie(state, draft, None)

    if await channel.tie():
        await channel.room.change(untie)


async def set_countdown(call: Call, seconds: float | None) -> None:
    settings = replace(call.channel.public.settings, countdown=seconds)
    await call.ask(Configure(settings, id=request_id()))


def seat_named(state: RoomState, typed: str) -> str:
    """Find a seat by its id, its name, or the name of one of its fighters."""
    known = state.match.known(SPECTATOR)
    fighters = {fold(fighter.name): fighter.seat for fighter in known.fighters}
    seats = {fold(name): seat for seat, name in known.seats.items()}
    found = typed if typed in known.seats else (fighters | seats).get(fold(typed))
    if found is None:
        raise Refused("engine.refused.seat", seat=typed[:64], seats=list(known.seats.values()))
    return found


async def sit(call: Call, typed: str) -> None:
    """Take a seat. `typed` names a free one, or is a seat's invite link."""

    def take(state: RoomState, draft: Draft) -> None:
        if link := _LINK(narrow(typed)):
            seat = state.setup.seat_of(link[2])
            if seat is None or seat == SPECTATOR:
                raise NoEntry
        else:
            seat = seat_named(state, typed)
            if seat not in relay.free_seats(state):
                raise Refused("table.relay.taken", seat=relay.seat_names(state)[seat])
            if seat == GM:
                require_key(call)
        relay.sit(state, draft, seat, call.user, call.name)

    await call.channel.room.change(take)


async def leave(call: Call, typed: str | None) -> None:
    own = (await call.seated()).connection.seat

    def free(state: RoomState, draft: Draft) -> None:
        relay.vacate(state, draft, seat_named(state, typed) if typed else own, by=own)

    await call.channel.room.change(free)
