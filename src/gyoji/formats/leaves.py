"""JSON as loose text by path. What nobody takes is left over, to be reported."""

import re
from typing import Any

from msgspec import DecodeError, json

from gyoji.errors import BadInput
from gyoji.formats.imported import noted, word_for
from gyoji.text.message import Msg, Text

MOST_DEPTH = 6
MOST_NESTING = 32

_CONTROL_CODES = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f]")


def parse_json(text: str | bytes) -> Any:
    try:
        data = json.decode(text)
    except (DecodeError, UnicodeError) as error:
        raise BadInput("formats.bad.json", cause=str(error)) from None
    except RecursionError:
        raise BadInput("engine.file.extreme") from None
    require_shallow(data)
    return data


def without_control_codes(text: str) -> str:
    return _CONTROL_CODES.sub("", text)


def require_shallow(data: Any) -> None:
    """Refuse data that nests too deep. The parser's own limit varies with the stack's size."""
    layer = [data]
    for _ in range(MOST_NESTING):
        holders = [each for each in layer if isinstance(each, dict | list)]
        layer = [inner for h in holders for inner in (h.values() if isinstance(h, dict) else h)]
    if layer:
        raise BadInput("engine.file.extreme")


class Leaves:
    """JSON's texts by path: `{"base": {"name": "霧丸"}}` has `base.name`. Blanks do not count."""

    def __init__(self, data: Any) -> None:
        self._left: dict[str, str] = {}
        self._add("", data, MOST_DEPTH)
        self._all = dict(self._left)

    def _add(self, path: str, value: Any, depth: int) -> None:
        if isinstance(value, dict | list):
            if not depth:
                raise BadInput("engine.file.extreme")
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                self._add(f"{path}.{str(key)[:40]}".lstrip("."), inner, depth - 1)
        elif value is not None and value is not False:
            text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            if text := without_control_codes(text).strip():
                self._left[path] = text

    def take(self, path: str) -> str:
        return self._left.pop(path, "")

    def rows(self, path: str) -> list[str]:
        """List the paths of a list's rows that are not blank."""
        found = (re.match(rf"{path}\.\d+(?=\.)", leaf) for leaf in self._left)
        return list(dict.fromkeys(row[0] for row in found if row))

    def drop(self, pattern: str) -> None:
        """Discard another tool's own settings, which say nothing of the character."""
        self._left = {p: text for p, text in self._left.items() if not re.match(pattern, p)}

    def left_over(self) -> list[Msg]:
        """Report what nobody took. A switch that is on needs no more than its name."""
        return [
            Msg("formats.on", label=self._label(path))
            if text == "True"
            else noted(self._label(path), text)
            for path, text in self._left.items()
        ]

    def _label(self, path: str) -> Text:
        """Name a leaf as a screen would: `ninpou.0.page` is that ninpo's 参照ページ."""
        holder, _, key = path.rpartition(".")
        if holder in ("", "base"):
            return word_for(key)
        name = key != "name" and self._all.get(f"{holder}.name")
        outer = name[:40] if name and holder[-1].isdigit() else word_for(path.partition(".")[0])
        return Msg("formats.within", outer=outer, inner=word_for(key))
