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
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random
from traceback import extract_tb

from msgspec import json

from gyoji import GyojiError, Match
from gyoji.engine.bots import BotReferee
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.questions import Form, NoAnswer, Number
from gyoji.engine.referee import EndAction
from gyoji.engine.rewrites import REWRITES, unanswered
from gyoji.engine.scenarios import load_scenario
from gyoji.engine.state import GM
from tests.support.crashes import survive_kills
from tests.support.script import assert_sound
from tests.support.server import Server

MEDDLING = 0.25
MOST_CLOSING_STEPS = 1000  # an edit can leave two sides that cannot hurt each other

scenario_at = cache(load_scenario)


def by_bots(game, state, rng, steps):
    """Returns how many steps were played."""
    bots = BotReferee(game, state, rng)
    for played in range(steps):
        if state.over:
            return played
        with suppress(EndAction, NoAnswer):
            game.step(bots, state)
    return steps


@cache
def usual_steps(game, path):
    return by_bots(game, game.setup(scenario_at(path)), Random(0), MOST_CLOSING_STEPS)


def random_form(match, rng):
    """A control's seat and question, without the labels that `Match.controls` spends time on."""
    own = [key for key in match.game.all_controls if key != "end_match"]
    key = rng.choice([*own, *REWRITES, *["undo", "set_value"] * 4])
    if key in REWRITES:
        questions = REWRITES[key].questions(match.timeline)
        return GM, None if questions is None else Form(key, questions)
    control = match.game.control(key)
    seat = rng.choice(match.seats) if control.players else GM
    return seat, control.form(match.known(seat), seat)


def meddle(match, rng):
    def value(part):
        if isinstance(part, Number) and rng.random() < 0.9:
            return min(part.most, max(part.least, rng.randint(-2, 6)))
        return part.write(part.sample(rng))

    seat, form = random_form(match, rng)
    if form is not None:
        with suppress(GyojiError):
            match.control(seat, form.key, **{part.key: value(part) for part in form.parts})


def answer(match, rng):
    waiting, prompt = rng.choice(unanswered(match.timeline))
    question = waiting.question
    match.answer(waiting.actor.seat, prompt.id, question.write(question.sample(rng)))


def fight(game_id, lead, inputs, seed):
    game, rng = find_game(game_id), Random(seed)
    path = rng.choice(list(game.samples.values()))
    state = game.setup(scenario_at(path))
    by_bots(game, state, rng, int(rng.random() ** 2 * lead * usual_steps(game, path)))
    match = Match.from_state(game, state, seed=seed)
    for _ in range(inputs):
        assert_sound(match)
        if match.over:
            break
        assert unanswered(match.timeline), "stuck: nobody is asked and the match is not over"
        (meddle if rng.random() < MEDDLING else answer)(match, rng)
    assert_sound(match)
    copy, seat = Match.load(match.save()), rng.choice(match.seats)
    assert_sound(copy)
    assert copy.view(seat) == match.view(seat), "a loaded match looks different"
    # As after the GM's "end this action".
    state = game.decode(json.encode(match.timeline.state))
    by_bots(game, state, rng, MOST_CLOSING_STEPS)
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
