"""A table's own definitions and formulas. The numbers are those of `shinen-own-rules`."""

import re
from fractions import Fraction
from random import Random

import pytest
from msgspec import to_builtins

from gyoji import GyojiError, Match
from gyoji.engine.questions import wire
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.setup import setup
from gyoji.games.shinen.model.sheet import ShinenScenario
from gyoji.games.shinen.model.terms import Condition, Duration, Stat, Trigger
from gyoji.games.shinen.rules.actions import Actions, Attack, OtherAttack
from gyoji.games.shinen.rules.attacks import attack
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.checks import Check, make
from gyoji.games.shinen.rules.dreams import gain_fate
from gyoji.games.shinen.rules.magic import Cast, cast_at_once, casts, suffer_backlash
from gyoji.games.shinen.rules.rounds import end_fight, fight_on, perform, ready
from tests.games.looking import awaited, button_odds, said
from tests.games.shinen.table import HIT, ONE, choose, live, now, script
from tests.support.play import open_prompts
from tests.support.script import assert_sound
from tests.support.words import strict


def sample():
    """ユーディト, ノエ and 鐘守 in a fight, with no cards, no years and no actions."""
    state = setup(load_scenario("shinen-own-rules"))
    for who in state.fighters:
        who.years_left, who.dealt = 0, True
    return state, *state.fighters


def scenario(top="", first="", second=""):
    sheets = (
        f'{{name = "甲", age = 50, action_value = 9 {first}}}, {{name = "乙", age = 50 {second}}}'
    )
    return conform(parse_toml(f'game = "shinen"\nfighters = [{sheets}]\n{top}'), ShinenScenario)


def duel(*written, **parts):
    state = setup(scenario(*written, **parts))
    state.round = 1
    for who in state.fighters:
        who.dealt = True
    ready(state, state.fighters[0])
    return state, *state.fighters


def test_derived_values_and_initiative():
    state, judith, noe, keeper = sample()
    assert (judith.life, noe.mind, keeper.life) == (6 * 4 + 6, 7 * 3 + 5, 12 * 4 + 6)
    with script([3]) as ref:
        ready(state, judith, ref)
    assert judith.acts_at == ref.told("fight.initiative")[0]["count"] == 9 + 3


@pytest.mark.parametrize(("hand", "total"), [([], 6 + 5 + 7 + 1 + 2), ([2], 6 + 5 + 7 + 1)])
def test_the_check_keeps_two_of_three_dice_and_a_fate_adds_to_it(hand, total):
    state, judith, *_ = sample()
    judith.hand, check = hand, Check(judith, "歌", judith.sheet.attack, 12)
    with script([6, 1, 5]) as ref:
        make(ref, state, check)
    assert check.total == total


def test_a_second_weapon_has_its_own_skill_and_pierces_and_is_not_dropped():
    state, judith, _, keeper = sample()
    judith.free, judith.disarmed, shot = 1, True, OtherAttack(keeper.id)
    assert shot in Actions(state, judith, 1)
    with script([1, 1, 2, 4, 5]) as ref:
        assert perform(ref, state, judith, 1, shot).damage == 4 + 5
    [rolled] = ref.told("check.rolled")
    assert (rolled["skill"], rolled["total"]) == ("弓術", str(3 + 6 + 2 + 2))


def test_a_weapons_effect_and_the_formula_for_mind():
    state, judith, _, keeper = sample()
    with script([1, 1, 2]) as ref:
        attack(ref, state, keeper, judith, mental=True)
    assert judith.mind == 20 - 1 - 3 * 3


def test_a_healing_spell_is_cast_at_an_ally():
    state, judith, noe, keeper = sample()
    judith.life = 10
    assert casts(state, noe) == [Cast(0, judith.id), Cast(0, noe.id), Cast(1, keeper.id)]
    with script([4, 1, 2, 2, 5]) as ref:
        cast_at_once(ref, state, noe, Cast(0, judith.id))
    assert (judith.life, noe.mind) == (10 + 5 + 7, 26)


