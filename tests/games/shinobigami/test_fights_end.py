"""Leaving a fight, dying in one, and what its winners take."""

import pytest

from gyoji.errors import Refused
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import (
    Attack,
    Flashback,
    Sway,
    TakePrize,
    Unleash,
)
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import Emotion, Grade, SkillField
from gyoji.games.shinobigami.rules import plots, rounds
from gyoji.games.shinobigami.rules.conditions import life
from tests.games.looking import asked, questions
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    arena,
    duel,
    knowing,
    lines,
    offered,
    play,
    rolled,
    script,
    strike,
    turn,
    with_ougi,
)
from tests.support.script import scripted_match

SECRET = [{"who": "A", "secret": "抜け忍だ"}]


def fallen(*ninjas):
    for ninja in ninjas:
        ninja.out = ninja.dropped = True


@pytest.mark.rule("SG-62")
def test_withdrawal_is_decided_after_the_last_attack_and_takes_followers_along():
    state, a, b, c = arena({}, {}, {"master": "B", "life": 1}, plots=(3, 2, 6))
    ref = play(state, Stage.FIGHT_OVER, FAIL, turn=[Attack(0, b.id)], withdraw=[False, True])
    assert [question.key for _, question in ref.asked][:4] == [
        "turn",
        "turn",
        "withdraw",
        "withdraw",
    ]
    assert (state.winners, b.out, c.out) == ([a.side], True, True)


@pytest.mark.parametrize("changes", [{"phase": CLIMAX}, {"options": {"ask_to_withdraw": False}}])
def test_nobody_is_asked_to_withdraw_in_the_climax_or_without_the_option(changes):
    assert asked(play(duel(**changes)[0], Stage.VERDICT), "withdraw") == []


@pytest.mark.rule("SG-65")
@pytest.mark.parametrize(("option", "takers"), [(True, ["A", "B"]), (False, [])])
def test_each_survivor_of_the_side_that_wins_the_climax_takes_a_spoil(option, takers):
    ours, options = {"side": "里"}, {"side_spoils": option}
    state, _, _, c, d = arena(
        ours, ours, ours, {}, plots=(6, 1, 1, 1), phase=CLIMAX, options=options
    )
    fallen(c, d)
    ref = play(state, Stage.FIGHT_OVER)
    assert asked(ref, "spoil") == takers
    assert all(spoil.loser == d.id for q in questions(ref, "spoil") for spoil in q.options if spoil)


@pytest.mark.rule("SG-69")
def test_a_prize_that_a_follower_holds_can_be_won():
    prizes = [{"name": "鈴", "holder": "C"}]
    state, a, b, c = arena({}, {}, {"master": "B"}, plots=(1, 1, 1), prizes=prizes)
    fallen(b, c)
    play(state, Stage.FIGHT_OVER, spoil=[TakePrize(b.id, 0)])
    assert state.story.cards[0].holder == a.id


@pytest.mark.parametrize(("holder", "then"), [("B", "f1"), ("C", "f3")])
def test_a_prize_with_a_secret_holder_is_searched_for_blind(holder, then):
    prizes = [{"name": "鈴", "holder": holder, "secret_holder": True}]
    state, _, b, c = arena({}, {}, {}, plots=(1, 1, 1), prizes=prizes)
    fallen(b, c)
    ref = play(state, Stage.FIGHT_OVER, spoil=[TakePrize(b.id, 0)])
    assert {TakePrize(b.id, 0), TakePrize(c.id, 0)} < set(offered(ref, "spoil"))
    assert state.story.cards[0].holder == then


@pytest.mark.rule("SG-59")
def test_a_follower_adds_no_round():
    assert rounds.round_limit(arena({}, {}, {"master": "A"})[0]) == 2


