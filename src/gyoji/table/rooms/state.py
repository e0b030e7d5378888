"""A room as it stands, built from its stored changes, and the draft of its next change."""

from collections import deque
from dataclasses import dataclass, field

from msgspec import Struct, json

from gyoji.engine.game import find_game
from gyoji.engine.runtime.match import Match
from gyoji.engine.runtime.pace import Pace
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.state import SPECTATOR
from gyoji.engine.storage import saves
from gyoji.engine.storage.log import Log
from gyoji.engine.storage.records import Entry
from gyoji.engine.storage.upgrades import reading
from gyoji.table.chat.transcript import Talk, Transcript
from gyoji.table.protocol import Done, Line
from gyoji.table.rooms.setup import Setup
from gyoji.table.stage.cut_ins import set_off_by
from gyoji.table.stage.history import Staged, StageHistory
from gyoji.table.stage.model import Stage
from gyoji.table.stage.voices import SHEETLESS
from gyoji.table.storage.store import Stored, Write
from gyoji.text.message import Msg, Text

REMEMBERED_INPUTS = 500
_FEW_FIGHTERS = 16
_SHORT_TAPE = 50


class Said(Struct, omit_defaults=True):
    """The table's part of a stored change."""

    input: str = ""  # the seat and the request's id, so that a resent input applies once
    talk: list[Talk] = []
    notices: list[Entry] = []
    holds: list[tuple[str, str]] = []  # 待った: the window and the seat
    gone: list[str] = []  # seats that no longer exist
    stage: Staged | None = None
    cut_ins: list[Entry] = []  # they follow the events


@dataclass
class Draft:
    """What a request wants stored, besides what it did to the match, and what it gets back."""

    said: Said = field(default_factory=Said)
    setup: Setup | None = None
    stage: Stage | None = None
    notes: list[Line] = field(default_factory=list)
    reply: Done | None = None


_read_said = json.Decoder(Said).decode
_read_entries = json.Decoder(list[Entry]).decode


class RoomState:
    """A room in memory: what is committed, except for the match while a request changes it."""

    def __init__(self, room: str, stored: Stored) -> None:
        self.room = room
        self.number = 0
        self.inputs: deque[str] = deque(maxlen=REMEMBERED_INPUTS)
        self.holds: deque[tuple[str, str]] = deque(maxlen=REMEMBERED_INPUTS)
        self.invites: dict[str, str] = {}  # the GM's latest tokens, by seat; never stored
        self.title: Text = stored.title or Msg("game")
        self.transcript = Transcript(find_game(stored.game).catalogue)
        self.stage = StageHistory()
        self._log = Log()
        self.catch_up(stored)

    def catch_up(self, stored: Stored) -> None:
        """Take in the stored changes that follow those already here."""
        owner = f"room {self.room}"
        with reading(owner):
            self.setup = json.decode(stored.setup, type=Setup)
            for change in stored.changes:
                events = _read_entries(change.events) if change.events else []
                self._log.extend(events)
                self._note(change.number, _read_said(change.said), events)
        self._stored_events = len(self._log)
        records = saves.read_way_back(stored.records, owner)
        self._stored_record = records[-1].number
        self.match = Match(Timeline(records, self._log))
        self._stored_state = self.match.timeline.state
        self.keep_pace(Draft())

    def keep_pace(self, draft: Draft) -> None:
        """Give the match the table's pace, as a draft leaves it, and go on as far as that lets."""
        setup, holds = draft.setup or self.setup, {*self.holds, *draft.said.holds}
        self.match.pace = Pace(setup.settings.always_count_down, setup.stops, holds)
        self.match.move_on()

    def _note(self, number: int, said: Said, events: list[Entry]) -> None:
        self.number = number
        self.transcript.extend([*said.talk, *said.notices, *events, *said.cut_ins])
        if said.stage:
            self.stage.add(said.stage, len(self.transcript.items))
        if said.gone:
            self.transcript.forget(said.gone)
        self.holds += said.holds
        if said.input:
            self.inputs.append(said.input)

    @property
    def seats(self) -> set[str]:
        """The seats that can be connected to."""
        return {*self.match.seats, SPECTATOR}

    @property
    def match_changed(self) -> bool:
        return self.match.timeline.record.number != self._stored_record

    @property
    def is_heavy(self) -> bool:
        """Whether a plain answer may take long. With bots, it can set off the rest of the fight."""
        timeline = self.match.timeline
        fighters, tape = timeline.state.fighters, timeline.record.position.tape
        large = len(fighters) > _FEW_FIGHTERS or len(tape) > _SHORT_TAPE
        return large or any(fighter.bot for fighter in fighters)

    def to_write(self, draft: Draft) -> Write | None:
        """Make the row that stores a draft. None if there is nothing to store."""
        self._follow_ids(draft)
        said, setup, timeline = draft.said, draft.setup, self.match.timeline
        said.stage = self.stage.to_store(draft.stage, timeline.state, self._log.entries)
        events, now = self._log.entries[self._stored_events :], setup or self.setup
        said.cut_ins += set_off_by(
            events, now.cues.cut_ins, now.voices, timeline.state, timeline.game.catalogue
        )
        if not (self.match_changed or setup or said != Said(said.input)):
            return None
        change = saves.change(timeline, self._stored_events) if self.match_changed else None
        packed = None if setup is None else json.encode(setup)
        return Write(self.room, self.number + 1, json.encode(said), change, packed)

    def _follow_ids(self, draft: Draft) -> None:
        """Drop all that belongs to a seat or a fighter that is gone, so that nobody inherits it.

        Hidden namesakes can exchange ids (`State.meet`), but never their places in the list.
        """
        seats, state = self.seats, self.match.timeline.state
        fighters, roles = state.fighters, state.story.roles
        new_ids = {id_: id_ for id_ in (*seats, *(each.id for each in (*fighters, *roles)))}
        pairs = zip(self._stored_state.fighters, fighters, strict=False)
        new_ids |= {old.id: new.id for old, new in pairs if old.sheet.name == new.sheet.name}
        setup = draft.setup or self.setup
        new_ids |= {id_: id_ for id_ in setup.voices if id_.startswith(SHEETLESS)}
        voices = {new_ids[id_]: voice for id_, voice in setup.voices.items() if id_ in new_ids}
        # Someone offstage has their voice under their role's id, which no seat is sent.
        voices = {id_: voices[r.id] for r in roles if r.id in voices for id_ in r.fighters} | voices
        if (kept := setup.only_for(seats, voices)) != setup:
            draft.setup = kept
        draft.said.gone = sorted(self.transcript.addressed - seats)

    def committed(self, draft: Draft) -> None:
        """Take in a draft that is now on disk."""
        self._note(self.number + 1, draft.said, self._log.entries[self._stored_events :])
        self.setup = draft.setup or self.setup
        self._stored_events = len(self._log)
        self._stored_record = self.match.timeline.record.number
        self._stored_state = self.match.timeline.state
