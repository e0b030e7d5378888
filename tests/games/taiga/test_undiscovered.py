"""An NPC who starts hidden: twin matches, with it and without, look the same to the players."""

import pytest

from gyoji import Match
from gyoji.engine.effects import Effect
from gyoji.engine.questions import wire
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.state import Trap
from gyoji.games.taiga.model.terms import Basic, Skill, Stat, Status
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.defence import Guard
from tests.games.taiga.arena import foe, hero, opening
from tests.support.play import everything_sent, open_prompts

BANDIT = foe(name="野盗", agility=1)


def lurker(skills="", row=6, **sheet):
    """Its 機敏 gives it the first count."""
    return foe(skills, row, **{"name": "野盗", "hidden": True, "agility": 9} | sheet)


def begin(state):
    return Match.from_state(GAME, state, dice=lambda count, sides: [3] * count)


def twins(*sheets, extra, **scenario):
    """The match with the `extra` sheet listed second, and the one without."""
    haunted, *_ = opening(sheets[0], extra, *sheets[1:], **scenario)
    return begin(haunted), begin(opening(*sheets, **scenario)[0])


def assert_alike(matches):
    for seat in ("p1", "spectator"):
        assert everything_sent(matches[0], seat) == everything_sent(matches[1], seat)


def reply(match, value):
    seat, prompt = open_prompts(match)[0]
    match.answer(seat, prompt.id, wire(value))


def pass_turns(matches, count=4):
    for _ in range(count):
        assert_alike(matches)
        for match in matches:
            reply(match, Basic.END)
    assert_alike(matches)


def hidden(match):
    return [who for who in match.known("gm").fighters if who.undiscovered]


def choices(match, key):
    forms = [form for form in match.controls("gm") if form.key == key]
    return {match.say(c.label.text): c.value for form in forms for c in form.fields[0].choices}


def choose(match, key, field, words):
    value = next(value for text, value in choices(match, key).items() if words in text)
    match.control("gm", key, **{field: value})


def test_no_id_name_roll_or_wait_betrays_it():
    pass_turns(twins(hero(name="A"), BANDIT, BANDIT, extra=lurker()))


def test_the_gm_plays_it_with_nobody_the_wiser():
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker("トラップ,鉄壁"))
    for order in ("トラップ", "鉄壁", "5"):
        choose(haunted, "sneak", "deed", order)
        assert not choices(haunted, "sneak")  # that was its turn
        pass_turns(matches, 2)
    (who,) = hidden(haunted)
    assert (who.row, who.uses) == (5, {Skill.TRAP: 0, Skill.IRON_WALL: 0})
    assert [trap.row for trap in haunted.known("gm").traps] == [6]


def test_only_what_keeps_it_hidden_can_be_done_in_secret():
    match, _ = twins(hero(name="A"), BANDIT, extra=lurker("詠唱,連続行動,召喚魔法,魔力盾", row=5))
    offered = [text.removeprefix("野盗 2: ") for text in choices(match, "sneak")]
    assert offered == ["3列目へ移動", "6列目へ移動", "詠唱", "魔力盾 → 野盗 2"]


def test_it_changes_shape_without_a_wait():
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker("変身"))
    choose(haunted, "at_once", "instant", "変身")
    assert_alike(matches)
    assert hidden(haunted)[0].shape is Stat.AGILITY


def test_it_is_never_waited_for_until_the_players_are_told_of_it():
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker(row=5))
    (who,) = hidden(haunted)
    haunted.control("gm", "stir", who=who.id)
    assert_alike(matches)
    reply(haunted, Basic.END)
    assert haunted.prompts("gm")[0].actor == who.id
    assert haunted.say(haunted.log("p1")[-1], "en") == "野盗 2 stirs, somewhere out of sight"
    assert haunted.known("p1").fighter(who.id).row == 0
    reply(haunted, Strike("f1"))
    reply(haunted, Guard(Stat.VALOUR))
    assert haunted.known("p1").fighter("f1").hp == 50 - (2 * 9 - 5)  # 機敏 ×2, from hiding


def test_finding_a_hidden_player_tells_of_the_finder():
    match, _ = twins(hero(name="A", hidden=True), BANDIT, extra=lurker("発見"))
    choose(match, "at_once", "instant", "発見")
    assert [event.key for event in match.log("p1")[-2:]] == ["stirs", "revealed"]


def test_with_no_enemy_in_sight_only_the_first_is_waited_for():
    first = lurker(name="影", agility=2)
    haunted, *_ = opening(hero(name="A"), first, lurker())
    matches = begin(haunted), begin(opening(hero(name="A"), first)[0])
    reply(matches[0], Basic.END), reply(matches[1], Basic.END)
    assert matches[0].prompts("gm")[0].name == "影"
    pass_turns(matches)


