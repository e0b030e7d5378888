"""Finds the expressions among a struct's fields, and writes chosen values into them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAliasType, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.abilities.kinds import Kind, Variables
from gyoji.engine.abilities.syntax import names_in, substitute
from gyoji.text.typed import fold


class ExpressionField(NamedTuple):
    name: str
    kind: Kind
    variables: Variables  # the numbers that a formula can name


@cache
def expression_fields(struct: type[Struct]) -> list[ExpressionField]:
    hints = get_type_hints(struct, include_extras=True).items()
    notes = ((name, _note(hint)) for name, hint in hints)
    return [
        ExpressionField(name, note[0], tuple((fold(n), kind) for n, kind in note[1].items()))
        for name, note in notes
        if note
    ]


def _note(hint: Any) -> Any:
    if isinstance(hint, TypeAliasType):
        return _note(hint.__value__)
    extras = (each.extra or {} for each in getattr(hint, "__metadata__", ()))
    return next((extra["expression"] for extra in extras if "expression" in extra), None)


def expressions_of(struct: Struct) -> Iterator[tuple[ExpressionField, str]]:
    """Yield each field that holds an expression, and not a plain number or a blank."""
    for field in expression_fields(type(struct)):
        if isinstance(text := getattr(struct, field.name), str) and text:
            yield field, text


def with_values[S: Struct](struct: S, literals: Mapping[str, str]) -> S:
    """Copy a struct with values in place of their names. `literals` is by folded name."""
    texts = expressions_of(struct) if literals else ()
    changed = {
        f.name: substitute(text, literals) for f, text in texts if names_in(text) & {*literals}
    }
    return replace(struct, **changed) if changed else struct
