"""Carries a fighter's new name to wherever a scenario gives the old one."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from gyoji.text.typed import fold


def renamed(value: Any, names: Mapping[str, str], naming: Container[str], key: str = "") -> Any:
    """Copy structs or plain data, changing the fields in `naming`. `names` is by folded name."""
    if isinstance(value, Struct):
        return replace(value, **renamed(asdict(value), names, naming))
    if isinstance(value, dict):
        return {inner: renamed(each, names, naming, inner) for inner, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(renamed(each, names, naming, key) for each in value)
    return names.get(fold(value), value) if key in naming and type(value) is str else value
