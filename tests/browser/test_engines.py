"""A turn in Firefox and in WebKitGTK, the nearest engine to Safari's; and a browser too old."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import httpx2
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.conftest import require

CHOICE = "document.querySelector('.prompt > .picks .choice')"


def until(attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(ConnectionError, httpx2.TransportError):
            if found := attempt():
                return found
        time.sleep(0.1)
    raise AssertionError("it did not happen within a minute")


@contextmanager
def running(program, *words, home, under=()):
    """Starts a program on a free port, which it gives."""
    require(shutil.which(program), f"{program} is not on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*under, program, *(word.format(port=port) for word in words)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            yield port
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(link, home):
    """Drives it by WebDriver BiDi, which it speaks with no driver."""
    words = ("--headless", "--profile", str(home), "--remote-debugging-port", "{port}")
    with running("firefox-esr", *words, home=home) as port:
        line, ids = until(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None)), count()

        def ask(method, **params):
            line.send(json.dumps({"id": (id_ := next(ids)), "method": method, "params": params}))
            return next(m for m in map(json.loads, line) if m.get("id") == id_)["result"]

        def evaluate(expression):
            asked = {"expression": expression, "target": {"context": tab}, "awaitPromise": False}
            return ask("script.evaluate", **asked)["result"].get("value")

        with line:
            ask("session.new", capabilities={})
            tab = ask("browsingContext.create", type="tab")["context"]
            ask("browsingContext.navigate", context=tab, url=link, wait="complete")
            yield evaluate


@contextmanager
def webkit(link, home):
    with (
        running("WebKitWebDriver", "--port={port}", home=home, under=("xvfb-run", "-a")) as port,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as driver,
    ):

        def ask(path, **body):
            return driver.post(path, json=body).raise_for_status().json()["value"]

        session = "/session/" + until(lambda: ask("/session", capabilities={}))["sessionId"]
        ask(f"{session}/url", url=link)
        yield lambda script: ask(f"{session}/execute/sync", script=f"return {script}", args=[])


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_turn_is_played(engine, server, tmp_path):
    made = server.create("shinobigami-duel")
    seats = {seat: server.sit(made, seat) for seat in made["tokens"] if seat != "p1"}
    with engine(f"{server.origin}/room/{made['room']}#{made['tokens']['p1']}", tmp_path) as page:
        # A click that comes just as a prompt appears is ignored, so it is made until it counts.
        def plotted():
            page(f"{CHOICE}?.click()")
            return not next(s for s in seats["gm"].sync()["seats"] if s["id"] == "p1").get(
                "awaited"
            )

        until(plotted)
        seats["gm"].send("control", key="pass_for_all", values={})
        seats["gm"].send("say", text="勝負あり")
        until(lambda: page("document.body.textContent.includes('勝負あり')"))
        assert not page("Boolean(document.querySelector('.too-old'))")


def test_a_browser_that_is_too_old_is_told_so(server, visit):
    older = visit(server.origin, prepare=lambda page: page.add_init_script("delete Map.groupBy"))
    expect(older.find(".too-old")).to_contain_text("Safari 17.5")
