import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.profiles import Profiles
from tests.browser.seat import DESKTOP, Seat
from tests.browser.staged import StagedRoom
from tests.support.seeded import SeededServer

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FEWER_PROCESSES = [
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]

expect.set_options(timeout=20_000)


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


# By package, not session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    # The shell opens a page with far less work, since it builds no window around it.
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = require(found, "chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FEWER_PROCESSES)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with SeededServer(tmp_path_factory.mktemp("browser") / "rooms.sqlite") as running:
        yield running


@pytest.fixture(scope="package")
def axe():
    require(AXE.exists(), "axe-core is not installed; run `npm ci`")
    return AXE.read_text("utf-8")


@pytest.fixture(scope="package")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def visit(profiles):
    """Opens a link in a browser profile of its own. A script error or a blocked resource fails."""
    pages, errors = ExitStack(), []
    listeners = {
        "pageerror": lambda error: errors.append(error.stack),
        "console": lambda note: "Security Policy" in note.text and errors.append(note.text),
    }

    def open_link(link, screen=DESKTOP, prepare=None, **options):
        options = {"locale": "ja-JP"} | screen | options
        page = pages.enter_context(profiles.page_for(link, options, prepare))
        for event, listener in listeners.items():
            page.on(event, listener)
            pages.callback(page.remove_listener, event, listener)
        page.goto(link)
        return Seat(page)

    with pages:
        yield open_link
    assert not errors


@pytest.fixture
def sit(server, visit):
    """Takes a seat in a room that `server.create` made."""

    def take(made, seat=None, screen=DESKTOP, **options):
        token = made["tokens"][seat or made["seat"]]
        taken = visit(f"{server.origin}/room/{made['room']}#{token}", screen, **options)
        expect(taken.status).to_be_visible()
        return taken

    return take


@pytest.fixture
def stage(server, visit):
    """A seat at a table that shows just what the test says. It holds still, to be measured."""

    def show(screen=DESKTOP, **view):
        room, screen = StagedRoom(view), {"reduced_motion": "reduce"} | screen
        seat = visit(f"{server.origin}/room/staged#token", screen, room.attach)
        expect(seat.status).to_be_visible()
        return seat, room

    return show
