"""The page's modules, their caching, and their types."""

import re

import pytest

from gyoji.web.assets import STATIC, modules_of
from tests.web import wire


def test_the_pages_types_are_current():
    assert wire.FILE.read_text("utf-8") == wire.declarations(), "run `python -m tests.web.wire`"


@pytest.mark.parametrize("path", ["/", "/room/any", "/join/any", "/prepare"])
def test_a_page_needs_a_few_files_which_are_packed_and_kept(server, path):
    page = server.http("GET", path)
    assert page.headers["cache-control"] == "no-cache"
    asked = re.findall(r'(?:src|"stylesheet" href)="(/static/\w{12}/[^"]+)"', page.text)
    files = [server.http("GET", address) for address in asked]
    kinds = [file.headers["content-type"].partition(";")[0] for file in files]
    assert kinds == ["text/css", *["text/javascript"] * 3]
    for address, file in zip(asked, files, strict=True):
        assert file.headers["content-encoding"] == "gzip"
        assert "immutable" in file.headers["cache-control"]
        plain = server.http("GET", address, headers={"accept-encoding": "identity"})
        assert "content-encoding" not in plain.headers
        assert plain.content == file.content


def test_each_page_has_a_nonce_of_its_own_and_no_other_script_runs_inline(server):
    pages = [server.http("GET", "/room/any") for _ in range(2)]
    first, second = (re.search(r'nonce="(.+?)"', page.text)[1] for page in pages)
    assert first != second
    assert pages[0].headers["content-security-policy"].endswith(f"'self' 'nonce-{first}'")


def test_no_selector_looks_into_the_whole_table():
    """Any change inside would have all of it styled again. `markMain` sets a class instead."""
    for sheet in STATIC.rglob("*.css"):
        css = sheet.read_text("utf-8")
        assert not re.findall(r"(?:\bmain|\.room|\.play)\b\S*:has\(", css), sheet.name


def test_safari_is_given_its_own_name_for_user_select():
    for sheet in STATIC.rglob("*.css"):
        css = sheet.read_text("utf-8")
        assert css.count(" user-select:") == css.count("-webkit-user-select:"), sheet.name


def test_another_versions_files_are_neither_served_nor_kept(server):
    missing = server.http("GET", "/static/000000000000/room/modules.js")
    assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-cache")


@pytest.mark.parametrize(
    "statement",
    [
        'import * as all from "{}";',
        'import one, {{\n  two as three,\n}} from "{}";',
        "import '{}';",
        'export {{ x }} from "{}";',
        'export * from "{}";',
        'const later = async () => (await import("{}")).x;',
    ],
)
def test_every_form_of_import_is_followed_and_nothing_else_changes(tmp_path, statement):
    rest = '\n/** @import { T } from "./types.js" */\n/** @type {import("./t.js").T} */'
    rest += '\nexport let from = "./text";\nexport { y };'
    (tmp_path / "room").mkdir()
    (tmp_path / "room/main.js").write_text(statement.format("../other.js") + rest, "utf-8")
    (tmp_path / "other.js").write_text('import "./room/main.js";', "utf-8")
    assert modules_of("room", tmp_path) == {
        "room/main.js": statement.format("other.js") + rest,
        "other.js": 'import "room/main.js";',
    }
