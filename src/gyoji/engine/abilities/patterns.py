"""A game's common definitions, each as a sentence with blanks. They are its `data/patterns.toml`:

[[ninpo]]  # the scenario's list that it belongs in
ja = "その攻撃への回避判定に −{n}"
en = "−{n} to dodge that attack"
search = "避けにくい penalty"
blanks = { n = 2 }
definition = { effects = [{ do = "修正", stat = "回避判定", amount = "-{n}" }] }
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct, convert

from gyoji.engine.tables import read_table

BLANK = re.compile(r"\{(\w+)\}")


class Pattern(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ja: str
    en: str
    search: str = ""  # words that find it, besides the sentence's own
    blanks: dict[str, Any] = {}  # what each starts as
    keys: list[str] = []  # the fields that a blank in a key's place is picked from
    definition: dict[str, Any]

    def filled(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Give the definition, as a file would hold it, with a value in each blank."""
        values = {name: given.get(name, start) for name, start in self.blanks.items()}
        definition: dict[str, Any] = _filled(self.definition, values)
        return definition


def _filled(written: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(written, dict):
        return {str(_filled(key, values)): _filled(v, values) for key, v in written.items()}
    if isinstance(written, list):
        return [_filled(inner, values) for inner in written]
    if not isinstance(written, str):
        return written
    if whole := BLANK.fullmatch(written):
        return values[whole[1]]
    return BLANK.sub(lambda blank: str(values[blank[1]]), written)


@cache
def patterns_of(package: str) -> dict[str, list[Pattern]]:
    """Read a game's patterns, by the path of their list. A game need not have any."""
    with suppress(FileNotFoundError):
        return dict(_lists(read_table(package, "patterns"), ""))
    return {}


def _lists(table: dict[str, Any], path: str) -> Iterator[tuple[str, list[Pattern]]]:
    for key, inner in table.items():
        if isinstance(inner, dict):
            yield from _lists(inner, f"{path}{key}.")
        else:
            yield path + key, convert(inner, list[Pattern])
