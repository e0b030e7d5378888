import pytest
from msgspec import json

from gyoji.engine.effects import Effect
from gyoji.engine.questions import wire
from gyoji.engine.referee import EndAction
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Basic, Phase, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import Do, Handle
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.orders import Move
from tests.games.taiga.arena import (
    BY_FOUR,
    TIED,
    act,
    arena,
    control,
    end_round,
    foe,
    give_turn,
    hero,
    opening,
    orders,
    steps,
    strike,
    total,
    use,
)
from tests.support.script import scripted_match


def takers(ref):
    return [told["who"] for told in ref.told("turn_began")]


@pytest.mark.rule("HR-10")
def test_turns_run_from_the_highest_initiative_and_ties_go_to_agility_then_players():
    state, *_ = opening(foe(), hero(), hero(agility=6), foe())
    assert takers(steps(state, 6, [5, 5, 4, 20])) == ["W4", "W3", "W2", "W1"]


@pytest.mark.rule("HR-11", "HR-12")
def test_among_those_who_delay_the_higher_value_acts_later():
    state, a, *_ = opening(hero(), hero(), foe())
    ref = steps(state, 7, [13, 7, 2], turn=[Basic.DELAY, Basic.DELAY])
    assert takers(ref) == ["W1", "W2", "W3", "W2", "W1"]
    assert (a.initiative, a.hp) == (-18, 50)
    assert Basic.DELAY not in orders(state, a)


@pytest.mark.rule("HR-01", "HR-72")
def test_acrobatics_before_initiative_counts_toward_it():
    state, a, _ = opening(hero("軽わざ"), foe())
    steps(state, 2, [10, 10], opening=[Do(Skill.ACROBATICS, a.id)])
    assert a.initiative == 10 + 5 * 2


@pytest.mark.rule("HR-113", "HR-114")
def test_a_shape_is_taken_and_dropped_before_initiative():
    state, a, _ = opening(hero("変身"), foe())
    steps(state, 2, [10, 10], opening=[Do(Skill.SHAPESHIFT, a.id)], shape=[Stat.AGILITY])
    assert a.initiative == 17
    state.phase = Phase.OPENING
    steps(state, 2, [10, 10], opening=[Do(Basic.UNSHIFT, a.id)])
    assert a.initiative == 15


@pytest.mark.rule("HR-02")
def test_a_tome_comes_after_initiative_and_hampers_those_without_the_skill():
    reader = foe("水中行動", gear=["剣", "旅装", "地形支配技能書（水中）"])
    state, a, b = opening(hero("軽わざ"), reader)
    ref = steps(state, 2, [10, 10], opening=[Do(Skill.ACROBATICS, a.id)], tome=[Handle(0, b.id)])
    assert [question.key for _, question in ref.asked] == ["opening", "tome"]
    assert a.initiative == 20
    ref = strike(state, a, b, TIED)
    assert (total(ref, "attack_rolled"), total(ref, "defended")) == (10, 12)


@pytest.mark.rule("HR-03", "HR-04", "HR-49", "HR-50")
@pytest.mark.parametrize(("kept", "order"), [(12, ["W2", "W1", "W3"]), (22, ["W2", "W3"])])
def test_the_downed_keep_their_initiative_and_act_if_it_is_still_to_come(kept, order):
    state, a, *_ = opening(hero("不屈"), hero(), foe())
    a.hp, a.initiative = -12, kept
    first = takers(steps(state, 3, [15, 1]))
    control(state, "at_once", a.seat, instant=f"{a.id} 不屈 {a.id}")
    assert (a.hp, a.initiative) == (25, kept)
    assert first + takers(steps(state, 2)) == order


@pytest.mark.rule("HR-05", "HR-06", "HR-07")
def test_a_turn_holds_one_action_and_one_move():
    state, a, b = opening(hero(row=5), foe())
    steps(state, 3, [20, 1], turn=[Move(4)])
    assert (a.row, a.actions, a.moves) == (4, 1, 0)
    strike(state, a, b, BY_FOUR)
    assert (a.actions, state.turn) == (0, None)


