"""A message is a key and values. It becomes text only for a reader, in their language."""

import re
from enum import Enum
from functools import lru_cache, partial
from typing import Any, Literal

type Lang = Literal["ja", "en"]
LANGS: tuple[Lang, ...] = ("ja", "en")

_PLAIN = frozenset([str, int, float, bool, dict, type(None)])
_UNSAID = ("", "")


class Msg:
    """Something to say: `Msg("hit", who=ninja, ailment=Ailment.CURSE)`."""

    __slots__ = ("key", "said", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values: dict[str, Any] = values
        self.said = _UNSAID  # its last reader and their text: one message often goes to many
        if values:
            for name, value in values.items():
                if type(value) not in _PLAIN:
                    values[name] = plain(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Msg) and self.key == other.key and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Msg({self.key!r}, **{self.values!r})"


# A plain string is somebody's own words: shown as it is, never looked up or formatted.
type Text = str | Msg


class Later(partial[object]):
    """A value of an event that is worked out only if someone is told: `Later(route, check)`."""

    def label(self) -> object:
        return self()


@lru_cache(maxsize=None, typed=True)  # members of two string enums can be equal
def term(member: Enum) -> Msg:
    """Name an enum member for readers: `LifeKind.EXTRA` is the message `life_kind.extra`."""
    family = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(member).__name__)
    return Msg(f"{family}.{member.name}".lower())


def plain(value: Any) -> Any:
    """Turn a message's value into JSON data, so that a stored event never changes its meaning.

    An object stands for what its `label()` gives or, failing that, for its `name`.
    """
    if type(value) is Msg:
        return {"key": value.key, "values": value.values}
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Enum):
        return {"key": term(value).key, "values": {}}
    if hasattr(value, "label"):
        return plain(value.label())
    if hasattr(value, "name"):
        return plain(value.name)
    return value if isinstance(value, str) else [plain(item) for item in value]
