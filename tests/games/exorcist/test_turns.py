"""What a turn offers and proposes, who acts when, and what 余暇 sells."""

from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.exorcist.abilities.arts.servant import Swap
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.field import camps
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.setup import recruit, turn_order
from gyoji.games.exorcist.model.state import Held, Made
from gyoji.games.exorcist.model.terms import Omen, Stat
from gyoji.games.exorcist.rules.attacks import Smash, Strike, out_of_reach
from gyoji.games.exorcist.rules.barriers import Dispel, Drop, Plant, String
from gyoji.games.exorcist.rules.casting import Cast, unaffordable
from gyoji.games.exorcist.rules.downtime import Errand, errands
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.group import Rush
from gyoji.games.exorcist.rules.menu import END, question
from gyoji.games.exorcist.rules.movement import Dash, Move, routes, toward
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.names import Garb, Item, Skill, Status
from tests.games.exorcist.table import (
    Table,
    at,
    at_leisure,
    caster,
    checks,
    hit,
    kaii,
    miss,
    mission,
    pc,
    spend,
)
from tests.games.looking import questions
from tests.support.script import Script

SWORD, KNIFE, MAUL = "中型近接祭具", "小型近接祭具", "大型近接祭具"


def give(table, unit, status, by, rounds):
    grant(Script(GAME), table.state, unit, status, by, rounds)


@pytest.mark.parametrize(
    ("attack", "target", "dice"),
    [
        ({"damage": "1"}, {}, 1),
        ({"damage": "2"}, {}, 2),
        ({"damage": "3"}, {"spirit": 3}, 2),
        ({"damage": "4"}, {}, 3),
        ({"damage": "4"}, {"armour": 3}, 1),
        ({"damage": "1D3"}, {"armour": 3}, 1),
        ({"damage": "4", "pierce": 1}, {"armour": 3}, 2),
        ({"damage": "3", "spiritual": True}, {"spirit": 3, "armour": 3}, 3),
        ({"damage": "2"}, {"body": 3, "spirit": 3, "finesse": 3}, 3),
        ({"damage": "2"}, {"finesse": 4}, 2),
    ],
)
def test_more_evasion_dice_are_proposed_for_a_worse_blow(attack, target, dice):
    table = Table(kaii(attacks=[attack]), pc(**{"finesse": 8} | target))
    rolls = [*hit(3), *[1] * ("D" in attack["damage"])]
    assert questions(table.strike("#1", rolls, evade=[0]), "evade")[0].default() == dice


def test_what_replaces_the_attack_is_gone_once_it_is_made():
    def offered():
        kinds = (Strike, Smash, String, Dispel, Dash)
        return [bool(table.offered(kind)) for kind in kinds] + [Use(Item.GRENADE) in uses()]

    def uses():
        return table.offered(Use)

    sheet = pc("B1", weapons=[SWORD], supplies=["呪瘤檀", "名伏"])
    table = Table(sheet, kaii("C1"), map="O...\n....")
    table.barrier("D2", owner=table.foe)
    table.do(Plant(), spot=[at("A2")])
    assert all(offered()) and not table.offered(Drop)
    table.strike(SWORD, miss(4))
    assert not any(offered()) and uses() == [Use(Item.NAME_VEIL)]


def test_a_turn_ends_unasked_only_when_nothing_is_left_to_do():
    def is_settled(sheet, attacks=True):
        table = Table(sheet, pc(side="敵"))
        if attacks:
            table.strike("#1", miss(3))
        return question(table.state, table.me).is_settled()

    assert is_settled(kaii(move=0))
    assert not is_settled(kaii(move=0), attacks=False)
    assert not is_settled(kaii(move=1))
    assert not is_settled(kaii(move=0, art="反閇歩法", lore=1))
    assert is_settled(kaii(move=0, art="霊力放出", lore=1))


