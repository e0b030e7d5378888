from random import Random

import pytest

from gyoji.engine.questions import One
from gyoji.engine.runtime.bots import BotReferee
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.crew import pilots
from gyoji.games.machinewalker.rules.acts import Act, Do
from tests.games.machinewalker.kit import MISS, OPEN, battle, carrier, do, fire, gear, mw, person
from tests.games.mirror import bot_wins

GUN = "Machine gun"


def advice(state, unit):
    """At the start of its side's phase."""
    allies = [p for each in state.afield() if each.side == unit.side for p in pilots(state, each)]
    state.queue = [pilot.id for pilot in allies]
    for pilot in allies:
        pilot.ap = 2
    return GAME.advise(state, unit, One("act", [], about=state.queue[0]), Random(1))


def test_the_bot_aims_its_last_round_only():
    state, a, b = battle(mw("A", [2], GUN), mw("B", [3]))
    assert advice(state, a) == fire(a, GUN, b)
    a.gear[gear(a, GUN)].ammo = 1
    assert advice(state, a) == Act(Do.AIM, b.id)
    do(state, a, Act(Do.AIM, b.id))
    assert advice(state, a) == fire(a, GUN, b)


@pytest.mark.parametrize(("allies", "first"), [(1, Do.ATTACK), (2, Do.GUIDE_FIRE)])
def test_the_bot_commands_if_enough_allies_gain_by_it(allies, first):
    leader, others = mw("A", [2], GUN, crew=[{"commander": True}]), [mw("A2", [2], GUN)] * allies
    state, a, *_ = battle(leader, *others, mw("B", [3]), rules=["command_support"])
    assert advice(state, a).do is first
    if first is Do.GUIDE_FIRE:
        do(state, a, Act(first), MISS)
        assert advice(state, a).do is Do.ATTACK


def test_the_bot_swaps_an_empty_weapon_for_a_spare_and_never_back():
    spare = {"part": GUN, "latched": True}
    state, a, _ = battle(mw("A", [1], "Bazooka", "Latch", spare), mw("B", [6]))
    assert advice(state, a).do is Do.MOVE
    a.gear[gear(a, "Bazooka")].ammo = 0
    assert advice(state, a) == Act(Do.DRAW, gear=gear(a, GUN))
    do(state, a, advice(state, a))
    a.gear[gear(a, GUN)].ammo = 0
    assert advice(state, a).do is Do.MOVE


def test_a_gunner_who_is_left_alone_takes_the_controls():
    lone = mw("A", [1], frame="Tandem", crew=[{"role": "gunner"}])
    state, a, _ = battle(lone, mw("B", [6]), rules=["two_seaters"])
    assert advice(state, a) == Act(Do.SWITCH_ROLE)


@pytest.mark.parametrize(("rules", "walls"), [([], 14), (["buildings"], 13)])
def test_the_bot_goes_through_a_long_wall_if_it_may_and_else_round_it(rules, walls):
    rows = ["..h.."] * 14 + ["....."]
    units = mw("A", [1, 1], "Drill"), mw("B", [5, 1], fuel=0)
    state, *_ = battle(*units, map=rows, rules=["fuel", *rules], options={"fog": False})
    BotReferee(GAME, state, Random(1)).play_out()
    assert (state.winners, "".join(state.map).count("h")) == (["A"], walls)


@pytest.mark.parametrize("rows", [[], OPEN])
def test_the_bot_beats_random_play(rows):
    wins = 0
    for seed in range(20):
        units = [mw(name, [], GUN, "Drill") for name in ("A", "B", "A2", "B2")]
        state, *_ = battle(*units, map=rows, options={"turn_limit": 30})
        wins += bot_wins(GAME, state, "A", Random(seed))
    assert wins >= 14


def test_the_bot_draws_a_slung_knife_rather_than_punch():
    state, a, _ = battle(person("A", [1], "Rifle", "Knife"), person("B", [1], armour=3))
    a.gear[gear(a, "Rifle")].ammo = 0
    assert advice(state, a) == Act(Do.DRAW, gear=gear(a, "Knife"))


def test_the_bot_steps_back_to_use_a_gun_rather_than_scratch_armour_from_close_by():
    state, a, b = battle(person("A", [2], "Rifle"), mw("B", [2]))
    assert advice(state, a).do is Do.MOVE
    a.at = (0, 0)
    assert advice(state, a) == fire(a, "Rifle", b)


def test_the_bot_finishes_a_damaged_foe_first():
    state, a, _, damaged = battle(mw("A", [1], GUN), mw("B", [2]), mw("B2", [3]))
    damaged.damage = 4
    assert advice(state, a) == fire(a, GUN, damaged)


def test_a_carrier_whose_guns_have_fired_aims_for_the_next_turn():
    state, ship, b = battle(carrier("A", [1]), mw("B", [3]), rules=["carriers"])
    for gun in ship.gear:
        gun.fired = True
    assert advice(state, ship) == Act(Do.AIM, b.id)


@pytest.mark.parametrize(("wall", "first"), [("h", Do.WALKER_HOLE), ("r", Do.MOVE)])
def test_the_bot_breaches_a_wall_only_if_that_is_quicker_than_the_way_round(wall, first):
    rows = [f".{wall}..."] * 4 + ["....."]
    units = mw("A", [1, 1], "Drill"), mw("B", [4, 1])
    state, a, _ = battle(*units, map=rows, rules=["buildings"], options={"fog": False})
    assert advice(state, a).do is first
