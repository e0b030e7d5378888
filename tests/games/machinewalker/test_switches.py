"""Adopting rules, and the rules around the fight: support, sensors, fuel, places and species."""

import pytest

from gyoji import GyojiError
from gyoji.engine.questions import wire
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.terms import Grade, Species
from gyoji.games.machinewalker.rules.acts import END, Act, Do
from gyoji.games.machinewalker.rules.upkeep import end_turn
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
    control,
    crew,
    do,
    fire,
    menu,
    moves,
    mw,
    person,
    targets,
)
from tests.support.script import Script, answer, scripted_match

rule = pytest.mark.rule
GUN = "Machine gun"
DETECT = Act(Do.DETECT)


def table(*units, **scenario):
    state, *_ = battle(*(units or [mw("A", [2], GUN), mw("B", [4])]), **scenario)
    return scripted_match(GAME, state, [90, 10])


def heard(match):
    return "\n".join(map(match.say, match.log("spectator")))


def turn_ends(state, *dice):
    with Script(GAME, dice) as ref:
        end_turn(ref, state)


@rule("MW-01", "MW-03")
def test_the_rules_in_use_are_announced_at_the_start():
    match, _ = table(rules=["called_shots"])
    assert "部位狙い" in heard(match)
    assert "間接砲撃" not in heard(match)


@rule("MW-02", "MW-03", "MW-04")
@pytest.mark.parametrize("agreed", [True, False])
def test_a_rule_comes_in_mid_game_if_every_player_agrees(agreed):
    match, _ = table()
    match.control("gm", "adopt", rule="sensors")
    answer(match, "p1", True)
    assert not match.known("gm").rules.sensors
    answer(match, "p2", agreed)
    assert ("ここから上級ルール「センサー」を使用する" in heard(match)) == agreed
    assert (wire(DETECT) in [c.value for c in match.prompts("p1")[0].fields[0].choices]) == agreed


@rule("MW-04")
def test_the_hex_map_can_come_in_mid_game_but_a_creation_rule_cannot():
    match, _ = table()
    with pytest.raises(GyojiError, match="only at creation"):
        match.control("gm", "adopt", rule="cashing_in", on=False)
    match.control("gm", "adopt", rule="hex_map")
    answer(match, "p1", True)
    answer(match, "p2", True)
    assert [token.cell for token in match.view("p1").widgets[1].tokens] == [(2, 5), (5, 5)]
    assert match.prompts("p1")


@rule("MW-60", "MW-61")
def test_the_named_commander_guides_the_side_until_its_next_phase():
    units = (
        mw("A", [2], GUN, crew=[{"name": "Boss", "commander": True}]),
        mw("A2", [2], GUN),
        mw("B", [4]),
    )
    state, a, ally, b = battle(*units, rules=["command_support"])
    assert Act(Do.GUIDE_FIRE) not in menu(state, ally)
    do(state, a, Act(Do.GUIDE_FIRE), HIT)
    assert menu(state, a)[Act(Do.GUIDE_FIRE)] == "commanded"
    assert targets(do(state, ally, fire(ally, GUN, b), MISS)) == [65]

    match, dice = table(*units, rules=["command_support"])
    assert "Aの指揮官はBoss" in heard(match)
    dice.faces += [HIT, 90, 10]
    answer(match, "p1", wire(Act(Do.GUIDE_DEFENCE)))
    for seat in ("p1", "p2", "p3"):
        assert match.known("gm").fighter(ally.id).effects
        answer(match, seat, wire(END))
    assert not match.known("gm").fighter(ally.id).effects


@rule("MW-33", "MW-48")
@pytest.mark.parametrize(("coats", "found"), [(0, True), (1, True), (2, False)])
def test_radar_against_stealth(coats, found):
    state, a, b = battle(
        mw("A", [2]), mw("B", [4], mods=["stealth"] * coats, hidden=True), rules=["sensors"]
    )
    assert Act(Do.AIM, b.id) not in menu(state, a)
    do(state, a, DETECT, 30, 20)  # margins: 45 + 20 - 30 = 35 less the coats, against 40 - 20
    assert (Act(Do.AIM, b.id) in menu(state, a)) == found


def test_hiding_needs_a_moment_out_of_sight():
    state, a, b = battle(mw("A", [1, 1]), mw("B", [2, 1]), map=["..#."], rules=["sensors"])
    assert menu(state, a)[Act(Do.HIDE)] == "watched"
    b.at = (3, 0)
    do(state, a, Act(Do.HIDE))
    assert a.hidden


