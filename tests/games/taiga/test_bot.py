from collections import Counter
from random import Random

import pytest

from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.story.setup import setup, with_open_sheets
from gyoji.games.taiga.abilities.worth import FELLING
from gyoji.games.taiga.bot.gains import contest_chance, harm, hit_chance
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Skill, Stat
from gyoji.games.taiga.rules.actions import Do, Handle
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.view.turn_prompt import turn_question
from tests.games.taiga.arena import arena, foe, give_turn, hero, strike


def plan(state, who):
    give_turn(state, who)
    return GAME.bot["turn"](state, who, turn_question(state, who, state.turn), Random(0))


def as_a_bot(state):
    return lambda who, question: GAME.bot[question.key](state, who, question, Random(0))


def test_the_odds_count_criticals_fumbles_and_wasted_damage():
    # Against 1D6+4, a 7 is stopped by 3 or more, beats a 2 by 1, and beats a fumble's 2 by 5.
    assert hit_chance((0, 7), (1, 4)) == pytest.approx(2 / 6)
    assert harm((0, 7), (1, 4), 50) == pytest.approx((1 + 5) / 6)
    assert harm((0, 7), (1, 4), 3) == pytest.approx((1 + 3 + FELLING) / 6)
    assert hit_chance((2, 99), (2, 0)) == pytest.approx((35 / 36) ** 2)
    assert contest_chance(0) == pytest.approx(721 / 1296)


def test_a_finisher_goes_on_the_leader_and_not_on_a_minion():
    minion, leader = foe(hp=12, valour=7), foe("必殺技,不屈", hp=24, valour=8)
    state, a, _, b = arena(hero("必殺技", valour=9), minion, leader)
    assert plan(state, a)[:3] == (Strike(b.id), Stat.VALOUR, ["必殺技"])


def test_no_skill_is_spent_on_one_whom_a_plain_blow_fells():
    state, a, b = arena(hero("必殺技,急所,突撃", valour=12), foe(hp=2))
    assert plan(state, a)[:3] == (Strike(b.id), Stat.VALOUR, [])


def test_it_strikes_whom_it_can_hurt_rather_than_whoever_has_least_hp():
    state, a, _, b = arena(hero(), foe(hp=5, valour=20), foe(hp=9))
    assert plan(state, a)[0] == Strike(b.id)


def test_it_sweeps_a_crowd_and_walks_toward_an_enemy_out_of_reach():
    state, a, b, *_ = arena(hero("なぎ払い", valour=9), foe(), foe(), foe())
    assert plan(state, a)[0] == Strike(b.id, (Skill.SWEEP,))
    state, a, _ = arena(hero(row=6), foe())
    assert plan(state, a)[0] == Move(5)


def test_it_heals_the_downed_whom_it_can_raise_and_leaves_a_scratch():
    state, a, ally, b = arena(hero("治癒魔法"), hero(gear=["傷薬"]), foe())
    ally.hp = 45
    assert plan(state, a)[0] == Strike(b.id)
    ally.hp = -3
    assert plan(state, a)[0] == Do(Skill.HEAL, ally.id)
    a.hp, ally.hp = -3, 50
    assert plan(state, ally)[0] == Handle(0, a.id)
    a.hp = -30
    assert plan(state, ally)[0] == Strike(b.id)


@pytest.mark.parametrize(
    ("hp", "defence", "left"), [(50, [4, 4], 1), (1, [4, 4], 0), (50, [1, 2], 0)]
)
def test_a_dodge_is_kept_for_a_blow_that_matters(hp, defence, left):
    state, a, b = arena(hero("回避", hp=hp), foe())
    strike(state, b, a, [4, 5, *defence], react=[as_a_bot(state)])
    assert a.uses[Skill.DODGE] == left


@pytest.mark.parametrize("sample", GAME.samples)
def test_each_sample_is_a_close_fight_of_a_few_rounds(sample):
    scenario, wins, rounds = load_scenario(sample), Counter(), 0
    for seed in range(60):
        state = setup(GAME, with_open_sheets(scenario))
        BotReferee(GAME, state, Random(seed)).play_out()
        wins.update(state.winners)
        rounds += state.round
    assert 18 <= wins[state.party] <= 42
    assert 60 <= rounds <= 7 * 60
