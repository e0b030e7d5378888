"""Routes for a seat's own sheets, and for the definitions that the GM shares with them.

Sheets travel outside the socket, so that no other seat is sent a byte.
"""

from fastapi import APIRouter, Response
from msgspec.structs import replace

from gyoji.engine.reading import conform
from gyoji.engine.runtime import sheet_intake
from gyoji.engine.story.sequel import grown_sheet, party
from gyoji.errors import Refused
from gyoji.table.protocol import MOST_MESSAGE_BYTES, Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.typed import fold
from gyoji.web.prepare import open_places
from gyoji.web.prepare.asker import Contents, Preparing
from gyoji.web.prepare.checking import verdict
from gyoji.web.prepare.data import EXTRAS, Data, list_at, sparse, voice_of, without_extras
from gyoji.web.prepare.definitions import Definitions

router = APIRouter(prefix="/api/prepare/{game_id}")


@router.get("/sheets")
async def own_sheets(asker: Preparing) -> Response:
    """Give the sheets that the seat can still exchange, by place, and those that it plays."""

    def read(state: RoomState) -> Data:
        own = [f for f in state.match.known(asker.seat).fighters if f.seat == asker.seat]
        voices = {f.sheet.name: state.setup.voices.get(f.id, Voice()) for f in own}

        def dressed(sheet: Data) -> Data:
            return sheet | {EXTRAS: {"voice": voices.get(sheet["name"], Voice())}}

        timeline = state.match.timeline
        written = sheet_intake.open_sheets(timeline, asker.seat).items()
        characters = (f for f in party(timeline.state) if f.seat == asker.seat)
        grown = [grown_sheet(asker.game, timeline.state, each) for each in characters]
        grown = grown or [f.sheet for f in own]
        return {
            "open": {at: dressed(sparse(conform(s, asker.game.sheet))) for at, s in written},
            "playing": list({sheet.name: dressed(sparse(sheet)) for sheet in grown}.values()),
        }

    return asker.reply(await asker.own_room().look(read))


@router.post("/sheets/{place}/check")
async def check_sheet(asker: Preparing, place: int, contents: Contents) -> Response:
    library, sheet = await asker.saved(), without_extras(contents)

    def attempt(state: RoomState) -> Data:
        timeline = state.match.timeline
        intake = open_places.with_sheet(timeline, asker.seat, place, sheet, library)
        sheet_intake.position_of(timeline, intake)
        return {}

    found = await asker.own_room().study(lambda state: verdict(lambda: attempt(state)))
    known = await asker.definitions()
    return await asker.reply_with(
        lambda: found | {"about": known.descriptions(sheet, asker.game.sheet)}
    )


@router.post("/sheets/{place}/build")
async def into_garage(asker: Preparing, place: int, contents: Contents) -> Response:
    """Give the garage's build of a sheet, with the place's funds and the shared definitions."""
    room, sheet = asker.own_room(), without_extras(contents)
    build = await room.study(
        lambda s: open_places.build_of(s.match.timeline, asker.seat, place, sheet)
    )
    return asker.reply(build)


@router.put("/sheets/{place}")
async def hand_in(asker: Preparing, place: int, contents: Contents) -> Response:
    asker.own_room().charge(asker.seat)
    library = await asker.saved()
    sheet, voice = without_extras(contents), await asker.keep(voice_of(contents))
    if len(voice.palette) + len(voice.portrait) > MOST_MESSAGE_BYTES:
        raise Refused("web.prepare.voice")

    def exchange(state: RoomState, draft: Draft) -> None:
        timeline, voices = state.match.timeline, dict(state.setup.voices)
        # A larger crew moves the ids of those who come after it.
        by_name = {f.name: voices.pop(f.id) for f in timeline.state.fighters if f.id in voices}
        intake = open_places.with_sheet(timeline, asker.seat, place, sheet, library)
        sheet_intake.bring(timeline, asker.seat, intake)
        by_name[sheet_intake.open_sheets(timeline, asker.seat)[place]["name"]] = voice
        voices |= {f.id: by_name[f.name] for f in timeline.state.fighters if f.name in by_name}
        draft.setup = replace(state.setup, voices=voices)

    await asker.own_room().change(exchange, slow=True)
    return asker.reply({})


@router.get("/shared")
async def shareable(asker: Preparing) -> Response:
    """List the definitions that the GM can share, and whether each is shared."""
    room, library = asker.gms_room(), await asker.definitions()
    intake = await room.look(lambda state: sheet_intake.open_intake(state.match.timeline))
    own = Definitions.listed_in(asker.game, intake.scenario)
    shared = set(map(fold, intake.shared or ()))

    def listed(definitions: Definitions) -> list[tuple[str, bool]]:
        return [(each.name, fold(each.name) in shared) for _, each in definitions]

    optional = own.without(Definitions.shipped(asker.game))
    return asker.reply({"scenario": listed(optional), "library": listed(library.without(own))})


@router.put("/shared")
async def share(asker: Preparing, contents: Contents) -> Response:
    room, library = asker.gms_room(), await asker.definitions()
    room.charge(asker.seat)
    names = list(map(str, list_at(contents, "names")))

    def change(state: RoomState, draft: Draft) -> None:
        timeline = state.match.timeline
        sheet_intake.share(timeline, open_places.sharing(timeline, names, library))

    await room.change(change, slow=True)
    return asker.reply({})
