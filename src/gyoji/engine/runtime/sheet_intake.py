"""Before play, a match waits for the players who bring their own sheets.

No rule has run and no die has been rolled, so each sheet that arrives sets the match up afresh.
Once the GM begins, no sheet can be exchanged.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from gyoji.engine.game import Game
from gyoji.engine.notes import naming_fields
from gyoji.engine.reading import Misfit, conform
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.state import Scenario, Sheet
from gyoji.engine.storage.checkpoints import checkpoint_of
from gyoji.engine.storage.records import Position, SheetIntake
from gyoji.engine.story.cast import staging_fields
from gyoji.engine.story.names import renamed
from gyoji.engine.story.setup import setup
from gyoji.errors import GyojiError, Refused
from gyoji.text.message import Msg
from gyoji.text.typed import fold

Data = dict[str, Any]


def intake_for(scenario: Scenario[Any]) -> SheetIntake | None:
    if not any(sheet.own_sheet for sheet in scenario.fighters):
        return None
    # A seat keeps its name, whatever the character comes to be called.
    sheets = [
        replace(s, player=s.player or s.name) if s.own_sheet else s for s in scenario.fighters
    ]
    return SheetIntake(to_builtins(replace(scenario, fighters=tuple(sheets))), shared=())


def open_sheets(timeline: Timeline, seat: str) -> dict[int, Data]:
    """Give the sheets that the seat may exchange now, by their place in the scenario."""
    intake = timeline.record.position.intake
    if intake is None:
        return {}
    player = timeline.state.seats.get(seat)
    return {
        place: intake.brought.get(place, sheet)
        for place, sheet in enumerate(intake.scenario["fighters"])
        if sheet.get("own_sheet") and sheet["player"] == player and seat != timeline.state.gm.seat
    }


def handed_in(timeline: Timeline, seat: str) -> list[str]:
    """Name the sheets that the seat has brought, for as long as it may exchange them."""
    sheets = open_sheets(timeline, seat).items()
    return [sheet["name"] for place, sheet in sheets if place in open_intake(timeline).brought]


def open_intake(timeline: Timeline) -> SheetIntake:
    if (intake := timeline.record.position.intake) is None:
        raise Refused("engine.gathering.closed")
    return intake


def players_part(game: Game[Any], sheet: Data) -> Data:
    """Leave out of a sheet the fields that are the GM's to set."""
    kept = staging_fields(game)
    return {key: value for key, value in sheet.items() if key not in kept}


def read_sheet(timeline: Timeline, seat: str, place: int, sheet: Data) -> Sheet:
    """Read the sheet that a seat offers for one of its open places."""
    if place not in open_sheets(timeline, seat):
        raise Refused("engine.gathering.closed")
    read = conform(players_part(timeline.game, sheet), timeline.game.sheet)
    _require_own_name(timeline, seat, place, read.name)
    if workshop := timeline.game.workshop:
        scenario = conform(open_intake(timeline).scenario, timeline.game.scenario)
        return workshop.at_place(scenario, scenario.fighters[place], read)
    return read


def scenario_alone(timeline: Timeline, place: int, sheet: Data) -> Data:
    """Give the scenario with this sheet as its only fighter, and nothing that names another."""
    game, scenario = timeline.game, open_intake(timeline).scenario
    naming, kept = naming_fields(game.scenario), staging_fields(game)

    def names_someone(value: Any) -> bool:
        if isinstance(value, dict):
            return any(key in naming or names_someone(each) for key, each in value.items())
        return isinstance(value, list | tuple) and any(map(names_someone, value))

    def unnamed(data: Data) -> Data:
        return {key: value for key, value in data.items() if not names_someone({key: value})}

    staging = {key: value for key, value in scenario["fighters"][place].items() if key in kept}
    return unnamed(scenario) | {"fighters": [players_part(game, sheet) | unnamed(staging)]}


@contextmanager
def faults_of_sheet(place: int) -> Iterator[None]:
    """Make the place of a fault that is raised inside start from the sheet, not the scenario."""
    try:
        yield
    except Misfit as misfit:
        raise Misfit(misfit.place.removeprefix(f"fighters[{place + 1}]."), misfit.cause) from None


def position_of(timeline: Timeline, intake: SheetIntake) -> Position:
    """Set the match up afresh for a player. A fault's cause is not told, as it may be secret."""
    try:
        return _set_up(timeline, intake)
    except _SeatsChanged:
        raise
    except GyojiError:
        raise Refused("engine.gathering.unfit") from None


def bring(timeline: Timeline, seat: str, intake: SheetIntake) -> None:
    notice = Msg("engine.gathering.brought", who=timeline.state.seats[seat])
    timeline.restart(position_of(timeline, intake), notice)


def share(timeline: Timeline, intake: SheetIntake) -> None:
    timeline.restart(_set_up(timeline, intake), Msg("engine.gathering.shared"))


class _SeatsChanged(Refused):
    pass


def _set_up(timeline: Timeline, intake: SheetIntake) -> Position:
    state = setup(timeline.game, to_scenario(_scenario(timeline.game, intake)))
    if list(state.seats.items()) != list(timeline.state.seats.items()):
        raise _SeatsChanged("engine.gathering.seats")
    return Position(checkpoint_of(state), intake=intake)


def _require_own_name(timeline: Timeline, seat: str, place: int, name: str) -> None:
    """Refuse a name that the seat can see is taken, since a scenario hands out secrets by name."""
    intake, game = open_intake(timeline), timeline.game
    staged = intake.scenario["fighters"]
    names = {at: intake.brought.get(at, sheet)["name"] for at, sheet in enumerate(staged)}
    seen = [n for f in game.known(timeline.state, seat).fighters for n in (f.name, f.sheet.name)]
    players = [names[at] for at, sheet in enumerate(staged) if sheet.get("own_sheet")]
    if fold(name) in set(map(fold, seen + players)) - {fold(names[place])}:
        raise Misfit("name", Msg("engine.gathering.name", name=name))


def _new_names(intake: SheetIntake) -> dict[int, str]:
    """Give by place the names that were brought, and a numbered one for an unseen namesake."""
    staged = [sheet["name"] for sheet in intake.scenario["fighters"]]
    names = {at: sheet["name"] for at, sheet in intake.brought.items()}
    brought = set(map(fold, names.values()))
    for at, name in enumerate(staged):
        if at not in intake.brought and fold(name) in brought:
            taken = set(map(fold, [*staged, *names.values()]))
            numbered = (f"{name[:60]} {n}" for n in count(2))
            names[at] = next(new for new in numbered if fold(new) not in taken)
    return names


def _scenario(game: Game[Any], intake: SheetIntake) -> Data:
    """Put the brought sheets into the scenario, and their names wherever the old ones stood."""
    staged, by_place = intake.scenario["fighters"], _new_names(intake)
    names = {fold(staged[at]["name"]): name for at, name in by_place.items()}
    naming, kept = naming_fields(game.scenario), staging_fields(game)

    scenario: Data = renamed(json.decode(json.encode(intake.scenario)), names, naming)
    for place, name in by_place.items():
        scenario["fighters"][place]["name"] = name
    for place, sheet in intake.brought.items():
        staging = {key: value for key, value in scenario["fighters"][place].items() if key in kept}
        scenario["fighters"][place] = sheet | staging
    return scenario
