"""Each threshold and price in the rules, from both sides."""

import pytest

from gyoji.engine.story import cast, flow
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.definitions import Spell, Weapon
from gyoji.games.shinen.model.sheet import Bond, Rating, Skill
from gyoji.games.shinen.model.state import (
    BlowCall,
    CheckCall,
    DreamCall,
    SpellCall,
)
from gyoji.games.shinen.model.terms import Constellation, Deed, Edge, Verdict
from gyoji.games.shinen.rules.actions import Actions, Attack, Play
from gyoji.games.shinen.rules.attacks import (
    DODGE,
    NO_DEFENCE,
    PARRY,
    attack,
    best_defence,
    effect_value,
    price,
)
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.checks import Check, make, rating_of, spend_years
from gyoji.games.shinen.rules.damage import heal, wound
from gyoji.games.shinen.rules.dreams import gain_fate, walk_dream
from gyoji.games.shinen.rules.flow import step
from gyoji.games.shinen.rules.hands import pay
from gyoji.games.shinen.rules.magic import Cast, cast_at_once, chant
from gyoji.games.shinen.rules.rounds import end_fight, fight_on, perform, ready, start_fight
from gyoji.games.shinen.rules.scenes import see_in_and_out
from tests.games.shinen.table import (
    CAT,
    FALSEHOOD,
    FIVE,
    GUARDIAN,
    HIT,
    INITIATION,
    MOON,
    ONE,
    PURPLE_LYRE,
    THREE,
    TWO,
    WAR_MAIDEN,
    WIDE_HIT,
    duel,
    evening,
    fight,
    script,
    sheet,
)

rule = pytest.mark.rule
cases = pytest.mark.parametrize
RING = Constellation.RING


def offered(ref, key):
    """The options of the first question with that key, asked alone or in a form."""
    parts = [part for _, asked in ref.asked for part in getattr(asked, "parts", [asked])]
    return next((list(part.options) for part in parts if part.key == key), [])


def checked(state, who, dice, rating=Rating(), **answers):  # noqa: B008
    check = Check(who, "歌", rating, 12)
    with script(dice, **answers) as ref:
        make(ref, state, check)
    return check, ref


@rule("SE-01")
@cases(("years", "can"), [(2, False), (3, True), (4, True)])
def test_a_reroll_costs_its_years_and_is_had_once(years, can):
    state, a, _ = duel(reroll_years=3)
    a.years_left = years
    check, ref = checked(state, a, [1, 2] + [3, 4] * can, lifespan=["reroll"] * can)
    assert (check.total, a.years_left) == ((13, years - 3) if can else (9, years))
    assert len(ref.asked) == can


@rule("SE-01")
@cases(("years", "dice", "can"), [(1, HIT, 0), (2, HIT, 1), (3, HIT, 1), (2, [1, 1], 0)])
def test_a_bond_costs_its_years_and_saves_no_fumble(years, dice, can):
    state, a, _ = duel({"bonds": (Bond("妹", 3),)}, bond_years=2, reroll_years=9)
    a.years_left = years
    check, ref = checked(state, a, dice, lifespan=[["Bond", "妹", 3]] * can)
    assert (check.bonus, a.years_left, len(ref.asked)) == (6 + 3 * can, years - 2 * can, can)


@cases(("years", "left"), [(2, 1), (3, 0), (4, 0)])
def test_lifespan_runs_out_at_zero(years, left):
    _, a, _ = duel({"age": 47})
    with script() as ref:
        spend_years(ref, a, years, "")
    assert (a.years_left, len(ref.told("years.gone"))) == (left, not left)


@rule("SE-01")
@cases(("level", "dice", "most"), [(0, HIT, 1), (1, HIT, 1), (3, HIT, 3), (3, [1, 1], 0)])
def test_a_check_takes_as_many_cards_as_its_level_and_at_least_one(level, dice, most):
    state, a, _ = duel()
    a.hand = [ONE] * 5
    assert checked(state, a, dice, Rating(6, level))[0].most_cards == most


@rule("SE-01")
def test_a_check_adds_the_modifier_and_an_unlearnt_skill_is_three():
    state, a, _ = duel({"skills": (Skill(8, 1, name="歌"),)})
    a.modifier = -2
    assert checked(state, a, HIT)[0].total == 7 + 6 - 2
    assert rating_of(state, a, "歌").value == 8
    assert rating_of(state, a, "剣") == rating_of(state, a, "舞") == Rating(3, 0)