@rule("MW-49", "MW-50", "MW-51")
@pytest.mark.parametrize("frame", ["Digger", "Paragon"])
@pytest.mark.parametrize(("gait", "hours"), [("通常駆動", 24), ("全力走行", 8), ("戦闘機動", 4)])
def test_a_full_tank_lasts_24_8_or_4_hours(frame, gait, hours):
    state, a = battle(mw("A", [2], frame=frame), rules=["fuel"])
    control(state, "travel", walkers=[a.id], gait=gait, minutes=hours * 60 - 1)
    assert moves(state, a)
    control(state, "travel", walkers=[a.id], gait=gait, minutes=1)
    assert not moves(state, a)


@rule("MW-51")
@pytest.mark.parametrize(("rules", "left"), [(["fuel"], 1434), ([], 1440)])
def test_a_turn_of_combat_burns_six_minutes(rules, left):
    state, a = battle(mw("A", [2]), rules=rules)
    turn_ends(state)
    assert a.fuel == left


@rule("MW-35", "MW-46", "MW-47")
@pytest.mark.parametrize(
    ("place", "kit", "crushed"), [("深海", "Deep-sea kit", 1), ("宇宙", "Space kit", 0)]
)
def test_an_unadapted_walker_is_helpless_and_leaks(place, kit, crushed):
    units = mw("A", [2], kit, GUN), mw("B", [3]), mw("B2", [3], mods=["airtight"])
    state, *walkers = battle(*units, rules=["environments"], options={"environment": place})
    assert [bool(moves(state, walker)) for walker in walkers] == [True, False, False]
    do(state, walkers[0], fire(walkers[0], GUN, walkers[1]), HIT, *[1] * 6)  # no defence
    turn_ends(state)
    assert [walker.damage for walker in walkers] == [0, crushed, crushed]
    assert [crew(state, walker)[0].damage for walker in walkers] == [0, 1, 0]


@rule("MW-47")
def test_an_unadapted_walker_falls_from_the_sky():
    state, a = battle(mw("A", [2]), rules=["environments"], options={"environment": "高空"})
    turn_ends(state, *[3] * 10)
    assert (a.damage, a.outside) == (3, True)


@rule("MW-11", "MW-12", "MW-13")
@pytest.mark.parametrize(
    ("details", "sign"),
    [
        ({}, "none"),
        ({"species": "earthian"}, "none"),
        ({"unearthly_colours": True}, "colours"),
        ({"species": "synchronizer"}, "synchronizer"),
        ({"species": "bioroid"}, "bioroid"),
    ],
)
def test_signs_of_a_species(details, sign):
    state, a, b = battle(person("A", [2]), person("B", [2], **details))

    def found(*dice, hiding=False):
        return (
            control(state, "examine", *dice, who=a.id, subject=b.id, hiding=hiding).events[-1].key
        )

    assert found(65) == found(20, 20, hiding=True) == f"sign.{sign}"
    assert found(66) == found(25, 20, hiding=True) == "sign.none"


@rule("MW-14")
def test_medicine_is_the_same_for_all_but_a_disease_need_not_be():
    state, *people = battle(*(person(f"A{n}", [2], species=s) for n, s in enumerate(Species)))
    everyone = [each.id for each in people]
    control(state, "afflict", people=everyone, species="アーシアン", levels=2)
    control(state, "afflict", people=everyone, species="アーシアン", immune=True)
    assert [each.damage for each in people] == [1, 2, 1, 1]
    for patient in everyone:
        assert targets(control(state, "treat", HIT, who=everyone[0], patient=patient)) == [40]
    assert [each.damage for each in people] == [0, 1, 0, 0]


def test_the_gm_modifies_and_overrules_a_check():
    state, a, b = battle(mw("A", [2], GUN), mw("B", [4]))
    control(state, "add_effect", who=a.id, boost="命中修正", amount=-15)
    control(state, "overrule", who=a.crew[0], grade=Grade.SUCCESS.value)
    assert targets(do(state, a, fire(a, GUN, b), MISS, HIT)) == [40, 45]
    turn_ends(state)
    assert targets(do(state, a, fire(a, GUN, b), MISS)) == [55]


def test_the_gm_wrecks_and_restores_a_walker():
    state, a, _ = battle(mw("A", [2]), mw("B", [4]))
    control(state, "set_damage", HIT, track=f"{a.id}.0", level=6)
    assert a.out
    control(
        state, "set_damage", track=f"{a.id}.0", level=6
    )  # the pilot has left, and rolls no more
    control(state, "set_damage", track=f"{a.id}.0", level=5)
    assert moves(state, a)


def test_a_crew_follows_its_machine_to_another_seat():
    match, _ = table()
    match.control("gm", "reseat", who=match.prompts("p1")[0].actor, seat="p2")
    assert (match.prompts("p1"), len(match.prompts("p2"))) == ([], 1)
