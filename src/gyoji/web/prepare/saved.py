"""What the library keeps. Each sheet and scenario holds the definitions that it names."""

from asyncio import to_thread
from typing import Any

from gyoji.engine.game import Game
from gyoji.table.storage.library import Library
from gyoji.web.prepare.data import (
    EXTRAS,
    SHEETS,
    Data,
    extras_of,
    list_at,
    without_extras,
)
from gyoji.web.prepare.definitions import Definitions


def carried_by(game: Game[Any], sheet: Any) -> Definitions:
    """Read the definitions that a form's sheet has among its extras."""
    return Definitions.listed_in(game, extras_of(sheet).get("definitions"))


def whole_sheet(sheet: Data, known: Definitions) -> Data:
    """Give a form's sheet the definitions that it names, among its extras if it has no place."""
    known |= carried_by(known.game, sheet)
    written, others = known.written_into(without_extras(sheet))
    extras = extras_of(sheet) | ({"definitions": lists} if (lists := others.added_to({})) else {})
    return written | ({EXTRAS: extras} if extras else {})


def whole_scenario(scenario: Data, known: Definitions) -> Data:
    """Give a form's scenario the definitions that it names and does not define."""
    for sheet in list_at(scenario, "fighters"):
        known |= carried_by(known.game, sheet)
    known = known.without(Definitions.listed_in(known.game, scenario))
    return known.named_in(without_extras(scenario)).added_to(scenario)


def whole(kind: str, contents: Data, known: Definitions) -> Data:
    if kind == "scenario":
        return whole_scenario(contents, known)
    return whole_sheet(contents, known) if kind in SHEETS else contents


async def make_all_whole(library: Library, known: Definitions) -> None:
    """Copy definitions into whatever only names them, as version 0.1 saved things."""
    for kind in ("scenario", *SHEETS):
        for name, body in (await library.items(kind)).items():
            if (made := await to_thread(whole, kind, body, known)) != body:
                await library.save(kind, name, made, overwrite=True)


async def of_scenarios_with(game: Game[Any], library: Library, name: str) -> Definitions:
    """Gather what the saved scenarios with a fighter of this name add to the game's definitions.

    Version 0.1 saved a scenario's character without them.
    """
    found = Definitions(game)
    for scenario in await library.bodies("scenario"):
        if any(
            isinstance(s, dict) and s.get("name") == name for s in list_at(scenario, "fighters")
        ):
            found |= await to_thread(Definitions.listed_in, game, scenario)
    return found.without(Definitions.shipped(game))
