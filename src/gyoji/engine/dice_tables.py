"""A GM's own table to roll on in the chat, as a scenario and the library keep it."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.tables import numbered_lines, table_of
from gyoji.engine.notes import Upfront

MOST_TABLES = 100


class DiceTable(Struct, frozen=True):
    upfront = Upfront("name dice / results")

    name: Annotated[str, Meta(min_length=1, max_length=64)]
    dice: Annotated[str, Meta(max_length=20)] = "1D6"
    results: Annotated[str, Meta(max_length=5000)] = ""  # a line each: `1:水`

    @property
    def text(self) -> str:
        """The table in BCDice's format."""
        return f"{self.name}\n{self.dice}\n{self.results}"

    def validate(self) -> None:
        table_of(self.name, self.dice, numbered_lines(self.results))
