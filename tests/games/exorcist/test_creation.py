import pytest

from gyoji import GyojiError
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.terms import Form, Stat
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.downtime import Errand, errands
from tests.games.exorcist.names import EXTRA_ARTS, Art, Garb, Item, Skill, Status
from tests.games.exorcist.table import Table, at_leisure, caster, kaii, mission, pc, spend
from tests.games.looking import questions
from tests.support.script import Script

rule = pytest.mark.rule


def created(sheet, dice=(), options=None, **answers):
    state = GAME.setup(mission(sheet, kaii(), **(options or {})))
    with Script(GAME, dice, **answers) as ref:
        GAME.step(ref, state)
    return state.fighters[0], ref


def refusal(*sheets, **options):
    with pytest.raises(GyojiError) as refused:
        GAME.setup(mission(*sheets, **options))
    return GAME.catalogue.say(refused.value.message, "en")


@pytest.mark.parametrize(
    ("stats", "skill", "derived"),
    [
        ((5, 2, 4), "被呪耐性", (5, 4, 3)),
        ((3, 3, 5), "機動戦適性", (3, 3, 5)),
        ((2, 4, 1), "被呪耐性", (2, 6, 2)),
    ],
)
def test_derived_values(stats, skill, derived):
    sheet = dict(zip(("body", "spirit", "finesse"), stats, strict=True))
    it = Table(pc(**sheet, skills=[skill], build="ポイント"), kaii()).profile
    assert (it.hp, it.mp, it.move, it.evasion) == (*derived, max(stats))


def test_a_random_build_assigns_three_dice_and_rolls_lore():
    unit, _ = created(pc(build="ランダム"), [2, 6, 3, 3], assign=[(3, 6, 2)])
    assert [*unit.sheet.stats().values(), unit.hp, unit.mp] == [3, 6, 2, 0, 3, 6]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"build": "ポイント"}, "spends 12"),
        ({"build": "ポイント", "body": 6, "spirit": 1}, "up to 5"),
        ({"weapons": ["大型近接祭具"] * 3}, "2 over"),
        ({"weapons": ["名伏"]}, "not a weapon"),
        ({"skills": ["二刀流"]}, "requires"),
        ({"at": "Z40"}, "Z40 is a wall or off the map"),
        ({"at": "5C"}, "not a square"),
        ({"attacks": [{"bands": "X"}]}, "K, E, N"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(sheet, cause):
    assert cause in refusal(pc(**sheet))


def test_a_map_is_read_as_people_type_it():
    typed = mission(pc("ａ１"), map="\r\n．．＃\r\n\r\n. o r\r\n")
    assert (typed.map, typed.fighters[0].at) == ("..#\n.OR", "A1")
    assert "Row 2" in refusal(pc(), map="...\n..")
    assert "'X'" in refusal(pc(), map=".x.")
    assert "no free square" in refusal(pc("A1", count=3), map="..")


def test_both_spellings_of_the_gamble_are_read():
    assert mission(caster("六三目蓮")).fighters[0].art == Art.GAMBLE


@rule("EX-02", "EX-06")
@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("追加", "加護造形 異装纏怪 術絡祈祷 後々先々 式素複製 六三目連"),
        ("基本", "加護防壁 反閇歩法 霊力放出 霊弾発射 呪祝詛詞 式神使役"),
    ],
)
def test_the_art_is_rolled_on_either_table(table, names):
    rolled = [created(pc(lore=1), [face], table=[table])[0].sheet.art for face in range(1, 7)]
    assert rolled == names.split()


@rule("EX-04", "EX-05")
def test_any_lore_gives_one_art_and_none_gives_none():
    assert created(pc(lore=0))[0].sheet.art is None
    assert "Lore of 1" in refusal(pc(art="術絡祈祷"))
    _, ref = created(pc(lore=3), [2, 3])  # the coin, then the one die
    assert [told["what"]["key"] for told in ref.told("creation.learned")] == ["art.prayer"]


@rule("EX-07")
def test_the_gm_may_let_the_art_be_chosen():
    unit, _ = created(pc(lore=1), options={"choose_art": True}, art=[Art.GAMBLE])
    assert unit.sheet.art == Art.GAMBLE


