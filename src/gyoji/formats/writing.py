"""Writes characters for other tools, and as TOML."""

import json
import re
from collections.abc import Sequence
from typing import Any

import tomli_w

from gyoji.errors import BadInput
from gyoji.formats import ccfolia
from gyoji.formats.exporting import to_pieces
from gyoji.formats.imported import Imported
from gyoji.text.typed import printable


def as_ccfolia(characters: Sequence[Imported]) -> str:
    """Write a line for each character, to be pasted onto CCFOLIA's board."""
    pieces = map(ccfolia.write, to_pieces(characters))
    return "\n".join(json.dumps(piece, ensure_ascii=False) for piece in pieces)


def as_toml(characters: Sequence[Imported], stage: dict[str, Any] | None = None) -> str:
    """Write a sheet, or a scenario if there are several or a stage. Palettes follow as comments."""
    first = characters[0]
    if other := next((each for each in characters if each.game != first.game), None):
        raise BadInput("formats.bad.other_game", found=other.game, wanted=first.game)
    sheets = [character.sheet for character in characters]
    data = first.scenario or {"game": first.game} | (
        {"fighters": sheets} if sheets[1:] or stage else sheets[0]
    )
    data = data | {"stage": stage} if stage and not first.scenario else data
    palettes = (palette_as_comments(each.sheet["name"], each.palette) for each in characters)
    return tomli_w.dumps(data) + "".join(palettes)


def palette_as_comments(name: str, palette: str) -> str:
    """Write a palette to follow a TOML file, which has no key for one."""
    lines = printable(f"[{name}] chat palette\n{palette}").splitlines()
    return "\n" + "".join(f"# {line}\n" for line in lines) if palette else ""


def palettes_in_comments(toml: str) -> dict[str, str]:
    """Read back what `palette_as_comments` wrote, by each character's name."""
    blocks = re.findall(r"^# \[(.+)\] chat palette\r?\n((?:#.*\n?)*)", toml, re.MULTILINE)
    return {name: "\n".join(line[2:] for line in lines.splitlines()) for name, lines in blocks}
