"""Text as people type and save it."""

import unicodedata
from collections.abc import Iterable

_MINUS_SIGNS = str.maketrans("−‐‑–—", "-----")


def narrow(text: str) -> str:
    """Full-width letters, digits, signs and spaces as their ASCII twins."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS)


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return "".join(narrow(name).casefold().split()).strip("【】《》").replace("-", "_")


def nearest(name: str, names: Iterable[str]) -> str:
    """The valid name that `name` most likely meant."""
    from difflib import SequenceMatcher

    wanted = fold(name)[:100]
    return max(names, key=lambda n: SequenceMatcher(None, wanted, fold(n)).ratio(), default="")
