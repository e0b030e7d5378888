"""A job of several scenes, from the briefing to the pay."""

import pytest
from msgspec import to_builtins

from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.widgets import Board, Roster, Track
from gyoji.foresight.odds import Forecast
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.garage.appraisal import appraise
from gyoji.games.machinewalker.garage.estimate import at_place, build_of
from gyoji.games.machinewalker.model.sheet import Machine, UnitSheet
from tests.games.machinewalker.kit import build
from tests.support.play import everything_sent, open_prompts
from tests.support.script import answer, assert_sound

JOB = """
game = "machinewalker"
rules = { fuel = true, called_shots = true }
options = { turn_limit = 6 }

[[book.parts]]
name = "試作砲"
mounts = ["胴"]
bands = ["接", "近"]
formula = "4D6"
hit = 40
ammo = 9
price = 50

[[fighters]]
name = "赤兎"
side = "隊"
funds = 1000
crew = [{ name = "アカネ", weapons = ["ライフル"] }]
machine = { frame = "ハウンド", equipment = [{ part = "試作砲" }] }

[[fighters]]
name = "依頼人"
npc = true
bystander = true

[[fighters]]
name = "野盗"
side = "賊"
npc = true
offstage = true
at = 4
machine = { frame = "ディガー", equipment = [{ part = "ドリル" }, { part = "MWナイフ" }] }

[[fighters]]
name = "番人"
alias = "人影"
side = "遺跡"
npc = true
offstage = true

[[scenes]]
title = "依頼"

[[scenes]]
title = "街道"
fight = true
cast = ["野盗"]

[[scenes]]
title = "遺跡"
fight = true
cast = ["番人"]
scale = "人間"
on_foot = true
map = ["..r..", "..r..", "....."]
places = [{ who = "番人", at = "E1" }, { who = "赤兎", at = "A1" }]

[[scenes]]
title = "湖底"
line = "...."
scale = "MW"
environment = "深海"
"""


def start(text=JOB, **named):
    return Match.start(text.encode(), seed=3, **named)


def unit(match, name):
    return next(each for each in match.known("gm").fighters if each.name == name)


def widget(match, seat, kind):
    return next((each for each in match.view(seat).widgets if isinstance(each, kind)), None)


def card_text(match, seat, name):
    (card,) = (each for each in widget(match, seat, Roster).cards if each.name == name)
    tags = [tag.label for section in card.sections for tag in section.tags]
    return " ".join(map(match.say, [card.subtitle, *(g.label for g in card.gauges), *tags]))


def next_fight(match):
    answer(match, "gm", "next_scene")
    answer(match, "gm", True)


def play_until(match, done):
    while not done():
        seat, prompt = open_prompts(match)[0]
        answer(match, seat, match.suggest(seat, prompt.id))


def skip_to(match, title):
    (scene,) = (c for c in match.known("gm").story.coming if c.written["title"] == title)
    match.control("gm", "go_to_scene", scene=scene.id)
    assert_sound(match)


def test_each_scene_has_its_own_field_and_what_was_spent_stays_spent():
    match = start()
    assert widget(match, "p1", Board | Track) is None
    next_fight(match)
    assert (unit(match, "赤兎").at, unit(match, "野盗").at) == ((1, 0), (3, 0))
    play_until(match, lambda: match.known("gm").round == 2)
    track = unit(match, "赤兎").id + ".0"
    match.control("gm", "set_damage", track=track, level=2)
    rounds = unit(match, "赤兎").gear[0].ammo
    assert rounds < 9

    skip_to(match, "遺跡")  # in mid-fight
    state = match.known("gm")
    assert (state.options.scale, state.field.rows[0], state.queue) == ("人間", "..r..", [])
    assert {each.name: each.at for each in state.afield()} == {"アカネ": (0, 0), "人影": (4, 0)}
    assert "人影".encode() not in everything_sent(match, "p1")  # it is behind the wall
    answer(match, "gm", True)
    assert match.known("gm").round == 1

    skip_to(match, "湖底")
    state, walker = match.known("gm"), unit(match, "赤兎")
    assert (state.rules.environments, state.options.environment) == (True, "深海")
    assert len(widget(match, "p1", Track).slots) == 4
    assert (walker.crew, walker.outside) == ([unit(match, "アカネ").id], False)
    assert (walker.damage, walker.gear[0].ammo, walker.fuel) == (2, rounds, 1440 - 6)


def test_a_bot_gm_plays_it_to_the_end():
    assert start(humans=[]).over


def test_a_closed_sheet_shows_a_part_once_used_and_its_armour_once_hit():
    match = start()
    next_fight(match)
    assert "ディガー" in card_text(match, "gm", "野盗")
    play_until(match, lambda: "ナイフ" in card_text(match, "p1", "野盗"))
    play_until(match, lambda: "装甲値" in card_text(match, "p1", "野盗"))
    for hidden in ("ディガー", "ドリル"):
        assert hidden.encode() not in everything_sent(match, "p1")


