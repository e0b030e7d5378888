"""A seat's own sheets. They travel outside the socket, so that no other seat is sent a byte."""

from fastapi import APIRouter, Response
from msgspec.structs import replace

from gyoji.engine.reading import conform
from gyoji.engine.runtime import sheet_intake
from gyoji.errors import Refused
from gyoji.table.protocol import MOST_MESSAGE_BYTES, Voice
from gyoji.table.rooms.room import Room
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.web.prepare.asker import Asker, Contents, Preparing
from gyoji.web.prepare.checking import verdict
from gyoji.web.prepare.data import EXTRAS, Data, sparse, without_extras
from gyoji.web.prepare.form_routes import voice_of

router = APIRouter(prefix="/api/prepare/{game_id}/sheets")


def _room(asker: Asker) -> Room:
    if asker.room is None:
        raise Refused("engine.gathering.closed")
    return asker.room


@router.get("")
async def own_sheets(asker: Preparing) -> Response:
    """`open` can still be exchanged, by place. `playing` are the seat's fighters as they stand."""

    def read(state: RoomState) -> Data:
        own = [f for f in state.match.known(asker.seat).fighters if f.seat == asker.seat]
        voices = {f.sheet.name: state.setup.voices.get(f.id, Voice()) for f in own}

        def dressed(sheet: Data) -> Data:
            return sheet | {EXTRAS: {"voice": voices.get(sheet["name"], Voice())}}

        written = sheet_intake.open_sheets(state.match.timeline, asker.seat).items()
        return {
            "open": {at: dressed(sparse(conform(s, asker.game.sheet))) for at, s in written},
            "playing": list({f.sheet.name: dressed(sparse(f.sheet)) for f in own}.values()),
        }

    return asker.reply(await _room(asker).look(read))


@router.post("/{place}/check")
async def check_sheet(asker: Preparing, place: int, contents: Contents) -> Response:
    _room(asker).charge(asker.seat, looking=True)
    shelves, sheet = await asker.shelves(), without_extras(contents)

    def attempt(state: RoomState) -> Data:
        sheet_intake.with_sheet(state.match.timeline, asker.seat, place, sheet, shelves.stock)
        return {}

    found = await _room(asker).look(lambda state: verdict(lambda: attempt(state)))
    return asker.reply(found | {"about": shelves.descriptions(sheet, asker.game.sheet)})


@router.put("/{place}")
async def hand_in(asker: Preparing, place: int, contents: Contents) -> Response:
    _room(asker).charge(asker.seat)
    shelves, sheet, voice = await asker.shelves(), without_extras(contents), voice_of(contents)
    if len(voice.palette) + len(voice.portrait) > MOST_MESSAGE_BYTES:
        raise Refused("web.prepare.voice")

    def exchange(state: RoomState, draft: Draft) -> None:
        timeline, voices = state.match.timeline, dict(state.setup.voices)
        # A larger crew moves the ids of those who come after it.
        by_name = {f.name: voices.pop(f.id) for f in timeline.state.fighters if f.id in voices}
        sheet_intake.bring(timeline, asker.seat, place, sheet, shelves.stock)
        by_name[sheet_intake.open_sheets(timeline, asker.seat)[place]["name"]] = voice
        voices |= {f.id: by_name[f.name] for f in timeline.state.fighters if f.name in by_name}
        draft.setup = replace(state.setup, voices=voices)

    await _room(asker).change(exchange)
    return asker.reply({})
