"""Checks, dreams, magic and the GM's controls."""

import pytest
from msgspec.structs import replace

from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.games.shinen.model.definitions import Spell
from gyoji.games.shinen.model.sheet import Bond, Ward
from gyoji.games.shinen.model.state import SpellCall
from gyoji.games.shinen.model.terms import Constellation
from gyoji.games.shinen.model.verses import read_verses
from gyoji.games.shinen.rules.actions import Actions
from gyoji.games.shinen.rules.dreams import walk_dream
from gyoji.games.shinen.rules.magic import (
    Cast,
    answer_spell_call,
    cast_at_once,
    casts,
    chant,
)
from gyoji.games.shinen.rules.rounds import perform, ready
from tests.games.looking import awaited, said
from tests.games.shinen.table import (
    FOUR,
    MOON,
    ONE,
    THREE,
    TWO,
    begin_fight,
    choose,
    duel,
    evening,
    live,
    now,
    script,
    sheet,
)
from tests.support.script import answer

rule = pytest.mark.rule
RING, LYRE = Constellation.RING, Constellation.LYRE
SPELL = Spell("火", RING, target=12, rounds=2, backlash=1, effect=1)


def alone(hand=(), dice=(), **values):
    state = evening(sheet("甲", "東", **values))
    state.fighters[0].hand = list(hand)
    return live(state, dice)


@rule("SE-01")
def test_a_check_takes_cards_a_reroll_and_a_bond_after_the_roll():
    match = alone([ONE, TWO, FOUR], [1, 1, 2, 3], age=20, bonds=(Bond("妹", 3),))
    match.control("p1", "check", skill="回避", target=20)
    answer(match, "p1", {"lifespan": "reroll"})
    with pytest.raises(GyojiError):
        answer(match, "p1", [ONE, TWO, FOUR])  # level 2
    answer(match, "p1", {"boost": [TWO, FOUR], "lifespan": ["Bond", "妹", 3]})
    assert said(match, "gm")[-1] == "甲は成功（回避の達成値 20／目標値 20）"
    assert (now(match, "f1").hand, now(match, "f1").years_left) == ([ONE], 28)


def test_a_fumble_fails_whatever_the_target():
    match = alone([FOUR], [1, 1])
    match.control("p1", "check", skill="意志", target=1)
    assert said(match, "p1")[-1] == "甲は失敗（意志の達成値 大失敗／目標値 1）"


def test_the_gm_overrules_an_open_check():
    match = alone([ONE], [1, 2])
    match.control("gm", "call_check", skill="知性", target=30)
    match.control("gm", "overrule", who="f1", verdict="成功")
    answer(match, "p1", [])
    assert said(match, "p1")[-1].startswith("甲は成功")
    assert now(match, "f1").ruling is None


def test_a_second_check_waits_and_leaves_the_open_prompt_alone():
    state = evening(sheet("甲", "東"), sheet("乙", "東"))
    for who in state.fighters:
        who.hand = [ONE]
    match = live(state, [3, 3, 4, 4])
    match.control("p1", "check", skill="体格")
    before = match.prompts("p1")
    match.control("p2", "check", skill="体格")
    assert match.prompts("p1") == before
    answer(match, "p1", [])
    assert awaited(match) == [("f2", "boost")]


def test_four_years_buy_a_card_and_a_lost_bond_costs_its_value():
    match = alone(dice=[TWO], age=43, bonds=(Bond("妹", 2),))
    match.control("p1", "buy_card")
    with pytest.raises(GyojiError, match="costs 4 years, and 甲 has 3"):
        match.control("p1", "buy_card")
    match.control("gm", "lose_bond", bond="f1.0")
    who = now(match, "f1")
    assert (who.hand, who.years_left, who.sheet.bonds) == ([TWO], 1, ())


@rule("SE-04")
def test_a_dream_reads_the_played_cards_verse_from_the_gms_table():
    match = alone([FOUR, ONE], [3, 3, TWO])
    match.control("gm", "paste_verses", verses="赤の戦車　{車輪}が回る")
    match.control("p1", "check", skill="夢歩き", target=16)
    with pytest.raises(GyojiError):
        answer(match, "p1", [])
    choose(match, "p1", "赤の戦車")
    assert "語り部（赤の戦車）「{車輪}が回る」" in said(match, "spectator")
    assert now(match, "f1").hand == [ONE, TWO]


