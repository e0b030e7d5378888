"""Copies only the public fields for a game's `known`, so that a new one is secret until listed.

_public_rikishi = Public(Rikishi, OF_A_FIGHTER, "sheet life")
seen = _public_rikishi(rikishi, cards_held=len(rikishi.hand))
"""

from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

OF_A_FIGHTER = "id name side seat bot out"  # not their sheet, nor their standing orders
OF_A_STATE = "gm seats round over winners"


class Public[S: Struct]:
    """Copies the named fields. Every other is as given, or else at its default."""

    def __init__(self, kind: type[S], *names: str) -> None:
        unlisted = {field.name: field for field in fields(kind)}
        for name in " ".join(names).split():
            del unlisted[name]
        self._defaults = {n: None if f.required else f.default for n, f in unlisted.items()}
        self._makers = [
            (n, f.default_factory)
            for n, f in unlisted.items()
            if f.default_factory is not NODEFAULT
        ]

    def __call__(self, source: S, /, **given: Any) -> S:
        for name, make in self._makers:
            if name not in given:
                given[name] = make()
        return replace(source, **(self._defaults | given))
