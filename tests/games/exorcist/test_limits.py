"""The limits of what a file or the GM can write, and what holds where nothing is written."""

import pytest
from msgspec.structs import replace

from gyoji import GyojiError
from gyoji.engine.reading import conform
from gyoji.engine.story.setup import setup
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.gear import Attack
from gyoji.games.exorcist.model.kit import change_sheet, spend, stock
from gyoji.games.exorcist.model.options import Options
from gyoji.games.exorcist.model.setup import recruit
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import Made
from gyoji.games.exorcist.model.terms import Phase
from gyoji.games.exorcist.rules.downtime import Errand, errands
from gyoji.games.exorcist.rules.turns import begin_turn
from tests.games.exorcist.table import Table, at, at_leisure, caster, kaii, mission, pc
from tests.games.exorcist.table import spend as run
from tests.games.exorcist.test_mission import begun, gm
from tests.support.script import Script, answer, scripted_match

SWORD = "中型近接祭具"


def accepts(kind, **written):
    try:
        conform(written | ({} if kind is Options else {"name": "名"}), kind)
    except GyojiError:
        return False
    return True


@pytest.mark.parametrize(
    ("kind", "field", "least", "most"),
    [
        *((UnitSheet, field, -20, 20) for field in ("extra_mp", "extra_evasion")),
        *((UnitSheet, field, 0, 20) for field in ("dolls", "dispel_dice")),
        (UnitSheet, "lore", 0, 4),
        *((Definition, "price", 0, 999), (Definition, "hands", 1, 2), (Definition, "reach", 0, 64)),
        *((Attack, "reach", 1, 64), (Options, "barricade_armour", 0, 20)),
    ],
)
def test_a_number_is_accepted_up_to_its_limits(kind, field, least, most):
    tried = [accepts(kind, **{field: n}) for n in (least - 1, least, most, most + 1)]
    assert tried == [False, True, True, False]


@pytest.mark.parametrize(
    ("kind", "field", "item", "most"),
    [
        (UnitSheet, "weapons", SWORD, 12),
        (UnitSheet, "skills", None, 40),
        (Definition, "styles", "連撃", 6),
        (Attack, "stats", "体", 4),
        (Attack, "quirks", "制圧", 6),
        (Options, "banned_arts", "加護防壁", 12),
    ],
)
def test_a_list_is_accepted_up_to_its_length(kind, field, item, most):
    lists = ([item or f"技{n}" for n in range(length)] for length in (most, most + 1))
    assert [accepts(kind, **{field: each}) for each in lists] == [True, False]


@pytest.mark.parametrize(
    ("field", "least", "most"), [("evasion", 0, 99), ("hp", 0, 999), ("slots", 0, 20)]
)
def test_the_gm_sets_a_gauge_within_its_limits(field, least, most):
    match, _ = scripted_match(GAME, setup(GAME, mission(pc(), kaii())))
    for limit, past in ((most, most + 1), (least, least - 1)):
        match.control("gm", "set_value", what=f"f1.{field}", value=str(limit))
        with pytest.raises(GyojiError):
            match.control("gm", "set_value", what=f"f1.{field}", value=str(past))
        assert getattr(match.known("gm").fighters[0], field) == limit


def test_a_sheet_with_only_a_name():
    unit = Table({"name": "甲"}, {"name": "鬼", "kaii": True}).me
    assert (list(unit.profile.stats.values()), unit.profile.armour) == ([3, 3, 3, 0], 0)
    assert (unit.hp, unit.mp, unit.evasion, unit.budget, unit.slots, unit.lot) == (3, 3, 3, 0, 0, 0)
    assert unit.items == {"形代": 7, "祓串": 7, "注連鋼縄": 21}


def test_a_definition_with_only_a_name_and_its_kind():
    rod = conform({"name": "棒", "kind": "攻性祭具", "attack": {}}, Definition)
    assert (rod.hands, rod.reach, rod.radius, rod.cost, rod.harder, rod.shares) == (
        2,
        1,
        0,
        0,
        0,
        1,
    )
    assert not (rod.basic or rod.carried or rod.consumed or rod.sight or rod.bane or rod.mundane)


