"""The bot's choices where one is plainly best, and how close the samples are in its hands."""

from random import Random

import pytest

from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.story.setup import setup, with_open_sheets
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.definitions import Spell, Weapon
from gyoji.games.shinen.model.sheet import Rating
from gyoji.games.shinen.model.terms import Constellation, Deed
from gyoji.games.shinen.rules.actions import Attack
from gyoji.games.shinen.rules.attacks import attack
from gyoji.games.shinen.rules.magic import Cast
from gyoji.games.shinen.rules.rounds import fight_on
from tests.games.shinen.table import FIVE, HIT, ONE, SEVEN, THREE, duel, script


def by_bot(state):
    return [
        lambda who, question: question.write(GAME.bot[question.key](state, who, question, None))
    ]


def first_action(state):
    with script() as ref:
        fight_on(ref, state)
    who, form = ref.asked[0]
    return GAME.bot["act"](state, who, form, None)[0]


def test_it_rests_when_its_hand_is_empty_and_the_foe_is_ready():
    state, _, b = duel()
    b.free, b.hand = 1, [ONE] * 3
    assert first_action(state) is Deed.REST


@pytest.mark.parametrize(("armour", "mental"), [((), False), ((10,), True)])
def test_it_attacks_the_mind_when_armour_would_stop_the_blow(armour, mental):
    state, _, b = duel(second={"armour": armour})
    assert first_action(state) == Attack(b.id, mental)


@pytest.mark.parametrize(("backlash", "casts"), [(0, True), (5, False)])
def test_it_casts_a_strong_spell_unless_the_backlash_would_fell_it(backlash, casts):
    spell = Spell("火", Constellation.RING, backlash=backlash, effect=3)
    state, _, _ = duel({"spells": (spell,)})
    assert isinstance(first_action(state), Cast) == casts


def test_it_picks_up_a_good_weapon():
    state, a, _ = duel({"weapon": Weapon("大剣", 4)})
    a.disarmed = True
    assert first_action(state) is Deed.PICK_UP


def test_it_takes_a_blow_that_no_defence_could_stop():
    state, a, b = duel({"attack": Rating(30)})
    b.free = 1
    with script(HIT, defend=by_bot(state)) as ref:
        attack(ref, state, a, b, mental=True)
    assert b.free == 1


def test_it_saves_a_defence_with_the_cheapest_card_that_is_enough():
    state, a, b = duel()
    b.free, b.hand = 1, [SEVEN, ONE, FIVE, THREE]
    with script([*HIT, 2, 2], defend=by_bot(state), boost=by_bot(state)) as ref:
        assert not attack(ref, state, a, b).success
    assert b.hand == [SEVEN, ONE, FIVE]


@pytest.mark.parametrize("sample", GAME.samples)
def test_a_sample_is_a_close_fight_of_a_few_rounds(sample):
    scenario, wins, rounds = load_scenario(sample), 0, 0
    for seed in range(100):
        state = setup(GAME, with_open_sheets(scenario))
        BotReferee(GAME, state, Random(seed)).play_out()
        wins, rounds = wins + (state.winners == ["旅人"]), rounds + state.round
    assert 30 <= wins <= 70
    assert 2 <= rounds / 100 <= 6