@pytest.mark.parametrize(("dashes", "offered"), [(False, []), (True, [Dash()])])
def test_a_kaii_has_a_tactical_move_only_if_its_sheet_says_so(dashes, offered):
    assert Table(kaii(dashes=dashes), pc()).offered(Dash) == offered


def test_a_relay_only_moves_three_squares():
    table = Table(pc(supplies=["術延起点"]), kaii("E3"))
    table.do(Use(Item.RELAY), spot=[at("D3")])
    relay = table.units[2]
    table.turn(relay)
    assert table.offered(object) == [END, *table.offered(Move)]
    assert (max(move.cost for move in table.offered(Move)), relay.hp, relay.evasion) == (3, 2, 0)


@pytest.mark.parametrize(("square", "why"), [("L1", "barred.line"), ("M1", "barred.range")])
def test_a_foe_out_of_reach_is_listed_with_the_reason(square, why):
    table = Table(pc("A1"), kaii(square), map=".O" + "." * 12)
    assert [text.key for _, text in out_of_reach(table.state, table.me)] == [why]


def test_a_weapon_that_reaches_nobody_is_listed_once_against_the_nearest_foe():
    armed = pc("A1", weapons=["中型遠隔祭具", "中型近接祭具"])
    table = Table(armed, kaii("A5", "遠"), kaii("D1", "近"), map="........\n" * 5)
    [(strike, why)] = out_of_reach(table.state, table.me)
    assert (strike.target.name, strike.mode.weapons) == ("近", ("中型近接祭具",))
    assert (why.key, why.values) == ("barred.range", {"distance": 3, "reach": 1})


@pytest.mark.parametrize(("mp", "costs"), [(1, [1]), (2, [])])
def test_an_art_is_listed_as_too_dear_only_if_every_way_is(mp, costs):
    table = Table(caster("六三目連", 3), kaii())
    table.me.mp = mp
    assert [cast.cost for cast, _ in unaffordable(table.state, table.me)] == costs


@pytest.mark.parametrize(("finesse", "queue"), [(5, [1]), (3, [2, 1]), (1, [1, 2])])
def test_a_newcomer_acts_this_round_if_their_place_is_still_to_come(finesse, queue):
    table = Table(pc(), kaii())
    table.state.queue = [1]
    recruit(Script(GAME), table.state, mission(kaii("H8", "新", finesse=finesse)).fighters[0])
    assert table.state.queue == queue


def test_a_servant_follows_its_master_whatever_its_finesse():
    table = Table(caster("式神使役"), pc("A1", "乙"), kaii("H8", finesse=3))
    table.cast()
    assert turn_order(table.state) == [0, 3, 1, 2]


@pytest.mark.rule("EX-39")
@pytest.mark.parametrize(
    ("first", "second", "queue", "kept"),
    [
        ((0, 1), (1, 1), [], 1),
        ((1, 1), (0, 1), [], 1),
        ((0, 1), (1, 1), [1], 0),
        ((0, 2), (1, 1), [], 0),
        ((1, 1), (0, 2), [], 0),
        ((0, 0), (1, 9), [], 0),
        ((1, 9), (0, 0), [], 0),
    ],
)
def test_of_two_casters_effects_the_one_that_ends_later_is_kept(first, second, queue, kept):
    table = Table(pc(), pc("A1", "乙", finesse=3), kaii())
    table.state.queue = queue
    for by, rounds in (first, second):
        give(table, table.me, Status.KEEN, table.units[by], rounds)
    assert table.me.effects[Status.KEEN].source == table.units[kept].id


def test_a_group_is_those_alike_who_are_still_to_act_and_have_a_single_attack():
    def rushes(queue, **sheet):
        table = Table(kaii("E3", count=2, **sheet), kaii("H3", "別"), pc())
        table.state.queue = queue
        return len(table.offered(Rush))

    assert (rushes([1, 2]), rushes([2]), rushes([1], attacks=[{"extra": 1}])) == (1, 0, 0)


