from fractions import Fraction

import pytest

from gyoji.dice.rolls import rejoin
from gyoji.engine.effects import Effect
from gyoji.engine.questions import wire
from gyoji.foresight.copies import copier
from gyoji.foresight.exact import distribution, take_default
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Basic, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import Perform
from gyoji.games.taiga.rules.attack import Strike, declare, roll_attack
from gyoji.games.taiga.rules.defence import Guard, withstand
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.looking import button_odds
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
    offered,
    orders,
    reactions,
    steps,
    strike,
    total,
    use,
)
from tests.support.script import answer, scripted_match


def chances(attacker, target, *ways, boosts=(), answer=take_default, prepare=None):
    state, *_ = arena(attacker, target)
    if prepare:
        prepare(state)
    afresh = copier(state)

    def play(ref):
        copy = afresh()
        before = sum(who.hp for who in copy.fighters)
        blow = declare(ref, copy, copy.fighters[0], [copy.fighter("f2")], ways, Stat.VALOUR, boosts)
        if targets := roll_attack(ref, copy, blow):
            rejoin(ref, blow.total)
            withstand(ref, copy, blow, targets)
        return before - sum(who.hp for who in copy.fighters)

    return summary(distribution(play, answer))


def summary(damage):
    mean = sum(amount * chance for amount, chance in damage.items())
    return str(1 - damage[0]), str(mean), max(damage)


def every_die(actor, question):
    return question.options[0] if question.key == "bonus_die" else question.default()


BARE, UNARMED = {"gear": ["剣"]}, {"gear": []}
FOURS = {"valour": 4, "agility": 4}


@pytest.mark.rule("HR-13", "HR-14", "HR-15", "HR-16", "HR-19")
@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        (hero(), foe(), ("575/1296", "4151/2592", 21)),
        (hero(**FOURS), foe(**FOURS), ("575/1296", "4081/2592", 20)),
        (hero(), foe(**BARE), ("5/6", "317/72", 21)),
        (hero(**UNARMED), foe(), ("7/72", "5/18", 9)),
        (hero(**UNARMED), foe(**BARE), ("5/12", "55/36", 9)),
    ],
)
def test_reference_odds_of_a_plain_attack(attacker, target, expected):
    assert chances(attacker, target) == expected


def test_reference_odds_of_a_charge():
    assert chances(hero("突撃"), foe(), boosts=[Skill.CHARGE]) == ("1225/1296", "25795/2592", 31)


@pytest.mark.rule("HR-95")
def test_reference_odds_with_all_three_bonus_dice():
    odds = chances(hero("幻覚,念話,転移魔法"), foe(), answer=every_die)
    assert odds == ("16415/17496", "973175/93312", 39)


def test_reference_odds_with_damage_plus_and_vitals():
    def sharpen(state):
        state.fighters[0].effects[Status.DAMAGE_PLUS] = Effect(amount=2)

    odds = chances(hero("急所"), foe(), boosts=[Skill.VITALS], prepare=sharpen)
    assert odds == ("575/1296", "6451/1296", 46)


def test_reference_odds_from_off_the_field():
    assert chances(hero("射撃", row=7), foe(), Skill.SHOOT) == ("439/1296", "877/1296", 10)


def test_reference_odds_against_a_barrier():
    def shelter(state):
        use(state, state.fighters[1], Skill.BARRIER)

    assert chances(hero(), foe("結界魔法"), prepare=shelter) == ("35/36", "1871/216", 23)


def test_the_buttons_of_an_attack_and_of_its_defence_have_exact_odds():
    state, a, b = arena(hero(), foe())
    give_turn(state, a)
    match, _ = scripted_match(GAME, state, [3, 4])
    odds = button_odds(match, a.seat, wire(Strike(b.id)))
    assert sum(p for outcome, p in odds.items() if outcome.success) == Fraction(575, 1296)
    assert button_odds(match, a.seat, wire(Move(5))) == {None: 1}
    answer(match, a.seat, wire(Strike(b.id)))
    odds = button_odds(match, "gm", wire(Guard(Stat.VALOUR)))
    assert sum(p for outcome, p in odds.items() if outcome.success) == Fraction(21, 36)


@pytest.mark.rule("HR-13", "HR-66")
def test_a_critical_adds_a_die_and_can_still_be_dodged():
    state, a, b = arena(hero(), foe("回避"))
    ref = strike(state, a, b, [6, 6, 6, 3, 4], react=[Reaction(Skill.DODGE, b.id)])
    assert (total(ref, "critical_die"), b.hp, b.uses[Skill.DODGE]) == (23, 50, 0)


@pytest.mark.rule("HR-15")
def test_a_sure_hit_ignores_dodging_but_not_a_critical_defence():
    state, a, b = arena(hero(gear=["必中の弓"], agility=30), foe("回避,転移魔法"))
    strike(state, a, b, [3, 4, 6, 6], stat="機敏")
    assert b.hp == 50
    ref = strike(state, a, b, TIED, stat="機敏")
    assert reactions(ref, b) == [Skill.TELEPORT]
    assert [guard.skill for guard in offered(ref, "defend", b)] == [None, None]


@pytest.mark.rule("HR-39", "HR-40", "HR-55")
def test_multipliers_cover_the_attack_value_but_not_the_total():
    state, a, b = arena(hero("必殺技,鉄腕,突撃", gear=["名剣"]), foe(hp=99))
    ref = strike(state, a, b, TIED, boosts=["必殺技", "突撃"])
    line = next(event for event in ref.events if event.key == "attack_rolled")
    assert ref.words.say(line, "ja") == (
        "W1の攻撃 7[3,4]+(武勇5 → 鉄腕+2 → 突撃×3 → 名剣 攻撃+2 → 必殺技×2 → 名剣 達成値+1 ＝ 47)"
        " ＞ 達成値54"
    )


