from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.setup import turn_order
from gyoji.games.exorcist.model.terms import Pool, Ward
from gyoji.games.exorcist.rules.attacks import Smash, Strike
from gyoji.games.exorcist.rules.barriers import Dispel, Drop, Plant, String
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.damage import hurt
from gyoji.games.exorcist.rules.group import Rush
from gyoji.games.exorcist.rules.menu import END
from gyoji.games.exorcist.rules.movement import Dash, Move
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.names import Item, Status
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii, miss, mission, pc
from tests.games.looking import questions
from tests.support.script import Script

rule = pytest.mark.rule

SWORD = "中型近接祭具"


def armed(*weapons, **sheet):
    return pc(weapons=list(weapons or [SWORD]), **sheet)


def test_order_is_by_finesse_then_players_then_lot():
    state = GAME.setup(mission(kaii(finesse=4), pc(), pc(name="乙"), kaii(name="速", finesse=5)))
    with Script(GAME, [10, 90]) as ref:
        GAME.step(ref, state)
    assert [state.fighters[place].name for place in turn_order(state)] == ["速", "乙", "甲", "鬼"]


def test_a_move_is_split_around_the_attack():
    table = Table(armed(finesse=6), kaii("E3"))
    table.move("D3")
    table.strike(SWORD, miss(6))
    assert max(move.cost for move in table.offered(Move)) == 2
    assert not table.offered(Strike)


def test_walls_objects_and_foes_block_the_way_but_friends_do_not():
    def stops(middle, *others):
        table = Table(pc("A1"), *others, kaii("E1"), map=f".{middle}...")
        return {move.to for move in table.offered(Move)}

    assert stops(".") == {at("B1"), at("C1")}
    assert stops("#") == stops("O") == stops(".", kaii("B1")) == set()
    assert stops(".", pc("B1", "乙")) == {at("C1")}


def test_a_shot_needs_a_line_free_of_objects_and_foes():
    def can_shoot(middle, *others):
        table = Table(armed("小型遠隔祭具", at="A1"), *others, kaii("D1"), map=f".{middle}..")
        return bool(table.offered(Strike, target=table.foe))

    assert can_shoot(".") and can_shoot(".", pc("B1", "乙"))
    assert not (can_shoot("#") or can_shoot("O") or can_shoot(".", kaii("B1", "盾")))


@pytest.mark.parametrize(
    ("square", "difficulty"), [("D1", "hard"), ("E1", "normal"), ("I1", "normal"), ("J1", "hard")]
)
def test_range_bands(square, difficulty):
    table = Table(armed("中型遠隔祭具", at="A2"), kaii(square))
    table.move("A1")
    assert checks(table.strike("中型遠隔祭具", miss(4)), "attack") == [(4, difficulty)]


def test_standing_still_focuses_and_a_tactical_move_does_the_opposite():
    table = Table(armed(), kaii())
    assert checks(table.strike(SWORD, miss(4)), "attack") == [(4, "easy")]
    table.turn()
    table.do(Dash(), hit(4))
    assert (table.me.evasion, max(move.cost for move in table.offered(Move))) == (6, 4)
    assert checks(table.strike(SWORD, miss(4)), "attack") == [(4, "hard")]


def test_flurry_with_both_hands_is_eight_dice_over_three_attacks_at_hard():
    table = Table(armed("小型近接祭具", "小型近接祭具"), kaii())
    table.move("C2")
    dice = [*hit(4, 5), 2, *miss(3), 6, 6]
    ref = table.strike("小型近接祭具/連撃/両手利き", dice, split=[[4, 3, 1]])
    assert checks(ref, "attack") == [(4, "hard"), (3, "hard"), (1, "hard")]
    assert table.foe.hp == 30 - 3 - 7


@pytest.mark.parametrize(
    ("weapon", "mode", "dice", "damage"),
    [
        (SWORD, "/精密攻撃", [6, 1, 1, 1, 3], 3 + 2),
        (SWORD, "/強攻撃", [6, 6, 1, 1, 3, 3], 6 + 4),
        (SWORD, "/強攻撃", [6, 5, 1, 1, 3, 3], 6),
        ("大型近接祭具", "/全力攻撃", [6, 6, 1, 1, 1], 3 + 8),
        ("霊的近接祭具", "", [4, 1, 1, 1, 2], 2 + 3),
        ("電子妖刀・牙折包丁", "/充電", [4, 1, 1, 1, 5, 4], 9),
    ],
)
def test_styles_and_their_bonus_damage(weapon, mode, dice, damage):
    table = Table(armed(weapon), kaii())
    table.strike(weapon + mode, dice)
    assert table.foe.hp == 30 - damage


