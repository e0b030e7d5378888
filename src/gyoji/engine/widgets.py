"""What a seat sees, as data. The browser, the terminal and Discord each draw these once."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from gyoji.text.message import Text

type Cell = tuple[int, int]  # column, row; from the top left
type Tone = Literal["plain", "good", "bad", "notice", "secret", "dim"]


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Gauge(Part, frozen=True):
    label: Text
    value: int
    most: int | None = None  # None: a bare number
    pips: Sequence[tuple[Text, bool]] = ()  # named points, drawn instead of a bar


class Tag(Part, frozen=True):
    label: Text
    tone: Tone = "plain"
    hint: Text = ""


class Section(Part, frozen=True):
    """A fold-out part of a fighter's card."""

    title: Text
    tags: Sequence[Tag]


class Action(Part, frozen=True):
    """A button that uses a control with these answers. Unless it is `ready`, it opens the form."""

    label: Text
    control: str
    values: dict[str, Any]
    ready: bool = True


class Note(Part, frozen=True):
    """A piece of the story to read: a scene, a handout, or one of its secrets."""

    id: str
    title: Text
    text: Text = ""
    tags: Sequence[Tag] = ()
    actions: Sequence[Action] = ()
    unseen: bool = False  # by some of the players
    current: bool = False  # the table is talking about it, so it heads the screen
    notes: Sequence[Note] = ()
    picture: str = ""


class FighterCard(Part, frozen=True):
    id: str
    name: str
    side: str
    subtitle: Text = ""
    gauges: Sequence[Gauge] = ()
    tags: Sequence[Tag] = ()
    sections: Sequence[Section] = ()
    active: bool = False
    out: bool = False
    absent: bool = False  # from the scene
    unseen: bool = False  # by every player
    actions: Sequence[Action] = ()


class Slot(Part, frozen=True):
    label: Text
    fighters: Sequence[str] = ()  # ids
    tags: Sequence[Tag] = ()
    tone: Tone = "plain"


class Square(Part, frozen=True):
    """One box of a skill grid."""

    label: Text
    note: str = ""
    tone: Tone = "plain"


class Terrain(Part, frozen=True):
    label: Text
    look: Literal["open", "wall", "rough", "forest", "water", "building", "road", "high", "hazard"]


class Token(Part, frozen=True):
    """A fighter on a board, by id, or an object, by label."""

    cell: Cell
    fighter: str = ""
    label: Text = ""
    note: Text = ""


class Zone(Part, frozen=True):
    label: Text
    cells: Sequence[Cell]
    tone: Tone = "notice"


class PlayingCard(Part, frozen=True):
    title: Text
    number: str
    suit: Text
    colour: str  # CSS; the suit names it too, for those who cannot see it
    note: Text = ""


class Widget(Part, frozen=True, tag_field="type"):
    pass


class Roster(Widget, frozen=True, tag="roster"):
    cards: Sequence[FighterCard]


class Track(Widget, frozen=True, tag="track"):
    """Numbered places in a line. A choice whose cell is `(i, 0)` is made by clicking slot i."""

    title: Text
    slots: Sequence[Slot]
    rows: bool = False  # stacked like ranks on a field, not side by side
    face_down: Sequence[str] = ()  # fighters whose slots are yet to be revealed


class SkillGrid(Widget, frozen=True, tag="skills"):
    title: Text
    heads: Sequence[Square]
    rows: Sequence[Sequence[Square]]
    joined: Sequence[int] = ()  # the columns whose right-hand gap is filled


class Board(Widget, frozen=True, tag="board"):
    """A map. Hexes point up, and odd rows sit half a hex to the right."""

    shape: Literal["square", "hex"]
    rows: Sequence[str]  # a character a cell
    legend: dict[str, Terrain]
    tokens: Sequence[Token] = ()
    zones: Sequence[Zone] = ()
    fog: Sequence[str] = ()  # shaped like `rows`; "?" where the seat cannot see


class Hand(Widget, frozen=True, tag="hand"):
    title: Text
    cards: Sequence[PlayingCard]


class Table(Widget, frozen=True, tag="table"):
    title: Text
    heads: Sequence[Text]
    rows: Sequence[Sequence[Text]]


class Notes(Widget, frozen=True, tag="notes"):
    kind: Literal["story", "handouts", "scenes", "offstage"]
    title: Text
    notes: Sequence[Note]
    talk: bool = False  # of the story: it is between fights, and the rewards are yet to come


class Banner(Widget, frozen=True, tag="banner"):
    """The few facts that head the screen: round, phase, battlefield."""

    tags: Sequence[Tag]
