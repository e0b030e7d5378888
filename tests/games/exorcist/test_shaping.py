import pytest

from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.names import Item
from tests.games.exorcist.table import Table, caster, checks, hit, kaii, pc
from tests.games.looking import questions

rule = pytest.mark.rule

LIST = ["大型近接祭具", "名伏", "術延起点"]


def shaper(lore=2, *skills, **sheet):
    return caster("加護造形", lore, *skills, shapes=LIST, **sheet)


@rule("EX-13", "EX-14")
def test_it_costs_two_at_normal_once_a_round():
    table = Table(shaper(), kaii())
    assert checks(table.cast(passes=False), "cast") == [(8, "normal")]
    assert (table.me.mp, table.me.made, table.offered(Cast)) == (4, [], [])
    table.turn()
    assert table.offered(Cast)


@rule("EX-15", "EX-16")
@pytest.mark.parametrize("lore", [1, 2, 3])
def test_the_item_is_usable_at_once_and_lasts_lore_rounds(lore):
    table = Table(shaper(lore), kaii())
    assert questions(table.cast(shape=["大型近接祭具"]), "shape")[0].options == LIST
    table.strike("大型近接祭具", hit(4))
    table.turn(table.foe)
    table.turn(times=lore - 1)
    assert (table.foe.hp, len(table.me.made)) == (27, 1)
    table.turn()
    assert "大型近接祭具" not in [mode.id for mode in table.profile.modes]


@rule("EX-16")
def test_a_made_supply_has_one_use_and_a_made_relay_vanishes():
    table = Table(shaper(1), kaii())
    table.cast(shape=["術延起点"])
    table.do(Use(Item.RELAY))
    assert not table.offered(Use) and not table.units[2].out
    table.turn()
    assert table.units[2].out


@rule("EX-80", "EX-81")
def test_the_mirror_copies_what_oneself_or_a_neighbour_holds():
    def offer(*skills, **options):
        mine = shaper(2, *skills, weapons=["浄炎放射器"], supplies=["呪瘤檀"])
        near = pc("B3", "隣", weapons=["神防盾・重"], supplies=["医霊執符"])
        table = Table(mine, near, pc("A3", "遠", weapons=["神防盾・軽"]), kaii(), **options)
        return set(questions(table.cast(), "shape")[0].options) - {*LIST, "祓串", "注連鋼縄"}

    held = {"浄炎放射器", "呪瘤檀", "神防盾・重", "医霊執符"}
    assert offer() == set()
    assert offer("加護造形・鏡") == held | {"形代"}
    assert offer("加護造形・鏡", mirror_dolls=False) == held


@rule("EX-76", "EX-79")
def test_what_an_inactive_skill_put_on_the_list_cannot_be_made():
    skills, shapes = ["回避体術", "被呪耐性", "加護造形・拡"], ["名伏", "医霊器具", "医霊執符"]
    table = Table(caster("加護造形", 1, *skills, finesse=1, shapes=shapes), kaii())
    assert questions(table.cast(), "shape")[0].options == ["名伏", "医霊器具"]


def test_a_shaped_art_breaker_bars_its_holder_from_casting():
    table = Table(caster("加護造形", 2, "加護造形・拡", shapes=["対式法近接祭具"]), kaii())
    table.cast()
    table.turn()
    assert not table.offered(Cast)
