"""Checks a form with the loader, and gives its first fault or the finished file."""

from collections.abc import Callable
from typing import Any

import tomli_w

from gyoji.engine.game import Game
from gyoji.engine.handouts import Handout
from gyoji.engine.reading import Misfit, conform, conform_to, type_of
from gyoji.engine.runtime.scenarios import speaking, to_scenario
from gyoji.engine.scenery import files_in, with_files
from gyoji.engine.state import Scenario
from gyoji.engine.story.cast import staging_fields
from gyoji.engine.workshop import workshop_of
from gyoji.errors import BadInput, GyojiError
from gyoji.formats.writing import palette_as_comments
from gyoji.text.message import Msg
from gyoji.web.prepare.data import (
    SHEETS,
    Data,
    list_at,
    sparse,
    voice_of,
    with_list,
    without_extras,
)
from gyoji.web.prepare.definitions import Definitions, library_kinds
from gyoji.web.prepare.saved import carried_by, whole_scenario
from gyoji.web.prepare.speakers import with_speakers


def story_types(game: Game[Any]) -> dict[str, type[Any]]:
    """Give the kinds of form for the parts of a story that are written alone in mid-game."""
    return {"scene": game.story.scene, "handout": Handout}


def type_for(game: Game[Any], kind: str) -> type[Any]:
    """Give the struct that a kind of form holds."""
    if kind == "build":
        return workshop_of(game).build
    if defines := library_kinds(game).get(kind):
        return defines.holds
    if kind not in ("scenario", *SHEETS):
        raise BadInput("web.library.kind", kind=kind[:64])
    return game.sheet if kind in SHEETS else game.scenario


def fault_of(error: GyojiError) -> Data:
    """Give an error's place and text. A missing key is told as a field that was left empty."""
    if not isinstance(error, Misfit):
        return {"place": "", "text": error.message}
    place, cause = error.place, error.cause
    if cause.key == "engine.file.missing":
        place = f"{place}.{cause.values['name']}".lstrip(".")
    if cause.key == "engine.file.missing" or (
        cause.key in ("engine.file.length", "engine.file.count") and not cause.values["count"]
    ):
        cause = Msg("web.prepare.nobody" if place == "fighters" else "web.prepare.empty")
    return {"place": place, "text": cause}


def verdict(work: Callable[[], Data]) -> Data:
    try:
        return work()
    except GyojiError as error:
        return {"fault": fault_of(error)}


def check(game: Game[Any], known: Definitions, kind: str, contents: Data) -> Data:
    if kind in story_types(game):
        return verdict(lambda: {"toml": entry_of(game, known, kind, contents)})
    data, struct = without_extras(contents), type_for(game, kind)

    def work() -> Data:
        if kind == "scenario":
            # A file's key means nothing to another server, so only a ZIP has the files.
            scenario, toml = loaded_and_written(game, known, with_files(contents, lambda _: ""))
            found = {"doubt": fault_of(doubt)} if (doubt := scenario.doubt()) else {}
            return {"toml": toml, **found} | ({"has_files": True} if files_in(contents) else {})
        if kind == "build":
            build = conform(known.named_in(data).added_to(data) | {"game": game.id}, struct)
            return {"toml": tomli_w.dumps(sparse(build))} | _appraised(game, build)
        if kind in SHEETS:
            return _sheet(game, known, contents)
        file = with_list({"game": game.id}, kind, [sparse(conform(data, struct))])
        return {"toml": tomli_w.dumps(file)}

    return verdict(work) | {"about": known.descriptions(data, struct)}


def as_form(game: Game[Any], lists: Data) -> Data:
    """Check some of a scenario's lists of definitions, and spell them as a form does."""
    types = {field.encode_name: field.type for field in type_of(game.scenario).fields}
    with speaking(game):
        return {key: sparse(conform_to(value, types[key], key)) for key, value in lists.items()}


def loaded_and_written(
    game: Game[Any], known: Definitions, contents: Data
) -> tuple[Scenario[Any], str]:
    """Load a scenario's form, and write it as TOML."""
    scenario = scenario_of(game, known, {"fighters": []} | contents)
    sheets = zip(scenario.fighters, list_at(contents, "fighters"), strict=False)
    palettes = [palette_as_comments(s.name, voice_of(form).palette) for s, form in sheets]
    return scenario, tomli_w.dumps(sparse(with_speakers(scenario, contents))) + "".join(palettes)


def scenario_text(game: Game[Any], known: Definitions, contents: Data) -> str:
    return loaded_and_written(game, known, contents)[1]


def entry_of(game: Game[Any], known: Definitions, kind: str, contents: Data) -> str:
    """Write a sheet, a scene or a handout as the text that a control takes."""
    data = without_extras(contents)
    if kind in SHEETS:
        data, _ = (known | carried_by(game, contents)).written_into(data)
    return tomli_w.dumps(sparse(conform(data, story_types(game).get(kind, game.sheet))))


def scenario_of(game: Game[Any], known: Definitions, contents: Data) -> Scenario[Any]:
    """Load a scenario's form, with the definitions that it names."""
    return to_scenario(without_extras(whole_scenario(contents, known)) | {"game": game.id})


def _appraised(game: Game[Any], build: Any) -> Data:
    found = workshop_of(game).appraise(build)
    offers = [
        {name: getattr(offer, name) for name in offer.__struct_fields__}
        | {"build": sparse(offer.build)}
        for offer in found.offers
    ]
    appraisal = {"tables": found.tables, "faults": found.faults, "offers": offers}
    return {"appraisal": appraisal | {"sheet": sparse(found.sheet)}}


def _sheet(game: Game[Any], known: Definitions, contents: Data) -> Data:
    written, others = (known | carried_by(game, contents)).written_into(without_extras(contents))
    entry = sparse(conform(written, game.sheet))
    palette = palette_as_comments(entry["name"], voice_of(contents).palette)
    toml = tomli_w.dumps({"game": game.id} | entry) + palette
    files = {"toml": toml}
    alone = {key: value for key, value in entry.items() if key not in staging_fields(game)}
    try:
        to_scenario(others.added_to({"game": game.id, "fighters": [alone]}))
    except GyojiError as error:
        # The scenario that it joins may define the name, or turn on the rule.
        doubt = fault_of(error)
        return files | {"doubt": doubt | {"place": doubt["place"].removeprefix("fighters[1].")}}
    return files
