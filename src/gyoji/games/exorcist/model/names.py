"""The names of what the game ships: how they may be typed, and how they read in each language."""

from typing import Annotated, Any

from msgspec import Meta

from gyoji.engine.notes import Name
from gyoji.engine.tables import read_table
from gyoji.text.message import Msg, Text
from gyoji.text.typed import fold

# Each shipped definition as it is written, by the key of the message that names it.
WRITTEN: dict[str, dict[str, Any]] = {
    f"{family}.{key}": written
    for file in ("skills", "arts", "gear", "effects")
    for family, entries in read_table("gyoji.games.exorcist", file).items()
    for key, written in entries.items()
}
MESSAGES = {written["name"]: Msg(key) for key, written in WRITTEN.items()}
_SPELLINGS = {fold(name): name for name in MESSAGES} | {"六三目蓮": "六三目連"}


def said(name: str) -> Text:
    """Name a definition for readers. A table's own is the same in every language."""
    return MESSAGES.get(name, name)


def spelt(family: str = "") -> Meta:
    """Read a shipped name in any width or case, or one of a family by its English key."""

    def read(typed: str) -> str:
        written = WRITTEN.get(f"{family}.{fold(typed)}")
        return written["name"] if written else _SPELLINGS.get(fold(typed), typed)

    return Meta(extra={"read": read})


type StatusName = Annotated[Name, spelt("status")]
