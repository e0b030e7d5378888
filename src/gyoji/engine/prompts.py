"""Questions as they reach a seat: data that any front end can draw."""

from collections.abc import Sequence
from typing import Any, Literal

from gyoji.engine.widgets import Cell, Part, PlayingCard, Widget
from gyoji.text.message import Text


class Label(Part, frozen=True):
    """How one choice looks. A question's `label` function returns this, or just the text."""

    text: Text
    hint: Text = ""
    group: Text = ""  # choices of one group are drawn together, under this heading
    cell: Cell | None = None  # made by clicking this cell of the board or track
    area: Sequence[Cell] = ()  # cells shown before the click: a path, a blast
    card: PlayingCard | None = None


class Choice(Part, frozen=True):
    value: Any  # what to answer with
    label: Label
    barred: Text = ""  # why it cannot be picked


class Field(Part, frozen=True):
    """One thing to fill in.

    The answer to each kind is: a choice's value; a list of them; an int in the bounds;
    an int of at least `least` for each choice, which sum to `most`; a string.
    """

    kind: Literal["one", "some", "number", "split", "words"]
    key: str
    title: Text
    choices: Sequence[Choice] = ()
    least: int = 0
    most: int = 0
    default: Any = None


class Prompt(Part, frozen=True):
    """What a seat is asked. It answers the first field, or gives a dict by field key.

    Later fields ride on the first: they are optional and sent along with it.
    """

    id: str
    actor: str
    name: str
    fields: Sequence[Field]
    countdown: bool = False  # the table may pass for the seat after a short wait
    # On a prompt that can still be changed: `[the present answer]`. With `countdown`, it is a
    # reaction that is offered early, and stands at a pass until the seat chooses otherwise.
    answered: Any = None


class ControlForm(Part, frozen=True):
    """An act that a seat may take at any moment, with a dict of answers by field key."""

    key: str
    title: Text
    fields: Sequence[Field] = ()


class Seat(Part, frozen=True):
    id: str
    name: str
    fighters: Sequence[str] = ()  # ids
    bots: Sequence[str] = ()  # those of them that the bot plays
    awaited: bool = False


class View(Part, frozen=True):
    seats: Sequence[Seat]
    widgets: Sequence[Widget]
    prompts: Sequence[Prompt]
    changeable: Sequence[Prompt]
    over: bool
    winners: Sequence[str]
