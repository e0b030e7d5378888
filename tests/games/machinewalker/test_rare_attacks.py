"""The rarer courses of an attack, each beside the usual one."""

import pytest

from gyoji.games.machinewalker.model.state import Aim
from gyoji.games.machinewalker.model.terms import Grade
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.barrage import direct_spots, indirect_spots
from gyoji.games.machinewalker.rules.damage import BODY
from gyoji.games.machinewalker.rules.defence import BLOCK, EVASION, Blow, Guard, guard_terms
from tests.games.machinewalker.kit import (
    GIFTED,
    HIT,
    MISS,
    OPEN,
    battle,
    crew,
    do,
    fire,
    gifted_duel,
    hurt,
    menu,
    modifier,
    mw,
    targets,
    trait,
)

GUN = "Machine gun"


STOP = {"do": "無効"}
WRECK = {"do": "損傷", "amount": 6}


@pytest.mark.parametrize(
    ("holder", "moment", "effect", "dice", "rounds", "stopped"),
    [
        ("A", "攻撃前", STOP, [], 12, 0),
        ("A", "攻撃前", WRECK | {"to": "自分"}, [HIT], 12, 0),
        ("A", "攻撃前", WRECK | {"to": "相手"}, [HIT], 12, 0),
        ("B", "防御前", STOP, [HIT], 11, 1),
        ("B", "防御前", WRECK | {"to": "自分"}, [HIT, HIT], 11, 0),
        ("B", "被弾時", STOP, [HIT, MISS], 11, 1),
        ("A", "命中時", STOP, [HIT, MISS], 11, 1),
        ("A", "命中時", WRECK | {"to": "相手"}, [HIT, MISS, HIT], 11, 0),
    ],
)
def test_an_attack_that_an_attribute_cuts_short_rolls_no_damage(
    holder, moment, effect, dice, rounds, stopped
):
    state, a, b = gifted_duel(trait(effect, on=moment), holder)
    ref = do(state, a, fire(a, GUN, b), *dice)
    assert (a.gear[1].ammo, len(ref.told("stopped"))) == (rounds, stopped)


@pytest.mark.parametrize(("holder", "moment"), [("A", "損傷を与えた後"), ("B", "損傷を受けた後")])
@pytest.mark.parametrize(("face", "levels"), [(1, 0), (2, 1), (6, 4)])
def test_after_a_blow_an_attribute_knows_the_levels_dealt(holder, moment, face, levels):
    drain = {"do": "増減", "supply": "燃料", "amount": "-10 - 与えたレベル", "to": "自分"}
    state, a, b = gifted_duel(trait(drain, on=moment), holder)
    do(state, a, fire(a, GUN, b), HIT, MISS, *[face] * 6)
    assert 2 * 1440 - a.fuel - b.fuel == (levels and 10 + levels)


@pytest.mark.parametrize(
    ("holder", "effect", "points"),
    [
        ("A", modifier("与ダメージ", 3), 15),
        ("B", modifier("与ダメージ", 3), 12),
        ("B", modifier("被ダメージ", -11), 1),
        ("B", modifier("被ダメージ", -13), 0),
    ],
)
def test_attributes_change_a_blows_points_but_not_below_nothing(holder, effect, points):
    state, a, b = gifted_duel(trait(effect), holder)
    ref = do(state, a, fire(a, GUN, b), HIT, MISS, *[2] * 6)
    assert (ref.told("harmed") + ref.told("unharmed"))[0]["points"] == points


def test_an_attackers_bonus_and_a_targets_resistance_both_count():
    book = trait(modifier("与ダメージ", 9), modifier("被ダメージ", -4))
    state, a, b = battle(mw("A", [2], GUN, crew=GIFTED), mw("B", [3], crew=GIFTED), book=book)
    ref = do(state, a, fire(a, GUN, b), HIT, MISS, *[2] * 6)
    assert ref.told("damage_changed")[0]["points"] == 12 + 9 - 4


@pytest.mark.parametrize(
    ("stat", "evading", "blocking"), [("防御", 52, 72), ("回避", 52, 65), ("全判定", 52, 72)]
)
def test_a_bonus_to_evade_is_none_to_block(stat, evading, blocking):
    state, a = battle(mw("A", [1], "Shield", crew=GIFTED), book=trait(modifier(stat, 7)))
    blow, pilot = Blow("", a.gear[0].part, "1"), crew(state, a)[0]
    found = [guard_terms(state, pilot, a, guard, blow) for guard in (EVASION, Guard(BLOCK, 1))]
    assert [sum(terms.values()) for terms in found] == [evading, blocking]


def test_a_formula_is_given_each_part_of_a_total_apart():
    formulas = {
        "hit_total": "技能値 + 武器 * 2 + 機体 * 3 + 修正 * 4 + 距離",
        "defence_total": "技能値 + 機体 * 2 + 修正 * 3",
    }
    state, a, b = battle(mw("A", [1], GUN), mw("B", [3]), formulas=formulas)
    a.shooting, a.damage, b.mobility, b.defences = 7, 3, 11, 1
    ref = do(state, a, fire(a, GUN, b), HIT, HIT)
    assert targets(ref) == [45 + 20 + 21 - 40 + 2, 45 + 22 - 30]


def test_fire_at_a_place_is_at_no_distance_for_a_formula():
    formulas = {"hit_total": "技能値 + 距離"}
    state, a = battle(mw("A", [1], "Grenade launcher"), formulas=formulas)
    assert targets(do(state, a, Act(Do.BOMBARD, gear=1), MISS, spot=(2, 0))) == [45]


