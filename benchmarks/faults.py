"""Kills a real server at random moments, and plays random fights in which the GM meddles.

    python -m benchmarks.faults kills --kills 200
    python -m benchmarks.faults fights --fights 1000
    python -m benchmarks.faults fights --fights 1 --first 4711 --games taiga    # one seed again

Bots play any of a game's samples up to a random step. Then a live match takes `--inputs` random
answers, edits and undos, and is saved, loaded and drawn. Bots then finish it. The edits include the
story's: scenes, handouts and sheets are written, and a match that is over goes on to a sequel.
`--lead 0 --inputs 2000` plays it live throughout, and is far slower.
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

from msgspec import json, toml

from benchmarks import markdown
from benchmarks.made_up import words
from gyoji import GyojiError, Match
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.state import GM
from gyoji.engine.story.setup import setup
from tests.support.crashes import survive_kills
from tests.support.play import meddle, random_values
from tests.support.script import assert_sound
from tests.support.server import Server

WEIGHTS = 5, 20, 75  # of writing, of any other control and of answers
STORIES = ("shinobigami-evening", "exorcist-mission", "shinen-dream", "taiga-market")

scenario_at = cache(load_scenario)


def checkpoints(game, state, rng):
    """The state between the steps of a match that bots play."""
    passed = [json.encode(state)]
    BotReferee(game, state, rng).play_out(lambda: passed.append(json.encode(state)))
    return passed


def write(match, rng):
    """Use a control that takes TOML, which `meddle` would fill with nonsense."""
    sample = toml.decode(rng.choice(list(match.game.samples.values())).read_bytes())
    sheet = rng.choice(sample["fighters"]) | {"name": words(rng, 6)}
    scene = {"title": words(rng, 6), "text": words(rng, 30), "fight": rng.random() < 0.5}
    secrets = {"secrets": [words(rng, 20)], "replacements": [words(rng, 20)]}
    handout = {"name": words(rng, 6), "offstage": rng.random() < 0.5} | secrets
    written = {
        "add": {"sheet": sheet | {"npc": True, "offstage": rng.random() < 0.5}},
        "write_sheet": {"sheet": sheet},
        "write_scene": {"written": rng.choice([scene, *sample.get("scenes", ())])},
        "write_handout": {"written": rng.choice([handout, *sample.get("handouts", ())])},
        "next_scenario": {"written": sample},
    }
    key = "next_scenario" if match.over else rng.choice(list(written)[:-1])
    if form := match.game.control(key).form(match.known(GM), GM):
        texts = {name: toml.encode(data).decode() for name, data in written[key].items()}
        with suppress(GyojiError):
            match.control(GM, key, **random_values(form.fields(), rng) | texts)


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
        asked = match.timeline.prompts.unanswered
        assert asked or match.over, "stuck: nobody is asked and the match is not over"
        [act] = rng.choices([write, meddle, answer], WEIGHTS) if asked else [write]
        act(match, rng)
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
    markdown.row(f"`{game_id}`", decided, undecided, counts.total(), seconds)
    return [
        f"{game_id}: {count} times, first at seed {seeds[outcomes.index(fault)]}: {fault}"
        for fault, count in counts.most_common()
    ]


def killed(count, sample):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "rooms.sqlite")) as server:
        return survive_kills(server, sample, count, Random(1))


def kills(count, pool):
    """Any input that is lost, doubled or rerolled raises."""
    each = count // len(STORIES)
    markdown.head("Sample", "Kills", "Acknowledged inputs, none lost, doubled or rerolled")
    for sample, acknowledged in zip(STORIES, pool.map(partial(killed, each), STORIES), strict=True):
        markdown.row(f"`{sample}`", each, acknowledged)


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["kills", "fights"], help="both, if left out")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--fights", type=int, default=1000, help="of each game")
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--inputs", type=int, default=40, help="live ones, in each fight")
    parser.add_argument("--lead", type=float, default=0.9, help="most of a fight that bots begin")
    parser.add_argument("--games", nargs="+", default=game_ids())
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args(arguments)
    with ProcessPoolExecutor(options.jobs) as pool:
        if options.part != "fights":
            kills(options.kills, pool)
        if options.part != "kills":
            markdown.head("Game", "Decided", "Undecided", "Faults", "Seconds")
            if faults := [fault for game in options.games for fault in fights(game, options, pool)]:
                raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main(sys.argv[1:])
