"""What a seat and its room say to each other. On a WebSocket each is one JSON text frame.

Fields at their default are left out. A `Text` is rendered in the seat's language on the way out.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from gyoji.engine.notes import Prose
from gyoji.engine.prompts import Choice, ControlForm, Prompt, Seat
from gyoji.engine.scenery import Colour, Faces
from gyoji.engine.widgets import Widget
from gyoji.table.stage.model import Cues, Played, Stage, StageChange
from gyoji.text.message import Lang, Text

MOST_MESSAGE_BYTES = 64 * 1024
MOST_CHAT_CHARACTERS = 2000
MOST_NAME_CHARACTERS = 64

type Tab = Literal["main", "info", "chat"]


class Settings(Struct, frozen=True):
    """The GM's options for the table."""

    # Seconds for a reaction. 0 passes at once; None waits without limit.
    countdown: Annotated[float, Meta(ge=0, le=600)] | None = 3.0
    odds: bool = True  # show the odds on the buttons
    advice: bool = False  # let players ask for plot advice
    # Count down for bystanders on a person's roll too. It is on for rooms stored without it.
    always_count_down: bool = True


NEW_TABLE = Settings(always_count_down=False)


class Voice(Struct, frozen=True, omit_defaults=True):
    """How a speaker looks and what they have ready to say."""

    colour: Colour = ""
    # The face that they wear now. An import, or version 0.1, gives it as a data: URL.
    portrait: Annotated[str, Meta(pattern=r"(?s)^(data:image/.*|.{0,200})\Z")] = ""
    # These two are sent to the speaker's own seat only.
    palette: str = ""  # a line an entry
    faces: Faces = ()

    def under(self, other: Voice) -> Voice:
        """Give `other`, with its blanks filled in from this one."""
        return replace(self, **{name: value for name, value in asdict(other).items() if value})


