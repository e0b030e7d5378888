import pytest

from gyoji.engine.questions import wire
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Basic, Phase, Skill, Stat, Status
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.defence import Guard
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.taiga.arena import (
    BY_FOUR,
    LOSES,
    TIED,
    act,
    arena,
    control,
    foe,
    give_turn,
    hero,
    offered,
    reactions,
    steps,
    strike,
    total,
    use,
)
from tests.support.play import open_prompts
from tests.support.script import answer, scripted_match


def cover(ally):
    return Reaction(Skill.SACRIFICE, ally.id)


@pytest.mark.rule("HR-17")
def test_a_fumbler_uses_no_skill_for_themselves_or_for_others():
    state, a, b, c = arena(hero("なぎ払い"), foe("回避,カウンター,幻覚,自己犠牲"), foe())
    ref = strike(state, a, b, [4, 5, 1, 1, 2, 3], Skill.SWEEP)
    assert (reactions(ref, b), b.hp, c.hp) == ([], 50 - (14 - 2), 46)


@pytest.mark.rule("HR-18")
@pytest.mark.parametrize(("dice", "margin"), [([6, 6, 1, 3, 4], 6), ([3, 4, 1, 1], 10)])
def test_a_third_party_answers_a_critical_or_a_fumble(dice, margin):
    state, a, b, guard = arena(hero(), foe(), foe("自己犠牲", gear=["盾"]))
    strike(state, a, b, dice, react=[Reaction(Basic.RAISE_SHIELD, b.id), cover(b)])
    assert (b.hp, guard.hp) == (50, 50 - (margin - 2))
    assert reactions(strike(state, a, b, dice), guard) == [Skill.SACRIFICE]


@pytest.mark.rule("HR-49", "HR-51")
def test_grit_leads_straight_into_a_sacrifice_on_an_enemys_turn():
    state, a, b, guard = arena(hero(), foe(), foe("不屈,自己犠牲"))
    guard.hp = -3
    strike(state, a, b, BY_FOUR, react=[Reaction(Skill.GRIT, b.id)])
    assert (b.hp, guard.hp) == (50, 25 - 4)


@pytest.mark.rule("HR-49")
def test_grit_is_offered_on_falling_and_before_the_fight_is_lost():
    state, a, b, c = arena(hero(), foe("不屈", hp=3), foe("不屈", hp=3))
    strike(state, a, b, BY_FOUR, grit=[False])
    strike(state, a, c, BY_FOUR)
    steps(state, grit=[True])
    assert (b.hp, state.over) == (2, False)


@pytest.mark.rule("HR-53")
@pytest.mark.parametrize(
    "move",
    [
        lambda state, who: act(state, who, Move(5)),
        lambda state, who: use(state, who, Skill.RIDE),
        lambda state, who: use(state, who, Skill.FLIGHT),
        lambda state, who: use(state, who, Skill.TELEPORT, teleport_row=[5]),
        lambda state, who: control(state, "place", who=who.id, row=5),
    ],
)
def test_iron_wall_ends_on_any_move(move):
    state, a, _ = arena(hero("鉄壁,騎乗,飛行,転移魔法"), foe())
    use(state, a, Skill.IRON_WALL)
    assert Status.IRON_WALL in a.effects
    move(state, a)
    assert Status.IRON_WALL not in a.effects


@pytest.mark.rule("HR-54")
def test_iron_wall_covers_the_base_stat_and_armour_but_not_magic():
    state, a, b = arena(hero("鉄壁,魔力盾", gear=["鎖帷子"]), foe())
    use(state, a, Skill.IRON_WALL)
    use(state, a, Skill.MAGIC_SHIELD)
    assert total(strike(state, b, a, TIED), "defended") == 7 + (5 + 1) * 2 + 2


@pytest.mark.rule("HR-56", "HR-57")
def test_cover_across_rows_costs_a_move_for_each_row():
    state, a, b, guard = arena(hero(), foe(), foe("自己犠牲,自己犠牲", row=1))
    guard.moves = 1
    assert reactions(strike(state, a, b, BY_FOUR), guard) == []
    guard.moves = 2
    strike(state, a, b, BY_FOUR, react=[cover(b)])
    assert (guard.hp, guard.moves, guard.row, guard.uses[Skill.SACRIFICE]) == (46, 0, 1, 1)
    assert reactions(strike(state, a, b, BY_FOUR), guard) == []


@pytest.mark.rule("HR-58")
@pytest.mark.parametrize(("spends", "again"), [(False, [Skill.SACRIFICE]), (True, [])])
def test_cover_in_ones_own_row_is_unlimited_unless_the_option_says_not(spends, again):
    state, a, b, guard = arena(hero(), foe(), foe("自己犠牲"), options={"cover_spends_use": spends})
    strike(state, a, b, BY_FOUR, react=[cover(b)])
    assert reactions(strike(state, a, b, BY_FOUR), guard) == again


