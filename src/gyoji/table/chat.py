"""A line of chat: talk, a dice command, or a `/command`."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from gyoji.dice.system import system_of_game
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.table import chat_dice, chat_values, protocol, typed
from gyoji.table.guest import Guest
from gyoji.table.protocol import MOST_CHAT_CHARACTERS, MOST_NAME_CHARACTERS, Line, Request, Say
from gyoji.table.scene import Draft, Scene
from gyoji.table.transcript import Talk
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


def require_gm(guest: Guest) -> None:
    if guest.seat != GM:
        raise Refused("table.refused.gm")


def speakers(scene: Scene, seat: str) -> dict[str, str]:
    """The names that a seat can speak under, by id."""
    known = scene.match.known(seat)
    own = {fighter.id: fighter.name for fighter in known.fighters if fighter.seat == seat}
    return {seat: known.seats.get(seat, "")} | own


def say(request: Say, scene: Scene, guest: Guest, draft: Draft) -> Request | None:
    """Returns the request that a typed command stands for, if it stands for one."""
    talk = _talk(request, scene, guest)
    if isinstance(request, chat_dice.Charted):
        draft.said.talk.append(replace(talk, result=request.summary, chart=request.chart))
    elif command := _COMMAND(request.text):
        return _command(request.id, command, scene, guest, draft)
    else:
        talk = replace(talk, text=chat_values.expand(talk, scene))
        chat_dice.speak(talk, scene, draft)
        chat_values.apply_changes(talk, scene, draft)
    return None


def _talk(request: Say, scene: Scene, guest: Guest) -> Talk:
    text, seat = request.text.strip(), guest.seat
    if not 0 < len(text) <= MOST_CHAT_CHARACTERS:
        raise BadInput("table.chat.length", count=len(text), most=MOST_CHAT_CHARACTERS)
    speaker, name = _speaker(request.speaker.strip(), scene, guest)
    talk = Talk(seat, name, speaker, text, request.tab)
    if not request.to:
        return talk
    if seat == SPECTATOR:
        raise Refused("table.chat.spectator")
    seats, to = scene.match.known(seat).seats, dict.fromkeys(request.to)
    if stranger := next((one for one in to if one not in seats), None):
        raise Refused("engine.refused.seat", seat=stranger[:64], seats=list(seats))
    return replace(talk, only=(seat, *to), to=tuple(seats.get(one, "") for one in to))


def _speaker(wanted: str, scene: Scene, guest: Guest) -> tuple[str, str]:
    own = speakers(scene, guest.seat)
    if guest.seat == SPECTATOR:
        return SPECTATOR, scene.match.say(Msg("table.spectator"), guest.lang)
    if (wanted or guest.seat) in own:
        return wanted or guest.seat, own[wanted or guest.seat]
    if guest.seat != GM:
        raise Refused("table.refused.speaker")
    if len(wanted) > MOST_NAME_CHARACTERS:
        raise BadInput("table.chat.name", most=MOST_NAME_CHARACTERS)
    return "", wanted


def _command(
    request_id: str, command: re.Match[str], scene: Scene, guest: Guest, draft: Draft
) -> Request | None:
    whole, word, rest = command.groups()
    match COMMANDS.get(fold(word)):
        case "help":
            draft.notes.append(Line("note", _help(rest, scene, guest)))
        case "table" if not rest:
            draft.notes.append(Line("note", chat_dice.list_tables(scene)))
        case "table":
            require_gm(guest)
            chat_dice.define_table(rest, scene, draft)
        case "hold":
            return protocol.Hold(id=request_id)
        case _:
            meant = typed.read(scene.match, guest.seat, whole, guest.lang)
            if isinstance(meant, typed.TypedAnswer):
                return protocol.Answer(*meant, id=request_id)
            return protocol.UseControl(*meant, id=request_id)
    return None


def _help(topic: str, scene: Scene, guest: Guest) -> Msg | str:
    if fold(topic) in ("dice", "ダイス"):
        return system_of_game(scene.match.game.id).help(guest.lang)
    usual = Msg("table.chat.help", now=typed.explain(scene.match, guest.seat, guest.lang))
    return Msg("table.chat.help_advice", help=usual) if scene.match.game.bidding else usual


def complete(text: str, scene: Scene, guest: Guest) -> list[str]:
    command = _COMMAND(text[:MOST_CHAT_CHARACTERS])
    if command is None:
        return []
    lines = typed.complete(scene.match, guest.seat, command[1], guest.lang)
    own = [name for name in COMMANDS if name != "?" and name.startswith(fold(command[1]))]
    if not command[1]:
        own = [name for name in own if name.isascii() == (guest.lang == "en")]
    return [f"/{line}" for line in (*lines, *own)]


def asks(request: Say, name: str) -> bool:
    command = _COMMAND(request.text)
    return command is not None and COMMANDS.get(fold(command[2])) == name


def odds_job(request: Say, scene: Scene, guest: Guest) -> Callable[[], Say]:
    """The work for `/odds`, to be done in another process."""
    talk = _talk(request, scene, guest)
    command = chat_values.expand(replace(talk, text="".join(talk.text.split(None, 1)[1:])), scene)
    return partial(chat_dice.chart, command, scene.match.game.id, asdict(request))
