"""Kills a real server at random moments, and plays random fights in which the GM meddles.

    python -m benchmarks.faults --kills 200 --fights 10000 --jobs 4
    python -m benchmarks.faults --kills 0 --fights 1 --first 4711 --games taiga    # one seed again

Bots play a fight up to a random step. Then a live match takes `--inputs` random answers, edits and
undos, and is saved, loaded and drawn. Bots then finish it. `--lead 0 --inputs 2000` plays it live
throughout, and is far slower.
"""

import argparse
import logging
import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from traceback import extract_tb

from msgspec import json

from gyoji import Match
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.story.setup import setup
from tests.support.crashes import survive_kills
from tests.support.play import meddle
from tests.support.script import assert_sound
from tests.support.server import Server

MEDDLING = 0.25

scenario_at = cache(load_scenario)


def checkpoints(game, state, rng):
    """The state before each step of a fight that bots play."""
    passed = []

    def step(ref, state):
        passed.append(json.encode(state))
        step(game, ref, state)

    BotReferee(replace(game, step=step), state, rng).play_out()
    return passed


def answer(match, rng):
    waiting, prompt = rng.choice(match.timeline.prompts.unanswered)
    question = waiting.question
    match.answer(waiting.actor.seat, prompt.id, question.write(question.sample(rng)))


def fight(game_id, lead, inputs, seed):
    game, rng = find_game(game_id), Random(seed)
    path = rng.choice(list(game.samples.values()))
    passed = checkpoints(game, setup(game, scenario_at(path)), rng)
    state = game.decode(passed[int(rng.random() ** 2 * lead * len(passed))])
    match = Match.from_state(game, state, seed=seed)
    for _ in range(inputs):
        assert_sound(match)
        if match.over:
            break
        assert match.timeline.prompts.unanswered, "stuck: nobody is asked and the match is not over"
        (meddle if rng.random() < MEDDLING else answer)(match, rng)
    assert_sound(match)
    copy, seat = Match.load(match.save()), rng.choice(match.seats)
    assert_sound(copy)
    assert copy.view(seat) == match.view(seat), "a loaded match looks different"
    # As after the GM's "end this action".
    state = game.decode(json.encode(match.timeline.state))
    BotReferee(game, state, rng).play_out()
    # An edit can leave two sides that cannot hurt each other.
    return "decided" if state.over else "undecided"


def outcome(game_id, lead, inputs, seed):
    logging.disable()
    try:
        return fight(game_id, lead, inputs, seed)
    except Exception as fault:
        frames = reversed(extract_tb(fault.__traceback__)[-3:])
        trail = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        return f"{type(fault).__name__} at {trail}"


def fights(game_id, options, pool):
    """Returns how many ended in a fault."""
    started, seeds = time.monotonic(), range(options.first, options.first + options.fights)
    play = partial(outcome, game_id, options.lead, options.inputs)
    outcomes = list(pool.map(play, seeds, chunksize=20))
    counts = Counter(outcomes)
    decided, undecided = counts.pop("decided", 0), counts.pop("undecided", 0)
    seconds = time.monotonic() - started
    print(f"{game_id:16}{decided:10,}{undecided:10,}{counts.total():10,}{seconds:10.1f}")
    for fault, count in counts.most_common():
        print(f"    {count} times, first at seed {seeds[outcomes.index(fault)]}: {fault}")
    return counts.total()


def kills(count):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "rooms.sqlite")) as server:
        acknowledged = survive_kills(server, "shinobigami", count, Random(1))
    print(f"{count} kills: {acknowledged:,} acknowledged inputs, none lost, doubled or rerolled")


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--fights", type=int, default=10_000, help="of each game")
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--inputs", type=int, default=40, help="live ones, in each fight")
    parser.add_argument("--lead", type=float, default=0.9, help="most of a fight that bots begin")
    parser.add_argument("--games", nargs="+", default=game_ids())
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args(arguments)
    if options.kills:
        kills(options.kills)
    print(f"{'':16}{'decided':>10}{'undecided':>10}{'faults':>10}{'seconds':>10}")
    with ProcessPoolExecutor(options.jobs) as pool:
        if faults := sum(fights(game_id, options, pool) for game_id in options.games):
            raise SystemExit(f"{faults} fights ended in a fault")


if __name__ == "__main__":
    main(sys.argv[1:])
