"""Where a rule stops applying: the other side of each condition."""

import pytest

from gyoji.engine.effects import Effect
from gyoji.engine.questions import wire
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.gear import stock
from gyoji.games.taiga.model.state import Trap
from gyoji.games.taiga.model.terms import Basic, Grade, ItemKind, Role, Skill, Stat, Status
from gyoji.games.taiga.rules import damage
from gyoji.games.taiga.rules.actions import Do, Handle, Perform, action_label
from gyoji.games.taiga.rules.attack import Strike, best_stat
from gyoji.games.taiga.rules.checks import Check, beats, reaches
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.taiga.arena import (
    BY_FOUR,
    TIED,
    act,
    arena,
    control,
    end_round,
    foe,
    hero,
    offered,
    orders,
    reactions,
    steps,
    strike,
    total,
    use,
)
from tests.support.script import Script


def say(text):
    return GAME.catalogue.say(text, "en")


@pytest.mark.rule("HR-99", "HR-66")
def test_nobody_dodges_covers_or_shields_a_fall():
    state, a, ally, _ = arena(hero("回避", riding=True), hero("自己犠牲", gear=["盾"]), foe())
    ref = control(state, "unhorse", dice=[2, 3], who=a.id)
    assert (a.hp, a.riding, ally.hp, ref.asked[1:]) == (45, False, 50, [])


@pytest.mark.rule("HR-71")
@pytest.mark.parametrize("way", [Basic.SOFTEN, Basic.STAY_UP])
def test_a_trap_is_eased_only_once(way):
    state, a, _ = arena(hero("トラップ,トラップ", row=5, hp=4), foe())
    state.traps.append(Trap("", "foes", 4, 5))
    ref = act(state, a, Move(4), BY_FOUR, react=[Reaction(way, a.id)])
    assert [question.key for _, question in ref.asked].count("react") == 1
    assert (a.hp, a.uses[Skill.TRAP]) == (2 if way is Basic.SOFTEN else 1, 1)


@pytest.mark.rule("HR-71")
def test_staying_up_is_not_offered_against_a_trap_that_would_not_fell():
    state, a, _ = arena(hero("トラップ", row=5, hp=5), foe())
    state.traps.append(Trap("", "foes", 4, 5))
    assert reactions(act(state, a, Move(4), BY_FOUR), a) == [Basic.SOFTEN]


@pytest.mark.rule("HR-69")
def test_a_trap_stops_a_move_in_its_row_alone_and_spares_its_own_side():
    state, a, _ = arena(hero(row=6), foe(row=1))
    state.traps += [Trap("", "heroes", 5, 5), Trap("", "foes", 3, 5), Trap("", "foes", 6, 5)]
    act(state, a, Move(4))
    assert (a.row, len(state.traps)) == (4, 3)
    state.turn = None
    ref = act(state, a, Move(2), BY_FOUR)
    assert (a.row, a.hp, total(ref, "trap_rolled"), len(state.traps)) == (3, 46, 14, 2)


@pytest.mark.rule("HR-69")
def test_a_second_trap_waits_once_the_first_has_felled_and_a_flier_springs_none():
    state, a, flier, _ = arena(hero(row=5, hp=4), hero(row=5, flying=True), foe())
    state.traps += [Trap("", "foes", 4, 5), Trap("", "foes", 4, 6)]
    act(state, flier, Move(4))
    act(state, a, Move(4), BY_FOUR)
    assert (a.hp, [trap.power for trap in state.traps]) == (0, [6])


@pytest.mark.rule("HR-70")
def test_the_nearest_found_trap_is_the_one_disarmed():
    state, a, _ = arena(hero("トラップ"), foe())
    state.traps += [Trap("", "foes", row, 5, found=True) for row in (1, 6, 5, 2)]
    use(state, a, Basic.DISARM)
    assert [trap.row for trap in state.traps] == [1, 6, 2]