def test_a_kaii_can_hurt_someone_only_with_an_attack_a_weapon_or_an_art():
    armed = ({}, {"attacks": [{}]}, {"weapons": [SWORD]}, {"art": "霊力放出", "lore": 1})
    sheets = mission(*(kaii(name=str(n), **{"attacks": []} | each) for n, each in enumerate(armed)))
    assert [sheet.has_attack for sheet in sheets.fighters] == [False, True, True, True]
    assert mission(pc()).fighters[0].has_attack


@pytest.mark.parametrize(
    ("changes", "after"),
    [
        ({"body": 6, "spirit": 7, "dolls": 9}, (4, 5, 3, 3)),
        ({"body": 1, "spirit": 1, "finesse": 1, "dolls": 0}, (1, 1, 1, 0)),
    ],
)
def test_another_sheet_keeps_what_was_lost_and_never_kills(changes, after):
    unit = Table(pc(), kaii()).me
    unit.hp, unit.mp, unit.evasion, unit.items["形代"] = 2, 2, 3, 1
    change_sheet(unit, replace(unit.sheet, **changes))
    assert (unit.hp, unit.mp, unit.evasion, unit.items["形代"]) == after


def test_another_sheet_raises_nothing_past_its_limit():
    unit = Table(pc(), kaii()).me
    unit.hp = unit.mp = unit.items["形代"] = 999
    change_sheet(unit, replace(unit.sheet, body=6, spirit=6, dolls=9, supplies=("名伏",)))
    assert (unit.hp, unit.mp, unit.items["形代"], unit.items["名伏"]) == (999, 999, 999, 3)


def test_made_items_are_used_up_before_issued_ones():
    unit = Table(pc(supplies=["呪瘤檀"]), kaii()).me
    unit.made = [Made("名伏", 3, 1), Made("呪瘤檀", 1, 1)]
    assert stock(unit, "呪瘤檀") == 4
    spend(unit, "呪瘤檀", 2)
    assert ([made.uses for made in unit.made], unit.items["呪瘤檀"]) == ([3, 0], 2)


def test_two_of_a_weapon_have_twice_its_charges():
    unit = Table(pc(weapons=["炸裂式遠隔祭具"] * 2), kaii()).me
    assert stock(unit, "炸裂式遠隔祭具") == 6


@pytest.mark.parametrize(("directed", "square"), [(False, ""), (True, "Z40")])
def test_a_newcomers_square_must_be_on_the_map_unless_a_story_has_others(directed, square):
    table = Table(pc(), kaii())
    table.state.story.directed = directed
    [sheet] = mission(kaii("", "客")).fighters
    assert recruit(Script(GAME), table.state, replace(sheet, at=square)).at == at("L10")
    table.state.story.directed = False
    with pytest.raises(GyojiError):
        recruit(Script(GAME), table.state, replace(sheet, at="Z40"))


def test_a_newcomer_is_announced_only_in_a_fight():
    table, ref = Table(pc(), kaii()), Script(GAME)
    recruit(ref, table.state, table.foe.sheet)
    table.state.phase, table.state.queue = Phase.EXPLORATION, []
    recruit(ref, table.state, table.foe.sheet)
    assert (len(ref.told("joined")), table.state.queue) == (1, [])


def test_the_fallen_have_no_turn_and_one_who_falls_to_upkeep_loses_it():
    table = Table(caster("異装纏怪", 2, form="爪", dolls=0), kaii())
    table.cast()
    table.me.mp = 1
    assert not begin_turn(Script(GAME), table.state, 0)
    assert (table.me.out, table.state.turn.who) == (True, -1)
    assert not begin_turn(Script(GAME), table.state, 0)


def test_a_turn_ends_when_its_fighter_is_taken_out():
    table = Table(pc(), pc("A1", "乙"), kaii())
    table.me.out = True
    GAME.step(Script(GAME), table.state)
    assert table.state.turn.who == -1


