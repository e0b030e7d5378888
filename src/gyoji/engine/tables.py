"""The tables that a game ships, and finding an entry by the name that someone typed."""

import tomllib
from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from gyoji.errors import BadInput
from gyoji.text.typed import fold, nearest

T = TypeVar("T")


def read_table(package: str, name: str) -> dict[str, Any]:
    """The package's `data/<name>.toml`."""
    path = Path(import_module(package).__path__[0], "data", f"{name}.toml")
    return tomllib.loads(path.read_text("utf-8"))


def look_up(name: str, entries: Collection[tuple[str, T]], refusal: str = "engine.file.name") -> T:
    """The first entry of this name, in any width or case. `refusal` is told the nearest name."""
    wanted = fold(name)
    for each, entry in entries:
        if fold(each) == wanted:
            return entry
    raise BadInput(refusal, name=name, nearest=nearest(name, [each for each, _ in entries]))
