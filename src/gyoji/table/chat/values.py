"""The values behind a speaker, which `{variables}` read: their card's, and their palette's."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from gyoji.dice import language
from gyoji.dice.system import System, system_of_game
from gyoji.engine.numbers import CardNumber, stored_numbers
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput
from gyoji.formats import palette
from gyoji.formats.changes import resource_changes
from gyoji.table.chat.rolls import VARIABLE
from gyoji.table.chat.speakers import seeing, whispered
from gyoji.table.chat.tables import tables_of
from gyoji.table.chat.transcript import Talk
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.table.stage.voices import SHEETLESS
from gyoji.text.message import LANGS, Text
from gyoji.text.typed import fold, nearest


class Speaker:
    """A fighter's numbers and palette, as one seat has them.

    A name means a number on the card first, then a definition, and then any stored number.
    """

    def __init__(self, state: RoomState, draft: Draft, seat: str, id_: str, name: str) -> None:
        self.state, self.draft, self.seat, self.id, self.name = state, draft, seat, id_, name
        self.voice_id: str | None = id_  # None: the palette is another seat's secret

    @classmethod
    def of(cls, talk: Talk, state: RoomState, draft: Draft) -> Speaker:
        """Find whom a line means. A seat means its fighter, if it has just one in plain sight."""
        speaker = cls(state, draft, talk.seat, talk.speaker, talk.name)
        if not talk.speaker and (made_up := SHEETLESS + talk.name) in state.setup.voices:
            speaker.voice_id = made_up
        if talk.speaker == talk.seat:
            plain = state.match.known(SPECTATOR if talk.seat == GM else talk.seat)
            own = [fighter for fighter in plain.fighters if fighter.seat == talk.seat]
            if len(own) == 1:
                speaker.id, speaker.name = own[0].id, own[0].name
                speaker.voice_id = talk.seat if speaker.voice.palette else speaker.id
        return speaker

    @property
    def voice(self) -> Voice:
        return (self.draft.setup or self.state.setup).voices.get(self.voice_id or "", Voice())

    def define(self, name: str, value: object | None) -> None:
        """Change one of the palette's definitions. None removes it."""
        assert self.voice_id
        setup = self.draft.setup or self.state.setup
        voice = replace(self.voice, palette=palette.redefined(self.voice.palette, name, value))
        self.draft.setup = replace(setup, voices=setup.voices | {self.voice_id: voice})

    def on_card(self) -> dict[str, CardNumber]:
        """List the numbers on the card, by each of their names."""
        known, numbers = self.state.match.known(self.seat), self.state.match.game.numbers
        return self._by_name(
            n for f in known.fighters if f.id == self.id for n in numbers(known, f)
        )

    def numbers(self) -> dict[str, CardNumber | str]:
        """List all that a name can mean, in order: the game's numbers, and definitions as text."""
        known, found = self.state.match.known(self.seat), dict[str, CardNumber | str]()
        card = self.on_card()
        stored = (n for f in known.fighters if f.id == self.id for n in stored_numbers(known, f))
        defined = palette.parse(self.voice.palette).definitions
        taken = set(map(fold, card))
        # A bare number under a card's name is a piece's old status, and the card has the truth.
        own = {
            name: text
            for name, text in defined.items()
            if fold(name).removesuffix("^") not in taken or palette.whole_number(text) is None
        }
        for source in (own, card, self._by_name(stored)):
            found |= {name: each for name, each in source.items() if name not in found}
        return found

    def _by_name(self, numbers: Iterable[CardNumber]) -> dict[str, CardNumber]:
        found: dict[str, CardNumber] = {}
        for number in numbers:
            labels = (self.state.match.say(number.label, lang) for lang in LANGS)
            for name in (*labels, number.key.rpartition(".")[2]):
                found.setdefault("".join(name.split()), number)
        return found

    def variables(self) -> dict[str, object]:
        """Give each variable's value. `{name^}` is a maximum, or the value if it has none."""
        values: dict[str, object] = {}
        maxima: dict[str, object] = {"name": self.name, "名前": self.name}
        for name, each in self.numbers().items():
            values[name] = each if isinstance(each, str) else each.value
            most = None if isinstance(each, str) else each.most
            maxima[f"{name}^"] = values[name] if most is None else most
        return values | {name: value for name, value in maxima.items() if name not in values}

    def expand(self, text: str) -> str:
        return palette.parse("").expand(text, self.variables(), self.nearest)

    def nearest(self, name: str) -> Text:
        """Find the value that a name most likely meant, as each reader's card would call it."""
        numbers = self.numbers()
        found = numbers.get(near := nearest(name, numbers))
        return found.label if isinstance(found, CardNumber) else near

    @cached_property
    def system(self) -> System:
        """The game's dice commands, with this speaker's numbers and the GM's tables."""
        numbers = {number.key: number.value for number in self.on_card().values()}
        return system_of_game(self.state.match.game.id).in_room(
            numbers, tables_of(self.state.setup)
        )


def expand(talk: Talk, speaker: Speaker) -> Talk:
    """Fill in a line's variables.

    A line that reads or changes its speaker's numbers is kept to the seats that see the speaker.
    """
    text, match = _expanded(talk.text, speaker), speaker.state.match
    if (text != talk.text or resource_changes(text)) and (aware := seeing(talk, match)):
        talk = whispered(talk, aware, match) if talk.to else replace(talk, only=aware)
    return replace(talk, text=text)


def _expanded(text: str, speaker: Speaker) -> str:
    """Fill in the variables. An unknown name is a fault in a command, but only braces in talk."""
    if not VARIABLE.search(text):
        return text
    if _is_command(text, speaker.system):
        return speaker.expand(text)
    with suppress(BadInput):
        return speaker.expand(text)
    return text


def _is_command(text: str, system: System) -> bool:
    plain = VARIABLE.sub("1", text)
    try:
        return bool(
            VARIABLE.match(text) or language.parse(plain, system) or resource_changes(plain)
        )
    except BadInput:
        return True