def test_a_group_of_shooters_stops_where_the_shot_is_easiest():
    gun = {"ranged": True, "reach": 4, "bands": "HNNH", "damage": "1"}
    table = Table(kaii("H1", count=2, move=6, attacks=[gun]), pc("A1"), map="." * 9)
    table.units[1].at, table.state.queue = at("I1"), [1]
    ref = table.do(table.offered(Rush)[0], miss(3) * 2)
    assert [unit.at for unit in table.units[:2]] == [at("D1"), at("C1")]
    assert checks(ref, "attack") == [(3, "normal")] * 2


def test_a_servant_swaps_once_a_turn_with_a_neighbour_or_someone_pegged_or_in_the_barrier():
    foes = kaii("D3", "隣"), kaii("F3", "遠"), kaii("H8", "結"), kaii("C7", "串")
    table = Table(caster("式神使役", 1, "式神使役・廻転"), *foes)
    table.cast(spot=[at("A1")])
    table.turn()
    table.barrier("H8")
    table.strike("祓串/投擲", hit(4))
    assert [swap.target.name for swap in table.offered(Swap)] == ["甲", "隣", "結", "串"]
    table.do(table.offered(Swap)[0])
    assert not table.offered(Swap)


def test_a_servant_strikes_as_with_a_peg_and_goes_with_its_master():
    table = Table(caster("式神使役", dolls=1), kaii("F3"))
    table.cast(spot=[at("E3")])
    servant = table.units[2]
    table.turn(servant)
    table.strike("祓串", [*hit(2), 5])
    table.turn(table.foe)
    table.move("D3")
    table.strike("#1", [*hit(3), 6], table.me, evade=[0])
    assert (table.foe.hp, servant.out) == (25, True)


def test_a_wall_throws_a_fighter_three_squares_at_most_and_not_through_anyone():
    table = Table(caster("加護防壁", 1, "加護防壁・翔", at="B1"), kaii("C1"), map="." * 9)
    ref = table.cast(which={"way": Skill.WALL_LAUNCH}, spot=[at("C1"), at("D1")])
    assert set(questions(ref, "spot")[1].options) == {at("D1"), at("E1"), at("F1")}
    assert [(thing.toughness, thing.armour) for thing in table.state.things] == [(3, 0)]


def test_the_art_breaker_takes_what_arts_gave_and_leaves_the_rest():
    breaker = "対式法近接祭具"
    table = Table(pc(weapons=[breaker]), pc("D3", "敵", side="敵"))
    foe = table.foe
    foe.made, foe.omens = [Made(Item.MEDKIT, 1, 2)], [Held(Omen.FLIP, 2)]
    for status in (Status.VEILED, Status.KEEN):
        give(table, foe, status, foe, 0)
    table.strike(breaker, hit(4), evade=[0])
    assert (foe.made, foe.omens, list(foe.effects)) == ([], [], [Status.VEILED, Status.SEALED])
    table.turn()
    assert list(foe.effects) == [Status.VEILED]


def test_a_name_veil_works_on_kaii_alone_for_one_round():
    for foe, expected in (
        (kaii(evades=True), [(4, "kids"), (1, "hard")]),
        (pc("D3", side="敵"), [(4, "easy"), (1, "normal")]),
    ):
        table = Table(pc(weapons=[SWORD], supplies=["名伏"]), foe)
        table.do(Use(Item.NAME_VEIL))
        ref = table.strike(SWORD, [*hit(4), 6], evade=[1])
        assert checks(ref, "attack") + checks(ref, "evade") == expected
        table.turn()
        assert (table.me.effects, stock(table.me, Item.NAME_VEIL)) == ({}, 2)


def prices(table, kind):
    return {it.what: it.price for it in errands(table.state, table.me) if it.kind == kind}


