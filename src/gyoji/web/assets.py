"""A page's HTML, and its modules and its styles, at an address that browsers keep.

The modules come in one request and the styles in another. Over HTTP/1.1 a browser asks for six
files at a time, so a phone would spend seconds on a hundred.
"""

import gzip
import posixpath
import re
import secrets
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader
from msgspec import json

from gyoji.foresight.report import STYLE_SOURCE
from gyoji.text.catalogue import templates
from gyoji.text.message import Lang

type Page = Literal["lobby", "join", "room", "prepare", "replay"]

STATIC = Path(__file__).with_name("static")
TEMPLATES = Environment(loader=PackageLoader("gyoji.web"), autoescape=True)
POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; object-src 'none'; "
    f"form-action 'self'; frame-ancestors 'none'; style-src 'self' {STYLE_SOURCE}"
)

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
# A statement that imports, or a call that is awaited or assigned, up to a relative path; and that.
_IMPORT = re.compile(
    r"""((?:^import|^(?:im|ex)port\b[^;="'/]*\bfrom|(?:await|=) import\()\s*["'])(\.[^"']+)""", re.M
)
_SERVED_ALONE = ("icon.svg", "lib/browser.js", "lib/loader.js")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

router = APIRouter()


@cache
def modules_of(page: Page, root: Path = STATIC) -> dict[str, str]:
    """Give the source of each module that a page needs, by its path from the root.

    The sources import by those paths, which is the form that an import map can redirect.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> str:
        def from_root(found: re.Match[str]) -> str:
            return found[1] + add(posixpath.normpath(f"{name}/../{found[2]}"))

        if name not in sources:
            sources[name] = ""  # modules may import each other
            sources[name] = _IMPORT.sub(from_root, (root / name).read_text("utf-8"))
        return name

    add(f"{page}/main.js")
    return sources


def style_of(page: Page) -> str:
    names = ("css/theme", "css/base", *_STYLES[page].split())
    return "".join((STATIC / f"{name}.css").read_text("utf-8") for name in names)


@cache
def words_in(*langs: Lang) -> str:
    """Write the page's own words, by language, for a script element to hold."""
    every = templates("gyoji.web").items()
    own = {key.removeprefix("page."): texts for key, texts in every if key.startswith("page.")}
    return embedded(json.encode({lang: {key: own[key][lang] for key in own} for lang in langs}))


def embedded(encoded: bytes) -> str:
    """Make JSON safe inside a script element."""
    return encoded.decode().replace("<", r"\u003c")


@cache
def _files() -> dict[str, bytes]:
    files = {name: (STATIC / name).read_text("utf-8") for name in _SERVED_ALONE}
    for page in _STYLES:
        files[f"{page}/modules.js"] = f"loadModules({json.encode(modules_of(page)).decode()});"
        files[f"{page}/styles.css"] = style_of(page)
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


def page_response(page: Page) -> HTMLResponse:
    """Serve a page's HTML. The nonce is its loader's, and passes to the modules that it imports."""
    nonce = secrets.token_urlsafe()
    html = TEMPLATES.get_template("page.html").render(
        page=page, static=f"/static/{_version()}", words=words_in("ja", "en"), nonce=nonce
    )
    policy = f"{POLICY}; script-src 'self' 'nonce-{nonce}'"
    return HTMLResponse(html, headers={"content-security-policy": policy})
