"""Each rule at its bound and just past it. The numbers are the rulebook's."""

import pytest

from gyoji import GyojiError
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.rules.attacks import Smash
from gyoji.games.exorcist.rules.barriers import Dispel, Plant, String
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.checks import need_at
from gyoji.games.exorcist.rules.damage import hurt
from gyoji.games.exorcist.rules.movement import Dash
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.names import Art, Item, Skill, Status
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii, miss, mission, pc
from tests.games.looking import questions
from tests.support.script import Script

SWORD, KNIFE, MAUL = "中型近接祭具", "小型近接祭具", "大型近接祭具"
OPEN = "\n".join(["." * 15] * 15)


def wound(table, amount, spiritual=False, unit=None):
    return hurt(Script(GAME), table.state, unit or table.me, amount, spiritual=spiritual)


def reach_of(question, centre):
    """How far from `centre` the offered squares go: left, up, right and down."""
    cells = [grid.cell(spot) for spot in question.options if spot is not None]
    (x, y), (xs, ys) = grid.cell(at(centre)), zip(*cells, strict=True)
    return {x - min(xs), y - min(ys), max(xs) - x, max(ys) - y}


@pytest.mark.parametrize(
    ("hops", "foe", "bonus"),
    [
        (["E3"], "F3", 0),
        (["F3"], "G3", 3),
        (["G3"], "H3", 3),
        (["F6"], "G6", 3),
        (["C6"], "C7", 3),
        (["F4"], "G4", 0),
        (["D2", "E3", "F2", "F3"], "G3", 0),
    ],
)
def test_a_charge_needs_three_squares_in_a_straight_line(hops, foe, bonus):
    table = Table(pc(weapons=[SWORD], skills=["機動戦適性", "斬り込み"]), kaii(foe))
    for square in hops:
        table.move(square)
    table.strike(SWORD, hit(4))
    assert table.foe.hp == 30 - 3 - bonus


def test_a_charge_adds_to_neither_a_shot_nor_a_second_attack():
    sheet = pc(weapons=[KNIFE, "小型遠隔祭具"], skills=["機動戦適性", "斬り込み"])
    for mode, dice, damage in (
        ("小型遠隔祭具", hit(4), 2),
        (f"{KNIFE}/連撃", [*miss(3), *hit(3), 1], 2),
    ):
        table = Table(sheet, kaii("G3"))
        table.move("F3")
        table.strike(mode, dice)
        assert table.foe.hp == 30 - damage


@pytest.mark.parametrize(
    ("most", "back"), [(1, 1), (2, 1), (5, 3), (6, 3), (7, 4), (9, 4), (12, 4)]
)
def test_a_doll_revives_at_half_rounded_up_and_at_most_four(most, back):
    table = Table(pc(body=most, spirit=most), kaii())
    wound(table, most)
    wound(table, most, spiritual=True)
    assert (table.me.hp, table.me.mp, stock(table.me, Item.DOLL)) == (back, back, 5)


@pytest.mark.parametrize(
    ("amount", "spiritual", "dolls"), [(3, False, 7), (8, False, 6), (9, False, 5), (30, True, 6)]
)
def test_two_dolls_go_only_to_physical_damage_above_twice_what_is_left(amount, spiritual, dolls):
    table = Table(pc(), kaii())
    wound(table, amount, spiritual)
    assert stock(table.me, Item.DOLL) == dolls


@pytest.mark.parametrize(
    ("dolls", "options", "out"),
    [(2, {}, False), (1, {}, True), (1, {"last_doll_saves": True}, False)],
)
def test_overkill_with_one_doll_left_is_final(dolls, options, out):
    table = Table(pc(dolls=dolls), kaii(), **options)
    wound(table, 9)
    assert table.me.out == out


@pytest.mark.parametrize(("least", "amount", "taken"), [(0, 3, 0), (2, 3, 2), (2, 1, 1), (2, 6, 3)])
def test_the_least_damage_past_armour(least, amount, taken):
    assert wound(Table(pc(armour=3), kaii(), least_damage=least), amount) == taken


@pytest.mark.parametrize(
    ("lore", "difficulty", "attacked"), [(1, "normal", True), (2, "hard", True), (3, "hard", False)]
)
def test_a_curse_is_harder_to_resist_from_two_and_keeps_the_attack_from_three(
    lore, difficulty, attacked
):
    table = Table(caster("呪祝詛詞", lore), kaii(evades=True, skills=["被呪耐性"]))
    ref = table.cast(miss(5), which={"way": None})
    assert checks(ref, "resist") == [(5, difficulty)]
    assert (table.state.turn.attacked, table.foe.hp, table.me.mp) == (attacked, 28, 5)


