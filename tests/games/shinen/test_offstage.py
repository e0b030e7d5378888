"""Twin evenings, of which one has an NPC more in the wings. The players are sent the same."""

import pytest

from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.sheet import Scene
from tests.games.shinen.table import evening, sheet
from tests.support.play import Twins, open_prompts

HERO = sheet("甲", "東")


def npc(name="狼", side="西", **values):
    return sheet(name, side, npc=True, **values)


def waiting(name="狼", side="西", **values):
    return npc(name, side, offstage=True, **values)


def twins(first, second, *scenes):
    states = evening(*first), evening(*second)
    for state in states:
        state.scenes = list(scenes)
    return Twins(GAME, *states, ["gm"])


def last_waiting(match):
    return [who.id for who in match.known("gm").fighters if not who.present][-1]


def names(match, seat):
    return [who.name for who in match.known(seat).fighters]


def pass_one(match):
    seat, prompt = open_prompts(match)[0]
    match.answer(seat, prompt.id, prompt.fields[0].default)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("name", ["甲", "狼", "竜"])
@pytest.mark.parametrize("side", ["西", ""])
def test_one_who_waits_leaves_no_trace_in_a_fight(place, name, side):
    plain = [HERO, npc(side=side)]
    extra = waiting(name, side, action_value=30)
    both = twins(plain, [*plain[:place], extra, *plain[place:]])
    both.answer("gm", "戦闘開始")
    for _ in range(6):
        both.both(pass_one)
    assert both.differ_for("gm")


@pytest.mark.parametrize("side", ["西", ""])
def test_the_last_of_three_enters_as_if_alone(side):
    both = twins([HERO, waiting(side=side)], [HERO, waiting(side=side, count=3)])
    both.both(lambda match: match.control("gm", "bring_on", who=last_waiting(match)))
    assert names(both.matches[1], "p1") == ["甲", "狼"]
    assert names(both.matches[1], "gm") == ["甲", "狼 3", "狼 2", "狼"]


def test_a_scenes_entrance_does_not_tell_of_a_later_one():
    both = twins([HERO, waiting()], [HERO, waiting("竜"), waiting()], Scene("森", enter=("狼",)))
    both.answer("gm", "次のシーン")
    assert names(both.matches[1], "p1") == ["甲", "狼"]


def test_a_newcomers_number_leaves_no_gap():
    both = twins([HERO, npc()], [HERO, npc(), waiting()])
    both.both(lambda match: match.control("gm", "clone", who="f2"))
    assert names(both.matches[1], "p1") == ["甲", "狼", "狼 2"]


def test_one_who_is_handed_to_a_player_does_not_tell_of_the_rest():
    both = twins([HERO, waiting()], [HERO, waiting(count=2)])
    both.both(lambda match: match.control("gm", "reseat", who=last_waiting(match), seat="p1"))
    assert names(both.matches[1], "p1") == ["甲", "狼"]


def test_one_who_is_handed_to_a_player_is_unseen_by_the_others_until_they_enter():
    party = [HERO, sheet("乙", "東")]
    both = Twins(GAME, evening(*party), evening(*party, waiting()), ["gm", "p1"])
    match = both.matches[1]
    match.control("gm", "reseat", who=last_waiting(match), seat="p1")
    both.compare()
    match.control("gm", "bring_on", who=last_waiting(match))
    assert names(match, "p2") == ["甲", "乙", "狼"]


@pytest.mark.parametrize(
    "acts",
    [
        lambda who: [("clone", {"who": who})],
        lambda who: [("add", {"sheet": 'name = "竜"\nnpc = true\noffstage = true'})],
        lambda who: [("remove", {"who": who}), ("bring_back", {"who": who})],
        lambda who: [("hand_to_bot", {"fighters": [who]})],
        lambda who: [("standing_order", {"who": who, "order": "defend"})],
        lambda who: [("set_value", {"what": f"{who}.life", "value": "0"})],
    ],
)
def test_nothing_that_the_gm_does_to_one_who_waits_is_heard_then_or_later(acts):
    both = twins([HERO, npc()], [HERO, npc(), waiting()])
    for key, values in acts(last_waiting(both.matches[1])):
        both.matches[1].control("gm", key, **values)
        both.compare()
    both.answer("gm", "次のシーン")
    both.answer("gm", "戦闘開始")


def test_one_who_was_removed_unseen_does_not_enter_with_their_scene():
    both = twins([HERO], [HERO, waiting()], Scene("森", enter=("狼",)))
    match = both.matches[1]
    match.control("gm", "remove", who=last_waiting(match))
    both.answer("gm", "次のシーン")
    assert "bring_on" not in [form.key for form in match.controls("gm")]


def test_one_who_has_left_keeps_their_name():
    match = twins(*[[HERO, npc(), waiting()]] * 2).matches[0]
    second = last_waiting(match)
    match.control("gm", "send_off", who="f2")
    match.control("gm", "bring_on", who=second)
    assert names(match, "p1") == ["甲", "狼 2"]
