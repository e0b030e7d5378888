"""What each request does. A handler changes the match or the draft; the room commits both."""

from functools import singledispatch

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import Refused
from gyoji.table import protocol
from gyoji.table.chat import saying
from gyoji.table.chat.transcript import notice
from gyoji.table.protocol import Done
from gyoji.table.rooms import relay
from gyoji.table.rooms.setup import hashed, new_token
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.sync.connection import Connection
from gyoji.text.message import Msg

# These only look, so they are not counted as inputs.
LOOKING = (protocol.ListControls, protocol.Older, protocol.Complete, protocol.Foresee)


@singledispatch
def handle(
    request: protocol.Request, state: RoomState, connection: Connection, draft: Draft
) -> None:
    raise Refused("table.refused.request")


@handle.register
def _answer(
    request: protocol.Answer, state: RoomState, connection: Connection, draft: Draft
) -> None:
    state.match.answer(connection.seat, request.prompt, request.value)


@handle.register
def _use_control(
    request: protocol.UseControl, state: RoomState, connection: Connection, draft: Draft
) -> None:
    state.match.control(connection.seat, request.key, **request.values)
    if request.key == "undo":
        # Or the countdown would at once do again what the GM has just undone.
        waits = state.match.timeline.waits
        draft.said.holds += [(waits.window, seat) for seat in waits.hurried]


@handle.register
def _say(request: protocol.Say, state: RoomState, connection: Connection, draft: Draft) -> None:
    if meant := saying.say(request, state, connection, draft):
        handle(meant, state, connection, draft)


@handle.register
def _reveal(
    request: protocol.Reveal, state: RoomState, connection: Connection, draft: Draft
) -> None:
    talk = state.transcript.secrets.get(request.secret)
    if talk is None or talk.seat != connection.seat:
        raise Refused("table.refused.secret")
    draft.said.talk.append(replace(talk, only=None, to=(), secret="", reveals=talk.secret))
    draft.said.notices.append(notice("table.revealed", who=talk.name))


@handle.register
def _hold(request: protocol.Hold, state: RoomState, connection: Connection, draft: Draft) -> None:
    waits = state.match.timeline.waits
    if connection.seat not in waits.hurried:
        raise Refused("table.refused.hold")
    draft.said.holds.append((waits.window, connection.seat))


@handle.register
def _configure(
    request: protocol.Configure, state: RoomState, connection: Connection, draft: Draft
) -> None:
    saying.require_gm(connection)
    settings = request.settings
    seconds = settings.countdown
    draft.setup = replace(state.setup, settings=settings)
    draft.said.notices.append(
        notice(
            "table.configured",
            countdown=Msg("table.unlimited")
            if seconds is None
            else Msg("table.seconds", n=seconds),
            odds=Msg("text.yes" if settings.odds else "text.no"),
            advice=Msg("text.yes" if settings.advice else "text.no"),
        )
    )


@handle.register
def _dress(request: protocol.Dress, state: RoomState, connection: Connection, draft: Draft) -> None:
    if connection.seat == SPECTATOR or request.speaker not in saying.speakers(
        state, connection.seat
    ):
        raise Refused("table.refused.speaker")
    draft.setup = replace(state.setup, voices=state.setup.voices | {request.speaker: request.voice})


@handle.register
def _invite(
    request: protocol.Invite, state: RoomState, connection: Connection, draft: Draft
) -> None:
    saying.require_gm(connection)
    draft.reply = Done(request.id, token=reissue(state, request.seat, draft))
    if request.seat != connection.seat:  # the seat goes to whoever is given the new link
        relay.unseat(state, draft, request.seat)


def reissue(state: RoomState, seat: str, draft: Draft) -> str:
    names = state.match.known(GM).seats | {SPECTATOR: ""}
    if seat not in names:
        raise Refused("engine.refused.seat", seat=seat[:64], seats=list(names))
    token = new_token()
    draft.setup = replace(state.setup, tokens=state.setup.tokens | {seat: hashed(token)})
    draft.said.notices.append(notice("table.reissued", seat=names[seat] or Msg("table.spectator")))
    return token


@handle.register
def _list_controls(
    request: protocol.ListControls, state: RoomState, connection: Connection, draft: Draft
) -> None:
    draft.reply = Done(request.id, controls=state.match.controls(connection.seat))


@handle.register
def _older(request: protocol.Older, state: RoomState, connection: Connection, draft: Draft) -> None:
    lines, older = connection.older(state.transcript)
    draft.reply = Done(request.id, lines=lines, older=older)


@handle.register
def _complete(
    request: protocol.Complete, state: RoomState, connection: Connection, draft: Draft
) -> None:
    draft.reply = Done(request.id, completions=saying.complete(request.text, state, connection))
