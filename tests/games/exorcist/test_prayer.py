import pytest

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.damage import hurt
from tests.games.exorcist.names import Skill, Status
from tests.games.exorcist.table import Table, caster, checks, kaii, pc
from tests.games.looking import questions
from tests.support.script import Script

rule = pytest.mark.rule


def chapel(lore=2, *skills, **options):
    friend = pc("B2", "乙", weapons=["中型近接祭具"], garb="中装")
    return Table(caster("術絡祈祷", lore, *skills), friend, pc("A3", "遠"), kaii(), **options)


@rule("EX-33", "EX-34")
def test_it_costs_one_and_blesses_any_of_those_in_three_by_three():
    table = chapel()
    ref = table.cast(bless=[[table.units[1], table.foe]])
    assert (checks(ref, "cast"), table.me.mp) == ([(8, "normal")], 5)
    assert [unit.name for unit in questions(ref, "bless")[0].options] == ["甲", "乙", "鬼"]
    assert [bool(unit.effects) for unit in table.units] == [False, True, False, True]


@rule("EX-35", "EX-36", "EX-37", "EX-39")
@pytest.mark.parametrize(
    ("way", "values"),
    [(Status.KEEN, (6, 1, 5)), (Status.GUARDED, (4, 3, 5)), (Status.ALERT, (4, 1, 7))],
)
def test_each_blessing_adds_two_and_does_not_stack(way, values):
    table = chapel()
    friend = table.units[1]
    for _ in range(2):
        table.cast(which={"way": way})
        assert (
            table.mode("中型近接祭具", friend).pool,
            friend.profile.armour,
            friend.evasion,
        ) == values


@rule("EX-38")
@pytest.mark.parametrize("fallen", [False, True])
def test_it_ends_on_the_casters_turn_even_if_they_have_fallen(fallen):
    table = chapel()
    friend = table.units[1]
    table.cast(which={"way": Status.ALERT})
    table.me.out = fallen
    table.turn(friend, times=3)
    table.turn()
    assert friend.evasion == 7
    table.turn()
    assert (friend.effects, friend.evasion) == ({}, 5)


@rule("EX-39")
def test_the_later_expiry_is_kept():
    table = Table(caster("術絡祈祷", 3), caster("術絡祈祷", 1, at="B3", name="乙"), kaii())
    table.cast()
    table.turn(table.units[1])
    table.cast()
    table.turn(table.units[1])
    assert table.me.effects[Status.KEEN].left == 3


@rule("EX-90")
def test_healing():
    table = chapel(2, "術絡祈祷・癒")
    table.me.hp, table.units[1].hp = 1, 3
    table.cast(which={"way": Skill.PRAYER_HEAL})
    assert (table.me.hp, table.units[1].hp, table.me.effects) == (3, 4, {})


@rule("EX-91")
def test_the_law_lessens_spirit_damage_alone():
    table = chapel(2, "術絡祈祷・律")
    table.cast(which={"way": Status.LAW})
    blows = [(3, True), (1, True), (3, False)]
    taken = [hurt(Script(GAME), table.state, table.me, n, spiritual=kind) for n, kind in blows]
    assert taken == [1, 0, 3]


def test_an_option_allows_one_cast_a_round():
    table = chapel(one_cast=True)
    table.cast()
    assert not table.offered(Cast)
