from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model import cards
from gyoji.games.shinen.model.terms import Deed
from gyoji.games.shinen.rules.actions import Actions, Attack, Play
from gyoji.games.shinen.rules.attacks import DODGE, NO_DEFENCE, PARRY, attack
from gyoji.games.shinen.rules.damage import heal, wound
from gyoji.games.shinen.rules.hands import draw, refill
from gyoji.games.shinen.rules.rounds import end_fight, fight_on, perform
from tests.games.shinen.table import (
    CAT,
    DECK,
    DRAGON_KING,
    DREAM_DEMON,
    FALSEHOOD,
    GUARDIAN,
    HIT,
    INITIATION,
    MADNESS,
    MOON,
    ONE,
    PURPLE_LYRE,
    THREE,
    TWO,
    WAR_MAIDEN,
    duel,
    fight,
    script,
    sheet,
)

rule = pytest.mark.rule


def hands_drawn(count, dealt=True, **options):
    def play(ref):
        state, a, _ = duel(**options)
        a.dealt = dealt
        draw(ref, state, a, count)
        return tuple(a.hand)

    return distribution(play)


@rule("SE-02")
def test_a_draw_is_any_of_100_cards_or_by_option_any_colour_and_constellation():
    assert set(hands_drawn(1).values()) == {Fraction(1, 100)}
    plain = hands_drawn(1, only_91_cards=True)
    assert set(plain.values()) == {Fraction(1, 91)}
    assert len({(cards.colour(card), cards.constellation(card)) for (card,) in plain}) == 7 * 13


def test_cards_have_their_names_and_numbers():
    names = [GAME.catalogue.say(cards.card_name(card), "ja") for card in (1, 4, 14, 91)]
    assert names == ["白の黒剣", "赤の戦車", "紫の黒剣", "紫の八弦琴"]
    assert DECK.number[91:] == (7, 8, 8, 8, 0, 7, 0, 9, 10, 8)


@rule("SE-03")
def test_the_same_card_can_come_twice():
    assert hands_drawn(2)[TWO, TWO] == Fraction(1, 100) ** 2


@rule("SE-05", "SE-06")
def test_the_moon_gives_a_fate_and_a_full_hand_for_no_action():
    state, a, _ = duel()
    a.hand = [MOON, ONE]
    with script([40, 2, 3, 4, 5, 6]) as ref:
        perform(ref, state, a, 1, Play(MOON))
    assert ([fate.number for fate in a.sheet.fates], a.hand, a.free) == (
        [40],
        [1, 2, 3, 4, 5, 6],
        1,
    )


@rule("SE-07", "SE-08")
def test_madness_empties_the_hand_as_it_is_drawn_and_the_draws_owed_go_on():
    state, a, _ = duel()
    a.hand = [ONE, TWO]
    with script([10, MADNESS, 11]) as ref:
        draw(ref, state, a, 3)
    assert a.hand == [11]


def test_an_option_keeps_madness_out_of_the_first_deal_only():
    assert () in hands_drawn(1, dealt=False)
    assert () not in hands_drawn(1, dealt=False, madness_in_first_deal=False)
    assert () in hands_drawn(1, dealt=True, madness_in_first_deal=False)


def test_draws_stop_at_six():
    state, a, _ = duel()
    a.hand = [ONE] * 5
    with script([2]) as ref:
        draw(ref, state, a, 2)
        refill(ref, state, a)
    assert len(a.hand) == 6


@rule("SE-09", "SE-10")
def test_the_dream_demon_steals_two_cards_even_from_one_who_dodges():
    state, a, b = duel()
    b.hand, b.free = [ONE, TWO, THREE], 1
    with script([*HIT, 6, 6, 3, 1], defend=[DODGE]) as ref:
        assert not attack(ref, state, a, b, card=DREAM_DEMON).success
    assert (a.hand, b.hand) == ([THREE, ONE], [TWO])


def test_a_thief_discards_down_to_six():
    state, a, b = duel()
    a.hand, b.hand = [ONE] * 5, [TWO, THREE]
    with script([1, 1, 1], discard=[[TWO]]) as ref:
        attack(ref, state, a, b, card=DREAM_DEMON)
    assert a.hand == [ONE] * 5 + [THREE]


@rule("SE-11", "SE-12")
def test_the_dragon_king_leaves_nothing_but_attacks():
    state, a, b = duel()
    a.hand = [DRAGON_KING, MOON]
    with script() as ref:
        perform(ref, state, a, 1, Play(DRAGON_KING))
    assert a.berserk
    assert list(Actions(state, a, 1)) == [Attack(b.id), Attack(b.id, mental=True)]
    a.free = 0
    assert Deed.END in Actions(state, a, 1)


@rule("SE-12")
def test_the_berserk_cannot_end_a_turn_without_attacking():
    state, a, _ = duel()
    a.berserk, a.free, a.hand = True, 0, [ONE]
    assert Deed.END not in Actions(state, a, 1)


@rule("SE-12", "SE-36", "SE-37")
@pytest.mark.parametrize("deed", [Deed.STAND, Deed.PICK_UP])
def test_the_berserk_stand_up_or_pick_up_for_one_action_and_still_owe_an_attack(deed):
    state, a, _ = duel()
    a.berserk = a.prone = a.disarmed = True
    a.hand = [ONE]
    assert deed in Actions(state, a, 1)
    with script() as ref:
        perform(ref, state, a, 1, deed)
    assert (a.prone, a.disarmed) == (deed is Deed.PICK_UP, deed is Deed.STAND)
    assert (a.free, a.hand) == (0, [ONE])
    assert Deed.END not in Actions(state, a, 1)


