"""The odds on a button are those of the whole rules, played out for every roll."""

import pytest

from gyoji.foresight.copies import copier
from gyoji.foresight.exact import distribution
from gyoji.games.machinewalker.model.state import Aim, Mark
from gyoji.games.machinewalker.model.terms import Grade, Place
from gyoji.games.machinewalker.rules.acts import Act, Do
from gyoji.games.machinewalker.rules.damage import BODY
from gyoji.games.machinewalker.rules.weapon_actions import attack_place, attack_unit
from gyoji.games.machinewalker.view.odds import try_act, try_spot
from tests.games.machinewalker.kit import OPEN, battle, carrier, crew, fire, gear, menu, mw

GUN = "Machine gun"


def levels(state):
    """On the tracks that an attack on side B counts: main bodies, sections and the crew."""
    enemies = [unit for unit in state.fighters if unit.side == "B"]
    return sum(unit.damage + sum(c.damage for c in unit.compartments) for unit in enemies)


def compare(state, unit, act, cell=None):
    menu(state, unit)
    start, pilot_id = copier(state), state.queue[0]

    def tried(ref):
        if cell:
            return try_spot(pilot_id, act, ref, start(), cell)
        return try_act(pilot_id, ref, start(), act)

    def played(ref):
        copy = start()
        pilot = copy.units[pilot_id]
        (attack_place if cell else attack_unit)(ref, copy, pilot, copy.units[unit.id], act)
        return levels(copy)

    def answer(actor, question):
        return cell if question.key == "spot" else question.default()

    expected, found = distribution(played, answer), {}
    for outcome, chance in distribution(tried).items():
        found[outcome.damage] = found.get(outcome.damage, 0) + chance
    assert len(expected) > 1
    assert found == expected


@pytest.mark.parametrize("ruling", [None, Grade.FAILURE, Grade.SUCCESS])
def test_a_shot(ruling):
    state, a, b = battle(mw("A", [2], GUN), mw("B", [3]), rules=["criticals"])
    crew(state, b)[0].ruling = ruling
    compare(state, a, fire(a, GUN, b))


def test_a_shot_at_a_carrier():
    state, a, b = battle(mw("A", [2], GUN), carrier("B", [3]), rules=["carriers"])
    compare(state, a, fire(a, GUN, b))


@pytest.mark.parametrize("mark", [BODY, Mark(Place.HEAD)])
def test_a_called_shot(mark):
    state, a, b = battle(mw("A", [2], GUN), mw("B", [3]), rules=["called_shots"])
    crew(state, a)[0].aim, crew(state, b)[0].armour = Aim(b.id, mark), 4
    compare(state, a, fire(a, GUN, b))


@pytest.mark.parametrize("do", [Do.BOMBARD, Do.SHELL])
def test_a_blast_has_one_damage_roll_and_counts_only_enemies(do):
    weapon = "Grenade launcher"
    victims = mw("B", [5, 3]), mw("B2", [6, 3], frame="Hound"), mw("A2", [3, 3])
    state, a, *_ = battle(mw("A", [2, 3], weapon), *victims, map=OPEN, rules=["indirect_fire"])
    compare(state, a, Act(do, gear=gear(a, weapon)), (4, 2))


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "修正", "to": "相手", "stat": "装甲値", "amount": -4},
        {"do": "修正", "stat": "与ダメージ", "amount": 5},
        {"do": "修正", "on": "攻撃前", "to": "相手", "stat": "回避", "amount": "-1D2 * 20"},
        {"do": "損傷", "on": "命中時", "amount": "1D2"},
    ],
)
def test_the_odds_count_what_a_table_has_written(effect):
    gun = {"name": "砲", "english": "Gun", "bands": ["近"], "formula": "2D6", "effects": [effect]}
    state, a, b = battle(mw("A", [1], "砲"), mw("B", [2]), book={"parts": [gun]})
    compare(state, a, fire(a, "Gun", b))
