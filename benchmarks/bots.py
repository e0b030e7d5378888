"""Bot decisions a second on one core, set-up included, against boardgame.io's reducer."""

import sys
import time
from random import Random

from benchmarks.peers import node
from gyoji.engine.game import find_game
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario, samples
from gyoji.engine.story.setup import setup


def rates(sample, seconds):
    """Decisions and fights a second. A decision is a prompt that a table would have been sent."""
    scenario = load_scenario(sample)
    game, rng = find_game(scenario.game), Random(1)
    decisions = fights = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        bots = BotReferee(game, setup(game, scenario), rng)
        bots.play_out()
        decisions, fights = decisions + bots.decisions, fights + 1
    return decisions / spent, fights / spent


def main(names=()):
    peer = float(node("reducer.js"))
    print(f"{'':28}{'decisions/s':>12}{'fights/s':>10}{'ratio':>8}")
    print(f"{'boardgame.io reducer':28}{peer:12,.0f}")
    for sample in names or samples():
        rates(sample, 0.3)  # fills the caches, as the peer's JIT was warmed
        decisions, fights = rates(sample, 1.5)
        print(f"{sample:28}{decisions:12,.0f}{fights:10,.0f}{decisions / peer:8.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
