"""A quiet room's latency while another room sends its heaviest allowed requests flat out."""

import os
import statistics
import tempfile
import time
from collections import Counter
from multiprocessing import get_context
from pathlib import Path
from threading import Thread

from tests.support.server import Server

SECONDS = 15
HEAD_START = 4  # for the flood to reach its height, and the workers to start
NINPO = [f"忍法{n}" for n in range(5000)]


def flood(server, made, until):
    """Have eight spectators ask for odds, and the players for sheet checks and replays."""
    replies = Counter()

    def odds(client):
        return client.send("say", text="/odds 300d100kh150")["type"]

    def check(token):
        path, sheet = "/api/prepare/shinobigami/check/sheet", {"name": "重", "ninpo": NINPO}
        return server.http(
            "POST", path, token, params={"room": made["room"]}, json=sheet
        ).status_code

    def export(token):
        return server.http("GET", f"/api/rooms/{made['room']}/log", token).status_code

    def repeat(ask, who):
        while time.monotonic() < until:
            replies[f"{ask.__name__} {ask(who)}"] += 1

    askers = [(odds, server.sit(made, "spectator")) for _ in range(8)]
    askers += [(ask, made["tokens"][seat]) for ask in (check, export) for seat in ("p1", "gm")]
    threads = [Thread(target=repeat, args=each) for each in askers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print("the busy room's replies:", dict(sorted(replies.items())), flush=True)


def milliseconds(client, kind, **fields):
    started = time.perf_counter()
    assert client.send(kind, **fields)["type"] == "done"
    return 1000 * (time.perf_counter() - started)


def measure(label, server, seconds):
    """Change a plot again and again, within the pace, and ask for odds in between."""
    made = server.create("shinobigami-duel")
    player = server.sit(made, "p1")
    watcher, until = server.sit(made, "spectator"), time.monotonic() + seconds
    answers, odds = [], []
    while time.monotonic() < until:
        state = player.sync()
        prompt = (state["prompts"] or state["changeable"])[0]["id"]
        answers.append(milliseconds(player, "answer", prompt=prompt, value=1 + len(answers) % 2))
        if len(answers) % 4 == 0:
            odds.append(milliseconds(watcher, "say", text="/odds 2d6>=7"))
        time.sleep(0.2)
    p99 = statistics.quantiles(answers, n=100, method="inclusive")[-1]
    figures = statistics.median(answers), p99, statistics.median(odds), max(odds)
    print(f"{label:8}{len(answers):8}", *(f"{each:9.0f}" for each in figures), flush=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "rooms.sqlite"), pace=5) as server,
    ):
        print(f"{'ms':8}{'answers':>8}{'p50':>10}{'p99':>10}{'odds p50':>10}{'odds most':>10}")
        measure("alone", server, SECONDS / 3)
        # In a process of its own, or the quiet room's client would wait for the interpreter.
        busy = server, server.create("shinobigami"), time.monotonic() + HEAD_START + SECONDS
        flooding = get_context("fork").Process(target=flood, args=busy)
        flooding.start()
        time.sleep(HEAD_START)
        measure("beside", server, SECONDS)
        flooding.join()
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
