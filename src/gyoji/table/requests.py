"""What each request does. A handler changes the match or the draft; the room commits both."""

from functools import singledispatch

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import Refused
from gyoji.table import chat, protocol, relay
from gyoji.table.guest import Guest
from gyoji.table.protocol import Done
from gyoji.table.scene import Draft, Scene
from gyoji.table.setup import hashed, new_token
from gyoji.table.transcript import notice
from gyoji.text.message import Msg

# These only look, so they are not counted as inputs.
LOOKING = (protocol.ListControls, protocol.Older, protocol.Complete, protocol.Foresee)


@singledispatch
def handle(request: protocol.Request, scene: Scene, guest: Guest, draft: Draft) -> None:
    raise Refused("table.refused.request")


@handle.register
def _answer(request: protocol.Answer, scene: Scene, guest: Guest, draft: Draft) -> None:
    scene.match.answer(guest.seat, request.prompt, request.value)


@handle.register
def _use_control(request: protocol.UseControl, scene: Scene, guest: Guest, draft: Draft) -> None:
    scene.match.control(guest.seat, request.key, **request.values)
    if request.key == "undo":
        # Or the countdown would at once do again what the GM has just undone.
        waits = scene.match.timeline.waits
        draft.said.holds += [(waits.window, seat) for seat in waits.hurried]


@handle.register
def _say(request: protocol.Say, scene: Scene, guest: Guest, draft: Draft) -> None:
    if meant := chat.say(request, scene, guest, draft):
        handle(meant, scene, guest, draft)


@handle.register
def _reveal(request: protocol.Reveal, scene: Scene, guest: Guest, draft: Draft) -> None:
    talk = scene.transcript.secrets.get(request.secret)
    if talk is None or talk.seat != guest.seat:
        raise Refused("table.refused.secret")
    draft.said.talk.append(replace(talk, only=None, to=(), secret="", reveals=talk.secret))
    draft.said.notices.append(notice("table.revealed", who=talk.name))


@handle.register
def _hold(request: protocol.Hold, scene: Scene, guest: Guest, draft: Draft) -> None:
    waits = scene.match.timeline.waits
    if guest.seat not in waits.hurried:
        raise Refused("table.refused.hold")
    draft.said.holds.append((waits.window, guest.seat))


@handle.register
def _configure(request: protocol.Configure, scene: Scene, guest: Guest, draft: Draft) -> None:
    chat.require_gm(guest)
    settings = request.settings
    seconds = settings.countdown
    draft.setup = replace(scene.setup, settings=settings)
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
def _dress(request: protocol.Dress, scene: Scene, guest: Guest, draft: Draft) -> None:
    if guest.seat == SPECTATOR or request.speaker not in chat.speakers(scene, guest.seat):
        raise Refused("table.refused.speaker")
    draft.setup = replace(scene.setup, voices=scene.setup.voices | {request.speaker: request.voice})


@handle.register
def _invite(request: protocol.Invite, scene: Scene, guest: Guest, draft: Draft) -> None:
    chat.require_gm(guest)
    draft.reply = Done(request.id, token=reissue(scene, request.seat, draft))
    if request.seat != guest.seat:  # the seat goes to whoever is given the new link
        relay.unseat(scene, draft, request.seat)


def reissue(scene: Scene, seat: str, draft: Draft) -> str:
    names = scene.match.known(GM).seats | {SPECTATOR: ""}
    if seat not in names:
        raise Refused("engine.refused.seat", seat=seat[:64], seats=list(names))
    token = new_token()
    draft.setup = replace(scene.setup, tokens=scene.setup.tokens | {seat: hashed(token)})
    draft.said.notices.append(notice("table.reissued", seat=names[seat] or Msg("table.spectator")))
    return token


@handle.register
def _list_controls(
    request: protocol.ListControls, scene: Scene, guest: Guest, draft: Draft
) -> None:
    draft.reply = Done(request.id, controls=scene.match.controls(guest.seat))


@handle.register
def _older(request: protocol.Older, scene: Scene, guest: Guest, draft: Draft) -> None:
    lines, older = guest.older(scene.transcript)
    draft.reply = Done(request.id, lines=lines, older=older)


@handle.register
def _complete(request: protocol.Complete, scene: Scene, guest: Guest, draft: Draft) -> None:
    draft.reply = Done(request.id, completions=chat.complete(request.text, scene, guest))
