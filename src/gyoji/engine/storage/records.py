"""What is stored of a match: a checkpoint and a tape after each input, and the events."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from gyoji.engine.handouts import SECRET_REVEALED
from gyoji.engine.state import GM, SPECTATOR
from gyoji.text.message import Msg, Text

FORMAT_VERSION = 2
MOST_UNDOS = 30


class Answer(Struct, frozen=True, tag="answer", array_like=True):
    actor: str
    value: Any = None
    passed: bool = False  # take the question's fallback


class Dice(Struct, frozen=True, tag="dice", array_like=True):
    faces: tuple[int, ...]
    sides: int
    number: int
    step: int


class Edit(Struct, frozen=True, tag="edit", array_like=True):
    """A control, applied at its place on the tape."""

    seat: str
    control: str
    values: dict[str, Any]


type Taped = Answer | Dice | Edit


class SheetIntake(Struct, frozen=True):
    """A scenario that waits for its players' own sheets."""

    scenario: dict[str, Any]
    brought: dict[int, dict[str, Any]] = {}  # by their place among its fighters
    # The definitions that those sheets may name. None, as version 0.1 stored it: any.
    shared: tuple[str, ...] | None = None


class Position(Struct, frozen=True):
    """The checkpoint and the tape: all that is needed to run the open step again."""

    checkpoint: bytes
    step: int = 0
    tape: tuple[Taped, ...] = ()
    told: int = 0  # how many of the open step's events are in the log
    digest: int = 0  # of those events, to notice a step that replays differently
    halted: bool = False  # by a fault in a rule, until the GM resumes
    intake: SheetIntake | None = field(default=None, name="gathering")  # until the GM begins


class PendingDice(Struct, frozen=True):
    """Dice that are settled before they are thrown."""

    kept: tuple[Dice, ...] = ()  # by an undo, for the step in which they were rolled
    typed: tuple[int, ...] = ()  # by the GM: the faces or the total of the next roll that fits
    thrown: int = 0


class Event(Struct, frozen=True, omit_defaults=True):
    """A line of a seat's log."""

    key: str
    values: dict[str, Any]
    undone: bool = False

    @classmethod
    def of(cls, message: Msg) -> Event:
        return cls(message.key, message.values)

    def label(self) -> Msg:
        return Msg(self.key, **self.values)


class Missed(Struct, frozen=True):
    """A reaction that a seat could have made, in a window that closed without its answer."""

    seat: str
    prompt: str  # the id that it had
    title: Event
    after: Event | None  # the last that everyone had heard

    def last_heard(self) -> Text:
        return self.after.label() if self.after else ""


class Input(Struct, frozen=True, omit_defaults=True):
    """What came in at one time: an answer, a use of a control, or passes for several seats."""

    start: int  # where it begins in its record's trail
    step: int
    seat: str  # blank for passes
    number: int = 0  # counts those that undo stops at; 0 for the rest, such as a changed answer
    asked: str = ""  # the key of the question that it answers
    notice: Event | None = None  # told to everyone before it
    line: Event | None = None  # the first that the GM heard of it
    public: bool = False  # everyone heard something of it
    missed: tuple[Missed, ...] = ()


class Record(Struct, frozen=True, kw_only=True):
    """A match after one input."""

    version: int = FORMAT_VERSION
    game: str
    state_version: int = 1  # the game's
    seed: int | None
    number: int = 0
    position: Position
    pending: PendingDice = field(default=PendingDice(), name="cup")
    inputs: tuple[Input, ...] = ()  # since the record that undo leads to
    trail: tuple[Taped, ...] = ()  # what they added to the tape, in all the steps that they ran
    stops: int = 0  # the highest number that an input has had
    undo_to: int | None = None
    log_length: int = 0
    prompt_ids: dict[str, str] = {}  # of the open prompts, by what they ask
    issued: dict[str, int] = {}  # prompt ids so far, by seat

    def blank(self) -> Record:
        """Copy it without its inputs."""
        return replace(self, inputs=(), trail=())

    def with_input(self, made: Input, trail: Sequence[Taped]) -> Record:
        """Copy it with one more input, and what that added to the tape."""
        inputs = (*self.inputs, replace(made, start=len(self.trail)))
        return replace(self, inputs=inputs, trail=(*self.trail, *trail))


class Entry(Struct, omit_defaults=True):
    """An event with its audience."""

    event: Event
    only: tuple[str, ...] | None = None
    but: tuple[str, ...] = ()
    rolls: tuple[int, ...] = ()  # the numbers of the dice that it shows
    strikes_from: int | None = None  # on an undo: the first entry that it takes back
    spares: tuple[int, ...] = ()  # on an undo: later entries that still stand
    lasting: bool = False  # no undo takes it back

    def reaches(self, seat: str) -> bool:
        """Whether the seat may read it. Once undone, what was secret is for the GM alone."""
        withdrawn = self.event.undone and seat != GM and self._is_secret()
        return self._told(seat) and not withdrawn

    def _is_secret(self) -> bool:
        return self.event.key == SECRET_REVEALED or not self._told(SPECTATOR)

    def _told(self, seat: str) -> bool:
        return seat not in self.but and (self.only is None or seat in self.only)