@pytest.mark.rule("HR-87")
def test_an_illusion_of_a_skill_that_one_has_is_one_more_use_for_the_turn():
    state, a, _ = arena(hero("幻覚,必殺技"), foe())
    use(state, a, Skill.ILLUSION, illusion=[Skill.FINISHER])
    assert a.uses[Skill.FINISHER] == 2
    act(state, a, Basic.END)
    assert a.uses == {Skill.ILLUSION: 0, Skill.FINISHER: 1}


def test_a_flier_who_is_downed_comes_down_and_loses_iron_wall():
    state, a, walker, _ = arena(hero(flying=True), hero(), foe())
    for who in (a, walker):
        who.effects[Status.IRON_WALL] = Effect()
        control(state, "add_effect", who=who.id, effect="スタン")
    assert not a.flying
    assert [Status.IRON_WALL in who.effects for who in (a, walker)] == [False, True]


@pytest.mark.rule("HR-49")
def test_the_buttons_of_grit_say_what_they_do():
    state, a, *_ = arena(hero("不屈", hp=5), hero(), foe())
    ref = control(state, "damage", who=a.id, points=5, answers={"grit": [True]})
    buttons = {c.value: say(c.label.text) for c in ref.asked[0][1].fields()[0].choices}
    assert (buttons, a.hp) == ({True: "Use it now", False: "Not now"}, 3)


@pytest.mark.rule("HR-97")
def test_each_rider_moves_their_own_mount_and_no_other_pet():
    rider = hero("ペット,ペット", row=5, riding=True)
    state, a, first, b, second, _ = arena(rider, rider, foe())
    use(state, b, Skill.PET)
    loose = state.fighters[-1]
    state.turn = None
    act(state, b, Move(4))
    assert [who.row for who in (a, first, b, second, loose)] == [5, 5, 4, 4, 5]


@pytest.mark.rule("HR-54")
@pytest.mark.parametrize(("gear", "dice"), [(["旅装"], [2, 3]), ([], [5])])
def test_iron_wall_doubles_the_stat_alone_without_an_armour_bonus(gear, dice):
    state, a, b = arena(hero("鉄壁", gear=gear), foe())
    use(state, a, Skill.IRON_WALL)
    assert total(strike(state, b, a, [4, 5, *dice]), "defended") == 15


@pytest.mark.rule("HR-23")
def test_a_recruit_in_an_enemy_row_falls_back_toward_their_allies_unless_hidden():
    state, *_ = arena(hero(row=6), foe(row=3))
    with Script(GAME) as ref:
        rows = [
            GAME.recruit(ref, state, GAME.sheet(name="N", side="heroes", row=3, hidden=hidden)).row
            for hidden in (False, True)
        ]
    assert rows == [4, 3]


@pytest.mark.rule("HR-45", "HR-48")
@pytest.mark.parametrize(
    ("hp", "points", "told"),
    [
        (5, 4, []),
        (5, 5, ["down"]),
        (5, 15, ["down"]),
        (5, 16, ["unconscious"]),
        (0, 1, []),
        (1, 1, ["down"]),
        (-10, 1, ["unconscious"]),
        (-11, 1, []),
        (-9, 1, []),
    ],
)
def test_each_degree_of_harm_is_told_once(hp, points, told):
    state, a, *_ = arena(hero(), hero(), foe())
    a.hp = hp
    with Script(GAME) as ref:
        damage.hurt(ref, state, a, points)
        damage.hurt(ref, state, a, 0)
    assert [event.key for event in ref.events] == ["hurt", *told]


@pytest.mark.parametrize(
    ("hp", "points", "after", "rises"),
    [(0, 1, 1, True), (-1, 1, 0, False), (1, 1, 2, False), (49, 2, 50, False), (60, 1, 60, False)],
)
def test_healing_stops_at_the_maximum_and_raises_above_zero(hp, points, after, rises):
    state, a, _ = arena(hero(), foe())
    a.hp = hp
    ref = control(state, "restore", who=a.id, points=points)
    assert (a.hp, bool(ref.told("rose"))) == (after, rises)