@pytest.mark.parametrize(("lore", "dice", "difficulty"), [(2, [1], "normal"), (3, [1], "hard")])
def test_a_burst_is_harder_to_evade_from_three(lore, dice, difficulty):
    table = Table(caster("霊力放出", lore), kaii(evades=True))
    ref = table.cast([1, *dice], spot=[at("D3")], evade=[1])
    assert checks(ref, "evade") == [(1, difficulty)]


@pytest.mark.parametrize(
    ("square", "difficulty"),
    [("A1", "normal"), ("F1", "normal"), ("G1", "hard"), ("I1", "hard"), ("J1", "ultra_hard")],
)
def test_a_thrown_burst_is_as_hard_as_a_pistol_shot(square, difficulty):
    table = Table(caster("霊力放出", 1, "霊力放出・投", at="A1"), kaii("L10"))
    ref = table.do(table.offered(Cast, way=Skill.BURST_THROW)[0], miss(7), spot=[at(square)])
    assert (checks(ref, "cast"), table.me.mp) == ([(7, difficulty)], 5)


@pytest.mark.parametrize("art", ["加護防壁", "霊力放出", "式神使役"])
def test_an_art_is_placed_within_five_by_five(art):
    [asked] = questions(Table(caster(art, at="H8"), kaii("A1"), map=OPEN).cast(), "spot")
    assert reach_of(asked, "H8") == {2}


@pytest.mark.parametrize(
    ("item", "reach"),
    [(Item.PEG, 3), (Item.DECOY, 3), (Item.GRENADE, 2), (Item.FLASHBANG, 3), (Item.RELAY, 1)],
)
def test_how_far_each_supply_is_placed(item, reach):
    supplies = [Item.DECOY, Item.GRENADE, Item.FLASHBANG, Item.RELAY]
    table = Table(pc("H8", supplies=supplies), kaii("A1"), map=OPEN)
    [asked] = questions(table.do(Plant() if item is Item.PEG else Use(item)), "spot")
    assert reach_of(asked, "H8") == {reach}


@pytest.mark.parametrize(
    ("item", "caught"), [(Item.DECOY, [1, 2]), (Item.GRENADE, [1]), (Item.FLASHBANG, [1])]
)
def test_how_wide_each_supply_spreads(item, caught):
    table = Table(pc(supplies=[item]), kaii("F3"), kaii("G3", "乙"), kaii("H3", "丙"))
    table.do(Use(item), spot=[at("E3")])
    touched = [u.lure is not None or bool(u.effects) or u.hp < 30 for u in table.units[1:]]
    assert [number for number, it in enumerate(touched, 1) if it] == caught


@pytest.mark.parametrize(
    ("item", "reach", "amount"), [(Item.DOLL, 0, 4), (Item.MEDKIT, 1, 1), (Item.TALISMAN, 3, 1)]
)
def test_how_far_and_how_much_each_remedy_heals(item, reach, amount):
    friends = [pc(f"{column}3", column) for column in "DEFG"]
    table = Table(pc(body=9, supplies=["医霊器具", "医霊執符"]), *friends, kaii("L10"))
    for unit in table.units:
        unit.hp = 1
    offered = table.offered(Treat, item=item)
    assert [(it.target, it.pool) for it in offered] == [
        (unit, Pool.HP) for unit in table.units[: reach + 1]
    ]
    table.do(offered[0])
    assert table.me.hp == 1 + amount


@pytest.mark.parametrize(("lore", "costs"), [(1, [2]), (2, [2]), (3, [2, 4])])
def test_a_servant_is_armed_from_two_and_has_a_twin_from_three(lore, costs):
    table = Table(caster("式神使役", lore, weapons=[SWORD]), kaii("H8"))
    assert [cast.cost for cast in table.offered(Cast)] == costs
    table.cast()
    sheet = table.units[2].sheet
    assert (sheet.body, sheet.spirit, sheet.finesse) == (lore + 1,) * 3
    assert sheet.weapons == (SWORD,) * (lore >= 2)


