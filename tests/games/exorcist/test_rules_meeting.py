"""Where two rules meet: an art and a skill, a volley and a 形代, a relay and an area."""

import pytest

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.group import Rush
from gyoji.games.exorcist.rules.movement import Dash
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.names import Item, Skill, Status
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii, miss, pc
from tests.games.looking import questions
from tests.support.script import Script

rule = pytest.mark.rule

SWORD, KNIFE, MAUL = "中型近接祭具", "小型近接祭具", "大型近接祭具"
LIGHT, HEAVY = "神防盾・軽", "神防盾・重"
RESPAWN = "......#R\n......#.\n......#."


@pytest.mark.parametrize(("body", "finesse", "attacks"), [(4, 6, 1), (7, 4, 2), (4, 7, 2)])
def test_only_a_stat_that_grew_to_seven_teaches_the_extra_attack(body, finesse, attacks):
    table = Table(caster("反閇歩法", weapons=[MAUL], body=body, finesse=finesse), kaii())
    table.cast()
    mode = table.mode(f"{MAUL}/強攻撃")
    assert (mode.pool, mode.attacks) == (body + 3, attacks)


@pytest.mark.parametrize(
    ("armour", "faces", "hp", "dolls"),
    [(0, [6, 6, 6], 2, 5), (0, [4, 3, 1], 2, 6), (3, [2, 2, 2], 1, 7)],
)
def test_a_volley_is_one_attack_with_its_damage_totalled(armour, faces, hp, dolls):
    table = Table(kaii("C2", count=3), pc("B2", armour=armour), map=RESPAWN)
    table.state.queue = [1, 2, 3]
    ref = table.do(table.offered(Rush)[0], [*hit(3) * 3, 1, *faces], evade=[1])
    assert (table.foe.hp, stock(table.foe, Item.DOLL)) == (hp, dolls)
    assert len(questions(ref, "revive")) == (dolls < 7)


def test_a_blow_that_empties_both_pools_kills_once():
    table = Table(pc(weapons=[SWORD]), pc("D3", "敵", side="敵", body=3, spirit=3))
    with Script(GAME) as ref:
        grant(ref, table.state, table.me, Status.EDGE, table.me, 1, 3)
    table.strike(SWORD, hit(4), evade=[0])
    assert (table.foe.hp, table.foe.mp, stock(table.foe, Item.DOLL)) == (2, 2, 6)


def test_neither_a_pull_nor_a_bolt_follows_its_target_to_the_respawn_point():
    foe, wire = pc("D2", "敵", side="敵", spirit=1), "攻撃用注連鋼縄・大"
    table = Table(pc("B2", weapons=[wire]), foe, map=RESPAWN)
    table.strike(wire, hit(4), evade=[0], revive=[True])
    assert table.foe.at == at("H1")
    table = Table(caster("霊弾発射", 2, "霊弾発射・分割", at="B2"), foe, map=RESPAWN)
    table.cast(which={"way": Skill.BOLTS_SPLIT}, evade=[0], revive=[True])
    assert (table.foe.at, stock(table.foe, Item.DOLL)) == (at("H1"), 6)


@pytest.mark.parametrize(
    ("weapons", "attack", "dice", "before", "after"),
    [
        ([HEAVY, MAUL], MAUL, 4, (3, 4), (0, 4)),
        ([MAUL, HEAVY], HEAVY, 4, (0, 4), (3, 4)),
        ([HEAVY], "祓串", 4, (3, 4), (0, 4)),
        ([LIGHT, MAUL], MAUL, 4, (1, 5), (0, 4)),
        ([MAUL, LIGHT], "祓串", 4, (0, 4), (1, 5)),
        ([SWORD, LIGHT], SWORD, 4, (1, 5), (1, 5)),
        ([SWORD, SWORD, LIGHT], f"{SWORD}/両手利き", 6, (1, 5), (0, 4)),
        ([KNIFE, LIGHT], f"{KNIFE}/両手利き", 6, (1, 5), (1, 5)),
    ],
)
def test_a_shield_protects_only_while_it_is_in_hand(weapons, attack, dice, before, after):
    table = Table(pc(weapons=weapons), kaii())
    assert (table.profile.armour, table.me.evasion) == before
    table.strike(attack, miss(dice))
    assert (table.profile.armour, table.me.evasion) == after


