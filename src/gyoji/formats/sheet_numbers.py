"""The numbers on a game's sheet, by the names that a piece may give them."""

import re
from functools import cache
from typing import Any

from msgspec import inspect

from gyoji.engine.game import Game
from gyoji.engine.reading import type_of
from gyoji.engine.state import Sheet
from gyoji.text.message import LANGS, Lang, Msg
from gyoji.text.typed import fold


def plain_name(label: str) -> str:
    """Give the name that a status and the sheet's field for its maximum have in common."""
    return re.sub("の(上限|支給数)$", "", fold(label))


def label_of(game: Game[Any], key: str, lang: Lang = "ja") -> str:
    return game.catalogue.say(Msg(f"field.{key}"), lang)


@cache
def numbers_of(game: Game[Any]) -> dict[str, inspect.Field]:
    """List the sheet's own numbers, by each `plain_name` that they go by."""
    return {
        plain_name(name): field
        for field in type_of(game.sheet).fields
        if _is_number(field.type) and field.name not in Sheet.__struct_fields__
        for name in (field.name, *(label_of(game, field.name, lang) for lang in LANGS))
    }


def _is_number(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _is_number(kind.type)
    if isinstance(kind, inspect.UnionType):
        return any(map(_is_number, kind.types))
    return isinstance(kind, inspect.IntType)
