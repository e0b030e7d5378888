"""Ties, floors and the cases at which a rule stops applying."""

import pytest

from gyoji import GyojiError
from gyoji.engine.effects import Effect
from gyoji.engine.story.setup import setup
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.completion import for_sale
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import Held
from gyoji.games.exorcist.model.terms import Omen, Phase
from gyoji.games.exorcist.rules import mission as scenes
from gyoji.games.exorcist.rules.casting import Cast, known_arts
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.damage import armour_of
from gyoji.games.exorcist.rules.downtime import errands
from gyoji.games.exorcist.rules.effects import grant
from tests.games.exorcist.table import Table, at, at_leisure, caster, hit, kaii, mission, pc
from tests.games.exorcist.test_mission import written as story
from tests.games.exorcist.test_own_rules import refusal
from tests.games.looking import asked, questions
from tests.support.script import Script

SWORD = "中型近接祭具"


def test_no_choice_can_be_changed_once_it_is_offered():
    def kinds(kind):
        return [kind, *(each for sub in kind.__subclasses__() for each in kinds(sub))]

    assert all(kind.__struct_config__.frozen for kind in kinds(Choice))


@pytest.mark.parametrize(
    ("first", "second", "own_pick", "foes_pick"),
    [
        ([1, 1, 1], [4, 1, 1], 1, 0),
        ([4, 1, 1], [1, 1, 1], 0, 1),
        ([4, 1, 1], [5, 5, 1], 0, 0),
        ([5, 5, 1], [6, 1, 1], 1, 0),
        ([6, 1, 1], [6, 6, 1], 1, 0),
        ([6, 6, 1], [6, 6, 6], 0, 0),
    ],
)
def test_of_two_rolls_a_pass_counts_and_then_up_to_two_sixes(first, second, own_pick, foes_pick):
    table, picks = Table(pc(), kaii()), []
    for chooser in table.units:
        ref = Script(GAME, [*first, *second])
        check(ref, table.state, table.me, "attack", 3, chooser=chooser)
        picks.append(questions(ref, "result")[0].default())
    assert picks == [own_pick, foes_pick]


@pytest.mark.parametrize(("dice", "rolled"), [(0, 1), (100, 99)])
def test_a_check_rolls_from_one_die_to_ninety_nine(dice, rolled):
    table = Table(pc(), kaii())
    with Script(GAME, [1] * rolled) as ref:
        assert check(ref, table.state, table.me, "attack", dice).dice == rolled


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [((4, 90), (4, 10), "f2"), ((4, 10), (4, 90), "f1"), ((3, 100), (4, 0), "f1")],
)
def test_an_effect_is_timed_by_whichever_caster_acts_later(first, second, kept):
    table = Table(pc(finesse=first[0]), pc("A1", "乙", finesse=second[0]), kaii())
    for caster_, (_, lot) in zip(table.units, (first, second), strict=False):
        caster_.lot = lot
        grant(Script(GAME), table.state, table.foe, "律", caster_, 1)
    assert table.foe.effects["律"].source == kept


def test_a_tie_of_finesse_is_broken_on_a_hundred_sided_die():
    state = GAME.setup(mission(pc(), pc("A1", "乙"), pc("A2", "丙", finesse=1), kaii(finesse=4)))
    with Script(GAME, [7, 100]) as ref:
        GAME.step(ref, state)
    assert [unit.lot for unit in state.fighters] == [7, 100, 0, 0]
    assert {told["roll"]["values"]["sides"] for told in ref.told("creation.lot")} == {100}


@pytest.mark.parametrize(("mp", "wears", "offered"), [(2, 0, True), (1, 0, False), (1, 1, True)])
def test_a_guise_is_offered_to_one_who_can_pay_for_it_or_end_it(mp, wears, offered):
    table = Table(caster("異装纏怪", form="爪"), kaii())
    table.me.mp, table.me.effects = mp, {"爪": Effect()} if wears else {}
    assert bool(table.offered(Cast)) == offered


