from fractions import Fraction

import pytest
from msgspec import json

from gyoji.engine.questions import wire
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.crew import action_points
from gyoji.games.machinewalker.model.state import Mark
from gyoji.games.machinewalker.rules.acts import END, Act, Do
from gyoji.games.machinewalker.rules.damage import BODY
from gyoji.games.machinewalker.rules.defence import Defence, Guard
from tests.games.looking import trial_odds
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
    crew,
    do,
    fire,
    gear,
    hurt,
    menu,
    moves,
    mw,
    person,
    targets,
)
from tests.support.script import answer, scripted_match

rule = pytest.mark.rule
GUN = "Machine gun"
TWENTY_ONE = (6, 6, 6, 1, 1, 1)


def duel(*parts, **scenario):
    return battle(mw("A", [2], GUN), mw("B", [3], *parts), **scenario)


@pytest.mark.parametrize(("armour", "levels"), [(3, 6), (8, 2), (15, 1), (30, 0)])
def test_damage_is_divided_by_armour(armour, levels):
    state, a, b = duel()
    b.armour = armour
    ref = do(state, a, fire(a, GUN, b), HIT, MISS, *TWENTY_ONE, *[HIT] * (levels == 6))
    assert (b.damage, targets(ref)[:2]) == (levels, [55, 45])
    assert a.gear[gear(a, GUN)].ammo == 11


def test_each_defence_is_harder_than_the_last_and_so_is_fighting_hurt():
    state, a, b = duel()
    do(state, a, fire(a, GUN, b), HIT, HIT)
    a.damage, b.damage = 3, 5
    assert targets(do(state, a, fire(a, GUN, b), HIT, 15)) == [55 - 10, 45 - 20 - 10]


def test_a_pilot_short_of_proficiency_is_clumsy():
    state, a, b = battle(mw("A", [2], GUN, frame="Tandem"), mw("B", [3]))  # 9 against 12
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [45 + 10 + 15 - 10]


def test_each_special_defence_meets_its_own_kind_of_attack():
    def defences(weapon, at):
        state, a, b = battle(mw("A", [at], weapon), mw("B", [3], "MW knife", "Shield"))
        ref = do(state, a, fire(a, weapon, b), HIT, HIT, defend=Guard(Defence.EVADE))
        return {guard.how.value for guard in ref.asked[1][1].options if guard}

    assert defences(GUN, 2) == {"evade", "block"}
    assert defences("Drill", 3) == {"evade", "block", "parry"}
    assert defences("Bazooka", 2) == {"evade", "block", "intercept"}


@rule("MW-28")
def test_a_weapon_arm_hits_better():
    state, a, b = battle(mw("A", [2], {"part": GUN, "weapon_arm": True}), mw("B", [3]))
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [65]


@rule("MW-58", "MW-59")
def test_a_composite_keeps_its_ammunition_apart_and_breaks_as_one():
    state, a, b = duel({"part": GUN, "merged": ["Grenade launcher"]})
    do(state, b, fire(b, GUN, a), MISS)
    assert [each.ammo for each in b.gear[1:3]] == [11, 3]

    state, a, b = duel({"part": "Shield", "merged": ["MW knife"]})
    block = Guard(Defence.BLOCK, gear(b, "Shield"))
    do(state, a, fire(a, GUN, b), HIT, HIT, *[5] * 6, defend=block)
    assert not b.gear[gear(b, "MW knife")].broken
    do(state, a, fire(a, GUN, b), HIT, HIT, *[5] * 6, defend=block)
    assert (b.damage, menu(state, b)[Act(Do.ATTACK, gear=gear(b, "MW knife"))]) == (0, "broken")


def test_fragile_composites_fail_at_the_first_level():
    state, _, b = duel(
        {"part": "Shield", "merged": ["MW knife"]}, options={"fragile_composites": True}
    )
    hurt(state, b, Mark(gear=1), 2)
    assert b.gear[2].broken


@rule("MW-62")
@pytest.mark.parametrize("adopted", [True, False])
def test_critical_and_fumble_effects(adopted):
    def after(*dice):
        state, a, b = duel(GUN, rules=["criticals"] * adopted)
        do(state, a, fire(a, GUN, b), *dice)
        return state, a, b

    assert after(96)[1].gear[1].jammed == adopted
    assert after(5, HIT, *TWENTY_ONE * adopted)[2].damage == 2 * adopted
    assert after(HIT, 96, *TWENTY_ONE)[2].prone == adopted
    state, a, b = after(HIT, 5)
    assert targets(do(state, b, fire(b, GUN, a), MISS)) == [55 + 10 * adopted]
    assert targets(do(state, b, fire(b, GUN, a), MISS)) == [55]


