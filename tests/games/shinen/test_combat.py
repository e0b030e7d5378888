import pytest

from gyoji import GyojiError
from gyoji.games.shinen.model.definitions import Weapon
from gyoji.games.shinen.model.sheet import Rating
from gyoji.games.shinen.model.terms import Deed, Edge
from gyoji.games.shinen.rules.actions import Actions
from gyoji.games.shinen.rules.attacks import DODGE, NO_DEFENCE, attack
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.rounds import fight_on, perform
from tests.games.looking import awaited
from tests.games.shinen.table import (
    FIVE,
    HIT,
    ONE,
    SEVEN,
    THREE,
    TWO,
    WIDE_HIT,
    choose,
    duel,
    fight,
    live,
    now,
    script,
    sheet,
)
from tests.support.script import answer

rule = pytest.mark.rule


@rule("SE-27")
@pytest.mark.parametrize(
    ("free", "offered", "after"),
    [(1, [], (0, [FIVE, TWO])), (0, [], (0, [FIVE])), (1, [FIVE], (1, [TWO]))],
)
def test_a_card_buys_an_action(free, offered, after):
    state, a, _ = duel()
    a.free, a.hand = free, [FIVE, TWO]
    with script() as ref:
        perform(ref, state, a, 1, Deed.MOVE, offered)
    assert (a.free, a.hand) == after


@rule("SE-28", "SE-29", "SE-30")
def test_each_point_is_a_d10_of_life_less_armour_or_two_of_mind():
    state, a, b = duel(second={"armour": (3,)})
    with script([*HIT, 2, 9]) as ref:
        attack(ref, state, a, b)
    assert (b.life, b.mind) == (24, 20)
    with script(HIT) as ref:
        attack(ref, state, a, b, mental=True)
    assert (b.life, b.mind) == (24, 16)


@pytest.mark.parametrize(("pierces", "damage"), [(0, 2 + 9 - 5), (1, 2 + 9 - 3 - 2)])
def test_an_option_absorbs_once_a_hit(pierces, damage):
    state, a, b = duel(second={"armour": (3, 2)}, absorb_per_hit=True)
    with script([9, 2]) as ref:
        assert land(ref, state, Blow(a, b, 2, pierces=pierces)) == damage


@rule("SE-31")
def test_the_armoured_cancel_a_point_for_each_card():
    state, a, b = duel(second={"armour": (1,)})
    b.hand = [ONE, TWO, THREE]
    with script([10], cancel=[[ONE, TWO]]) as ref:
        assert land(ref, state, Blow(a, b, 3)) == 9
    assert b.hand == [THREE]


@rule("SE-31")
@pytest.mark.parametrize(("armour", "pierces"), [((), 0), ((3,), 1)])
def test_nothing_cancels_a_point_that_meets_no_armour(armour, pierces):
    state, a, b = duel(second={"armour": armour})
    b.hand = [ONE]
    with script([10]) as ref:
        assert land(ref, state, Blow(a, b, 1, pierces=pierces)) == 10
    assert not ref.asked


@pytest.mark.parametrize(("dodge", "hit"), [([3, 4], False), ([3, 3], True)])
def test_a_tie_goes_to_the_defender(dodge, hit):
    state, a, b = duel()
    b.free = 1
    with script([*HIT, *dodge], defend=[DODGE]) as ref:
        assert attack(ref, state, a, b, mental=True).success == hit
    assert b.free == 0


@rule("SE-32")
@pytest.mark.parametrize(
    ("card", "dodge", "wide"), [(SEVEN, [1, 3], True), (SEVEN, [2, 3], False), (ONE, [1, 1], True)]
)
def test_a_hit_by_ten_takes_one_option(card, dodge, wide):
    state, a, b = duel()
    a.hand, b.free = [card], 1
    with script([*HIT, *dodge], boost=[[card]], defend=[DODGE]) as ref:
        attack(ref, state, a, b, mental=True)
    assert len(ref.told("attack.edge")) == wide


@rule("SE-32")
@pytest.mark.parametrize(("dice", "wide"), [([3, 3], False), ([3, 4], True), ([5, 5], True)])
def test_a_hit_by_ten_is_measured_from_the_defence_however_low(dice, wide):
    state, a, b = duel(second={"dodge": Rating(0)})
    b.free = 1
    with script([*dice, 1, 2], defend=[DODGE]) as ref:  # 12, 13 or 16 against 3
        attack(ref, state, a, b, mental=True)
    assert len(ref.told("attack.edge")) == wide