@pytest.mark.parametrize(("dolls", "offered"), [(0, []), (1, [1]), (2, [1, 2])])
def test_each_servant_takes_a_doll(dolls, offered):
    table = Table(caster("式神使役", 3, dolls=dolls), kaii())
    assert [cast.dolls for cast in table.offered(Cast)] == offered


@pytest.mark.parametrize(("square", "asked"), [("E3", True), ("F3", False)])
def test_a_wall_answers_for_a_friend_within_five_by_five(square, asked):
    table = Table(caster("加護防壁"), pc(square, "乙"), kaii(square[0] + "4"))
    table.turn(table.foe)
    ref = table.strike("#1", [*hit(3), 1], table.units[1], evade=[0], interpose=[None] * asked)
    assert bool(questions(ref, "interpose")) == asked


@pytest.mark.parametrize(
    ("art", "skill", "way", "cost", "attacked"),
    [
        ("加護防壁", "加護防壁・鉾", None, 1, False),
        ("加護防壁", "加護防壁・鉾", Skill.WALL_SPEAR, 1, False),
        ("反閇歩法", "反閇歩法・活身", None, 1, False),
        ("反閇歩法", "反閇歩法・活身", Status.VITAL, 1, False),
        ("霊力放出", "霊力放出・凝", Status.EDGE, 1, False),
        ("霊力放出", "霊力放出・投", Skill.BURST_THROW, 1, True),
        ("霊弾発射", "霊弾発射・分割", None, 1, True),
        ("霊弾発射", "霊弾発射・分割", Skill.BOLTS_SPLIT, 1, True),
        ("術絡祈祷", "術絡祈祷・癒", Skill.PRAYER_HEAL, 1, False),
        ("術絡祈祷", "術絡祈祷・律", Status.LAW, 1, False),
        ("式神使役", "式神使役・廻転", None, 2, True),
    ],
)
def test_what_each_cast_costs(art, skill, way, cost, attacked):
    table = Table(caster(art, 1, skill), kaii("F3"))
    table.cast(which={"way": way}, passes=False)
    assert (6 - table.me.mp, table.state.turn.attacked) == (cost, attacked)


@pytest.mark.parametrize("art", Art)
def test_an_art_offers_no_way_that_needs_a_skill(art):
    table = Table(caster(art, form="爪", shapes=["名伏"]), kaii("F3"))
    plain = {None, Status.KEEN, Status.GUARDED, Status.ALERT, Status.HOBBLED, Status.CORRODED}
    assert {cast.way for cast in table.offered(Cast)} <= plain


def test_difficulty_stops_at_kids_and_at_ultra_hard():
    assert [need_at(steps) for steps in range(-3, 4)] == [2, 2, 3, 4, 5, 6, 6]


@pytest.mark.parametrize(
    ("spirit", "difficulty"), [(1, "normal"), (4, "normal"), (6, "ultra_hard"), (7, "easy")]
)
def test_dispelling_by_the_makers_spirit(spirit, difficulty):
    table = Table(kaii(), pc(spirit=spirit), master_dispel=3)
    table.barrier("E3", owner=table.foe)
    assert checks(table.do(Dispel(at("E3")), miss(3)), "dispel") == [(3, difficulty)]
    assert table.state.pegs and table.state.turn.attacked


@pytest.mark.parametrize(
    ("ropes", "square", "offered"), [(3, "D3", True), (2, "D3", False), (3, "E3", False)]
)
def test_a_rope_needs_three_lengths_and_a_peg_within_reach(ropes, square, offered):
    table = Table(pc(ropes=ropes), kaii("H8"))
    table.do(Plant(), spot=[at(square)])
    assert bool(table.offered(String)) == offered


@pytest.mark.parametrize(
    ("sheet", "difficulty"),
    [({}, "normal"), ({"garb": "重装"}, "hard"), ({"skills": ["機動戦適性"]}, "easy")],
)
def test_how_hard_a_tactical_move_is(sheet, difficulty):
    table = Table(pc(**sheet), kaii())
    before = table.me.evasion
    assert checks(table.do(Dash(), miss(4)), "dash") == [(4, difficulty)]
    assert (table.me.evasion, table.offered(Dash)) == (before, [])


@pytest.mark.parametrize(
    ("square", "skills", "difficulty"),
    [("D3", ["踏み込み"], "easy"), ("D3", [], "normal"), ("E4", ["踏み込み"], "normal")],
)
def test_stepping_in_keeps_focus_for_one_square(square, skills, difficulty):
    table = Table(pc(weapons=[SWORD], skills=["白兵戦適性", *skills]), kaii("E3"))
    table.move(square)
    assert checks(table.strike(SWORD, miss(6)), "attack") == [(6, difficulty)]


