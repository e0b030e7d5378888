"""What a table writes for itself: parts, frames, attributes, stats, skills and formulas."""

import tomllib
from random import Random

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.reading import conform
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.garage.appraisal import appraise
from gyoji.games.machinewalker.model.body import is_prone
from gyoji.games.machinewalker.model.formulas import Formulas
from gyoji.games.machinewalker.model.language import Attribute, Modified, Status, Supply, Trigger
from gyoji.games.machinewalker.model.state import Mark
from gyoji.games.machinewalker.model.terms import LEGS
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.flow import step
from gyoji.games.machinewalker.view.labels import act_label
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
    build,
    carrier,
    do,
    faults,
    fire,
    hurt,
    menu,
    mw,
    targets,
)
from tests.support.play import open_prompts, random_answer
from tests.support.script import Script, answer, assert_sound
from tests.support.words import strict

SAMPLE = tomllib.loads(GAME.samples["machinewalker-own-rules"].read_text("utf-8"))
BOOK = SAMPLE["book"]
ADEPT = [{"stats": {"感応": 40}, "skills": {"電子戦": 3, "MW射撃": 4}, "traits": ["過負荷"]}]


def duel(*parts, theirs=(), book=BOOK, crew=(), **scenario):
    """Two Diggers (armour 8, 45 in the MW skills), a step apart."""
    return battle(mw("A", [2], *parts, crew=crew), mw("B", [3], *theirs), book=book, **scenario)


def says(error):
    return GAME.catalogue.reader("ja")(error.value.message)


def test_a_part_adds_to_every_hit_and_another_to_armour():
    state, a, b = duel("Machine gun", "照準器", theirs=["増加装甲"])
    ref = do(state, a, fire(a, "Machine gun", b), HIT, MISS, *[5] * 6)
    assert targets(ref)[0] == 45 + 10 + 10
    assert b.damage == 30 // (8 + 2)


def test_a_destroyed_part_adds_nothing():
    state, a, b = duel("Machine gun", theirs=["増加装甲"])
    hurt(state, b, Mark(gear=1), 99)
    do(state, a, fire(a, "Machine gun", b), HIT, MISS, *[4] * 6)
    assert b.damage == 24 // 8


def test_a_weapons_attribute_holds_for_that_weapon_alone():
    state, a, b = duel("杭打ち砲", "Machine gun")
    do(state, a, fire(a, "Stake gun", b), HIT, MISS, *[2] * 5, ability=None)
    assert b.damage == 10 // (8 - 3)
    do(state, a, fire(a, "Machine gun", b), HIT, MISS, *[2] * 6)
    assert b.damage == 2 + 12 // 8


