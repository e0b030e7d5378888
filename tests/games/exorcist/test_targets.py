"""Picking a target, and backing out of it."""

import pytest
from msgspec import json

from gyoji.games.exorcist.rules.attacks import Smash, Strike
from gyoji.games.exorcist.rules.barriers import Plant
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.names import Item, Skill
from tests.games.exorcist.table import Table, at, caster, kaii, pc
from tests.games.looking import questions

SUPPLIES = [Item.DECOY, Item.RELAY, Item.GRENADE, Item.FLASHBANG]


def assert_nothing_happens(table, choice, **answers):
    before = json.encode(table.state)
    assert not table.do(choice, **answers).events
    assert json.encode(table.state) == before


@pytest.mark.parametrize("choice", [Plant(), *map(Use, SUPPLIES)])
def test_a_square_for_a_supply_can_be_backed_out_of(choice):
    assert_nothing_happens(Table(pc(supplies=SUPPLIES), kaii()), choice, spot=[None])


def test_a_thrown_burst_can_be_backed_out_of_before_it_is_paid_for():
    table = Table(caster("霊力放出", 1, "霊力放出・投"), kaii())
    assert_nothing_happens(table, table.offered(Cast, way=Skill.BURST_THROW)[0], spot=[None])


def test_a_flurry_can_be_backed_out_of_while_its_dice_are_shared():
    table = Table(pc(weapons=["小型近接祭具"]), kaii())
    strike = Strike(table.foe, table.mode("小型近接祭具/連撃"))
    assert_nothing_happens(table, strike, split=[{"go_on": "back"}])


@pytest.mark.parametrize("art", ["霊力放出", "加護防壁", "式神使役"])
def test_there_is_no_way_back_once_the_activation_check_is_rolled(art):
    [asked] = questions(Table(caster(art), kaii()).cast(), "spot")
    assert None not in asked.options


def test_a_barricade_in_reach_is_picked_on_the_board():
    table = Table(pc("A1"), kaii("C1"), map=".O.")
    [smash] = table.offered(Smash)
    assert (smash.at, smash.look(table.state, table.me).cell) == (at("B1"), (1, 0))


def test_a_duel_lists_foes_before_friends():
    table = Table(caster("六三目連", 1, "六三目連・開帳"), pc("B3", "乙"), kaii(evades=True))
    table.barrier("C3")
    assert [cast.target.name for cast in table.offered(Cast, way=Skill.GAMBLE_DUEL)] == ["鬼", "乙"]
