"""What an attack costs the table in clicks and countdowns."""

from collections import Counter
from contextlib import nullcontext

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.overruling.missed import go_back, missed_by
from gyoji.engine.questions import wire
from gyoji.engine.runtime.pace import Pace
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Attack, EarlyReaction, Sway, Unleash
from gyoji.games.shinobigami.model.terms import PASSING, Emotion, SkillField, Tool
from tests.games.looking import asked
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    SPECIAL,
    arena,
    duel,
    knowing,
    lines,
    ougi_of,
    strike,
    turn,
    with_ougi,
)
from tests.support.play import Twins, open_prompts
from tests.support.script import answer, assert_sound, scripted_match

ARMED = with_ougi("判定妨害", tools=["神通丸", "遁甲符"], ninpo=[MELEE, "射撃戦攻撃"])
GUARDIAN = with_ougi("絶対防御")
GUARD = EarlyReaction(Unleash(0))


def one_attack(dice, ninpo=0, orders=()):
    """Each seat's clicks, and the countdowns. Everyone holds tools and an ougi; D loves B."""
    state, _, b, _, d = arena(*[ARMED] * 4, plots=(3, 2, 1, 1), phase=CLIMAX)
    b.orders, d.emotions = list(orders), {b.id: Emotion.LOVE}
    match, script = scripted_match(GAME, state, dice)
    answer(match, "p1", wire(Attack(ninpo, b.id)))
    clicks, countdowns = Counter(["p1"]), 0
    while match.known("gm").acting == "f1":
        outright = [(seat, prompt) for seat, prompt in open_prompts(match) if not prompt.countdown]
        for seat, prompt in outright:
            [field] = prompt.fields
            lives = [
                c.value for c in field.choices if c.value == wire(EarlyReaction(SkillField.CRAFT))
            ]
            match.answer(seat, prompt.id, lives[0] if lives else field.default)
            clicks[seat] += 1
        if not outright:
            assert match.expire()
            countdowns += 1
    assert not script.faces
    return clicks, countdowns


@pytest.mark.parametrize(
    ("dice", "ninpo", "clicks", "countdowns"),
    [
        (FAIL, 0, {"p1": 2}, 1),
        (PASS + PASS, 0, {"p1": 2, "p2": 1}, 2),
        ([*PASS, *FAIL, 1], 0, {"p1": 1, "p2": 2}, 2),
        (PASS + FAIL, 1, {"p1": 1, "p2": 2}, 2),
    ],
)
def test_a_plain_attack_costs_two_clicks_at_most_and_a_countdown_a_roll(
    dice, ninpo, clicks, countdowns
):
    assert one_attack(dice, ninpo) == (clicks, countdowns)


def test_a_victim_with_an_unseen_ougi_keeps_a_countdown_that_bystanders_do_not_get():
    state, _, b, _ = arena({}, GUARDIAN, GUARDIAN, plots=(3, 2, 1))
    match, _ = scripted_match(GAME, state, PASS)
    match.pace = Pace(always_count_down=False)
    answer(match, "p1", wire(Attack(0, b.id)))
    answer(match, "p2", False)
    match.move_on()
    (waited_for,) = match.waiting.awaited
    assert (waited_for.seat, waited_for.open.question.key) == ("p2", "guard")
    assert waited_for.prompt.countdown


def test_an_ougis_user_sways_the_break_check_while_the_breaker_is_asked():
    state, a, b = duel(with_ougi("クリティカルヒット"), phase=CLIMAX)
    a.emotions, b.knows = {b.id: Emotion.LOVE}, [ougi_of(a)]
    match, _ = scripted_match(GAME, state, FAIL)
    answer(match, "p1", wire(Unleash(0, b.id)))
    match.answer("p1", match.view("p1").changeable[0].id, wire(Sway(1)))
    answer(match, "p2", True)
    assert any("4[1,3]+1(感情修正) ＞ 成功" in match.say(event) for event in match.log("p2"))


@pytest.mark.parametrize("answered", [False, True])
def test_the_action_ends_if_the_gm_writes_off_the_ougi_in_use(answered):
    sheets = with_ougi("クリティカルヒット"), {}, with_ougi("判定妨害")
    state, a, b, _ = arena(*sheets, plots=(3, 2, 1), phase=CLIMAX)
    b.knows = [ougi_of(a)]
    match, _ = scripted_match(GAME, state, PASS)
    answer(match, "p1", wire(Unleash(0, b.id)))
    if answered:
        answer(match, "p2", True)
    assert match.known("gm").acting == "f1"
    match.control("gm", "write_sheet", role="role1", sheet='name = "A"')
    while match.known("gm").acting == "f1":
        assert match.expire()
    assert_sound(match)
    assert match.known("gm").fighter(b.id).lost == []


@pytest.mark.parametrize(("faces", "fits"), [("6 6", True), ("8 7 1", True), ("9 1", False)])
def test_the_gms_next_roll_can_be_of_a_ninpos_own_dice(faces, fits):
    heal = {"name": "養生", "type": "サポート", "effects": [{"do": "回復", "amount": "３Ｄ８"}]}
    match, _ = scripted_match(GAME, duel({"ninpo": [heal]})[0])
    with nullcontext() if fits else pytest.raises(GyojiError, match="No roll in this game"):
        match.control("gm", "next_roll", faces=faces)
    assert match.timeline.record.pending.typed == (tuple(map(int, faces.split())) if fits else ())