@pytest.mark.parametrize(
    ("dice", "modifier", "told"),
    [
        ([1, 1], 30, "nightmare"),
        ([1, 2], -1, "words"),
        ([6, 6, 1], 1, "abyss"),
        ([6, 6, 1], 6, "demons"),
    ],
)
def test_how_a_dream_goes(dice, modifier, told):
    state, a, _ = duel()
    a.hand = [ONE]
    with script(dice) as ref:
        walk_dream(ref, state, a, 10, modifier)
    assert ref.told("dream.verse")
    assert ref.told(f"dream.{told}")


def test_a_dream_is_rerolled_without_a_card_but_not_ended_without_one():
    match = alone([FOUR, ONE], [1, 1, 1, 2], age=20, bonds=(Bond("妹", 3),))
    match.control("p1", "check", skill="夢歩き", target=30)
    answer(match, "p1", {"lifespan": "reroll"})
    with pytest.raises(GyojiError):
        answer(match, "p1", [])
    match.undo()
    answer(match, "p1", [])
    choose(match, "p1", "赤の戦車")
    assert (now(match, "f1").hand, said(match, "p1")[-1]) == ([ONE], "甲は悪夢に落ちる")


@rule("SE-04")
def test_no_card_starts_chosen_for_a_dream_after_a_reroll():
    match = alone([FOUR, ONE], [1, 2, 1, 2], age=20)
    match.control("p1", "check", skill="夢歩き", target=30)
    answer(match, "p1", {"lifespan": "reroll"})
    assert match.prompts("p1")[0].fields[0].default == []


def test_the_gm_hears_why_a_scenes_fight_does_not_begin():
    rest = 'fighters = [{name = "甲"}]\nscenes = [{title = "朝", fight = true}]'
    match = Match.start(f'game = "shinen"\n{rest}'.encode())
    begin_fight(match)
    assert "戦闘は始まりません" in said(match, "gm")[-1]


def test_verses_are_read_as_people_paste_them():
    pasted = "\ufeff赤の戦車：あ\r\n\r\n１７\tい う\r\n【月待ち】、え\r\n00,お\r\nWhite Sword: ka"
    assert read_verses(pasted) == {4: "あ", 17: "い う", MOON: "え", 100: "お", 1: "ka"}


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [("赤の戦者 あ", "nearest is 赤の"), ("4 あ\n赤の戦車 い", "row 2.*twice"), ("4", "row 1")],
)
def test_a_bad_verse_is_refused_by_its_row(pasted, cause):
    with pytest.raises(GyojiError, match=cause):
        alone().control("gm", "paste_verses", verses=pasted)


@rule("SE-42", "SE-43", "SE-44")
def test_outside_a_fight_all_backlash_comes_at_once_and_one_check_is_rolled():
    match = alone(dice=[4, 5, 3, 4], spells=(replace(SPELL, effect=0),))
    match.control("p1", "cast", spell="f1.0")
    assert now(match, "f1").mind == 11
    assert said(match, "p1")[-2:] == ["甲は成功（魔法の達成値 13／目標値 12）", "「火」が発動した"]


@rule("SE-44", "SE-47")
@pytest.mark.parametrize("cast", [cast_at_once, chant])
@pytest.mark.parametrize(("backlash", "life"), [(8, 30), (9, 29)])
def test_backlash_that_empties_the_mind_spills_into_life_and_the_check_follows(
    cast, backlash, life
):
    state, a, b = duel({"spells": (replace(SPELL, rounds=1),), "max_mind": 8})
    with script([backlash, 3, 3, 7]) as ref:
        assert cast(ref, state, a, Cast(0, b.id)) == (True, 7)
    assert (a.mind, a.life, a.unconscious, b.life) == (0, life, True, 23)


@rule("SE-44")
def test_a_caster_whom_the_backlash_kills_makes_no_check():
    state, a, b = duel({"spells": (SPELL,), "max_life": 1})
    with script([10, 10, 1]) as ref:
        assert cast_at_once(ref, state, a, Cast(0, b.id), backlash=3) == (False, 0)
    assert (a.mind, a.life, a.out) == (0, 0, True)


