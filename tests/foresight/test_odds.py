from fractions import Fraction
from functools import partial
from itertools import count
from math import inf, sqrt

import pytest
from msgspec import json

from gyoji import Match
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.questions import wire
from gyoji.foresight import odds as odds_module
from gyoji.foresight.odds import Forecast
from gyoji.foresight.rates import Rate, percent
from gyoji.foresight.weighing import Scales
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.shinobigami.game import GAME as SHINOBIGAMI
from tests.foresight.positions import GAMES, position
from tests.games.machinewalker import kit
from tests.games.shinobigami import dojo
from tests.support.words import strict


def forecasts(match):
    """The odds of each prompt that has any, as bots play on."""
    while not match.over:
        seat = next(seat for seat in match.seats if match.prompts(seat))
        prompt = match.prompts(seat)[0]
        if found := Forecast(match, seat, prompt.id).odds():
            yield prompt, found
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))


@pytest.mark.parametrize("game", GAMES)
def test_an_attacks_odds_are_the_rules_own_and_agree_with_play(game):
    attack, times = position(game), 3000
    odds = attack.odds()
    assert (odds.success, odds.outcomes.samples) == (attack.success, 0)
    hurts = float(1 - odds.damages[0])
    assert attack.played(times) == pytest.approx(hurts, abs=4 * sqrt(hurts * (1 - hurts) / times))


def test_expected_damage_is_the_reference_value():
    odds = position("taiga").odds()
    assert (odds.damage, max(odds.damages)) == (Fraction(4151, 2592), 21)
    assert find_game("taiga").catalogue.say(odds.label(), "en") == "44.4%, mean damage 1.60"


def test_past_the_budget_odds_are_sampled_and_say_so(monkeypatch):
    monkeypatch.setattr(odds_module, "MOST_RUNS", 25)
    odds = position("shinen").odds()
    assert odds.outcomes.samples == 25
    assert abs(odds.success - position("shinen").success) < 0.3  # three standard errors
    assert find_game("shinen").catalogue.say(odds.label(), "en").startswith("about ")
    assert odds == position("shinen").odds()


def shelling_a_crowd():
    weapon, frames = "Grenade launcher", ("Digger", "Hound")
    crowd = [kit.mw(f"B{n}", [5 + n % 3, 2 + n // 3], frame=frames[n % 2]) for n in range(10)]
    gunner = kit.mw("A", [2, 3], weapon)
    state, a, *_ = kit.battle(gunner, *crowd, map=kit.OPEN, rules=["indirect_fire"])
    kit.menu(state, a)
    match = Match.from_state(find_game("machinewalker"), state, seed=1)
    shell = wire(Act(Do.SHELL, gear=kit.gear(a, weapon)))
    match.answer(a.seat, match.prompts(a.seat)[0].id, shell)
    return partial(Forecast, match, a.seat, match.prompts(a.seat)[0].id)


def test_the_odds_of_shelling_a_crowd_are_all_exact():
    found = shelling_a_crowd()(seconds=inf).odds()
    assert len(found) > 15
    assert not any(odds.outcomes.samples for odds in found)


def test_past_the_deadline_later_choices_go_without_and_the_rest_are_unchanged(monkeypatch):
    forecast = shelling_a_crowd()
    whole = forecast(seconds=inf).odds()
    monkeypatch.setattr("time.process_time", count().__next__)  # a second for each run
    some = forecast(seconds=2000).odds()
    assert 0 < len(some) < len(whole)
    assert some == whole[: len(some)]
    assert forecast(seconds=0).odds() == []


@pytest.mark.parametrize("game", sorted(set(game_ids()) - {"sumo"}))
def test_a_samples_choices_have_odds_and_weighing_them_changes_nothing(game, monkeypatch):
    monkeypatch.setattr(odds_module, "MOST_RUNS", 10)
    match, unwatched, words = Match.start(game, seed=2), Match.start(game, seed=2), set()
    for prompt, found in forecasts(match):
        offered = [choice.value for choice in prompt.fields[0].choices if not choice.barred]
        for odds in found:
            assert odds.value in offered
            assert sum(odds.outcomes.chances.values()) == 1
            words.add(strict(match.game).render(odds.label()))
    while not unwatched.over:
        seat = next(seat for seat in unwatched.seats if unwatched.prompts(seat))
        prompt = unwatched.prompts(seat)[0]
        unwatched.answer(seat, prompt.id, unwatched.suggest(seat, prompt.id))
    assert len(words) > 2
    assert json.encode(match.timeline.state) == json.encode(unwatched.timeline.state)


@pytest.mark.parametrize("runs", [2, 2000])
def test_a_secret_and_the_matchs_seed_do_not_show_in_the_odds(runs, monkeypatch):
    monkeypatch.setattr(odds_module, "MOST_RUNS", runs)

    def seen(ougi, tool, seed):
        fight, a, _ = dojo.duel({}, dojo.with_ougi(ougi, tools=[tool]))
        match = Match.from_state(SHINOBIGAMI, fight, seed=seed)
        return Forecast(match, a.seat, match.prompts(a.seat)[0].id).odds()

    assert seen("絶対防御", "遁甲符", 1) == seen("範囲攻撃", "兵糧丸", 2) != []


def test_only_unlikely_paths_are_sampled_and_the_error_covers_them():
    def sixes(ref, state):
        return sum(ref.pick(range(6)) == 5 for _ in range(5))

    fight, *_ = dojo.duel()
    weigh = partial(Scales(SHINOBIGAMI, fight, {}).weigh, sixes)
    exact, pruned = weigh(runs=6**5), weigh(runs=216, finest=0.01)
    assert (exact.mean(int), exact.error(int)) == (Fraction(5, 6), 0)
    assert 0 < abs(pruned.mean(int) - Fraction(5, 6)) < pruned.error(int) < 0.12


def test_wilsons_interval():
    assert Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_near_certainty_is_not_shown_as_one():
    assert list(map(percent, (0, 0.00001, 0.99999, 1))) == ["0%", "0.1%", "99.9%", "100%"]
