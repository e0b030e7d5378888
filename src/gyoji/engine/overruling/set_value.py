"""The GM's "set any value": every number, switch, name and term in a state, found by its type."""

from collections.abc import Collection, Iterator
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct, inspect
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Ability
from gyoji.engine.prompts import Label
from gyoji.engine.reading import conform_to, type_of
from gyoji.engine.state import Sheet, State
from gyoji.errors import Refused
from gyoji.text.message import Msg, Text, term

Path = tuple[Any, ...]
_SCALARS = (inspect.IntType, inspect.BoolType, inspect.EnumType, inspect.LiteralType)
_SEQUENCES = (inspect.ListType, inspect.VarTupleType)
_COMMON_FIELDS = {"name", "side", "round"}


class Setting(NamedTuple):
    """One value that can be set, and the path to it."""

    owner: str  # a fighter's id, or "" for the state itself
    path: Path
    kind: inspect.Type
    group: Text
    words: tuple[Text, ...]
    value: Any

    @property
    def id(self) -> str:
        return ".".join(map(str, (self.owner, *self.path))).lstrip(".")

    @property
    def title(self) -> Text:
        return _joined((self.group, *self.words))

    def label(self) -> Label:
        return Label(
            _joined(self.words), Msg("engine.now", value=self.shown(self.value)), self.group
        )

    @staticmethod
    def shown(value: Any) -> Any:
        return Msg("text.yes" if value else "text.no") if isinstance(value, bool) else value

    def value_in(self, state: State[Any]) -> Any:
        """Read its value, or give `LookupError` itself where the state has no such part."""
        try:
            value = reach(state.fighter(self.owner) if self.owner else state, self.path)
        except LookupError, AttributeError, TypeError:
            return LookupError
        return tuple(value) if isinstance(value, list) else value


def reach(holder: Any, path: Path) -> Any:
    """Read the value at a path of field names, keys and places."""
    for part in path:
        holder = getattr(holder, part) if isinstance(holder, Struct) else holder[part]
    return holder


@lru_cache(4096)  # fighters have most of their settings in common
def _joined(words: tuple[Text, ...]) -> Text:
    return Msg("engine.within", outer=words[0], inner=_joined(words[1:])) if words[1:] else words[0]


def settings(state: State[Any], only: Collection[str] | None = None) -> list[Setting]:
    """List what can be set in the whole state, or in `only` some fighters, by id."""
    owners = [("", Msg("engine.whole"), state), *((f.id, f.name, f) for f in state.fighters)]
    return [
        Setting(owner, path, kind, group, words, value)
        for owner, group, root in owners
        if only is None or owner in only
        for path, words, kind, value in _leaves(root, type_of(type(root)), (), ())
    ]


def _bare(kind: inspect.Type) -> inspect.Type | None:
    """Strip a type of its notes, or give None if it is marked internal."""
    if isinstance(kind, inspect.Metadata):
        return None if (kind.extra or {}).get("internal") else kind.type
    return kind


def _is_value(kind: inspect.Type) -> bool:
    """Whether the GM types it as a whole, and does not reach into it."""
    bare = _bare(kind)
    if isinstance(bare, inspect.UnionType):
        return all(isinstance(one, inspect.NoneType) or _is_value(one) for one in bare.types)
    if isinstance(bare, _SEQUENCES):
        terms = isinstance(kind, inspect.Metadata) and "terms" in (kind.extra or {})
        return terms or isinstance(bare.item_type, inspect.EnumType)
    # A string with no stated length and no reader is an id.
    if isinstance(bare, inspect.StrType):
        return bare is not kind or bare.max_length is not None
    return isinstance(bare, _SCALARS)


def _leaves(
    value: Any, kind: inspect.Type, path: Path, words: tuple[Text, ...]
) -> Iterator[tuple[Path, tuple[Text, ...], inspect.Type, Any]]:
    if _is_value(kind):
        yield path, words, kind, value
    elif bare := _bare(kind):
        for part, word, inner, inner_kind in _parts(value, bare):
            yield from _leaves(inner, inner_kind, (*path, part), (*words, *word))


def _parts(value: Any, kind: inspect.Type) -> Iterator[tuple[Any, list[Text], Any, inspect.Type]]:
    if isinstance(value, Struct):
        for name, word, field_kind in _fields(type(value)):
            yield name, word, getattr(value, name), field_kind
    elif isinstance(kind, inspect.DictType):
        label = (getattr(kind.key_type, "extra", None) or {}).get("label", str)
        for key, inner in value.items():
            yield key, [term(key) if isinstance(key, Enum) else label(key)], inner, kind.value_type
    elif isinstance(kind, _SEQUENCES):
        for place, inner in enumerate(value):
            yield place, [getattr(inner, "name", "") or str(place + 1)], inner, kind.item_type


@cache
def _fields(struct: type[Struct]) -> list[tuple[str, list[Text], inspect.Type]]:
    def word(name: str) -> list[Text]:
        home = "engine." if name in _COMMON_FIELDS else ""
        return [] if name == "sheet" else [Msg(f"{home}field.{name}")]

    fixed = Sheet.__struct_fields__ if issubclass(struct, Sheet) else ("fighters",)
    if issubclass(struct, Ability):  # its header's numbers can be set; the rest is a form's work
        fixed = tuple(name for name in Ability.__struct_fields__ if name != "name")
    fields = [field for field in type_of(struct).fields if field.name not in fixed]
    return [(field.name, word(field.name), field.type) for field in fields if _bare(field.type)]


def change(state: State[Any], setting: Setting, typed: str) -> None:
    """Set a value from what was typed, or refuse what does not fit its type."""
    if setting.value_in(state) is LookupError:
        raise Refused("engine.refused.control")
    root = state.fighter(setting.owner) if setting.owner else state
    _put(root, setting.path, conform_to(typed, setting.kind, ""))
    root.drop_caches()
    state.drop_caches()


def _put(holder: Any, path: Path, value: Any) -> Any:
    """Put a value at a path. Mutable parts change in place, since paused rules hold them."""
    if not path:
        return value
    part = path[0]
    is_struct = isinstance(holder, Struct)
    value = _put(getattr(holder, part) if is_struct else holder[part], path[1:], value)
    if isinstance(holder, tuple):
        return (*holder[:part], value, *holder[part + 1 :])
    if not is_struct:
        holder[part] = value
    elif holder.__struct_config__.frozen:
        holder = replace(holder, **{part: value})
        if hasattr(holder, "validate"):
            holder.validate()
    else:
        setattr(holder, part, value)
    return holder
