"""The page's modules, their caching, and their types."""

import re

import pytest

from gyoji.web.assets import STATIC
from gyoji.web.modules import joined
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
    assert kinds == ["text/css", "text/javascript", "text/javascript"]
    for address, file in zip(asked, files, strict=True):
        assert file.headers["content-encoding"] == "gzip"
        assert "immutable" in file.headers["cache-control"]
        plain = server.http("GET", address, headers={"accept-encoding": "identity"})
        assert "content-encoding" not in plain.headers
        assert plain.content == file.content


def test_safari_is_given_its_own_name_for_user_select():
    for sheet in STATIC.rglob("*.css"):
        css = sheet.read_text("utf-8")
        assert css.count(" user-select:") == css.count("-webkit-user-select:"), sheet.name


def test_another_versions_files_are_neither_served_nor_kept(server):
    missing = server.http("GET", "/static/000000000000/room/main.js")
    assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-cache")


@pytest.mark.parametrize(
    "statement", ['import one from "./a.js";', "export let x = 1;", 'export * from "./a.js";']
)
def test_a_module_that_cannot_be_joined_is_named(tmp_path, statement):
    (tmp_path / "main.js").write_text(statement, "utf-8")
    with pytest.raises(ValueError, match=r"main\.js cannot be joined"):
        joined(tmp_path, "main.js")
