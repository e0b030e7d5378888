"""A character as other tools hold it, and as it arrives here."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import to_builtins

from gyoji.engine.game import find_game
from gyoji.engine.reading import Misfit, conform_to, type_of
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg, Text

MOST_PORTRAIT_BYTES = 2 << 20
NAMELESS = "名無し"
WHOLE_SHEET = "Gyoji"  # the label of the value in which an exported piece carries its sheet
AS_EXPORTED = "exported"  # the key, in that, of the piece's other values

type Report = Sequence[tuple[Msg, list[Msg]]]  # headings, each with its lines

_NAMES = ("name", "player")


class Value(NamedTuple):
    label: str
    text: str
    most: str = ""  # of a resource, whose `text` is what is left
    group: str = ""

    def spelt(self) -> str:
        """Spell it on one line: `HP 4/12`."""
        return " ".join([self.label, *self.text.split()]) + (f"/{self.most}" if self.most else "")


@dataclass
class Piece:
    """A token of an online table: loose labelled values, in no game's shape."""

    name: str = ""
    values: list[Value] = field(default_factory=list)
    palette: str = ""
    memo: str = ""
    colour: str = ""
    portrait: str = ""
    system: str = ""  # a BCDice id
    private: bool = False  # its values are for its owner alone
    unused: list[Msg] = field(default_factory=list)


@dataclass
class Imported:
    game: str
    sheet: dict[str, Any]  # as a scenario's entry in `fighters` would have it
    palette: str = ""
    memo: str = ""
    colour: str = ""  # "#rrggbb"
    portrait: str = ""  # a data: URL
    understood: list[Msg] = field(default_factory=list)
    unused: list[Msg] = field(default_factory=list)
    to_fill: list[Msg] = field(default_factory=list)
    scenario: dict[str, Any] | None = None  # the file that it came in, if that was Gyoji's own

    def put(self, key: str, value: Any, shown: object = None) -> None:
        """Fill in a field of the sheet, and say so."""
        if key in _NAMES:
            value = re.sub(r"[\t\n\xa0]+", " ", value)
        if value not in ("", []):
            self.sheet[key] = value
            line = Msg("formats.value", label=_label(key), value=shown or value)
            self.understood.append(noted(_label(key), value) if isinstance(value, str) else line)

    def put_if_fit(self, key: str, text: str, label: Text = "") -> None:
        """Fill in a field from text, or else report why the sheet cannot take it."""
        [kind] = (f.type for f in type_of(find_game(self.game).sheet).fields if f.name == key)
        try:
            self.put(key, to_builtins(conform_to(text, kind, "")))
        except Misfit as misfit:
            self.to_fill.append(
                Msg("formats.value", label=label or _label(key), value=misfit.cause)
            )

    def report(self) -> list[tuple[Msg, list[Msg]]]:
        """Give the report's headings with their lines, to be said with the game's catalogue."""
        parts = {"understood": self.understood, "unused": self.unused, "to_fill": self.to_fill}
        return [(Msg(f"formats.report.{key}"), lines) for key, lines in parts.items() if lines]


def _label(key: str) -> Msg:
    return Msg(f"engine.field.{key}" if key in _NAMES else f"field.{key}")


def word_for(key: str) -> Text:
    """Give what another tool's screen calls one of its keys, or the key if that is not known."""
    return Msg(f"formats.key.{key}") if CORE.find(f"formats.key.{key}") else key


def noted(label: Text, text: str) -> Msg:
    """Make a line of the report, with the start of the value."""
    words = " ".join(text[:200].split())
    return Msg("formats.value", label=label, value=words[:40] + "…" * (len(words) > 40))


def portrait_of(image: bytes) -> str:
    """Make a data: URL, or "" if the image is too large or of a kind that is not shown."""
    kinds = {
        "png": image[1:4] == b"PNG",
        "jpeg": image[:2] == b"\xff\xd8",
        "webp": image[8:12] == b"WEBP",
    }
    kind = next((kind for kind, fits in kinds.items() if fits), None)
    if kind is None or len(image) > MOST_PORTRAIT_BYTES:
        return ""
    return f"data:image/{kind};base64,{b64encode(image).decode()}"
