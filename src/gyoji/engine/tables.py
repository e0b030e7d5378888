"""The tables that a game ships, and the names that people type into them."""

import tomllib
from collections.abc import Collection, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from gyoji.errors import BadInput
from gyoji.text.message import Lang
from gyoji.text.typed import fold, nearest


def read_table(package: str, name: str) -> dict[str, Any]:
    """The package's `data/<name>.toml`."""
    path = Path(import_module(package).__path__[0], "data", f"{name}.toml")
    return tomllib.loads(path.read_text("utf-8"))


def look_up[T](
    name: str,
    entries: Collection[tuple[str, T]],
    refusal: str = "engine.file.name",
    **values: object,
) -> T:
    """The first entry of this name, in any width or case. `refusal` is told the nearest name."""
    wanted = fold(name)
    for each, entry in entries:
        if fold(each) == wanted:
            return entry
    raise BadInput(
        refusal, name=name, nearest=nearest(name, [each for each, _ in entries]), **values
    )


def repeated[Word: str](names: Iterable[Word]) -> Word | None:
    """The first that has come before, in any width or case."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            return name
        seen.add(fold(name))
    return None


def language_of(name: str) -> Lang:
    """For naming a follower. A name is the same for every reader, so it follows the master's."""
    return "en" if name.isascii() else "ja"
