"""Which definitions a player's own sheet may name, and the check that keeps the others secret."""

from msgspec.structs import replace

from gyoji.engine.reading import conform
from gyoji.engine.runtime import sheet_intake
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.storage.records import SheetIntake
from gyoji.engine.workshop import workshop_of
from gyoji.web.prepare.data import Data, sparse, with_list
from gyoji.web.prepare.definitions import Definitions, kinds_of


def shared_with(timeline: Timeline, seat: str) -> Definitions:
    """Give the scenario's definitions that a player may see before play.

    They are those that the GM shares, those on the sheet that the GM wrote for the player, and
    those that replace one of the game's own, which are the table's house rules.
    """
    game, intake = timeline.game, timeline.record.position.intake
    if intake is None:
        return Definitions(game)
    given = [intake.scenario["fighters"][at] for at in sheet_intake.open_sheets(timeline, seat)]
    unstaged = [sheet_intake.players_part(game, sheet) | {"name": ""} for sheet in given]
    names = [intake.shared, unstaged, list(Definitions.shipped(game).names())]
    return Definitions.listed_in(game, intake.scenario).named_in(names)


def with_sheet(
    timeline: Timeline, seat: str, place: int, sheet: Data, library: Definitions
) -> SheetIntake:
    """Add a player's sheet, with the shared definitions that it names copied into it.

    It is checked in a scenario that holds no secret, so that no fault can tell of one.
    """
    shared = shared_with(timeline, seat)
    own, _ = shared.written_into(sparse(sheet_intake.read_sheet(timeline, seat, place, sheet)))
    alone = sheet_intake.scenario_alone(timeline, place, own)
    for path in kinds_of(timeline.game):
        alone = with_list(alone, path, [])
    with sheet_intake.faults_of_sheet(0):
        to_scenario(shared.added_to(alone))
    intake = _upgraded(sheet_intake.open_intake(timeline), library)
    return replace(intake, brought=intake.brought | {place: own})


def build_of(timeline: Timeline, seat: str, place: int, sheet: Data) -> Data:
    """Take a player's sheet into the garage, where the shared definitions are on sale too."""
    game, read = timeline.game, sheet_intake.read_sheet(timeline, seat, place, sheet)
    scenario = conform(sheet_intake.open_intake(timeline).scenario, game.scenario)
    build = sparse(workshop_of(game).build_of(scenario, read))
    return shared_with(timeline, seat).added_to(build)


def sharing(timeline: Timeline, names: list[str], library: Definitions) -> SheetIntake:
    """Share just these definitions. The scenario takes a copy of any that is the library's."""
    intake = _upgraded(sheet_intake.open_intake(timeline), library)
    known = library | Definitions.listed_in(timeline.game, intake.scenario)
    scenario = known.named_in(names).added_to(intake.scenario)
    return replace(intake, scenario=scenario, shared=tuple(names))


def _upgraded(intake: SheetIntake, library: Definitions) -> SheetIntake:
    """Copy in the definitions that sheets handed in to version 0.1 only name."""
    if intake.shared is not None:
        return intake
    known = library | Definitions.listed_in(library.game, intake.scenario)
    scenario = known.named_in(intake.brought).added_to(intake.scenario)
    brought = {place: known.written_into(sheet)[0] for place, sheet in intake.brought.items()}
    return SheetIntake(scenario, brought, shared=())
