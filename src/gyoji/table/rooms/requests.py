"""What each request does. A handler changes the match or the draft; the room commits both."""

from functools import singledispatch

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import Refused
from gyoji.table import protocol
from gyoji.table.chat import rolls, saying
from gyoji.table.chat.transcript import notice
from gyoji.table.protocol import Done, Line
from gyoji.table.rooms import door, reactions, relay
from gyoji.table.rooms.setup import hashed, new_token
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage import requests as staging
from gyoji.table.sync.connection import Connection
from gyoji.text.message import Msg

# These only look, so they are not counted as inputs.
LOOKING = (protocol.ListControls, protocol.Older, protocol.Complete, protocol.Foresee)


def handle_once(
    request: protocol.Request, state: RoomState, sender: Connection, draft: Draft
) -> None:
    """Handle a request, unless it is sent again because its reply was lost.

    An invite is nothing without its reply. It gets the same token, or a new one after a restart.
    """
    name = f"{sender.seat} {request.id}"
    resent = name in state.inputs
    if resent and isinstance(request, protocol.Invite):
        saying.require_gm(sender)
        token = state.invites.get(request.seat, "")
        if resent := state.setup.seat_of(token) == request.seat:
            draft.reply = Done(request.id, token=token)
    if resent and isinstance(request, protocol.TableLink):
        handle(replace(request, renew=False), state, sender, draft)
    if not resent:
        draft.said.input = name
        handle(request, state, sender, draft)


@singledispatch
def handle(request: protocol.Request, state: RoomState, sender: Connection, draft: Draft) -> None:
    raise Refused("table.refused.request")


@handle.register
def _answer(request: protocol.Answer, state: RoomState, sender: Connection, draft: Draft) -> None:
    state.match.answer(sender.seat, request.prompt, request.value)


@handle.register
def _use_control(
    request: protocol.UseControl, state: RoomState, sender: Connection, draft: Draft
) -> None:
    before = state.match.timeline.prompts
    state.match.control(sender.seat, request.key, **request.values)
    if request.key == "clone":
        staging.dress_copies(state, draft)
    if request.key == "undo":
        # Hold the prompts that it reopened, or the countdown would at once pass on them again.
        prompts = state.match.timeline.prompts
        reopened = [a for a in state.match.waiting.timed if a.prompt.id not in before.by_id]
        draft.said.holds += [(prompts.window, asking.seat) for asking in reopened]


@handle.register
def _say(request: protocol.Say, state: RoomState, sender: Connection, draft: Draft) -> None:
    if meant := saying.say(request, state, sender, draft):
        handle(meant, state, sender, draft)


@handle.register
def _reveal(request: protocol.Reveal, state: RoomState, sender: Connection, draft: Draft) -> None:
    rolls.reveal(request.secret, sender.seat, state, draft)


@handle.register
def _hold(request: protocol.Hold, state: RoomState, sender: Connection, draft: Draft) -> None:
    reactions.hold(state, draft, sender.seat)


@handle.register
def _stop(request: protocol.StopForMe, state: RoomState, sender: Connection, draft: Draft) -> None:
    reactions.stop_for(state, draft, sender.seat, request.on)
    draft.notes.append(Line("note", Msg("table.stop.on" if request.on else "table.stop.off")))


@handle.register
def _back(request: protocol.AskBack, state: RoomState, sender: Connection, draft: Draft) -> None:
    reactions.ask_back(state, draft, sender.seat, request.prompt)


@handle.register
def _grant(request: protocol.Grant, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    reactions.rule_on(state, draft, request.seat, request.granted)


@handle.register
def _configure(
    request: protocol.Configure, state: RoomState, sender: Connection, draft: Draft
) -> None:
    saying.require_gm(sender)
    settings = request.settings
    seconds = settings.countdown
    draft.setup = replace(state.setup, settings=settings)
    if settings.always_count_down != state.setup.settings.always_count_down:
        key = "table.pace.always" if settings.always_count_down else "table.pace.bots"
        draft.said.notices.append(notice(key))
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
def _dress(request: protocol.Dress, state: RoomState, sender: Connection, draft: Draft) -> None:
    staging.dress(request, sender.seat, state, draft)


@handle.register
def _stage(request: protocol.SetStage, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    draft.stage = state.stage.now.after(request.change)


@handle.register
def _pin(request: protocol.PinNote, state: RoomState, sender: Connection, draft: Draft) -> None:
    staging.pin_note(request, sender.seat, state, draft)


@handle.register
def _cues(request: protocol.SetCues, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    draft.setup = replace(state.setup, cues=request.cues)


@handle.register
def _play(request: protocol.PlayCutIn, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    staging.play_cut_in(request.name, state, draft)


@handle.register
def _invite(request: protocol.Invite, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    token = state.invites[request.seat] = reissue(state, request.seat, draft)
    draft.reply = Done(request.id, token=token)
    if request.seat != sender.seat:  # the seat goes to whoever is given the new link
        relay.unseat(state, draft, request.seat)


@handle.register
def _link(request: protocol.TableLink, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    draft.reply = Done(request.id, token=door.link(state, draft, renew=request.renew))


@handle.register
def _admit(request: protocol.Admit, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    door.admit(state, draft, request.guest, request.seat)


@handle.register
def _dismiss(request: protocol.Dismiss, state: RoomState, sender: Connection, draft: Draft) -> None:
    saying.require_gm(sender)
    door.dismiss(state, draft, request.guest)


def reissue(state: RoomState, seat: str, draft: Draft) -> str:
    """Give a seat a new token, which ends its old one and those of its guests."""
    names = state.match.known(GM).seats | {SPECTATOR: ""}
    if seat not in names:
        raise Refused("engine.refused.seat", seat=seat[:64], seats=list(names))
    token = new_token()
    setup = state.setup.without_guests_at(seat)
    draft.setup = replace(setup, tokens=setup.tokens | {seat: hashed(token)})
    draft.said.notices.append(notice("table.reissued", seat=names[seat] or Msg("table.spectator")))
    return token


@handle.register
def _list_controls(
    request: protocol.ListControls, state: RoomState, sender: Connection, draft: Draft
) -> None:
    draft.reply = Done(request.id, controls=state.match.controls(sender.seat))


@handle.register
def _older(request: protocol.Older, state: RoomState, sender: Connection, draft: Draft) -> None:
    lines, older = sender.older(state.transcript)
    draft.reply = Done(request.id, lines=lines, older=older)


@handle.register
def _complete(
    request: protocol.Complete, state: RoomState, sender: Connection, draft: Draft
) -> None:
    draft.reply = Done(request.id, completions=saying.complete(request.text, state, sender))