@pytest.mark.rule("HR-111", "HR-112")
def test_only_one_who_can_fly_covers_a_flier_and_it_costs_a_move():
    state, a, b, walker, winged = arena(
        hero(), foe(flying=True), foe("自己犠牲"), foe("自己犠牲,飛行")
    )
    walker.moves = winged.moves = 1
    ref = strike(state, a, b, BY_FOUR, react=[cover(b)])
    assert (reactions(ref, walker), winged.hp, winged.moves) == ([], 46, 0)


@pytest.mark.rule("HR-72", "HR-113")
@pytest.mark.parametrize(("skill", "value"), [(Skill.ACROBATICS, 10), (Skill.SHAPESHIFT, 7)])
def test_instant_skills_ride_on_the_defence(skill, value):
    state, a, b = arena(hero(), foe(skill.value))
    ref = strike(state, a, b, TIED, defend=[Guard(Stat.AGILITY, skill)])
    assert (total(ref, "defended"), b.uses[skill]) == (7 + value, 0)


@pytest.mark.rule("HR-86", "HR-90", "HR-94")
@pytest.mark.parametrize("skill", [Skill.ILLUSION, Skill.TELEPATHY, Skill.TELEPORT])
def test_a_bonus_die_goes_once_on_an_attack_or_a_defence(skill):
    state, a, b = arena(hero([skill.value] * 3), foe())
    ref = strike(state, a, b, [3, 4, 3, 3, 4], bonus_die=[skill])
    assert (b.hp, [q.key for _, q in ref.asked].count("bonus_die")) == (47, 1)
    strike(state, b, a, [*BY_FOUR, 3], react=[Reaction(skill, a.id)])
    assert (a.hp, a.uses[skill]) == (49, 1)


@pytest.mark.rule("HR-86")
def test_only_an_illusion_helps_anothers_roll():
    state, a, helper, b = arena(hero(), hero("幻覚,念話,転移魔法"), foe())
    assert offered(strike(state, a, b, TIED), "bonus_die", helper) == [Skill.ILLUSION]
    assert reactions(strike(state, b, a, BY_FOUR), helper) == [Skill.ILLUSION]


@pytest.mark.rule("HR-91", "HR-92")
def test_teleport_evasion_saves_as_many_as_it_carries():
    state, a, caster, b, c = arena(hero("なぎ払い"), foe("転移魔法", spirit=1), foe(), foe())
    away = Guard(Stat.VALOUR, Skill.TELEPORT)
    strike(state, a, caster, [2, 3, 4, 5, 1, 2], Skill.SWEEP, defend=[away], passengers=[[c]])
    assert (caster.hp, b.hp, c.hp) == (50, 48, 50)


@pytest.mark.rule("HR-92")
def test_after_a_failed_teleport_everyone_still_defends():
    state, a, caster, b = arena(hero("なぎ払い"), foe("転移魔法"), foe())
    away = Guard(Stat.VALOUR, Skill.TELEPORT)
    strike(state, a, caster, [4, 5, 1, 2, 4, 4, 4, 5], Skill.SWEEP, defend=[away])
    assert (caster.hp, b.hp) == (49, 50)


EVERY_REACTION = "回避,カウンター,自己犠牲,不屈,幻覚,念話,転移魔法,軽わざ,変身"


@pytest.mark.parametrize(
    ("dice", "clicks", "waits"), [(BY_FOUR, [2, 0, 2, 0], 2), (LOSES, [2, 0, 1, 0], 1)]
)
def test_a_plain_attack_keeps_its_pace_with_every_reaction_on_the_table(dice, clicks, waits):
    gear = ["剣", "旅装", "盾"]
    sheets = [side(EVERY_REACTION, gear=gear) | {"npc": False} for side in (hero, hero, foe, foe)]
    state, a, helper, b, _ = arena(*sheets)
    helper.waiting = True
    give_turn(state, a)
    match, _ = scripted_match(GAME, state, dice)
    answer(match, a.seat, wire(Strike(b.id)))
    clicked, countdowns = [a.seat], 0
    while (waiting := open_prompts(match))[0][1].fields[0].key != "turn":
        for seat, prompt in waiting:
            if not prompt.countdown:
                answer(match, seat, prompt.fields[0].default)
                clicked.append(seat)
        if any(prompt.countdown for _, prompt in waiting):
            countdowns += match.expire()
    assert waiting[0][0] == helper.seat
    assert ([clicked.count(who.seat) for who in state.fighters], countdowns) == (clicks, waits)


