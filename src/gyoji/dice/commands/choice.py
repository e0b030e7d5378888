"""`choice[a,b,c]`, `choice2(a,b,c)` and `choice a b c`. The items are kept as typed."""

import re

from gyoji.dice import limits
from gyoji.dice.cup import Cup
from gyoji.dice.parser import NoMatch
from gyoji.dice.result import Result
from gyoji.dice.system import Command
from gyoji.errors import BadInput
from gyoji.text.message import Lang
from gyoji.text.typed import narrow

_START = re.compile(r"[^\s\[(［（「]+").match
# Each opening bracket: what may close it, and the pair that the result shows.
_BRACKETS = {
    "[": ("]］", "[]"),
    "［": ("］]", "[]"),
    "「": ("」", "[]"),
    "(": (")）", "()"),
    "（": ("）)", "()"),
}
_RANGE = re.compile(r"([0-9]+)-([0-9]+)|([a-z]-[a-z]|[A-Z]-[A-Z])").fullmatch


class Choice(Command):
    items: list[str]
    takes: int
    separator: str

    def roll(self, cup: Cup, lang: Lang) -> Result:
        left = self.items.copy()
        chosen = [left.pop(cup.throw(1, len(left))[0] - 1) for _ in range(self.takes)]
        return Result(f"({self.text}) ＞ {self.separator.join(chosen)}")


def parse_choice(line: str) -> tuple[Choice, str]:
    """Read the command, and the comment after its closing bracket."""
    start = _START(line)
    name = re.fullmatch(r"S?CHOICE([0-9]{0,3})", narrow(start[0]).upper()) if start else None
    if start is None or name is None:
        raise NoMatch
    takes = int(name[1] or 1)
    items, brackets, comment = _split(line[start.end() :])
    if len(line) - len(comment) > limits.LENGTH:
        raise BadInput("dice.limit.length", most=limits.LENGTH)
    if len(items) == 1:
        items = _spread(items[0])
    if len(items) > limits.CHOICES:
        raise BadInput("dice.limit.choices", most=limits.CHOICES)
    if len(items) < 2 or not 1 <= takes <= len(items):
        raise NoMatch
    head = "choice" if takes == 1 else f"choice{takes}"
    if not brackets:
        return Choice(" ".join([head, *items]), items, takes, " "), comment
    text = f"{head}{brackets[0]}{','.join(items)}{brackets[1]}"
    return Choice(text, items, takes, ", "), comment.strip()


def _split(rest: str) -> tuple[list[str], str, str]:
    """Split a command into its items, their brackets and the comment."""
    if rest[:1] not in _BRACKETS:
        first_line, _, comment = rest.partition("\n")
        return first_line.split(), "", comment
    closers, brackets = _BRACKETS[rest[0]]
    closer = next((closer for closer in closers if closer in rest), None)
    if closer is None:
        raise NoMatch
    inside, _, comment = rest[1:].partition(closer)
    inside = inside.replace("，", ",")
    items = map(str.strip, inside.split("," if "," in inside else "、"))
    return [item for item in items if item], brackets, comment


def _spread(item: str) -> list[str]:
    """List the members of `A-F` or `1-10`. A run past the limit stops just after it."""
    run = _RANGE(narrow(item).replace("ー", "-"))
    if run is None:
        return [item]
    if letters := run[3]:
        return [chr(code) for code in range(ord(letters[0]), ord(letters[2]) + 1)]
    return [str(n) for n in range(int(run[1]), int(run[2]) + 1)[: limits.CHOICES + 1]]
