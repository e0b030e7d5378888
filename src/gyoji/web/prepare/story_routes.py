"""The GM's routes for writing a sheet, a scene or a handout in mid-game, by the form for it."""

import zlib
from typing import Any, Literal

from fastapi import APIRouter, Response
from msgspec import Struct, convert, json
from msgspec.structs import replace

from gyoji.engine.game import Game
from gyoji.engine.scenes import IN_HAND, OPEN_TO_CHANGE, Role
from gyoji.engine.state import GM, State
from gyoji.engine.story.cast_controls import rewritable, sheet_as_written
from gyoji.engine.story.handouts import as_written
from gyoji.errors import Refused
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.web.prepare.asker import Contents, Preparing
from gyoji.web.prepare.checking import entry_of
from gyoji.web.prepare.data import EXTRAS, Data, sparse, voice_of

router = APIRouter(prefix="/api/prepare/{game_id}/written")

type Writing = Literal["add", "write_sheet", "write_scene", "write_handout"]

# For each control: its kind of form, its field for the text, and its field for what is rewritten.
_FIELDS = {
    "add": ("enemy", "sheet", ""),
    "write_sheet": ("enemy", "sheet", "role"),
    "write_scene": ("scene", "written", "scene"),
    "write_handout": ("handout", "written", "handout"),
}


def _role(state: State[Any], id_: str) -> Role:
    """Find a role that the GM can rewrite, by its own id or by one of its fighters'."""
    for role in rewritable(state):
        if id_ in (role.id, *role.fighters):
            return role
    raise Refused("web.prepare.not_rewritable")


def _speakers(role: Role) -> list[str]:
    """List the ids that a role's voice is kept under."""
    return role.fighters or [role.id]


def _as_written(game: Game[Any], state: State[Any], control: Writing, id_: str) -> Data:
    story = state.story
    if control == "write_sheet":
        role = _role(state, id_)
        return {"data": sparse(sheet_as_written(game, state, role)), "settled": not role.waiting}
    if not id_:
        return {"data": {}}
    scenes = (convert(s.written, game.story.scene) for s in story.writable_scenes() if s.id == id_)
    cards = (as_written(state, card) for card in story.cards if card.id == id_)
    if (found := next(scenes if control == "write_scene" else cards, None)) is None:
        raise Refused("web.prepare.gone")
    if id_ == IN_HAND:
        kept = {key: value for key, value in sparse(found).items() if key in OPEN_TO_CHANGE}
        return {"data": kept, "only": OPEN_TO_CHANGE}
    return {"data": sparse(found)}


def _cast(known: State[Any]) -> list[Data]:
    """List everyone whom a form can name, on stage or off, as much of a sheet as that takes."""
    story = known.story
    cast = {}
    for fighter in known.fighters:
        role = story.role_of(fighter.id)
        name, side = role.name if role else fighter.name, (role and role.side) or fighter.side
        cast[name] = {"name": name, "side": side, "npc": fighter.seat == GM}
    waiting = (role.waiting for role in story.roles if role.waiting)
    return [*cast.values(), *({"name": sheet["name"]} for sheet in waiting)]


def _around(game: Game[Any], known: State[Any]) -> Data:
    """Give what a form can refer to: the cast, and what the match keeps, such as terrain."""
    kept = {name: getattr(known, name, None) for name in game.scenario.__struct_fields__}
    structs = {name: sparse(each) for name, each in kept.items() if isinstance(each, Struct)}
    return structs | {"fighters": _cast(known)}


@router.get("/{control}")
async def written(asker: Preparing, control: Writing, id: str = "") -> Response:
    """Give what a form starts from. Without an `id`, something new is written."""

    def read(state: RoomState) -> Data:
        found = _as_written(asker.game, state.match.timeline.state, control, id)
        if control == "write_sheet":
            speaker = _speakers(_role(state.match.timeline.state, id))[0]
            found["data"][EXTRAS] = {"voice": state.setup.voices.get(speaker, Voice())}
        version = f"{control}-{id}-{zlib.crc32(json.encode(found))}"
        return found | {"version": version, "around": _around(asker.game, state.match.known(GM))}

    return asker.reply(await asker.gms_room().look(read))


@router.put("/{control}")
async def write(asker: Preparing, control: Writing, contents: Contents, id: str = "") -> Response:
    """Use the control with a form's contents. A sheet brings its portrait and palette."""
    room, (kind, text_field, id_field) = asker.gms_room(), _FIELDS[control]
    room.charge(GM)
    contents = await asker.keep(contents)
    known = await asker.definitions()
    text = await asker.work(lambda: entry_of(asker.game, known, kind, contents))
    voice = voice_of(contents)

    def use(state: RoomState, draft: Draft) -> None:
        timeline, values = state.match.timeline, {text_field: text}
        if id and id_field:
            values[id_field] = _role(timeline.state, id).id if control == "write_sheet" else id
        state.match.control(GM, control, **values)
        if control == "add" or (kind == "enemy" and EXTRAS in contents):
            roles = timeline.state.story.roles
            role = next((each for each in roles if each.id == values.get("role")), roles[-1])
            ids, voices = _speakers(role), state.setup.voices
            if voice != voices.get(ids[0], Voice()):
                draft.setup = replace(state.setup, voices=voices | dict.fromkeys(ids, voice))

    await room.change(use, slow=True)
    return asker.reply({})
