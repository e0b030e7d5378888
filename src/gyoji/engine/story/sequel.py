"""Next week: the players' grown sheets, and the next scenario with the same seats."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, fields, replace

from gyoji.engine.controls import Control, Written
from gyoji.engine.notes import naming_fields
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.state import GM, Fighter, Scenario, Sheet, State, following
from gyoji.engine.story.cast import staging_fields
from gyoji.engine.story.names import renamed
from gyoji.engine.story.scene_controls import story_control
from gyoji.engine.story.setup import setup
from gyoji.errors import Refused
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.game import Game


def party(state: State[Any]) -> list[Fighter[Any]]:
    """List the players' own characters: neither the GM's, nor followers, nor what rules made."""
    written = {id_ for role in state.story.roles for id_ in role.fighters}
    return [f for f in state.fighters if f.seat != GM and not f.leader and f.id in written]


def grown_sheet(game: Game[Any], state: State[Any], fighter: Fighter[Any]) -> Sheet:
    """Give a character's sheet with what they have gained, and nothing of this scenario's."""
    sheet, staging = game.story.grown(state, fighter), staging_fields(game)
    blank = {field.name: field.default for field in fields(sheet) if field.name in staging}
    return replace(sheet, **blank, name=fighter.name)


def with_party(game: Game[Any], state: State[Any], scenario: Scenario[Any]) -> Scenario[Any]:
    """Put the party in a scenario's places for players: by player's name, and then in order.

    A character for whom there is no place joins the last one's side. A place that is left over
    keeps its own sheet, on a new seat.
    """
    sheets, staging = list(scenario.fighters), staging_fields(game)
    free = [at for at, sheet in enumerate(sheets) if not (sheet.is_npc or sheet.comes_with)]
    side, names = sheets[free[-1]].side if free else "", {}
    players = {fold(sheets[at].player): at for at in free}
    members = [(f, players.pop(fold(state.seats[f.seat]), None)) for f in party(state)]
    free = [at for at in free if all(at != taken for _, taken in members)]
    for fighter, taken in members:
        place = free.pop(0) if taken is None and free else taken
        staged = {"side": side} if place is None else asdict(sheets[place])
        kept = {key: value for key, value in staged.items() if key in staging}
        # A sheet that its player kept from the GM stays kept.
        own = {"player": state.seats[fighter.seat], "own_sheet": fighter.sheet.own_sheet}
        own |= {"bot": fighter.bot, "count": 1}
        sheet = replace(grown_sheet(game, state, fighter), **kept | own)
        if place is None:
            sheets.append(sheet)
        else:
            names[fold(sheets[place].name)], sheets[place] = sheet.name, sheet
    naming = naming_fields(game.scenario)
    filled: Scenario[Any] = renamed(replace(scenario, fighters=tuple(sheets)), names, naming)
    return filled


def sequel_control(game: Game[Any]) -> Control:
    @story_control(when=lambda state: state.over)
    def next_scenario(ref: Referee, state: State[Any], written: Written) -> None:
        """Go on with another scenario. It is an edit like any other, so undo takes it back."""
        scenario = conform(parse_toml(written), game.scenario)
        if fold(scenario.game) != game.id:
            raise Refused("engine.refused.other_game")
        gone = dict.fromkeys([*state.reserved_ids, *(f.id for f in state.fighters)], "")
        with following(state.seats, gone | {f.id: f.name for f in party(state)}):
            sequel = setup(game, with_party(game, state, scenario))
        kept = {fighter.id for fighter in sequel.fighters}
        sequel.gm, sequel.reserved_ids = state.gm, {id_: "" for id_ in gone if id_ not in kept}
        for name, value in asdict(sequel).items():
            setattr(state, name, value)
        ref.announce("engine.story.sequel", title=scenario.title)
        raise EndAction

    return next_scenario
