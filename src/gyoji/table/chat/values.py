"""A speaker's numbers in the chat: `{variables}` read them, and `:HP-3` changes them."""

import re
from contextlib import suppress

from msgspec.structs import replace

from gyoji.dice import language
from gyoji.dice.system import system_of_game
from gyoji.engine.overruling.set_value import Setting, settings
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Entry
from gyoji.errors import BadInput
from gyoji.formats import palette
from gyoji.table.chat.rolls import VARIABLE
from gyoji.table.chat.speakers import seeing, whispered
from gyoji.table.chat.transcript import Talk, event_of
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.message import LANGS, Msg
from gyoji.text.typed import fold, narrow, nearest

MOST_CHANGES_A_LINE = 10


class Speaker:
    """The numbers and the palette behind a line.

    Someone who speaks as their seat means the seat's fighter, if it has just one. For the GM, only
    those in plain sight count.
    """

    def __init__(self, talk: Talk, state: RoomState) -> None:
        self._talk, self._state = talk, state
        known = state.match.known(talk.seat)
        own = [fighter.id for fighter in known.fighters if fighter.seat == talk.seat]
        plain = state.match.known(SPECTATOR) if talk.seat == GM else known
        meant = [fighter.id for fighter in plain.fighters if fighter.seat == talk.seat]
        self._id = meant[0] if talk.speaker == talk.seat and len(meant) == 1 else talk.speaker
        self._numbers: dict[str, Setting] = {}
        found = settings(known, [self._id] if self._id in own else [])
        # What play has made of a value goes before what the sheet began with.
        for setting in sorted(found, key=lambda setting: len(setting.path)):
            if type(setting.value) is int:
                labels = (state.match.say(setting.words[-1], lang) for lang in LANGS)
                for name in (*labels, str(setting.path[-1])):
                    self._numbers.setdefault(name, setting)
        voices = state.setup.voices
        self._voice_id = talk.speaker if voices.get(talk.speaker, Voice()).palette else self._id
        self._voice = voices.get(self._voice_id, Voice())

    def expand(self) -> str:
        values = {name: setting.value for name, setting in self._numbers.items()}
        return palette.parse(self._voice.palette).expand(self._talk.text, values)

    def change(self, change: palette.Change, draft: Draft) -> None:
        """Change one of the game's numbers, or else one that the palette defines."""
        amount, wanted = self._roll(change.amount, draft), fold(change.name)
        for name, setting in self._numbers.items():
            if fold(name) == wanted:
                now = setting.value_in(self._state.match.known(self._talk.seat))
                if by := change.applied(now, amount) - now:
                    self._state.match.control(self._talk.seat, "adjust", what=setting.id, by=by)
                return
        counters = palette.parse(self._voice.palette).definitions
        for name, value in counters.items():
            if fold(name) == wanted and re.fullmatch(r"[-+]?\d{1,18}", narrow(value)):
                before = int(narrow(value))
                self._count(name, before, change.applied(before, amount), draft)
                return
        if not self._numbers and not counters:
            raise BadInput("table.chat.no_numbers", name=change.name[:40])
        near = nearest(change.name, [*self._numbers, *counters])
        raise BadInput("table.chat.no_number", name=change.name[:40], nearest=near)

    def _roll(self, amount: str, draft: Draft) -> int:
        dice = language.roll(amount)
        rolled = dice or language.roll(f"C({amount})")
        if rolled is None or rolled.total is None:
            raise BadInput("table.chat.no_amount", amount=amount[:40])
        if dice:
            self._tell(Msg("table.chat.rolled", ja=dice.text, en=dice.text), draft)
        return rolled.total

    def _count(self, name: str, before: int, after: int, draft: Draft) -> None:
        lines = self._voice.palette.splitlines()
        at = next(n for n, line in enumerate(lines) if name in palette.parse(line).definitions)
        lines[at] = f"//{name}={after}"
        self._voice = replace(self._voice, palette="\n".join(lines))
        setup = self._state.setup
        draft.setup = replace(setup, voices=setup.voices | {self._voice_id: self._voice})
        what = Msg("engine.within", outer=self._talk.name, inner=name)
        self._tell(Msg("engine.adjusted", what=what, before=before, after=after), draft)

    def _tell(self, message: Msg, draft: Draft) -> None:
        draft.said.notices.append(Entry(event_of(message), self._talk.only))


def expand(talk: Talk, state: RoomState) -> Talk:
    """Fill in a line's variables.

    A line that reads or changes its speaker's numbers is kept to the seats that see the speaker.
    """
    text = _expanded(talk, state)
    if (text != talk.text or palette.resource_changes(text)) and (
        aware := seeing(talk, state.match)
    ):
        talk = whispered(talk, aware, state.match) if talk.to else replace(talk, only=aware)
    return replace(talk, text=text)


def _expanded(talk: Talk, state: RoomState) -> str:
    """Fill in the variables. An unknown name is a fault in a command, but only braces in talk."""
    if not VARIABLE.search(talk.text):
        return talk.text
    if _is_command(talk.text, state):
        return Speaker(talk, state).expand()
    with suppress(BadInput):
        return Speaker(talk, state).expand()
    return talk.text


def _is_command(text: str, state: RoomState) -> bool:
    plain, system = VARIABLE.sub("1", text), system_of_game(state.match.game.id)
    try:
        return bool(
            VARIABLE.match(text) or language.parse(plain, system) or palette.resource_changes(plain)
        )
    except BadInput:
        return True


def apply_changes(talk: Talk, state: RoomState, draft: Draft) -> None:
    """Carry out a line's `:HP-3` commands, as one input for undo."""
    if changes := palette.resource_changes(talk.text):
        if len(changes) > MOST_CHANGES_A_LINE:
            raise BadInput("table.chat.changes", most=MOST_CHANGES_A_LINE)
        speaker, before = Speaker(talk, state), state.match.timeline.record
        for change in changes:
            speaker.change(change, draft)
        state.match.timeline.merge_since(before)
