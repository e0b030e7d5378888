"""What each button, menu and typing box does."""

from typing import Any, cast

from gyoji.discord import desk
from gyoji.discord.call import Call, TurnedDown, request_id
from gyoji.discord.form import Form
from gyoji.discord.panel import ANYONE, MY_PROMPT, typing_box
from gyoji.errors import BadInput, Refused
from gyoji.table.protocol import AskBack, Grant, Hold, Reveal, StopForMe
from gyoji.text.message import Msg


async def click(call: Call) -> None:
    data = cast(dict[str, Any], call.interaction.data)
    if data["custom_id"] == MY_PROMPT:
        await call.defer()
        await desk.show_prompt(call)
        return
    user, form_id, verb, argument = data["custom_id"].split(":", 3)
    if user not in (call.user, ANYONE):
        raise Refused("discord.refused.not_yours")
    form = call.channel.form(user, form_id)
    if verb == "type" and form:  # a typing box can only be the first reply
        id_ = f"{user}:{form_id}:typed:{argument}"
        box = typing_box(call.pen, id_, form, form.fields[int(argument)])
        await call.interaction.response.send_modal(box)
        return
    await call.defer(in_place=verb not in ("status", "board", "reveal"))
    chosen = data.get("values", [])
    if verb in ("field", "pick", "type", "typed", "send", "hold"):
        await _work_on(call, form, verb, [*filter(None, argument.split(".")), *chosen], data)
    else:
        await _go_to(call, verb, argument or "".join(chosen))


async def _go_to(call: Call, verb: str, argument: str) -> None:
    match verb:
        case "prompt" | "open":
            await desk.show_prompt(call, argument)
        case "controls":
            await desk.show_controls(call, page=int(argument or 0))
        case "control":
            await desk.show_controls(call, wanted=argument)
        case "status":
            await desk.show_status(call)
        case "board":
            await desk.show_own_link(call)
        case "stop":
            await call.ask(StopForMe(argument == "on", id=request_id()))
            await desk.show_prompt(call)
        case "back":
            await call.ask(AskBack(argument, id=request_id()))
            await desk.show_prompt(call)
        case "grant" | "decline":
            await call.ask(Grant(argument, verb == "grant", id=request_id()))
            await desk.show_prompt(call)
        case "reveal":
            await call.ask(Reveal(argument, id=request_id()))
            await call.say(Msg("discord.sent"))


async def _work_on(
    call: Call, form: Form | None, verb: str, arguments: list[str], data: dict[str, Any]
) -> None:
    mirror = await call.seated()
    if form is None or form.sent or form not in mirror.forms:
        # What was filled in is gone, and half an answer must not be sent for the whole.
        await desk.show_prompt(call, notice=Msg("discord.panel.stale"))
        return
    try:
        if verb == "hold":
            await call.ask(Hold(id=request_id()))
        elif _completes(form, verb, list(map(int, arguments)), data):
            mirror.unread.clear()
            await call.ask(form.request())
            form.sent = True
            await desk.show_prompt(call)
            return
        notice = None
    except (TurnedDown, BadInput) as refusal:
        notice = refusal.message
    if mirror.is_open(form):
        await desk.show_form(call, form, notice)
    else:
        await desk.show_prompt(call, notice=notice or Msg("discord.panel.stale"))


def _completes(form: Form, verb: str, numbers: list[int], data: dict[str, Any]) -> bool:
    match verb, numbers:
        case "field", [at, *page]:
            form.turn_to(at, *page)
        case "pick", [at, *places]:
            return form.pick(at, places)
        case "typed", [at]:
            return form.type_in(at, data["components"][0]["components"][0]["value"])
    return verb == "send"
