"""Tables to roll on, and a GM's own in BCDice's original-table format.

飲み物表
1D2
1:水
2:緑茶
"""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from gyoji.dice import limits
from gyoji.dice.commands.sums import D66, Sum, parse_sum
from gyoji.dice.cup import Cup
from gyoji.dice.language import Line
from gyoji.dice.odds.terms import of_d66
from gyoji.dice.parser import canonical
from gyoji.dice.result import Result
from gyoji.dice.system import DICE_BOT, Command
from gyoji.errors import BadInput
from gyoji.text.message import Lang

_DICE = re.compile(r"D66[NASD]?|([1-9][0-9]{0,8})?D([1-9][0-9]{0,8})").fullmatch
_ROW = re.compile(r"(\d{1,9})\s*[:：](.*)").fullmatch
_MISSING_SHOWN = 10


class Table(Command):
    """A table to roll on. `text` is its name. Every total that the dice can give has a row."""

    dice: Sum | D66
    rows: dict[int, str]

    def roll(self, cup: Cup, lang: Lang) -> Result:
        total = self.dice.roll(cup, lang).total or 0
        return Result(f"{self.text}({total}) ＞ {self.rows[total]}", total)


def roll_table(table: Table, dice: Iterable[int] | None = None) -> Result:
    return Line(table).roll(dice)


def read_table(text: str) -> Table:
    """Read a table. A fault raises `BadInput`, which names its line."""
    if len(text) > limits.TABLE_LENGTH:
        raise BadInput("dice.limit.table", most=limits.TABLE_LENGTH)
    lines = numbered_lines(text)
    if len(lines) < 2:
        raise BadInput("dice.table.too_short")
    (_, name), (number, dice), *rows = lines
    if not _read_dice(dice):
        raise BadInput("dice.table.bad_dice", line=number, text=dice[:40])
    return table_of(name, dice, rows)


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """List the lines that are not blank."""
    stripped = map(str.strip, text.lstrip("\ufeff").splitlines())
    return [(number, line) for number, line in enumerate(stripped, 1) if line]


def table_of(name: str, typed_dice: str, lines: Iterable[tuple[int, str]]) -> Table:
    """Make a table from its rows, each with the number of its line."""
    if not (found := _read_dice(typed_dice)):
        raise BadInput("dice.table.not_dice", text=typed_dice[:40])
    dice, totals = found
    rows: dict[int, str] = {}
    for number, line in lines:
        row = _ROW(line)
        if row is None:
            raise BadInput("dice.table.bad_row", line=number, text=line[:40])
        total = int(row[1])
        if total not in totals:
            raise BadInput("dice.table.impossible", line=number, total=total, dice=dice.text)
        if total in rows:
            raise BadInput("dice.table.repeated", line=number, total=total)
        rows[total] = row[2].strip().replace("\\n", "\n")
    if len(rows) < len(totals):
        missing = islice((total for total in totals if total not in rows), _MISSING_SHOWN)
        raise BadInput("dice.table.missing", count=len(totals) - len(rows), totals=list(missing))
    return Table(name, dice, rows)


def _read_dice(line: str) -> tuple[Sum | D66, Collection[int]] | None:
    """Read the dice, and list every total that they can give."""
    word = canonical(line)
    found = _DICE("D66" if word == "1D66" else word)
    if found is None or found[2] == "66":
        return None
    dice = parse_sum(found[0], DICE_BOT)
    if isinstance(dice, D66):
        return dice, of_d66(dice.order).weights
    count = int(found[1] or 1)
    return dice, range(count, count * int(found[2]) + 1)
