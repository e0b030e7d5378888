"""Scenes, several fights, closed sheets and the ending, played through `Match`."""

from random import Random

import pytest
from msgspec import to_builtins, toml

from gyoji import GyojiError, Match
from gyoji.engine.questions import wire
from gyoji.engine.reading import conform
from gyoji.engine.widgets import Roster
from gyoji.foresight.odds import Forecast
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Basic, Ground, Skill, Status
from gyoji.games.taiga.rules.actions import Do
from gyoji.games.taiga.rules.attack import Strike
from tests.games.taiga.arena import ITEMS, foe, hero
from tests.support.play import everything_sent, meddle, open_prompts, random_answer
from tests.support.script import answer, assert_sound

CAST = [
    hero("魔力付与,トラップ,資産", name="アキ", money=100, agility=9),
    foe(name="狼", count=2, hp=5, offstage=True) | {"side": "群れ"},
    foe("必殺技", name="河童", alias="笠の男", offstage=True),
]
SCENES = [
    {"title": "宿場"},
    {"title": "峠", "fight": True, "cast": ["狼"], "ambush": "群れ"},
    {
        "title": "渡し場",
        "fight": True,
        "cast": ["河童"],
        "ground": "水中",
        "places": [{"who": "河童", "row": 1}, {"who": "アキ", "row": 2}],
    },
]


def start(fighters=CAST, humans=None, **scenario):
    """A match whose every die shows 3."""
    data = {"game": "taiga", "fighters": fighters, "items": ITEMS} | scenario
    match = Match.start(toml.encode(data), seed=1, humans=humans)
    if humans is None:
        match = Match.from_state(GAME, match.timeline.state, dice=lambda count, _: [3] * count)
    assert_sound(match)
    return match


def named(match, name, seat="gm"):
    return next(who for who in match.known(seat).fighters if who.name == name)


def next_fight(match):
    answer(match, "gm", "next_scene")
    answer(match, "gm", True)
    while match.expire():
        pass


def card(match, seat, name):
    (roster,) = (w for w in match.view(seat).widgets if isinstance(w, Roster))
    return next(each for each in roster.cards if each.name == name)


def test_wounds_poison_and_spent_skills_carry_from_fight_to_fight_and_a_night_heals():
    match = start(scenes=SCENES, reward=300)
    assert [who.name for who in match.known("p1").fighters] == ["アキ"]
    for skill in (Skill.ENCHANT, Skill.TRAP):
        match.control("p1", "prepare", who="f1")
        answer(match, "p1", wire(Do(skill, "f1")))
    next_fight(match)
    state = match.known("p1")
    assert (state.ambushers, [trap.side for trap in state.traps]) == ("群れ", ["heroes"])
    assert Status.ENCHANT in named(match, "アキ").effects
    match.control("gm", "damage", who="f1", points=20)
    match.control("gm", "add_effect", who="f1", effect="毒", amount=1)
    for wolf in ("f2", "f3"):
        match.control("gm", "damage", who=wolf, points=5)
    match.control("gm", "end_fight")
    aki = named(match, "アキ")
    assert (aki.hp, [*aki.effects], aki.uses[Skill.ENCHANT]) == (30, [Status.POISON], 0)
    assert (match.over, match.known("gm").round) == (False, 1)
    assert match.say(match.view("gm").widgets[0].tags[0].label) == "戦闘外"
    answer(match, "gm", "rest")
    assert (named(match, "アキ").hp, named(match, "アキ").effects) == (36, {})

    next_fight(match)
    state = match.known("p1")
    assert (state.ground, state.ambushers, state.round) == (Ground.WATER, "", 1)
    assert {who.name: who.row for who in state.standing()} == {"アキ": 2, "笠の男": 1}

    match.control("p1", "at_once", instant="f1 資産 f1")
    match.control("gm", "go_to_ending")
    assert named(match, "アキ").wealth == 10_000
    answer(match, "gm", "rewards")
    answer(match, "gm", {})
    assert (match.over, named(match, "アキ").money, named(match, "アキ").wealth) == (True, 400, 0)


def test_free_play_is_a_talk_and_then_a_fight():
    match = start([hero(name="アキ"), foe(name="賊")], options={"free_play": True})
    next_fight(match)
    match.control("gm", "damage", who="f2", points=50)
    answer(match, "p1", wire(Basic.END))
    match.expire()
    for cue in ("ending", "rewards", {}):
        answer(match, "gm", cue)
    assert (match.over, match.winners) == (True, ["heroes"])


def test_a_bot_gm_plays_it_to_the_end():
    match = start(humans=[], scenes=SCENES)
    assert (match.over, match.known("gm").story.number) == (True, 4)