@rule("SE-27")
def test_a_card_buys_a_second_spell():
    state, a, b = duel({"spells": (replace(SPELL, rounds=1),)})
    a.hand, b.free = [ONE], 1
    match = live(state, [1, 3, 3, 4, 1, 3, 3, 5])
    choose(match, "p1", "火 → 乙")
    answer(match, "p1", [])
    choose(match, "p1", "火 → 乙")
    assert (now(match, "f1").hand, now(match, "f2").life) == ([], 30 - 4 - 5)


@rule("SE-42")
def test_a_damage_spell_needs_somebody_to_hit():
    spells = (SPELL, Spell("灯", RING))
    state = evening(sheet("甲", "東", spells=spells))
    assert casts(state, state.fighters[0]) == [Cast(1)]
    with pytest.raises(GyojiError):
        live(state).control("p1", "cast", spell="f1.0")
    match = live(evening(sheet("甲", "東", spells=spells), sheet("乙", "西")))
    with pytest.raises(GyojiError, match="choose a victim"):
        match.control("p1", "cast", spell="f1.0")


@rule("SE-42")
def test_a_spell_whose_victim_has_left_costs_nothing():
    state, a, b = duel({"spells": (SPELL,)})
    state.leave_scene(b)
    with script() as ref:
        answer_spell_call(ref, state, a, SpellCall(a.id, 0, b.id))
    assert (a.mind, len(ref.told("magic.lapsed"))) == (20, 1)


@rule("SE-46")
def test_protection_is_the_best_mark_and_talisman_of_the_spells_constellation():
    marks, talismans = (Ward(RING, 1), Ward(RING, 2), Ward(LYRE, 5)), (Ward(RING, 3),)
    assert sheet("甲", "", marks=marks, talismans=talismans).protection[RING] == 5


def test_in_a_fight_a_spell_needs_a_success_in_each_of_its_rounds():
    state, a, b = duel({"spells": (SPELL,)})
    cast = Cast(0, b.id)
    for dice, progress in (([1, 3, 3], 1), ([2, 2, 3], 1), ([3, 3, 3, 9], 0)):
        ready(state, a)
        a.free = 2
        with script(dice) as ref:
            perform(ref, state, a, 1, cast)
        assert a.progress == progress
        assert cast in Actions(state, a, 1)
    assert (a.mind, b.life) == (20 - 6, 21)


def test_hands_outlast_a_fight_and_a_new_scene_refills_them():
    state, a, b = duel(second={"hand_size": 2})
    a.hand = [ONE, TWO, THREE, FOUR, ONE]
    b.mind = 0
    match = live(state, [7, 1, 2])
    assert (awaited(match), match.winners, match.over) == ([("gm", "cue")], ["東"], False)
    assert now(match, "f1").hand == a.hand
    match.control("gm", "change_scene")
    assert (now(match, "f1").hand, now(match, "f2").hand) == ([*a.hand, 7], [1, 2])
    choose(match, "gm", "戦闘開始")
    begin_fight(match)
    match.control("gm", "end_fight")
    assert (awaited(match), match.winners) == ([("gm", "cue")], [])


def test_the_gm_ends_berserk_and_brings_back_the_dead():
    match = alone()
    match.control("gm", "afflict", who="f1", condition="狂乱")
    match.control("gm", "wound", who="f1", life=31)
    assert not now(match, "f1").out
    match.control("gm", "relieve", who="f1", condition="狂乱")
    assert said(match, "p1")[-1] == "甲は死亡した"
    match.control("gm", "bring_back", who="f1")
    assert (now(match, "f1").out, now(match, "f1").life) == (False, 1)


def test_the_second_sample_has_a_dream_a_spell_and_a_fight():
    match = Match.start("shinen-dream", seed=3, humans=())
    assert match.over
    assert {"dream.verse", "magic.short", "fight.won"} <= {event.key for event in match.log("gm")}


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (
            'fighters = [{name = "甲"}]\nscenes = [{title = "朝", enter = ["乙"]}]',
            r"scenes\[1\].*乙",
        ),
        ('fighters = [{name = "甲", skills = [{name = "回避"}]}]', "given twice"),
    ],
)
def test_a_scenario_that_contradicts_itself_is_refused(rest, cause):
    with pytest.raises(GyojiError, match=cause):
        load_scenario(f'game = "shinen"\n{rest}'.encode())
