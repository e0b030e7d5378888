"""A line of chat: talk, a dice command, or a `/command`."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from gyoji.dice.system import system_of_game
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.table import protocol
from gyoji.table.chat import rolls, typed, values
from gyoji.table.chat.transcript import Talk
from gyoji.table.protocol import MOST_CHAT_CHARACTERS, MOST_NAME_CHARACTERS, Line, Request, Say
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.sync.connection import Connection
from gyoji.text.message import Msg
from gyoji.text.typed import fold

# The table's own commands, by each of their names. Any other is an answer or a control.
COMMANDS = {
    **dict.fromkeys(("help", "ヘルプ", "?"), "help"),
    **dict.fromkeys(("odds", "確率"), "odds"),
    **dict.fromkeys(("advice", "助言"), "advice"),
    **dict.fromkeys(("table", "表"), "table"),
    **dict.fromkeys(("hold", "待った"), "hold"),
}

# Two slashes start a palette's definition or a comment, which is talk.
_COMMAND = re.compile(r"\s*[/／](?![/／])((\S*)\s*(.*))", re.DOTALL).fullmatch


def require_gm(connection: Connection) -> None:
    if connection.seat != GM:
        raise Refused("table.refused.gm")


def speakers(state: RoomState, seat: str) -> dict[str, str]:
    """The names that a seat can speak under, by id."""
    known = state.match.known(seat)
    own = {fighter.id: fighter.name for fighter in known.fighters if fighter.seat == seat}
    return {seat: known.seats.get(seat, "")} | own


def say(request: Say, state: RoomState, connection: Connection, draft: Draft) -> Request | None:
    """Returns the request that a typed command stands for, if it stands for one."""
    talk = _talk(request, state, connection)
    if isinstance(request, rolls.Charted):
        draft.said.talk.append(replace(talk, result=request.summary, chart=request.chart))
    elif command := _COMMAND(request.text):
        return _command(request.id, command, state, connection, draft)
    else:
        talk = replace(talk, text=values.expand(talk, state))
        rolls.speak(talk, state, draft)
        values.apply_changes(talk, state, draft)
    return None


def _talk(request: Say, state: RoomState, connection: Connection) -> Talk:
    text, seat = request.text.strip(), connection.seat
    if not 0 < len(text) <= MOST_CHAT_CHARACTERS:
        raise BadInput("table.chat.length", count=len(text), most=MOST_CHAT_CHARACTERS)
    speaker, name = _speaker(request.speaker.strip(), state, connection)
    talk = Talk(seat, name, speaker, text, request.tab)
    if not request.to:
        return talk
    if seat == SPECTATOR:
        raise Refused("table.chat.spectator")
    seats, to = state.match.known(seat).seats, dict.fromkeys(request.to)
    if stranger := next((one for one in to if one not in seats), None):
        raise Refused("engine.refused.seat", seat=stranger[:64], seats=list(seats))
    return replace(talk, only=(seat, *to), to=tuple(seats.get(one, "") for one in to))


def _speaker(wanted: str, state: RoomState, connection: Connection) -> tuple[str, str]:
    own = speakers(state, connection.seat)
    if connection.seat == SPECTATOR:
        return SPECTATOR, state.match.say(Msg("table.spectator"), connection.lang)
    if (wanted or connection.seat) in own:
        return wanted or connection.seat, own[wanted or connection.seat]
    if connection.seat != GM:
        raise Refused("table.refused.speaker")
    if len(wanted) > MOST_NAME_CHARACTERS:
        raise BadInput("table.chat.name", most=MOST_NAME_CHARACTERS)
    return "", wanted


def _command(
    request_id: str, command: re.Match[str], state: RoomState, connection: Connection, draft: Draft
) -> Request | None:
    whole, word, rest = command.groups()
    match COMMANDS.get(fold(word)):
        case "help":
            draft.notes.append(Line("note", _help(rest, state, connection)))
        case "table" if not rest:
            draft.notes.append(Line("note", rolls.list_tables(state)))
        case "table":
            require_gm(connection)
            rolls.define_table(rest, state, draft)
        case "hold":
            return protocol.Hold(id=request_id)
        case _:
            meant = typed.read(state.match, connection.seat, whole, connection.lang)
            if isinstance(meant, typed.TypedAnswer):
                return protocol.Answer(*meant, id=request_id)
            return protocol.UseControl(*meant, id=request_id)
    return None


def _help(topic: str, state: RoomState, connection: Connection) -> Msg | str:
    if fold(topic) in ("dice", "ダイス"):
        return system_of_game(state.match.game.id).help(connection.lang)
    usual = Msg("table.chat.help", now=typed.explain(state.match, connection.seat, connection.lang))
    return Msg("table.chat.help_advice", help=usual) if state.match.game.bidding else usual


def complete(text: str, state: RoomState, connection: Connection) -> list[str]:
    command = _COMMAND(text[:MOST_CHAT_CHARACTERS])
    if command is None:
        return []
    lines = typed.complete(state.match, connection.seat, command[1], connection.lang)
    own = [name for name in COMMANDS if name != "?" and name.startswith(fold(command[1]))]
    if not command[1]:
        own = [name for name in own if name.isascii() == (connection.lang == "en")]
    return [f"/{line}" for line in (*lines, *own)]


def asks(request: Say, name: str) -> bool:
    command = _COMMAND(request.text)
    return command is not None and COMMANDS.get(fold(command[2])) == name


def odds_job(request: Say, state: RoomState, connection: Connection) -> Callable[[], Say]:
    """The work for `/odds`, to be done in another process."""
    talk = _talk(request, state, connection)
    command = values.expand(replace(talk, text="".join(talk.text.split(None, 1)[1:])), state)
    return partial(rolls.chart, command, state.match.game.id, asdict(request))