def test_an_option_denies_the_berserk_any_defence():
    state, a, b = duel(berserk_defends=False)
    b.berserk, b.free = True, 1
    with script([*HIT, 1, 1]) as ref:
        attack(ref, state, a, b)
    assert not ref.asked


@rule("SE-13")
def test_the_berserk_draw_one_more_each_round():
    state, a, b = duel()
    a.berserk = a.done = b.done = True
    with script([1, 2, 3]) as ref:
        fight_on(ref, state)
    assert (a.hand, b.hand, state.round) == ([1, 2], [3], 2)


@rule("SE-14", "SE-15")
@pytest.mark.parametrize(("healing", "dies"), [(0, True), (5, True), (6, False)])
def test_the_berserk_die_only_when_it_ends_with_no_life(healing, dies):
    state, a, _ = duel()
    a.berserk = True
    with script() as ref:
        wound(ref, a, life=35)
        assert (a.life, a.out) == (-5, False)
        heal(ref, a, healing, 0)
        end_fight(ref, state)
    assert (a.berserk, a.out) == (False, dies)


def test_berserk_ends_at_no_mind():
    _, a, _ = duel()
    a.berserk, a.life = True, 0
    with script() as ref:
        wound(ref, a, mind=20)
    assert ref.told("wound.died")


@rule("SE-16")
def test_the_war_maiden_pierces_with_two_points():
    state, a, b = duel(second={"armour": (5,)})
    with script([*HIT, 4, 4]) as ref:
        assert attack(ref, state, a, b, card=WAR_MAIDEN).damage == 8


@rule("SE-17")
def test_the_war_maiden_gives_a_free_action_even_on_a_miss():
    state, a, b = duel()
    a.hand = [WAR_MAIDEN]
    with script([1, 1]) as ref:
        perform(ref, state, a, 1, Attack(b.id, card=WAR_MAIDEN))
    assert (a.free, a.hand) == (1, [])


@rule("SE-18")
def test_the_cat_walks_a_dream_at_plus_ten():
    state, a, _ = duel()
    a.hand = [CAT]
    with script([1, 2, 7]) as ref:
        perform(ref, state, a, 1, Play(CAT))
    assert ref.told("check.rolled")[0]["total"] == str(3 + 6 + 10)
    assert a.hand == [7]


@rule("SE-19", "SE-20")
@pytest.mark.parametrize(("armour", "left", "damage"), [(5, 3, 4), (2, 0, 10), (1, 0, 10)])
def test_initiation_wears_armour_before_the_damage(armour, left, damage):
    state, a, b = duel(second={"armour": (armour,)})
    with script([*HIT, 5, 5]) as ref:
        assert attack(ref, state, a, b, card=INITIATION).damage == damage
    assert b.layers == [left]
    assert bool(ref.told("armour.destroyed")) == (not left)


@rule("SE-21", "SE-25")
@pytest.mark.parametrize(
    ("card", "defence", "hardness"),
    [(INITIATION, PARRY, 5), (PURPLE_LYRE, PARRY, 0), (PURPLE_LYRE, DODGE, 25)],
)
def test_a_parry_stops_the_blow_at_the_weapons_cost(card, defence, hardness):
    state, a, b = duel(second={"armour": (3,)})
    b.free = 1
    with script([*HIT, 6, 6], defend=[defence]) as ref:
        attack(ref, state, a, b, card=card)
    assert (b.weapon_hardness, b.life, b.layers) == (hardness, 30, [3])


@rule("SE-22")
def test_the_guardian_takes_the_whole_blow_on_their_own_armour():
    state, a, b, c = fight(sheet("甲", "東"), sheet("乙", "西"), sheet("丙", "北", armour=(2,)))
    c.hand = [GUARDIAN]
    with script([*HIT, 6, 6], defend=[NO_DEFENCE], guard=[True]) as ref:
        attack(ref, state, a, b)
    assert (b.life, c.life, c.hand, c.free) == (30, 22, [], 1)


@rule("SE-23")
def test_falsehood_adds_twenty_to_a_mental_attack():
    state, a, b = duel(second={"max_mind": 30})
    with script(HIT) as ref:
        attack(ref, state, a, b, mental=True, card=FALSEHOOD)
    assert (b.mind, b.life) == (30 - 4 - 20, 30)


@rule("SE-24", "SE-26")
def test_the_lyre_breaks_all_armour_and_adds_fifty():
    state, a, b = duel(second={"armour": (5, 2), "max_life": 99})
    b.hand = [ONE]
    with script([*HIT, 1, 2], defend=[NO_DEFENCE], cancel=[]) as ref:
        attack(ref, state, a, b, card=PURPLE_LYRE)
    assert (b.life, b.layers) == (99 - 53, [0, 0])
    assert [question.key for _, question in ref.asked] == ["defend"]


@rule("SE-29")
def test_a_damage_card_goes_only_with_its_own_kind_of_attack():
    state, a, b = duel()
    a.hand = [FALSEHOOD, PURPLE_LYRE]
    with_cards = [each for each in Actions(state, a, 1) if isinstance(each, Attack) and each.card]
    assert with_cards == [Attack(b.id, False, PURPLE_LYRE), Attack(b.id, True, FALSEHOOD)]
    a.free, a.hand = 0, [FALSEHOOD]
    assert Attack(b.id, True, FALSEHOOD) not in Actions(state, a, 1)
