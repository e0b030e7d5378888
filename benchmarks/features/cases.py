"""The inputs: a sample of each game, and that sample grown to near the limits."""

import asyncio
import gc
import math
import signal
import time
import tomllib
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomli_w

from benchmarks.long_log import make_room
from gyoji.engine.cells import cell_name
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import locate, to_scenario
from tests.support.server import Server
from tests.support.table import open_registry

SIZES = ("small", "large")
# The small input, and the one that is grown. Shin'en's second sample opens with no fight.
SAMPLES = {
    "shinobigami": ("shinobigami-climax", "shinobigami-climax"),
    "exorcist": ("exorcist-arts", "exorcist-arts"),
    "shinen": ("shinen-dream", "shinen"),
    "taiga": ("taiga-ambush", "taiga-ambush"),
    "machinewalker": ("machinewalker-infantry", "machinewalker-infantry"),
}
FIGHTERS = 96  # which leaves the GM room to add some
PLAYERS = 10
SIDE = 64
LINES = 4000
MOVES = 12
MOST_SECONDS = 10
FIGHTS = {"small": 100, "large": 1}  # to simulate


class Case(NamedTuple):
    game: str
    size: str
    path: Path

    @property
    def data(self):
        return tomllib.loads(self.path.read_text("utf-8"))

    @property
    def has_advice(self):
        """It is refused for a crowd."""
        return self.size == "small" and find_game(self.game).bidding is not None

    @property
    def build(self):
        workshop = find_game(self.game).workshop
        if workshop:
            by_size = sorted(workshop.samples.values(), key=lambda path: path.stat().st_size)
            return by_size[0 if self.size == "small" else -1]
        return None


def make_case(game, size, folder):
    path = locate(SAMPLES[game][SIZES.index(size)])
    if size == "large":
        data, path = grown(tomllib.loads(path.read_text("utf-8"))), folder / f"{game}.toml"
        path.write_text(tomli_w.dumps(data), "utf-8")
    return Case(game, size, path)


def grown(data):
    """Each sheet is written out many times. On a map, the copies stand in ranks below the rest."""
    if "map" in data:
        data["map"] = widened(data["map"])
    sheets, game = [sheet | {"count": 1} for sheet in data["fighters"]], find_game(data["game"])
    for number, sheet in zip(count(), cycle(sheets)):
        if len(game.setup(to_scenario(data)).fighters) >= FIGHTERS:
            break
        copy = sheet | {"name": f"{sheet['name']}{number}"}
        foe = any(map(sheet.get, ("npc", "kaii", "master")))
        if not foe:
            copy["player"] = f"P{number % (PLAYERS - 1)}"
        if "map" in data:
            copy["at"] = cell_name((20 + 2 * (number % 3) + 10 * foe, 20 + number // 3))
        data["fighters"].append(copy)
    return data


def widened(drawn):
    rows = drawn.split() if isinstance(drawn, str) else [row.replace(" ", "") for row in drawn]
    rows = [row.ljust(SIDE, ".") for row in rows] + ["." * SIDE] * (SIDE - len(rows))
    return "\n".join(rows) if isinstance(drawn, str) else rows


class TooSlow(BaseException):
    """Not an `Exception`, which a match would take for a rule's fault."""


def give_up(*_):
    raise TooSlow


def once(work, clock=time.perf_counter):
    """Milliseconds, or infinity after `MOST_SECONDS`."""
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(MOST_SECONDS)
    gc.disable()  # as timeit does, lest one feature pay for the garbage of all
    start = clock()
    try:
        work()
        return 1000 * (clock() - start)
    except TooSlow:
        return math.inf
    finally:
        signal.alarm(0)
        gc.enable()


def best(work, clock=time.perf_counter):
    """Of two runs, or of one if it is so slow that noise hardly counts."""
    first = once(work, clock)
    return first if first > 2000 else min(first, once(work, clock))


@contextmanager
def served(cases):
    """A server, and each case with a room on it. A large case's room has a long log."""

    async def make_rooms(db):
        async with open_registry(db) as registry:
            return [await make_room(registry, LINES * (c.size == "large"), c.path) for c in cases]

    with TemporaryDirectory() as folder:
        rooms = asyncio.run(make_rooms(db := Path(folder, "rooms.sqlite")))
        with Server(db) as server:
            server.http("GET", "/api/lobby")  # imports the games
            yield server, list(zip(cases, rooms, strict=True))
