"""Message catalogues: the TOML files in a package's `messages` folder.

    dodged.ja = "{who}は回避した"
    dodged.en = "{who} dodges"

A game's keys are its own. Every other key starts with its package's name, as in `dice.limit`,
which the file leaves out.
"""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gyoji.text.message import Lang, Msg, plain

type Templates = dict[str, dict[str, str]]

_LIST_SEPARATOR = {"ja": "、", "en": ", "}


@cache
def templates(package: str) -> Templates:
    """Load each key of a package, with its template in each language."""
    folder = Path(import_module(package).__path__[0], "messages")
    files = (tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.toml")))
    return {key: texts for file in files for key, texts in _flatten(file, "")}


def _flatten(table: dict[str, Any], key: str) -> Iterator[tuple[str, dict[str, str]]]:
    if texts := {lang: text for lang, text in table.items() if isinstance(text, str)}:
        yield key, texts
    for name, inner in table.items():
        if isinstance(inner, dict):
            yield from _flatten(inner, f"{key}.{name}" if key else name)


class Catalogue:
    """The words of one game's package, over those of Gyoji's own packages."""

    def __init__(self, package: str | None = None) -> None:
        self.package = package
        self._found: Templates = {}

    def find(self, key: str) -> dict[str, str] | None:
        if self.package and (own := templates(self.package).get(key)):
            return own
        home, _, rest = key.partition(".")
        if home in _own_packages():
            return templates(f"gyoji.{home}").get(rest)
        return templates("gyoji.engine").get(key)  # terms and fields that every game has

    def say(self, value: object, lang: Lang) -> str:
        """Give the text for a message, or for anything that can be a message's value."""
        if isinstance(value, Msg):
            return self._format(value.key, value.values, lang)
        return str(self._fill(plain(value), lang))

    def reader(self, lang: Lang) -> Callable[[Msg], str]:
        """Make a `say` for one language, for messages that are read again and again."""
        name = f"{self.package} {lang}"

        def read(message: Msg) -> str:
            reader, text = message.said
            if reader != name:
                text = self._format(message.key, message.values, lang)
                message.said = name, text
            return text

        return read

    def _fill(self, value: Any, lang: Lang) -> object:
        if type(value) is dict:
            return self._format(value["key"], value["values"], lang)
        if type(value) is list:
            return _LIST_SEPARATOR[lang].join([str(self._fill(item, lang)) for item in value])
        return "" if value is None else value

    def _format(self, key: str, values: dict[str, Any], lang: Lang) -> str:
        if values:
            values = {name: self._fill(inner, lang) for name, inner in values.items()}
        texts = self._found.get(key) or self.find(key)
        if texts is None:
            return self.missing(key, values)
        self._found[key] = texts
        try:
            return texts[lang].format_map(values)
        except KeyError:
            return self.missing(key, values)

    def missing(self, key: str, values: dict[str, object]) -> str:
        """Give a text for a key with no template, so that a log with an old event still opens."""
        return " ".join([key, *map(str, values.values())])


@cache
def _own_packages() -> frozenset[str]:
    return frozenset(path.parent.name for path in Path(__file__).parents[1].glob("*/messages"))


CORE = Catalogue()
