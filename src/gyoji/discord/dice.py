"""Dice and talk. A seat's go through its room; anyone else's are answered on the spot."""

from functools import partial

from gyoji.dice import language
from gyoji.dice.system import DICE_BOT, System, find_system, system_of_game
from gyoji.discord import draw
from gyoji.discord.call import Call, request_id
from gyoji.discord.markup import Pen, abridge
from gyoji.discord.panel import Panel
from gyoji.errors import BadInput
from gyoji.table.chat.rolls import VARIABLE
from gyoji.table.protocol import Bar, Line, Say
from gyoji.text.message import Lang, Msg


def _system(call: Call, name: str | None) -> System:
    channel = call.bot.channel(call.place)
    return find_system(name) if name else system_of_game(channel.game.id) if channel else DICE_BOT


def _parse(command: str, system: System) -> language.Line:
    line = language.parse(command, system)
    if line is None:
        raise BadInput("discord.refused.command", text=command[:100], system=system.name)
    return line


async def roll(call: Call, command: str, system_name: str | None) -> None:
    system, channel = _system(call, system_name), call.bot.channel(call.place)
    if channel and not system_name and channel.seems_seated(call.user):
        # The room would post a mistyped command as talk.
        _parse(VARIABLE.sub("1", command), system)
        await call.defer()
        await say(call, command)
        return
    result = _parse(command, system).roll(lang=call.lang)
    said = Line("say", command, name=call.name, result=abridge(result.text))
    await call.tell(draw.log_lines(call.pen, [said]), public=not result.secret)


async def say(call: Call, text: str) -> None:
    """Say a line. The channel gets it from the room, and the speaker what is theirs alone."""
    mirror = await call.seated()
    before = list(mirror.unread)
    await call.ask(Say(text, id=request_id()))
    own = [line for line in mirror.unread if not any(line is old for old in before)]
    for line in own:
        mirror.unread.remove(line)
    panel = Panel(call.pen, call.user, mirror)
    for secret in [line.secret for line in own if line.secret][-1:]:
        panel.button(0, f"reveal:{secret}", Msg("discord.button.reveal"))
    await call.show(panel, draw.log_lines(call.pen, own) or call.pen.lines(Msg("discord.sent")))


async def odds(call: Call, command: str, system_name: str | None) -> None:
    job = partial(_chart, command, _system(call, system_name).id, call.lang)
    await call.tell(await call.bot.registry.workers.run(f"channel {call.place}", job))


def _chart(command: str, system: str, lang: Lang) -> list[str]:
    found, pen = _parse(command, find_system(system)).odds(), Pen(lang)
    bars = [Bar(bar.label, bar.chance, bar.success is not False) for bar in found.bars(20)]
    summary = Msg("table.chat.odds", command=found.command, figures=found.summary())
    return [*pen.lines(summary), *draw.chart(pen, bars)]
