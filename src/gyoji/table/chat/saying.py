"""A line of chat: talk, a dice command, or a `/command`."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from gyoji.dice.system import System, system_of_game
from gyoji.engine.overruling.missed import lately_missed
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.formats.changes import resource_changes
from gyoji.table import protocol
from gyoji.table.chat import changing, rolls, slips, tables, typed, values
from gyoji.table.chat.speakers import speaker_for, whispered
from gyoji.table.chat.transcript import Talk
from gyoji.table.protocol import MOST_CHAT_CHARACTERS, Line, Request, Say
from gyoji.table.rooms.reactions import reactions_for
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage.acting import Acting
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
    **dict.fromkeys(("stop", "止めて"), "stop"),
    **dict.fromkeys(("back", "今の待った"), "back"),
    **dict.fromkeys(("grant", "認める"), "grant"),
    **dict.fromkeys(("decline", "認めない"), "decline"),
}

# Two slashes start a palette's definition or a comment, which is talk. So is `/(^o^)\`.
_COMMAND = re.compile(r"\s*[/／](?![^\w\s?？!！【《「+＋\-－])((\S*)\s*(.*))", re.DOTALL).fullmatch


def require_gm(sender: Connection) -> None:
    if sender.seat != GM:
        raise Refused("table.refused.gm")


def say(request: Say, state: RoomState, sender: Connection, draft: Draft) -> Request | None:
    """Act on a line of chat. Returns the request that a typed command stands for, if any."""
    talk = _talk(request, state, sender)
    if isinstance(request, rolls.Charted):
        talk = replace(talk, result=request.summary, chart=request.chart)
        _post_odds(talk, state, draft)
    elif command := _COMMAND(request.text):
        return _command(request.id, command, state, sender, draft)
    else:
        _speak(talk, state, draft)
    return None


def _speak(talk: Talk, state: RoomState, draft: Draft) -> None:
    """Fill in a line's variables, roll its dice, make its changes, and act it on the stage."""
    speaker, acting = values.Speaker.of(talk, state, draft), Acting(talk, state, draft)
    if not acting.talk.text:  # it was all tags
        if talk.only is None:
            acting.in_public()
        return
    talk = values.expand(acting.talk, speaker)
    line, changes = rolls.read(talk.text, speaker.system), resource_changes(talk.text)
    slip = slips.explain(talk.text, line, speaker)
    secretly = any(change.secret for change in changes) or bool(line and line.secret)
    rolls.speak(talk, line, state, draft, secretly=secretly)
    if not secretly and talk.only is None:
        acting.in_public()
    if changes:
        changing.apply_changes(changes, talk, speaker, secretly=secretly)
    if slip:
        draft.notes.append(Line("note", slip))


def _talk(request: Say, state: RoomState, sender: Connection) -> Talk:
    text, seat, match = request.text.strip(), sender.seat, state.match
    if not 0 < len(text) <= MOST_CHAT_CHARACTERS:
        raise BadInput("table.chat.length", count=len(text), most=MOST_CHAT_CHARACTERS)
    speaker, name = speaker_for(request.speaker.strip(), match, seat, sender.lang)
    talk = Talk(seat, name, speaker, text, request.tab)
    if not request.to:
        return talk
    if seat == SPECTATOR:
        raise Refused("table.chat.spectator")
    if absent := [one for one in request.to if one not in match.seats]:
        raise Refused("engine.refused.seat", seat=absent[0][:64], seats=match.seats)
    return whispered(talk, (seat, *dict.fromkeys(request.to)), match)


def _post_odds(talk: Talk, state: RoomState, draft: Draft) -> None:
    """Post a chart of odds. That of a secret roll is for the asker alone."""
    command, system = _odds_command(talk, state)
    if rolls.starts_secretly(command.text, system):
        draft.notes.append(whispered(talk, (talk.seat,), state.match).line())
    else:
        rolls.publish(replace(talk, only=command.only, to=command.to), state, draft)


def _odds_command(talk: Talk, state: RoomState) -> tuple[Talk, System]:
    speaker = values.Speaker.of(talk, state, Draft())
    command = replace(talk, text="".join(talk.text.split(None, 1)[1:]))
    return values.expand(command, speaker), speaker.system


def _command(
    request_id: str, command: re.Match[str], state: RoomState, sender: Connection, draft: Draft
) -> Request | None:
    whole, word, rest = command.groups()
    match COMMANDS.get(fold(word)):
        case "help":
            draft.notes.append(Line("note", _help(rest, state, sender)))
        case "table" if not rest:
            draft.notes.append(Line("note", tables.list_tables(state)))
        case "table":
            require_gm(sender)
            tables.define_table(rest, state, draft)
        case "hold":
            return protocol.Hold(id=request_id)
        case "stop" if not rest:
            return protocol.StopForMe(sender.seat not in state.setup.stops, id=request_id)
        case "back":
            return _ask_back(request_id, rest, state, sender, draft)
        case "grant" | "decline" as name if not rest:
            return protocol.Grant(granted=name == "grant", id=request_id)
        case _:
            try:
                meant = typed.read(state.match, sender.seat, whole, sender.lang)
            except typed.Unconfirmed as question:
                draft.notes.append(Line("note", question.message, confirm=f"/!{whole.strip()}"))
                return None
            if isinstance(meant, typed.TypedAnswer):
                return protocol.Answer(*meant, id=request_id)
            return protocol.UseControl(*meant, id=request_id)
    return None


def _ask_back(
    request_id: str, number: str, state: RoomState, sender: Connection, draft: Draft
) -> Request | None:
    """Ask for the missed reaction of that number. With several and no number, list them."""
    reactions = reactions_for(sender.seat, state, lately_missed(state.match.timeline))
    missed = dict(enumerate(reactions.missed, 1))
    if len(missed) < 2:
        return protocol.AskBack(id=request_id)
    for n, choice in missed.items():
        if fold(number) == str(n):
            return protocol.AskBack(choice.value, id=request_id)
    for n, choice in missed.items():
        draft.notes.append(Line("note", Msg("table.back.choice", n=n, what=choice.label.text)))
    return None


def _help(topic: str, state: RoomState, sender: Connection) -> Msg | str:
    if fold(topic) in ("dice", "ダイス"):
        return system_of_game(state.match.game.id).help(sender.lang)
    usual = Msg("table.chat.help", now=typed.explain(state.match, sender.seat, sender.lang))
    return Msg("table.chat.help_advice", help=usual) if state.match.game.bidding else usual


def complete(text: str, state: RoomState, sender: Connection) -> list[str]:
    """List the whole lines that a `/command` typed so far could become."""
    command = _COMMAND(text[:MOST_CHAT_CHARACTERS])
    if command is None:
        return []
    lines = typed.complete(state.match, sender.seat, command[1], sender.lang)
    own = [name for name in COMMANDS if name != "?" and name.startswith(fold(command[1]))]
    if not command[1]:
        own = [name for name in own if name.isascii() == (sender.lang == "en")]
    return [f"/{line}" for line in (*lines, *own)]


def asks(request: Say, name: str) -> bool:
    """Whether a line is the table's own command of that name."""
    command = _COMMAND(request.text)
    return command is not None and COMMANDS.get(fold(command[2])) == name


def odds_job(request: Say, state: RoomState, sender: Connection) -> Callable[[], Say]:
    """Prepare the work for `/odds`, to be done in another process."""
    command, system = _odds_command(_talk(request, state, sender), state)
    return partial(rolls.chart, command.text, system, asdict(request))
