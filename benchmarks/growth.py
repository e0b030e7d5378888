"""CPU time and peak memory at ten times the usual size. Ratios up to about 10 are linear."""

import asyncio
import gc
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

from msgspec import json, toml

import gyoji
from benchmarks import made_up, markdown
from benchmarks.long_match import long_match
from gyoji import Match
from gyoji.engine.game import find_game
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.scenery import Panel
from gyoji.formats import palette
from gyoji.table import protocol
from gyoji.table.stage.model import StageChange
from gyoji.web.replay import html_file
from tests.support.table import new_table, open_registry, sit

# What each game needs to field two sides; on a map, the largest, with the sides well apart.
FIELDS = {
    "shinobigami": ({}, {"skills": ["刀術"]}, {"skills": ["火術"]}),
    "shinen": ({}, {}, {}),
    "taiga": ({}, {}, {}),
    "exorcist": (
        {"map": ("." * 64 + "\n") * 64},
        {"at": "Z30", "weapons": ["中型近接祭具"]},
        {"at": "AN30", "kaii": True, "attacks": [{"damage": "1D6"}]},
    ),
    "machinewalker": (
        {"map": ["." * 64] * 64},
        *(
            {"at": at, "machine": {"frame": "ディガー", "equipment": [{"part": "マシンガン"}]}}
            for at in ("Z30", "AJ30")
        ),
    ),
}


def crowd(game, fighters):
    field, ours, theirs = FIELDS[game]
    count = fighters // (4 if game == "machinewalker" else 2)  # a machine's pilot counts too
    sides = [
        ours | {"name": "東", "side": "東", "player": "東", "count": count},
        theirs | {"name": "西", "side": "西", "npc": True, "count": count},
    ]
    return toml.encode({"game": game, "fighters": sides, **field})


# Each job takes a size, sets up, and returns the work to be measured.


def rolling(dice):
    return lambda: gyoji.roll(f"{dice}D6KH{dice // 2}")


def expanding(lines):
    text = "\n".join(f"//値{number}={number}" for number in range(lines))
    return lambda: palette.parse(text).expand("2D6+{値1}")


def starting(game, fighters):
    return partial(Match.start, crowd(game, fighters), seed=1)


def playing(game, fighters):
    match = Match.start(crowd(game, fighters), seed=1)

    def work():
        for _ in range(20):
            for seat, prompt in [(s, p) for s in match.seats for p in match.prompts(s)][:1]:
                match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
                json.encode([match.view(each) for each in match.seats], enc_hook=match.say)

    return work


def botting(game_id, fighters):
    game = find_game(game_id)
    state = game.setup(load_scenario(crowd(game_id, fighters)))
    bots = BotReferee(game, state, Random(1))

    def work():
        while bots.decisions < 20 and not state.over:
            game.step(bots, state)

    return work


def listing_controls(fighters):
    return partial(Match.start(crowd("shinobigami", fighters)).controls, "gm")


def editing(edits):
    match = Match.start(crowd("shinobigami", 10))
    edit = partial(match.control, "gm", "set_value", what="f1.name", value="甲")
    for _ in range(edits - 1):
        edit()
    return edit


def telling(scenes):
    """As many handouts as scenes. The GM gives a secret, and every seat's view is drawn."""
    data = made_up.story(toml.decode(crowd("taiga", 10)), Random(1), scenes, handouts=scenes)
    match = Match.start(toml.encode(data))

    def work():
        form = next(form for form in match.controls("gm") if form.key == "give_secret")
        match.control("gm", "give_secret", secret=form.fields[0].choices[0].value, fighters=["f1"])
        json.encode([match.view(seat) for seat in match.seats], enc_hook=match.say)

    return work


def defining(abilities):
    data = toml.decode(crowd("exorcist", 10))
    data |= {"abilities": made_up.definitions("exorcist", Random(1), abilities)[1]}
    return partial(Match.start, toml.encode(data))


class Rooms:
    def __init__(self, runner, registry):
        self.run, self.registry = runner.run, registry

    def _with_log(self, lines):
        made, table = self.run(new_table(self.registry, "shinobigami"))
        for _ in range(lines):
            self.run(table["p1"].say("2D6>=7"))
        return made, table

    def talking(self, lines):
        _, table = self._with_log(lines)
        return lambda: [self.run(table["p1"].say("2D6>=7")) for _ in range(20)]

    def reopening(self, lines):
        made, table = self._with_log(lines)
        table["gm"].room.close()
        return lambda: self.run(sit(self.registry, made, "gm"))

    def dressing(self, voices):
        _, table = self.run(new_table(self.registry, crowd("shinobigami", 100)))

        def dress(number):
            voice = protocol.Voice(palette="a" * 20_000)
            self.run(table["gm"].do(protocol.Dress, f"f{51 + number}", voice))

        for number in range(1, voices):
            dress(number)
        return partial(dress, 0)

    def staging(self, panels):
        _, table = self.run(new_table(self.registry, "shinobigami"))

        def lay(numbers, text):
            change = StageChange(panels={f"n{n}": Panel(text=text) for n in numbers})
            self.run(table["gm"].do(protocol.SetStage, change))

        lay(range(1, panels + 1), "扉")
        return partial(lay, [1], "窓")

    def replaying(self, inputs):
        rng, store = Random(1), self.registry.store
        fight = made_up.crowd("shinobigami", rng, fighters=6, players=2, side=0)
        room = self.run(long_match(self.registry, fight, inputs, rng))["room"]
        stored = self.run(store.load(room, 0, 2 * inputs))
        return partial(
            html_file, stored, self.run(store.records(room, 2 * inputs)), "p1", False, "ja"
        )


def jobs(rooms):
    yield "a roll: dice", 100, rolling
    yield "a palette: lines", 300, expanding
    for game in FIELDS:
        yield f"{game}, start: fighters", 10, partial(starting, game)
        yield f"{game}, 20 inputs: fighters", 10, partial(playing, game)
        yield f"{game}, 20 bot moves: fighters", 10, partial(botting, game)
    yield "the GM's controls: fighters", 10, listing_controls
    yield "an edit: edits in its step", 10, editing
    yield "20 lines: lines before", 100, rooms.talking
    yield "opening a room: lines", 100, rooms.reopening
    yield "a new voice: voices", 5, rooms.dressing
    yield "a secret given: scenes and handouts", 9, telling
    yield "start: definitions", 20, defining
    yield "a panel changed: panels", 20, rooms.staging
    yield "a replay: inputs", 100, rooms.replaying


def cost(job, size):
    """Milliseconds and KiB. Tracing is slow, so each has its own run."""
    work = job(size)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    work = job(size)
    gc.collect()  # or one job may pay for the garbage of all before it
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start), peak / 1024


def main(words=()):
    markdown.head("Job: what grows", "Size", "ms", "×10", "Ratio", "KiB", "×10", "Ratio")
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        opening = open_registry(Path(folder, "rooms.sqlite"), pace=1e9)
        for title, size, job in jobs(Rooms(runner, runner.run(opening.__aenter__()))):
            if all(word in title for word in words):
                job(size)()  # fills the caches
                pairs = zip(cost(job, size), cost(job, 10 * size), strict=True)
                figures = (each for small, large in pairs for each in (small, large, large / small))
                markdown.row(title, size, *(f"{figure:,.1f}" for figure in figures))
        runner.run(opening.__aexit__(None, None, None))


if __name__ == "__main__":
    main(sys.argv[1:])
