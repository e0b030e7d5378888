"""Acts a line of chat on the stage: the speaker's face, and a cut-in."""

from msgspec.structs import replace

from gyoji.engine.storage.records import Entry
from gyoji.table.chat.transcript import Talk
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage import cut_ins, endings
from gyoji.table.stage.voices import SHEETLESS


class Acting:
    """One line. `talk` is the line without its tags, and with the face that it is said with."""

    def __init__(self, talk: Talk, state: RoomState, draft: Draft) -> None:
        self._state, self._draft = state, draft
        self._id = talk.speaker or SHEETLESS + talk.name
        voice, every = state.setup.voices.get(self._id, Voice()), state.setup.cues.cut_ins
        self._cut_ins = cut_ins.open_to(talk.seat, every, state.match.timeline.state)
        self._ending = ending = endings.read(talk.text, voice.faces, self._cut_ins)
        portrait = ending.face.picture if ending.face else voice.portrait
        self.talk = replace(talk, text=ending.text, portrait="" if ending.unseen else portrait)

    def in_public(self) -> None:
        """Make the face last and play the cut-in, which a whisper or a secret roll must not."""
        draft, ending = self._draft, self._ending
        if ending.face:
            setup = draft.setup or self._state.setup
            voice = endings.wearing(setup.voices[self._id], ending.face)
            draft.setup = replace(setup, voices=setup.voices | {self._id: voice})
        if ending.cut_in and not ending.text:
            draft.said.cut_ins.append(Entry(cut_ins.event_for(ending.cut_in)))
        by_words = cut_ins.in_sight(self._cut_ins, self._state.match)
        for heard in draft.said.talk:  # the line, as each seat heard it
            rolled = [heard.result.values[lang] for lang in ("ja", "en")] if heard.result else []
            by_word = endings.ending_in([heard.text, *rolled], by_words)
            if cut_in := ending.cut_in or (by_word if heard.tab == "main" else None):
                heard.cut_in = cut_ins.played(cut_in)