def test_the_option_lets_a_charge_multiply_the_weapon_too():
    state, a, b = arena(hero("突撃", gear=["名剣"]), foe(), options={"wide_multipliers": True})
    assert total(strike(state, a, b, TIED, boosts=["突撃"]), "attack_rolled") == 7 + 7 * 3 + 1


@pytest.mark.rule("HR-55")
def test_iron_arm_helps_neither_defence_nor_other_stats():
    state, a, b = arena(hero("鉄腕"), foe("鉄腕"))
    ref = strike(state, a, b, TIED, stat="機敏")
    assert (total(ref, "attack_rolled"), total(ref, "defended")) == (12, 12)


@pytest.mark.rule("HR-41", "HR-42", "HR-65")
@pytest.mark.parametrize(("dice", "damage"), [(BY_FOUR, 15), (TIED, 0)])
def test_vitals_doubles_damage_plus_but_not_extra_damage(dice, damage):
    state, a, b = arena(hero("急所", gear=["炎の剣"]), foe())
    strike(state, a, b, dice, boosts=["急所"])
    assert b.hp == 50 - damage


@pytest.mark.rule("HR-42", "HR-52")
def test_a_counter_returns_only_the_margin_and_extra_damage_still_lands():
    state, a, b = arena(hero("急所", gear=["炎の剣"]), foe("カウンター"))
    strike(state, a, b, BY_FOUR, boosts=["急所"], react=[Reaction(Skill.COUNTER, b.id)])
    assert (a.hp, b.hp) == (46, 47)


@pytest.mark.rule("HR-43", "HR-44")
def test_flavour_gear_counts_as_none():
    state, a, b = arena(hero(gear=["飾りの剣"]), foe(gear=["飾りの鎧"]))
    ref = strike(state, a, b, [6, 2])
    assert (total(ref, "attack_rolled"), total(ref, "defended")) == (11, 7)


def condition(state, who):
    card = next(card for card in GAME.view(state, "gm")[2].cards if card.id == who.id)
    return GAME.catalogue.say(card.tags[0].label, "ja")


@pytest.mark.rule("HR-45", "HR-46", "HR-47", "HR-48")
def test_poison_runs_on_below_zero_until_consciousness_goes():
    state, a, b, _ = arena(hero(gear=["毒の短剣"], agility=14), foe(hp=4), foe())
    strike(state, a, b, BY_FOUR, stat="機敏")
    assert (b.hp, orders(state, b)) == (-9, [Basic.END])
    end_round(state)
    assert (b.hp, condition(state, b)) == (-10, "行動不能")
    end_round(state)
    assert (b.hp, condition(state, b)) == (-11, "意識不明")


def test_two_blades_attacks_twice_and_a_stun_costs_a_turn():
    state, a, b, c = arena(hero("二刀流,スタン"), foe(), foe())
    strike(state, a, b, BY_FOUR * 2, boosts=["二刀流", "スタン"], second_blade=[c])
    assert (b.hp, c.hp, c.effects) == (46, 46, {})
    b.waiting = True
    assert steps(state).told("turn_lost")


def test_a_sweep_is_one_roll_against_a_whole_row():
    state, a, b, c, back = arena(hero("なぎ払い"), foe(), foe(), foe(row=2))
    strike(state, a, b, [*BY_FOUR, 3, 4], Skill.SWEEP)
    assert (b.hp, c.hp, back.hp) == (46, 48, 50)


def test_a_gms_own_skills_ride_on_an_attack_or_stand_alone():
    arts = [
        {"name": "奥の手", "timing": "攻撃時", "multiplier": 2, "total": 1, "extra": 1},
        {"name": "呪い", "check": "精神", "effect": "達成値+", "amount": -3},
    ]
    state, a, b = arena(hero(arts=arts), foe())
    act(state, a, Perform("呪い", b.id), [2, 3])
    strike(state, a, b, TIED, boosts=["art 奥の手"])
    assert (b.hp, a.art_uses) == (50 - (18 - 9) - 1, {"奥の手": 0, "呪い": 0})


@pytest.mark.rule("HR-115")
def test_the_gm_sets_durations_and_overrules_a_roll():
    state, a, b = arena(hero(), foe())
    control(state, "add_effect", who=a.id, effect="魔力付与", rounds=2)
    control(state, "overrule", who=b.id, grade="クリティカル")
    assert (total(strike(state, a, b, BY_FOUR), "attack_rolled"), b.hp) == (16, 50)
    end_round(state)
    assert a.effects[Status.ENCHANT].left == 1
    control(state, "end_effect", who=a.id, effect="魔力付与")
    assert a.effects == {}


@pytest.mark.rule("HR-42")
def test_poison_is_extra_damage_and_so_gets_past_a_counter():
    state, a, b = arena(hero(gear=["毒の短剣"]), foe("カウンター"))
    strike(state, a, b, BY_FOUR, stat="機敏", react=[Reaction(Skill.COUNTER, b.id)])
    assert (a.hp, b.hp, list(b.effects)) == (46, 50, [Status.POISON])


@pytest.mark.rule("HR-37")
def test_a_sweep_through_an_ambushs_victim_spares_those_out_of_reach_beside_them():
    state, a, victim, ready = arena(hero("なぎ払い"), foe(row=1), foe(row=1))
    victim.effects[Status.ROWLESS] = Effect()
    strike(state, a, victim, BY_FOUR, Skill.SWEEP)
    assert (victim.hp, ready.hp) == (46, 50)
