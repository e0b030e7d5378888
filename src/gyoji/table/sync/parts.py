"""The parts of a room that one seat is shown, by their names in an `Update`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from gyoji.engine.overruling.missed import lately_missed
from gyoji.engine.runtime.faults import report
from gyoji.engine.runtime.match import Match
from gyoji.engine.runtime.sheet_intake import handed_in, open_sheets
from gyoji.engine.runtime.views import StateView
from gyoji.engine.state import GM
from gyoji.engine.storage.records import Missed
from gyoji.engine.widgets import Banner, Board, Tag, Widget
from gyoji.table.chat.tables import table_names
from gyoji.table.protocol import Line, Voice, Welcome
from gyoji.table.rooms.clock import Clock
from gyoji.table.rooms.door import guests_for
from gyoji.table.rooms.reactions import reactions_for
from gyoji.table.rooms.setup import Setup
from gyoji.table.rooms.state import RoomState
from gyoji.table.stage.model import Cues, Stage
from gyoji.table.stage.voices import SHEETLESS
from gyoji.text.message import Msg, Text

type Parts = dict[str, Any]
type Fighters = Mapping[str, Sequence[str]]  # the ids of those whom a seat knows, by their seats

_GAME_NAME = Msg("game")


class Surroundings(Struct, frozen=True):
    """All that a seat's parts outside the match are made from. Most moves change none of it."""

    seat: str
    title: Text
    game: str
    setup: Setup
    stage: Stage
    online: dict[str, int]
    fighters: Fighters
    has_map: bool

    def parts(self) -> Parts:
        seat, setup = self.seat, self.setup
        return {
            "welcome": Welcome(seat, self.title, self.game, _GAME_NAME),
            "online": self.online,
            "guests": guests_for(seat, setup),
            "settings": setup.settings,
            "tables": table_names(setup),
            "voices": voices_for(seat, setup.voices, self.fighters),
            "stage": stage_for(seat, self.stage, has_map=self.has_map),
            "cues": setup.cues if seat == GM else Cues(),
        }


class Showing:
    """One change as it goes out, with the work that its connections share."""

    def __init__(self, state: RoomState, clock: Clock, online: dict[str, int]) -> None:
        self.transcript, self.clock = state.transcript, clock
        self._state, self._online = state, online
        self._parts: dict[str, tuple[Parts, Surroundings]] = {}
        self._lines: dict[int, list[Line]] = {}

    @cached_property
    def _missed(self) -> list[Missed]:
        return lately_missed(self._state.match.timeline)

    def parts_for(self, seat: str) -> tuple[Parts, Surroundings]:
        """Give a seat's parts, which all its connections share. Spectators can be many."""
        if seat not in self._parts:
            self._parts[seat] = self._work_out(seat)
        return self._parts[seat]

    def _work_out(self, seat: str) -> tuple[Parts, Surroundings]:
        state, match, clock = self._state, self._state.match, self.clock
        timeline, drawn = match.timeline, _drawn(match, seat)
        parts = asdict(match.view_with(drawn, seat))
        timed = clock.running and any(asking.seat == seat for asking in match.waiting.timed)
        # The GM's 待った would tell a pause from the turn of a fighter whom nobody can see.
        held = clock.held if seat == GM else [other for other in clock.held if other != GM]
        # Compared as this pair; the seconds left are read only when it is sent.
        parts["countdown"] = clock.running if timed else None, held
        parts["reactions"] = reactions_for(seat, state, self._missed)
        parts["undoable"] = match.undoable(seat)
        intake = timeline.record.position.intake
        parts["open_sheets"] = len(open_sheets(timeline, seat)) if intake else None
        parts["handed_in"] = handed_in(timeline, seat) if intake else []
        return parts, Surroundings(
            seat,
            timeline.state.story.title or state.title,
            timeline.game.id,
            state.setup,
            state.stage.now,
            self._online,
            drawn.fighters,
            shows_map(drawn.widgets),
        )

    def lines_since(self, start: int, seat: str) -> list[Line]:
        items = self.transcript.items[start:]
        if start not in self._lines:
            self._lines[start] = self.transcript.lines(items)
        pairs = zip(items, self._lines[start], strict=True)
        return [line for item, line in pairs if item.reaches(seat)]


def _drawn(match: Match, seat: str) -> StateView:
    """Draw a seat's view. If the game cannot, the prompts and the GM's undo still get through."""
    try:
        return match.drawn(seat)
    except Exception as fault:
        report(f"The view of {match.game.id}", fault)
        apology = Banner([Tag(Msg("table.undrawable"), "bad")])
        return StateView([apology], match.known(seat))


def shows_map(widgets: Sequence[Widget]) -> bool:
    return Board in map(type, widgets)


def stage_for(seat: str, stage: Stage, *, has_map: bool) -> Stage:
    """Give what a seat is shown of the stage. A map's picture comes only with the map."""
    return stage if seat == GM else stage.for_players(has_map=has_map)


def voices_for(seat: str, voices: dict[str, Voice], fighters: Fighters) -> dict[str, Voice]:
    """Pick the voices that a seat can see. Only their owner has palettes and unused faces."""
    sheetless = {id_: voice for id_, voice in voices.items() if id_.startswith(SHEETLESS)}
    return (sheetless if seat == GM else {}) | {
        speaker: voices[speaker]
        if owner == seat
        else replace(voices[speaker], palette="", faces=())
        for owner, own in fighters.items()
        for speaker in (owner, *own)
        if speaker in voices
    }
