"""The language of this run: `--lang`, anywhere on the command line, or else the locale's."""

import argparse
import locale
import os

from gyoji.text.message import LANGS, Lang

_given: Lang | None = None


def take_lang_option(arguments: list[str]) -> list[str]:
    """Note the option, and return the other arguments."""
    global _given
    parser = argparse.ArgumentParser("gyoji", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGS, type=str.lower)
    options, others = parser.parse_known_args(arguments)
    _given = options.lang
    return others


def chosen() -> Lang:
    names = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), locale.getlocale()[0] or "")
    # Windows says "Japanese_Japan".
    return _given or ("ja" if name.lower().startswith("ja") else "en")