@pytest.mark.parametrize(("mp", "most"), [(2, 1), (3, 2), (9, 3)])
def test_a_chimera_picks_as_many_forms_as_it_can_pay_for(mp, most):
    table = Table(caster("異装纏怪", 1, "異装纏怪・鵺相", form="爪"), kaii())
    table.me.mp = mp
    [forms] = questions(table.cast(), "guises")
    assert (forms.least, forms.most, forms.default()) == (0, most, ["爪"])


def test_an_art_is_cast_at_a_lore_of_at_least_one():
    dull = {"name": "鈍", "effects": [{"do": "修正", "stat": "術", "amount": -2}]}
    table = Table(caster("反閇歩法", 1, "鈍"), kaii(), abilities=[dull])
    assert known_arts(table.state, table.me)[0].level == 1


@pytest.mark.parametrize(
    ("key", "item", "left"),
    [
        ("炸裂式遠隔祭具", "炸裂式遠隔祭具", 2),
        ("祓串", "祓串", 6),
        ("電子妖刀・牙折包丁", "電子妖刀・牙折包丁", 3),
        ("電子妖刀・牙折包丁/充電", "電子妖刀・牙折包丁", 2),
    ],
)
def test_what_an_attack_uses_up(key, item, left):
    table = Table(pc(weapons=["炸裂式遠隔祭具", "電子妖刀・牙折包丁"]), kaii())
    table.strike(key, [1] * 4)
    assert stock(table.me, item) == left


def test_a_trigger_can_be_answered_for_someone_else():
    cheer = {"name": "声援", "on": "命中した後", "whose": "味方", "effects": [{"do": "回復"}]}
    sheets = pc(weapons=[SWORD]), pc("A1", "乙", skills=["声援"]), kaii()
    table = Table(*sheets, abilities=[cheer])
    table.units[1].hp = 1
    table.strike(SWORD, hit(4))
    assert table.units[1].hp == 2


@pytest.mark.parametrize("on_the_sheet", [True, False])
def test_a_seat_sees_a_varying_stat_whoever_defines_it(on_the_sheet):
    hard = {"name": "硬化", "when": "体力 > 0", "effects": [{"do": "修正", "stat": "装甲"}]}
    sheet = pc(skills=["硬化"], abilities=[hard] * on_the_sheet)
    state = setup(GAME, mission(sheet, kaii(), abilities=[hard] * (not on_the_sheet)))
    seen = GAME.known(state, "p1")
    assert armour_of(seen, seen.fighters[0]) == 1
    assert GAME.known(setup(GAME, mission(pc(), kaii())), "p1").own_words == ()


@pytest.mark.parametrize(
    ("written", "is_known"),
    [({}, False), ({"price": 0}, True), ({"kind": "祓魔術", "table": "基本"}, True)],
)
def test_players_know_of_what_has_a_price_or_a_table(written, is_known):
    table = Table(pc(), kaii(), abilities=[{"name": "新技"} | written])
    assert ("新技" in for_sale(table.state)) == is_known