@pytest.mark.parametrize(("aimed", "target"), [(0, 55), (1, 65), (2, 55)])
def test_an_aim_and_a_counter_each_help_against_their_own_target_alone(aimed, target):
    state, a, *foes = battle(mw("A", [1], GUN), *(mw(f"B{n}", [2]) for n in range(3)))
    crew(state, a)[0].aim = Aim(foes[aimed].id)
    assert targets(do(state, a, fire(a, GUN, foes[1]), MISS)) == [target]
    a.counter = foes[aimed].id
    assert targets(do(state, a, fire(a, GUN, foes[1]), MISS)) == [target]
    assert bool(a.counter) is (aimed != 1)


@pytest.mark.parametrize(
    ("roll", "rules", "told"),
    [(5, ["criticals"], 1), (6, ["criticals"], 0), (5, [], 0)],
)
def test_only_a_critical_hit_under_its_rule_is_announced(roll, rules, told):
    state, a, b = battle(mw("A", [1], GUN), mw("B", [2]), rules=rules)
    assert len(do(state, a, fire(a, GUN, b), roll, 1).told("critical_hit")) == told


@pytest.mark.parametrize("act", [Do.BOMBARD, Do.SHELL])
def test_by_hand_a_blast_spends_its_round_and_rolls_nothing(act):
    options = {"by_hand": True}
    state, a = battle(mw("A", [1], "Grenade launcher"), rules=["indirect_fire"], options=options)
    do(state, a, Act(act, gear=1), spot=(2, 0))
    assert (a.gear[1].ammo, crew(state, a)[0].ap) == (2, 1)


@pytest.mark.parametrize("grade", [Grade.FAILURE, Grade.SUCCESS])
def test_by_hand_the_gm_decides_an_ejection_and_no_damage_is_rolled(grade):
    state, a = battle(mw("A", [1]), options={"by_hand": True})
    ref = hurt(state, a, BODY, 99, grade=grade)
    assert (len(ref.told("decided")), crew(state, a)[0].damage) == (1, 0)


@pytest.mark.parametrize(("width", "spots"), [(19, 380), (20, 400), (21, 7)])
def test_from_outside_a_map_of_over_400_hexes_only_those_by_an_enemy_can_be_shelled(width, spots):
    units = mw("A", [1, 1], "Cannon", outside=True), mw("A2", [1, 1]), mw("B", [5, 5])
    state, a, *_ = battle(*units, map=["." * width] * 20, rules=["indirect_fire"])
    assert len(indirect_spots(state, a, a.gear[1])) == spots


@pytest.mark.parametrize("how", ["flying", "shoots_through", "prone"])
def test_a_flyer_or_an_allowed_shot_reaches_the_places_behind_a_wall(how):
    state, a = battle(mw("A", [1, 1], "Grenade launcher"), map=["..#..."])
    setattr(a, how, True)
    columns = [column for column, _ in direct_spots(state, a, a.gear[1])]
    assert columns == ([2] if how == "prone" else [2, 3, 4])
    assert len(indirect_spots(state, a, a.gear[1])) == (3 if how == "flying" else 1)


@pytest.mark.parametrize(("column", "caught"), [(3, True), (4, False)])
def test_a_blast_takes_a_flyer_only_within_the_weapons_range(column, caught):
    state, a, b = battle(mw("A", [1, 1], "Grenade launcher"), mw("B", [column, 1]), map=OPEN)
    b.flying = True
    ref = do(state, a, Act(Do.BOMBARD, gear=1), *[HIT] * (1 + caught), spot=(2, 0))
    assert bool(ref.told("caught")) is caught


@pytest.mark.parametrize(
    ("width", "position", "lands"), [(6, 3, 3), (6, 4, 5), (7, 4, 3), (7, 5, 5), (7, 1, 3)]
)
def test_a_short_shell_from_outside_falls_towards_the_guns_half(width, position, lands):
    units = mw("A", [position], "Cannon", outside=True), mw("A2", [1])
    state, a, _ = battle(*units, line="." * width, rules=["indirect_fire"])
    ref = do(state, a, Act(Do.SHELL, gear=1), MISS, 3, spot=(3, 0))
    assert ref.told("lands")[0]["at"]["values"]["column"] == lands
    assert ref.told("falls_short")


@pytest.mark.parametrize(
    ("percent", "points", "key"),
    [
        (-10, 0, "demolishes"),
        (49, 49, "demolishes"),
        (50, 50, "demolishes_halved"),
        (100, 100, "demolishes"),
    ],
)
def test_a_structure_takes_its_percentage_of_100_points(percent, points, key):
    book = trait(modifier("建造物への威力", percent, how="固定"))
    book["parts"] = [{"name": "砲", "bands": ["近"], "formula": "100"}]
    state, a = battle(mw("A", [1], "砲", crew=GIFTED), book=book, line="..r", rules=["buildings"])
    ref = do(state, a, Act(Do.WALKER_HOLE, gear=1), spot=(2, 0))
    assert ref.told(key)[0]["points"] == points
    assert [breach.damage for breach in state.breaches] == [3] * (points in (49, 50))


def test_a_weapon_with_no_damage_makes_no_hole():
    book = {"parts": [{"name": "網", "bands": ["近"], "effects": [modifier("命中", 1)]}]}
    state, a = battle(mw("A", [1], "網"), book=book, line="..r", rules=["buildings"])
    assert Act(Do.WALKER_HOLE, gear=1) not in menu(state, a)
