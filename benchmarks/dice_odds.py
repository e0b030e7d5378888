"""Exact odds from cold, against icepool: the whole distribution, its mean, and any target's chance.

icepool remembers what it has worked out, so each round runs in a new process, after the imports
and, just before each tool's turn, that tool's warm-up on other dice.
"""

import multiprocessing
import time
from statistics import median

from icepool import Die

import gyoji


def die(sides):
    return Die(range(1, sides + 1))


# Gyoji lists 5U6[6] up to 110. To be exact that far, icepool must explode 17 times.
CASES = {
    "2d6>=7": lambda: 2 @ die(6),
    "10d10": lambda: 10 @ die(10),
    "100d6": lambda: 100 @ die(6),
    "20d6kh5": lambda: die(6).highest(20, 5),
    "40d10kh10": lambda: die(10).highest(40, 10),
    "12b6>=4": lambda: 12 @ (die(6) >= 4),
    "5u6[6]": lambda: 5 @ die(6).explode(depth=17),
}


def ours(command):
    odds = gyoji.odds(command)
    return odds.mean, odds.success


def theirs(command):
    total = CASES[command]()
    return total.mean(), total.probability(">=", 7) if command == "2d6>=7" else None


def seconds(solve, command):
    start = time.perf_counter()
    solve(command)
    return time.perf_counter() - start


def one_round(_):
    other_dice = (3, 4, 5, 7, 8)
    for sides in other_dice:
        for command in (f"2d{sides}>=3", f"3d{sides}kh2", f"2b{sides}>=2", f"2u{sides}[{sides}]"):
            ours(command)
    mine = [seconds(ours, command) for command in [*CASES, "200d100"]]
    for sides in other_dice:
        for total in (2 @ die(sides), die(sides).highest(3, 2), 2 @ die(sides).explode(depth=2)):
            total.mean(), total.probability(">=", 3)
    return mine, [seconds(theirs, command) for command in CASES]


def main():
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rounds = pool.map(one_round, range(7), chunksize=1)
    mine, peers = (
        [min(case) for case in zip(*tool, strict=True)] for tool in zip(*rounds, strict=True)
    )
    print(f"{'odds (µs)':12}{'Gyoji':>10}{'icepool':>10}{'ratio':>8}")
    for command, own, peer in zip(CASES, mine, peers, strict=False):
        print(f"{command:12}{own * 1e6:10.0f}{peer * 1e6:10.0f}{peer / own:8.1f}")
    print(f"{'200d100':12}{mine[-1] * 1e6:10.0f}")
    # One call of a few microseconds mostly times the interpreter warming up. Neither tool keeps
    # anything between these calls: Gyoji has no cache, and icepool's belongs to the new die.
    own, peer = (median(seconds(tool, "2d6>=7") for _ in range(3000)) for tool in (ours, theirs))
    print(f"{'2d6>=7 x3000':12}{own * 1e6:10.0f}{peer * 1e6:10.0f}{peer / own:8.1f}")


if __name__ == "__main__":
    main()
