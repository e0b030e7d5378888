"""What the requests that change the stage do."""

from msgspec.structs import replace

from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Entry
from gyoji.errors import Refused
from gyoji.table.chat.speakers import speakers
from gyoji.table.protocol import MOST_NAME_CHARACTERS, Dress, PinNote, Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage import cut_ins
from gyoji.table.stage.voices import SHEETLESS


def dress(request: Dress, seat: str, state: RoomState, draft: Draft) -> None:
    """Set a speaker's voice. The GM can give one to any name."""
    id_, voices = request.speaker, state.setup.voices | {request.speaker: request.voice}
    made_up = seat == GM and id_.startswith(SHEETLESS) and 1 < len(id_) <= MOST_NAME_CHARACTERS + 1
    if seat == SPECTATOR or not (made_up or id_ in speakers(state.match, seat)):
        raise Refused("table.refused.speaker")
    if made_up and request.voice == Voice():
        del voices[id_]
    draft.setup = replace(state.setup, voices=voices)


def dress_copies(state: RoomState, draft: Draft) -> None:
    """Give the fighters that have just been cloned the voice of the first of their name."""
    now, voices = state.match.timeline.state, state.setup.voices
    role = now.story.roles[-1]
    dressed = (f.id for f in now.fighters if f.sheet.name == role.name and f.id in voices)
    if original := next(dressed, None):
        copies = dict.fromkeys(role.fighters, voices[original])
        draft.setup = replace(state.setup, voices=voices | copies)


def pin_note(request: PinNote, seat: str, state: RoomState, draft: Draft) -> None:
    stage = state.stage.now
    if seat == SPECTATOR:
        raise Refused("table.stage.spectator")
    if request.was != stage.note:
        raise Refused("table.stage.note_changed")
    draft.stage = replace(stage, note=request.text)


def play_cut_in(name: str, state: RoomState, draft: Draft) -> None:
    cut_in = next((each for each in state.setup.cues.cut_ins if each.name == name), None)
    if cut_in is None:
        raise Refused("table.stage.no_cut_in", name=name[:MOST_NAME_CHARACTERS])
    draft.said.cut_ins.append(Entry(cut_ins.event_for(cut_in)))
