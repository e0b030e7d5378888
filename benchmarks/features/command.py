"""Features as whole runs of the command."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from benchmarks.features import packed
from benchmarks.features.cases import FIGHTS, once

# With compiled modules, as an installed package has.
ENV = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": f"{gettempdir()}/gyoji-pyc",
}


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "gyoji", *map(str, arguments)]
    subprocess.run(command, input=typed.encode(), capture_output=True, check=True, env=ENV)


def timings(cases):
    run("check", cases[0].path)  # compiles the modules
    for case in cases:
        for feature, work in runs(case):
            yield case, feature, once(work)


def runs(case):
    path = case.path
    yield "Read and check a scenario", partial(run, "check", path)
    yield "Start", partial(run, "play", path)
    yield "An answer", partial(run, "play", path, "--seed", 1, typed="1\n" * 3)
    yield "Convert characters", partial(run, "convert", path, "--to", "ccfolia")
    yield "Bots play it all", partial(run, "play", path, "--auto", "--seed", 1)
    yield "Simulate", partial(run, "simulate", path, "-n", FIGHTS[case.size], "--seed", 1)
    if case.has_advice:
        yield "Plot advice", partial(run, "advise", path)
    if case.build:
        yield "The garage", partial(run, "garage", case.build)
    if case.is_first:
        yield from carrying(case)
        dice = "2D6>=7" if case.size == "small" else "1000D6>=3500"
        yield "Chat or a roll", partial(run, "roll", dice)
        yield "The odds of a roll", partial(run, "odds", dice)


def carrying(case):
    with TemporaryDirectory() as folder:
        own, room = Path(folder, "own.zip"), Path(folder, "room.zip")
        own.write_bytes(packed.own_zip(case))
        room.write_bytes(packed.ccfolia_room(case))
        convert = partial(run, "convert", "--game", case.game, "--to", "zip", "--output")
        yield "Open a ZIP", partial(run, "check", own)
        yield "Save a ZIP", partial(convert, Path(folder, "copy.zip"), own)
        yield "Open a CCFOLIA room", partial(convert, Path(folder, "converted.zip"), room)
