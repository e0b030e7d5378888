import pytest

from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.movement import Move
from tests.games.exorcist.names import Item, Status
from tests.games.exorcist.table import Table, caster, checks, hit, kaii, miss
from tests.games.looking import questions

rule = pytest.mark.rule


def wearer(form, lore=2, *skills, foe=None, **options):
    return Table(caster("異装纏怪", lore, *skills, form=form), foe or kaii(), **options)


@rule("EX-18", "EX-19")
def test_one_check_a_turn_with_nothing_paid_before_it():
    table = wearer("爪")
    assert checks(table.cast(passes=False), "cast") == [(8, "normal")]
    assert (table.me.mp, table.me.effects, table.offered(Cast)) == (6, {}, [])


@rule("EX-20", "EX-21", "EX-22")
def test_success_buys_the_form_or_ends_it_for_nothing():
    table = wearer("翼", 3)
    table.cast(guise=[Status.WING])
    assert table.me.mp == 5
    table.turn()
    table.cast(passes=False)
    assert table.profile.move == 4
    table.turn()
    table.cast(guise=[None])
    assert (table.me.mp, table.profile.move) == (3, 2)


@rule("EX-25", "EX-26")
@pytest.mark.parametrize("lore", [1, 2, 3])
def test_a_full_run_lasts_and_costs_lore(lore):
    table = wearer("爪", lore)
    table.cast()
    table.turn(times=lore - 1)
    assert table.me.effects
    table.turn()
    assert (table.me.effects, table.me.mp) == ({}, 6 - lore)


@rule("EX-26")
def test_upkeep_can_kill():
    table = wearer("爪")
    table.cast()
    table.me.mp = 1
    table.turn()
    assert (table.me.mp, stock(table.me, Item.DOLL)) == (3, 6)


@rule("EX-23", "EX-24", "EX-27", "EX-28")
def test_claws_are_two_small_weapons_that_roll_spirit_plus_two():
    table = wearer("爪")
    table.cast()
    assert table.mode("小型近接祭具/両手利き/相").pool == 6 + 2 + 2
    table.strike("小型近接祭具/精密攻撃/相", [*hit(8, 6), 1])
    assert table.foe.hp == 30 - 1 - 3  # half of 霊 6, not of 巧 4


@rule("EX-29", "EX-30")
def test_wings():
    table = wearer("翼", foe=kaii("H3"))
    table.cast()
    table.strike("中型遠隔祭具/相", hit(6))
    assert (table.foe.hp, max(move.cost for move in table.offered(Move))) == (26, 4)


@rule("EX-31", "EX-32")
def test_the_tail():
    table = wearer("尾", 1, foe=kaii("F3"))
    table.cast()
    table.strike("攻撃用注連鋼縄/相", hit(6))
    assert (table.foe.hp, table.me.evasion) == (28, 8)
    table.turn()
    assert table.me.evasion == 6


@rule("EX-82")
@pytest.mark.parametrize(("skills", "difficulty"), [([], "normal"), (["異装纏怪・怪相"], "easy")])
def test_monstrous_claws_have_two_swords(skills, difficulty):
    table = wearer("爪", 2, *skills)
    table.cast(guise=[Status.CLAW])
    ref = table.strike("小型近接祭具/両手利き/相", miss(10))
    assert checks(ref, "attack") == [(5, difficulty)] * 2


@rule("EX-84")
def test_monstrous_wings_have_sharpshooter():
    table = wearer("翼", 2, "異装纏怪・怪相", foe=kaii("H3"))
    table.cast(guise=[Status.WING])
    table.strike("中型遠隔祭具/相", hit(6, 5))
    assert table.foe.hp == 30 - 4 - 1


@rule("EX-86")
def test_a_monstrous_tail_has_step_in():
    table = wearer("尾", 2, "異装纏怪・怪相")
    table.cast(guise=[Status.TAIL])
    table.move("C2")
    assert checks(table.strike("攻撃用注連鋼縄/相", miss(6)), "attack") == [(6, "easy")]


@rule("EX-83", "EX-85", "EX-87")
@pytest.mark.parametrize(
    ("form", "great", "weapon"),
    [
        ("爪", "大爪", "中型近接祭具"),
        ("翼", "大翼", "大型遠隔祭具"),
        ("尾", "大尾", "攻撃用注連鋼縄・大"),
    ],
)
def test_the_monster_skill_enlarges_the_weapon(form, great, weapon):
    assert great not in questions(wearer(form).cast(), "guise")[0].options
    table = wearer(form, 2, "異装纏怪・怪相")
    table.cast(guise=[great])
    assert (set(table.profile.guise), table.mode(f"{weapon}/相").pool) == ({weapon}, 6)


def test_an_option_keeps_the_dice_of_great_claws():
    table = wearer("爪", 2, "異装纏怪・怪相", great_claw_dice=True)
    table.cast(guise=["大爪"])
    assert table.mode("中型近接祭具/相").pool == 8


@rule("EX-88", "EX-89")
def test_the_chimera_wears_three_forms_and_pays_for_each():
    table = wearer("爪", 2, "異装纏怪・鵺相")
    table.me.mp = 9
    table.cast(guises=[["爪", "翼", "尾"]])
    assert (table.me.mp, table.profile.move, table.me.evasion, len(table.profile.guise)) == (
        6,
        4,
        8,
        4,
    )
    table.turn()
    assert table.me.mp == 3


def test_the_later_edition_picks_any_form_with_a_lore_bonus_and_no_limit():
    table = wearer("爪", 3, later_edition=True)
    table.cast(guise=["角"])
    table.turn(times=4)
    assert (table.profile.armour, table.me.mp) == (3, 1)


@rule("EX-89")
def test_the_upkeep_of_several_forms_kills_only_once():
    table = Table(caster("異装纏怪", 3, "異装纏怪・鵺相", form="爪"), kaii())
    table.cast(guises=[["爪", "翼", "尾"]])
    table.me.mp = 1
    table.turn()
    assert (table.me.mp, table.me.items["形代"]) == (3, 6)
