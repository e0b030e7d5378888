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
    """Read the package's `data/<name>.toml`."""
    path = Path(import_module(package).__path__[0], "data", f"{name}.toml")
    return tomllib.loads(path.read_text("utf-8"))


def look_up[T](
    name: str,
    entries: Collection[tuple[str, T]],
    refusal: str = "engine.file.name",
    **values: object,
) -> T:
    """Find the first entry of a name, in any width or case. `refusal` gets the nearest name."""
    wanted = fold(name)
    for each, entry in entries:
        if fold(each) == wanted:
            return entry
    raise BadInput(
        refusal, name=name, nearest=nearest(name, [each for each, _ in entries]), **values
    )


def repeated[Word: str](names: Iterable[Word]) -> Word | None:
    """Find the first name that has come before, in any width or case."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            return name
        seen.add(fold(name))
    return None


def language_of(name: str) -> Lang:
    """Guess a name's language. A follower is named in its master's, the same for every reader."""
    return "en" if name.isascii() else "ja"