@rule("EX-37")
def test_a_blessing_that_ends_leaves_the_dice_of_a_tactical_move():
    table = Table(caster("術絡祈祷"), pc("B3", "乙"), kaii("H8"))
    friend = table.units[1]
    for dashes, during, after in ((True, 8, 6), (False, 6, 4)):
        table.cast(which={"way": Status.ALERT})
        table.turn(friend)
        if dashes:
            table.do(Dash(), hit(4))
        assert friend.evasion == during
        table.turn()
        assert friend.evasion == after


def with_relay(art, *others):
    """The caster is at C3, and their relay at H3."""
    table = Table(caster(art, 3, supplies=["術延起点"]), *others, kaii("L10"))
    table.do(Use(Item.RELAY))
    table.units[-1].at = at("H3")
    return table, table.units[-1]


@rule("EX-34")
@pytest.mark.parametrize(("place", "blessed"), [(0, ["甲", "乙"]), (-1, ["丙", "術延起点"])])
def test_a_relay_replaces_the_centre_of_a_prayer(place, blessed):
    table, _ = with_relay("術絡祈祷", pc("B3", "乙"), pc("I3", "丙"))
    table.cast(origin=[table.units[place]])
    assert [unit.name for unit in table.units if unit.effects] == blessed


@pytest.mark.parametrize("art", ["加護防壁", "式神使役"])
def test_all_that_one_cast_places_is_measured_from_one_origin(art):
    table, relay = with_relay(art)
    for asked in questions(table.cast(origin=[relay]), "spot"):
        assert {at("F1"), at("J5")} <= set(asked.options) and at("E3") not in asked.options


def test_bolts_fly_from_one_origin():
    table, relay = with_relay("霊弾発射", kaii("F3", "前"), kaii("J3", "奥"))
    seen = [questions(table.cast(origin=[table.me]), "bolts")[0].parts]
    table.turn()
    seen.append(questions(table.cast(origin=[relay]), "bolts")[0].parts)
    assert seen == [["前", "鬼"], ["前", "奥", "鬼"]]


def between_two(art, first, second):
    left, right = (
        caster(art, at="B3", name="左", **first),
        caster(art, at="D3", name="右", **second),
    )
    return Table(caster("式素複製", 2), left, right, kaii("H8"))


@rule("EX-57", "EX-58", "EX-61")
def test_both_sources_lists_can_be_used_each_for_its_own_hold():
    table = between_two("加護造形", {"shapes": [SWORD, MAUL]}, {"shapes": ["名伏", "呪瘤檀"]})
    assert questions(table.cast(), "shape")[0].options == [SWORD, MAUL, "名伏", "呪瘤檀"]
    table.units[1].at = at("L1")
    assert not table.turn(times=2).told("mimicry.lost")
    assert questions(table.cast(), "shape")[0].options == ["名伏", "呪瘤檀"]


@rule("EX-61")
def test_both_sources_forms_can_be_worn():
    table = between_two("異装纏怪", {"form": "翼"}, {"form": "尾"})
    assert questions(table.cast(), "guise")[0].options == [Status.WING, Status.TAIL, None]


@pytest.mark.parametrize("allowed", [False, True])
def test_a_tactical_move_cannot_follow_an_activation_check(allowed):
    table = Table(caster("反閇歩法"), kaii(), **({"dash_after_cast": True} if allowed else {}))
    table.cast()
    assert bool(table.offered(Dash)) == allowed
    table.turn()
    table.do(Dash(), miss(4))
    assert checks(table.cast(passes=False), "cast") == [(7, "hard")]


def test_a_tactical_move_can_follow_a_gamble_which_has_no_check():
    table = Table(caster("六三目連"), kaii())
    table.cast([2, 2, 3])
    assert table.offered(Dash)


@rule("EX-15")
@pytest.mark.parametrize(
    ("item", "options", "uses"),
    [("名伏", {}, 3), ("名伏", {"full_name_veil": False}, 1), ("呪瘤檀", {}, 1)],
)
def test_a_made_name_veil_has_the_devices_three_uses(item, options, uses):
    table = Table(caster("加護造形", shapes=[item]), kaii(), **options)
    table.cast()
    assert stock(table.me, Item(item)) == uses