@cases(("verdict", "dice", "damage"), [(Verdict.SUCCESS, [1, 1], 4), (Verdict.FAILURE, [6, 6], 0)])
def test_the_gms_verdict_decides_an_attack_with_no_defence(verdict, dice, damage):
    state, a, b = duel()
    a.ruling, b.free = verdict, 1
    with script(dice) as ref:
        assert attack(ref, state, a, b, mental=True) == (bool(damage), damage)


@rule("SE-32")
@cases(("total", "hit", "wide"), [(7, 0, 0), (8, 1, 0), (16, 1, 0), (17, 1, 1), (18, 1, 1)])
def test_no_defence_counts_as_seven(total, hit, wide):
    state, a, b = duel()
    a.modifier = total - 13
    with script(HIT) as ref:
        assert attack(ref, state, a, b, mental=True).success == hit
    assert (len(ref.told("attack.edge")), len(ref.told("attack.wide_hit"))) == (wide, wide)


@rule("SE-32")
@cases(("total", "wide"), [(9, 0), (10, 1), (11, 1)])
def test_a_fumbled_defence_counts_as_zero(total, wide):
    state, a, b = duel()
    a.modifier, b.free = total - 13, 1
    with script([*HIT, 1, 1], defend=[DODGE]) as ref:
        attack(ref, state, a, b, mental=True)
    assert len(ref.told("attack.edge")) == wide


@cases(("defence", "total"), [(PARRY, 12 + 8 - 2), (DODGE, 12 + 4 - 2)])
def test_each_defence_has_its_own_rating_and_costs_one_action(defence, total):
    state, a, b = duel(second={"parry": Rating(8), "dodge": Rating(4)})
    b.free, b.prone, b.hand = 2, True, [ONE]
    with script([*HIT, 6, 6], defend=[defence]) as ref:
        attack(ref, state, a, b)
    assert (ref.told("check.rolled")[1]["total"], b.free) == (str(total), 1)
    assert ref.told("attack.parried" if defence is PARRY else "attack.dodged")
    assert len(ref.asked) == 1  # a defence that holds is offered no card


@cases(
    ("parry", "hardness", "shield", "best"),
    [(7, 1, 0, PARRY), (7, 0, 1, PARRY), (7, 0, 0, DODGE), (6, 1, 0, DODGE), (5, 1, 0, DODGE)],
)
def test_a_standing_order_takes_the_better_defence(parry, hardness, shield, best):
    values = {"parry": Rating(parry), "weapon": Weapon(hardness=hardness), "shield": shield}
    assert best_defence(duel(values)[1]) is best


@rule("SE-37")
@cases(("hardness", "left", "effect"), [(25, 1, 4), (25, 0, 1), (0, 0, 4)])
def test_a_broken_weapon_leaves_effect_one_but_a_claw_never_breaks(hardness, left, effect):
    state, a, _ = duel({"weapon": Weapon("", 4, hardness)})
    a.weapon_hardness = left
    assert effect_value(state, a) == effect


@rule("SE-21")
@cases(("shield", "left"), [(21, 1), (20, 0), (5, 0)])
def test_the_shield_wears_before_the_weapon(shield, left):
    state, a, b = duel(second={"shield": shield})
    b.free = 1
    with script([*HIT, 6, 6], defend=[PARRY]) as ref:
        attack(ref, state, a, b, card=INITIATION)
    assert (b.shield_hardness, b.weapon_hardness) == (left, 25)
    assert ref.told("gear.worn" if left else "gear.broken")


@rule("SE-32")
def test_an_option_that_would_do_nothing_is_not_offered():
    state, a, b = duel(second={"weapon": Weapon(hardness=0)})
    with script(WIDE_HIT) as ref:
        attack(ref, state, a, b, mental=True)
    assert offered(ref, "edge") == [Edge.EFFECT, Edge.KNOCK_DOWN]


@rule("SE-17")
@cases(("free", "after"), [(2, 3), (99, 99)])
def test_the_war_maidens_free_action_adds_to_those_left(free, after):
    state, a, b = duel()
    a.free = free
    with script([1, 1]) as ref:
        attack(ref, state, a, b, card=WAR_MAIDEN)
    assert a.free == after


@rule("SE-19", "SE-26")
@cases(("card", "left"), [(INITIATION, [1, 0]), (PURPLE_LYRE, [0, 0]), (FALSEHOOD, [1, 2])])
def test_only_two_cards_harm_armour(card, left):
    state, a, b = duel(second={"armour": (1, 2)})
    with script() as ref:
        land(ref, state, Blow(a, b, 0, card=card))
    assert (b.layers, len(ref.told("armour.layer_lost"))) == (left, card == INITIATION)