class Message(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    pass


class Hello(Message, frozen=True, tag="hello"):
    """The first frame. A wrong token is answered by closing with code 4403."""

    token: str
    lang: Lang = "ja"


class Request(Message, frozen=True, kw_only=True):
    """Answered by `Done` or `Refusal`. Sent again with the same id, it applies once."""

    id: Annotated[str, Meta(max_length=40)]


class Answer(Request, frozen=True, tag="answer"):
    prompt: str
    value: Any = None


class UseControl(Request, frozen=True, tag="control"):
    key: str
    values: dict[str, Any] = {}


class Say(Request, frozen=True, tag="say"):
    """Talk, a dice command, or a `/command`."""

    text: str
    tab: Tab = "main"
    speaker: str = ""  # one of the seat's fighters by id; the GM may also give any name
    to: tuple[str, ...] = ()  # seats, for a whisper


class Reveal(Request, frozen=True, tag="reveal"):
    secret: str  # from `Line.secret`


class Hold(Request, frozen=True, tag="hold"):
    """待った: stop this seat's countdown until it answers."""


class StopForMe(Request, frozen=True, tag="stop_for_me"):
    """Have every window that this seat is in wait for it, with a long countdown."""

    on: bool = True


class AskBack(Request, frozen=True, tag="ask_back"):
    """今の待った: ask the GM to go back to a reaction that this seat has just missed."""

    prompt: str = ""  # from `Reactions.missed`; blank for the latest


class Grant(Request, frozen=True, tag="grant"):
    """The GM's answer to `AskBack`."""

    seat: str = ""  # from `Reactions.wishes`; blank for the latest
    granted: bool = True


class Configure(Request, frozen=True, tag="configure"):
    settings: Settings


class Dress(Request, frozen=True, tag="dress"):
    speaker: str  # one of the seat's fighters by id, or the seat's own id
    voice: Voice


class SetStage(Request, frozen=True, tag="set_stage"):
    change: StageChange


class PinNote(Request, frozen=True, tag="pin_note"):
    text: Prose
    was: Prose  # as the writer found it, so that nobody's words are lost unseen


class SetCues(Request, frozen=True, tag="set_cues"):
    cues: Cues


class PlayCutIn(Request, frozen=True, tag="cut_in"):
    name: str


class Invite(Request, frozen=True, tag="invite"):
    """The GM gets a new token for a seat or for "spectator". The old one stops working."""

    seat: str


class TableLink(Request, frozen=True, tag="table_link"):
    """The GM gets the token of the one link by which anyone can ask to come in."""

    renew: bool = False  # end the old one


class Admit(Request, frozen=True, tag="admit"):
    """The GM gives a seat, or "spectator", to someone who is waiting."""

    guest: str  # from `Update.guests`
    seat: str


class Dismiss(Request, frozen=True, tag="dismiss"):
    """The GM turns a guest away, or out."""

    guest: str


class ListControls(Request, frozen=True, tag="controls"):
    pass


class Older(Request, frozen=True, tag="older"):
    """The page of lines before those that this connection has."""


class Complete(Request, frozen=True, tag="complete"):
    text: str  # a `/command` typed so far


class Foresee(Request, frozen=True, tag="foresee"):
    """This connection now shows this prompt. If its choices have odds, `Update.odds` follows."""

    prompt: str
    riders: dict[str, Any] = {}  # its later fields as they are set, by key


class Ping(Request, frozen=True, tag="ping"):
    pass


type Requests = (
    Answer
    | UseControl
    | Say
    | Reveal
    | Hold
    | StopForMe
    | AskBack
    | Grant
    | Configure
    | Dress
    | SetStage
    | PinNote
    | SetCues
    | PlayCutIn
    | Invite
    | TableLink
    | Admit
    | Dismiss
    | ListControls
    | Older
    | Complete
    | Foresee
    | Ping
)


class Bar(Struct, frozen=True, array_like=True):
    label: str
    chance: float
    marked: bool = False  # a success


class ChoiceOdds(Struct, frozen=True):
    value: Any  # the choice's
    text: Text
    chart: Sequence[Bar]


class PromptOdds(Struct, frozen=True):
    prompt: str
    choices: Sequence[ChoiceOdds]
    title: Text  # of the charts
    note: Text  # what the odds assume
    caveat: Text = ""  # shown even while the charts are folded


type Die = tuple[int, int]  # sides, face


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of the log. A "note" is for this connection alone and is not kept."""

    kind: Literal["event", "say", "note"]
    text: Text
    tone: str = ""  # heading, good, bad, gm; for a roll: success, failure, critical, fumble
    undone: bool = False
    private: bool = False  # not everyone sees it
    unseen: bool = False  # an event that no player sees
    tab: Tab = "main"
    name: str = ""  # the speaker's
    speaker: str = ""  # a key of `Update.voices`
    to: Sequence[str] = ()  # names
    result: Text = ""  # of a dice command
    chart: Sequence[Bar] = ()
    secret: str = ""  # on the roller's own secret roll, until they reveal it
    confirm: str = ""  # on a note that asks: the line that says yes
    portrait: str = ""  # the face that the speaker wore
    cut_in: Played | None = None
    dice: Sequence[Die] = ()  # those that its text tells of, to be drawn


class Done(Message, frozen=True, tag="done"):
    id: str
    token: str = ""
    controls: Sequence[ControlForm] = ()
    lines: Sequence[Line] = ()  # oldest first
    completions: Sequence[str] = ()  # whole lines
    older: bool = False  # `Older` may find more


class Refusal(Message, frozen=True, tag="refusal"):
    id: str
    text: Text


class Welcome(Struct, frozen=True):
    seat: str
    title: Text
    game: str
    game_name: Text


class Countdown(Struct, frozen=True, omit_defaults=True):
    seconds: float | None = None  # from now; None: no clock runs for this seat
    held: Sequence[str] = ()  # seats


class Reactions(Struct, frozen=True, omit_defaults=True):
    stops: bool = False  # this seat has armed "stop for me"
    missed: Sequence[Choice] = ()  # what it can ask to go back to, newest first
    wishes: Sequence[Choice] = ()  # the seats that have asked, for the GM to grant


class ListedGuest(Struct, frozen=True):
    id: str
    name: str
    number: str  # shown to them too
    seat: str  # blank while they wait


class Update(Message, frozen=True, tag="update"):
    """What changed for a seat. The first one of a connection has every field."""

    number: int  # counted by connection
    welcome: Welcome | UnsetType = UNSET
    seats: Sequence[Seat] | UnsetType = UNSET
    online: dict[str, int] | UnsetType = UNSET  # connections by seat
    guests: Sequence[ListedGuest] | UnsetType = UNSET  # who came by the table's link
    widgets: Sequence[Widget | None] | UnsetType = UNSET  # as changes; see `patches`
    prompts: Sequence[Prompt] | UnsetType = UNSET
    changeable: Sequence[Prompt] | UnsetType = UNSET
    countdown: Countdown | UnsetType = UNSET
    reactions: Reactions | UnsetType = UNSET
    over: bool | UnsetType = UNSET
    winners: Sequence[str] | UnsetType = UNSET
    # Before the GM begins: how many sheets this seat may hand in. None once play has begun.
    open_sheets: int | UnsetType | None = UNSET
    handed_in: Sequence[str] | UnsetType = UNSET  # the names on those that it has
    undoable: Sequence[Choice] | UnsetType = UNSET  # see `Match.undoable`
    settings: Settings | UnsetType = UNSET
    voices: dict[str, Voice] | UnsetType = UNSET
    stage: Stage | UnsetType = UNSET
    cues: Cues | UnsetType = UNSET
    tables: Sequence[str] | UnsetType = UNSET  # the names of the GM's dice tables
    odds: PromptOdds | UnsetType | None = UNSET  # only after `Foresee`; None takes them away
    lines: Sequence[Line] = ()
    fresh_log: bool = False  # `lines` replace the log, as after an undo
    older: bool = False  # of a fresh log: `Older` may find more