@pytest.mark.parametrize(("fallen", "winners"), [(1, ["祓魔師"]), (0, [])])
def test_a_fight_is_won_by_whoever_is_left(fallen, winners):
    table, ref = Table(pc(), kaii()), Script(GAME)
    for unit in table.units[fallen:]:
        unit.out = True
    GAME.step(ref, table.state)
    assert (table.state.winners, table.state.over, table.state.turn.who) == (winners, True, -1)
    assert [event.key for event in ref.events] == ["won" if winners else "drawn"]


@pytest.mark.parametrize(("pay", "slots"), [(1, 0), (0, 1)])
def test_either_pay_or_slots_opens_downtime(pay, slots):
    table = at_leisure(pc(budget=2), pay, slots)
    assert (table.state.phase, table.me.budget, table.me.slots) == (Phase.DOWNTIME, 2 + pay, slots)


def test_helping_earns_a_die_of_budget_up_to_the_most_that_can_be_held():
    table = at_leisure(pc(budget=960), slots=2)
    run(table, Errand("help"), [4])
    assert (table.me.budget, table.me.slots) == (994, 1)
    run(table, Errand("help"), [6])
    assert (table.me.budget, errands(table.state, table.me)) == (999, [Errand("done")])


@pytest.mark.parametrize(("pegs", "trades"), [(7, [1]), (8, [1, -1]), (14, [-1])])
def test_pegs_are_bought_up_to_fourteen_and_sold_down_to_seven(pegs, trades):
    table = at_leisure(pc(pegs=pegs))
    assert [each.price for each in errands(table.state, table.me) if each.what == "祓串"] == trades


@pytest.mark.parametrize(("written", "usual"), [({}, (10, 3)), ({"pay": 7}, (7, 0))])
def test_the_assessment_proposes_the_scenarios_pay_or_else_the_usual(written, usual):
    match, _ = begun(pc(), scenes=[{"ending": True}], **written)
    while (fields := match.prompts("gm")[0].fields)[0].key != "pay":
        answer(match, "gm", match.suggest("gm", match.prompts("gm")[0].id))
    assert [(f.default, f.least, f.most) for f in fields] == [(usual[0], 0, 999), (usual[1], 0, 20)]


@pytest.mark.parametrize(
    "sheet",
    [
        kaii(toughness=12, armour=2, garb="中装", skills=["強靭身体"]),
        pc("D3", "敵", npc=True, side="敵", spirit=5, skills=["被呪耐性"], garb="重装"),
        kaii(toughness=1, spirit=9),
    ],
)
def test_a_closed_sheet_shows_the_true_gauges_and_nothing_behind_them(sheet):
    match, _ = begun(pc(), sheet | {"budget": 9}, scenes=[])
    true, seen = (match.known(seat).fighters[1] for seat in ("gm", "p1"))
    assert (seen.profile.hp, seen.profile.armour) == (true.profile.hp, true.profile.armour)
    assert (seen.mp, seen.profile.mp) == ((1, 1) if true.sheet.kaii else (7, 7))
    assert (seen.sheet.skills, seen.sheet.garb, seen.budget, seen.lot) == ((), None, 0, 0)


def test_a_closed_sheet_shows_an_art_once_it_is_cast():
    foe = kaii(art="反閇歩法", lore=2, finesse=9, skills=["反閇歩法・活身"])
    match, dice = begun(pc(), foe, scenes=[])
    assert match.known("p1").arts == ()
    dice.faces += [1] * 5
    answer(match, "gm", "反閇歩法/1")
    seen = match.known("p1")
    assert (seen.arts, seen.order) == (("反閇歩法",), [1, 0])
    assert (seen.fighters[1].sheet.lore, seen.fighters[1].sheet.skills) == (1, ())


def test_the_card_follows_a_stat_that_the_gm_sets():
    match, _ = begun(pc(), kaii(), scenes=[])
    gm(match, "set_value", what="f1.sheet.body", value="9")
    assert [match.known(seat).fighters[0].profile.move for seat in ("gm", "p1")] == [5, 5]
    assert "残り5マス" in match.say(match.prompts("p1")[0].fields[0].title)
