import pytest

from gyoji.errors import Refused
from gyoji.games.shinobigami.bot.plot_advice import PLOTTING
from gyoji.games.shinobigami.model.choices import Attack, TakeEmotion, TakeInfo, TakePrize, Use
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import Emotion, SkillField
from gyoji.games.shinobigami.rules import turns
from tests.games.looking import asked
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    FUMBLE,
    MELEE,
    PASS,
    arena,
    duel,
    knowing,
    lines,
    location_of,
    offered,
    ougi_of,
    play,
    script,
    secret_of,
)


def turn_order(ref):
    return [event["who"] for event in ref.told("turn")]


@pytest.mark.rule("SG-01", "SG-02", "SG-60")
def test_a_round_runs_from_its_plot_to_the_next_round():
    state, *_ = duel(plots=None)
    ref = play(state, Stage.ROUND_START, plot=[2, 5])
    assert [e.key for e in ref.events] == ["round", "plots_revealed", *["turn", "passes"] * 2]
    ref = play(state, Stage.TURNS, plot=[1, 1])
    assert (state.round, state.cycle, asked(ref, "plot")) == (2, 0, ["A", "B"])


@pytest.mark.rule("SG-04")
@pytest.mark.parametrize("plot", [0, 7, "3"])
def test_a_plot_is_from_one_to_six(plot):
    state, *_ = duel(plots=None)
    assert offered(play(state, Stage.TURNS), "plot") == [1, 2, 3, 4, 5, 6]
    with pytest.raises(Refused):
        play(duel(plots=None)[0], Stage.TURNS, plot=[plot])


@pytest.mark.rule("SG-07")
def test_turns_go_from_the_highest_plot_down():
    state, *_ = arena({}, {}, {})
    assert turn_order(play(state, Stage.VERDICT, plot=[1, 6, 3])) == ["B", "C", "A"]


def test_a_missing_plot_is_zero_and_in_everyones_range():
    state, a, b = duel(plots=None)
    play(state, Stage.TURNS, plot=[6])
    assert (b.plot, turns.attacks_open(state, a)) == (0, [Attack(0, b.id)])


@pytest.mark.rule("SG-63")
def test_equal_plots_strike_at_once_and_both_can_fall():
    state, a, b = duel(plots=(3, 3))
    both = [Attack(0, a.id), Attack(0, b.id)]
    ref = play(state, Stage.FIGHT_OVER, 2, PASS, FAIL, PASS, FAIL, 1, 2, turn=both)
    assert turn_order(ref) == ["B", "A"]
    assert (a.lost, b.lost) == ([SkillField.CRAFT], [SkillField.BODY])
    assert (a.out, b.out, state.winners, asked(ref, "spoil")) == (True, True, [], [])


def test_sakanagi_waits_among_equal_plots():
    state, a, b = duel(plots=(3, 3))
    both = [Attack(0, b.id), Attack(0, a.id)]
    play(state, Stage.VERDICT, 1, FUMBLE, PASS, PASS, turn=both)
    assert (a.sakanagi, a.out) == (True, False)

    state, a, b = duel(plots=(3, 3), options={"sakanagi_at_once": True})
    play(state, Stage.VERDICT, 1, FUMBLE, PASS, 1, turn=both)
    assert a.out


@pytest.mark.rule("SG-54")
def test_two_fumbles_among_equal_plots_are_one_sakanagi():
    state, a, b = duel(plots=(3, 3))
    both = [Attack(0, b.id), Attack(0, a.id)]
    ref = play(state, Stage.VERDICT, 1, FUMBLE, PASS, FUMBLE, 1, turn=both)
    assert ref.told("sakanagi") == [{"who": "A"}]


@pytest.mark.rule("SG-08")
def test_a_double_is_declared_before_the_plot_and_kept_after_the_reveal():
    state, a, _ = duel(knowing("影分身", skills=["分身の術"]), plots=None)
    ref = play(
        state, Stage.TURNS, PASS, declare=[[Use(0)]], plots=[[2, 5]], plot=[4], keep_plot=[5]
    )
    assert [question.key for _, question in ref.asked] == ["declare", "plots", "plot", "keep_plot"]
    assert "プロット公開：A 2/5、B 4" in lines(ref)
    assert (a.plot, a.spent) == (5, 1)


def test_a_pit_catches_whoever_fails_on_its_value():
    state, a, b, c = arena(knowing("奈落", skills=["掘削術"]), {}, {})
    play(state, Stage.TURNS, PASS, PASS, [3, 3], declare=[[Use(0)]], trap=[4], plot=[4, 4, 3])
    assert [ninja.sakanagi for ninja in (a, b, c)] == [False, True, False]


def test_cost_spent_before_the_plot_may_exceed_it():
    sheet = knowing("奈落", "霜柱", MELEE, skills=["掘削術"])
    state, a, b = duel(sheet, plots=None)
    play(state, Stage.TURNS, FAIL, declare=[[Use(0)]], plot=[1, 1])
    assert turns.attacks_open(state, a) == [Attack(2, b.id)]

    state, *_ = duel(sheet, plots=None, options={"plot_covers_cost": True})
    assert offered(play(state, Stage.TURNS, FAIL, declare=[[Use(0)]]), "plot") == [2, 3, 4, 5, 6]