def test_evasion_dice_are_spent_and_refilled_on_ones_own_turn():
    table = Table(armed(), kaii(evades=True))
    table.strike(SWORD, [6, 6, 6, 6, 1, 4], evade=[2])
    assert (table.foe.hp, table.foe.evasion) == (30, 1)
    table.turn(table.foe)
    assert table.foe.evasion == 3


@pytest.mark.parametrize(("armour", "dolls"), [(3, 6), (1, 5)])
def test_overkill_takes_two_dolls(armour, dolls):
    table = Table(pc(body=5, armour=armour), kaii())
    hurt(Script(GAME), table.state, table.me, 12, spiritual=False)
    assert (table.me.hp, stock(table.me, Item.DOLL)) == (3, dolls)


def test_spirit_damage_passes_armour_and_kills_those_without_a_doll():
    table = Table(pc(garb="重装", dolls=0), kaii())
    hurt(Script(GAME), table.state, table.me, 4, spiritual=True)
    assert (table.me.hp, table.me.mp, table.me.out) == (4, 0, True)


def test_a_doll_can_revive_at_the_respawn_point():
    table = Table(pc("A1"), kaii("B1"), map="...R")
    hurt(Script(GAME, revive=[True]), table.state, table.me, 4, spiritual=False)
    assert table.me.at == at("D1")


def test_a_group_closes_in_and_one_roll_evades_all_its_hits():
    for evasion, left in ((4, 12), (1, 12 - 2 - 3)):
        table = Table(kaii("F3", count=3, move=4), pc(body=12))
        table.state.queue = [1, 2, 3]
        dice = [*hit(3), *miss(3), *hit(3), evasion, *([2, 3] if evasion < 4 else [])]
        ref = table.do(table.offered(Rush)[0], dice, evade=[1])
        assert (len(questions(ref, "evade")), table.foe.hp, table.state.queue) == (1, left, [3])


def test_a_barricade_can_be_broken():
    table = Table(armed(at="A1"), kaii("C1"), map=".O.")
    table.do(table.offered(Smash)[0], [*hit(4), 1, 2])  # 強攻撃: 3, less its armour of 1
    assert not table.state.things


@pytest.mark.parametrize(
    ("dice", "size"), [([1, 1, 1, 1], 1), ([4, 1, 1, 1], 5), ([4, 5, 6, 1], 9)]
)
def test_a_barrier_goes_up_in_one_turn(dice, size):
    table = Table(pc(), kaii("H8"))
    table.do(Plant(), spot=[at("D4")])
    table.do(String(at("D4")), dice, ward=[{"ward": Ward.BLOCK}])
    [peg] = table.state.pegs
    assert (peg.ward, peg.size, stock(table.me, Item.PEG)) == (Ward.BLOCK, size, 6)
    assert (stock(table.me, Item.ROPE), table.state.turn.attacked) == (18, True)
    table.do(Drop(at("D4")))
    assert not table.state.pegs


def test_wards_ease_attacks_hinder_evasion_and_melt_armour():
    table = Table(armed(), kaii(evades=True, armour=3))
    for square, ward in (
        ("D2", Ward.EXPOSE),
        ("D3", Ward.HINDER),
        ("D4", Ward.MELT),
        ("E3", Ward.MELT),
    ):
        table.barrier(square, ward)
    ref = table.strike(SWORD, [2, 1, 1, 1, 4], evade=[1])
    assert checks(ref, "attack") + checks(ref, "evade") == [(4, "kids"), (1, "hard")]
    assert table.foe.hp == 30 - (3 - 1)


@pytest.mark.parametrize(
    ("evades", "start", "costs"), [(False, "A1", [1]), (True, "A1", [1, 4]), (False, "D1", [1, 1])]
)
def test_a_blocking_barrier(evades, start, costs):
    table = Table(kaii(start, evades=evades, move=5), pc("H1"), map="........")
    table.barrier("D1", Ward.BLOCK, table.foe)
    table.turn()
    assert [move.cost for move in table.offered(Move)] == costs


def test_dispelling_is_as_hard_as_the_makers_spirit():
    table = Table(kaii(dispel_dice=2), pc(spirit=5))
    table.barrier("E3", owner=table.foe)
    assert checks(table.do(Dispel(at("E3")), hit(5, 5)), "dispel") == [(5, "hard")]
    assert not table.state.pegs


