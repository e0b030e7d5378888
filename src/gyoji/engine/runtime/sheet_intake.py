"""Before play, a match waits for the players who bring their own sheets.

No rule has run and no die has been rolled, so each sheet that arrives sets the match up afresh.
Once the GM begins, no sheet can be exchanged.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

from msgspec import inspect, to_builtins
from msgspec.structs import replace

from gyoji.engine.game import Game
from gyoji.engine.notes import naming_fields
from gyoji.engine.reading import Misfit, conform, type_of
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.state import Scenario, Sheet
from gyoji.engine.storage.checkpoints import checkpoint_of
from gyoji.engine.storage.records import Position, SheetIntake
from gyoji.errors import Refused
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
    return SheetIntake(to_builtins(replace(scenario, fighters=tuple(sheets))))


def staging_fields(game: Game[Any]) -> list[str]:
    """List the fields of a sheet that stay as the GM set them."""
    noted = [f for f in type_of(game.sheet).fields if isinstance(f.type, inspect.Metadata)]
    common = [name for name in Sheet.__struct_fields__ if name != "name"]
    return common + [field.name for field in noted if (field.type.extra or {}).get("staging")]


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


def with_sheet(
    timeline: Timeline, seat: str, place: int, sheet: Data, stock: Callable[[Data], Data]
) -> Position:
    """Set the match up with this sheet. `stock` adds to a scenario the definitions it names."""
    position, game = timeline.record.position, timeline.game
    if position.intake is None or place not in open_sheets(timeline, seat):
        raise Refused("engine.gathering.closed")
    kept = staging_fields(game)
    written = to_builtins(conform({k: v for k, v in sheet.items() if k not in kept}, game.sheet))
    _require_own_name(timeline, seat, place, written["name"])
    intake = replace(position.intake, brought=position.intake.brought | {place: written})
    try:
        state = game.setup(to_scenario(stock(_scenario(game, intake))))
    except Misfit as misfit:
        raise Misfit(misfit.place.removeprefix(f"fighters[{place + 1}]."), misfit.cause) from None
    if list(state.seats.items()) != list(timeline.state.seats.items()):
        raise Refused("engine.gathering.seats")
    return Position(checkpoint_of(state), intake=intake)


def bring(
    timeline: Timeline, seat: str, place: int, sheet: Data, stock: Callable[[Data], Data]
) -> None:
    position = with_sheet(timeline, seat, place, sheet, stock)
    timeline.restart(position, Msg("engine.gathering.brought", who=timeline.state.seats[seat]))


def _require_own_name(timeline: Timeline, seat: str, place: int, name: str) -> None:
    """Refuse a name that is taken, since a scenario hands out secrets by name.

    A namesake whom the seat cannot see does not count: the refusal would give them away.
    """
    intake, game = timeline.record.position.intake, timeline.game
    assert intake
    staged = intake.scenario["fighters"]
    names = {at: intake.brought.get(at, sheet)["name"] for at, sheet in enumerate(staged)}
    seen = [n for f in game.known(timeline.state, seat).fighters for n in (f.name, f.sheet.name)]
    players = [names[at] for at, sheet in enumerate(staged) if sheet.get("own_sheet")]
    if fold(name) in set(map(fold, seen + players)) - {fold(names[place])}:
        raise Misfit("name", Msg("engine.gathering.name", name=name))


def _new_names(intake: SheetIntake) -> dict[int, str]:
    """Map places to the names that were brought, and number an unseen namesake of one."""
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
    """Put the brought sheets in the scenario, and their names wherever the old ones stood."""
    staged, by_place = intake.scenario["fighters"], _new_names(intake)
    names = {fold(staged[at]["name"]): name for at, name in by_place.items()}
    naming, kept = naming_fields(game.scenario), staging_fields(game)

    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {inner: renamed(each, inner) for inner, each in value.items()}
        if isinstance(value, list | tuple):
            return [renamed(each, key) for each in value]
        return names.get(fold(value), value) if key in naming and isinstance(value, str) else value

    scenario: Data = renamed(intake.scenario)
    for place, name in by_place.items():
        scenario["fighters"][place]["name"] = name
    for place, sheet in intake.brought.items():
        staging = {key: value for key, value in scenario["fighters"][place].items() if key in kept}
        scenario["fighters"][place] = sheet | staging
    return scenario