@pytest.mark.parametrize(
    ("moves", "face", "bonus"), [(False, 4, 0), (False, 5, 1), (True, 5, 0), (True, 6, 1)]
)
def test_a_sharpshooter_needs_a_six_or_a_five_with_focus(moves, face, bonus):
    sheet = pc(weapons=["小型遠隔祭具"], skills=["射撃戦適性", "シャープシューター"])
    table = Table(sheet, kaii("F3"))
    if moves:
        table.move("D3")
    table.strike("小型遠隔祭具", hit(6, face))
    assert table.foe.hp == 30 - 2 - bonus


@pytest.mark.parametrize(("face", "difficulty"), [(5, "hard"), (6, "ultra_hard")])
def test_a_quickdraw_is_harder_to_evade_once(face, difficulty):
    gun = "大口径小型遠隔祭具"
    table = Table(pc(weapons=[gun]), kaii("F3", evades=True))
    for expected in (difficulty, "normal"):
        ref = table.strike(gun, [*hit(4, face), 1], evade=[1])
        assert checks(ref, "evade") == [(1, expected)]
        table.turn()


@pytest.mark.parametrize(("foe", "damage"), [(kaii(), 5), (pc("D3", side="敵", body=9), 2)])
def test_a_silver_peg_deals_three_more_to_a_kaii(foe, damage):
    table = Table(pc(supplies=["銀製祓串"]), foe)
    before, table.foe.evasion = table.foe.hp, 0
    table.strike("銀製祓串", [*hit(4), 2])
    assert (before - table.foe.hp, stock(table.me, Item.SILVER_PEG)) == (damage, 2)


@pytest.mark.parametrize(("armour", "damage"), [(2, 6), (3, 6), (5, 4)])
def test_a_launcher_ignores_three_armour(armour, damage):
    table = Table(pc(weapons=["炸裂式遠隔祭具"]), kaii("H3", armour=armour))
    table.strike("炸裂式遠隔祭具", [*hit(4), 1])
    assert table.foe.hp == 30 - damage


def test_a_four_adds_nothing_on_a_check_harder_than_normal():
    table = Table(pc(weapons=["霊的近接祭具"]), kaii())
    table.do(Dash(), miss(4))
    table.strike("霊的近接祭具", [5, 4, 1, 1, 2])
    assert table.foe.hp == 28


@pytest.mark.parametrize(("faces", "left"), [([1, 1], 4), ([2, 3], 1), ([3, 3], 0)])
def test_an_objects_armour_comes_off_the_damage(faces, left):
    table = Table(pc("A1", weapons=[SWORD]), kaii("C1"), map=".O.", barricade_toughness=5)
    table.do(table.offered(Smash)[0], [*hit(4), *faces])
    assert sum(thing.toughness for thing in table.state.things) == left


def test_batteries_run_a_veil_three_at_a_time_and_a_cleaver_one():
    def powered(item, **sheet):
        unit = Table(pc(**sheet), kaii()).me
        uses = stock(unit, item)
        spend(unit, item, 4)
        return uses, stock(unit, Item.BATTERY)

    assert powered(Item.NAME_VEIL, supplies=["名伏", "高容量充電池"]) == (4, 0)
    assert powered(Item.CLEAVER, weapons=[Item.CLEAVER], supplies=["高容量充電池"]) == (6, 2)


@pytest.mark.parametrize(
    ("stalled", "difficulty"), [(1, "normal"), (3, "hard"), (4, "ultra_hard"), (9, "ultra_hard")]
)
def test_hard_mode_adds_a_step_for_each_two_rounds(stalled, difficulty):
    table = Table(pc(weapons=[SWORD]), kaii(evades=True), hard_mode=True)
    table.state.stalled = stalled
    assert checks(table.strike(SWORD, [*hit(4), 6], evade=[1]), "evade") == [(1, difficulty)]


@pytest.mark.parametrize(("round_", "over"), [(49, False), (50, True)])
def test_a_fight_is_drawn_after_its_last_round(round_, over):
    state = Table(pc(), kaii()).state
    state.round, state.turn.who = round_, -1
    GAME.step(Script(GAME), state)
    assert (state.over, state.round) == (over, 50)


