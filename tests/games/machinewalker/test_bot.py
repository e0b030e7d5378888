from random import Random

import pytest

from gyoji.engine.questions import One
from gyoji.engine.runtime.bots import BotReferee
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.model.crew import pilots
from gyoji.games.machinewalker.rules.acts import Act, Do
from tests.games.machinewalker.kit import MISS, OPEN, battle, do, fire, gear, mw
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
