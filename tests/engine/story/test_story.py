"""Scenes, the cast and handouts, on the example game, which knows nothing of them."""

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.widgets import Notes, Roster
from tests.support.play import everything_sent, open_prompts
from tests.support.script import answer, assert_sound

EVENING = """
game = "sumo"
summary = "千秋楽"
fighters = [
  { name = "東", side = "里" },
  { name = "西", side = "里" },
  { name = "行司", npc = true, bystander = true },
  { name = "河童", alias = "覆面力士", npc = true, offstage = true, side = "川" },
]
scenes = [
  { title = "支度部屋", text = "雨が降っている", notes = "西を疑わせる" },
  { title = "結びの一番", fight = true, cast = ["河童", "行司"] },
]
handouts = [
  { who = "東", mission = "勝つ", secret = "膝が痛い" },
  { name = "土俵", secrets = ["下は池", "底に皿"], replacements = ["池は涸れた"] },
  { who = "河童", text = "正体不明", secrets = ["皿が弱点"] },
  { name = "古井戸", offstage = true },
]
prizes = [{ name = "軍配", holder = "西", secret_holder = true, secret = "雨を呼ぶ" }]
"""


def start(text=EVENING, **named):
    match = Match.start(text.encode(), seed=1, **named)
    assert_sound(match)
    return match


def notes(match, seat, kind):
    found = [w for w in match.view(seat).widgets if isinstance(w, Notes) and w.kind == kind]
    return {match.say(note.title): note for widget in found for note in widget.notes}


def secrets(match, seat, card):
    return [match.say(note.text) for note in notes(match, seat, "handouts")[card].notes]


def cards(match, seat):
    (roster,) = (w for w in match.view(seat).widgets if isinstance(w, Roster))
    return {card.name: card for card in roster.cards}


def press(match, note, control, **more):
    (action,) = (each for each in note.actions if each.control == control)
    match.control("gm", control, **action.values, **more)
    assert_sound(match)


def cues(match):
    return [choice.value for choice in match.prompts("gm")[0].fields[0].choices]


def play_fight(match):
    while match.known("gm").story.stage == "fight":
        seat, prompt = open_prompts(match)[0]
        answer(match, seat, match.suggest(seat, prompt.id))


def test_the_gm_moves_from_talk_through_a_fight_to_the_ending():
    match = start()
    assert [seat for seat, _ in open_prompts(match)] == ["gm"]
    assert notes(match, "p1", "story")["シーン1　支度部屋"].text == "雨が降っている"
    answer(match, "gm", "next_scene")
    lineup = {match.say(f.title): f.default for f in match.prompts("gm")[0].fields[1:]}
    assert lineup == {"東": "里", "西": "里", "行司": None, "覆面力士": "川"}
    answer(match, "gm", True)
    assert {prompt.name for _, prompt in open_prompts(match)} == {"東", "西", "覆面力士"}
    play_fight(match)
    assert not match.over
    assert not cards(match, "p1")["行司"].out
    assert cues(match) == ["ending", "fight"]
    answer(match, "gm", "ending")
    answer(match, "gm", "rewards")
    assert match.over


def test_a_bot_gm_moves_on_by_itself():
    assert start(humans=[]).over


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("河童", "天狗"),
        ('side = "川"', 'side = "山", count = 3'),
        ('{ name = "西", side = "里" }', '{ name = "西", side = "川" }'),
        ("皿が弱点", "鼻が弱点"),
        ("下は池", "下は沼"),
        ("西を疑わせる", ""),
        ("結びの一番", "決戦"),
        ('{ name = "古井戸", offstage = true },', ""),
        ('holder = "西"', 'holder = "行司"'),
        ('replacements = ["池は涸れた"]', "replacements = []"),
    ],
)
def test_a_player_cannot_tell_what_is_hidden(old, new):
    first, second = start(), start(EVENING.replace(old, new))
    assert everything_sent(first, "gm") != everything_sent(second, "gm")
    for seat in ("p1", "spectator"):
        assert everything_sent(first, seat) == everything_sent(second, seat)


def test_someone_brought_on_goes_by_their_alias_until_the_gm_reveals_it():
    match = start()
    press(match, notes(match, "gm", "offstage")["河童"], "bring_on")
    assert "河童".encode() not in everything_sent(match, "p1")
    assert "川".encode() not in everything_sent(match, "p1")
    assert notes(match, "p1", "handouts")["覆面力士"].text == "正体不明"
    press(match, cards(match, "gm")["覆面力士"], "reveal_name")
    press(match, cards(match, "gm")["河童"], "reveal_side")
    assert cards(match, "p1")["河童"].side == "川"
    assert "河童" in notes(match, "p1", "handouts")


