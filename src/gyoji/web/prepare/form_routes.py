"""Routes that describe a game's forms, fill them from files, check them, and open a room."""

from asyncio import to_thread
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w
from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.runtime.scenarios import (
    as_written,
    game_of,
    holds_definitions,
    is_sheet,
    load_scenario,
    read_definitions,
    read_file,
    read_text,
    speaking,
)
from gyoji.engine.state import GM, Scenario
from gyoji.engine.story.cast import staging_fields
from gyoji.engine.story.sequel import party
from gyoji.engine.workshop import is_build, workshop_of
from gyoji.errors import BadInput
from gyoji.formats.characters import read_characters
from gyoji.formats.imported import Imported
from gyoji.formats.writing import as_ccfolia, palettes_in_comments
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage.history import opening
from gyoji.table.stage.keeping import without_inline
from gyoji.table.stage.model import Cues
from gyoji.table.stage.voices import voices_by_id
from gyoji.text.message import Msg
from gyoji.text.typed import fold
from gyoji.web.assets import page_response
from gyoji.web.context import Language, reply
from gyoji.web.prepare.asker import Anyone, Contents, Preparing
from gyoji.web.prepare.checking import as_form, check, scenario_of, story_types
from gyoji.web.prepare.data import EXTRAS, SHEETS, Data, list_at, sparse, voice_of, without_extras
from gyoji.web.prepare.definitions import library_kinds
from gyoji.web.prepare.schema import Schema
from gyoji.web.prepare.speakers import onto_sheets

router = APIRouter()


@router.get("/prepare")
async def page() -> Response:
    return page_response("prepare")


def _samples(game: Game[Any]) -> dict[str, tuple[str, Path]]:
    builds = game.workshop.samples if game.workshop else {}
    scenarios = {name: ("scenario", path) for name, path in game.samples.items()}
    return scenarios | {name: ("build", path) for name, path in builds.items()}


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
        "enemy": dict.fromkeys(["npc", *switches], True) | {"side": Msg("web.prepare.foes")},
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
        for name, (kind, _) in _samples(game).items()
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


def _opened(game: Game[Any], file: bytes) -> Data:
    """Give the kind of form that a file belongs in, and its contents there with any palettes."""
    text = read_text(file)
    if holds_definitions(written := parse_toml(text)):
        return {"kind": "definitions", "data": as_form(game, read_definitions(game, file))}
    kind, data = _form_of(game, written if is_sheet(written) else as_written(file))
    palettes = palettes_in_comments(text)
    for sheet in [data] if kind in SHEETS else data.get("fighters", ()):
        if palette := palettes.get(sheet["name"]):
            sheet[EXTRAS] = {"voice": {"palette": palette}}
    return {"kind": kind, "data": onto_sheets(data)}


def _form_of(game: Game[Any], data: Data) -> tuple[str, Data]:
    """Tell which form holds the data. Faults beyond its types are left for the form to show."""
    if (found := game_of(data)) is not game:
        raise BadInput("formats.bad.other_game", found=found.id, wanted=game.id)
    keys = set(map(fold, data))
    with speaking(game):
        if "fighters" in keys or "name" not in keys:
            return "scenario", sparse(conform(data, game.scenario))
        if is_build(game, data):
            return "build", sparse(conform(data, workshop_of(game).build))
        sheet = conform({k: v for k, v in data.items() if fold(k) != "game"}, game.sheet)
    return "enemy" if sheet.npc else "sheet", sparse(sheet)


@router.post("/api/prepare/{game_id}/open")
async def open_file(asker: Anyone, request: Request, sample: str = "") -> Response:
    known = _samples(asker.game).get(sample)
    file = read_file(known[1]) if known else await request.body()
    found = await asker.work(lambda: _opened(asker.game, file))
    if found["kind"] == "scenario" and asker.seat != GM:
        asker.require_host()
    return asker.reply(found)


def _imported(game: Game[Any], character: Imported) -> Data:
    voice = Voice(character.colour, character.portrait, character.palette)
    with speaking(game):
        sheet: Data = sparse(conform(character.sheet, game.sheet))
    return sheet | {EXTRAS: {"voice": voice, "report": character.report()}}


@router.post("/api/prepare/{game_id}/import")
async def import_sheets(asker: Anyone, request: Request) -> Response:
    file = await request.body()
    with speaking(asker.game):
        found = await asker.work(lambda: read_characters(file, asker.game.id))
    return asker.reply(await asker.keep([_imported(asker.game, each) for each in found]))


@router.post("/api/prepare/{game_id}/check/{kind}")
async def check_form(asker: Anyone, kind: str, contents: Contents) -> Response:
    if kind == "scenario":
        asker.require_host()
    if not asker.room:
        await asker.keep(without_inline(contents))  # the draft is still in use
    known = await asker.definitions()
    return asker.reply(await asker.work(lambda: check(asker.game, known, kind, contents)))


@router.post("/api/prepare/{game_id}/ccfolia")
async def copy_out(asker: Anyone, contents: Contents) -> Response:
    game, voice = asker.game, voice_of(contents)
    data, _ = (await asker.definitions()).written_into(without_extras(contents))
    with speaking(game):
        sheet = sparse(conform(data, game.sheet))
        character = Imported(game.id, sheet, palette=voice.palette, colour=voice.colour)
        return asker.reply({"text": await asker.work(lambda: as_ccfolia([character]))})


@router.post("/api/prepare/{game_id}/rooms")
async def create_room(asker: Preparing, contents: Contents, solo: bool = False) -> Response:
    asker.require_host()
    game = asker.game
    scenario = scenario_of(game, await asker.definitions(), contents)
    voices = voices_by_name(scenario, contents)
    return asker.reply((await asker.registry.create(scenario, solo=solo, voices=voices))._asdict())


@router.put("/api/prepare/{game_id}/sequel")
async def start_sequel(asker: Preparing, contents: Contents) -> Response:
    """Go on to the next scenario in the same room. The party keeps its portraits and palettes."""
    room = asker.gms_room()
    room.charge(GM)
    contents = await asker.keep(contents)
    scenario = await to_thread(scenario_of, asker.game, await asker.definitions(), contents)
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
