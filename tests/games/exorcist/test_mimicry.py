import pytest

from gyoji.games.exorcist.model.terms import Stat
from gyoji.games.exorcist.rules.casting import Cast
from tests.games.exorcist.names import Art, Status
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii
from tests.games.looking import questions

rule = pytest.mark.rule


def mimic(art="術絡祈祷", lore=2, *skills, source=None, others=()):
    teacher = caster(art, 3, name="師", **{"at": "B3", **(source or {})})
    return Table(caster("式素複製", lore, *skills), teacher, *others, kaii("E3"))


def part(table):
    """The source leaves, so that the hold is not renewed."""
    table.units[1].at = at("L10")


@rule("EX-53")
def test_a_neighbours_art_is_copied_but_not_mimicry_or_a_skill():
    table = mimic(others=[caster("式素複製", at="C2", name="同")])
    assert list(table.me.copied_arts()) == [Art.PRAYER]
    assert not mimic(source={"at": "A3"}).me.copies
    table = Table(
        caster("式素複製"), caster("術絡祈祷", 1, "術絡祈祷・律", at="B3", name="師"), kaii()
    )
    assert [cast.way for cast in table.offered(Cast)] == [Status.KEEN, Status.GUARDED, Status.ALERT]


@rule("EX-54")
def test_passing_someone_copies_their_art():
    table = Table(
        caster("式素複製", at="A1", finesse=12),
        caster("反閇歩法", at="D1", name="師"),
        kaii("L1"),
        map="." * 12,
    )
    table.move("G1")
    assert list(table.me.copied_arts()) == [Art.STRIDE]


@rule("EX-54", "EX-58")
def test_being_passed_copies_from_ones_next_turn():
    table = Table(
        caster("式素複製", 2, at="D1"),
        caster("反閇歩法", at="A1", name="師", finesse=12),
        kaii("L1"),
        map="." * 12,
    )
    table.turn(table.units[1])
    table.move("G1")
    assert not table.me.copies
    table.turn()
    assert table.me.copied_arts() == {Art.STRIDE: 2}


@rule("EX-55")
def test_a_copied_wall_is_no_reaction():
    table = mimic("加護防壁")
    assert table.offered(Cast, art=Art.WALL)
    part(table)
    table.turn(table.foe)
    table.move("D3")
    assert not questions(table.strike("#1", [*hit(3), 1], evade=[0]), "interpose")


@rule("EX-56")
@pytest.mark.parametrize(("lore", "level"), [(1, 1), (2, 1), (3, 2)])
def test_a_copy_is_cast_at_lore_less_one(lore, level):
    table = mimic(lore=lore)
    assert checks(table.cast(), "cast") == [(6 + level, "normal")]
    assert table.me.effects[Status.KEEN].left == level


@rule("EX-57", "EX-59", "EX-100", "EX-101")
@pytest.mark.parametrize(
    ("skills", "left"), [([], set()), (["式素複製・並列"], {"後々先々", "反閇歩法", "六三目連"})]
)
def test_many_are_held_but_one_is_cast_unless_in_parallel(skills, left):
    arts = {"B2": "後々先々", "C2": "反閇歩法", "D2": "六三目連"}
    table = mimic("術絡祈祷", 1, *skills, others=[caster(a, at=s, name=s) for s, a in arts.items()])
    assert len({cast.art for cast in table.offered(Cast)}) == 4
    table.cast(which={"art": Art.PRAYER})
    assert {cast.art for cast in table.offered(Cast)} == left


@rule("EX-58", "EX-102")
@pytest.mark.parametrize(("skills", "rounds"), [([], 2), (["式素複製・録式"], 4)])
def test_the_hold(skills, rounds):
    table = mimic("術絡祈祷", 2, *skills)
    part(table)
    table.turn(times=rounds - 1)
    assert table.offered(Cast)
    table.turn()
    assert not table.offered(Cast)


@rule("EX-61")
def test_the_sources_list_is_inherited():
    shapes = ["名伏", "医霊器具", "呪瘤檀", "小型近接祭具", "大型遠隔祭具"]
    assert (
        questions(mimic("加護造形", source={"shapes": shapes}).cast(), "shape")[0].options == shapes
    )


# What each copy leaves, and for how many turn starts, cast at 術 2 in the last round of its hold.
WORK = {
    "加護防壁": ([], lambda t: t.state.things, 1),
    "式神使役": ([], lambda t: t.state.followers(t.me), 1),
    "加護造形": ([], lambda t: t.me.made, 1),
    "反閇歩法": ([], lambda t: t.profile.stats[Stat.BODY] == 7, 2),
    "異装纏怪": ([], lambda t: Status.TAIL in t.me.effects, 2),
    "術絡祈祷": ([], lambda t: Status.KEEN in t.me.effects, 2),
    "後々先々": ([], lambda t: t.me.omens, 2),
    "六三目連": ([1, 1, 1], lambda t: t.state.turn.winnings == 4, 1),
    "霊力放出": ([3], lambda t: t.foe.hp == 25, None),
    "霊弾発射": ([], lambda t: t.foe.hp == 24, None),
    "呪祝詛詞": ([], lambda t: t.foe.hp == 28, None),
}


@rule("EX-60")
@pytest.mark.parametrize("art", [art for art in Art if art is not Art.MIMICRY])
def test_every_art_is_copied_and_what_it_made_vanishes_on_time(art):
    dice, work, lasts = WORK[art]
    table = mimic(art, 3, source={"form": "尾", "shapes": ["名伏"]})
    part(table)
    table.turn(times=2)
    assert not work(table)
    table.cast(dice)
    for _ in range(lasts or 1):
        assert work(table)
        table.turn()
    assert not table.me.copies
    assert bool(work(table)) == (lasts is None)
