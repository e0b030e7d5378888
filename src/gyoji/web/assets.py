"""A page's HTML, and its one script and one style sheet, at an address that browsers keep."""

import gzip
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader
from msgspec import json

from gyoji.text.catalogue import templates
from gyoji.text.message import Lang
from gyoji.web.modules import joined

type Page = Literal["lobby", "join", "room", "prepare", "replay"]

STATIC = Path(__file__).with_name("static")
TEMPLATES = Environment(loader=PackageLoader("gyoji.web"), autoescape=True)

_TABLE = (
    "css/room css/dock css/widgets css/track css/cards css/tables css/roster css/board css/talk"
    " css/story css/stage css/cut-in css/motion css/phone"
)
_FORMS = "css/files prepare/form prepare/sentences prepare/garage"
_STYLES: dict[Page, str] = {
    "lobby": "css/lobby",
    "join": "css/join",
    "room": f"css/fields {_TABLE} css/odds css/invites {_FORMS}",
    "prepare": f"css/widgets css/tables css/board {_FORMS} prepare/page",
    "replay": f"{_TABLE} css/replay",
}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

router = APIRouter()


def script_of(page: Page) -> str:
    return joined(STATIC, f"{page}/main.js")


def style_of(page: Page) -> str:
    names = ("css/theme", "css/base", *_STYLES[page].split())
    return "".join((STATIC / f"{name}.css").read_text("utf-8") for name in names)


def words_in(langs: Iterable[Lang]) -> str:
    """Write the page's own words, by language, for a script element to hold."""
    every = templates("gyoji.web").items()
    own = {key.removeprefix("page."): texts for key, texts in every if key.startswith("page.")}
    return embedded(json.encode({lang: {key: own[key][lang] for key in own} for lang in langs}))


def embedded(encoded: bytes) -> str:
    """Make JSON safe inside a script element."""
    return encoded.decode().replace("<", r"\u003c")


@cache
def _files() -> dict[str, bytes]:
    files = {name: (STATIC / name).read_text("utf-8") for name in ("icon.svg", "lib/browser.js")}
    for page in _STYLES:
        files |= {f"{page}/main.js": script_of(page), f"{page}/main.css": style_of(page)}
    return {name: text.encode() for name, text in files.items()}


@cache
def _version() -> str:
    return sha256(b"".join(_files().values())).hexdigest()[:12]


_packed = cache(gzip.compress)


@router.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    """Serve a file for good, since the version changes when any of them does."""
    if version != _version() or name not in _files():
        return Response(status_code=404)
    content = _files()[name]
    headers = {"cache-control": "max-age=31536000, immutable", "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["content-encoding"] = _packed(content), "gzip"
    return Response(content, headers=headers, media_type=_TYPES[Path(name).suffix])


@cache
def _html(page: Page) -> str:
    return TEMPLATES.get_template("page.html").render(
        page=page, static=f"/static/{_version()}", words=words_in(("ja", "en"))
    )


def page_response(page: Page) -> HTMLResponse:
    return HTMLResponse(_html(page))