def test_supplies():
    table = Table(armed(supplies=["名伏", "医霊器具", "呪瘤檀"]), kaii("E3"))
    table.me.hp = table.me.mp = 1
    table.do(Treat(Item.MEDKIT, table.me, Pool.HP))
    table.do(Treat(Item.DOLL, table.me, Pool.MP))
    table.do(Use(Item.GRENADE), spot=[at("E3")])
    assert (table.me.hp, table.me.mp, table.foe.hp, table.state.turn.attacked) == (2, 4, 28, True)
    table.turn()
    table.do(Use(Item.NAME_VEIL))
    table.move("D3")
    assert checks(table.strike(SWORD, miss(4)), "attack") == [(4, "easy")]


def test_a_decoy_takes_a_mindless_foes_turn_and_a_flashbang_its_aim():
    table = Table(pc(supplies=["疑似穢二型", "加護フラッシュバンⅠ型"]), kaii())
    table.do(Use(Item.FLASHBANG), spot=[at("D3")])
    table.turn(table.foe)
    assert checks(table.strike("#1", miss(3)), "attack") == [(3, "normal")]
    table.turn()
    table.do(Use(Item.DECOY), spot=[at("F3")])
    assert table.turn(table.foe).told("supply.chased") and table.state.turn.who == -1


def test_a_relay_acts_before_its_owner_and_extends_their_arts():
    table = Table(caster("術絡祈祷", supplies=["術延起点"]), pc("E3", "乙", finesse=1), kaii("H8"))
    table.do(Use(Item.RELAY), spot=[at("D3")])
    assert turn_order(table.state)[:2] == [3, 0]
    table.cast()
    assert Status.KEEN in table.units[1].effects


@pytest.mark.parametrize(("owner", "name"), [("鈴", "術延起点"), ("Rin", "Relay")])
def test_a_relay_is_named_in_its_owners_language(owner, name):
    table = Table(pc(name=owner, supplies=["術延起点"]), kaii("H8"))
    table.do(Use(Item.RELAY), spot=[at("D3")])
    assert table.units[2].name == name


def test_charge_pull_and_rapid_fire():
    table = Table(armed(skills=["機動戦適性", "斬り込み"]), kaii("G3"))
    table.move("F3")
    table.strike(SWORD, hit(4))
    assert table.foe.hp == 30 - 3 - 3
    table = Table(armed("攻撃用注連鋼縄・大"), kaii("F3"))
    table.strike("攻撃用注連鋼縄・大", hit(4))
    assert table.foe.at == at("D3")
    table = Table(armed("中型遠隔祭具"), kaii("H3", evades=True, body=5))
    table.strike("中型遠隔祭具/連射", [*hit(4), 6], evade=[1])
    assert table.foe.evasion == 5 - 1 - 2


def test_the_art_breaker_ends_arts_and_bars_casting():
    table = Table(caster("反閇歩法", 3), armed("対式法近接祭具", at="D3", name="敵", side="敵"))
    table.cast()
    table.turn(table.foe)
    table.strike("対式法近接祭具", hit(4), evade=[0])
    table.turn()
    assert (list(table.me.effects), table.offered(Cast)) == ([Status.SEALED], [])


def test_hard_mode_tightens_melee_evasion_after_two_bloodless_rounds():
    table = Table(armed(), kaii(evades=True), hard_mode=True)
    table.state.turn.who = -1
    for _ in range(2):
        table.state.swung, table.state.queue = True, []
        GAME.step(Script(GAME), table.state)
    table.turn()
    assert checks(table.strike(SWORD, [*hit(4), 6], evade=[1]), "evade") == [(1, "hard")]


def test_the_odds_on_an_attack_and_on_its_evasion_come_from_the_rules():
    table = Table(armed(), kaii(evades=True, body=1, spirit=1, finesse=1))
    odds = distribution(table.trial(Strike(table.foe, table.mode(SWORD))))
    landed = (1 - Fraction(1, 3) ** 4) / 2
    assert odds == {(True, 3): landed, (False, 0): 1 - landed}
    assert distribution(table.trial(END)) == {None: 1}

    table = Table(armed(), kaii(evades=True))
    before = table.copy
    [evade] = questions(table.strike(SWORD, hit(4), evade=[0]), "evade")
    odds = distribution(lambda ref: evade.trial(ref, before(), 2))
    assert odds == {(True, 0): Fraction(3, 4), (False, 3): Fraction(1, 4)}


def test_a_kaii_gets_no_extra_attack_from_a_high_stat():
    assert Table(kaii(body=8), pc()).mode("#1").attacks == 1
