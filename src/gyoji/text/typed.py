"""Text as people type and save it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LONGEST_REMEMBERED = 64
_MINUS_SIGNS = str.maketrans("−‐‑–—", "-----")
# Control codes, and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def narrow(text: str) -> str:
    """Turn full-width letters, digits, signs and spaces into ASCII."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


def fold(name: str) -> str:
    """Give the form in which two spellings of one name are equal."""
    return _remembered(name) if len(name) <= _LONGEST_REMEMBERED else _folded(name)


def _folded(name: str) -> str:
    return "".join(narrow(name).casefold().split()).strip("【】《》").replace("-", "_")


_remembered = lru_cache(4096)(_folded)  # rules compare the same few names again and again


def one_line(name: str) -> str:
    """Put a name on one line, with nothing invisible in it."""
    return "".join(filter(str.isprintable, " ".join(name.split()))).strip()


def nearest(name: str, names: Iterable[str]) -> str:
    """Find the valid name that `name` most likely meant."""
    from difflib import SequenceMatcher

    wanted = fold(name)[:100]
    return max(names, key=lambda n: SequenceMatcher(None, wanted, fold(n)).ratio(), default="")


def printable(text: str) -> str:
    """Make text safe to write to a terminal."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def escaped(data: str) -> str:
    """Make JSON or TOML safe to write to a terminal, without changing what it means."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", data)
