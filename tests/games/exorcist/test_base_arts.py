from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.exorcist.abilities.arts.servant import Dismiss, Swap
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.terms import Stat
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.movement import Dash
from tests.games.exorcist.names import Art, Item, Skill, Status
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii, miss
from tests.games.looking import questions

rule = pytest.mark.rule


def test_a_cost_may_not_empty_mp_and_is_lost_on_a_failure():
    table = Table(caster("反閇歩法", spirit=2), kaii())
    assert checks(table.cast(passes=False), "cast") == [(3, "normal")]
    assert (table.me.mp, table.me.effects, table.offered(Cast)) == (1, {}, [])


@pytest.mark.parametrize(("dice", "normal", "hard"), [(3, "7/8", "19/27"), (6, "63/64", "665/729")])
def test_activation_odds(dice, normal, hard):
    table = Table(caster("反閇歩法", spirit=dice - 1), kaii())
    assert distribution(table.trial(table.offered(Cast)[0]))[True, 0] == Fraction(normal)
    table.do(Dash(), miss(4))
    assert distribution(table.trial(table.offered(Cast)[0]))[True, 0] == Fraction(hard)


def test_a_wall_raised_in_reaction_takes_the_damage_once_a_round():
    table = Table(caster("加護防壁"), kaii())
    table.turn(table.foe)
    wall = Cast(Art.WALL, 1, target=table.me)
    table.strike("#1", [*hit(3), *hit(7), 5], evade=[0], interpose=[wall])
    assert (table.me.hp, table.me.mp, table.state.things) == (2, 5, [])
    table.turn(table.foe)
    assert not questions(table.strike("#1", [*hit(3), 1], evade=[0]), "interpose")


def test_walls_spear_launch_and_replace_the_old_ones():
    table = Table(caster("加護防壁", 2, "加護防壁・鉾", "加護防壁・翔"), kaii())
    table.cast(which={"way": Skill.WALL_SPEAR}, spot=[at("D3")] * 2)
    assert table.foe.hp == 26
    table.turn()
    table.cast(which={"way": Skill.WALL_LAUNCH}, spot=[at("D3"), at("B2"), at("G3")])
    assert (table.foe.at, [t.at for t in table.state.things]) == (at("G3"), [at("D3"), at("B2")])


@pytest.mark.parametrize(
    ("way", "body", "move", "hp"),
    [(None, 11, 6, 5), (Status.VITAL, 11, 6, 8), (Status.RUIN, 13, 7, 1)],
)
def test_stride(way, body, move, hp):
    table = Table(caster("反閇歩法", 2, "反閇歩法・活身", "反閇歩法・壊身", body=8), kaii())
    table.me.hp = 5
    table.cast(which={"way": way})
    table.turn()
    it = table.profile
    assert (it.stats[Stat.BODY], it.move, it.hp, table.me.hp) == (body, move, 8, hp)


@pytest.mark.parametrize(("lore", "dice", "centre"), [(1, [], 2), (2, [3], 5), (3, [6], 8)])
def test_burst_spares_friends_and_hits_the_centre_hardest(lore, dice, centre):
    table = Table(caster("霊力放出", lore), kaii("E3", "端"), kaii())
    table.cast(dice, spot=[at("D3")])
    assert [unit.hp for unit in table.units] == [4, 28, 30 - centre]
    assert table.me.mp == 5 and table.state.turn.attacked


def test_a_burst_can_be_thrown_or_put_on_a_blade():
    sheet = caster("霊力放出", 1, "霊力放出・投", "霊力放出・凝", weapons=["中型近接祭具"])
    table = Table(sheet, kaii("J3"))
    ref = table.do(table.offered(Cast, way=Skill.BURST_THROW)[0], hit(7, 5), spot=[at("J3")])
    assert (checks(ref, "cast"), table.foe.hp) == ([(7, "hard")], 28)
    table = Table(sheet, kaii())
    table.cast(which={"way": Status.EDGE})
    table.strike("中型近接祭具", hit(4))
    assert table.foe.hp == 30 - 3 - 1


def test_bolts_are_shared_joined_or_split_but_not_fired_in_melee():
    table = Table(
        caster("霊弾発射", 2, "霊弾発射・結合", "霊弾発射・分割"), kaii("C6", "近"), kaii("H3")
    )
    for which, shares, left in (
        (None, [2, 1], [26, 28]),
        (None, [3, 0], [17, 28]),
        (Skill.BOLTS_SPLIT, [1, 2], [16, 26]),
    ):
        table.cast(which={"way": which}, bolts=[shares])
        assert [unit.hp for unit in table.units[1:]] == left
        table.turn()
    assert not Table(caster("霊弾発射"), kaii()).offered(Cast)


def test_a_curse_is_resisted_with_spirit():
    table = Table(caster("呪祝詛詞", 1, "呪祝詛詞・浸透"), kaii(evades=True, armour=3))
    assert checks(table.cast(miss(3), which={"way": Status.HOBBLED}), "resist") == [(3, "normal")]
    assert (table.foe.profile.move, table.foe.evasion) == (1, 1)
    table.turn()
    assert checks(table.cast(miss(3), which={"way": Status.CORRODED}), "resist") == [(3, "hard")]
    assert (table.foe.profile.move, table.foe.profile.armour) == (2, 1)
    table.turn()
    table.cast(hit(3, 5), which={"way": None})
    assert table.foe.hp == 30


def test_a_puppet_is_played_by_the_caster_until_their_next_turn():
    table = Table(caster("呪祝詛詞", 3, "呪祝詛詞・傀儡"), kaii("H3", "主", boss=True), kaii())
    assert [cast.target for cast in table.offered(Cast, way=Status.PUPPET)] == [table.foe]
    table.cast(which={"way": Status.PUPPET})
    assert (table.foe.seat, table.foe.side, table.state.turn.attacked) == ("p1", "祓魔師", False)
    table.turn()
    assert (table.foe.seat, table.foe.side) == ("gm", "界異")


def test_a_servant_acts_next_and_can_be_swapped_or_dismissed():
    skills = ("式神使役・技巧", "式神使役・廻転", "白兵戦適性")
    table = Table(caster("式神使役", 2, *skills, weapons=["中型近接祭具"]), kaii("H8"))
    table.cast(spot=[at("E3")])
    servant = table.units[2]
    assert (servant.hp, table.mode("中型近接祭具", servant).pool, table.state.queue) == (3, 5, [2])
    assert (table.me.mp, stock(table.me, Item.DOLL)) == (4, 6)
    table.turn()
    assert not table.offered(Cast)
    table.do(Swap(servant, table.me))
    assert (table.me.at, servant.at, table.me.mp) == (at("E3"), at("C3"), 3)
    table.do(Dismiss())
    assert servant.out


@pytest.mark.parametrize(("master", "name"), [("鈴", "式神"), ("Rin", "Servant")])
def test_a_servant_is_named_in_its_masters_language(master, name):
    table = Table(caster("式神使役", name=master), kaii("H8"))
    table.cast(spot=[at("E3")])
    assert table.units[2].name == name


def test_a_servants_doll_is_lost_with_a_failed_check():
    table = Table(caster("式神使役"), kaii())
    table.cast(passes=False)
    assert (table.me.mp, table.me.items["形代"], table.state.followers(table.me)) == (4, 6, [])
