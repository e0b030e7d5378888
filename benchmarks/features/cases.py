"""The inputs: a sample of each game, and a crowd that is near the limits."""

import asyncio
import gc
import math
import signal
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomli_w

from benchmarks import made_up
from benchmarks.long_log import make_room
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import locate
from tests.support.server import Server
from tests.support.table import open_registry

SIZES = ("small", "large")
SAMPLES = made_up.FIGHTS | {"shinen": "shinen-dream"}  # the small inputs
FIGHTERS = 96  # which leaves the GM room to add some
PLAYERS = 9
SIDE = 64
LINES = 4000
MOVES = 12
MOST_SECONDS = 10
FIGHTS = {"small": 100, "large": 1}  # to simulate
SCENES = {"small": 3, "large": 90}  # and as many handouts
DEFINITIONS = {"small": 5, "large": 200}
PICTURES = {"small": 2, "large": 10}


class Case(NamedTuple):
    game: str
    size: str
    path: Path

    @property
    def data(self):
        return tomllib.loads(self.path.read_text("utf-8"))

    @property
    def is_first(self):
        """What is the same in every game is timed in one."""
        return self.game == next(iter(SAMPLES))

    @property
    def story(self):
        """Its fight after scenes and handouts, with panels and a cut-in. It has no pictures."""
        rng, scenes = Random(1), SCENES[self.size]
        return made_up.staged(made_up.story(self.data, rng, scenes, scenes), rng, [""], [""])

    @property
    def definitions(self):
        return made_up.definitions(self.game, Random(1), DEFINITIONS[self.size])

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
    path = locate(SAMPLES[game])
    if size == "large":
        data = made_up.crowd(game, Random(1), FIGHTERS, PLAYERS, SIDE)
        (path := folder / f"{game}.toml").write_text(tomli_w.dumps(data), "utf-8")
    return Case(game, size, path)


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
