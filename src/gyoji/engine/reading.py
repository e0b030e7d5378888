"""Reads TOML into a game's types, with errors that name the place, the cause and the nearest name.

`Meta(extra={"read": fn})` on a string type passes the text through `fn`, and a struct's
`validate()` runs once it is built. Its `respell(data)` class method can
first turn another spelling of it into its own. Each refuses by raising `BadInput`.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from typing import Any

from msgspec import inspect

from gyoji.errors import BadInput, GyojiError
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow, nearest

MOST_FILE_BYTES = 1 << 20
MOST_ITEMS = 5000
LARGEST_NUMBER = 1_000_000_000
MOST_KEY_PARTS = 32

# An unclosed string runs to the end, so that no stretch of text is searched twice.
_TOKEN = re.compile(
    r"""(?P<kept>"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*)"""
    r"""|[“”＂](?P<quoted>[^“”＂"\\\n]*)[“”＂"]|＃(?P<comment>[^\n]*)"""
    r"|(?P<truth>\b(?:True|TRUE|False|FALSE)\b)|[^\x00-\x7f“”＂＃]+",
    re.DOTALL,
)
_IME_SIGNS = str.maketrans("、ー", ",-")
_TRUTH = {"true": True, "yes": True, "on": True, "はい": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "いいえ": False, "0": False}


