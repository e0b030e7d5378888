"""Chat palettes: ready lines, `//name=value` definitions, `{name}` variables and `:HP-3`."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, cast

from gyoji.errors import BadInput
from gyoji.text.typed import fold, narrow, nearest

MOST_CHARACTERS = 2000  # of a line, and of any variable in it, once expanded
MOST_NESTING = 32

_DEFINITION = re.compile(r"[/／]{2}([^\s{}｛｝=＝]+)\s*[=＝](.+)")
_HEADING = re.compile(r"(?:◆|■|###|//---)(.*)")
_VARIABLE = re.compile(r"[{｛]([^{}｛｝\n]+)[}｝]")
_CHANGE = re.compile(r"([^\s+\-=:]+)([-+=])([-+]?[\d(][\w()+\-*/.]*)")


class Entry(NamedTuple):
    text: str
    heading: bool = False


class Palette(NamedTuple):
    entries: list[Entry]  # what a player can click, under its headings
    definitions: dict[str, str]

    def expand(self, line: str, values: Mapping[str, object] | None = None) -> str:
        """The line with its variables filled in, from the definitions and then from `values`."""
        return _Expansion([*self.definitions.items(), *(values or {}).items()]).of(line, ())


def parse(text: str) -> Palette:
    palette = Palette([], {})
    for line in filter(None, map(str.strip, text.removeprefix("\ufeff").splitlines())):
        if heading := _HEADING.fullmatch(line):
            palette.entries.append(Entry(heading[1].strip("-■ \u3000"), heading=True))
        elif definition := _DEFINITION.fullmatch(line):
            palette.definitions.setdefault(narrow(definition[1]), definition[2].strip())
        else:
            palette.entries.append(Entry(line))
    return palette


class _Expansion:
    def __init__(self, named: list[tuple[str, object]]) -> None:
        self.names = [name for name, _ in named]
        # The first of two equal names wins, but `{hp}` is `HP` only where there is no `hp`.
        self.exact = {narrow(name): str(value) for name, value in reversed(named)}
        self.folded = {fold(name): str(value) for name, value in reversed(named)}
        self.done: dict[str, str] = {}

    def of(self, text: str, within: tuple[str, ...]) -> str:
        parts, length = _VARIABLE.split(text), 0
        for at, part in enumerate(parts):
            parts[at] = self._value(narrow(part).strip(), within) if at % 2 else part
            if (length := length + len(parts[at])) > MOST_CHARACTERS:
                raise BadInput("formats.palette.long", most=MOST_CHARACTERS)
        return "".join(parts)

    def _value(self, name: str, within: tuple[str, ...]) -> str:
        if name not in self.done:
            text = self.exact.get(name, self.folded.get(fold(name)))
            if text is None:
                why = "unknown" if self.names else "undefined"
                near = nearest(name, self.names)
                raise BadInput(f"formats.palette.{why}", name=name[:40], nearest=near)
            if name in within:
                raise BadInput("formats.palette.circular", name=name[:40])
            if len(within) >= MOST_NESTING:
                raise BadInput("formats.palette.deep", most=MOST_NESTING)
            self.done[name] = self.of(text, (*within, name))
        return self.done[name]


class Change(NamedTuple):
    """`:HP-2D6` is `Change("HP", "-", "2D6")`. The amount is a number, a sum or dice."""

    name: str
    sign: Literal["+", "-", "="]
    amount: str

    def applied(self, value: int, amount: int) -> int:
        return {"+": value + amount, "-": value - amount, "=": amount}[self.sign]


def resource_changes(line: str) -> list[Change]:
    """The commands that start an expanded line: `:HP-3:MP+1 毒`. Ordinary talk has none."""
    changes = []
    # An IME's minus key gives a long vowel mark, which elsewhere belongs to a name.
    for word in re.sub(r"(?<![-+=])ー(?=[\d(])", "-", narrow(line)).split():
        first, *commands = word.split(":")
        found = [each for command in commands if (each := _CHANGE.fullmatch(command))]
        if first or len(found) < len(commands):
            if found and not first:
                raise BadInput("formats.palette.change", command=word[:40])
            break
        changes += [Change(f[1], cast(Literal["+", "-", "="], f[2]), f[3]) for f in found]
    return changes


def variables(text: str) -> list[str]:
    return _VARIABLE.findall(text)