@pytest.mark.parametrize(("dice", "lost"), [([1, 2, 3], 0), ([1, 2, 2], 9)])
def test_a_spell_is_resisted_by_reaching_its_total(dice, lost):
    state, _, noe, keeper = sample()
    with script([4, 1, 3, 3, *dice]) as ref:  # 6 + 7 + 1, against 意志 9
        assert cast_at_once(ref, state, noe, Cast(1, keeper.id)) == (True, lost)
    assert (keeper.mind, len(keeper.marks)) == (32 - lost, bool(lost))


@pytest.mark.parametrize(("life", "damage"), [(28, 7), (27, 5)])
def test_a_trait_holds_while_its_condition_does(life, damage):
    state, judith, _, keeper = sample()
    keeper.life = life
    with script([10]) as ref:
        assert land(ref, state, Blow(judith, keeper, 1)) == damage


def test_a_random_fate_comes_from_the_tables_own():
    state, _, noe, _ = sample()
    with script([1]) as ref:
        gain_fate(ref, state, noe)
    assert [(fate.number, fate.name) for fate in noe.sheet.powers] == [(12, "背水")]


def test_a_card_has_the_tables_name_number_and_effects():
    state, judith, _, keeper = sample()
    assert (state.deck.names[1], state.deck.number[1:3]) == ("塩の花", (5, 2))
    judith.free, judith.hand, keeper.hand = 1, [4], [ONE]
    with script([1, 1, 2, 4, 5, 6], defend=["受ける"]) as ref:
        perform(ref, state, judith, 1, Attack(keeper.id, card=4))
    assert (keeper.life, keeper.hand) == (54 - 1 - 2 - 3, [])


def test_a_card_that_is_an_action_works_when_played_and_says_how_it_is_played():
    coin = 'number = 3, name = "銭", use = "追加アクション", effects = [{do = "回復", amount = 5}]'
    state, a, _ = duel(f"deck = [{{{coin}}}]")
    a.life, a.hand = 10, [3]
    match = live(state)
    assert match.say(state.deck.faces[3].note).startswith("使い方：追加アクション。")
    choose(match, "p1", "銭")
    assert now(match, "f1").life == 15


def test_the_bot_heals_a_wounded_ally():
    state, judith, noe, _ = sample()
    judith.life, judith.done, noe.free, noe.acts_at = 3, True, 1, 9
    with script() as ref:
        fight_on(ref, state)
    assert GAME.bot["act"](state, noe, ref.asked[0][1], None)[0] == Cast(0, judith.id)


def test_damage_and_backlash_by_formula():
    formulas = 'life_damage = "((効果値)D6 - 吸収値) / 2U", backlash_damage = "反動 * 4 - 防護"'
    state, a, b = duel(f"formulas = {{{formulas}}}", second=", armour = [2]")
    with script([6, 5]) as ref:
        assert land(ref, state, Blow(a, b, 2)) == 5
        suffer_backlash(ref, state, a, 2, None)
    assert a.mind == 20 - 8


def test_the_odds_follow_the_tables_dice():
    state, *_ = duel('formulas = {dice = "1D10", attack_bonus = "判定値 - 4"}')
    odds = button_odds(live(state), "p1", wire(Attack("f2", True)))
    assert sum(p for outcome, p in odds.items() if outcome.success) == Fraction(5, 10)  # 6 or more


def test_a_scenarios_definition_replaces_a_shipped_one_and_its_mark_ends_with_the_fight():
    own = 'weapons = [{name = "短剣", effect = 4}]'
    state, a, _ = duel(own, ', weapon = "短剣", spells = ["stone skin"]')
    with script([1, *HIT]) as ref:
        cast_at_once(ref, state, a, Cast(0, a.id))
        assert (a.sheet.weapon.effect, [mark.name for mark in a.marks]) == (4, ["石の肌"])
        end_fight(ref, state)
    assert not a.marks


def test_by_hand_only_cards_gauges_and_durations_are_kept():
    state, a, _ = duel("options = {by_hand = true, round_draw = 0}")
    a.hand = [4]
    match = live(state)
    match.control("gm", "give_effect", who="f2", label="毒")
    choose(match, "p1", "攻撃 → 乙")
    match.control("p1", "lay_card", card="f1.4")
    assert (awaited(match), said(match, "p2")[-1]) == (
        [("gm", "manual")],
        "甲は「赤の戦車(4)」を使った",
    )
    assert now(match, "f2").marks
    choose(match, "gm", "処理した")
    assert (now(match, "f2").life, now(match, "f2").marks) == (30, [])