@pytest.mark.parametrize(("hp", "raised"), [(1, False), (0, True), (-20, True)])
def test_revival_is_for_the_downed_and_gives_spirit_in_hp(hp, raised):
    state, a, ally, _ = arena(hero("再生魔法"), hero(), foe())
    ally.hp = hp
    assert (Do(Skill.REVIVE, ally.id) in orders(state, a)) is raised
    if raised:
        use(state, a, Skill.REVIVE, ally)
        assert ally.hp == 5


def test_a_check_needs_its_target_and_a_contest_goes_by_grade_then_total():
    plain, critical, fumble = (lambda n, grade=grade: Check(n, grade) for grade in Grade)
    checks = plain(9), plain(10), plain(11), critical(0), fumble(99)
    assert [reaches(check, 10) for check in checks] == [False, True, True, True, False]
    assert [beats(check, plain(10)) for check in checks] == [False, True, True, True, False]
    assert beats(plain(0), fumble(99))
    assert not beats(plain(99), critical(0))
    assert not beats(fumble(9), fumble(0))


@pytest.mark.parametrize(("agility", "best"), [(8, Stat.VALOUR), (9, Stat.AGILITY)])
def test_a_second_die_is_worth_three_and_a_half_in_choosing_a_stat(agility, best):
    state, a, _ = arena(hero(agility=agility, gear=["棍棒"]), foe())
    assert best_stat(state, a) is best


@pytest.mark.rule("HR-77")
def test_a_summon_has_the_casters_spirit_and_vanishes_when_felled():
    state, a, _ = arena(hero("召喚魔法"), foe())
    a.initiative = 12
    use(state, a, Skill.SUMMON)
    beast = state.fighters[-1]
    assert (beast.hp, [*beast.stats.values()], beast.row) == (10, [5, 5, 5], 4)
    assert (beast.initiative, beast.waiting, beast.rights) == (12, True, 0)
    control(state, "damage", who=beast.id, points=10)
    assert beast.out


def test_a_spell_with_no_spirit_counts_as_one_and_a_full_table_takes_no_helper():
    state, a, _ = arena(hero("召喚魔法,召喚魔法", spirit=0), foe())
    use(state, a, Skill.SUMMON)
    assert (state.fighters[-1].hp, state.fighters[-1].effects[Status.FADING].left) == (2, 1)
    state.fighters += [state.fighters[-1]] * (MOST_FIGHTERS - 4)
    assert Do(Skill.SUMMON, a.id) in orders(state, a)
    state.fighters.append(state.fighters[-1])
    assert Do(Skill.SUMMON, a.id) not in orders(state, a)


@pytest.mark.rule("HR-84")
def test_a_barrier_is_neither_stunned_nor_poisoned_and_shelters_no_other_row():
    attacker = foe("スタン", gear=["毒の短剣"])
    state, a, far, b = arena(hero("結界魔法"), hero(row=2), attacker)
    use(state, a, Skill.BARRIER, barrier_row=[4])
    wall = state.fighters[-1]
    strike(state, b, a, [2, 3, 6], stat="機敏", boosts=["スタン"])
    assert (wall.role, wall.hp, [*wall.effects]) == (Role.BARRIER, 6, [Status.FADING])
    strike(state, b, far, BY_FOUR, stat="機敏")
    assert (wall.hp, far.hp, a.hp) == (6, 46, 50)


def test_a_stun_needs_a_wound():
    state, a, b = arena(hero("スタン,スタン"), foe("カウンター"))
    strike(state, a, b, TIED, boosts=["スタン"])
    strike(state, a, b, BY_FOUR, boosts=["スタン"], react=[Reaction(Skill.COUNTER, b.id)])
    assert (b.effects, b.hp, a.hp) == ({}, 50, 46)


def test_a_stunned_defender_has_no_choice_and_no_reaction():
    state, a, b = arena(hero(), foe("回避,軽わざ,幻覚", agility=6))
    b.effects[Status.STUNNED] = Effect()
    ref = strike(state, a, b, BY_FOUR)
    assert (b.hp, [who for who, _ in ref.asked]) == (47, [a])