def test_a_jam_is_cleared_and_a_fall_is_mended_with_an_action():
    state, a, _ = duel()
    a.gear[1].jammed = a.prone = True
    assert (menu(state, a)[Act(Do.ATTACK, gear=1)], moves(state, a)) == ("jammed", set())
    do(state, a, Act(Do.UNJAM, gear=1))
    do(state, a, Act(Do.STAND))
    assert (a.gear[1].jammed, a.prone, crew(state, a)[0].ap) == (False, False, 0)


def test_a_spare_weapon_is_drawn_from_its_latch():
    state, a, _ = battle(
        mw("A", [2], "Bazooka", "Latch", {"part": GUN, "latched": True}), mw("B", [3])
    )
    assert menu(state, a)[Act(Do.ATTACK, gear=gear(a, GUN))] == "latched"
    do(state, a, Act(Do.DRAW, gear=gear(a, GUN)))
    assert [each.part.english for each in a.gear if each.latched] == ["Bazooka"]


@rule("MW-34")
@pytest.mark.parametrize(("mods", "target", "levels"), [([], 40, 3), (["hatch"], 70, 0)])
def test_the_crew_ejects_from_a_wreck(mods, target, levels):
    state, _, b = battle(mw("A", [2]), mw("B", [3], mods=mods))
    ref = hurt(state, b, BODY, 48, 70, *[3, 4] * bool(levels))
    assert (b.out, targets(ref), crew(state, b)[0].damage) == (True, [target], levels)


def two_seater(*seats, frame="Tandem", mods=(), **scenario):
    parts = ("MW knife", {"part": GUN, "place": "right_arm"}, "Missile pod")[
        : 3 if mods == () else 2
    ]
    a = mw("A", [1], *parts, frame=frame, mods=mods, crew=list(seats))
    return battle(a, mw("B", [3], GUN), **({"rules": ["two_seaters"]} | scenario))


@rule("MW-38", "MW-39", "MW-40", "MW-41", "MW-42", "MW-44")
def test_two_pilots_share_the_roles_and_use_their_own_skills():
    ace = {"skills": {"mw_shooting": 6, "mw_melee": 6}}
    state, a, b = two_seater({}, ace, rules=["two_seaters", "sensors"])
    driver, gunner = crew(state, a)
    assert menu(state, driver)[fire(a, GUN, b)] is None
    assert menu(state, driver)[Act(Do.ATTACK, gear=gear(a, "Missile pod"))] == "gunners"
    for weapon in (GUN, "MW knife"):
        assert menu(state, gunner)[Act(Do.ATTACK, gear=gear(a, weapon))] == "drivers"
    assert moves(state, driver)
    assert not moves(state, gunner)
    assert all(Act(Do.DETECT) in menu(state, pilot) for pilot in (driver, gunner))
    assert targets(do(state, gunner, fire(a, "Missile pod", b), MISS)) == [30 + 30 + 10 + 15]
    assert targets(do(state, b, fire(b, GUN, a), HIT, HIT))[1] == 45 + 20 - 10  # the driver evades


@rule("MW-43", "MW-36", "MW-38")
@pytest.mark.parametrize(("rules", "points"), [(["two_seaters"], [2, 2]), ([], [2, 0])])
def test_each_pilot_has_a_full_set_of_actions(rules, points):
    state, a, _ = two_seater({}, {}, frame="Digger", mods=["rear_seat"], rules=rules)
    match, _ = scripted_match(GAME, state, [90, 10])
    assert [match.known("gm").fighter(member).ap for member in a.crew] == points


@rule("MW-45")
def test_a_lone_pilot_has_one_role_at_a_time():
    state, a, b = two_seater({})
    assert fire(a, "Missile pod", b) not in menu(state, a)
    do(state, a, Act(Do.SWITCH_ROLE))
    assert menu(state, a)[fire(a, "Missile pod", b)] is None
    do(state, b, fire(b, GUN, a), HIT, *TWENTY_ONE)  # nobody drives, so nobody evades
    assert a.damage == 1