@pytest.mark.parametrize(
    ("top", "first", "cause"),
    [
        ("", ', weapon = "長権"', r"fighters\[1\].*長剣"),
        ('formulas = {dice = "2D6 + 判定地"}', "", "formulas.dice.*判定値"),
        ('formulas = {max_life = "体格 + 1D6"}', "", "five stats"),
        ('weapons = [{name = "棒", effects = [{do = "引く", on = "負傷時"}]}]', "", "on a hit"),
        ('deck = [{number = 3, effects = [{do = "引く", on = "使用時"}]}]', "", "way to play"),
        ("fates = [{number = 3}, {number = 3}]", "", "twice"),
    ],
)
def test_what_could_not_work_is_refused_with_its_cause(top, first, cause):
    with pytest.raises(GyojiError) as refusal:
        scenario(top, first)
    assert re.search(cause, GAME.catalogue.say(refusal.value.message, "en"))


def random_effect(rng, triggers):
    amount = rng.choice([1, 2, "1D3", "手札 - 2", "相手.意志 / 2", "ダメージ / 4", "達成値 / 5"])
    plain = [
        "直接ダメージ",
        "回復",
        "引く",
        "捨てる",
        "奪う",
        "鎧を削る",
        "硬度を削る",
        "寿命を削る",
    ]
    effect = rng.choice(
        [
            {"do": rng.choice(plain), "amount": amount},
            {"do": rng.choice([*plain, "夢歩き"]), "amount": amount},
            {"do": "フリーアクション", "amount": -1},
            {"do": "ダメージ", "effect": amount, "pierces": 1, "mental": rng.random() < 0.5},
            {"do": rng.choice(["状態付与", "状態解除"]), "condition": rng.choice(list(Condition))},
            {"do": rng.choice(["抵抗", "運命"])},
            {"do": "修正", "stat": rng.choice(list(Stat)), "lasts": rng.choice(list(Duration))},
        ]
    )
    effect["to"] = rng.choice(["", "", "目標", "自分", "敵", "全員"])
    effect["when"] = rng.choice(
        ["生命力 > 5", "状態 != 転倒", "技能 != 「回避」", "精神攻撃 でない"]
    )
    return {"on": rng.choice(triggers), "effects": [effect]}


@pytest.mark.parametrize("seed", range(8))
def test_random_definitions_play_to_the_end_and_save_and_undo(seed):
    rng, used = Random(seed), [Trigger.USED]
    of_attack = [Trigger.HIT, Trigger.PARRIED, Trigger.AFTER_ATTACK]
    any_time = [each for each in Trigger if each not in (Trigger.ALWAYS, Trigger.USED)]

    def sheet(name):
        return {
            "name": name,
            "side": name,
            "npc": name == "乙",
            "max_life": 15,
            "armour": [2],
            "weapon": {"name": "棒", "effect": 4} | random_effect(rng, of_attack),
            "spells": [{"name": "術", "constellation": "指輪"} | random_effect(rng, used)],
            "traits": [{"name": n, "uses": 5} | random_effect(rng, any_time) for n in "天地人"],
        }

    uses = ["追加アクション", "どちらの攻撃でも"]
    deck = [{"number": n, "use": uses[n % 2]} | random_effect(rng, used) for n in range(1, 25)]
    written = {"game": "shinen", "fighters": [sheet("甲"), sheet("乙")], "deck": deck}
    match = Match.start(conform(to_builtins(written), ShinenScenario), seed=seed)
    for turn in range(400):
        if match.over:
            break
        seat, prompt = open_prompts(match)[0]
        question = match.asking(seat, prompt.id).open.question
        at_random = turn % 2 and match.known("gm").fighting
        value = (
            question.write(question.sample(rng)) if at_random else match.suggest(seat, prompt.id)
        )
        match.answer(seat, prompt.id, value)
        assert_sound(match)
        if turn == 3:
            match = Match.load(match.save())
            match.undo()
            strict(GAME).render(match.view("p1").widgets)
    assert match.over
    strict(GAME).render([event.label() for event in match.log("gm")])
