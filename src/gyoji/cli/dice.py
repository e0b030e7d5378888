"""`gyoji roll` and `gyoji odds`. Typer is not imported here: it takes longer than a whole roll."""

import re
from json import dumps

from gyoji.cli.language import chosen
from gyoji.dice.language import Line, parse
from gyoji.dice.odds.report import Odds, percent
from gyoji.dice.parser import canonical
from gyoji.errors import BadInput
from gyoji.text.catalogue import CORE
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import escaped, printable

_BAR_COLOURS = {None: "cyan", True: "green", False: "red"}


def roll(
    command: list[str], system: str = "DiceBot", dice: str | None = None, json: bool = False
) -> None:
    """Roll a BCDice command, such as '2d6+1>=7'."""
    line, faces = _parse(command, system), None if dice is None else _faces(dice)
    if json:
        result = line.roll(faces)
        _print_json(result.as_data() | {"total": result.total, "comment": result.comment})
    else:
        print(printable(line.roll(faces, chosen()).text.rstrip()))


def odds(command: list[str], system: str = "DiceBot", json: bool = False) -> None:
    """Show the exact odds of a BCDice command, such as '2d6+1>=7'."""
    found = _parse(command, system).odds()
    if json:
        _print_json(found.as_data())
    else:
        _print_chart(found, chosen())


def _parse(words: list[str], system: str) -> Line:
    text = " ".join(words)
    line = parse(text, system)
    if line is None:
        raise BadInput("dice.not_in_system", text=text, system=system)
    return line


def _faces(text: str) -> list[int]:
    faces = canonical(text).replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,9}", face) for face in faces):
        raise BadInput("dice.given.not_numbers", text=text)
    return list(map(int, faces))


def _print_json(data: object) -> None:
    print(escaped(dumps(data, ensure_ascii=False)))


def _print_chart(found: Odds, lang: Lang) -> None:
    from rich.bar import Bar
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in ("successes" if found.counts_successes else "total", "chance", "at_least"):
        table.add_column(CORE.say(Msg(f"dice.odds.{heading}"), lang), justify="right", no_wrap=True)
    table.add_column(max_width=40)
    bars = found.bars()
    tallest = max(bar.chance for bar in bars)
    for bar in bars:
        drawn = Bar(tallest, 0, bar.chance, color=_BAR_COLOURS[bar.success])
        table.add_row(bar.label, percent(bar.chance), percent(bar.at_least), drawn)
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(found.command, style="bold")
    console.print(table)
    console.print(CORE.say(found.summary(), lang))