def test_an_optional_attribute_is_paid_for_and_lasts_for_one_attack():
    state, a, b = duel("杭打ち砲")
    do(state, a, fire(a, "Stake gun", b), HIT, MISS, *[1] * 5, ability="斉射")
    assert (b.damage, a.gear[1].ammo) == ((5 + 7) // 5, 8 - 3)
    state.announced, state.queue = True, []
    with Script(GAME, [50, 40]) as ref:
        step(ref, state)
    assert not a.marks


def test_a_weapon_with_no_damage_uses_a_new_skill_and_a_new_stat():
    state, a, b = duel("捕縛網", crew=ADEPT)
    ref = do(state, a, fire(a, "Snare net", b), HIT, MISS)
    assert targets(ref)[0] == 40 + 3 * 5 + 20
    assert (b.prone, b.damage) == (True, 0)


def test_the_button_of_a_weapon_with_no_damage_says_so():
    state, a, b = duel("捕縛網", crew=ADEPT)
    label = act_label(state, state.units[a.crew[0]], fire(a, "Snare net", b))
    hint = GAME.catalogue.say(label.hint, "ja")
    assert hint.startswith("命中75 (基本55、武器+20)・ダメージなし")


def test_fire_burns_once_at_the_start_of_the_victims_phase():
    state, a, b = duel("火炎放射器")
    do(state, a, fire(a, "Flamer", b), HIT, MISS, *[2] * 4)
    for _ in range(2):
        state.announced, state.queue, state.sides = True, [], ["B"]
        with Script(GAME, []) as ref:
            step(ref, state)
        assert b.damage == 1 + 1


@pytest.mark.parametrize(("roll", "levels"), [(55, 2), (56, 0)])
def test_a_pilots_attribute_is_an_action_with_a_check_once_a_fight(roll, levels):
    state, a, b = duel(crew=ADEPT)
    overload = Act(Do.USE, b.id, 0)
    do(state, a, overload, roll)
    assert b.damage == levels
    assert menu(state, a)[overload] == "engine.ability.spent"


def test_a_six_legged_frame_stays_up_until_three_legs_are_left():
    state, a = battle(mw("A", [1], frame="サソリ"), book=BOOK)
    assert a.limbs == LEGS
    for lost, leg in enumerate(LEGS[:3], 1):
        hurt(state, a, Mark(leg), 99)
        assert is_prone(a) == (lost == 3)
    assert faults(build("サソリ", "legs", book=BOOK)) == ["legs"]


def test_a_carrier_takes_further_weapons():
    ship = carrier("A", [1], gunners=3) | {"armament": ["杭打ち砲"]}
    state, a, b = battle(ship, mw("B", [3]), rules=["carriers"], book=BOOK)
    assert menu(state, a)[fire(a, "Stake gun", b)] is None


def test_a_shipped_attribute_and_skill_are_replaced_by_name():
    book = {"traits": [{"name": "ミサイル"}], "skills": [{"name": "MW射撃", "stat": "雑技"}]}
    units = mw("A", [1], "Missile pod", crew=[{"stats": {"雑技": 50}}]), mw("B", [3])
    state, a, b = battle(*units, book=book)
    ref = do(state, a, fire(a, "Missile pod", b), HIT, HIT)
    assert targets(ref) == [50 + 15 + 10, 45]  # evaded: the vulcan would have intercepted
    assert not a.gear[1].part.features


def test_the_garage_sells_a_new_skill_for_mental_experience():
    skills = {"電子戦": 5}
    assert faults(build(pilot={"skills": skills}, book=BOOK, rules={"engineers": False})) == []
    dearer = build(pilot={"skills": skills | {"医療": 1}}, book=BOOK, rules={"engineers": False})
    assert faults(dearer) == ["mental"]
    strict(GAME).render(appraise(build("サソリ", book=BOOK)).offers[0].gives)


@pytest.mark.parametrize(("dice", "levels"), [((3, 3), 3), ((3, 2), 0)])
def test_the_samples_formulas_roll_2d6_high_and_round_to_the_nearest(dice, levels):
    state, a, b = duel("Machine gun", formulas=SAMPLE["formulas"])
    rest = (4, 4, 4, 4, 3, 3, 3, 3) if levels else ()  # 8 + 25 / 10 fails to evade; 20 / 8 is 2.5
    ref = do(state, a, fire(a, "Machine gun", b), *dice, *rest)  # 6 + 55 / 10 is 11
    assert (targets(ref), b.damage) == ([55, 25] if levels else [55], levels)


def test_a_formula_gives_the_action_points_and_the_chance_to_hit():
    formulas = {"actions": "回避 + 1", "hit_total": "技能値 + 武器 - 距離 * 7"}
    state, a, b = duel("Machine gun", formulas=formulas)
    state.announced, state.sides = True, ["A"]
    with Script(GAME, []) as ref:
        step(ref, state)
    assert state.units[a.crew[0]].ap == 3 + 1
    assert targets(do(state, a, fire(a, "Machine gun", b), MISS)) == [45 + 10 - 7]


@pytest.mark.parametrize(
    ("kind", "written", "cause"),
    [
        (Formulas, {"levels_dealt": "ダメージ / 装甲"}, "装甲値"),
        (Formulas, {"levels_dealt": "1D6"}, "ダメージ、装甲値"),
        (Formulas, {"actions": "自分.パワー"}, "名前だけです"),
        (Formulas, {"check_dice": "2D6+1"}, "2D6+1"),
        (Attribute, {"name": "甲", "on": "被弾時", "optional": True}, "攻撃前"),
        (Attribute, {"name": "甲", "effects": [{"do": "修理"}]}, "タイミング"),
    ],
)
def test_what_could_not_run_is_refused_with_its_cause(kind, written, cause):
    with pytest.raises(GyojiError) as error:
        conform(written, kind)
    assert cause in says(error)


def test_a_name_that_the_book_lacks_is_refused():
    for crew in ({"skills": {"電子線": 1}}, {"stats": {"感能": 1}}, {"traits": ["過負加"]}):
        with pytest.raises(GyojiError) as error:
            duel(crew=[crew])
        assert "というデータはありません" in says(error)


def test_by_hand_an_attack_spends_its_round_and_waits_for_the_gm_with_no_dice():
    state, a, b = battle(mw("A", [1], "Machine gun"), mw("B", [6]), options={"by_hand": True})
    match = Match.from_state(GAME, state, seed=1)
    answer(match, "gm", "A")
    answer(match, "p1", ["Act", "attack", b.id, 1, None])  # out of range, for the table to judge
    assert [seat for seat, _ in open_prompts(match)] == ["gm"]
    match.control("gm", "set_damage", track=f"{b.id}.0", level=3)
    answer(match, "gm", True)
    now = match.known("p1")
    assert (now.units[a.id].gear[1].ammo, now.units[b.id].damage) == (11, 3)
    assert not [event for event in match.log("gm") if "roll" in event.values]


def random_effect(rng, trigger):
    amount = rng.choice([1, -2, "1D6", "相手.DL + 1", "パワー / 2", "距離"])
    verbs = [
        {"do": "修正", "stat": rng.choice(list(Modified)), "amount": amount},
        *({"do": verb, "amount": amount} for verb in ("ダメージ", "損傷", "修理", "押す")),
        {"do": "状態", "status": rng.choice(list(Status)), "ends": rng.random() < 0.3},
        {"do": "増減", "supply": rng.choice(list(Supply)), "amount": amount},
        {"do": "判定", "skill": "整備"},
        {"do": "記録", "name": "熱"},
        {"do": "選ぶ", "name": "誰", "among": "全員"},
        {"do": "無効"},
    ]
    effect = verbs[0] | {"amount": 2} if trigger is Trigger.ALWAYS else rng.choice(verbs)
    effect["to"] = rng.choice(["", "", "相手", "味方", "敵[距離 <= 1]"])
    effect["when"] = rng.choice(["", "", "格闘攻撃", "相手.状態 = 転倒", "記録(「熱」) < 2"])
    if trigger is not Trigger.ALWAYS and rng.random() < 0.3:
        effect |= {"on": rng.choice(list(Trigger)[2:]), "lasts": rng.choice(["ターン", "戦闘"])}
    return effect


def random_attribute(rng, name):
    trigger = rng.choice(list(Trigger))
    effects = [random_effect(rng, trigger) for _ in range(rng.randint(1, 3))]
    optional = trigger in (Trigger.ATTACKING, Trigger.DEFENDING) and rng.random() < 0.5
    target = rng.choice(["", "敵", "全員"]) if trigger is Trigger.ACTION else ""
    return {"name": name, "on": trigger, "optional": optional, "target": target, "effects": effects}


@pytest.mark.parametrize("seed", range(6))
def test_random_attributes_play_to_the_end_and_survive_saving_and_undo(seed):
    rng, names = Random(seed), list("甲乙丙丁戊己")
    gun = {"name": "砲", "mounts": ["胴"], "bands": ["接", "近"], "formula": "8D6", "ammo": 9}
    book = {
        "traits": [random_attribute(rng, name) for name in names],
        "parts": [gun | {"traits": names[:3] + ["範囲"] * (seed % 2)}],
    }
    crew = [{"traits": names[3:]}]
    units = mw("A", [2], "砲", crew=crew), mw("A2", [1]), mw("B", [3], "砲", crew=crew, npc=True)
    state, *_ = battle(*units, book=book, rules=["sensors"], options={"turn_limit": 3})
    match = Match.from_state(GAME, state, seed=seed)
    while not match.over:
        seat, prompt = rng.choice(open_prompts(match))
        strict(GAME).render(match.view(seat))
        advice = match.suggest(seat, prompt.id)
        match.answer(
            seat,
            prompt.id,
            advice if rng.random() < 0.8 else random_answer(match, seat, prompt, rng),
        )
        assert_sound(match)
        if rng.random() < 0.05:
            assert Match.load(match.save()).view("gm") == match.view("gm")
            match.undo()
    strict(GAME).render([event.label() for event in match.log("gm")])