@pytest.mark.parametrize("seed", range(3))
def test_the_gm_can_cut_in_at_any_moment(seed):
    match, rng = start(scenes=SCENES), Random(seed)
    for _ in range(80):
        if match.over:
            break
        if rng.random() < 0.3:
            meddle(match, rng)
        else:
            seat, prompt = rng.choice(open_prompts(match))
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))
        assert_sound(match)


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"fighters": [CAST[0], foe(name="狼", offstage=True, gear=["長険"])]}, "長剣"),
        ({"scenes": [{"places": [{"who": "河重", "row": 1}]}]}, "河童"),
        ({"scenes": [{"ambush": "群"}]}, "群れ"),
    ],
)
def test_a_fault_in_what_is_still_to_come_is_refused_at_once(scenario, cause):
    with pytest.raises(GyojiError) as refusal:
        start(**scenario)
    assert cause in GAME.catalogue.say(refusal.value.message, "ja")


def test_a_fault_in_what_the_gm_writes_in_mid_game_is_refused_at_once():
    match = start(scenes=SCENES)
    match.control("gm", "write_scene", written='ambush = "群れ"')
    with pytest.raises(GyojiError, match="群れ"):
        match.control("gm", "write_scene", written='ambush = "群"')
    sheet = 'name = "熊"\nnpc = true\noffstage = true\nskills = ["必殺"]'
    with pytest.raises(GyojiError, match="必殺技"):
        match.control("gm", "add", sheet=sheet)


def test_an_illusion_does_not_offer_a_skill_that_only_a_closed_sheet_has():
    skills = [{"name": name, "on": "行動", "effects": []} for name in ("自前", "秘伝")]
    match = start(
        [hero("幻覚,自前", name="アキ", agility=9), foe("秘伝", name="賊")], skills=skills
    )
    while match.expire():
        pass
    answer(match, "p1", wire(Do(Skill.ILLUSION, "f1")))
    offered = [choice.value for choice in match.prompts("p1")[0].fields[0].choices]
    assert ("自前" in offered, "秘伝" in offered) == (True, False)


def test_an_ally_and_an_enemy_who_share_a_row_in_a_talk_are_parted_by_the_fight():
    ally = hero(name="従者", npc=True, row=3)
    match = start([CAST[0], ally, foe(name="賊")], scenes=[{}, {"fight": True}])
    next_fight(match)
    assert [who.row for who in match.known("gm").fighters] == [4, 4, 3]


def test_a_closed_sheet_shows_in_no_card_odds_or_wait():
    loaded = "回避,カウンター,不屈,幻覚,軽わざ,転移魔法"
    gear = ["剣", "旅装", "傷薬", "地形支配技能書（水中）"]
    sheets = foe(name="賊", hp=1), foe(loaded, name="賊", hp=1, gear=gear, valour=5, money=9)
    matches = [start([hero("盗み", name="アキ", agility=9, spirit=9), each]) for each in sheets]
    strike = {"turn": wire(Strike("f2")), "attack_stat": "精神"}
    for _ in range(8):
        assert everything_sent(matches[0], "p1") == everything_sent(matches[1], "p1")
        for match in matches:
            if not (match.over or match.expire()):
                seat, prompt = open_prompts(match)[0]
                if seat == "p1":
                    assert Forecast(match, seat, prompt.id).odds() == []
                answer(match, seat, strike if seat == "p1" else prompt.fields[0].default)
    assert [match.winners for match in matches] == [["heroes"]] * 2


def test_a_closed_sheet_shows_a_skill_once_it_is_used():
    match = start([hero(name="アキ", agility=1), foe("必殺技,回避", name="賊")])
    while match.expire():
        pass
    answer(match, "gm", {"turn": wire(Strike("f1")), "boosts": ["必殺技"]})
    seen = card(match, "p1", "賊")
    labels = [match.say(tag.label) for tag in seen.tags]
    assert (labels[0], len(labels), seen.subtitle, seen.sections) == ("必殺技", 2, "", ())


def test_a_rewritten_sheet_keeps_the_wounds():
    match = start([hero("回避", name="アキ"), foe(name="賊")])
    match.control("gm", "damage", who="f1", points=7)
    sheet = hero("回避,回避", name="アキ", hp=60, valour=8, gear=["名剣", "旅装"])
    match.control("gm", "write_sheet", role="role1", sheet=toml.encode(sheet).decode())
    aki = named(match, "アキ")
    assert (aki.hp, aki.most_hp, aki.uses, [*aki.stats.values()]) == (
        53,
        60,
        {"回避": 2},
        [8, 5, 5],
    )
    assert sorted(item.name for item in aki.gear.values()) == ["名剣", "旅装"]


def test_a_grown_sheet_has_what_was_gained_and_loads_in_any_room():
    match = start([hero("資産", name="アキ", money=900), foe(name="賊")], scenes=[{}])
    match.control("p1", "at_once", instant="f1 資産 f1")
    match.control("p1", "shop", who="f1", item="槍")
    match.control("p1", "shop", who="f1", item="死毒刃")
    match.control("gm", "grant_skill", who="f1", skill="回避")
    state = match.known("p1")
    sheet = conform(to_builtins(GAME.story.grown(state, state.fighters[0])), GAME.sheet)
    assert (sheet.skills, sheet.gear, sheet.row) == (("資産", "回避"), ("剣", "旅装", "槍"), None)
    elsewhere = GAME.setup(GAME.scenario(game="taiga", fighters=(sheet,)))
    assert [item.name for item in elsewhere.fighters[0].gear.values()] == ["剣", "旅装"]