@pytest.mark.rule("HR-08")
def test_an_action_becomes_a_move_but_never_the_reverse():
    state, a, b = arena(hero(), foe())
    strike(state, a, b, TIED, then=True)
    assert orders(state, a) == [Move(5), Basic.END]
    state.turn = None
    act(state, a, Move(6))
    assert (a.row, a.actions, a.moves) == (6, 0, 0)


@pytest.mark.rule("HR-09")
def test_an_unused_move_lasts_until_the_round_ends():
    state, a, b = arena(hero(), foe())
    strike(state, a, b, TIED)
    assert (state.turn, a.moves) == (None, 1)
    end_round(state)
    assert a.moves == 0


def test_the_option_grants_rights_when_the_round_starts():
    state, a, b = opening(hero(), foe(), options={"early_rights": True})
    steps(state, 3, [1, 20])
    assert (a.actions, a.moves, b.rights) == (1, 1, 2)


@pytest.mark.rule("HR-26")
def test_a_row_move_comes_before_or_after_the_action_but_not_both():
    state, a, _ = arena(hero(row=5), foe())
    give_turn(state, a)
    a.moves = 2
    act(state, a, Move(4))
    a.actions = 0
    assert (a.moves, orders(state, a)) == (1, [Basic.END])


@pytest.mark.rule("HR-27")
def test_gale_boots_allow_move_attack_move():
    state, a, b = arena(hero(row=5, gear=["剣", "疾風の靴"]), foe())
    act(state, a, Move(4))
    strike(state, a, b, TIED, then=True)
    act(state, a, Move(5))
    assert (a.row, state.turn) == (5, None)


@pytest.mark.rule("HR-59")
def test_flurry_adds_two_turns_and_cannot_be_chained():
    state, a, b = arena(hero("連続行動,連続行動"), foe())
    use(state, a, Skill.FLURRY)
    assert Do(Skill.FLURRY, a.id) not in orders(state, a)
    for letter in "AB":
        assert state.turn.extra == letter
        strike(state, a, b, BY_FOUR)
    assert (b.hp, state.turn) == (42, None)


@pytest.mark.rule("HR-60")
def test_a_charge_in_turn_a_takes_turn_b_and_ends_there():
    state, a, b = arena(hero("連続行動,突撃"), foe())
    use(state, a, Skill.FLURRY)
    assert total(strike(state, a, b, TIED, boosts=["突撃"]), "attack_rolled") == 7 + 15
    assert (state.turn, a.effects) == (None, {})


@pytest.mark.rule("HR-61")
def test_a_charge_in_turn_b_lasts_the_round_and_takes_the_next_turn():
    state, a, b = arena(hero("連続行動,突撃"), foe())
    use(state, a, Skill.FLURRY)
    strike(state, a, b, TIED)
    strike(state, a, b, TIED, boosts=["突撃"])
    assert total(strike(state, b, a, TIED), "defended") == 7 + 15
    end_round(state)
    assert Status.CHARGE not in a.effects
    state.phase = Phase.OPENING
    assert takers(steps(state, 4, [20, 1])) == ["W2"]


@pytest.mark.rule("HR-34", "HR-35")
def test_ambushers_add_ten_to_initiative_in_the_first_round_only():
    state, a, b = opening(hero(), foe(), ambush="foes")
    steps(state, 2, [7, 7])
    assert (a.initiative, b.initiative) == (12, 22)
    steps(state, 5, [7, 7])
    assert (state.round, b.initiative) == (2, 12)


@pytest.mark.rule("HR-36")
def test_those_below_an_ambusher_roll_one_die_against_them():
    state, slow, quick, b = opening(hero(), hero(), foe(), ambush="foes")
    steps(state, 2, [1, 12, 2])
    assert total(strike(state, b, slow, [3, 4, 6]), "defended") == 11
    assert total(strike(state, slow, b, [6, 3, 4]), "attack_rolled") == 11
    assert total(strike(state, b, quick, TIED), "defended") == 12


