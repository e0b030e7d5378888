"""The page's files: their versioned address, the modules that a page imports, and its HTML."""

import posixpath
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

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
# A statement that imports, up to the module's relative path; and that path.
_IMPORT = re.compile(r"""^((?:import|(?:im|ex)port\b[^;="'/]*\bfrom)\s*["'])(\.[^"']+)""", re.M)


@cache
def static_path() -> str:
    """Give the address of the files. It changes when any of them does, so browsers keep them."""
    digest = sha256()
    for file in sorted(STATIC.rglob("*.*"), key=Path.as_posix):
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:12]}"


def styles_of(page: Page) -> list[str]:
    """List a page's style sheets, in the order that they apply."""
    return [f"{name}.css" for name in ("css/theme", "css/base", *_STYLES[page].split())]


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


def page_response(page: Page) -> HTMLResponse:
    """Serve a page's HTML, which asks for all of its modules at once."""
    html = TEMPLATES.get_template("page.html").render(
        page=page, static=static_path(), styles=styles_of(page), modules=modules_of(page)
    )
    return HTMLResponse(html)
