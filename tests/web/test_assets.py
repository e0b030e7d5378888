"""The page's modules, their caching, and their types."""

import re

import pytest

from gyoji.web.assets import STATIC, modules_of
from tests.web import wire


def test_the_pages_types_are_current():
    assert wire.FILE.read_text("utf-8") == wire.declarations(), "run `python -m tests.web.wire`"


@pytest.mark.parametrize("path", ["/", "/room/any", "/join/any", "/prepare"])
def test_a_page_preloads_modules_that_are_served_as_written_and_kept(server, path):
    page = server.http("GET", path)
    assert page.headers["cache-control"] == "no-cache"
    preloaded = re.findall(r'"modulepreload" href="(/static/\w{12}/([^"]+))"', page.text)
    assert "lib/memory.js" in [name for _, name in preloaded]
    for address, name in preloaded:
        module = server.http("GET", address)
        assert module.content == (STATIC / name).read_bytes()
        assert module.headers["content-type"].startswith("text/javascript")
        assert "immutable" in module.headers["cache-control"]


def test_safari_is_given_its_own_name_for_user_select():
    for sheet in STATIC.rglob("*.css"):
        css = sheet.read_text("utf-8")
        assert css.count(" user-select:") == css.count("-webkit-user-select:"), sheet.name


def test_another_versions_files_are_neither_served_nor_kept(server):
    missing = server.http("GET", "/static/000000000000/lib/dom.js")
    assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-cache")


@pytest.mark.parametrize(
    "statement",
    [
        'import * as all from "{}";',
        'import one, {{\n  two as three,\n}} from "{}";',
        "import '{}';",
        'export {{ x }} from "{}";',
        'export * from "{}";',
    ],
)
def test_every_form_of_import_is_followed_and_nothing_else_changes(tmp_path, statement):
    rest = '\n/** @import { T } from "./types.js" */\nexport let from = "./text";\nexport { y };'
    (tmp_path / "room").mkdir()
    (tmp_path / "room/main.js").write_text(statement.format("../other.js") + rest, "utf-8")
    (tmp_path / "other.js").write_text('import "./room/main.js";', "utf-8")
    assert modules_of("room", tmp_path) == {
        "room/main.js": statement.format("other.js") + rest,
        "other.js": 'import "room/main.js";',
    }
