"""Features as Python calls."""

import time
from contextlib import suppress
from functools import partial
from random import Random

import tomli_w
from msgspec import json

import gyoji
from benchmarks.features import cases
from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.workshop import load_build, workshop_of
from gyoji.foresight.advice import Contest
from gyoji.foresight.odds import Forecast
from gyoji.formats.characters import read_characters
from gyoji.formats.writing import as_ccfolia
from gyoji.table.chat import typed
from tests.support.play import open_prompts, random_values

once = partial(cases.once, clock=time.process_time)
best = partial(cases.best, clock=time.process_time)


def timings(chosen):
    for case in chosen:
        match = Match.start(case.path, seed=1)
        for part in (preparing(case), playing(match), overruling(case, match)):
            yield from ((case, *timing) for timing in part)


def preparing(case):
    scenario = load_scenario(case.path)
    yield "read and check", best(lambda: load_scenario(case.path))
    yield "start", best(lambda: Match.start(scenario))
    yield "convert", best(lambda: as_ccfolia(read_characters(case.path.read_bytes())))
    yield "bots play it all", once(lambda: Match.start(scenario, seed=1, humans=[]))
    yield (
        "simulate",
        once(lambda: gyoji.simulate(case.path, cases.FIGHTS[case.size], seed=1, jobs=1)),
    )
    game = Match.start(scenario).game
    if case.has_advice:
        yield "advice", once(Contest(game, game.setup(scenario)).advice)
    if case.build:
        yield "garage", best(lambda: workshop_of(game).appraise(load_build(case.build)[1]))


def playing(match):
    """The report keeps the slowest of the moves."""
    for _ in range(cases.MOVES):
        for seat, prompt in open_prompts(match)[:1]:
            yield from moving(match, seat, prompt.id)
    yield "save", best(match.save)
    yield "load", best(partial(Match.load, match.save()))


def moving(match, seat, prompt_id):
    yield "suggest", once(lambda: match.suggest(seat, prompt_id))
    yield "odds", once(lambda: Forecast(match, seat, prompt_id).odds())
    yield "complete a command", once(lambda: typed.complete(match, seat, "", "ja"))
    yield "answer", once(partial(match.answer, seat, prompt_id, match.suggest(seat, prompt_id)))
    yield "view", once(lambda: json.encode(match.view(seat), enc_hook=match.say))


def overruling(case, match):
    yield "list controls", best(lambda: json.encode(match.controls("gm"), enc_hook=match.say))
    yield (
        "read a command",
        once(lambda: typed.read(match, "gm", "set_value ラウンド value=3", "ja")),
    )
    for key, values in uses(case, match):
        copy = Match.load(match.save())
        with suppress(GyojiError):
            yield f"GM control: {key}", once(partial(copy.control, "gm", key, **values))
    yield "undo", once(match.undo)


def uses(case, match):
    """Each of the GM's controls, with values that it may take."""
    sheet = {k: v for k, v in case.data["fighters"][0].items() if k != "at"} | {"npc": True}
    fixed = {
        "add": {"sheet": tomli_w.dumps(sheet | {"name": "新手"})},
        "set_value": {"what": "round", "value": "3"},
        "hand_to_bot": {"fighters": ["f1"]},
    }
    for form in match.controls("gm"):
        yield form.key, fixed.get(form.key) or random_values(form.fields, Random(1))
