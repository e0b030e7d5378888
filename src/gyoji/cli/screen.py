"""The terminal as Gyoji writes to it: whatever a user named or wrote stays plain text."""

from rich.console import Console, RenderableType
from rich.text import Text

from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Lang
from gyoji.text.typed import printable


class Screen:
    def __init__(self, catalogue: Catalogue, lang: Lang, console: Console | None = None) -> None:
        self.catalogue, self.lang = catalogue, lang
        self.console = console or Console()

    def text(self, value: object, style: str = "") -> Text:
        return Text(printable(self.catalogue.say(value, self.lang)), style)

    def say(self, value: object, style: str = "") -> None:
        self.console.print(self.text(value, style), soft_wrap=True)

    def show(self, drawn: RenderableType) -> None:
        self.console.print(drawn)

    def wipe(self) -> None:
        """Clear the screen, and what has scrolled out of sight."""
        self.console.clear()
        if not self.console.legacy_windows:
            self.console.file.write("\x1b[3J")
