"""Routes that describe a game's forms, check them, and open a room."""

from functools import cache, partial
from typing import Any

import tomli_w
from fastapi import APIRouter, Response
from msgspec.structs import replace

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.reading import conform
from gyoji.engine.runtime.scenarios import (
    load_scenario,
    speaking,
)
from gyoji.engine.state import GM, Scenario
from gyoji.engine.story.cast import staging_fields
from gyoji.engine.story.sequel import party
from gyoji.formats.imported import Imported
from gyoji.formats.writing import as_ccfolia
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage.history import opening
from gyoji.table.stage.keeping import without_inline
from gyoji.table.stage.model import Cues
from gyoji.table.stage.voices import voices_by_id
from gyoji.text.message import Msg
from gyoji.web.assets import page_response
from gyoji.web.context import Language, reply
from gyoji.web.prepare.asker import Anyone, Contents, Preparing
from gyoji.web.prepare.bundle_routes import samples_of
from gyoji.web.prepare.checking import check, scenario_of, story_types
from gyoji.web.prepare.data import Data, list_at, sparse, voice_of, without_extras
from gyoji.web.prepare.definitions import library_kinds
from gyoji.web.prepare.schema import Schema

router = APIRouter()


@router.get("/prepare")
async def page() -> Response:
    return page_response("prepare")


@cache
def _starters(game: Game[Any]) -> Data:
    """Give what a new character and a new enemy start as, going by the game's first sample."""
    scenario = load_scenario(next(iter(game.samples.values())))
    foes = [sparse(f.sheet) for f in game.setup(scenario).fighters if f.seat == GM]
    switches = [key for key in (foes or [{}])[0] if all(foe.get(key) is True for foe in foes)]
    switches = [
        key for key in switches if key != "open_sheet"
    ]  # a sample's choice, not a foe's mark
    return {
        "sheet": {"side": Msg("web.prepare.friends")} if scenario.fighters[0].side else {},
        "enemy": dict.fromkeys(["npc", *switches], True)
        | {"side": Msg("web.prepare.foes"), **game.new_enemy},
    }


@router.get("/api/prepare")
async def games(lang: Language) -> Response:
    """Name each game by its id, for a visitor's lobby."""
    return reply({id_: find_game(id_).catalogue.reader(lang)(Msg("game")) for id_ in game_ids()})


@router.get("/api/prepare/{game_id}")
async def forms(asker: Anyone) -> Response:
    game, defined = asker.game, library_kinds(asker.game)
    schema = Schema(game, await asker.definitions())
    types = {"scenario": game.scenario} | {path: kind.holds for path, kind in defined.items()}
    types |= {"build": game.workshop.build} if game.workshop else {}
    samples = [
        {"kind": kind, "name": name, "title": Msg(f"{kind.replace('scenario', 'sample')}.{name}")}
        for name, (kind, _) in samples_of(game).items()
    ]
    return asker.reply(
        {
            "name": Msg("game"),
            "forms": {kind: schema.of(struct) for kind, struct in types.items()},
            "parts": {kind: schema.of(struct) for kind, struct in story_types(game).items()},
            "language": schema.language(),
            "definitions": {path: schema.label(path.rpartition(".")[2]) for path in defined},
            "staging": staging_fields(game),
            "starters": _starters(game),
            "samples": samples,
        }
    )


@router.post("/api/prepare/{game_id}/check/{kind}")
async def check_form(asker: Anyone, kind: str, contents: Contents) -> Response:
    if kind == "scenario":
        asker.require_key()
    if not asker.room:
        await asker.keep(
            await asker.work(lambda: without_inline(contents))
        )  # the draft is still in use
    known = await asker.definitions()
    return await asker.reply_with(lambda: check(asker.game, known, kind, contents))


@router.post("/api/prepare/{game_id}/ccfolia")
async def copy_out(asker: Anyone, contents: Contents) -> Response:
    game, voice, known = asker.game, voice_of(contents), await asker.definitions()

    def write() -> Data:
        data, _ = known.written_into(without_extras(contents))
        with speaking(game):
            sheet = sparse(conform(data, game.sheet))
            character = Imported(game.id, sheet, palette=voice.palette, colour=voice.colour)
            return {"text": as_ccfolia([character])}

    return await asker.reply_with(write)


@router.post("/api/prepare/{game_id}/rooms")
async def create_room(asker: Preparing, contents: Contents, solo: bool = False) -> Response:
    asker.require_key()
    scenario = await asker.work(
        partial(scenario_of, asker.game, await asker.definitions(), contents)
    )
    voices = voices_by_name(scenario, contents)
    made = await asker.registry.create(scenario, solo=solo, voices=voices, owner=asker.owner)
    return asker.reply(made._asdict())


@router.put("/api/prepare/{game_id}/sequel")
async def start_sequel(asker: Preparing, contents: Contents) -> Response:
    """Go on to the next scenario in the same room. The party keeps its portraits and palettes."""
    room = asker.gms_room()
    room.charge(GM)
    contents = await asker.keep(contents)
    scenario = await asker.work(
        partial(scenario_of, asker.game, await asker.definitions(), contents)
    )
    stage = scenario.stage

    def start(state: RoomState, draft: Draft) -> None:
        before = state.match.timeline.state
        staying = [*before.seats, *(fighter.id for fighter in party(before))]
        old = {id_: voice for id_, voice in state.setup.voices.items() if id_ in staying}
        state.match.control(GM, "next_scenario", written=tomli_w.dumps(sparse(scenario)))
        new = voices_by_id(state.match.timeline.state, stage, voices_by_name(scenario, contents))
        cues = state.setup.cues.with_more(Cues(cut_ins=stage.cut_ins, tunes=stage.tunes))
        draft.setup = replace(state.setup, voices=new | old, cues=cues)
        draft.stage = opening(state.stage.now, stage)

    await room.change(start, slow=True)
    return asker.reply({})


def voices_by_name(scenario: Scenario[Any], contents: Data) -> dict[str, Voice]:
    written = zip(scenario.fighters, list_at(contents, "fighters"), strict=False)
    return {sheet.name: voice_of(data) for sheet, data in written}