def _tidied(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return f'"{token["quoted"]}"'
    if token["comment"] is not None:
        return ""
    if token["truth"]:
        return token["truth"].lower()
    return token["kept"] or narrow(token[0]).translate(_IME_SIGNS)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML. Outside strings and comments, full-width spaces, signs and digits count too."""
    text = re.sub(r"\r+\n?", "\n", text.removeprefix("\ufeff"))
    tidy = _TOKEN.sub(_tidied, text)
    # tomllib's time and memory grow with the square of a dotted key's length.
    if any(part.count(".") > MOST_KEY_PARTS for part in re.split("[\n,]", _TOKEN.sub("", tidy))):
        raise BadInput("engine.file.extreme")
    try:
        return tomllib.loads(tidy)
    except tomllib.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()[:80]
        cause = re.sub(r" \(at .*", "", str(error))
        raise BadInput("engine.file.syntax", number=number, line=line, cause=cause) from None
    except RecursionError, ValueError:
        raise BadInput("engine.file.extreme") from None


type_of: Callable[[Any], Any] = cache(inspect.type_info)


def conform[T](data: Any, kind: type[T]) -> T:
    result: T = conform_to(data, type_of(kind), "")
    return result


class Misfit(BadInput):
    """A value that does not fit its type.

    `place` is its path, such as `fighters[2].skills[1]`, and `owners` name what holds it.
    """

    def __init__(self, place: str, cause: Msg, owners: tuple[str, ...] = ()) -> None:
        key = "within" if owners else "at" if place else "here"
        super().__init__(f"engine.file.{key}", place=place, cause=cause, owners=" › ".join(owners))
        self.place, self.cause, self.owners = place, cause, owners


def _misfit(place: str, why: str, **values: object) -> Misfit:
    return Misfit(place, Msg(f"engine.file.{why}", **values))


def _spelt(value: Any) -> str:
    """Spell a value for an error message: briefly, however long or deep it is."""
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    return "…" if isinstance(value, int) and value.bit_length() > 128 else str(value)[:100]


def _expected(place: str, what: str, value: Any) -> Misfit:
    return _misfit(place, "expected", what=Msg(f"engine.file.kind.{what}"), value=_spelt(value))


def conform_to(value: Any, kind: inspect.Type, place: str) -> Any:
    try:
        return _READERS[type(kind)](value, kind, place)
    except Misfit:
        raise
    except GyojiError as error:
        raise Misfit(place, error.message) from None


@cache
def _by_folded(names: tuple[str, ...]) -> dict[str, str]:
    return {fold(name): name for name in reversed(names)}


def _named[T](value: Any, names: Mapping[str, T], place: str, why: str = "name") -> T:
    typed = _spelt(value)
    if typed in names:
        return names[typed]
    if name := _by_folded(tuple(names)).get(fold(typed)):
        return names[name]
    raise _misfit(place, why, name=typed[:40], nearest=nearest(typed, names))


def _struct(value: Any, kind: inspect.StructType, place: str) -> Any:
    if not isinstance(value, dict):
        raise _expected(place, "table", value)
    try:
        return _built(value, kind, place)
    except GyojiError as error:
        misfit = error if isinstance(error, Misfit) else Misfit(place, error.message)
        name = value.get("name")
        if place and name and isinstance(name, str):
            misfit = Misfit(misfit.place, misfit.cause, (name[:40], *misfit.owners))
        raise misfit from None


def _built(value: dict[str, Any], kind: inspect.StructType, place: str) -> Any:
    if hasattr(kind.cls, "respell"):
        value = kind.cls.respell(value)
    fields = {field.encode_name: field for field in kind.fields}
    given: dict[str, Any] = {}
    for key, inner in value.items():
        if not kind.tag_field or fold(key) != kind.tag_field:
            field = _named(key, fields, place, "key")
            if field.name in given:
                raise _misfit(place, "twice", name=field.encode_name)
            given[field.name] = conform_to(inner, field.type, f"{place}.{key}".lstrip("."))
    for field in kind.fields:
        if field.required and field.name not in given:
            raise _misfit(place, "missing", name=field.encode_name)
    built = kind.cls(**given)
    try:
        if hasattr(built, "validate"):
            built.validate()
    except Misfit as misfit:  # it knows only the place within this struct
        raise Misfit(f"{place}.{misfit.place}".strip("."), misfit.cause, misfit.owners) from None
    return built


def _items(value: Any, place: str, least: int | None, most: int | None) -> list[Any]:
    if isinstance(value, str):
        value = [item for item in re.split(r"[,、，]", value) if item.strip()]
    if not isinstance(value, list | tuple):
        raise _expected(place, "list", value)
    if not (least or 0) <= len(value) <= (most or MOST_ITEMS):
        raise _misfit(place, "count", count=len(value), least=least or 0, most=most or MOST_ITEMS)
    return list(value)


def _sequence(value: Any, kind: inspect.CollectionType, place: str) -> Any:
    items = enumerate(_items(value, place, kind.min_length, kind.max_length), 1)
    read = [conform_to(item, kind.item_type, f"{place}[{at}]") for at, item in items]
    return read if isinstance(kind, inspect.ListType) else tuple(read)


def _tuple(value: Any, kind: inspect.TupleType, place: str) -> tuple[Any, ...]:
    size = len(kind.item_types)
    pairs = enumerate(zip(_items(value, place, size, size), kind.item_types, strict=True), 1)
    return tuple(conform_to(item, inner, f"{place}[{at}]") for at, (item, inner) in pairs)


def _dict(value: Any, kind: inspect.DictType, place: str) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise _expected(place, "table", value)
    read = {}
    for key in _items(list(value), place, kind.min_length, kind.max_length):
        meant = conform_to(key, kind.key_type, place)
        if meant in read:
            raise _misfit(place, "twice", name=key)
        read[meant] = conform_to(value[key], kind.value_type, f"{place}.{key}")
    return read


def _bounded(number: float, kind: inspect.IntType | inspect.FloatType, place: str) -> Any:
    least = -LARGEST_NUMBER if kind.ge is None else kind.ge
    most = LARGEST_NUMBER if kind.le is None else kind.le
    if not least <= number <= most:
        raise _misfit(place, "range", value=_spelt(number), least=least, most=most)
    return number


def _int(value: Any, kind: inspect.IntType, place: str) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,18}\s*", narrow(value)):
        value = int(narrow(value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise _expected(place, "integer", value)
    return _bounded(value, kind, place)


def _float(value: Any, kind: inspect.FloatType, place: str) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,18}(\.\d*)?\s*", narrow(value)):
        value = float(narrow(value))
    if type(value) not in (int, float):
        raise _expected(place, "number", value)
    return float(_bounded(value, kind, place))


def _bool(value: Any, kind: inspect.BoolType, place: str) -> bool:
    if fold(_spelt(value)) not in _TRUTH:
        raise _expected(place, "switch", value)
    return _TRUTH[fold(_spelt(value))]


def _str(value: Any, kind: inspect.StrType, place: str) -> str:
    if type(value) not in (str, int):
        raise _expected(place, "text", value)
    text = (
        value.strip() if isinstance(value, str) else str(_bounded(value, inspect.IntType(), place))
    )
    least, most = kind.min_length or 0, kind.max_length or MOST_FILE_BYTES
    if not least <= len(text) <= most:
        raise _misfit(place, "length", count=len(text), least=least, most=most)
    return text


def _enum(value: Any, kind: inspect.EnumType, place: str) -> Any:
    return _named(value, _members(kind.cls), place)


@cache
def _members(family: type[Enum]) -> dict[str, Enum]:
    by_value = {str(member.value): member for member in family}
    return by_value | {name.lower(): member for name, member in family.__members__.items()}


def _union(value: Any, kind: inspect.UnionType, place: str) -> Any:
    if kind.includes_none and value in (None, ""):
        return None
    kinds = [one for one in kind.types if not isinstance(one, inspect.NoneType)]
    structs = [one for one in kinds if isinstance(one, inspect.StructType)]
    if structs and isinstance(value, dict):
        return _struct(value, _tagged(value, structs, place), place)
    misfits = []
    for one in [one for one in kinds if one not in structs] or kinds:
        try:
            return conform_to(value, one, place)
        except Misfit as misfit:
            misfits.append(misfit)
    # The type that the value came nearest to has the most to say.
    raise min(misfits, key=lambda misfit: misfit.cause.key == "engine.file.expected")


def _tagged(value: Any, structs: list[inspect.StructType], place: str) -> inspect.StructType:
    if len(structs) == 1:
        return structs[0]
    for key, tag in value.items():
        if fold(key) == structs[0].tag_field:
            english = {
                key: one for one in structs if isinstance(key := getattr(one.cls, "key", 0), str)
            }
            return _named(tag, {str(one.tag): one for one in structs} | english, place)
    raise _misfit(place, "missing", name=structs[0].tag_field)


def _noted(value: Any, kind: inspect.Metadata, place: str) -> Any:
    read = conform_to(value, kind.type, place)
    return (kind.extra or {}).get("read", lambda same: same)(read)


_READERS: dict[type, Callable[[Any, Any, str], Any]] = {
    inspect.StructType: _struct,
    inspect.ListType: _sequence,
    inspect.VarTupleType: _sequence,
    inspect.TupleType: _tuple,
    inspect.DictType: _dict,
    inspect.IntType: _int,
    inspect.FloatType: _float,
    inspect.BoolType: _bool,
    inspect.StrType: _str,
    inspect.EnumType: _enum,
    inspect.LiteralType: lambda v, kind, place: _named(v, {str(x): x for x in kind.values}, place),
    inspect.UnionType: _union,
    inspect.Metadata: _noted,
}