@rule("EX-01")
def test_the_gm_may_ban_arts_and_skills():
    banned = {"banned_arts": list(EXTRA_ARTS)}
    assert created(pc(lore=1), [6], banned)[0].sheet.art == Art.SERVANT
    assert not Table(caster("術絡祈祷"), kaii(), **banned).offered(Cast)
    table = Table(caster("術絡祈祷", 1, "術絡祈祷・律"), kaii(), banned_skills=["術絡祈祷・律"])
    assert Status.LAW not in [cast.way for cast in table.offered(Cast)]


@rule("EX-08")
@pytest.mark.parametrize(("lore", "size"), [(1, 3), (2, 4), (3, 5)])
def test_the_shaping_list_has_lore_plus_two_kinds(lore, size):
    unit, ref = created(caster("加護造形", lore))
    [question] = questions(ref, "shapes")
    assert question.least == question.most == len(set(unit.sheet.shapes)) == size


@rule("EX-11", "EX-12", "EX-79")
@pytest.mark.parametrize("item", ["攻撃用注連鋼縄", "炸裂式遠隔祭具", "医霊執符"])
def test_only_the_wide_skill_lists_advanced_or_dear_items(item):
    assert "cannot go on" in refusal(caster("加護造形", shapes=[item]))
    assert mission(caster("加護造形", 1, "加護造形・拡", shapes=[item])).fighters[0].shapes == (
        item,
    )


@rule("EX-17")
def test_a_form_is_picked_on_learning():
    unit, ref = created(caster("異装纏怪"), form=[Form.WING])
    assert (unit.sheet.form, questions(ref, "form")[0].options) == ("翼", ["爪", "翼", "尾"])


@rule("EX-76")
def test_extension_skills_count_toward_the_limit():
    table = Table(
        caster("術絡祈祷", 1, "回避体術", "術絡祈祷・癒", "術絡祈祷・律", finesse=1), kaii()
    )
    ways = [cast.way for cast in table.offered(Cast)]
    assert Skill.PRAYER_HEAL in ways and Status.LAW not in ways


@rule("EX-03", "EX-77", "EX-78")
@pytest.mark.parametrize("art", EXTRA_ARTS)
def test_each_art_opens_its_own_two_skills_at_ten_each(art):
    table = at_leisure(caster(art))
    own = [e for e in errands(table.state, table.me) if e.kind == "skill" and "・" in e.what]
    assert [(e.what.split("・")[0], e.price) for e in own] == [(art, 10)] * 2
    spend(table, own[0])
    assert (table.me.sheet.skills, table.me.budget, table.me.slots) == ((own[0].what,), 20, 2)
    assert "requires" in refusal(caster("加護防壁", 1, own[0].what))


@rule("EX-03", "EX-09")
def test_growing_lore_rewrites_the_list():
    table = at_leisure(caster("加護造形", shapes=["名伏", "医霊器具", "呪瘤檀"]))
    new = ["小型近接祭具", "中型近接祭具", "大型近接祭具", "名伏"]
    spend(table, Errand("stat", Stat.LORE, 10), shapes=[new])
    assert (table.me.sheet.lore, list(table.me.sheet.shapes), table.me.slots) == (2, new, 2)


@rule("EX-10")
def test_a_slot_rewrites_the_list():
    table = at_leisure(caster("加護造形", shapes=["名伏", "医霊器具", "呪瘤檀"]), slots=1)
    spend(table, Errand("rewrite"), shapes=[["小型近接祭具", "名伏", "術延起点"]])
    assert table.me.sheet.shapes == ("小型近接祭具", "名伏", "術延起点")
    assert Errand("rewrite") not in errands(table.state, table.me)


def test_one_slot_buys_any_number_of_a_kind_and_selling_takes_none():
    table = at_leisure(pc(garb="軽装"), pay=6, slots=2)
    spend(table, Errand("help"), [4])
    spend(table, Errand("supplies", Item.MEDKIT, 5))
    spend(table, Errand("supplies", Item.PEG, 1))
    spend(table, Errand("sell", Garb.LIGHT, -5))
    assert (table.me.budget, table.me.slots, stock(table.me, Item.PEG)) == (9, 0, 8)
    assert {e.kind for e in errands(table.state, table.me)} == {"supplies", "sell", "done"}


def test_stats_cost_by_their_new_value_up_to_the_wall():
    def prices(**options):
        table = at_leisure(pc(body=4, spirit=5, finesse=8), **options)
        return {e.what: e.price for e in errands(table.state, table.me) if e.kind == "stat"}

    assert prices() == {"体": 5, "霊": 10}
    assert prices(growth_wall=12, awaken_lore=True) == {"体": 5, "霊": 10, "巧": 15, "術": 10}
