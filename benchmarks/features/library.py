"""Features as Python calls."""

import time
from contextlib import suppress
from functools import partial
from random import Random

import tomli_w
from msgspec import json, toml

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

STORY = [
    *(("A handout's control", key) for key in ("show_handout", "give_secret", "reveal_secret")),
    *(("A scene's control", key) for key in ("move_scene", "go_to_scene", "skip_scene")),
]

once = partial(cases.once, clock=time.process_time)
best = partial(cases.best, clock=time.process_time)


def timings(chosen):
    for case in chosen:
        match = Match.start(case.path, seed=1)
        for part in (preparing(case), playing(match), overruling(case, match), telling(case)):
            yield from ((case, *timing) for timing in part)


def preparing(case):
    scenario = load_scenario(case.path)
    yield "Read and check a scenario", best(lambda: load_scenario(case.path))
    yield "Start", best(lambda: Match.start(scenario))
    yield "Convert characters", best(lambda: as_ccfolia(read_characters(case.path.read_bytes())))
    yield "Bots play it all", once(lambda: Match.start(scenario, seed=1, humans=[]))
    yield (
        "Simulate",
        once(lambda: gyoji.simulate(case.path, cases.FIGHTS[case.size], seed=1, jobs=1)),
    )
    game = Match.start(scenario).game
    if case.has_advice:
        yield "Plot advice", once(Contest(game, game.setup(scenario)).advice)
    if case.build:
        yield "The garage", best(lambda: workshop_of(game).appraise(load_build(case.build)[1]))


def playing(match):
    """The report keeps the slowest of the moves."""
    for _ in range(cases.MOVES):
        for seat, prompt in open_prompts(match)[:1]:
            yield from moving(match, seat, prompt.id)
    yield "Save a match", best(match.save)
    yield "Load a match or enter a room", best(partial(Match.load, match.save()))


def moving(match, seat, prompt_id):
    yield "A suggestion", once(lambda: match.suggest(seat, prompt_id))
    yield "The odds of a whole prompt", once(lambda: Forecast(match, seat, prompt_id).odds())
    yield "Complete a command", once(lambda: typed.complete(match, seat, "", "ja"))
    yield "An answer", once(partial(match.answer, seat, prompt_id, match.suggest(seat, prompt_id)))
    yield "A view", once(lambda: json.encode(match.view(seat), enc_hook=match.say))


def overruling(case, match):
    yield (
        "List the GM's controls",
        best(lambda: json.encode(match.controls("gm"), enc_hook=match.say)),
    )
    yield (
        "A typed command",
        once(lambda: typed.read(match, "gm", "set_value ラウンド value=3", "ja")),
    )
    for key, values in uses(case, match):
        copy = Match.load(match.save())
        with suppress(GyojiError):
            yield f"A GM's control: {key}", once(partial(copy.control, "gm", key, **values))
    yield "Undo", once(match.undo)


def telling(case):
    written = toml.encode(case.story)
    yield "Read and check a story", best(partial(load_scenario, written))
    match = Match.start(written, seed=1)

    def forms():
        return json.decode(json.encode(match.controls("gm"), enc_hook=match.say))

    for feature, key, values in story_uses(forms):
        yield feature, once(partial(match.control, "gm", key, **values))


def story_uses(forms):
    """The story's controls in turn, each with the first of whatever its form then offers."""
    for feature, key in STORY:
        fields = next(form for form in forms() if form["key"] == key).get("fields", ())
        firsts = ((field, field["choices"][0]["value"]) for field in fields if field.get("choices"))
        values = {f["key"]: [first] if f["kind"] == "some" else first for f, first in firsts}
        yield f"{feature}: {key}", key, values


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