@rule("SE-31", "SE-16")
def test_cards_cancel_only_the_points_that_armour_still_meets():
    state, a, b = duel(second={"armour": (3,)})
    b.hand = [ONE] * 4
    with script([10, 10], cancel=[[ONE]]) as ref:
        assert land(ref, state, Blow(a, b, 3, pierces=1)) == 10 + 7
    assert ref.asked[0][1].most == 2
    assert (len(ref.told("blow.pierced")), len(ref.told("blow.absorbed"))) == (1, 1)


@rule("SE-16")
def test_pierces_beyond_the_layers_are_lost():
    state, a, b = duel(second={"armour": (3, 0, 2)})
    with script([9, 9]) as ref:
        assert land(ref, state, Blow(a, b, 2, pierces=9)) == 18


@rule("SE-16")
def test_pierces_are_spread_evenly_unless_the_attacker_says_otherwise():
    state, a, b = duel(second={"armour": (4, 5)})
    with script([9, 6]) as ref:
        assert land(ref, state, Blow(a, b, 2, pierces=2)) == (9 - 4) + (6 - 4)


def test_armour_that_absorbs_once_takes_a_hit_down_to_zero():
    state, a, b = duel(second={"armour": (5,)}, absorb_per_hit=True)
    with script([1, 2]) as ref:
        assert land(ref, state, Blow(a, b, 2)) == 0
    assert ref.told("wound.none")


@rule("SE-22")
def test_neither_the_attacker_nor_the_target_is_offered_the_guard():
    state, a, b, c, _ = fight(*(sheet(name, name) for name in "甲乙丙丁"))
    a.hand = b.hand = c.hand = [GUARDIAN]
    with script() as ref:
        land(ref, state, Blow(a, b, 1, mental=True))
    assert ([who for who, _ in ref.asked], b.mind) == ([c], 18)


@rule("SE-28")
@cases(
    ("life", "mind", "after"),
    [
        (29, 19, (1, 1, 0, 0)),
        (30, 0, (0, 20, 1, 0)),
        (29, 21, (1, 0, 1, 1)),
        (30, 20, (0, 0, 1, 0)),
        (9999, 0, (-999, 20, 1, 0)),
    ],
)
def test_zero_life_kills_and_zero_mind_stuns(life, mind, after):
    _, a, _ = duel()
    with script() as ref:
        wound(ref, a, life, mind)
    assert (a.life, a.mind, a.out, a.unconscious) == after
    assert not ref.told("wound.none")


@cases(("amount", "after"), [(0, (25, 0, True)), (3, (28, 3, False)), (99, (30, 20, False))])
def test_healing_stops_at_the_maximum_and_wakes_the_unconscious(amount, after):
    _, a, _ = duel()
    with script() as ref:
        wound(ref, a, 5, 20)
        heal(ref, a, amount, amount)
    assert (a.life, a.mind, a.out) == after


def test_one_who_is_brought_back_has_one_life_and_one_mind():
    state, a, _ = duel()
    a.out, a.life, a.mind = True, -4, 0
    state.bring_back(a)
    assert (a.out, a.life, a.mind) == (False, 1, 1)


@rule("SE-04")
@cases(("total", "told"), [(19, "seen"), (20, "abyss"), (24, "abyss"), (25, "demons")])
def test_a_dream_deepens_at_twenty_and_twenty_five(total, told):
    state, a, _ = duel()
    a.hand = [ONE, TWO, FIVE]
    with script([*HIT, THREE], theme=[[TWO, ONE]]) as ref:
        walk_dream(ref, state, a, 10, total - 16)
    dream = [event.key for event in ref.events if event.key.startswith("dream.")]
    assert (dream.count("dream.verse"), dream[-1]) == (1, f"dream.{told}")
    assert a.hand == [FIVE, THREE]


@rule("SE-04")
def test_a_dream_needs_a_card_and_takes_the_worst_if_none_is_named():
    state, a, _ = duel()
    with script() as ref:
        walk_dream(ref, state, a, 30)
    assert ref.told("dream.no_card")
    a.hand = [FIVE, TWO, THREE]
    with script(HIT) as ref:
        walk_dream(ref, state, a, 30)
    assert (a.hand, ref.told("check.cards")[0]["total"]) == ([FIVE, THREE], "15")


