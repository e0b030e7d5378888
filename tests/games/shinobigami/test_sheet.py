"""What a sheet can hold besides its ninpo, and what a closed one shows."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from gyoji import GyojiError
from gyoji.engine.questions import wire
from gyoji.engine.widgets import Roster
from gyoji.errors import BadInput, Refused
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import Attack, SpecialTool, Unleash
from gyoji.games.shinobigami.model.grid import Skill, substitute
from gyoji.games.shinobigami.model.setup import refit
from gyoji.games.shinobigami.model.terms import Grade, SkillField, Tool
from gyoji.games.shinobigami.rules import tools
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.games.shinobigami.view import odds
from tests.games.looking import button_odds
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    arena,
    duel,
    knowing,
    rolled,
    script,
    turn,
    with_ougi,
)
from tests.support.play import Twins
from tests.support.script import scripted_match

SALVE = {"name": "蝦蟇の油", "type": "サポート", "effects": [{"do": "回復", "amount": 2}]}
EXTRA = {"ougi": [{"name": "隠し手", "kind": "追加忍法", "ninpo": ["射撃戦攻撃"]}]}
CLOSED = {"npc": True, "open_sheet": False}


def card(match, seat, place):
    [roster] = [widget for widget in match.view(seat).widgets if isinstance(widget, Roster)]
    drawn = roster.cards[place]
    tags = [match.say(tag.label) for section in drawn.sections for tag in section.tags]
    return match.say(drawn.subtitle), [gauge.value for gauge in drawn.gauges], tags


@pytest.mark.parametrize(
    ("sheet", "subtitle", "target"),
    [
        ({"clan": "鞍馬神流", "school": "山根組"}, "鞍馬神流・山根組", 6),
        ({"school": "湖衆", "speciality": "体術"}, "湖衆", 6),
        ({"clan": "鞍馬神流", "speciality": "妖術"}, "鞍馬神流", 7),
    ],
)
def test_any_school_can_be_named_with_its_speciality(sheet, subtitle, target):
    state, a, _ = duel(sheet)
    assert substitute(a.sheet.skills, Skill("壊器術"), a.sheet.layout)[1] == target
    assert card(scripted_match(GAME, state)[0], "p2", 0)[0] == subtitle


def test_the_profile_is_on_the_card():
    profile = {"rank": "中忍", "belief": "情", "creed": "約束を守る", "cover": "高校生"}
    match, _ = scripted_match(GAME, duel(profile | {"profile": "猫が好き", "merit": 3})[0])
    shown = [
        "階級：中忍",
        "信念：情",
        "流儀：約束を守る",
        "表の顔：高校生",
        "設定：猫が好き",
        "功績点：3",
    ]
    assert card(match, "p2", 0)[2][-6:] == shown


def test_extra_ninpo_are_secret_until_shown_and_are_not_kept_as_learned():
    state, a, b = duel(EXTRA, plots=(3, 1))
    assert "射撃戦攻撃" not in str(GAME.known(state, b.seat))
    turn(state, a, FAIL, turn=[Unleash(0), Attack(1, b.id)])
    assert "射撃戦攻撃" in str(GAME.known(state, b.seat))
    grown = GAME.story.grown(state, a)
    assert [[ninpo.name for ninpo in each] for each in (grown.ninpo, grown.ougi[0].ninpo)] == [
        [MELEE],
        ["射撃戦攻撃"],
    ]


def test_a_grown_sheet_loads_in_a_room_that_lacks_its_definitions():
    state, a, _ = duel(knowing("蝦蟇の油", side="里", special_tools=["蝦蟇の油"]), ninpo=[SALVE])
    grown = GAME.story.grown(state, a)
    assert arena(to_builtins(grown))[1].sheet == grown
    assert grown.side == ""


def test_a_special_tool_is_secret_counted_and_used_up():
    state, a, _ = duel({"special_tools": [SALVE]}, plots=None)
    a.lost = [SkillField.CRAFT, SkillField.BODY]
    match, _ = scripted_match(GAME, state)
    assert "蝦蟇" not in str(match.known("p2"))
    assert match.known("p2").fighter(a.id).tool_count == 1
    match.control("p1", "use_now", what=f"f1 {wire(SpecialTool('蝦蟇の油'))}")
    after = match.known("gm")
    assert (life(after, after.fighter(a.id)), after.fighter(a.id).tool_count) == (6, 0)


@pytest.mark.rule("SG-28")
@pytest.mark.parametrize("broken", [False, True])
def test_a_special_tool_can_answer_a_check_unless_tools_are_broken(broken):
    die = {"name": "細工賽", "type": "サポート", "on": "判定の後", "effects": [{"do": "振り直し"}]}
    state, a, _ = duel({"special_tools": [die]})
    a.broken, uses = broken, not broken
    check = rolled(state, a, FAIL, *[PASS] * uses, after_roll=[SpecialTool("細工賽")] * uses)
    assert check.grade is (Grade.FAILURE if broken else Grade.SUCCESS)


def test_a_special_tool_can_be_the_one_that_is_lost():
    _, a, _ = duel({"special_tools": [SALVE], "tools": ["兵糧丸"]})
    with script(give_up_tool=[SpecialTool("蝦蟇の油")]) as ref:
        tools.discard(ref, a, 1)
    assert (a.tools, a.special_tools) == (["兵糧丸"], [])


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ({"ougi": [{"name": "空", "kind": "追加忍法"}]}, "needs ninpo"),
        ({"special_tools": ["影分身"]}, "at any time"),
    ],
)
def test_what_could_never_be_used_is_refused(sheet, why):
    with pytest.raises(GyojiError) as refusal:
        arena(sheet)
    assert why in GAME.catalogue.say(refusal.value.message, "en")


def test_a_closed_sheet_shows_its_gauges_and_then_the_ninpo_that_it_uses():
    boss = with_ougi("絶対防御", **knowing("頑健", "射撃戦攻撃", MELEE, clan="鞍馬神流", **CLOSED))
    state, a, b = duel({}, boss, plots=(1, 3), phase=CLIMAX)
    assert card(scripted_match(GAME, state)[0], "p1", 1) == ("", [6, 2, 0], [])
    turn(state, b, FAIL, turn=[Attack(1, a.id)])
    assert card(scripted_match(GAME, state)[0], "p1", 1) == ("", [6, 2, 0], ["射撃戦攻撃"])


def test_whether_play_waits_does_not_give_a_closed_sheet_away():
    def fight(boss):
        return duel({}, boss | CLOSED, plots=None, phase=CLIMAX)[0]

    rich = with_ougi("判定妨害", **knowing(MELEE, "影分身", "柳返し", "半歩盗み", "先手の理"))
    twins = Twins(GAME, fight({}), fight(rich), ["gm"])
    twins.both(lambda match: match.expire())
    twins.answer("gm", 1)
    twins.answer("p1", 2)
    for _ in range(12):
        twins.both(lambda match: match.control("gm", "pass_for_all"))
    assert twins.matches[0].known("p1").round > 1


@pytest.mark.parametrize("seen", [[], ["影分身"]])
def test_play_waits_before_the_plot_only_for_a_ninpo_that_a_closed_sheet_has_shown(seen):
    state, _, boss = duel({}, knowing(MELEE, "影分身") | CLOSED, plots=None, phase=CLIMAX)
    state.story.closed[boss.id] = seen
    (prompt,) = scripted_match(GAME, state)[0].prompts("gm")
    assert (prompt.fields[0].key, prompt.countdown) == ("declare", not seen)


@pytest.mark.parametrize("is_open", [True, False])
def test_there_are_no_odds_against_a_closed_sheet(is_open):
    state, a, b = duel({}, CLOSED | {"open_sheet": is_open})
    with script(*[FAIL] * is_open) as ref:
        outcome = odds.turn(a.id, ref, GAME.known(state, a.seat), Attack(0, b.id))
    assert outcome == ((False, 0) if is_open else None)


def test_a_dodge_has_odds_against_an_attack_that_a_closed_sheet_has_just_made():
    state, a, _ = duel({}, CLOSED, plots=(2, 3))
    match, _ = scripted_match(GAME, state, PASS)
    match.answer("gm", match.prompts("gm")[0].id, ["Attack", 0, a.id])
    match.expire()
    chances = button_odds(match, a.seat, True)
    assert chances[True, 0] == pytest.approx(30 / 36)  # 5 or more on 2D6


def test_a_rewritten_sheet_keeps_only_what_still_points_at_it():
    two = [{"name": name, "kind": "完全成功", "skill": "刀術"} for name in "甲乙"]
    state, a, b = duel(knowing(MELEE, "頑健", skills=["刀術", "怪力"], tools=["兵糧丸"], ougi=two))
    a.paralysed, a.cursed, a.shown, a.tools = list(a.sheet.skills), [0, 1], [0, 1], []
    b.knows = information.ougi_pieces(a, 2)
    cut = {key: getattr(a.sheet, key)[:1] for key in ("skills", "ninpo", "ougi")}
    refit(state, a, replace(a.sheet, **cut))
    assert (a.paralysed, a.cursed, a.shown, a.tools) == (["刀術"], [0], [0], [])
    assert b.knows == information.ougi_pieces(a, 1)
    refit(state, a, replace(a.sheet, tools=(Tool.CHARM,)))
    assert a.tools == [Tool.CHARM]


@pytest.mark.parametrize("ougi", [{"kind": "完全成功"}, {"kind": "追加忍法"}])
def test_an_ougi_that_lacks_its_skill_or_its_ninpo_is_refused(ougi):
    with pytest.raises(BadInput, match="needs"):
        duel({"ougi": [{"name": "秘剣", **ougi}]})


def test_a_skill_or_an_ougi_is_enough_to_hurt_someone():
    _, *ninjas = arena({}, {"skills": []}, with_ougi("範囲攻撃", skills=[]))
    assert [ninja.sheet.has_attack for ninja in ninjas] == [True, False, True]


def test_a_tool_is_handed_over_only_to_one_with_room():
    state, a, b = duel({"special_tools": [SALVE] * 2}, {"tools": ["兵糧丸"] * 5})
    with script() as ref:
        tools.give(ref, state, a, SpecialTool(SALVE["name"]), b)
        with pytest.raises(Refused):
            tools.give(ref, state, a, SpecialTool(SALVE["name"]), b)
    assert (len(a.special_tools), len(b.special_tools)) == (1, 1)


def test_the_gm_brings_back_the_dead_and_those_who_left():
    state, a, b = duel()
    a.out = a.dead = b.out = True
    b.present = False
    state.bring_back(a)
    state.enter_scene(b)
    assert (state.here(), a.dead) == ([a, b], False)
