"""What the loader makes of a form: its first fault and where that lies, or the finished file."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import tomli_w

from gyoji.engine.game import Game
from gyoji.engine.reading import Misfit, conform
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.runtime.sheet_intake import staging_fields
from gyoji.engine.workshop import workshop_of
from gyoji.errors import BadInput, GyojiError
from gyoji.text.message import Msg
from gyoji.web.prepare.data import Data, sparse, without_extras
from gyoji.web.prepare.shelves import Shelves

SHEETS = ("sheet", "enemy")


def type_for(game: Game[Any], shelves: Shelves, kind: str) -> type[Any]:
    if kind == "build":
        return workshop_of(game).build
    if shelf := shelves.find(kind):
        return shelf.holds
    if kind not in ("scenario", *SHEETS):
        raise BadInput("web.library.kind", kind=kind[:64])
    return game.sheet if kind in SHEETS else game.scenario


def fault_of(error: GyojiError) -> Data:
    """In a form, a key that is missing is a field that was left empty."""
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


def check(game: Game[Any], shelves: Shelves, kind: str, contents: Data) -> Data:
    data, struct = without_extras(contents), type_for(game, shelves, kind)

    def work() -> Data:
        if kind == "scenario":
            whole = shelves.stock({"fighters": []} | data | {"game": game.id})
            return {"toml": tomli_w.dumps(sparse(to_scenario(whole)))}
        if kind == "build":
            build = conform(data | {"game": game.id}, struct)
            return {"toml": tomli_w.dumps(sparse(build))} | _appraised(game, build)
        if kind in SHEETS:
            return _sheet(game, shelves, data)
        return {"toml": tomli_w.dumps({kind: [sparse(conform(data, struct))]})}

    return verdict(work) | {"about": shelves.descriptions(data, struct)}


def _appraised(game: Game[Any], build: Any) -> Data:
    found = workshop_of(game).appraise(build)
    offers = [
        {name: getattr(offer, name) for name in offer.__struct_fields__}
        | {"build": sparse(offer.build)}
        for offer in found.offers
    ]
    appraisal = {"tables": found.tables, "faults": found.faults, "offers": offers}
    return {"appraisal": appraisal | {"sheet": sparse(found.sheet)}}


def _sheet(game: Game[Any], shelves: Shelves, data: Data) -> Data:
    filled = deepcopy(data)
    shelves.fill_in(filled, game.sheet)
    entry = sparse(conform(filled, game.sheet))
    files = {"toml": tomli_w.dumps({"game": game.id} | entry), "entry": tomli_w.dumps(entry)}
    alone = {key: value for key, value in entry.items() if key not in staging_fields(game)}
    try:
        to_scenario(shelves.stock({"game": game.id, "fighters": [alone]}))
    except GyojiError as error:
        # The scenario that it joins may define the name, or turn on the rule.
        doubt = fault_of(error)
        return files | {"doubt": doubt | {"place": doubt["place"].removeprefix("fighters[1].")}}
    return files