def test_an_option_lets_a_lone_pilot_ignore_an_added_seat():
    for solo in (True, False):
        state, a, _ = two_seater(
            {}, frame="Digger", mods=["rear_seat"], options={"solo_added_seat": solo}
        )
        assert (Act(Do.ATTACK, gear=gear(a, "Vulcan")) in menu(state, a)) != solo


@rule("MW-10", "MW-25", "MW-37")
def test_what_adds_to_a_pilot():
    def unit(*mods):
        linked = [{"species": "synchronizer"}]
        state, a, b = battle(
            mw("A", [2], GUN, frame="Paragon", mods=mods, crew=linked), mw("B", [3])
        )
        points = action_points(state, crew(state, a)[0], a)
        return points, targets(do(state, a, fire(a, GUN, b), MISS))[0]

    points, target = unit()
    assert unit("actions") == (points + 1, target)
    assert unit("synchronizer") == (points + 1, target + 10)  # levels of 3 + 2


@rule("MW-86", "MW-87")
def test_people_against_walkers():
    def mixed(scale):
        units = mw("A", [2], GUN), person("B", [3], "Rifle"), person("B2", [2])
        return battle(*units, rules=["human_vs_mw"], options={"scale": scale})

    state, a, b, beside = mixed("MW")
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55 - 30]
    assert targets(do(state, a, fire(a, "Vulcan", beside), MISS)) == [45 + 30]
    assert targets(do(state, b, fire(b, "Rifle", a), MISS)) == [40 + 20]
    do(state, beside, Act(Do.MOVE, cell=(0, 0)))
    assert beside.ap == 0
    state, a, *_ = mixed("人間")
    assert moves(state, a) == {(0, 0), (2, 0), (3, 0)}
    match, _ = scripted_match(GAME, state, [9, 8])
    assert "戦場は人間スケール" in map(match.say, match.log("spectator"))


def test_a_pilot_climbs_out_and_in_and_fights_on_after_a_wreck():
    state, a, _ = duel(rules=["human_vs_mw"])
    (pilot,) = crew(state, a)
    do(state, a, Act(Do.LEAVE))
    assert (a.crew, pilot.at) == ([], a.at)
    do(state, pilot, Act(Do.BOARD, a.id))
    hurt(state, a, BODY, 48, HIT)
    assert pilot in state.afield()


def test_a_plain_attack_is_one_click_each_and_none_under_a_standing_order():
    state, a, b = duel()
    match, _ = scripted_match(GAME, state, [90, 10, HIT, HIT, HIT, HIT, MISS])
    answer(match, "p1", wire(fire(a, GUN, b)))
    answer(match, "p2", wire(Guard(Defence.EVADE)))
    match.control("p2", "standing_order", who=b.id, order="auto_defend")
    answer(match, "p1", wire(fire(a, GUN, b)))
    assert [prompt.fields[0].key for prompt in match.prompts("p2")] == ["act"]


def test_a_side_acts_in_any_order():
    state, *_ = battle(mw("A", [1]), mw("A2", [1]), mw("B", [6]))
    match, _ = scripted_match(GAME, state, [90, 10])
    answer(match, "p1", wire(Act(Do.WAIT)))
    answer(match, "p2", wire(END))
    assert match.prompts("p1")


def test_the_odds_on_an_attack_and_a_defence_come_from_the_rules():
    state, a, b = duel()
    start = json.encode(state)
    ref = do(state, a, fire(a, GUN, b), HIT, HIT)

    def chance(question, choice):
        odds = trial_odds(GAME, GAME.decode(start), question, choice)
        return sum(p for outcome, p in odds.items() if outcome.success)

    assert chance(ref.asked[0][1], fire(a, GUN, b)) == Fraction(55, 100) * Fraction(55, 100)
    assert chance(ref.asked[1][1], Guard(Defence.EVADE)) == Fraction(45, 100)


@pytest.mark.parametrize(
    ("formula", "dice", "points"),
    [("２ｄ６ ＋ ５", [6, 5], 16), ("[p-2]D10*2", [3, 9], 24), ("[P-9]D6-4", [1], 0)],
)
def test_a_book_gives_a_weapon_any_formula(formula, dice, points):
    lance = {"name": "Lance", "english": "Lance", "bands": ["近"], "formula": formula}
    state, a, b = battle(mw("A", [2], "Lance"), mw("B", [3]), book={"parts": [lance]})
    b.armour = 4
    do(state, a, fire(a, "Lance", b), HIT, MISS, *dice, *[HIT] * (points >= 24))
    assert b.damage == points // 4
