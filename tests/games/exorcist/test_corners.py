"""Whose things are whose, what is in the way, and what a roll of nothing does."""

import pytest
from msgspec import convert, to_builtins

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.book import shipped
from gyoji.games.exorcist.model.field import vacant_near
from gyoji.games.exorcist.model.state import Held
from gyoji.games.exorcist.model.terms import Omen
from gyoji.games.exorcist.rules.barriers import Dispel, Drop
from gyoji.games.exorcist.rules.creation import create
from gyoji.games.exorcist.rules.downtime import errands
from gyoji.games.exorcist.rules.group import Rush
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.table import Table, at, at_leisure, caster, checks, hit, kaii, miss, pc
from tests.games.looking import questions
from tests.support.script import Script

SWORD = "中型近接祭具"


@pytest.mark.parametrize(
    ("holder", "orders", "order"),
    [(0, ["own_rolls"], "no_omen"), (1, ["own_rolls"], "own_rolls"), (1, [], "no_omen")],
)
def test_an_order_to_mind_ones_own_rolls_answers_only_for_others(holder, orders, order):
    table = Table(pc(weapons=[SWORD]), caster("後々先々", at="A1", name="乙"), kaii())
    table.units[holder].omens, table.units[holder].orders = [Held(Omen.TO_ONE, 2)], orders
    assert questions(table.strike(SWORD, [2] * 4), "bend_check")[0].order == order


@pytest.mark.parametrize(("die", "lore", "shapes"), [(1, 0, 2), (4, 1, 3), (6, 3, 4)])
def test_a_rolled_lore_is_never_below_none_and_cuts_the_list_to_fit(die, lore, shapes):
    listed = [SWORD, "名伏", "呪瘤檀", "医霊器具"]
    table = Table(caster("加護造形", 2, build="ランダム", shapes=listed), kaii())
    create(Script(GAME, [3, 3, 3, die]), table.state, table.me)
    assert (table.me.sheet.lore, list(table.me.sheet.shapes)) == (lore, listed[:shapes])


def test_no_errand_is_listed_twice():
    table = at_leisure(pc(weapons=[SWORD] * 2))
    listed = errands(table.state, table.me)
    assert len(set(listed)) == len(listed)


def test_a_definition_written_out_leaves_out_what_is_usual_and_reads_back_the_same():
    for each in shipped().values():
        written = to_builtins(each)
        assert convert(written, type(each)) == each
        assert "text" not in written and all("stacks" not in e for e in written.get("effects", ()))


def test_a_wall_throws_nobody_past_an_object():
    table = Table(caster("加護防壁", 1, "加護防壁・翔", at="A1"), kaii("B1"), map="...O..")
    ref = table.cast(which={"way": "加護防壁・翔"}, spot=[at("B1")])
    assert (table.foe.at, len(questions(ref, "spot"))) == (at("C1"), 1)


@pytest.mark.parametrize(("ground", "square"), [(".#.\n.#.\n.#.", "A3"), (".#.\n.##", "C1")])
def test_a_free_square_is_sought_on_foot_and_only_then_across_walls(ground, square):
    assert grid.name(vacant_near(Table(pc("A1"), kaii("A2"), map=ground).state, 0)) == square


@pytest.mark.parametrize(("owner", "kind"), [(0, Dispel), (1, Drop), (2, Dispel)])
def test_only_ones_own_barrier_is_dropped_for_nothing(owner, kind):
    table = Table(pc("A1", "先"), pc(), kaii())
    table.barrier("C4", owner=table.units[owner])
    table.turn(table.units[1])
    assert [type(each) for each in table.offered((Dispel, Drop))] == [kind]


def test_a_made_relay_takes_only_the_newest_one_with_it():
    me = caster("加護造形", shapes=["術延起点"], supplies=["術延起点"])
    table = Table(me, kaii("L10"))
    table.do(Use("術延起点"))
    table.cast()
    table.do(Use("術延起点"))
    table.turn()
    assert [unit.out for unit in table.units[2:]] == [False, True]


def test_an_attack_is_told_as_focused_only_before_a_move():
    table = Table(pc(weapons=[SWORD]), kaii())
    assert table.strike(SWORD, miss(4)).events[0].key == "attack.focused"
    table.turn()
    table.move("C2")
    assert table.strike(SWORD, miss(4)).events[0].key == "attack.declared"


@pytest.mark.parametrize("stat", ["受けるダメージ", "ダメージ", "追加の霊的ダメージ"])
def test_damage_that_is_lowered_past_nothing_heals_nobody(stat):
    soft = {"name": "柔", "effects": [{"do": "修正", "stat": stat, "amount": -9}]}
    table = Table(pc(weapons=[SWORD], skills=["柔"]), kaii(skills=["柔"]), abilities=[soft])
    table.foe.hp = 20
    table.strike(SWORD, hit(4))
    assert table.foe.hp == (17 if stat == "追加の霊的ダメージ" else 20)


def test_one_roll_against_a_group_is_told_as_such():
    table = Table(kaii(count=2), pc())
    table.state.queue = [1]
    ref = table.do(table.offered(Rush)[0], [*hit(3), *hit(3), 6], evade=[1])
    assert (checks(ref, "evade_all"), table.foe.evasion) == ([(1, "normal")], 3)


@pytest.mark.parametrize(("square", "beside"), [("C3", "B3"), ("L10", "K10")])
def test_a_lured_foe_goes_up_to_the_decoy_and_no_further(square, beside):
    table = Table(pc("A1"), kaii(beside))
    table.foe.lure = at(square)
    ref = table.turn(table.foe)
    assert (table.foe.at, table.foe.lure, table.state.turn.who) == (at(beside), None, -1)
    assert ref.told("supply.chased")[0]["at"] == square


def test_a_fight_is_over_when_one_side_is_left_also_after_a_reload():
    table = Table(pc(), pc("A1", "乙"), kaii())
    table.foe.out = True
    assert not table.copy().contested()


def test_each_letter_of_an_attacks_bands_is_its_difficulty():
    table = Table(kaii(attacks=[{"bands": "KENHU", "reach": 5}]), pc())
    assert table.mode("#1").steps[:7] == (None, -2, -1, 0, 1, 2, None)


def test_ones_own_art_is_not_told_as_a_copy():
    assert Table(caster("反閇歩法"), kaii()).cast().events[0].key == "cast.own"


def test_the_gms_own_characters_have_no_downtime():
    table = Table(pc(), pc("A1", "乙", npc=True), kaii(), pay=5)
    table.foe.out = True
    GAME.step(Script(GAME), table.state)
    assert [(unit.ready, unit.budget) for unit in table.units[:2]] == [(False, 5), (True, 0)]