@pytest.mark.rule("HR-37")
def test_a_victim_of_an_ambush_is_open_from_anywhere_until_their_turn():
    state, a, b = opening(hero(row=6), foe(row=1), ambush="foes")
    steps(state, 2, [1, 1])
    assert Strike(a.id) in orders(state, b)
    state.turn = None
    steps(state, 2)
    assert Strike(a.id) not in orders(state, b)


@pytest.mark.rule("HR-38")
@pytest.mark.parametrize(
    ("dice", "ambushers"), [([4, 5, 3, 4], "foes"), ([4, 4, 3, 4], ""), ([1, 1, 3, 4], "heroes")]
)
def test_spells_cast_beforehand_can_spoil_or_reverse_an_ambush(dice, ambushers):
    state, _, b = opening(hero(), foe(), ambush="foes")
    b.effects[Status.ENCHANT] = Effect()
    steps(state, 1, dice)
    assert state.ambushers == ambushers


def test_the_gm_can_rule_an_ambush_once_the_round_has_begun():
    state, _, b = opening(hero(), foe())
    steps(state, 2, [7, 7])
    with pytest.raises(EndAction):
        control(state, "ambush", side="foes")
    steps(state, 2, [7, 7])
    assert (state.round, b.initiative) == (1, 22)


def test_the_log_says_when_an_ambush_costs_a_die():
    state, a, b = opening(hero(), foe(), ambush="foes")
    steps(state, 2, [1, 2])
    assert strike(state, b, a, [3, 4, 6]).told("surprised") == [{"who": a.name}]


@pytest.mark.rule("HR-04", "HR-49")
@pytest.mark.parametrize(("rises", "order"), [(True, ["W2", "W1"]), (False, ["W2", "W3"])])
def test_grit_is_offered_when_the_kept_count_comes_up(rises, order):
    state, a, *_ = opening(hero("不屈"), hero(), foe())
    a.hp, a.initiative = 0, 12
    assert takers(steps(state, 4, [15, 1], grit=[rises])) == order


@pytest.mark.rule("HR-03", "HR-50")
@pytest.mark.parametrize("steps_before", [0, 1])
def test_one_who_rises_between_rounds_keeps_their_initiative_for_one_round(steps_before):
    state, a, *_ = arena(hero("不屈"), hero(), foe())
    a.hp, a.initiative = 0, 24
    steps(state, 1 + steps_before)
    control(state, "at_once", a.seat, instant=f"{a.id} 不屈 {a.id}")
    steps(state, 2 - steps_before, [1, 1])
    assert a.initiative == 24
    steps(state, 6, [1, 1, 1])
    assert a.initiative == 6


@pytest.mark.parametrize(
    ("skill", "key", "back"),
    [
        (Skill.BLAST, "targets", []),
        (Skill.BARRIER, "barrier_row", None),
        (Skill.TELEPORT, "teleport_row", None),
        (Skill.ILLUSION, "illusion", None),
        (Skill.SHAPESHIFT, "shape", None),
        (Skill.ITEM_BAG, "item_bag", None),
        (Skill.INTIMIDATE, "sway_stat", None),
        (Skill.PERFORM, "sway_stat", None),
    ],
)
def test_backing_out_of_a_choice_costs_nothing_and_shows_nothing(skill, key, back):
    state, a, *_ = arena(hero(skill.value, money=999, hidden=True), hero(row=5), foe(), foe())
    order = next(o for o in orders(state, a) if skill in getattr(o, "ways", wire(o)))
    before = json.encode(state)
    ref = act(state, a, order, **{key: [back]})
    assert (json.encode(state), ref.events) == (before, [])


def test_the_box_for_moving_after_the_action_says_what_it_does():
    state, a, _ = arena(hero(), foe())
    give_turn(state, a)
    match, _ = scripted_match(GAME, state)
    assert match.say(match.prompts(a.seat)[0].fields[-1].title) == "行動のあとに移動する"