@pytest.mark.rule("HR-92", "HR-95")
def test_the_attackers_dice_are_added_before_anyone_defends():
    state, a, b = arena(hero("念話"), foe("転移魔法"))
    away = Guard(Stat.VALOUR, Skill.TELEPORT)
    ref = strike(state, a, b, [3, 4, 2, 4, 4, 3, 4], bonus_die=[Skill.TELEPATHY], defend=[away])
    assert [question.key for _, question in ref.asked] == ["turn", "bonus_die", "defend"]
    assert b.hp == 50 - (14 - 12)


def test_everyone_whom_a_sweep_strikes_is_asked_outright_and_once():
    state, a, *foes = arena(hero("なぎ払い"), *[foe("回避") | {"npc": False}] * 3)
    give_turn(state, a)
    a.waiting = True
    match, _ = scripted_match(GAME, state, [4, 5, *[2, 3] * 3])
    answer(match, a.seat, wire(Strike(foes[0].id, (Skill.SWEEP,))))
    for who in foes:
        answer(match, who.seat, wire(Guard(Stat.VALOUR)))
    assert [prompt.countdown for _, prompt in open_prompts(match)] == [False] * 3
    answer(match, foes[0].seat, None)
    for who in foes[1:]:
        answer(match, who.seat, wire(Reaction(Skill.DODGE, who.id)))
    assert [who.hp for who in match.known("gm").fighters] == [50, 46, 50, 50]


@pytest.mark.rule("HR-53")
def test_teleporting_clear_ends_iron_wall():
    state, a, b = arena(hero(), foe("鉄壁,転移魔法"))
    use(state, b, Skill.IRON_WALL)
    strike(state, a, b, TIED, defend=[Guard(Stat.VALOUR, Skill.TELEPORT)])
    assert b.effects == {}


@pytest.mark.rule("HR-49")
def test_the_last_of_a_side_is_offered_grit_while_two_others_fight_on():
    state, a, b, _ = arena(hero(), foe("不屈", hp=4), foe(row=1) | {"side": "others"})
    strike(state, a, b, BY_FOUR, grit=[True])
    assert b.hp == 2


@pytest.mark.rule("HR-04")
def test_one_who_rises_has_their_rights_when_they_come_at_the_rounds_start():
    state, a, *_ = arena(hero("不屈"), hero(), foe(), options={"early_rights": True})
    a.hp, a.initiative, state.phase = 0, 3, Phase.INITIATIVE
    steps(state, 1, [10, 10])
    assert (a.waiting, a.actions, a.moves) == (True, 1, 1)


@pytest.mark.rule("HR-09")
def test_the_rights_of_a_turn_given_up_pay_for_cover_later_in_the_round():
    state, a, b, guard = arena(hero(), foe(), foe("自己犠牲", row=1))
    act(state, guard, Basic.END)
    strike(state, a, b, BY_FOUR, react=[cover(b)])
    assert (b.hp, guard.hp, guard.rights) == (50, 46, 0)


@pytest.mark.rule("HR-31")
def test_no_cover_counter_or_illusion_crosses_the_edge():
    state, a, b, guard = arena(
        hero("射撃", row=7), foe("カウンター", row=1), foe("自己犠牲,幻覚", row=0)
    )
    guard.moves = 9
    ref = strike(state, a, b, BY_FOUR, Skill.SHOOT)
    assert (reactions(ref, b), reactions(ref, guard), b.hp) == ([], [], 48)


@pytest.mark.rule("HR-16", "HR-17")
@pytest.mark.parametrize("skill", [Skill.ACROBATICS, Skill.SHAPESHIFT])
def test_a_fumbled_defence_goes_without_the_skill_that_rode_on_it(skill):
    state, a, b = arena(hero(), foe(skill.value))
    ref = strike(state, a, b, [3, 4, 1, 1], defend=[Guard(Stat.AGILITY, skill)])
    assert (total(ref, "defence_fumbled"), b.hp) == (2, 40)
    assert (b.effects, b.shape, b.uses[skill]) == ({}, None, 1)


@pytest.mark.rule("HR-31", "HR-91")
def test_teleport_evasion_carries_nobody_across_the_edge():
    state, a, caster, b = arena(hero("範囲魔法,投射魔法"), foe("転移魔法"), foe(row=0))
    away = Guard(Stat.SPIRIT, Skill.TELEPORT)
    act(state, a, Strike("", (Skill.BLAST, Skill.BOLT)), [4, 5, 5, 5, 2, 3], defend=[away])
    assert (caster.hp, b.hp) == (50, 48)
