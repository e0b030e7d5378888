"""Decodes text files, in the encodings that Japanese Windows saves."""

from math import inf

from charset_normalizer import from_bytes


def decode(data: bytes) -> str | None:
    """Read UTF-8, UTF-16 or cp932 text, or give None. Valid UTF-8 is always read as UTF-8."""
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=inf, preemptive_behaviour=False
    )
    best = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    return None if best is None else str(best)