@pytest.mark.parametrize(("body", "finesse", "move"), [(1, 1, 2), (4, 1, 2), (5, 1, 3), (1, 7, 4)])
def test_move_is_half_of_body_or_finesse_and_at_least_two(body, finesse, move):
    assert Table(pc(body=body, finesse=finesse), kaii()).profile.move == move


POINTS = {"build": "ポイント", "body": 1, "spirit": 1, "finesse": 1}


@pytest.mark.parametrize(
    ("allowed", "past"),
    [
        (POINTS | {"body": 5, "spirit": 5}, {"finesse": 2}),
        (POINTS | {"body": 3, "spirit": 3, "lore": 2}, {"spirit": 4}),
        (POINTS | {"finesse": 5}, {"finesse": 6}),
        (POINTS | {"lore": 3}, {"lore": 4}),
        (POINTS | {"skills": ["白兵戦適性", "回避体術"]}, {"lore": 1}),
        (POINTS | {"lore": 1, "skills": ["回避体術"]}, {"skills": ["白兵戦適性", "回避体術"]}),
        (POINTS | {"weapons": [KNIFE] * 2}, {"weapons": [KNIFE] * 3}),
        (POINTS | {"supplies": ["名伏"]}, {"supplies": ["名伏", "呪瘤檀"]}),
        ({"weapons": [KNIFE] * 4, "body": 6}, {"weapons": [KNIFE] * 5}),
        ({"weapons": [KNIFE] * 6, "spirit": 7}, {"weapons": [KNIFE] * 7}),
        ({"weapons": [KNIFE] * 6, "supplies": ["携行祭具殿"]}, {"weapons": [KNIFE] * 7}),
        ({"skills": ["白兵戦適性", "踏み込み"]}, {"body": 3}),
        ({"lore": 1, "shapes": [KNIFE, SWORD, MAUL]}, {"shapes": [KNIFE, SWORD, MAUL, "名伏"]}),
        ({"supplies": ["名伏"]}, {"supplies": ["名伏"] * 2}),
        ({"pegs": 14}, {"pegs": 15}),
        ({"pegs": 0}, {"pegs": -1}),
        ({"ropes": 99}, {"ropes": 100}),
        ({"ropes": 0}, {"ropes": -1}),
        ({"body": 20}, {"body": 21}),
        ({"body": 1}, {"body": 0}),
        ({"lore": 4}, {"lore": 5}),
        ({"armour": 20}, {"armour": 21}),
        ({"armour": -20}, {"armour": -21}),
        ({"move": 20}, {"move": 21}),
        ({"move": 0}, {"move": -1}),
        ({"toughness": 999}, {"toughness": 1000}),
        ({"toughness": 0}, {"toughness": -1}),
        ({"attacks": [{}] * 8}, {"attacks": [{}] * 9}),
        ({"attacks": [{"reach": 64}]}, {"attacks": [{"reach": 65}]}),
        ({"attacks": [{"extra": 5}]}, {"attacks": [{"extra": 6}]}),
        ({"attacks": [{"extra": 0}]}, {"attacks": [{"extra": -1}]}),
        ({"attacks": [{"reach": 2, "bands": "NH"}]}, {"attacks": [{"bands": "NH"}]}),
    ],
)
def test_a_sheet_is_allowed_at_a_limit_and_refused_past_it(allowed, past):
    mission(pc(**allowed))
    with pytest.raises(GyojiError):
        mission(pc(**allowed | past))


@pytest.mark.parametrize(
    ("option", "least", "most"),
    [
        ("growth_wall", 6, 12),
        ("least_damage", 0, 9),
        ("barricade_toughness", 1, 99),
        ("last_round", 1, 999),
    ],
)
def test_an_option_is_allowed_at_its_limits_and_refused_past_them(option, least, most):
    for limit, past in ((least, least - 1), (most, most + 1)):
        assert getattr(mission(pc(), **{option: limit}).options, option) == limit
        with pytest.raises(GyojiError):
            mission(pc(), **{option: past})


@pytest.mark.parametrize(("finesse", "active"), [(1, 2), (6, 7), (7, 8), (9, 8)])
def test_skills_are_active_up_to_finesse_plus_one_and_at_most_eight(finesse, active):
    [sheet] = mission(pc(finesse=finesse, skills=list(Skill)[:7] + list(Skill)[9:11])).fighters
    assert len(sheet.active_skills()) == active