def test_pay_and_experience_go_on_a_sheet_that_loads_anywhere_and_are_spent_in_the_garage():
    match = start()
    match.control("gm", "go_to_ending")
    answer(match, "gm", "rewards")
    answer(match, "gm", {"physical": 4, "mental": 0, f"pay_{unit(match, '赤兎').id}": 300})
    assert match.over
    sheet = GAME.story.grown(match.known("gm"), unit(match, "赤兎"))
    scenario = to_scenario({"game": "machinewalker", "fighters": [to_builtins(sheet)]})
    offers = appraise(build_of(scenario, sheet)).offers
    raised = {match.say(offer.label): offer.barred for offer in offers}
    assert (sheet.funds, GAME.setup(scenario).fighters[0].balance) == (1300, 1300 - 750 - 50 - 15)
    assert not raised["MW射撃+1"]  # level 4 costs 4 more
    assert raised["索敵/感知+1"] == ""  # an engineer may turn them into mental


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"ドリル"', '"ドリルル"', "ドリルル"),
        ('"....."]', '"...?."]', "「?」"),
        ('at = "E1"', 'at = "C1"', "C1に立てません"),
        ('who = "番人"', 'who = "門番"', "門番"),
        ("funds = 1000", "funds = 814", "1万足りません"),
    ],
)
def test_a_fault_in_a_later_scene_or_sheet_is_refused_at_once(old, new, cause):
    with pytest.raises(GyojiError) as caught:
        start(JOB.replace(old, new))
    assert cause in GAME.catalogue.reader("ja")(caught.value.message)


def test_a_scene_written_in_mid_game_is_checked():
    with pytest.raises(GyojiError):
        start().control("gm", "write_scene", written='map = ["..", "..."]')


def test_a_rewritten_sheet_keeps_its_damage():
    match = start()
    next_fight(match)
    match.control("gm", "set_damage", track=unit(match, "野盗").id + ".0", level=3)
    role = match.known("gm").story.role_of(unit(match, "野盗").id)
    sheet = 'name = "野盗"\nside = "賊"\nnpc = true\nmachine.frame = "ハウンド"'
    match.control("gm", "write_sheet", role=role.id, sheet=sheet)
    assert (unit(match, "野盗").armour, unit(match, "野盗").damage) == (12, 3)


@pytest.mark.parametrize(("weapons", "asked"), [('"ライフル", "ナイフ"', "spot"), ("", "act")])
def test_an_action_ends_if_a_rewrite_takes_its_weapon_away(weapons, asked):
    match = Match.start("machinewalker-infantry", seed=1)
    answer(match, "gm", None)
    answer(match, "gm", ["Act", "human_hole", "", 2, None])
    sheet = f'name = "占拠犯"\nside = "占拠団"\nnpc = true\nperson.weapons = [{weapons}]'
    match.control("gm", "write_sheet", role="role4", sheet=sheet)
    assert_sound(match)
    assert match.asking("gm", match.prompts("gm")[0].id).open.question.key == asked


@pytest.mark.parametrize(
    ("place", "own", "funds"),
    [
        ({}, None, 1000),
        ({}, 1300, 1300),
        ({"funds": 800}, 9999, 800),
        ({"machine": Machine("タンデム")}, None, 2250),
    ],
)
def test_a_brought_sheet_has_the_places_funds_or_else_its_own(place, own, funds):
    scenario = GAME.scenario(game="machinewalker", fighters=())
    brought = UnitSheet(name="b", funds=own)
    assert at_place(scenario, UnitSheet(name="a", **place), brought).funds == funds


def test_a_builds_sheet_has_what_the_garage_left():
    hire = {"role": "worker", "days": 1}
    made = appraise(build("Digger", funds=300, pilot={"stats": {"social": 28}}, hires=[hire]))
    scenario = GAME.scenario(game="machinewalker", fighters=(made.sheet,))
    assert GAME.setup(scenario).fighters[0].balance == 300 + 2 * 50 - 300 - 10


def test_an_attack_on_a_closed_sheet_has_odds_once_it_is_opened():
    match = start()
    next_fight(match)
    play_until(match, lambda: any(p.fields[0].key == "act" for p in match.prompts("p1")))

    def odds():
        return Forecast(match, "p1", match.prompts("p1")[0].id).odds()

    assert not odds()
    match.control("gm", "open_sheet", who=unit(match, "野盗").id)
    assert odds()


def test_a_player_checks_a_skill_in_a_talk_scene():
    match = start()
    match.control("p1", "roll_skill", skill=f"{unit(match, 'アカネ').id}.索敵/感知", modifier=-10)
    assert "アカネ 《索敵/感知》判定 35 (基本45、修正-10)" in match.say(match.log("p1")[-1])
