"""A character as other tools hold it, and as it arrives here."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gyoji.text.message import Msg, Text

MOST_PORTRAIT_BYTES = 2 << 20


class Value(NamedTuple):
    label: str
    text: str
    most: str = ""  # of a resource, whose `text` is what is left
    group: str = ""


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
        value = re.sub(r"[\t\n\xa0]+", " ", value) if isinstance(value, str) else value
        if value not in ("", []):
            self.sheet[key] = value
            label = Msg(f"engine.field.{key}" if key in ("name", "player") else f"field.{key}")
            self.understood.append(Msg("formats.value", label=label, value=shown or value))

    def report(self) -> list[tuple[Msg, list[Msg]]]:
        """Give the report's headings with their lines, to be said with the game's catalogue."""
        parts = {"understood": self.understood, "unused": self.unused, "to_fill": self.to_fill}
        return [(Msg(f"formats.report.{key}"), lines) for key, lines in parts.items() if lines]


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
