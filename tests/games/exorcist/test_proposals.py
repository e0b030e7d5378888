"""What a question proposes, and what it shows on the board."""

import pytest

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import nearest_foe
from gyoji.games.exorcist.model.state import Peg
from gyoji.games.exorcist.rules.attacks import aim
from gyoji.games.exorcist.rules.barriers import Dispel, Plant, String, usual_spot
from gyoji.games.exorcist.rules.blows import resolve
from gyoji.games.exorcist.rules.downtime import Errand
from gyoji.games.exorcist.rules.targets import ask_spot, best_centre
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.table import Table, at, caster, hit, kaii, pc
from tests.games.exorcist.test_words import knowing
from tests.games.looking import questions
from tests.support.script import Script

SWORD, KNIFE, PISTOL, RIFLE = "中型近接祭具", "小型近接祭具", "小型遠隔祭具", "中型遠隔祭具"


def mask(squares):
    return grid.mask_of(map(at, squares.split()))


def placed(make, squares):
    return [make(square, square) for square in squares.split()]


@pytest.mark.parametrize(
    ("friends", "foes", "centres", "best"),
    [
        ("A1", "D4 D5 H4", "E4 G4", "E4"),
        ("A1", "D4 H5 H4", "E4 G4", "G4"),
        ("F3", "D4 H4", "C4 G4", "C4"),
        ("D3", "D4 H4", "C4 G4", "G4"),
        ("F3 F4", "D4 H3 H4", "C4 G4", "C4"),
        ("F3", "D4 H3 H4 H5", "C4 G4", "G4"),
        ("E3 E4", "D4", "D4 H8", "D4"),
        ("E3 E4", "D4", "D5 D6", "D5"),
        ("A1", "D4", "D4 E5", "D4"),
        ("A1", "D4", "F4 H8", "F4"),
        ("A1", "H8", "F4 G6", "G6"),
    ],
)
def test_the_proposed_centre_catches_most_foes_less_friends(friends, foes, centres, best):
    table = Table(*placed(pc, friends), *placed(kaii, foes))
    assert grid.name(best_centre(table.state, table.me, mask(centres), 1)) == best


@pytest.mark.parametrize(("suggested", "proposed"), [("A1", "A1"), ("B1", "D3"), ("A9", "D3")])
def test_a_suggested_square_is_proposed_only_if_it_is_on_offer(suggested, proposed):
    table, squares = Table(pc(), kaii()), mask("A1 D3 E4")
    spot = ask_spot(Script(GAME), table.state, table.me, "", lambda: squares, 0, at(suggested))
    assert grid.name(spot) == proposed


def test_the_nearest_foe_is_one_who_stands_and_the_first_listed_of_equals():
    table = Table(pc(), pc("C4", "乙"), *placed(kaii, "D3 H3 E3 C5"))
    table.units[2].out = True
    assert nearest_foe(table.state, table.me).name == "E3"


@pytest.mark.parametrize(("foe", "square"), [("H3", "D3"), ("A1", "B2"), ("C9", "C4")])
def test_a_peg_is_proposed_beside_its_planter_toward_the_nearest_foe(foe, square):
    table = Table(pc(), kaii(foe))
    assert grid.name(usual_spot(table.state, table.me)) == square


@pytest.mark.parametrize(
    ("choice", "area"),
    [(Plant(), "A1 B1 A2 B2"), (Use("呪瘤檀"), "A1 B1 A2 B2"), (Use("術延起点"), "")],
)
def test_a_square_shows_the_floor_that_it_would_cover(choice, area):
    table = Table(pc("B2", supplies=["呪瘤檀", "術延起点"]), kaii(), map="....\n....\n....")
    [asked] = questions(table.do(choice, spot=[None]), "spot")
    assert set(asked.label(at("A1")).area) == set(grid.cells(mask(area)))


def test_a_wall_shows_no_area_and_is_proposed_on_its_caster():
    [asked] = questions(Table(caster("加護防壁"), kaii()).cast(), "spot")
    assert (asked.default(), list(asked.label(at("C3")).area)) == (at("C3"), [])


def test_a_rope_and_a_barrier_show_their_squares_of_floor():
    table = Table(pc("A1"), kaii("D2"), map=".#..\n....\n....")
    table.state.pegs = [Peg(at("A2"), "f2")]
    floor = set(grid.cells(mask("A1 A2 B2 A3 B3")))
    assert set(String(at("A2")).look(table.state, table.me).area) == floor
    table.state.pegs = []
    table.barrier("A2", owner=table.foe)
    assert set(Dispel(at("A2")).look(table.state, table.me).area) == floor