def test_a_follower_changes_sides_with_its_master():
    match, _ = scripted_match(GAME, arena({}, {"side": "鬼"}, {"master": "A"})[0])
    [form] = [form for form in match.controls("gm") if form.key == "set_value"]
    [side] = [
        c.value for c in form.fields[0].choices if c.value.endswith("side") and "f1" in c.value
    ]
    match.control("gm", "set_value", **{form.fields[0].key: side, "value": "鬼"})
    assert [ninja.side for ninja in match.known("p2").fighters] == ["鬼"] * 3


def test_the_reveal_does_not_list_one_who_is_out():
    state, a, b, c = arena({}, {}, {})
    c.out = True
    with script() as ref:
        plots.reveal(ref, state, [(a, 3), (b, 2), (c, 0)])
    assert lines(ref) == ["プロット公開：A 3、B 2"]


@pytest.mark.rule("SG-46")
@pytest.mark.parametrize(("tries", "dice"), [(True, [PASS]), (False, [])])
def test_an_insight_check_can_be_declined(tries, dice):
    user = with_ougi("完全成功", **knowing(MELEE, "揺音"))
    state, a, b = duel(user, {"skills": ["見敵術"]})
    rolled(state, a, *dice, before_roll=[Unleash(0)], insight=[tries])
    assert len(b.knows) == tries


@pytest.mark.parametrize(("dodge", "left"), [([*FAIL, 1, 3], 4), (PASS, 6)])
def test_a_flashbacks_damage_is_offered_once_the_attack_lands(dodge, left):
    state, a, b = duel(phase=CLIMAX, handouts=SECRET)
    landed = left < 6
    ref = turn(
        state,
        a,
        PASS,
        dodge,
        turn=[{"turn": Attack(0, b.id)}],
        flashback=[Flashback(True)] * landed,
    )
    assert list(questions(ref, "turn")[0].parts[1].options) == [Flashback(False)]
    assert (life(state, b), state.story.cards[0].secrets[0].public) == (left, landed)


def test_only_one_of_a_flashbacks_bonuses_can_be_ticked():
    state, a, b = duel(phase=CLIMAX, handouts=SECRET, options={"late_flashback": False})
    both = {"turn": Attack(0, b.id), "boosts": [Flashback(False), Flashback(True)]}
    with pytest.raises(Refused, match="two_flashbacks"):
        turn(state, a, turn=[both])


@pytest.mark.parametrize(("option", "grade"), [(True, Grade.SUCCESS), (False, Grade.FAILURE)])
def test_an_emotion_modifies_a_check_from_outside_the_scene(option, grade):
    state, a, b = duel(options={"sway_from_afar": option})
    b.present, b.emotions = False, {a.id: Emotion.LOVE}
    assert rolled(state, a, FAIL, before_roll=[Sway(1)] * option).grade is grade


def test_a_dodge_can_be_modified_from_outside_the_scene():
    state, a, b, c = arena({}, {}, {"tools": ["遁甲符"]}, plots=(3, 2, 1))
    c.present, c.emotions = False, {b.id: Emotion.LOVE}
    ref = strike(state, a, b, PASS, FAIL, after_roll=[lambda _, question: question.options[0]])
    assert (ref.told("dodged"), c.tools) == ([{"who": "B"}], ["遁甲符"])


@pytest.mark.parametrize("dies", [True, False])
def test_one_who_falls_in_the_climax_may_die_for_a_last_blow(dies):
    state, a, b = duel(phase=CLIMAX)
    b.lost = list(SkillField)[1:]
    blow = [PASS, FAIL, 1] * dies
    turns = [Attack(0, b.id), *[Attack(0, a.id)] * dies]
    play(state, Stage.VERDICT, PASS, FAIL, 1, *blow, turn=turns, die=[dies])
    assert (life(state, a), b.dead, b.out) == (6 - dies, dies, True)
    with script() as ref:
        GAME.story.put_away(ref, state)
    assert b.out == dies


def test_without_the_option_nobody_is_asked_to_die():
    state, _, b = duel(phase=CLIMAX, options={"last_blow": False})
    b.lost = list(SkillField)
    assert asked(play(state, Stage.VERDICT), "die") == []