def test_each_secret_has_its_own_knowers_and_a_replacement_has_none():
    match, unknown = start(), "（まだ知りません）"
    assert secrets(match, "p1", "東") == ["膝が痛い"]
    assert secrets(match, "p2", "東") == [unknown]
    first, second = notes(match, "gm", "handouts")["土俵"].notes
    press(match, first, "give_secret", fighters=["f1"])
    press(match, second, "reveal_secret")
    assert secrets(match, "p1", "土俵") == ["下は池", "底に皿"]
    assert secrets(match, "p2", "土俵") == [unknown, "底に皿"]
    press(match, first, "swap_secret")
    assert secrets(match, "p1", "土俵") == [unknown, "底に皿", "下は池"]
    assert secrets(match, "gm", "土俵")[0] == "池は涸れた"


def test_a_secret_revealed_by_mistake_is_unreadable_after_undo():
    match = start()
    press(match, notes(match, "gm", "handouts")["土俵"].notes[0], "reveal_secret")
    assert "下は池".encode() in everything_sent(match, "p1")
    match.undo()
    for seat in ("p1", "spectator"):
        assert "下は池".encode() not in everything_sent(match, seat)


def test_a_prize_passes_between_secret_holders_unheard():
    match = start()
    before = everything_sent(match, "spectator")
    press(match, notes(match, "gm", "handouts")["軍配"], "hand_over_prize", who="f1")
    assert secrets(match, "p1", "軍配") == ["雨を呼ぶ"]
    assert everything_sent(match, "spectator") == before


def test_rewriting_a_handout_keeps_each_secrets_knowers():
    match = start()
    ring = notes(match, "gm", "handouts")["土俵"]
    press(match, ring.notes[0], "give_secret", fighters=["f1"])
    press(match, ring, "write_handout", written='name = "土俵"\nsecrets = ["新顔", "下は池"]')
    assert secrets(match, "p1", "土俵") == ["（まだ知りません）", "下は池"]
    press(match, ring, "write_handout", written='name = "土俵"\nsecrets = ["新顔", "下は湖"]')
    assert secrets(match, "p1", "土俵")[1] == "下は湖"


def test_the_gm_rewrites_the_scene_in_hand_and_players_hear_only_of_its_text():
    match = start()
    before, scene = everything_sent(match, "p1"), notes(match, "gm", "story")["シーン1　支度部屋"]
    written = 'title = "支度部屋"\nnotes = "東を疑わせる"\ntext = "{}"'
    press(match, scene, "write_scene", written=written.format("雨が降っている"))
    assert "東を疑わせる".encode() in everything_sent(match, "gm")
    assert everything_sent(match, "p1") == before
    press(match, scene, "write_scene", written=written.format("雪になった"))
    assert notes(match, "p1", "story")["シーン1　支度部屋"].text == "雪になった"
    assert match.say(match.log("p1")[-1]) == "雪になった"
    assert list(notes(match, "gm", "scenes")) == ["結びの一番"]


def test_players_whom_the_scenario_gives_no_side_can_be_lined_up_together():
    match = start(EVENING.replace(', side = "里"', ""))
    match.control("gm", "go_to_fight")
    answer(match, "gm", {"lineup": True, "side_f1": "PC", "side_f2": "PC"})
    assert [cards(match, "p1")[name].side for name in "東西"] == ["PC", "PC"]


def test_the_gm_reorders_inserts_and_skips_scenes_even_in_a_fight():
    match = start()
    match.control("gm", "write_scene", written='title = "物言い"')
    match.control("gm", "write_scene", written='title = "中入り"')
    press(match, notes(match, "gm", "scenes")["物言い"], "move_scene")
    press(match, notes(match, "gm", "scenes")["中入り"], "skip_scene")
    assert list(notes(match, "gm", "scenes")) == ["物言い", "結びの一番"]
    match.control("gm", "go_to_fight")
    answer(match, "gm", True)
    assert match.prompts("p1")
    press(match, notes(match, "gm", "scenes")["物言い"], "go_to_scene")
    assert not match.prompts("p1")
    assert "シーン3　物言い" in notes(match, "p1", "story")


def test_renaming_someone_offstage_carries_into_the_scenes():
    match = start()
    sheet = 'name = "水虎"\nnpc = true\noffstage = true'
    press(match, notes(match, "gm", "offstage")["河童"], "write_sheet", sheet=sheet)
    answer(match, "gm", "next_scene")
    assert secrets(match, "gm", "水虎") == ["皿が弱点"]
    assert "水虎" in cards(match, "p1")


def test_a_single_fight_can_go_on_to_an_ending_once_it_is_over():
    match = Match.start("sumo", seed=1, humans=["gm"])
    while not match.over:
        answer(match, "gm", match.suggest("gm", match.prompts("gm")[0].id))
    match.control("gm", "go_to_ending")
    assert cues(match) == ["rewards", "fight"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('cast = ["河童"', 'cast = ["河鹿"', r"scenes\[2\].cast.*河童"),
        ('who = "東"', 'who = "南"', r"handouts\[1\].who"),
        ("覆面力士", "行司", "another character's name"),
        ('name = "古井戸"', 'text = "古井戸"', "name"),
    ],
)
def test_a_file_that_names_nobody_is_refused_with_the_place(old, new, cause):
    with pytest.raises(GyojiError, match=cause):
        start(EVENING.replace(old, new))
