"""Random play and a meddling GM, with every rule on and every kind of unit on the field."""

from random import Random

import pytest
from msgspec.structs import replace

from gyoji import Match
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.story.setup import setup
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.options import Rules
from tests.games.machinewalker.kit import battle, carrier, mw, person
from tests.support.play import meddle, open_prompts, random_answer
from tests.support.script import assert_sound
from tests.support.words import strict

SPARE = {"part": "Bazooka", "latched": True}


def melee(rows):
    units = [
        carrier("A", [2, 2]),
        mw(
            "A2",
            [],
            "Machine gun",
            "Latch",
            SPARE,
            "Flight unit",
            frame="Tandem",
            docked_in="A",
            crew=[{}, {"player": "G"}],
        ),
        person("A3", [3, 2], "Rifle", "Knife", commander=True),
        mw("A4", [1, 1], "Cannon", outside=True),
        mw("B", [5, 2], "Grenade launcher", "Missile pod", "Shield", "Multilinker", npc=True),
        mw(
            "B2", [5, 3], "Missile pod", "Hover unit", frame="Hound", hidden=True, fuel=12, npc=True
        ),
        mw("C", [3, 1], "Drill", {"part": "Machine gun", "merged": ["MW knife"]}, mods=["legs"]),
    ]
    rules = [name for name in Rules.__struct_fields__ if name != "hex_map"]
    return battle(*units, rules=rules, map=rows, line="...x.h")[0]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rows", [[], ["...h..", "...x..", ".f#..."]])
def test_nothing_faults_and_the_bots_advice_is_always_legal(rows, seed):
    match, rng = Match.from_state(GAME, melee(rows), seed=seed), Random(seed)
    for _ in range(150):
        if match.over:
            break
        if rng.random() < 0.15:
            meddle(match, rng)
            continue
        seat, prompt = rng.choice(open_prompts(match))
        strict(GAME).render(match.view(seat))
        advice = match.suggest(seat, prompt.id)
        match.asking(seat, prompt.id).open.question.read(advice)
        match.answer(seat, prompt.id, rng.choice([advice, random_answer(match, seat, prompt, rng)]))
        assert_sound(match)
    strict(GAME).render([event.label() for event in match.log("gm")])


class Forgetful(BotReferee):
    """Has the state forget all that it remembers, wherever a rule tells or asks."""

    def tell(self, key, /, **values):
        self._state.drop_caches()

    def ask(self, actor, question):
        self._state.drop_caches()
        return super().ask(actor, question)


def half_at_random(state, me, question, rng):
    policy = GAME.bot[question.key]
    return question.sample(rng) if rng.random() < 0.4 else policy(state, me, question, rng)


OPENINGS = {
    "line": lambda: melee([]),
    "hexes": lambda: melee(["...h..", "...x..", ".f#..."]),
    **{name: lambda name=name: setup(GAME, load_scenario(name)) for name in GAME.samples},
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("opening", OPENINGS)
def test_nothing_that_is_remembered_goes_stale(opening, seed):
    ends = []
    for referee in (BotReferee, Forgetful):
        state = OPENINGS[opening]()
        state.options = replace(state.options, turn_limit=8)
        bots = referee(GAME, state, Random(seed))
        bots.policies = dict.fromkeys(GAME.bot, half_at_random)
        bots.play_out(state.drop_caches if referee is Forgetful else None)
        ends.append(state)
    assert ends[0] == ends[1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("opening", ["line", "hexes"])
def test_a_battle_goes_the_same_whatever_its_sides_are_called(opening, seed):
    def played(rename):
        state = OPENINGS[opening]()
        state.options = replace(state.options, turn_limit=8)
        state.exchange_sides(rename)
        bots = BotReferee(GAME, state, Random(seed))
        bots.policies = dict.fromkeys(GAME.bot, half_at_random)
        bots.play_out()
        state.exchange_sides(lambda side: side[-1:])
        return state.fighters, state.round

    # The longer names sort the other way round.
    assert played(str) == played(lambda side: side and f"{'CBA'.index(side)}{side}")
