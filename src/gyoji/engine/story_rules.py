"""What a game adds to the story that the engine runs for it. Every part has a default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.scenes import Scene
from gyoji.engine.state import Fighter, Sheet, State

PARTY = "PC"


class Cue(NamedTuple):
    """One way in which the GM can move a talk scene on."""

    id: str
    look: Label
    act: Callable[[Referee], None]

    def label(self) -> Label:
        return self.look


def _nothing(*_: object) -> None:
    pass


def _finish(ref: Referee, state: State[Any]) -> None:
    state.over = True


def _replace_sheet(state: State[Any], fighter: Fighter[Any], sheet: Sheet) -> None:
    fighter.sheet = sheet


@dataclass(frozen=True, kw_only=True)
class StoryRules[S: State[Any]]:
    """A game's part in scenes, fights and the ending.

    The game's `step` runs for as long as a fight lasts, and ends the fight by setting `over`.
    Where `state.story.directed`, the match then goes on with the next scene.
    """

    scene: type[Scene] = Scene  # the type of the scenario's `scenes`
    # The roles and the cards are made: read whatever else in the scenario refers to them.
    acquaint: Callable[[S, Any], None] = _nothing
    # Refuse, with `BadInput`, a scene that the GM writes in mid-game and that could not open.
    check_scene: Callable[[S, Any], None] = _nothing
    # Likewise a sheet, which may wait offstage until a scene brings it on.
    check_sheet: Callable[[S, Any], object] = _nothing
    # A scene has been announced, and its cast is about to change: lay out its map.
    set_scene: Callable[[Referee, S, Any], None] = _nothing
    # Its cast is in place: do what the rules do at the start of a scene.
    open_scene: Callable[[Referee, S, Any], None] = _nothing
    # Whether `step` has something to do outside a fight, before the GM's cue or lineup.
    busy: Callable[[S], bool] = lambda state: False
    # Whether the table is still in the GM's talk scene, and not in one that the game runs itself.
    in_scene: Callable[[S], bool] = lambda state: True
    # The GM's cues, given the engine's own. A bot takes the first, which must lead to the end.
    cues: Callable[[S, list[Cue]], Sequence[Cue]] = lambda state, cues: cues
    # Whether someone takes part in a fight, unless the GM says otherwise.
    fights: Callable[[S, Any], bool] = lambda state, fighter: not fighter.sheet.bystander
    # The GM has confirmed who fights, and on which side.
    begin_fight: Callable[[Referee, S], None] = _nothing
    # Put away a fight, or whatever else is under way, finished or not. Wounds and supplies stay.
    put_away: Callable[[Referee, S], None] = _nothing
    # One step of the rewards, after the ending. The last sets `over`.
    rewards: Callable[[Referee, S], None] = _finish
    # The side that a sheet has until the GM reveals its own. Blank is as for a sheet with none.
    side_until_revealed: Callable[[Any], str] = lambda sheet: "" if sheet.is_npc else PARTY
    # Give a fighter the sheet that the GM has rewritten.
    refit: Callable[[S, Any, Any], None] = _replace_sheet
    # A player's sheet for next week, with what they have gained.
    grown: Callable[[S, Any], Sheet] = lambda state, fighter: fighter.sheet
