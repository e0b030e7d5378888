"""A line that goes dead without a word, as when a phone leaves the Wi-Fi."""

import selectors
import socket
import time
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import pytest
from playwright.sync_api import expect


@pytest.fixture
def line(server):
    """A way to the server that swallows every byte while `cut` is set."""

    class Relay(BaseRequestHandler):
        def handle(self):
            far = socket.create_connection(("127.0.0.1", server.port))
            with far, selectors.DefaultSelector() as ends, suppress(OSError):
                ends.register(self.request, selectors.EVENT_READ, far)
                ends.register(far, selectors.EVENT_READ, self.request)
                while True:
                    for end, _ in ends.select():
                        data = end.fileobj.recv(1 << 16)
                        if relay.cut.is_set():
                            relay.mended.wait()
                            return
                        if not data:
                            return
                        end.data.sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, relay.cut, relay.mended = True, Event(), Event()
        Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.mended.set()
        relay.shutdown()


def test_both_sides_see_a_drop_within_30_seconds_and_the_prompt_comes_back(
    server, sit, visit, line
):
    made = server.create("sumo")
    gm = sit(made, "gm")
    origin = f"http://127.0.0.1:{line.server_address[1]}"
    player = visit(f"{origin}/room/{made['room']}#{made['tokens']['p1']}")
    expect(player.prompt).to_be_visible()
    asked, presence = player.prompt_id(), gm.find('.presence [data-seat="p1"]')
    expect(presence).to_contain_text("接続中")

    line.cut.set()
    limit = time.monotonic() + 30
    for notice, text in ((player.find(".offline"), "接続が切れました"), (presence, "不在")):
        expect(notice).to_contain_text(text, timeout=1000 * (limit - time.monotonic()))

    line.cut.clear()
    line.mended.set()
    expect(presence).to_contain_text("接続中")
    expect(player.find(".offline")).to_be_empty()
    assert player.prompt_id() == asked
    player.answer(player.choices.first.click)
