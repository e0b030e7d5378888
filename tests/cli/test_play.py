import json
import re

import pytest

from gyoji.engine.runtime.scenarios import samples
from tests.engine.story.test_story import EVENING

WIPE = "\x1b[3J"
DUEL = """game = "sumo"
fighters = [{ name = "East", cards = [7, 8] }, { name = "West", cards = [4, 5] }]
"""


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL, "utf-8")
    return path


@pytest.mark.parametrize("name", samples())
def test_bots_play_each_sample_the_same_way_from_a_seed(gyoji, name):
    ran = gyoji("play", name, "--auto", "--seed", 1, "--json")
    assert ran.status == 0
    texts = [json.loads(line)["text"] for line in ran.out.splitlines()]
    assert gyoji("play", name, "--auto", "--seed", 1).out == "\n".join([*texts, ""])


def test_typed_answers_play_a_bout_and_a_slip_is_asked_again(gyoji, duel):
    ran = gyoji("play", duel, "--seed", 1, typing="1\n/８\n4\n" + "auto\n" * 40)
    assert "“1” is not among the choices" in ran.out
    assert "East pushes with 8+" in ran.out
    assert "West pushes with 4+" in ran.out
    assert "Winner: " in ran.out


def test_the_screen_is_wiped_between_one_seats_hand_and_the_next(gyoji, duel):
    ran = gyoji("play", duel, "--seed", 1, typing="\n8\n\nquit\n", terminal=True)
    screens = re.sub(r"\x1b\[[0-9;]*m", "", ran.out).split(WIPE)
    assert [("7 / 8" in s, "4 / 5" in s, "Over to" in s) for s in screens] == [
        (False, False, True),
        (True, False, False),
        (False, False, True),
        (False, True, False),
        (False, False, False),
    ]


def test_one_enter_passes_for_everyone_who_could_react(gyoji, duel):
    gm_fixes_the_dice = "\nseat gm\n\nnext_roll 6\n"
    bout = "\n8\n\n4\n1\n\n"
    ran = gyoji("play", duel, typing=gm_fixes_the_dice + bout, terminal=True)
    assert "Any reaction? Type your name (East)" in ran.out
    assert "West loses a step" in ran.out


def test_one_seat_against_bots_sees_no_other_hand(gyoji, duel):
    ran = gyoji("play", duel, "--seat", "west", typing="look\nhelp\n" + "auto\n" * 40)
    assert "4 / 5" in ran.out
    assert "7 / 8" not in ran.out
    assert "Set a standing order" in ran.out
    assert "Winner: " in ran.out


def test_json_keeps_the_talk_off_stdout(gyoji, duel):
    ran = gyoji("play", duel, "--json", typing="auto\n" * 40)
    assert [json.loads(line)["key"] for line in ran.out.splitlines()][-1] == "won"


def test_bad_input_is_one_line_and_status_2(gyoji, duel):
    assert gyoji("play", "sumoo") == (
        2,
        "",
        "There is no file or sample “sumoo”; the nearest sample is sumo\n",
    )
    assert "the seats are GM, East, West" in gyoji("play", duel, "--seat", "st").err


def test_a_player_may_be_named_like_another_seats_id(gyoji, duel):
    duel.write_text(DUEL.replace("East", "P2").replace("West", "P1"), "utf-8")
    assert gyoji("play", duel, typing="quit\n").status == 0
    hand = gyoji("play", duel, "--seat", "P1", typing="look\nquit\n").out
    assert "4 / 5" in hand
    assert "7 / 8" not in hand


def test_the_gm_runs_the_story_by_typing(gyoji, tmp_path):
    (path := tmp_path / "evening.toml").write_text(EVENING, "utf-8")
    typing = "offstage 河童\ntrue name\nNext scene\nBegin\nquit\n"
    ran = gyoji("play", path, "--seed", 1, typing=typing)
    assert "覆面力士 is really 河童" in ran.out
    assert "Side “川”: 河童" in ran.out