def test_what_costs_nothing_is_free_in_downtime_and_cannot_be_sold():
    free = [{"name": "拾い物", "kind": "狩衣", "price": 0}, {"name": "心得", "price": 0}]

    def prices(**sheet):
        table = at_leisure(pc(**sheet), abilities=free)
        return [e.price for e in errands(table.state, table.me) if e.what in ("拾い物", "心得")]

    assert (prices(), prices(garb="拾い物")) == ([0, 0], [0])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        *(
            ({"on": "手番", "effects": [{"do": "回復", "on": later}]}, "needs a duration")
            for later in ("倒した時", "攻撃判定の後")
        ),
        ({"kind": "用法"}, "needs its art"),
        ({"kind": "攻性祭具", "attack": {}, "consumed": True}, "1 or more uses"),
        ({"kind": "攻性祭具", "attack": {"ranged": True}}, "2 or more here"),
        ({"instead": True}, "replace the attack"),
        ({"kind": "祓魔術", "table": "どちらか"}, "base arts'"),
        ({"bands": "N-"}, "cannot have -"),
        ({"after": "名伏"}, "not of the kind"),
        ({"effects": [{"do": "修正", "stat": "体", "to": to} for to in ("", "敵")]}, "effects[2]"),
    ],
)
def test_a_fault_in_a_definitions_header_is_named(written, cause):
    assert cause in refusal(pc(), abilities=[{"name": "新技"} | written])


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        ({"weapons": [SWORD, "無い剣"]}, "fighters[2].weapons[2]"),
        ({"attacks": [{"quirks": ["無い癖"]}]}, "fighters[2].attacks[1].quirks[1]"),
        ({"at": "Z9"}, "fighters[2].at"),
        ({"form": "角"}, "later_edition"),
    ],
)
def test_a_fault_in_a_sheet_is_placed(sheet, place):
    assert place in refusal(pc(), pc(name="乙") | sheet, abilities=[])


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ({"start": "Z9"}, "scenes[2]"),
        ({"places": [{"who": "甲", "at": "Z9"}]}, "甲 is at Z9"),
        ({"map": "##"}, "no free square"),
    ],
)
def test_a_fault_in_a_scene_is_placed(scene, cause):
    with pytest.raises(GyojiError) as refused:
        story(pc(""), scenes=[{"title": "前"}, scene])
    assert cause in GAME.catalogue.say(refused.value.message, "en")


def test_a_form_shows_gear_for_an_exorcist_and_attacks_for_a_kaii():
    shown = UnitSheet.upfront.cases()
    assert ("weapons" in shown[False], "attacks" in shown[True]) == (True, True)


def test_only_a_round_with_an_attack_and_no_damage_counts_as_stalled():
    def after_a_round(**counts):
        state = Table(pc(), kaii()).state
        state.turn.who = -1
        for name, count in counts.items():
            setattr(state, name, count)
        GAME.step(Script(GAME), state)
        return state.round, state.stalled, state.swung, state.dealt

    assert after_a_round() == (2, 0, False, 0)
    assert after_a_round(swung=True, stalled=1) == (2, 2, False, 0)
    assert after_a_round(swung=True, stalled=1, dealt=1) == (2, 0, False, 0)


def test_a_new_fight_counts_from_nothing_and_refills_evasion():
    table = Table(pc(), kaii())
    state = table.state
    state.dealt, state.swung, state.stalled, table.me.evasion = 3, True, 2, 0
    state.phase, table.me.dash_dice = Phase.EXPLORATION, 2
    scenes.begin_fight(Script(GAME), state)
    assert (state.round, state.dealt, state.swung, state.stalled) == (0, 0, False, 0)
    assert (state.phase, table.me.evasion, table.me.dash_dice) == (Phase.COMBAT, 4, 0)


def test_a_flood_spreads_a_square_a_point_unless_the_square_is_slow():
    row = grid.mask_of(map(at, ("A1", "B1", "C1", "D1")))
    quick, slow = grid.flood(0, row, 2), grid.flood(0, row, 4, grid.BIT[at("B1")], 3)
    assert [mask.bit_count() for mask in (*quick, *slow)] == [1, 2, 3, 1, 1, 1, 2, 3]


def test_distances_reach_across_the_largest_map():
    corners = [grid.spot_at(x, y) for x in (0, 63) for y in (0, 63)]
    assert [sorted(grid.distance(a, b) for b in corners) for a in corners] == [[0, 63, 63, 63]] * 4


@pytest.mark.parametrize("why", ["fallen", "puppet"])
def test_neither_the_fallen_nor_a_puppet_reveals_an_effect(why):
    table = Table(pc(weapons=[SWORD]), caster("後々先々", at="A1", name="乙"), kaii())
    holder = table.units[1]
    holder.omens = [Held(Omen.TO_ONE, 2)]
    assert asked(table.strike(SWORD, [2] * 4), "bend_check") == ["乙"]
    table.turn()
    if why == "puppet":
        grant(Script(GAME), table.state, holder, "傀儡", table.foe, 1)
    holder.out = why == "fallen"
    assert asked(table.strike(SWORD, [2] * 4), "bend_check") == []