@pytest.mark.parametrize(
    ("score", "price"), [(1, 5), (4, 5), (5, 10), (7, 10), (8, 15), (10, 15), (11, 20), (12, None)]
)
def test_a_stat_costs_by_its_new_value(score, price):
    assert prices(at_leisure(pc(body=score), growth_wall=12), "stat").get(Stat.BODY) == price


@pytest.mark.parametrize(("lore", "price"), [(0, None), (1, 10), (2, 15), (3, None)])
def test_lore_grows_to_three(lore, price):
    assert prices(at_leisure(pc(lore=lore)), "stat").get(Stat.LORE) == price


def test_only_what_can_be_carried_is_for_sale():
    table = at_leisure(pc(weapons=[MAUL, KNIFE], supplies=["名伏"], garb="軽装", pegs=14))
    assert KNIFE in prices(table, "weapons") and MAUL not in prices(table, "weapons")
    assert not {Item.NAME_VEIL, Item.PEG} & set(prices(table, "supplies"))
    assert not prices(table, "garb")
    assert prices(table, "sell") == {MAUL: -5, KNIFE: -5, "名伏": -5, "祓串": -1, "軽装": -5}


@pytest.mark.parametrize(("knives", "sells"), [(4, True), (5, False)])
def test_a_rack_is_sold_only_if_the_weapons_fit_without_it(knives, sells):
    table = at_leisure(pc(weapons=[KNIFE] * knives, supplies=["携行祭具殿"]))
    assert (Item.RACK in prices(table, "sell"), Item.PEG in prices(table, "sell")) == (sells, False)


def test_buying_and_selling_change_the_sheet():
    table = at_leisure(pc(weapons=[KNIFE], pegs=9), pay=5)
    for errand in (
        Errand("garb", Garb.HEAVY, 5),
        Errand("sell", Item.SMALL_MELEE, -5),
        Errand("weapons", Item.LARGE_MELEE, 5),
        Errand("sell", Item.PEG, -1),
    ):
        spend(table, errand)
    sheet = table.me.sheet
    assert (sheet.garb, sheet.weapons, sheet.pegs) == ("重装", (MAUL,), 8)
    assert (table.me.budget, table.me.slots) == (1, 1)


def test_surplus_skills_are_swapped_for_no_slot():
    skills = ["白兵戦適性", "回避体術", "強靭身体"]
    assert not prices(at_leisure(pc(finesse=2, skills=skills)), "arrange")
    table = at_leisure(pc(finesse=1, skills=skills))
    spend(table, Errand("arrange"), active=[skills[1:]])
    assert (list(table.me.sheet.active_skills()), table.me.slots) == (skills[1:], 3)


@pytest.mark.parametrize(
    ("ground", "goal", "step"), [(".O.\n.O.\n...", "C1", "A2"), ("...O.", "E1", "B1")]
)
def test_closing_in_goes_round_objects_or_else_up_to_them(ground, goal, step):
    table = Table(kaii("A1"), pc(goal), map=ground)
    state, me = table.state, table.me
    reached = routes(state, me, 1, *camps(state, me))
    assert toward(state, me, 1 << at(goal), *reached) == Move(at(step), 1)


def test_a_blade_that_takes_the_burst_counts_as_a_success_on_its_button():
    table = Table(caster("霊力放出", 1, "霊力放出・凝", spirit=2), kaii())
    odds = distribution(table.trial(table.offered(Cast, way=Status.EDGE)[0]))
    assert odds[True, 0] == Fraction(7, 8)


def test_by_default_bloodless_rounds_leave_evasion_as_it_is():
    table = Table(pc(weapons=[SWORD]), kaii(evades=True))
    table.state.stalled = 4
    assert checks(table.strike(SWORD, [*hit(4), 6], evade=[1]), "evade") == [(1, "normal")]


def test_a_fight_ends_if_its_last_round_is_lowered_past_the_current_one():
    state = Table(pc(), kaii(), last_round=3).state
    state.round, state.turn.who = 5, -1
    GAME.step(Script(GAME), state)
    assert state.over
