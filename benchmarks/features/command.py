"""Features as whole runs of the command."""

import os
import subprocess
import sys
from functools import partial
from tempfile import gettempdir

from benchmarks.features.cases import FIGHTS, best

# With compiled modules, as an installed package has.
ENV = os.environ | {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": f"{gettempdir()}/gyoji-pyc",
}


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "gyoji", *map(str, arguments)]
    subprocess.run(command, input=typed.encode(), capture_output=True, check=True, env=ENV)


def timings(cases):
    for case in cases:
        for feature, work in runs(case):
            yield case, feature, best(work)


def runs(case):
    path = case.path
    yield "read and check", partial(run, "check", path)
    yield "start", partial(run, "play", path)
    yield "start and 3 answers", partial(run, "play", path, "--seed", 1, typed="1\n" * 3)
    yield "convert", partial(run, "convert", path, "--to", "ccfolia")
    yield "bots play it all", partial(run, "play", path, "--auto", "--seed", 1)
    yield "simulate", partial(run, "simulate", path, "-n", FIGHTS[case.size], "--seed", 1)
    if case.has_advice:
        yield "advice", partial(run, "advise", path)
    if case.build:
        yield "garage", partial(run, "garage", case.build)
    if case.game == "shinobigami":
        dice = "2D6>=7" if case.size == "small" else "1000D6>=3500"
        yield "roll", partial(run, "roll", dice)
        yield "odds of a roll", partial(run, "odds", dice)
