"""How long a room with 20,000 log lines takes to open in Chromium, against a new room.

"From the database" is a room that the running server has not read yet. The last column is the
longest that another room waited for a chat line to be committed while a client opened this one.
"""

import asyncio
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec import json
from playwright.sync_api import sync_playwright

from benchmarks import markdown
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.scenery import Panel
from gyoji.engine.storage.saves import Change
from gyoji.table.chat.transcript import Talk
from gyoji.table.rooms.state import Said
from gyoji.table.stage.history import Staged
from gyoji.table.stage.model import StageChange
from gyoji.table.storage.store import Write
from tests.support.server import Server
from tests.support.table import open_registry

LINES = 20_000
RUNS = 5
SAMPLE = "shinobigami-evening"
PAINTED = """() => new Promise((done) => {
  const look = () => requestAnimationFrame(() =>
    document.querySelector(".status") ? setTimeout(() => done(performance.now())) : look());
  look();
})"""


async def make_room(registry, lines, scenario=SAMPLE):
    """A row for every line, which is the worst case: talk and events by turns.

    With every tenth line, a panel moves on the stage.
    """
    made = await registry.create(load_scenario(scenario))
    room = registry.room(made.room)
    state = await room.look(lambda state: state)
    timeline, first = state.match.timeline, state.number + 1
    *_, (_, scene, _) = state.stage.standing(timeline.log.entries)
    event = Change(json.encode(timeline.record), json.encode(timeline.log.entries[-1:]))

    def write(line):
        talk = Talk("p1", "朱音", "p1", f"{line}行目。ここは私が引き受ける、先に行け！")
        said = Said(f"p1 r{line}", [talk] if line % 2 else [])
        if line % 10 == 0:
            moved = StageChange(panels={"n1": Panel(text="扉", x=line % 70)})
            said.stage = Staged(moved, scene)
        return Write(made.room, first + line, json.encode(said), None if line % 2 else event)

    await asyncio.gather(*(registry.store.commit(write(line)) for line in range(lines)))
    return made._asdict()


async def make_rooms(db):
    async with open_registry(db) as registry:
        return [await make_room(registry, lines) for lines in (0, 0, LINES)]


def open_in_browser(browser, server, made):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.origin}/room/{made['room']}#{made['tokens']['p1']}")
        return page.evaluate(PAINTED)


def longest_wait(neighbour, server, made):
    waits = []
    with ThreadPoolExecutor(1) as thread:
        opening = thread.submit(server.sit, made, "gm")
        while not (waits and opening.done()):
            start = time.perf_counter()
            neighbour.send("say", text="こんばんは")
            waits.append(1000 * (time.perf_counter() - start))
    return max(waits)


def measure(browser, server, other, rooms):
    """For each room: from the database, in memory, and the neighbour's wait."""

    def restart():
        server.restart()
        open_in_browser(browser, server, other)  # so that no figure includes importing the game
        return server.sit(other, "gm")

    restart()
    cold = [open_in_browser(browser, server, made) for made in rooms]
    neighbour = restart()
    waits = [longest_wait(neighbour, server, made) for made in rooms]
    warm = [open_in_browser(browser, server, made) for made in rooms]
    return list(zip(cold, warm, waits, strict=True))


def main(runs=RUNS):
    with TemporaryDirectory() as folder:
        db = Path(folder, "rooms.sqlite")
        other, *rooms = asyncio.run(make_rooms(db))
        with Server(db) as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measured = [measure(browser, server, other, rooms) for _ in range(runs)]
    new, long = (
        [median(column) for column in zip(*room, strict=True)]
        for room in zip(*measured, strict=True)
    )
    markdown.head(f"ms, median of {runs}", "From the database", "In memory", "Others wait")
    markdown.row("New", *new)
    markdown.row(f"{LINES:,} lines", *long)
    markdown.row("Ratio", f"{long[0] / new[0]:.2f}", f"{long[1] / new[1]:.2f}", "")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
