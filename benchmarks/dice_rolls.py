"""Rolling distinct commands, parse and text included, against PyPI's `d20`; and starting up."""

import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import d20

import gyoji

ONE_ROLL = """
const { DynamicLoader } = require("bcdice");
new DynamicLoader().dynamicLoad("DiceBot").then((system) => console.log(system.eval("2d6").text));
"""


def commands(count):
    """Lines such as a chat palette holds, which both tools read. No two are alike."""
    rng = random.Random(1)

    def dice():
        return f"{rng.randint(1, 10)}d{rng.choice([4, 6, 6, 6, 8, 10, 12, 20, 100])}"

    shapes = [
        lambda: f"{dice()}+{rng.randint(1, 30)}",
        lambda: f"{dice()}+{rng.randint(1, 30)}>={rng.randint(2, 40)}",
        lambda: f"{dice()}<={rng.randint(1, 99)}",
        lambda: f"{dice()}+{dice()}-{rng.randint(1, 9)}",
        lambda: f"{dice()}kh{rng.randint(1, 3)}+{rng.randint(1, 9)}",
        lambda: f"({dice()}+{rng.randint(1, 9)})*{rng.randint(2, 4)}",
    ]
    found = {}
    while len(found) < count:
        found[rng.choice(shapes)()] = None
    return list(found)


def seconds_each(roll, lines):
    start = time.process_time()
    for line in lines:
        roll(line)
    return (time.process_time() - start) / len(lines)


def start_up(arguments):
    """With Python's bytecode cache on, as it is for an installed package."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run(arguments, cwd=Path(__file__).parent, env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def compare(label, unit, measure, tools, rounds):
    taken = [list(map(measure, tools)) for _ in range(rounds)]
    ours, theirs = map(min, zip(*taken, strict=True))
    print(f"{label:28}{ours / unit:10.1f}{theirs / unit:10.1f}{theirs / ours:8.1f}")


def main():
    print(f"{'':28}{'Gyoji':>10}{'peer':>10}{'ratio':>8}")
    lines = commands(5000)
    rollers = [lambda line: gyoji.roll(line).text, lambda line: str(d20.roll(line))]
    compare("a roll, against d20 (µs)", 1e-6, lambda roll: seconds_each(roll, lines), rollers, 3)
    program = shutil.which("gyoji", path=Path(sys.executable).parent)
    programs = [[program, "roll", "2d6"], ["node", "-e", ONE_ROLL]]
    compare("start, against bcdice (ms)", 1e-3, start_up, programs, 5)


if __name__ == "__main__":
    main()
