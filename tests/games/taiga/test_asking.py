"""Who is asked what, and what the log then says."""

import pytest

from gyoji.engine.effects import Effect
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.terms import Phase, Skill, Stat, Status
from gyoji.games.taiga.rules import items
from gyoji.games.taiga.rules.actions import Do, Handle, action_label, carry_out
from gyoji.games.taiga.rules.attack import Strike, boosts_of
from gyoji.games.taiga.rules.field import ranks
from gyoji.games.taiga.rules.orders import Carry, Move
from gyoji.games.taiga.rules.reactions import Reaction
from gyoji.games.taiga.rules.values import attack_value, planned_blow
from tests.games.taiga.arena import (
    BY_FOUR,
    TIED,
    WINS,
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
from tests.support.script import Script


def closed(state, *fighters):
    state.story.closed |= {who.id: [] for who in fighters}


def asked(ref, key):
    return [who.id for who, question in ref.asked if question.key == key]


def said(ref, key):
    return [GAME.catalogue.say(event, "ja") for event in ref.events if event.key == key]


def test_a_closed_sheet_is_asked_for_a_bonus_die_only_while_it_could_have_one():
    state, a, b, plain, stunned, hidden, bot = arena(hero(), *[foe()] * 5)
    closed(state, b, stunned, hidden, bot)
    stunned.effects[Status.STUNNED], hidden.hidden, bot.bot = Effect(), True, True
    ref = strike(state, plain, a, TIED)
    assert asked(ref, "bonus_die") == [b.id]
    assert asked(strike(state, a, plain, TIED), "bonus_die") == []


@pytest.mark.parametrize(
    ("dice", "expected"), [(BY_FOUR, ["f2", "f3"]), ([4, 5, 1, 1], ["f3"]), (TIED, [])]
)
def test_a_closed_sheet_is_asked_to_react_to_a_hit_unless_it_has_fumbled(dice, expected):
    state, a, b, ally, _, gone = arena(hero(), foe(), foe(), foe(), foe())
    closed(state, b, ally, gone)
    gone.out = True
    assert asked(strike(state, a, b, dice), "react") == expected


def test_a_closed_sheet_is_asked_for_its_only_defence_unless_it_is_stunned():
    state, a, b, plain = arena(hero(), foe(), foe())
    closed(state, b)
    assert asked(strike(state, a, b, TIED, stat="精神"), "defend") == [b.id]
    assert asked(strike(state, a, plain, TIED, stat="精神"), "defend") == []
    b.effects[Status.STUNNED] = Effect()
    assert asked(strike(state, a, b, TIED, stat="精神"), "defend") == []


def test_a_closed_sheet_gets_one_countdown_around_the_first_initiative():
    state, _, b, stunned = opening(hero(), foe("軽わざ"), foe("軽わざ"))
    closed(state, b, stunned)
    stunned.effects[Status.STUNNED] = Effect()
    assert asked(steps(state, opening=[Do(Skill.ACROBATICS, b.id)]), "opening") == [b.id]
    assert Status.ACROBATICS in b.effects
    end_round(state)
    state.phase, b.uses[Skill.ACROBATICS] = Phase.OPENING, 1
    assert asked(steps(state), "opening") == []


@pytest.mark.parametrize(("skills", "rises"), [("不屈", True), ("", False)])
def test_a_closed_sheet_is_offered_grit_only_as_its_side_loses(skills, rises):
    state, a, b = arena(hero(), foe(skills, hp=4))
    closed(state, b)
    assert asked(strike(state, a, b, BY_FOUR), "grit") == []
    assert asked(steps(state, grit=[rises or None]), "grit") == [b.id]
    assert (b.hp, state.over) == (2 * rises, not rises)


def test_each_of_several_victims_is_asked_once_and_then_the_bystanders():
    state, a, b, c, guard = arena(
        hero("なぎ払い"), foe("回避"), foe("回避"), foe("自己犠牲", row=2)
    )
    guard.moves = 1
    ref = strike(
        state, a, b, [*BY_FOUR, 2, 3], Skill.SWEEP, react=[None, Reaction(Skill.DODGE, c.id)]
    )
    assert (asked(ref, "react"), b.hp, c.hp) == ([b.id, c.id, guard.id], 46, 50)


def test_the_standing_order_of_a_question_depends_on_whose_roll_it_is():
    state, a, ally, b, guard = arena(hero("念話"), hero("幻覚"), foe("回避"), foe("自己犠牲"))
    ref = strike(state, a, b, BY_FOUR)
    found = [(who, q.order) for who, q in ref.asked if q.key in ("bonus_die", "react")]
    assert found == [
        (a, "no_reactions"),
        (ally, "no_help"),
        (b, "no_reactions"),
        (guard, "no_help"),
    ]


def test_a_reaction_is_headed_by_the_damage_that_is_about_to_land():
    state, a, b, _ = arena(hero("なぎ払い"), foe("回避"), foe())
    ref = strike(state, a, b, [*BY_FOUR, 4, 5], Skill.SWEEP)
    (question,) = (q for _, q in ref.asked if q.key == "react")
    states = question.heading().values["states"]
    assert [each["key"] for each in states] == ["standing.hit", "standing.safe"]
    assert states[0]["values"]["damage"] == 4


@pytest.mark.parametrize(
    ("in_a_turn", "early", "expected"),
    [(True, True, (True, 1)), (True, False, (True, 0)), (False, True, (False, 0))],
)
def test_a_helper_who_comes_in_a_turn_acts_in_that_round(in_a_turn, early, expected):
    art = {"name": "式神", "on": "即時", "effects": [{"do": "呼び出す"}]}
    state, a, _ = arena(hero("式神"), foe(), skills=[art], options={"early_rights": early})
    a.initiative = 7
    if in_a_turn:
        give_turn(state, a)
    with Script(GAME) as ref:
        carry_out(ref, state, a, Do("式神", a.id))
    helper = state.fighters[-1]
    assert (helper.waiting, helper.actions, helper.initiative) == (*expected, 7)


def test_the_log_shows_each_modifier_in_the_order_that_it_applies():
    sheet = hero("必殺技,突撃,鉄腕,急所", gear=["名剣", "旅装"])
    state, a, b = arena(sheet, foe(valour=40, hp=99))
    ref = strike(state, a, b, TIED, boosts=["必殺技", "突撃", "急所"])
    assert (
        "武勇5 → 鉄腕+2 → 突撃×3 → 名剣 攻撃+2 → 必殺技×2 → 名剣 達成値+1 ＝ 47"
        in said(ref, "attack_rolled")[0]
    )
    assert "差7 → 急所×2 ＝ 14" in said(ref, "hit")[0]


def test_a_base_damage_of_the_tables_is_not_called_the_margin():
    state, a, b = arena(hero(), foe(), formulas={"base_damage": "攻撃 - 防御 + 1"})
    assert "基本値5" in said(strike(state, a, b, BY_FOUR), "hit")[0]


def test_a_button_hints_at_what_an_own_skill_does_and_not_at_its_target():
    art = {"name": "一喝", "on": "行動", "aim": "敵", "effects": [{"do": "ダメージ"}]}
    state, a, b = arena(hero("一喝,威圧"), foe(), skills=[art])
    own, usual = (action_label(state, a, Do(name, b.id)).hint for name in ("一喝", "威圧"))
    assert (GAME.catalogue.say(own, "ja"), usual.key) == (
        "目標に1ダメージを与える。",
        "help.intimidate",
    )


@pytest.mark.parametrize(("formula", "dice"), [("0", 1), ("99", 10)])
def test_a_roll_has_from_one_die_to_ten(formula, dice):
    state, a, _ = arena(hero(), foe(), formulas={"dice": formula})
    assert (
        total(control(state, "check", a.seat, [2] * dice, who=a.id, stat="武勇"), "checked")
        == 2 * dice + 5
    )


@pytest.mark.parametrize(
    ("purse", "first", "left"),
    [
        ((30, 50, 100), False, (0, 0, 80)),
        ((30, 500, 100), False, (0, 430, 100)),
        ((300, 50, 100), False, (200, 50, 100)),
        ((300, 60, 100), True, (260, 0, 100)),
        ((0, 0, 100), False, (0, 0, 0)),
    ],
)
def test_a_price_comes_from_the_purse_then_wealth_then_the_budget(purse, first, left):
    state, a, b = arena(hero(), foe())
    a.money, a.wealth, state.budget = purse
    assert (items.funds(state, a), items.funds(state, b)) == (sum(purse), 0)
    with Script(GAME) as ref:
        items.buy(ref, state, a, Item(name="品"), 100, wealth_first=first)
    assert (a.money, a.wealth, state.budget) == left
    assert a.bag[0].fleeting is (left[1] < purse[1])


def test_a_flier_reaches_every_row_and_a_rider_who_is_hit_hard_enough_falls():
    state, a, b = arena(hero(row=6, flying=True), foe(row=1, riding=True, hp=9))
    strike(state, a, b, BY_FOUR)
    assert b.riding  # half of 9 is 5, rounded up
    b.hp = 9
    strike(state, a, b, [5, 5, 2, 3, 5, 5])
    assert (b.riding, b.hp) == (False, 4)


def test_only_the_downed_in_ones_own_row_can_be_carried():
    state, a, downed, far, standing, _ = arena(hero(), hero(), hero(row=5), hero(), foe())
    downed.hp, far.hp, standing.hp = 0, 0, 1
    assert {order.ally for order in orders(state, a) if isinstance(order, Carry)} == {downed.id}
    a.flying = True
    assert not [order for order in orders(state, a) if isinstance(order, Carry)]


def test_with_a_move_alone_one_can_change_equipment_but_not_use_goods():
    state, a, _ = arena(hero(gear=["剣", "名剣", "傷薬"]), foe())
    give_turn(state, a)
    a.hp, a.actions = 1, 0
    assert [o for o in orders(state, a) if isinstance(o, Handle | Strike)] == [Handle(0, a.id)]


def test_a_second_attack_keeps_a_chosen_stat_and_spares_the_downed():
    state, a, b, c = arena(hero("二刀流", valour=9), foe(hp=4), foe())
    ref = strike(state, a, b, BY_FOUR * 2, stat="機敏", boosts=["二刀流"])
    assert ([e["total"] for e in ref.told("attack_rolled")], b.hp, c.hp) == ([14, 14], 0, 46)


def test_a_blast_offers_as_many_targets_as_its_caster_has_spirit():
    state, a, *foes = arena(hero("範囲魔法", spirit=2), foe(), foe(), foe())
    ref = act(state, a, Strike("", (Skill.BLAST,)), [2, 2, 3, 4, 3, 4])
    (question,) = (q for _, q in ref.asked if q.key == "targets")
    assert (question.default(), question.least) == (foes[:2], 0)


def test_a_skill_is_shown_on_a_closed_sheet_unless_it_was_used_unseen():
    state, _, b = arena(hero(), foe("トラップ,鉄壁,詠唱"))
    closed(state, b)
    use(state, b, Skill.TRAP), use(state, b, Skill.IRON_WALL)
    b.hidden, b.last_seen = True, 3
    use(state, b, Skill.CHANT)
    assert state.story.closed[b.id] == [Skill.IRON_WALL]


def test_nothing_is_stolen_from_a_closed_sheet_with_an_empty_bag():
    state, a, b = arena(hero("盗み"), foe())
    assert Do(Skill.STEAL, b.id) not in orders(state, a)
    closed(state, b)
    assert use(state, a, Skill.STEAL, b, WINS).told("found_nothing")


def test_one_is_asked_again_before_initiative_unless_only_the_new_shape_could_be_ended():
    state, a, b = opening(hero("変身"), foe("軽わざ,変身"))
    first = [Do(Skill.SHAPESHIFT, a.id), Do(Skill.ACROBATICS, b.id), None]
    assert asked(steps(state, opening=first), "opening") == [a.id, b.id, b.id]


def test_false_ground_takes_the_action_and_a_lent_skill_does_not():
    state, a, _ = arena(hero("幻覚,幻覚"), foe())
    use(state, a, Skill.ILLUSION, illusion=[Skill.FINISHER])
    assert (a.actions, a.uses[Skill.FINISHER]) == (1, 1)
    state, a, _ = arena(hero("幻覚"), foe())
    use(state, a, Skill.ILLUSION, dice=WINS, illusion=["水中"], then=True)
    assert (a.actions, a.moves) == (0, 1)


@pytest.mark.parametrize(("flying", "wings"), [(True, False), (False, True), (False, False)])
def test_a_flier_is_covered_by_one_in_the_air_or_with_wings(flying, wings):
    state, a, flier, b = arena(hero(), foe(flying=True), foe("自己犠牲"))
    b.moves, b.flying, b.effects = 1, flying, {Status.WINGS: Effect()} if wings else {}
    assert asked(strike(state, a, flier, BY_FOUR), "react") == [b.id] * (flying or wings)


def test_neither_the_hidden_nor_those_off_the_field_make_a_rank():
    state, *_ = arena(hero(), hero(row=5, hidden=True), foe(), foe(row=0))
    assert ranks(state) == {3: ("foes", "only"), 4: ("heroes", "only")}


@pytest.mark.parametrize(("to", "value"), [("自分", 5 + 3), ("目標", 5)])
def test_a_preview_counts_a_status_that_a_skill_gives_its_user(to, value):
    effects = [
        {"do": "状態", "status": "攻撃+", "amount": 3, "to": to},
        {"do": "回復", "to": "自分"},
    ]
    state, a = arena(hero("技"), skills=[{"name": "技", "on": "攻撃時", "effects": effects}])
    blow = planned_blow(state, a, Stat.VALOUR, boosts_of(state, a))
    assert (attack_value(state, blow).value, a.effects) == (value, {})


def test_a_teleport_takes_up_to_spirit_allies_and_a_summon_stays_its_rounds():
    state, a, *allies, _ = arena(hero("転移魔法,召喚魔法", spirit=2), hero(), hero(), hero(), foe())
    ref = use(
        state, a, Skill.TELEPORT, teleport_row=[{"teleport_row": 6, "passengers": allies[:2]}]
    )
    (question,) = (q for _, q in ref.asked if q.key == "teleport_row")
    assert (question.parts[1].least, question.parts[1].most) == (0, 2)
    assert [who.row for who in (a, *allies)] == [6, 6, 6, 4]
    use(state, a, Skill.SUMMON)
    assert [end_round(state) and state.fighters[-1].out for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("row", "enemy", "rows"), [(1, 2, [0]), (6, 5, [7]), (0, 2, [1])])
def test_the_field_is_left_and_entered_at_either_end(row, enemy, rows):
    state, a, _ = arena(hero("転移魔法", row=row), foe(row=enemy))
    on_offer = orders(state, a)
    assert [order.row for order in on_offer if isinstance(order, Move)] == rows
    assert (Do(Skill.TELEPORT, a.id) in on_offer) is (row != 0)


def test_a_closed_sheets_stats_do_not_decide_what_is_on_offer():
    art = {"name": "技", "on": "行動", "aim": "敵[武勇 < 9]", "effects": [{"do": "ダメージ"}]}
    state, a, b, c = arena(hero("技"), foe(), foe(), skills=[art])
    closed(state, c)
    assert [o.target for o in orders(state, a) if isinstance(o, Do) and o.what == "技"] == [b.id]