@rule("SE-05")
def test_the_gm_can_name_a_fate():
    state, a, _ = duel()
    with script() as ref:
        gain_fate(ref, state, a, 7, "呪い")
    assert (a.sheet.fates[0].number, ref.told("fate.gained")[0]["note"]) == (7, "呪い")


@rule("SE-27", "SE-40")
@cases(
    ("free", "named", "after", "key"),
    [
        (3, [], (1, 3), "free"),
        (2, [], (0, 3), "free"),
        (1, [], (0, 2), "both"),
        (0, [], (0, 1), "cards"),
        (2, [FIVE], (1, 2), "free"),
        (0, [FIVE], (0, 1), "cards"),
    ],
)
def test_two_actions_are_paid_with_any_mix(free, named, after, key):
    state, a, _ = duel()
    a.free, a.hand = free, [ONE, TWO, FIVE]
    assert (price(a, 2).key, sum(price(a, 2).values.values())) == (f"cost.{key}", 2)
    with script() as ref:
        pay(ref, state, a, 2, named)
    assert (a.free, len(a.hand)) == after


@rule("SE-40")
@cases("free", [0, 1, 2, 3])
def test_an_interrupt_needs_two_actions_and_can_neither_rest_nor_delay(free):
    state, a, b = duel()
    a.free = free
    plain = [Attack(b.id), Attack(b.id, True), Deed.MOVE, Deed.OTHER]
    assert list(Actions(state, a, 2)) == [*plain * (free > 1), Deed.END]


@rule("SE-40")
@cases(("free", "choice", "taken"), [(1, [], 0), (2, [Deed.END], 0), (2, [Deed.MOVE], 1)])
def test_an_interrupt_lapses_if_it_is_unpaid_or_withdrawn(free, choice, taken):
    state, _, b = duel()
    b.free, b.interrupting = free, True
    with script(interrupt=choice) as ref:
        fight_on(ref, state)
    assert (len(ref.told("interrupt.lapsed")), b.free) == (1 - taken, free - 2 * taken)
    assert (b.interrupting, len(ref.asked)) == (False, len(choice))


@rule("SE-40", "SE-05")
def test_an_extra_card_is_one_of_an_interrupts_two_actions():
    state, a, _ = duel()
    a.free, a.hand = 3, [MOON]
    with script([1] * 7) as ref:
        perform(ref, state, a, 2, Play(MOON))
    assert (a.free, a.acted) == (2, True)


@rule("SE-38", "SE-39")
def test_rest_takes_one_free_action_and_no_card_can_pay_for_it():
    state, a, _ = duel(free_actions=3)
    with script([1, 2]) as ref:
        perform(ref, state, a, 1, Deed.REST)
    assert (a.free, a.resting, a.done) == (2, True, True)
    a.free = 0
    assert Actions(state, a, 1).why_not(Deed.REST) == "barred.no_free"


@rule("SE-41")
def test_delay_is_no_active_action_and_leaves_the_turn_open():
    state, a, _ = duel()
    a.hand = [ONE]
    with script(act=[Deed.DELAY], delay=[0]) as ref:
        fight_on(ref, state)
    assert (a.acts_at, a.delayed, a.acted, a.finishing, a.done) == (0, True, False, False, False)


@rule("SE-12", "SE-38")
def test_the_berserk_do_not_rest_or_move():
    state, a, _ = duel()
    a.berserk, a.hand = True, [CAT]
    assert [deed for deed, _ in Actions(state, a, 1).barred()] == list(Deed)[2:]
    a.free = 2
    assert Deed.END in Actions(state, a, 2)


def test_a_fight_starts_at_round_one_and_its_end_clears_every_condition():
    state, a, _ = duel()
    with script() as ref:
        start_fight(ref, state)
        assert (state.round, state.fighting) == (1, True)
        a.prone = a.disarmed = a.interrupting = a.resting = a.finishing = a.delayed = True
        a.progress = 1
        end_fight(ref, state)
    assert not (a.prone or a.disarmed or a.interrupting or a.resting or a.free or a.progress)
    ready(state, a)
    assert not (a.finishing or a.delayed or state.fighting)


def test_a_side_wins_once_and_the_count_of_rounds_stops_at_999():
    state, a, b, c = fight(sheet("甲", "東"), sheet("乙", "東"), sheet("丙", "西"), round_draw=0)
    state.round, a.done, b.done, c.done = 999, True, True, True
    with script() as ref:
        fight_on(ref, state)
        c.out = True
        step(ref, state)
    assert (state.round, state.winners) == (999, ["東"])