@pytest.mark.parametrize(
    ("stat", "gear", "effects", "skills"),
    [
        ("武勇", "剣", {}, {Skill.ACROBATICS, Skill.TELEPORT}),
        ("精神", "剣", {}, {Skill.TELEPORT}),
        ("機敏", "必中の弓", {}, {Skill.ACROBATICS}),
        ("武勇", "剣", {Status.ACROBATICS: Effect()}, {Skill.TELEPORT}),
    ],
)
def test_a_defence_offers_only_the_skills_that_can_help(stat, gear, effects, skills):
    state, a, b = arena(hero(gear=[gear]), foe("軽わざ,転移魔法"))
    b.effects |= effects
    ref = strike(state, a, b, TIED, stat=stat)
    assert {guard.skill for guard in offered(ref, "defend", b)} == {None, *skills}


@pytest.mark.rule("HR-18")
def test_a_shield_is_raised_once_a_round_for_another_in_the_row():
    state, a, ally, far, b = arena(hero(gear=["盾", "旅装"]), hero(), hero(row=2), foe())
    assert reactions(strike(state, b, a, BY_FOUR), a) == []
    assert reactions(strike(state, b, far, BY_FOUR), a) == []
    strike(state, b, ally, BY_FOUR, react=[Reaction(Basic.RAISE_SHIELD, ally.id)])
    assert (ally.hp, reactions(strike(state, b, ally, BY_FOUR), a)) == (48, [])
    assert not end_round(state).told("ended")
    assert reactions(strike(state, b, ally, BY_FOUR), a) == [Basic.RAISE_SHIELD]


@pytest.mark.rule("HR-06", "HR-07")
def test_goods_cost_the_action_and_equipment_a_move():
    state, a, _ = arena(hero(gear=["剣", "傷薬", "傷薬", "槍"]), foe())
    assert [order for order in orders(state, a) if isinstance(order, Handle)] == [Handle(2, a.id)]
    a.hp = 40
    handled = [order for order in orders(state, a) if isinstance(order, Handle)]
    labels = [say(action_label(state, a, order).text) for order in handled]
    assert labels == [f"{say(stock()['傷薬'])} → W1", f"Equip {say(stock()['槍'])}"]
    act(state, a, Handle(2, a.id))
    assert (a.actions, a.moves, a.gear[ItemKind.WEAPON].name) == (1, 0, "槍")
    act(state, a, Handle(0, a.id), [2, 3])
    assert (a.rights, a.hp, [item.name for item in a.bag]) == (0, 45, ["傷薬", "剣"])


@pytest.mark.parametrize(("dice", "hp"), [([2, 3], 43), ([2, 2], 40)])
def test_an_art_is_spent_whether_or_not_its_check_succeeds(dice, hp):
    art = {"name": "手当", "uses": 2, "check": "精神", "heal": "3"}
    state, a, _ = arena(hero(arts=[art]), foe())
    a.hp = 40
    ref = act(state, a, Perform("手当", a.id), dice)
    assert (a.hp, a.art_uses, a.actions, ref.told("left_to_gm")) == (hp, {"手当": 1}, 0, [])
    assert (len(ref.told("passed")), len(ref.told("used"))) == (hp > 40, 1)


@pytest.mark.rule("HR-39", "HR-40")
def test_an_arts_numbers_apply_in_their_stages_and_spend_one_use():
    art = {"name": "技", "timing": "攻撃時", "uses": 3, "attack": 1, "multiplier": 2, "total": 3}
    state, a, b = arena(hero(arts=[art]), foe())
    ref = strike(state, a, b, TIED, boosts=["art 技"])
    assert (total(ref, "attack_rolled"), a.art_uses) == (7 + 12 + 3, {"技": 2})


@pytest.mark.rule("HR-104")
@pytest.mark.parametrize(("money", "usable"), [(49, False), (50, True)])
def test_the_item_bag_needs_the_price_of_the_cheapest_item(money, usable):
    state, a, _ = arena(hero("アイテム袋", money=money), foe())
    assert (Do(Skill.ITEM_BAG, a.id) in orders(state, a)) is usable


