"""What a user is shown in private: their prompt, their controls, the table, their link."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

import discord

from gyoji.discord import draw
from gyoji.discord.call import Call, request_id
from gyoji.discord.form import Form
from gyoji.discord.mirror import Mirror
from gyoji.discord.panel import Panel
from gyoji.discord.pictures import messages_of, pictures_of
from gyoji.engine.prompts import Prompt
from gyoji.engine.state import GM
from gyoji.engine.widgets import Hand
from gyoji.table.protocol import Foresee, Line, ListControls
from gyoji.table.rooms import relay
from gyoji.text.message import Msg


async def show_prompt(call: Call, wanted: str = "", notice: Msg | None = None) -> None:
    """Show the prompt of that id, or else the seat's first."""
    mirror = await call.seated()
    named = [prompt for prompt in (*mirror.prompts, *mirror.changeable) if prompt.id == wanted]
    if prompt := next(iter([*named, *mirror.due]), None):
        await show_form(call, mirror.open_form(prompt), notice)
        return
    panel = Panel(call.pen, call.user, mirror)
    idle = Msg("discord.panel.idle", seats=[seat.name for seat in mirror.awaited])
    panel.lines += call.pen.lines(Msg("discord.panel.over") if mirror.over else idle)
    panel.list_prompts()
    panel.list_reactions()
    await _show(call, _finished(panel), notice)


async def show_form(call: Call, form: Form, notice: Msg | None = None) -> None:
    mirror = await call.seated()
    odds = mirror.odds
    await _show(call, _form_panel(call, mirror, form), notice)
    if not isinstance(form.subject, Prompt):
        return

    async def draw_again() -> None:
        async with mirror.drawing:
            if mirror.redraw is redraw:
                await call.redraw(_form_panel(call, mirror, form))

    def redraw() -> None:
        room.in_background(draw_again())

    room, mirror.redraw = call.channel.room, redraw
    if mirror.odds != odds:
        redraw()
    await room.handle(mirror.connection, Foresee(form.subject.id, form.riders, id=request_id()))


def _form_panel(call: Call, mirror: Mirror, form: Form) -> Panel:
    panel = Panel(call.pen, call.user, mirror, form)
    panel.draw_form()
    if form.is_prompt:
        panel.list_prompts()
    return _finished(panel)


def _finished(panel: Panel) -> Panel:
    hands = [widget for widget in panel.mirror.widgets if isinstance(widget, Hand)]
    panel.lines += draw.view(panel.pen, hands)
    panel.list_acts()
    return panel


async def _show(call: Call, panel: Panel, notice: Msg | None) -> None:
    warning = call.pen.lines(notice or "", "⚠ {}")
    await call.show(panel, [*warning, *_private(call, panel.mirror.unread)])
    panel.mirror.follow_up = partial(_follow_up, call)
    if (mirror := panel.mirror).connection.seat != GM:  # who has them all from the start
        await _show_pictures(
            call, mirror, {*mirror.pictures_sent, *pictures_of(call.channel.public)}
        )


async def _show_pictures(call: Call, mirror: Mirror, but: Collection[str] = ()) -> None:
    new = {key: caption for key, caption in pictures_of(mirror).items() if key not in but}
    if mirror is not call.channel.public:
        mirror.pictures_sent.update(new)
    with suppress(discord.Forbidden):
        async for message in messages_of(new, call.channel.files, call.pen):
            await call.interaction.followup.send(**message, ephemeral=True)


async def _follow_up(call: Call) -> None:
    if not call.interaction.is_expired():
        await show_prompt(call)


def _private(call: Call, lines: Iterable[Line]) -> list[str]:
    drawn = draw.log_lines(call.pen, lines)
    return [*call.pen.lines(Msg("discord.panel.private"), "**{}**"), *drawn] if drawn else []


async def show_controls(call: Call, page: int = 0, wanted: str = "") -> None:
    """Show the control of that key, or else the list."""
    mirror = await call.seated()
    controls = (await call.ask(ListControls(id=request_id()))).controls
    if control := next((control for control in controls if control.key == wanted), None):
        await show_form(call, mirror.open_form(control))
        return
    panel = Panel(call.pen, call.user, mirror)
    panel.list_controls(controls, page)
    panel.list_reactions()
    panel.list_acts()
    await call.show(panel)


async def show_status(call: Call) -> None:
    """Show the table. Somebody without a seat gets what a spectator sees."""
    channel, pen = call.channel, call.pen
    mirror = await channel.mirror_of(call.user) or channel.public
    tie, free = await channel.tie(), await channel.room.look(relay.free_seats)
    lines = [*draw.view(pen, mirror.widgets), *pen.lines(Msg("discord.seats.title"), "**{}**")]
    for seat in mirror.seats:
        user = tie and tie.holders.get(seat.id)
        other = Msg("discord.seats.free" if seat.id in free else "discord.seats.browser")
        who = f"<@{user}>" if user else pen.plain(other)
        lines.append(f"- {pen.inline(seat.name)}: {who}{' ⏳' if seat.awaited else ''}")
    await call.tell([*lines, *_private(call, mirror.secrets)])
    await _show_pictures(call, mirror)


async def show_own_link(call: Call) -> None:
    """Show the seat's link: the same while it works, so that its open page is not closed."""
    channel, seat = call.channel, (await call.seated()).connection.seat
    token = channel.links.get(seat, "")
    if await channel.room.look(lambda state: state.setup.seat_of(token)) != seat:
        token = channel.links[seat] = await channel.room.change(partial(relay.own_link, seat=seat))
    await show_link(call, Msg("discord.link.own"), token)


async def show_link(call: Call, about: Msg, token: str) -> None:
    address = call.bot.address
    lines = [*call.pen.lines(about), f"<{address}/room/{call.channel.room.id}#{token}>"]
    await call.tell(
        [*lines, *call.pen.lines(Msg("discord.link.near") if _is_near(address) else "")]
    )


def _is_near(address: str) -> bool:
    try:
        return not ip_address(urlsplit(address).hostname or "").is_global
    except ValueError:
        return False
