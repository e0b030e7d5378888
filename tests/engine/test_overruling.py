"""The GM can overrule anything, at any moment."""

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.effects import ROUND_END, Effect, tick, turn_start
from tests.engine.test_match import SEATS, keys, play_cards
from tests.support.script import answer


def pushes(match):
    rolls = [e.values["roll"] for e in match.log("gm") if e.key == "push" and not e.undone]
    return [roll["values"]["total"] for roll in rolls]


def footing(match):
    return [rikishi.footing for rikishi in match.known("gm").fighters]


def test_undo_gives_back_what_was_lost_and_is_in_the_log(bout):
    match, dice = bout
    dice.faces += [6, 1, 6, 6]
    play_cards(match)
    match.control("gm", "pass_for_all")
    assert footing(match) == [2, 1, 2, 2]
    match.undo()
    assert footing(match) == [2, 2, 2, 2]
    assert keys(match)[-1] == "engine.gm.took_back"


def test_undo_keeps_the_dice_unless_the_gm_asks_for_new_ones(bout):
    match, dice = bout
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    match.undo()
    match.undo()
    answer(match, "p3", 3)
    answer(match, "gm", 1)
    assert pushes(match) == [6, 1, 5, 4]
    match.control("gm", "undo", new_dice=True)
    dice.faces += [2, 2, 2, 2]
    answer(match, "gm", 1)
    assert pushes(match) == [2, 2, 2, 2]


def test_no_prompt_id_comes_back_after_an_undo(bout):
    match, _ = bout
    seen = []
    for _ in range(3):
        seen += [match.prompts(seat)[0].id for seat in SEATS]
        answer(match, "p1", 1)
        match.undo()
    assert len(set(seen)) == 12
    with pytest.raises(GyojiError, match="nothing more"):
        match.undo()


def test_an_edit_in_mid_prompt_changes_the_question_and_drops_an_answer_that_it_bars(bout):
    match, dice = bout
    dice.faces += [6, 1, 6, 6]
    play_cards(match)
    answer(match, "p1", True)
    answer(match, "p3", True)
    match.control("gm", "set_value", what="f1.salt", value="false")
    assert [choice.value for choice in match.prompts("p1")[0].fields[0].choices] == [None]
    assert match.prompts("p3") == []


def test_a_set_value_is_told_to_those_who_can_see_it(bout):
    match, _ = bout
    match.control("gm", "set_value", what="f2.footing", value="５")
    match.control("gm", "set_value", what="f2.salt", value="はい")
    assert footing(match) == [2, 5, 2, 2]
    assert keys(match, "p2") == ["engine.gm.set", "engine.gm.set"]
    assert keys(match, "p1") == ["engine.gm.set", "engine.gm.set_hidden"]


@pytest.mark.parametrize(
    ("value", "cause"), [("10", "outside 0 to 9"), ("たくさん", "whole number")]
)
def test_a_value_that_does_not_fit_changes_nothing(bout, value, cause):
    match, _ = bout
    before = match.save()
    with pytest.raises(GyojiError, match=cause):
        match.control("gm", "set_value", what="f1.footing", value=value)
    assert match.save() == before


def test_a_player_adjusts_only_their_own_numbers_and_all_see_it(bout):
    match, _ = bout
    match.control("p1", "adjust", what="f1.footing", by=-1)
    assert match.say(match.log("p2")[0], "en") == "Changed by hand: 東 › Footing 2 → 1"
    with pytest.raises(GyojiError):
        match.control("p1", "adjust", what="f2.footing", by=-1)


def test_amending_a_roll_plays_on_from_it_with_the_later_dice_kept(bout):
    match, dice = bout
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    match.control("gm", "pass_for_all")
    match.control("gm", "amend_roll", roll="r2", faces="６")  # 西's
    assert pushes(match) == [6, 6, 5, 4]
    assert not match.prompts("gm")[0].countdown  # 北 is now the weakest
    assert footing(match) == [2, 2, 2, 2]
    assert Match.load(match.save()).view("gm") == match.view("gm")
    with pytest.raises(GyojiError, match="1D6"):
        match.control("gm", "amend_roll", roll="r1", faces="7")


def test_the_gm_types_the_next_roll(bout):
    match, dice = bout
    match.control("gm", "next_roll", faces="3")
    dice.faces += [6, 6, 6]
    play_cards(match)
    assert pushes(match) == [3, 6, 6, 6]


def test_ending_an_action_keeps_what_it_had_done(bout):
    match, dice = bout
    dice.faces += [6, 1, 6, 6]
    play_cards(match)
    match.control("gm", "end_action")
    assert match.known("p1").fighter("f1").hand == [2, 3]
    assert footing(match) == [2, 2, 2, 2]
    assert match.prompts("p1")[0].fields[0].key == "card"


def test_a_removed_fighter_is_no_longer_waited_for(bout):
    match, _ = bout
    match.control("gm", "remove", who="f1")
    assert match.prompts("p1") == []


def test_a_fighter_handed_to_the_bot_answers_at_once(bout):
    match, _ = bout
    match.control("gm", "hand_to_bot", fighters=["f1", "f4"])
    assert [seat.id for seat in match.view("p2").seats if seat.awaited] == ["p2", "p3"]


def test_taking_over_a_fighter_is_announced_and_moves_their_secrets(bout):
    match, _ = bout
    assert not match.known("gm").fighter("f1").salt
    match.control("gm", "reseat", who="f1", seat="gm")
    assert match.known("gm").fighter("f1").salt
    assert (len(match.prompts("gm")), keys(match)) == (2, ["engine.gm.reseated"])


def test_fighters_are_added_and_cloned_up_to_the_limit(bout):
    match, _ = bout
    match.control("gm", "add", sheet='name = "新弟子"')
    assert match.seats[-1] == "p4"
    for count in (20, 20, 20, 20, 15):
        match.control("gm", "clone", who="f4", count=count)
    assert len({fighter.name for fighter in match.known("gm").fighters}) == 100
    with pytest.raises(GyojiError, match="at most 100"):
        match.control("gm", "clone", who="f4")


def test_the_end_of_a_match_can_be_undone(bout):
    match, _ = bout
    match.control("gm", "end_match")
    assert match.over
    match.undo()
    assert match.prompts("p1")


def test_an_effect_runs_out_on_its_own_clock():
    effects = {"ward": Effect(turn_start("a")), "haste": Effect(ROUND_END, 2), "curse": Effect()}
    assert tick(effects, turn_start("b")) == []
    assert tick(effects, turn_start("a")) == ["ward"]
    assert [tick(effects, ROUND_END) for _ in range(3)] == [[], ["haste"], []]
    assert list(effects) == ["curse"]