@pytest.mark.parametrize(
    ("sheet", "possible"),
    [
        ({}, {Skill.FLIGHT, Skill.RIDE, Skill.STEALTH, Skill.TRAP}),
        ({"flying": True}, {Basic.LAND, Skill.STEALTH}),
        ({"riding": True}, {Basic.DISMOUNT, Skill.TRAP}),
        ({"hidden": True}, {Skill.FLIGHT, Skill.RIDE, Skill.TRAP}),
        ({"row": 7}, {Skill.FLIGHT, Skill.RIDE, Skill.STEALTH}),
    ],
)
def test_footing_decides_which_skills_are_offered(sheet, possible):
    state, a, _ = arena(hero("飛行,騎乗,隠密,トラップ", **sheet), foe())
    found = {order.what for order in orders(state, a) if isinstance(order, Do)}
    assert found == {Basic.SEARCH, Basic.BIDE, *possible}


@pytest.mark.parametrize("skill", [Skill.IRON_WALL, Skill.CHANT, Skill.ACROBATICS])
def test_a_quiet_skill_keeps_its_user_hidden_and_is_not_offered_twice(skill):
    state, a, _ = arena(hero([skill.value] * 2, hidden=True), foe())
    use(state, a, skill)
    state.turn = None
    assert a.hidden
    assert Do(skill, a.id) not in orders(state, a)


@pytest.mark.parametrize("skill", [Skill.ENCHANT, Skill.MAGIC_SHIELD])
def test_a_spell_keeps_its_caster_hidden_only_when_cast_on_themselves(skill):
    state, a, ally, _ = arena(hero([skill.value] * 2, hidden=True), hero(), foe())
    use(state, a, skill)
    assert a.hidden
    use(state, a, skill, ally)
    assert not a.hidden


@pytest.mark.rule("HR-33")
def test_a_sweep_is_offered_once_a_row_and_takes_that_row_alone():
    sheets = foe(row=3), foe(row=3), foe(row=2), foe(row=1)
    state, a, b, c, d, e = arena(hero("なぎ払い,射撃", gear=["槍"]), *sheets)
    sweeps = [o for o in orders(state, a) if isinstance(o, Strike) and Skill.SWEEP in o.ways]
    assert [wire(o)[1:] for o in sweeps] == [
        [b.id, ["なぎ払い"]],
        [d.id, ["なぎ払い"]],
        [e.id, ["なぎ払い", "射撃"]],
    ]
    strike(state, a, d, BY_FOUR, Skill.SWEEP)
    assert [who.hp for who in (b, c, d, e)] == [50, 50, 45, 50]  # 槍 adds 1


def test_the_end_of_the_game_names_the_winner_and_takes_out_the_downed():
    state, a, weak, fallen, b = arena(hero(), hero(hp=1), hero(), foe())
    fallen.hp = b.hp = 0
    steps(state)
    assert (state.over, state.winners) == (True, ["heroes"])
    assert [who.out for who in (a, weak, fallen, b)] == [False, False, True, True]


def test_an_items_description_gives_its_numbers():
    assert say(stock()["槍"].describe()).endswith("V/A/S 1/-/-, reach 2")
    assert say(stock()["革鎧"].describe()).endswith("V/A/S 0/1/-")
    assert say(stock()["傷薬"].describe()).endswith(", heals 2D6")


@pytest.mark.rule("HR-87")
def test_an_illusion_needs_an_action_left_and_no_other_under_way():
    state, a, _ = arena(hero("幻覚,幻覚"), foe())
    assert Do(Skill.ILLUSION, a.id) in orders(state, a)
    a.actions = 0
    assert Do(Skill.ILLUSION, a.id) not in orders(state, a)
    a.actions = 1
    use(state, a, Skill.ILLUSION, illusion=[Skill.FINISHER])
    assert Do(Skill.ILLUSION, a.id) not in orders(state, a)


@pytest.mark.rule("HR-67")
def test_enemies_know_the_hidden_by_the_row_in_which_they_hid():
    state, a, b = arena(hero("隠密"), foe())
    use(state, a, Skill.STEALTH, then=True)
    act(state, a, Move(5))
    assert [GAME.known(state, who.seat).fighter(a.id).row for who in (a, b)] == [5, 4]