def test_a_third_side_stays_secret_while_two_others_fight():
    pass_turns(twins(hero(name="A"), BANDIT, extra=lurker() | {"side": "影"}))


@pytest.mark.parametrize("row", [4, 6])
def test_its_row_does_not_shift_those_who_have_none(row):
    a, b = hero(name="A"), dict(BANDIT)
    del a["row"], b["row"]
    assert_alike(twins(a, b, extra=lurker(row=row)))


def test_it_does_not_hold_back_allies_who_withdraw():
    third = foe(name="狼", row=1, agility=0) | {"side": "狼"}
    pass_turns(twins(hero(name="A"), BANDIT | {"row": 0}, third, extra=lurker()))


def test_its_spells_call_for_no_roll_in_an_ambush():
    haunted, *_, who = opening(hero(name="A"), BANDIT, lurker(), ambush="foes")
    who.effects[Status.CHANT] = Effect()
    assert_alike([begin(haunted), begin(opening(hero(name="A"), BANDIT, ambush="foes")[0])])


def test_a_newcomers_number_leaves_no_gap():
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker())
    for match in matches:
        match.control("gm", "clone", who="f2")
    assert_alike(matches)
    assert [who.name for who in haunted.known("gm").fighters] == ["A", "野盗", "野盗 3", "野盗 2"]


def test_one_who_is_found_does_not_tell_of_another():
    matches = twins(hero(name="A"), BANDIT, lurker(), extra=lurker(row=1))
    for match in matches:
        match.control("gm", "reveal", who=hidden(match)[-1].id)
    assert_alike(matches)
    assert matches[0].known("p1").fighters[-1].name == "野盗 2"


def test_a_bot_plays_it_without_telling():
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker(row=1, bot=True))
    assert_alike(matches)
    assert hidden(haunted)[0].row == 3  # a full move


def test_the_second_of_a_pair_appears_as_if_alone():
    pair, *_ = opening(hero(name="A"), BANDIT, lurker("トラップ", count=2))
    matches = begin(pair), begin(opening(hero(name="A"), BANDIT, lurker("トラップ"))[0])
    for match in matches:
        who = hidden(match)[-1]
        match.control("gm", "sneak", deed=f"{who.id} トラップ")
        match.control("gm", "reveal", who=who.id)
    assert_alike(matches)


@pytest.mark.parametrize(
    ("key", "values"),
    [
        *(("add_effect", {"effect": each.value, "rounds": 1, "amount": 2}) for each in Status),
        ("end_effect", {"effect": "飛行可能"}),
        ("overrule", {"grade": "ファンブル"}),
        ("damage", {"points": 1}),
        ("damage", {"points": 99}),
        ("restore", {"points": 1}),
        ("place", {"row": 1}),
        ("place", {"row": 7}),
        ("grant_skill", {"skill": "回避"}),
        ("give_item", {"item": "盾"}),
        ("check", {"stat": "機敏"}),
        ("oppose", {"stat": "機敏", "against": "f1", "their_stat": "精神"}),
        ("detect_magic", {"against": "f1"}),
        ("clone", {}),
        ("remove", {}),
        ("reseat", {"seat": "gm"}),
        ("standing_order", {"order": "no_help"}),
    ],
)
def test_no_control_used_on_it_tells_of_it_then_or_later(key, values):
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker("不屈", flying=True))
    for match in matches:
        match.control("gm", "add_effect", who="f1", effect="応援")
    heard = len(haunted.log("gm"))
    haunted.control("gm", key, who=hidden(haunted)[0].id, **values)
    assert len(haunted.log("gm")) > heard
    pass_turns(matches, 3)


def test_a_player_who_fails_to_detect_it_learns_nothing_and_one_who_wins_finds_it():
    matches = haunted, _ = twins(hero(name="A"), BANDIT, extra=lurker(spirit=6))
    haunted.control("gm", "detect_magic", who="f1", against=hidden(haunted)[0].id)
    assert_alike(matches)
    found, _ = twins(hero(name="A"), BANDIT, extra=lurker(spirit=5))
    found.control("gm", "detect_magic", who="f1", against=hidden(found)[0].id)
    assert [event.key for event in found.log("p1")[-2:]] == ["revealed", "spells_seen"]


def test_players_hear_nothing_of_an_enemy_trap_that_the_gm_lays():
    matches = trapped, _ = twins(hero(name="A"), BANDIT, extra=lurker())
    trapped.control("gm", "lay_trap", side="foes", row=2)
    assert trapped.known("gm").traps == [Trap("", "foes", 2, 3)]
    assert_alike(matches)


def test_a_late_player_who_is_placed_in_its_row_does_not_find_it():
    matches = twins(hero(name="A"), BANDIT, extra=lurker(row=6))
    for match in matches:
        match.control("gm", "add", sheet='name = "B"\nside = "heroes"\nrow = 6')
    assert_alike(matches)
