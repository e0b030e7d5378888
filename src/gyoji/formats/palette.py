"""Chat palettes: ready lines, `//name=value` definitions and `{name}` variables."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from gyoji.errors import BadInput
from gyoji.text.message import Text
from gyoji.text.typed import fold, narrow, nearest

MOST_CHARACTERS = 2000  # of a line, and of any variable in it, once expanded
MOST_NESTING = 32

_DEFINITION = re.compile(r"[/／]{2}([^\s{}｛｝=＝]+)\s*[=＝](.*)")
_HEADING = re.compile(r"(?:◆|■|###|//---)(.*)")
_VARIABLE = re.compile(r"[{｛]([^{}｛｝\n]+)[}｝]")


type Suggest = Callable[[str], Text]  # what an unknown name may have meant


class Entry(NamedTuple):
    text: str
    heading: bool = False


class Palette(NamedTuple):
    entries: list[Entry]  # what a player can click, under its headings
    definitions: dict[str, str]

    def expand(
        self, line: str, values: Mapping[str, object] | None = None, suggest: Suggest | None = None
    ) -> str:
        """Fill in a line's variables, from the definitions and then from `values`."""
        named = [*self.definitions.items(), *(values or {}).items()]
        return _Expansion(named, suggest).of(line, ())


def parse(text: str) -> Palette:
    palette = Palette([], {})
    for line in filter(None, map(str.strip, text.removeprefix("\ufeff").splitlines())):
        if heading := _HEADING.fullmatch(line):
            palette.entries.append(Entry(heading[1].strip("-■◆ \u3000"), heading=True))
        elif definition := _DEFINITION.fullmatch(line):
            palette.definitions.setdefault(narrow(definition[1]), definition[2].strip())
        else:
            palette.entries.append(Entry(line))
    return palette


def redefined(text: str, name: str, value: object | None) -> str:
    """Give a palette's text another value for a name that it defines. None removes the name."""
    lines = text.splitlines()
    places = [at for at, line in enumerate(lines) if name in parse(line).definitions]
    for at in reversed(places):
        lines[at : at + 1] = [] if value is None or at != places[0] else [f"//{name}={value}"]
    return "\n".join(lines)


def whole_number(text: str) -> int | None:
    """Read a definition that is just a number."""
    return int(narrow(text)) if re.fullmatch(r"[-+]?[0-9]{1,18}", narrow(text)) else None


class _Expansion:
    def __init__(self, named: list[tuple[str, object]], suggest: Suggest | None) -> None:
        self.names = [name for name, _ in named]
        self.suggest = suggest or (lambda name: nearest(name, self.names))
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
                near = self.suggest(name)
                raise BadInput(f"formats.palette.{why}", name=name[:40], nearest=near)
            if name in within:
                raise BadInput("formats.palette.circular", name=name[:40])
            if len(within) >= MOST_NESTING:
                raise BadInput("formats.palette.deep", most=MOST_NESTING)
            self.done[name] = self.of(text, (*within, name))
        return self.done[name]


def variables(text: str) -> list[str]:
    return _VARIABLE.findall(text)