def test_the_extremes_strike_once_the_die_is_at_most_the_round():
    state, a, b = duel(plots=(6, 1), battlefield="極地")
    play(state, Stage.VERDICT, 2)
    assert not a.lost
    play(state, Stage.VERDICT, 2, 1, 2, 1, 3, plot=[6, 1])
    assert (a.out, b.out, a.broken, b.wounded) == (True, True, True, True)


def won_by_a(**scenario):
    state, a, b, c = arena({}, {}, {}, plots=(3, 2, 2), **scenario)
    b.out = b.dropped = c.out = c.dropped = True
    return state, a, b, c


@pytest.mark.rule("SG-58", "SG-61", "SG-62")
def test_the_last_one_standing_wins_at_the_rounds_end():
    state, a, b = duel()
    ref = play(state, Stage.FIGHT_OVER, PASS, FAIL, 1, turn=[Attack(0, b.id)])
    assert (state.round, state.winners, turn_order(ref)) == (1, [a.side], ["A"])
    assert ref.told("losers") == [{"who": ["B"]}]


@pytest.mark.rule("SG-59", "SG-64")
def test_the_fight_lasts_as_many_rounds_as_it_had_fighters():
    state, _, _, c = arena({}, {}, {})
    c.out = c.dropped = True
    ref = play(state, Stage.FIGHT_OVER, plot=[1, 6] * 3)
    assert (state.round, state.winners, asked(ref, "spoil")) == (3, [], [])


def test_in_the_climax_the_gm_decides_at_the_limit():
    state, *_ = duel(plots=None, phase=CLIMAX)
    play(state, Stage.FIGHT_OVER, plot=[1, 6] * 3, fight_on=[True, False])
    assert state.round == 3

    state, *_ = duel(plots=None, phase=CLIMAX, options={"climax_limit": True})
    assert not asked(play(state, Stage.FIGHT_OVER, plot=[1, 6] * 2), "fight_on")


def test_the_climax_ends_when_one_side_is_left():
    state, _, _, c = arena({"side": "味方"}, {"side": "味方"}, {}, plots=(6, 1, 3), phase=CLIMAX)
    c.lost = list(SkillField)
    play(state, Stage.FIGHT_OVER)
    assert (state.round, state.winners) == (1, ["味方"])


def test_a_ninja_can_withdraw_at_the_rounds_end():
    state, _, b = duel(plots=(6, 1))
    b.leaving = True
    ref = play(state, Stage.FIGHT_OVER)
    assert (turn_order(ref), state.winners) == (["A", "B"], ["A"])


@pytest.mark.rule("SG-65", "SG-66")
def test_the_winner_takes_one_piece_of_one_losers_information():
    state, a, b, c = won_by_a()
    b.knows = [secret_of(c), ougi_of(c)]
    ref = play(state, Stage.FIGHT_OVER, spoil=[TakeInfo(b.id, secret_of(c))])
    from_b = [s.info for s in offered(ref, "spoil") if isinstance(s, TakeInfo) and s.loser == b.id]
    assert from_b == [secret_of(b), location_of(b), secret_of(c)]
    assert (a.knows, asked(ref, "spoil")) == ([secret_of(c)], ["A"])


def test_spoils_can_be_limited_to_the_losers_own_information():
    state, _, b, c = won_by_a(options={"own_info_only": True})
    b.knows = [secret_of(c)]
    assert TakeInfo(b.id, secret_of(c)) not in offered(play(state, Stage.FIGHT_OVER), "spoil")


@pytest.mark.rule("SG-67", "SG-68")
@pytest.mark.parametrize("by_winner", [True, False])
def test_the_winner_picks_any_emotion_and_one_direction(by_winner):
    state, a, b, _ = won_by_a()
    ref = play(
        state, Stage.FIGHT_OVER, spoil=[TakeEmotion(b.id, by_winner)], emotion=[Emotion.ENVY]
    )
    assert len(offered(ref, "emotion")) == 12
    felt = (Emotion.ENVY, None) if by_winner else (None, Emotion.ENVY)
    assert (a.feeling(b), b.feeling(a)) == felt


@pytest.mark.rule("SG-69")
def test_the_winner_can_take_a_prize():
    state, a, b, _ = won_by_a(prizes=[{"name": "巻物", "holder": "B"}])
    play(state, Stage.FIGHT_OVER, spoil=[TakePrize(b.id, 0)])
    assert state.story.cards[0].holder == a.id


def test_a_round_can_be_played_from_given_plots():
    state, a, b = duel(plots=None)
    with script(PASS, FAIL, 1, turn=[Attack(0, a.id)]) as ref:
        PLOTTING.play(ref, state, {a.id: 2, b.id: 3})
    assert (a.out, state.stage) == (True, Stage.VERDICT)