@rule("SE-43")
def test_the_short_procedure_takes_each_rounds_backlash():
    state, a, _ = duel({"spells": (Spell("灯", RING, rounds=3, backlash=2),)})
    with script([1] * 6 + [1, 2]) as ref:
        assert cast_at_once(ref, state, a, Cast(0)) == (False, 0)
    assert a.mind == 14


@cases(("first", "second"), [(0, 1), (1, 0)])
def test_turning_to_another_spell_loses_the_progress_made(first, second):
    spells = tuple(Spell(name, RING, rounds=4, backlash=0) for name in "灯風")
    state, a, _ = duel({"spells": spells})
    a.hand = [ONE]
    with script(HIT * 4) as ref:
        for spell in (first, first, first, second):
            assert chant(ref, state, a, Cast(spell)) == (True, 0)
    assert ([each["step"] for each in ref.told("magic.round")], a.progress) == ([1, 2, 3, 1], 1)
    assert not ref.asked  # a higher total matters only in the last round


@cases(("refill", "dealt", "cards"), [(True, True, 1), (False, True, 0), (False, False, 1)])
def test_a_scene_refills_hands_and_wakes_the_unconscious(refill, dealt, cards):
    state = evening(sheet("甲", "東", hand_size=1), scene_refill=refill)
    [a] = state.fighters
    a.dealt, a.out, a.mind, a.life = dealt, True, 0, 9
    with script([ONE] * cards) as ref:
        flow.open_scene(GAME, ref, state, {"title": "朝"})
    assert (state.story.number, a.out, a.mind, a.life) == (2, False, 1, 9)
    assert (len(a.hand), a.dealt, len(ref.told("engine.scene.opened"))) == (cards, True, 1)


@cases(("fighting", "dealt", "cards"), [(False, True, 1), (True, True, 0), (True, False, 1)])
def test_coming_back_into_a_fight_refills_no_hand(fighting, dealt, cards):
    state, a, _ = duel({"hand_size": 1})
    state.story.stage, a.dealt = "fight" if fighting else "talk", dealt
    cast.send_off(state, a)
    cast.call_back(state, a)
    with script([ONE] * cards) as ref:
        see_in_and_out(ref, state)
    assert (a.out, len(a.hand)) == (False, cards)


def test_a_scene_calls_on_the_players_characters_who_stay():
    caster = {"hand_size": 0, "spells": (Spell("灯", RING),)}
    state = evening(
        sheet("甲", "東", **caster),
        sheet("乙", "東", hand_size=0),
        sheet("丙", "東", **caster),
        sheet("丁", "西", npc=True, **caster),
    )
    with script() as ref:
        flow.open_scene(GAME, ref, state, {"leave": ["丙"], "dream": True, "ritual": True})
    assert state.calls == [DreamCall("f1", 10), DreamCall("f2", 10), SpellCall("f1")]


def test_what_was_declared_is_done_in_order_by_those_still_there():
    state, a, b = duel()
    b.out = True
    blow = BlowCall(a.id, 1, True, 0)
    state.calls = [CheckCall(b.id, "歌", 9), blow, blow]
    with script() as ref:
        step(ref, state)
        step(ref, state)
        cast.send_off(state, a)
        step(ref, state)
    assert (a.mind, state.calls) == (18, [])


@rule("SE-22")
@cases(("card", "barred"), [(GUARDIAN, []), (ONE, [True])])
def test_the_guard_is_barred_to_one_without_the_card(card, barred):
    state, a, b, c = fight(*(sheet(name, name) for name in "甲乙丙"))
    c.hand = [card]
    with script() as ref:
        land(ref, state, Blow(a, b, 1, mental=True))
    question = ref.asked[0][1]
    assert [choice for choice, _ in question.barred()] == barred
    assert question.label(True).text.key == "choice.guard"


@rule("SE-40")
def test_an_offered_interrupt_is_named_and_then_nothing_goes_before_it():
    state, a, b = duel()
    a.bot, b.free = True, 2
    with script(cut_in=[True], interrupt=[Deed.MOVE]) as ref:
        fight_on(ref, state)
    assert ref.asked[0][1].label(True).text.key == "control.interrupt"
    assert (b.free, state.between_actions) == (0, False)


def test_one_who_takes_a_blow_with_no_defence_pays_nothing():
    state, a, b = duel()
    b.free = 1
    with script(HIT, defend=[NO_DEFENCE]) as ref:
        attack(ref, state, a, b, mental=True)
    assert (b.free, offered(ref, "defend")) == (1, [PARRY, DODGE, NO_DEFENCE])
