"""A game from another package needs no change to Gyoji."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import require
from tests.support.server import Server

EXAMPLE = Path(__file__).parents[2] / "examples/sumo"


def test_an_installed_game_is_in_the_lobby_and_can_be_played(visit, tmp_path, monkeypatch):
    uv = require(shutil.which("uv"), "uv is not on PATH")
    site = tmp_path / "site"
    install = [uv, "pip", "install", "-q", "--python", sys.executable, "--target", site, EXAMPLE]
    subprocess.run(install, check=True)
    # The server is to see the installed copy alone, not the one that the other tests use.
    monkeypatch.setattr(sys, "path", [str(site)])
    with Server(tmp_path / "rooms.sqlite") as server:
        monkeypatch.undo()
        expect(visit(server.link).page.get_by_text("四人の取組")).to_be_visible()
        made = server.create("sumo", solo=True)
        page = visit(f"{server.origin}/room/{made['room']}#{made['tokens']['p1']}").page
        page.locator(".prompt").get_by_role("button", name="3").click()
        expect(page.get_by_role("log").get_by_text("東の押し 3+")).to_be_visible()
