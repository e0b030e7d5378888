"""What a game caches on its state changes nothing: play goes as it would with no cache at all."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
import tomli_w
from msgspec import json
from msgspec.structs import replace

from gyoji import GyojiError, Match
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario, samples
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.story.cast_controls import rewritable
from gyoji.engine.story.sequel import grown_sheet
from gyoji.engine.story.setup import setup, with_open_sheets
from gyoji.web.prepare.data import sparse
from tests.games.uncached import cache_nothing
from tests.support.play import meddle, open_prompts, random_answer
from tests.support.script import assert_sound
from tests.support.words import strict


def opening(sample):
    scenario = load_scenario(sample)
    game = find_game(scenario.game)
    return game, setup(game, with_open_sheets(scenario))


@cache
def sheets_of(game):
    """Write the sheets of all a game's samples, each with its own definitions."""
    states = [opening(sample)[1] for sample in game.samples]
    return [sparse(grown_sheet(game, state, who)) for state in states for who in state.fighters]


def bring_a_sheet(match, rng):
    """Add a sheet from any sample, or put it in the place of someone's."""
    sheet, roles = rng.choice(sheets_of(match.game)), rewritable(match.timeline.state)
    with suppress(GyojiError):
        if roles and rng.random() < 0.7:
            role = rng.choice(roles)
            written = tomli_w.dumps(sheet | {"name": role.name})
            match.control(GM, "write_sheet", role=role.id, sheet=written)
        else:
            match.control(GM, "add", sheet=tomli_w.dumps(sheet))


def assert_indexed(state):
    """Check that an index of topics lacks nothing, even where play has yet to show it."""
    if hasattr(state, "topics"):
        assert [topic for topic in replace(state).topics if topic not in state.topics] == []


def meddled_play(sample, seed, inputs):
    """Yield what the table is shown after each input."""
    match, rng = Match.start(sample, seed=seed), Random(seed)
    for _ in range(inputs):
        if match.over:
            return
        if (draw := rng.random()) < 0.1:
            bring_a_sheet(match, rng)
        elif draw < 0.3:
            meddle(match, rng)
        else:
            seat, prompt = rng.choice(open_prompts(match))
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))
        assert_sound(match)
        assert_indexed(match.timeline.state)
        asked = strict(match.game).render(open_prompts(match))
        yield json.encode([match.timeline.state, match.log(SPECTATOR)[-20:]]), asked


def bots_play(sample, seed, steps):
    """List the state after each step. Bots keep one state, and so its caches, throughout."""
    (game, state), states = opening(sample), []

    def note():
        assert_indexed(state)
        states.append(json.encode(state))
        state.over |= len(states) >= steps

    BotReferee(game, state, Random(seed)).play_out(note)
    return states


@pytest.mark.parametrize("sample", samples())
@pytest.mark.parametrize(("play", "length"), [(meddled_play, 40), (bots_play, 40)])
def test_no_cache_is_stale(monkeypatch, sample, play, length):
    usual = list(play(sample, 1, length))
    cache_nothing(monkeypatch, opening(sample)[1])
    for at, (shown, expected) in enumerate(zip(usual, play(sample, 1, length), strict=True)):
        assert shown == expected, f"after input or step {at}"


@pytest.mark.parametrize("game_id", game_ids())
def test_a_control_leaves_nothing_cached_from_before_it(game_id):
    game, state = opening(game_id)
    caches = [vars(each) for each in (state, *state.fighters) if hasattr(each, "__dict__")]
    for each in caches:
        each["stale"] = True
    values = {"who": state.fighters[0].id}
    game.control("send_off").apply(BotReferee(game, state, Random(1)), state, GM, values)
    assert not any("stale" in each for each in caches)
