"""Bytes into text, in the encodings that Japanese Windows saves."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str | None:
    """None if the bytes are not UTF-8, UTF-16 or cp932 text."""
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0).best()
    return None if match is None else str(match)
