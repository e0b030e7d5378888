"""The bot's choices, in fights where arithmetic says which is best."""

from random import Random

import pytest

from gyoji.engine.questions import One, Some
from gyoji.games.shinobigami.bot import chances
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Attack, Flashback, Unleash
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.situations import Action, Check
from gyoji.games.shinobigami.model.terms import Purpose
from gyoji.games.shinobigami.rules import attacks, ougi, plots
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    arena,
    duel,
    knowing,
    ougi_of,
    script,
    strike,
    turn,
    with_ougi,
)

HEAVY = {"name": "兜割り", "type": "攻撃", "range": 1, "effects": [{"do": "ダメージ", "melee": 3}]}


def choice(state, ninja, question, seed=0):
    return GAME.bot[question.key](state, ninja, question, Random(seed))


def bot(state):
    """An answer for a script: whatever the bot picks."""
    return lambda ninja, question: choice(state, ninja, question)


@pytest.mark.parametrize(
    ("plot", "skill", "passes", "fumbles"),
    [(2, "刀術", 30, 1), (5, "刀術", 26, 10), (1, "怪力", 26, 0), (3, "呪術", 1, 3)],
)
def test_the_odds_of_a_check_count_the_ways_of_two_dice(plot, skill, passes, fumbles):
    state, a, _ = duel(plots=(plot, 1))
    odds = chances.of_check(state, Check(a, skill=Skill(skill)))
    assert (odds.passes, odds.fumbles) == pytest.approx((passes / 36, fumbles / 36))


@pytest.mark.parametrize(("skill", "boosts"), [("刀術", []), ("走法", [Flashback(False)])])
def test_a_flashback_is_spent_on_a_hard_dodge_and_not_on_a_target_of_five(skill, boosts):
    state, a, b = duel(
        knowing(HEAVY),
        {"skills": [skill]},
        phase=CLIMAX,
        handouts=[{"who": "B", "secret": "抜け忍である。"}],
    )
    hit = Check(
        a, b, Action.of(a, a.sheet.kit.ninpo[0], [b]), purpose=Purpose.HIT, skill=Skill("刀術")
    )
    assert choice(state, b, attacks.dodge_question(state, hit, b)) == (True, boosts)


@pytest.mark.rule("SG-08")
@pytest.mark.parametrize("doubled", [[1, 4], [4, 6], [2, 4]])
def test_of_two_plots_it_keeps_the_one_that_strikes_first(doubled):
    state, a, b = duel(with_ougi("クリティカルヒット"), plots=None)
    with script(keep_plot=[bot(state)]) as ref:
        plots.reveal(ref, state, [(a, doubled), (b, 3)])
    assert a.plot == 4


def test_of_two_plots_it_keeps_the_one_out_of_a_stronger_foes_reach():
    state, a, b = duel(b=knowing(HEAVY), plots=None, phase=CLIMAX)
    with script(keep_plot=[bot(state)]) as ref:
        plots.reveal(ref, state, [(a, [2, 5]), (b, 3)])
    assert a.plot == 5


def test_it_never_plots_on_its_own_trap():
    state, a, _ = duel(plots=None)
    one, two = One("plot", plots.PLOTS, about=[3]), Some("plots", plots.PLOTS, 2, 2, about=[3])
    assert {choice(state, a, one, seed) for seed in range(60)} == {1, 2, 4, 5}
    pairs = [set(choice(state, a, two, seed)) for seed in range(60)]
    assert all(len(pair - {3}) == 2 for pair in pairs)
    assert all(max(pair) - min(pair) > 1 for pair in pairs)


def test_it_attacks_the_enemy_who_dodges_worst_and_never_an_ally():
    clumsy = {"skills": ["呪術"]}
    sheets = {"side": "甲"}, {"side": "甲", **clumsy}, {}, {"skills": ["走法"]}
    state, a, *_, d = arena(*sheets, plots=(3, 2, 2, 2), phase=CLIMAX)
    question = turn(state, a).asked[0][1]
    assert choice(state, a, question) == Attack(0, d.id)


def test_an_ougi_is_preferred_until_an_enemy_is_likely_to_break_it():
    sheet = with_ougi(
        "クリティカルヒット", ninpo=[{"name": MELEE, "skill": "呪術"}], skills=["呪術"]
    )
    state, a, b = duel(sheet)
    question = turn(state, a).asked[0][1]
    assert choice(state, a, question) == Unleash(0, b.id)
    b.knows.append(ougi_of(a))
    assert choice(state, a, question) == Attack(0, b.id)


def test_it_tries_to_break_an_enemys_ougi_and_spares_an_allys():
    sheets = with_ougi("範囲攻撃", side="甲"), {"side": "甲"}, {}
    state, a, b, c = arena(*sheets, plots=(3, 2, 2), phase=CLIMAX)
    tries = [
        choice(state, n, One("break", [True, False], about=ougi.break_check(state, n, a, 0)))
        for n in (b, c)
    ]
    assert tries == [False, True]


def test_it_rerolls_a_failed_dodge_of_a_blow_that_would_drop_it():
    state, a, b = duel(b={"tools": ["神通丸"]})
    strike(state, a, b, PASS, FAIL, PASS, after_dodge=[bot(state)])
    assert (b.tools, b.out) == ([], False)