def wide_hit(edge, dice, hand=(), armour=(), **answers):
    state, a, b = duel(second={"armour": armour})
    b.hand = list(hand)
    with script([*WIDE_HIT, *dice], edge=[edge], **answers) as ref:
        attack(ref, state, a, b)
    return state, a, b


@rule("SE-33")
def test_one_more_point_of_effect():
    assert wide_hit(Edge.EFFECT, [1, 2, 3])[2].life == 24


@rule("SE-34")
def test_one_point_ignores_one_layer():
    assert wide_hit(Edge.PIERCE, [8, 8], armour=(2, 5))[2].life == 30 - (8 - 2) - (8 - 7)


@rule("SE-35")
def test_the_victim_discards_a_card_of_their_choice():
    _, _, b = wide_hit(Edge.DISCARD, [1, 1], [ONE, TWO], defend=[NO_DEFENCE], discard=[[TWO]])
    assert b.hand == [ONE]


@rule("SE-36")
def test_knocked_down_unless_physique_makes_twelve():
    assert not wide_hit(Edge.KNOCK_DOWN, [1, 1, 3, 4])[2].prone
    state, a, b = wide_hit(Edge.KNOCK_DOWN, [1, 1, 3, 3])
    b.free = 1
    assert Deed.MOVE not in Actions(state, b, 1)
    with script([1, 2]) as ref:
        assert not attack(ref, state, b, a).success  # 3 + 6 - 2
        perform(ref, state, b, 1, Deed.STAND)
    assert (b.prone, b.free) == (False, 0)


@rule("SE-37")
def test_disarmed_unless_reflex_makes_twelve():
    assert not wide_hit(Edge.DISARM, [1, 1, 3, 4])[2].disarmed
    state, a, b = wide_hit(Edge.DISARM, [1, 1, 3, 3])
    a.free, b.free = 0, 1
    with script([*HIT, 7]) as ref:
        assert attack(ref, state, b, a).damage == 7  # a fist: one die
        perform(ref, state, b, 1, Deed.PICK_UP)
    assert (b.disarmed, b.free) == (False, 0)


@rule("SE-36", "SE-37")
@pytest.mark.parametrize(("edge", "stat"), [(Edge.KNOCK_DOWN, "physique"), (Edge.DISARM, "reflex")])
def test_each_option_is_resisted_by_its_own_stat(edge, stat):
    state, a, b = duel(second={stat: 9})
    with script([1, 2]) as ref:
        land(ref, state, Blow(a, b, 0, edge=edge))
    assert not (b.prone or b.disarmed)


def test_a_parry_needs_a_weapon_or_a_shield():
    state, _, b = duel(second={"weapon": Weapon(hardness=0)})
    b.free = 1
    match = live(state, HIT)
    choose(match, "p1", "攻撃 → 乙")
    with pytest.raises(GyojiError, match="weapon or a shield"):
        answer(match, "p2", "防御")


@rule("SE-38", "SE-39")
def test_rest_draws_two_and_leaves_only_passive_actions():
    state, _, b = duel()
    b.free = 1
    match = live(state, [ONE, TWO, *HIT])
    choose(match, "p1", "休息")
    assert (now(match, "f1").hand, now(match, "f1").free) == ([ONE, TWO], 0)
    match.control("p1", "interrupt")
    assert awaited(match) == [("f2", "act")]
    choose(match, "p2", "攻撃 → 甲")
    assert awaited(match) == [("f1", "defend")]


def test_no_rest_after_acting():
    state, a, _ = duel()
    assert Deed.REST in Actions(state, a, 1)
    a.acted = True
    assert Deed.REST not in Actions(state, a, 1)


@rule("SE-40")
def test_an_interrupt_goes_first_for_two_actions():
    state, _, b = duel()
    b.free, b.hand = 1, [ONE, TWO]
    match = live(state)
    match.control("p2", "interrupt")
    assert awaited(match) == [("f2", "interrupt")]
    choose(match, "p2", "移動")
    assert (now(match, "f2").free, now(match, "f2").hand) == (0, [TWO])
    assert awaited(match) == [("f1", "act")]
    with pytest.raises(GyojiError, match=r"costs 2 actions.*can pay 1"):
        match.control("p2", "interrupt")


def test_an_interrupt_waits_for_the_attack_in_hand():
    state, a, b = duel()
    a.hand, b.hand = [ONE], [ONE, TWO]
    match = live(state, HIT)
    choose(match, "p1", "精神攻撃 → 乙")
    match.control("p2", "interrupt")
    answer(match, "p1", [])
    choose(match, "p2", "受ける")
    assert awaited(match) == [("f2", "interrupt")]


