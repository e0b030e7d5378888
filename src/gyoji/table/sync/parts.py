"""The parts of a room that one seat is shown, by their names in an `Update`."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from gyoji.engine.prompts import Seat, View
from gyoji.engine.runtime.faults import report
from gyoji.engine.runtime.match import Match
from gyoji.engine.runtime.sheet_intake import handed_in, open_sheets
from gyoji.engine.runtime.views import StateView
from gyoji.engine.state import GM
from gyoji.engine.widgets import Banner, Board, Tag, Widget
from gyoji.table.chat.tables import table_names
from gyoji.table.protocol import Voice, Welcome
from gyoji.table.rooms.clock import Clock
from gyoji.table.rooms.door import guests_for
from gyoji.table.rooms.reactions import reactions_for
from gyoji.table.rooms.state import RoomState
from gyoji.table.stage.model import Cues, Stage
from gyoji.table.stage.voices import SHEETLESS
from gyoji.text.message import Msg

_GAME_NAME = Msg("game")


def parts_for(seat: str, state: RoomState, clock: Clock, online: dict[str, int]) -> dict[str, Any]:
    match = state.match
    view, timeline = _view(match, seat), match.timeline
    intake = timeline.record.position.intake
    timed = any(asking.seat == seat for asking in match.pace.timed(timeline.prompts))
    # The GM's 待った would tell a pause from the turn of a fighter whom nobody can see.
    held = clock.held if seat == GM else [other for other in clock.held if other != GM]
    return {
        "welcome": Welcome(
            seat, timeline.state.story.title or state.title, timeline.game.id, _GAME_NAME
        ),
        "online": online,
        "guests": guests_for(seat, state.setup),
        # Compared as this pair; the seconds left are read only when it is sent.
        "countdown": (clock.running if timed else None, held),
        "reactions": reactions_for(seat, state),
        "open_sheets": len(open_sheets(timeline, seat)) if intake else None,
        "handed_in": handed_in(timeline, seat),
        "undoable": match.undoable(seat),
        "settings": state.setup.settings,
        "tables": table_names(state),
        "voices": voices_for(seat, state.setup.voices, view.seats),
        "stage": stage_for(seat, state.stage.now, view.widgets),
        "cues": state.setup.cues if seat == GM else Cues(),
        **asdict(view),
    }


def _view(match: Match, seat: str) -> View:
    """Draw a seat's view. If the game cannot, the prompts and the GM's undo still get through."""
    try:
        return match.view(seat)
    except Exception as fault:
        report(f"The view of {match.game.id}", fault)
        apology = Banner([Tag(Msg("table.undrawable"), "bad")])
        return match.view_with(StateView([apology], match.known(seat)), seat)


def stage_for(seat: str, stage: Stage, widgets: Sequence[Widget]) -> Stage:
    """Give what a seat is shown of the stage. A map's picture comes only with the map."""
    has_map = any(isinstance(widget, Board) for widget in widgets)
    return stage if seat == GM else stage.for_players(has_map=has_map)


def voices_for(seat: str, voices: dict[str, Voice], seats: Sequence[Seat]) -> dict[str, Voice]:
    """Pick the voices that a seat can see. Only their owner has palettes and unused faces."""
    sheetless = {id_: voice for id_, voice in voices.items() if id_.startswith(SHEETLESS)}
    return (sheetless if seat == GM else {}) | {
        speaker: voices[speaker]
        if owner.id == seat
        else replace(voices[speaker], palette="", faces=())
        for owner in (seats if voices else ())
        for speaker in (owner.id, *owner.fighters)
        if speaker in voices
    }
