import json
from collections import Counter
from functools import partial, partialmethod
from math import sqrt
from random import Random

import pytest

from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.foresight import equilibrium
from gyoji.foresight.advice import _BOT_RUNS, Contest, advised_bot
from gyoji.foresight.estimate import estimate
from gyoji.games.shinobigami.game import GAME
from tests.games.shinobigami import dojo

ROCK_PAPER_SCISSORS = [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]  # rock's win counts double


@pytest.fixture(scope="module")
def duel():
    contest = Contest(GAME, GAME.setup(load_scenario("shinobigami-duel")))
    return contest, contest.advice()


def test_a_matrix_with_a_known_equilibrium():
    mixes, exploitability = equilibrium.solve(ROCK_PAPER_SCISSORS)
    assert mixes == [pytest.approx([1 / 4, 1 / 2, 1 / 4])] * 2
    assert exploitability < 1e-9
    assert equilibrium.guarantee(ROCK_PAPER_SCISSORS, [1, 0, 0]) == -1


def test_the_estimate_comes_near_a_known_equilibrium():
    def payoffs(moves):
        gain = ROCK_PAPER_SCISSORS[moves[0]][moves[1]]
        return gain, -gain

    mixes, exploitability = estimate(payoffs, 2, 3, 20_000)
    assert mixes == [pytest.approx([1 / 4, 1 / 2, 1 / 4], abs=0.05)] * 2
    assert exploitability < 0.2


def test_the_estimate_finds_each_players_best_move_through_noise():
    rng = Random(1)

    def payoffs(moves):
        """The first gains by a 4, and each of the others by one less than the player before."""
        wanted = [4, *(move - 1 for move in moves[:-1])]
        return [(a == b) + rng.gauss(0, 0.5) for a, b in zip(moves, wanted, strict=True)]

    mixes, exploitability = estimate(payoffs, 4, 6, 1500)
    assert min(mix[best] for mix, best in zip(mixes, (4, 3, 2, 1), strict=True)) > 0.95
    assert exploitability < 0.1


def test_where_no_move_matters_the_estimate_is_even():
    mixes, exploitability = estimate(lambda moves: [0, 0, 0], 3, 6, 100)
    assert (mixes, exploitability) == ([pytest.approx([1 / 6] * 6)] * 3, 0)


def test_payoffs_come_from_the_rules():
    # Range 1. At plots 3 and 2, each check needs 5 or more, and who is hit first drops out.
    fight, *_ = dojo.arena({}, {})
    matrix = Contest(GAME, fight).advice().matrix
    lands = 30 / 36 * 6 / 36
    assert matrix[5][0] == matrix[0][5] == 0
    assert matrix[2][1] == pytest.approx(-matrix[1][2], abs=1e-3)
    # A fumble leaves one unable to act or dodge: 3 in 36 at plot 3, and 1 in 36 at plot 2.
    fumbled, sound = 3 / 36, 1 - lands - 3 / 36
    assert matrix[2][1] == pytest.approx(lands - sound * lands - fumbled * 30 / 36, abs=1e-3)


def test_a_duels_advice_cannot_be_exploited(duel):
    _, advice = duel
    rows, columns = advice.mixes
    by_row = [sum(p * x for p, x in zip(columns, row, strict=True)) for row in advice.matrix]
    by_column = [sum(rows[at] * advice.matrix[at][bid] for at in range(6)) for bid in range(6)]
    assert max(by_row) - min(by_column) < 1e-6
    assert advice.exploitability < 1e-6


@pytest.mark.parametrize("player", [0, 1])
def test_the_advice_holds_its_value_in_play(duel, player):
    (contest, advice), rng, rounds = duel, Random(player), 500
    for replies in [*([move] for move in range(6)), range(6)]:
        gains = 0
        for mine in rng.choices(range(6), advice.mixes[player], k=rounds):
            moves = [mine, rng.choice(replies)][:: -1 if player else 1]
            gains += contest.scales.once(partial(contest.payoffs, moves), rng)[player]
        assert gains / rounds > (-advice.value if player else advice.value) - 2 / sqrt(rounds)


def test_in_a_simulated_duel_the_bot_plots_by_the_advice():
    scenario, rng, plots = load_scenario("shinobigami-duel"), Random(1), Counter()
    opening = GAME.setup(scenario)
    mix = Contest(GAME, GAME.known(opening, "p1")).advice(_BOT_RUNS).mixes[0]
    policies = advised_bot(GAME, opening)
    for _ in range(600):
        fight = GAME.setup(scenario)
        bots = BotReferee(GAME, fight, rng)
        bots.policies = policies
        while fight.fighters[0].plot is None:
            GAME.step(bots, fight)
        plots[fight.fighters[0].plot] += 1
    assert [plots[plot] / 600 for plot in range(1, 7)] == pytest.approx(mix, abs=0.1)


def test_more_fighters_get_a_labelled_estimate():
    advice = Contest(GAME, GAME.setup(load_scenario("shinobigami"))).advice()
    assert [sum(mix) for mix in advice.mixes] == pytest.approx([1] * 4)
    assert "estimate" in GAME.catalogue.say(advice.notes()[0], "en")


def test_the_command(gyoji, monkeypatch):
    monkeypatch.setattr(Contest, "advice", partialmethod(Contest.advice, runs=360))
    data = json.loads(gyoji("advise", "shinobigami-duel", "--json").out)
    assert {name: len(mix) for name, mix in data["plots"].items()} == {"疾風": 6, "氷雨": 6}
    assert data["exploitability"] < 1e-6
    assert "Only this round counts" in gyoji("advise", "shinobigami-duel").out
    assert gyoji("advise", "taiga") == (2, "", "This game has no plots to advise on\n")
    assert "0 are fighting" in gyoji("advise", "shinobigami-evening").err


def test_the_terminal_shows_the_odds_of_a_choice(gyoji):
    out = gyoji("play", "shinobigami-duel", "--seed", 1, typing="3\n3\n").out
    assert "mean damage" in out
    assert "nobody uses a reaction" in " ".join(out.split())