@rule("SE-41")
@pytest.mark.parametrize(("count", "next_up"), [(9, "f1"), (8, "f2"), (0, "f2")])
def test_delay_costs_an_action_and_acts_after_others_on_that_count(count, next_up):
    state, a, b = duel()
    a.hand, b.free = [ONE], 1
    match = live(state)
    choose(match, "p1", "遅延")
    with pytest.raises(GyojiError):
        answer(match, "p1", 10)
    answer(match, "p1", count)
    assert (now(match, "f1").free, awaited(match)) == (0, [(next_up, "act")])


def test_turns_go_by_action_value_then_reflex_then_players():
    state, *_ = fight(
        sheet("敵", "西", npc=True),
        sheet("並", "東"),
        sheet("敏", "東", reflex=6),
        sheet("速", "西", action_value=9, reflex=1),
    )
    with script() as ref:
        for _ in state.fighters:
            fight_on(ref, state)
    assert [who.name for who, _ in ref.asked] == ["速", "敏", "並", "敵"]


@rule("SE-31")
@pytest.mark.parametrize(("brace", "life"), [([], 30 - 3 - 3), ([TWO], 30 - 3)])
def test_a_plain_attack_on_armour_costs_each_side_two_answers(brace, life):
    state, a, b = duel(second={"armour": (2,)})
    a.hand, b.hand = [ONE, TWO], [ONE, TWO, THREE]
    match = live(state, [*HIT, 1, 2, 5, 5])
    choose(match, "p1", "攻撃 → 乙")
    answer(match, "p1", [])
    choose(match, "p2", "回避")
    answer(match, "p2", {"brace": brace})
    assert now(match, "f2").life == life
    while match.expire():
        pass
    assert awaited(match) == [("f2", "act")]


def test_a_card_added_to_a_defence_cannot_also_cancel():
    state, a, b = duel(second={"armour": (2,)})
    b.free, b.hand = 1, [ONE]
    with script([*HIT, 1, 2, 5, 5], boost=[{"boost": [ONE], "brace": [ONE]}]) as ref:
        assert attack(ref, state, a, b).damage == 6


def test_after_a_hit_by_ten_the_target_cancels_knowing_the_option():
    state, a, b = duel(second={"armour": (2,)})
    b.free, b.hand = 1, [ONE, TWO, THREE]
    with script([6, 6, 1, 1], edge=[Edge.EFFECT], cancel=[[ONE, TWO, THREE]]) as ref:
        assert attack(ref, state, a, b).damage == 0


def test_one_who_adds_nothing_by_standing_order_can_still_cancel():
    state, _, b = duel(second={"armour": (2,)})
    b.free, b.hand, b.orders = 1, [ONE], ["plain", "defend"]
    match = live(state, [*HIT, 1, 2])
    choose(match, "p1", "攻撃 → 乙")
    assert awaited(match) == [("f2", "cancel")]


@rule("SE-27")
@pytest.mark.parametrize("going_on", [False, True])
def test_no_countdown_hurries_one_who_said_that_they_go_on(going_on):
    state, a, _ = duel()
    a.hand = [ONE, TWO]
    match = live(state)
    answer(match, "p1", {"act": "移動", "going_on": going_on})
    assert match.prompts("p1")[0].countdown != going_on
    choose(match, "p1", "移動")
    assert now(match, "f1").hand == [TWO]


@rule("SE-16")
@pytest.mark.parametrize(("way", "damage"), [([2, 0], 9 + 0), ([1, 1], (9 - 4) + (6 - 4))])
def test_the_attacker_shares_out_the_pierces(way, damage):
    state, a, b = duel(second={"armour": (4, 5)})
    with script([9, 6], aim=[way]) as ref:
        assert land(ref, state, Blow(a, b, 2, pierces=2)) == damage
    assert [who for who, _ in ref.asked] == [a]


@rule("SE-40")
@pytest.mark.parametrize("reply", [True, None, "control"])
def test_a_player_can_interrupt_a_bot_that_acts_first(reply):
    state, a, b = duel()
    a.bot, a.hand, b.free, b.hand = True, [ONE] * 6, 1, [ONE]
    match = live(state, HIT)
    assert match.prompts("p2")[0].countdown
    if reply == "control":
        match.control("p2", "interrupt")
    else:
        answer(match, "p2", reply)
    assert awaited(match) == [("f2", "interrupt" if reply else "defend")]


@pytest.mark.parametrize(("life", "next_up"), [(30, "act"), (5, "defend")])
def test_a_bot_interrupts_when_the_next_blow_may_be_its_last(life, next_up):
    state, _, b = duel()
    b.bot, b.life, b.free, b.hand = True, life, 1, [ONE]
    assert awaited(live(state, HIT)) == [("f1", next_up)]