@pytest.mark.parametrize(
    ("attack", "sheet", "hits", "blow", "dice"),
    [
        ({"damage": "3"}, {"armour": 3}, 1, {}, 0),
        ({"damage": "3"}, {"armour": 5}, 1, {}, 0),
        ({"damage": "3"}, {"armour": 2}, 1, {}, 1),
        ({"damage": "3"}, {"armour": 1}, 1, {}, 2),
        ({"damage": "1"}, {}, 1, {}, 1),
        ({"damage": "1D3"}, {"armour": 5}, 1, {}, 1),
        ({"damage": "3", "pierce": 1}, {"armour": 3}, 1, {}, 1),
        ({"damage": "3", "pierce": 3}, {"armour": 5}, 1, {}, 1),
        ({"damage": "1", "pierce": 3}, {}, 1, {}, 1),
        ({"damage": "1", "spiritual": True}, {"armour": 5}, 1, {}, 1),
        ({"damage": "4", "spiritual": True}, {}, 1, {}, 3),
        ({"damage": "4", "spiritual": True}, {"kaii": True}, 1, {}, 2),
        *(({"damage": str(n)}, {}, 1, {}, dice) for n, dice in ((8, 2), (9, 3), (10, 3))),
        ({"damage": "3"}, {}, 3, {}, 3),
        ({"damage": "4"}, {}, 2, {}, 2),
        ({"damage": "7"}, {}, 1, {"bonus": 2}, 3),
        ({"damage": "7"}, {}, 1, {"spirit_bonus": 2}, 3),
        ({"damage": "1"}, {}, 1, {"evasion_steps": 1}, 2),
        ({"damage": "1"}, {}, 1, {"evasion_steps": -1}, 1),
        ({"damage": "3"}, {"extra_evasion": -5}, 1, {}, 2),
        ({"damage": "3"}, {"extra_evasion": -6}, 1, {}, 3),
        ({"damage": "3"}, {"extra_evasion": -8}, 1, {}, 1),
    ],
)
def test_evasion_dice_are_proposed_by_what_would_get_through(attack, sheet, hits, blow, dice):
    table, ref = Table(kaii(attacks=[attack]), pc(body=9, **sheet)), Script(GAME, [6] * 9)
    struck = aim(table.state, table.me, table.mode("#1"), table.foe, True)
    for name, amount in blow.items():
        setattr(struck, name, amount)
    resolve(ref, table.state, [struck] * hits)
    [asked] = questions(ref, "evade")
    assert asked.default() == dice
    assert asked.values["damage"] == attack["damage"] + (f"×{hits}" if hits > 1 else "")


@pytest.mark.parametrize(
    "do", ["ダメージ", "回避ダイス増減", "術を解く", "引き寄せる", "押し飛ばす"]
)
def test_a_verb_that_harms_is_proposed_against_foes(do):
    [asked] = questions(knowing({"do": do}, aim="周囲").do(Use("技")), "bless")
    assert [each.name for each in asked.default()] == ["鬼"]


def test_a_flurry_turns_to_the_first_foe_in_reach_when_its_target_falls():
    table = Table(pc(weapons=[KNIFE]), *placed(kaii, "B3 B4"), kaii(toughness=1))
    ref = table.strike(f"{KNIFE}/連撃", [*hit(3), 1, 1, 1, 1])
    assert [told["target"] for told in ref.told("attack.focused")][1:] == ["B3"]


@pytest.mark.parametrize(
    ("sheet", "reach", "main", "shoots"),
    [
        (pc(), 11, None, None),
        (pc(weapons=[PISTOL]), 11, f"{PISTOL}/2回射撃", PISTOL),
        (pc(weapons=[PISTOL, SWORD]), 11, f"{SWORD}/強攻撃", None),
        (pc(weapons=[RIFLE]), 11, RIFLE, RIFLE),
        (kaii(attacks=[]), 0, None, None),
        (kaii(attacks=[{"damage": "4", "extra": 1}, {"damage": "7"}]), 1, "#1", None),
        (kaii(attacks=[{"damage": "4", "extra": 1}, {"damage": "9"}]), 1, "#2", None),
    ],
)
def test_the_main_attack_hits_hardest_of_those_that_use_nothing_up(sheet, reach, main, shoots):
    it = Table(sheet, kaii("H8", "敵")).profile
    assert (it.reach, it.main and it.main.id, it.shoots and it.shoots.id) == (reach, main, shoots)


def test_an_attacks_spans_of_distance_are_listed_easiest_first():
    assert Table(pc(weapons=[RIFLE]), kaii()).mode(RIFLE).rings == ((4, 8), (1, 3), (9, 11))


@pytest.mark.parametrize(
    ("errand", "label"),
    [
        (Errand("stat", "体", 5), "体"),
        (Errand("sell", SWORD, -5), SWORD),
        (Errand("skill", "二刀流", 5), "二刀流"),
    ],
)
def test_an_errand_names_its_ware_and_a_price_with_no_sign(errand, label):
    text = errand.label().text
    assert (GAME.catalogue.say(errand.name, "ja"), text.values["price"]) == (label, 5)


def test_every_share_is_proposed_for_the_nearest():
    others = placed(kaii, "F3 E3")
    table = knowing({"do": "失う"}, aim="配分", reach=3, among="敵", shares=4, others=others)
    [asked] = questions(table.do(Use("技")), "bolts")
    assert list(asked.default()) == [4, 0, 0]
