"""Fetches a sheet from キャラクターシート倉庫. Nothing of the link is used but its key."""

import re
import time
from http.client import HTTPException
from urllib.request import HTTPRedirectHandler, build_opener

from gyoji.errors import BadInput

SITE = "https://character-sheets.appspot.com"
MOST_BYTES = 4 << 20  # with the portrait
SECONDS = 10.0

_LINK = re.compile(
    r"https?://character-sheets\.appspot\.com/shinobigami/[\w.]*\?(?:[^#\s]*&)?"
    r"key=([\w-]{1,200})(?:[&#]\S*)?",
    re.ASCII | re.IGNORECASE,
)


class _StayOnTheSite(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def fetch(link: str) -> bytes:
    """Fetch the sheet, blocking while it waits for the site."""
    found = _LINK.fullmatch(link[:2000])
    if found is None:
        raise BadInput("formats.bad.link")
    address = f"{SITE}/shinobigami/display?ajax=1&base64Image=1&key={found[1]}"
    deadline, body = time.monotonic() + SECONDS, bytearray()
    try:
        with build_opener(_StayOnTheSite).open(address, timeout=SECONDS) as response:
            while chunk := response.read1(1 << 16):
                body += chunk
                if len(body) > MOST_BYTES or time.monotonic() > deadline:
                    raise BadInput("formats.bad.endless")
    except (OSError, HTTPException) as error:
        raise BadInput("formats.bad.unreachable", cause=str(error)[:100]) from None
    return bytes(body)
