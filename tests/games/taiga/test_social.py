import pytest

from gyoji import GyojiError
from gyoji.games.taiga.model.terms import Basic, ItemKind, Skill, Stat
from gyoji.games.taiga.rules.actions import Do, Handle
from tests.games.taiga.arena import (
    TIED,
    act,
    arena,
    control,
    foe,
    hero,
    offered,
    opening,
    orders,
    steps,
    strike,
    total,
    use,
)

KNACKS = "鍵開け 変装 霊的視力 船乗り サバイバル 人徳 家事 百科事典 水中行動 発見"


def names(who):
    return [item.name for item in (*who.gear.values(), *who.bag)]


@pytest.mark.rule("HR-96")
def test_a_cheer_helps_an_allys_next_total_and_never_ones_own():
    state, a, ally, b = arena(hero("応援"), hero(), foe())
    assert Do(Skill.CHEER, a.id) not in orders(state, a)
    use(state, a, Skill.CHEER, ally)
    assert [total(strike(state, ally, b, TIED), "attack_rolled") for _ in range(2)] == [14, 12]


@pytest.mark.rule("HR-102", "HR-103")
@pytest.mark.parametrize(("skill", "resisted"), [(Skill.INTIMIDATE, 8), (Skill.PERFORM, 10)])
def test_any_stat_sways_and_the_loser_misses_an_action(skill, resisted):
    state, a, b = arena(hero(skill.value, agility=4), foe(valour=1, spirit=3))
    ref = use(state, a, skill, b, TIED, sway_stat=[Stat.AGILITY])
    assert [told["total"] for told in ref.told("checked")] == [11, resisted]
    b.waiting = True
    steps(state, turn=[Basic.END])
    assert b.rights == 1


@pytest.mark.parametrize("skill", [*map(Skill, KNACKS.split())])
def test_a_fitting_skill_adds_two_or_is_spent_for_a_success(skill):
    state, a, _ = arena(hero(skill.value), foe())
    check = {"who": a.id, "stat": "精神", "difficulty": 14, "knack": skill.value}
    assert control(state, "check", a.seat, [3, 4], **check).told("passed")
    assert control(state, "check", a.seat, spend=True, **check).told("passed_by_skill")
    with pytest.raises(GyojiError):
        control(state, "check", a.seat, spend=True, **check)


@pytest.mark.rule("HR-104")
def test_the_item_bag_draws_on_ones_own_purse_then_the_budget():
    state, a, rich, _ = arena(hero("アイテム袋", money=200), hero(money=9000), foe(), budget=450)
    ref = use(state, a, Skill.ITEM_BAG, item_bag=["槍"])
    assert "戦斧" not in offered(ref, "item_bag", a)
    assert (a.money, state.budget, rich.money, a.actions) == (0, 50, 9000, 1)
    act(state, a, Handle(0, a.id))
    assert (a.gear[ItemKind.WEAPON].name, a.moves) == ("槍", 0)


@pytest.mark.rule("HR-105")
def test_haggling_lowers_a_private_purchase_which_the_budget_never_pays():
    state, a, _ = opening(hero("商談", money=400), foe(), budget=999, options={"free_play": True})
    with pytest.raises(GyojiError):
        control(state, "shop", a.seat, who=a.id, item="長剣")
    control(state, "shop", a.seat, who=a.id, item="長剣", haggle=True)
    assert (a.money, state.budget, names(a)[-1]) == (0, 999, "長剣")


@pytest.mark.rule("HR-106", "HR-107")
@pytest.mark.parametrize(
    "end", [lambda state: steps(state), lambda state: control(state, "end_match")]
)
def test_whatever_wealth_helped_to_buy_vanishes_when_the_game_ends(end):
    state, a, b = arena(hero("資産,アイテム袋,アイテム袋", money=500), foe())
    use(state, a, Skill.WEALTH)
    for item in ("傷薬", "盾"):
        use(state, a, Skill.ITEM_BAG, item_bag=[item])
    assert (a.money, a.wealth, "盾" in names(a)) == (0, 9900, True)
    b.hp = 0
    end(state)
    assert (a.wealth, names(a)) == (0, ["剣", "旅装", "傷薬"])


def test_the_gm_defines_an_item_and_hands_it_over():
    state, a, b = arena(hero(gear=[]), foe())
    control(state, "define_item", definition='name = "魔剣"\nkind = "武器"\nvalour = ３')
    control(state, "give_item", who=a.id, item="魔剣")
    assert total(strike(state, a, b, TIED), "attack_rolled") == 15


@pytest.mark.rule("HR-107")
@pytest.mark.parametrize(("wealth_first", "money"), [(False, 300), (True, 500)])
def test_a_private_purchase_lasts_unless_the_buyer_chooses_wealth(wealth_first, money):
    state, a, _ = opening(hero(money=500), foe(), options={"free_play": True})
    a.wealth = 10_000
    control(state, "shop", a.seat, who=a.id, item="傷薬", wealth_first=wealth_first)
    assert (a.money, a.bag[0].fleeting) == (money, wealth_first)


@pytest.mark.rule("HR-104")
def test_the_enemys_item_bag_cannot_draw_on_the_partys_budget():
    state, _, b = arena(hero(), foe("アイテム袋", money=50), budget=9000)
    ref = use(state, b, Skill.ITEM_BAG)
    assert offered(ref, "item_bag", b) == ["棍棒", "旅装"]
