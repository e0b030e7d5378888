"""Shin'en in the engine's story: the offstage cast, closed sheets, several fights and the end."""

import gzip
from pathlib import Path

import pytest
from msgspec import to_builtins

from gyoji import Match
from gyoji.engine.questions import wire
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.definitions import Fate, Spell, Weapon
from gyoji.games.shinen.model.sheet import Rating, ShinenScene
from gyoji.games.shinen.model.terms import Constellation
from gyoji.games.shinen.rules.actions import Attack
from tests.games.looking import awaited, said
from tests.games.shinen.table import HIT, begin_fight, choose, duel, live, now, planned, sheet
from tests.support.play import Twins, open_prompts
from tests.support.script import assert_sound

HERO = sheet("甲", "東", action_value=9)
FIRE = Spell("火", Constellation.RING, effect=1)


def npc(name="狼", side="西", **values):
    return sheet(name, side, npc=True, **values)


def waiting(name="狼", side="西", **values):
    return npc(name, side, offstage=True, **values)


def twins(first, second, *scenes):
    return Twins(GAME, planned(*first, scenes=scenes), planned(*second, scenes=scenes), ["gm"])


def names(match, seat):
    return [who.name for who in match.known(seat).fighters]


def pass_one(match):
    seat, prompt = open_prompts(match)[0]
    match.answer(seat, prompt.id, prompt.fields[0].default)


def to_fight(match):
    choose(match, "gm", "戦闘開始")
    begin_fight(match)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(("name", "side"), [("甲", "西"), ("狼", ""), ("竜", "西")])
def test_one_who_waits_leaves_no_trace_in_a_fight(place, name, side):
    plain = [HERO, npc(side=side)]
    both = twins(plain, [*plain[:place], waiting(name, side, action_value=30), *plain[place:]])
    both.both(to_fight)
    for _ in range(6):
        both.both(pass_one)
    assert both.differ_for("gm")


def test_a_scenes_entrance_does_not_tell_of_a_later_one():
    scene = ShinenScene(title="森", enter=("狼",))
    both = twins([HERO, waiting()], [HERO, waiting("竜"), waiting()], scene)
    both.both(lambda match: choose(match, "gm", "次のシーン"))
    assert names(both.matches[1], "p1") == ["甲", "狼"]


def test_a_newcomer_is_dealt_a_hand_and_their_number_leaves_no_gap():
    both = twins([HERO, npc()], [HERO, npc(), waiting()])
    both.both(lambda match: match.control("gm", "clone", who="f2"))
    assert names(both.matches[1], "p1") == ["甲", "狼", "狼 2"]
    assert now(both.matches[1], "f3").dealt


def test_those_who_leave_stay_away_until_a_scene_has_them_enter():
    scenes = [ShinenScene(leave=("甲",)), ShinenScene(), ShinenScene(enter=("甲",))]
    match, away = Match.from_state(GAME, planned(HERO, sheet("乙", "東"), scenes=scenes)), []
    for _ in scenes:
        choose(match, "gm", "次のシーン")
        away.append(list(match.known("p1").story.absent))
    assert away == [["f1"], ["f1"], []]


@pytest.mark.rule("SE-15")
def test_leaving_ends_berserk_and_kills_one_with_no_life():
    state, a, _ = duel()
    a.berserk, a.life = True, -3
    match = live(state)
    match.control("gm", "send_off", who="f1")
    assert "甲は死亡した" in said(match, "p2")
    match.control("gm", "call_back", who="f1")
    assert now(match, "f1").out


def test_a_closed_sheet_gives_nothing_away_before_it_is_used():
    rich = {"armour": (9,), "shield": 9, "dodge": Rating(20), "will": 9, "spells": (FIRE,)}
    both = twins(
        [HERO, npc()], [HERO, npc(**rich, weapon=Weapon("牙", 5), fates=(Fate(number=3),))]
    )
    both.both(lambda match: match.control("gm", "set_bond", who="f2", bond="主"))
    both.both(to_fight)
    suggested = [match.suggest("p1", match.prompts("p1")[0].id) for match in both.matches]
    assert suggested[0] == suggested[1]
    assert not any("主" in line for line in said(both.matches[0], "p1"))
    assert both.differ_for("gm")


def test_a_closed_sheet_shows_what_has_been_used():
    state, _, b = duel(second={"npc": True, "armour": (3,), "dodge": Rating(4), "will": 9})
    state.story.closed, b.free = {b.id: []}, 1
    match = live(state, [*HIT, 1, 2, 5, 5, 1, 1])
    question = match.asking("p1", match.prompts("p1")[0].id).open.question
    assert question.trial(None, match.known("p1"), question.read(wire(Attack("f2")))) is None
    choose(match, "p1", "攻撃 → 乙")
    choose(match, "gm", "回避")
    seen = match.known("p1").fighter("f2")
    assert (seen.life, seen.layers, seen.sheet.dodge) == (26, [3], Rating(4))
    assert (seen.sheet.will, seen.weapon_hardness) == (5, 0)


def test_a_rewritten_sheet_keeps_wounds_and_wear():
    match = Match.from_state(GAME, planned(HERO, npc(armour=(3,))), seed=1)
    match.control("gm", "wound", who="f2", life=5)
    match.control("gm", "set_value", what="f2.weapon_hardness", value="7")
    written = 'name = "狼"\nmax_life = 40\narmour = [5]\nweapon = { name = "剣" }'
    match.control("gm", "write_sheet", role="role2", sheet=written)
    wolf = now(match, "f2")
    assert (wolf.life, wolf.layers, wolf.weapon_hardness) == (35, [5], 7)


def test_a_bot_plays_two_fights_and_a_dream_to_the_ending():
    scenes = [
        ShinenScene(title="森", enter=("狼",), fight=True),
        ShinenScene(title="野営", dream=True),
        ShinenScene(title="洞", enter=("熊",), fight=True),
    ]
    hero = sheet("甲", "東", max_life=999, max_mind=999, attack=Rating(20), age=20)
    state = planned(hero, waiting(), waiting("熊"), scenes=scenes)
    state.gm.bot = state.fighters[0].bot = True
    match = Match.from_state(GAME, state, seed=1)
    assert_sound(match)
    keys = [event.key for event in match.log("p1")]
    assert (match.over, keys.count("fight.won"), keys[-1]) == (True, 2, "ending.lives_on")
    assert list(match.known("p1").story.absent) == ["f2", "f3"]


def test_a_grown_sheet_has_the_years_that_are_left_and_the_fates_gained():
    match = Match.from_state(GAME, planned(sheet("甲", "東", age=20, hand_size=0)))
    match.control("gm", "set_value", what="f1.years_left", value="21")
    match.control("gm", "give_fate", who="f1", fate_number=7)
    grown = to_builtins(GAME.story.grown(match.timeline.state, now(match, "f1")))
    assert (grown["lifespan"], grown["fates"]) == (41, ({"number": 7},))


def test_a_stored_evening_keeps_its_foe_unseen_until_their_scene():
    stored = Path(__file__).parents[2] / "stored/v1-samples/shinen-dream.save.gz"
    match = Match.load(gzip.decompress(stored.read_bytes()))
    while match.known("gm").story.number > 2:
        match.undo()
    assert names(match, "p1") == ["セルマ", "ガロ"]
    while awaited(match) != [("gm", "lineup")]:
        seat, prompt = open_prompts(match)[0]
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
    assert names(match, "p1") == ["セルマ", "ガロ", "泥の番人"]