def test_standing_orders_spare_the_target_every_click():
    clicks, _ = one_attack([*PASS, *FAIL, 1], orders=["always_dodge", "no_reactions"])
    assert clicks == {"p1": 1}


def test_an_emotion_pledged_after_the_hit_sways_the_dodge():
    state, a, b, c = arena({}, {}, {}, plots=(3, 2, 1))
    c.emotions = {b.id: Emotion.LOVE}
    ref = strike(state, a, b, PASS, FAIL, after_roll=[EarlyReaction(Sway(1))])
    assert "Bの回避判定 刀術 5 ＞ 4[1,3]+1(感情修正) ＞ 成功" in lines(ref)
    assert asked(ref, "before_roll") == []


def test_a_defence_pledged_after_the_dodge_saves_the_life():
    state, a, b, c = arena({}, {}, GUARDIAN, plots=(3, 2, 1))
    ref = strike(state, a, b, PASS, FAIL, after_dodge=[GUARD])
    assert (b.lost, b.out, c.used, asked(ref, "guard")) == ([], False, [0], [])


def test_the_life_pledged_after_the_dodge_is_the_one_lost():
    state, a, b = duel(knowing("射撃戦攻撃"), {"tools": ["兵糧丸"]})
    strike(state, a, b, PASS, FAIL, after_dodge=[EarlyReaction(SkillField.BODY)])
    assert b.lost == [SkillField.BODY]


def test_a_reroll_goes_before_a_pledge_which_stays_unseen_and_unspent():
    def fight():
        return arena({}, GUARDIAN, {"tools": ["神通丸"]}, plots=(3, 1, 2))[0]

    twins = Twins(GAME, fight(), fight(), ["p2"])

    def roll(faces):
        twins.both(lambda match: match.control("gm", "next_roll", faces=faces))

    roll("4,4")
    twins.answer("p1", wire(Attack(0, "f3")))
    twins.answer("p2", None)
    roll("1,3")
    twins.answer("p3", True)
    twins.answer("p2", wire(GUARD), None)
    roll("4,4")
    twins.answer("p3", wire(Tool.ELIXIR))
    twins.answer("p2", None)
    match = twins.matches[0]
    assert "dodged" in [event.key for event in match.log("p1")]
    assert match.known("p2").fighter("f2").used == []


@pytest.mark.parametrize(
    ("dice", "ninpo"),
    [([*SPECIAL, *FAIL, 3], []), ([*PASS, *FAIL], ["追い打ち"])],
)
def test_a_defence_is_offered_afresh_for_a_loss_that_was_not_foretold(dice, ninpo):
    effects = [{"on": "攻撃成功時", "do": "ダメージ", "melee": 3}]
    more = [{"name": "追い打ち", "type": "装備", "effects": effects}]
    state, a, b, _ = arena(knowing(MELEE, *ninpo), {}, GUARDIAN, plots=(3, 2, 1), ninpo=more)
    ref = strike(state, a, b, *dice, guard=[Unleash(0)])
    assert (ref.told("takes_damage")[0]["n"], b.lost) == (4, [])


def test_a_check_that_can_only_fail_is_not_asked_for():
    state, a, b = duel(with_ougi("クリティカルヒット"), phase=CLIMAX)
    b.sakanagi, b.knows = True, [ougi_of(a)]
    assert asked(strike(state, a, b, PASS, 1), "dodge") == []
    assert asked(turn(state, a, 2, 3, 4, 5, turn=[Unleash(0, b.id)]), "break") == []


def test_a_standing_order_spares_an_allys_ougi_but_no_enemys():
    sheet = with_ougi("クリティカルヒット", side="甲")
    state, a, *others = arena(sheet, {}, {"side": "甲"}, plots=(3, 2, 1))
    for other in others:
        other.knows, other.orders = [ougi_of(a)], ["spare_allies"]
    match, _ = scripted_match(GAME, state)
    answer(match, "p1", wire(Unleash(0, "f2")))
    assert [seat for seat, _ in open_prompts(match)] == ["p2"]


def test_a_closed_sheet_is_not_waited_for_after_the_plot_and_can_go_back():
    boss = knowing(MELEE, "半歩盗み", npc=True, open_sheet=False)
    match, _ = scripted_match(GAME, duel({}, boss, plots=None, phase=CLIMAX)[0])
    match.pace = Pace(always_count_down=False)
    assert match.expire()
    answer(match, "gm", 2)
    answer(match, "p1", 3)
    match.move_on()
    assert match.prompts("p1")[0].fields[0].key == "turn"
    (missed,) = missed_by(match.timeline, "gm")
    go_back(match.timeline, missed.prompt)
    assert match.prompts("gm")[0].fields[0].key == "declare"


def test_in_an_evening_only_one_whom_a_roll_or_a_blow_went_against_has_to_pass():
    match, passes = Match.start("shinobigami-evening", seed=1), 0
    match.pace = Pace(always_count_down=False)
    while not match.over:
        asking, *_ = match.waiting.awaited
        actor, question = asking.open.actor, asking.open.question
        if not (asking.prompt.countdown or asking.offers_a_choice) and question.about:
            passed = getattr(question.about, "grade", None) in PASSING
            assert actor is (question.about.other if passed else question.about.subject)
            passes += 1
        match.answer(asking.seat, asking.prompt.id, match.suggest(asking.seat, asking.prompt.id))
        match.move_on()
    assert passes
