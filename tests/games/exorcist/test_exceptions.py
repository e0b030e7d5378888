"""Each rule's exceptions, tried with and without what sets them off."""

import pytest

from gyoji import GyojiError
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.scenario import MissionScene
from gyoji.games.exorcist.model.setup import recruit, spread_out, turn_order
from gyoji.games.exorcist.model.state import Copy, Held, Made, Peg, Thing
from gyoji.games.exorcist.model.terms import Omen, Phase, Pool, Prop, Stat, Ward
from gyoji.games.exorcist.rules import downtime
from gyoji.games.exorcist.rules import mission as scenes
from gyoji.games.exorcist.rules.attacks import Smash
from gyoji.games.exorcist.rules.barriers import Dispel, String
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.creation import learn_art
from gyoji.games.exorcist.rules.damage import armour_of, heal, hurt, set_level
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.group import Rush
from gyoji.games.exorcist.rules.menu import question
from gyoji.games.exorcist.rules.movement import Dash, Move
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.names import Art
from tests.games.exorcist.table import Table, at, caster, checks, hit, kaii, miss, mission, pc
from tests.games.exorcist.test_words import knowing, on_the_foe, reading
from tests.games.looking import asked, questions
from tests.support.script import Script

SWORD, KNIFE, LAUNCHER = "中型近接祭具", "小型近接祭具", "炸裂式遠隔祭具"


@pytest.mark.parametrize(
    ("attack", "armour", "left"),
    [
        ({}, 3, [5, 9]),
        ({}, 9, [9, 9]),
        ({"pierce": 1}, 3, [4, 9]),
        ({"pierce": 5}, 3, [2, 9]),
        ({"spiritual": True}, 3, [2, 9]),
        ({"damage": "14"}, 3, [7]),
    ],
)
def test_objects_on_a_square_take_an_attack_one_after_another(attack, armour, left):
    table = Table(kaii(attacks=[{"damage": "7"} | attack]), pc("A1"))
    far = [Thing(Prop.WALL, at(square), 1) for square in ("B1", "H8")]
    struck = [Thing(Prop.WALL, at("E3"), 9, each) for each in (armour, 0)]
    table.state.things = [*far, *struck]
    table.do(Smash(at("E3"), table.mode("#1")), hit(3))
    assert [thing.toughness for thing in table.state.things] == [1, 1, *left]


def test_an_attack_on_an_object_uses_up_what_it_would_on_a_fighter():
    table = Table(pc("A1"), kaii("C1"), map=".O.")
    table.do(table.offered(Smash)[0], miss(4))
    assert (stock(table.me, "祓串"), table.state.things[0].toughness) == (6, 2)


@pytest.mark.parametrize(("dashed", "difficulty"), [(False, "normal"), (True, "hard")])
def test_a_tactical_move_makes_a_rope_and_a_dispelling_harder(dashed, difficulty):
    table = Table(pc(spirit=3, dispel_dice=2), kaii())
    table.barrier("C4", owner=table.foe)
    table.state.pegs.append(Peg(at("C2"), table.foe.id))
    table.state.turn.dashed = dashed
    assert checks(table.do(Dispel(at("C4")), miss(5)), "dispel") == [(5, difficulty)]
    table.state.turn.attacked = False
    assert checks(table.do(String(at("C2")), miss(4)), "rope") == [(4, difficulty)]
    assert (table.state.pegs[1].owner, stock(table.me, "注連鋼縄")) == (table.me.id, 18)


@pytest.mark.parametrize("square", ["C2", "C3", "C4"])
def test_dispelling_takes_down_that_barrier_alone(square):
    table = Table(pc(), kaii())
    for each in ("C2", "C3", "C4"):
        table.barrier(each, owner=table.foe)
    table.do(Dispel(at(square)), hit(4))
    assert {grid.name(peg.at) for peg in table.state.pegs} == {"C2", "C3", "C4"} - {square}


def test_a_rope_that_the_gm_passes_with_no_success_is_a_cross():
    table = Table(pc(), kaii())
    table.state.pegs, table.me.ruling = [Peg(at("C2"), table.me.id)], True
    table.do(String(at("C2")), miss(4))
    assert (table.state.pegs[0].size, table.me.ruling) == (5, None)


@pytest.mark.parametrize(
    ("options", "beyond"),
    [({}, ["A1"]), ({"pass_allies": False}, []), ({"pass_enemies": True}, ["E1", "A1"])],
)
def test_who_can_be_passed_is_an_option(options, beyond):
    table = Table(pc("C1"), pc("B1", "乙"), kaii("D1"), map=".....", **options)
    assert [grid.name(move.to) for move in table.offered(Move)] == beyond


@pytest.mark.parametrize(
    ("sheet", "before", "after"),
    [({}, 96, 98), ({}, 98, 99), ({"evades": False}, 0, 0)],
)
def test_a_tactical_move_gives_an_evader_two_dice_up_to_ninety_nine(sheet, before, after):
    table = Table(pc(**sheet), kaii())
    table.me.evasion = before
    table.do(Dash(), hit(4))
    assert table.me.evasion == after


@pytest.mark.parametrize(("status", "before", "after"), [("祈祷・回避", 98, 99), ("呪縛", 1, 0)])
def test_an_effect_leaves_from_no_evasion_dice_to_ninety_nine(status, before, after):
    table = Table(pc(), kaii())
    table.me.evasion = before
    grant(Script(GAME), table.state, table.me, status, table.foe, 1)
    assert table.me.evasion == after


@pytest.mark.parametrize(("first", "second"), [(0, 99), (99, 0)])
def test_an_effect_with_no_end_outlasts_a_timed_one(first, second):
    table = Table(pc(), kaii())
    for rounds in (first, second):
        grant(Script(GAME), table.state, table.me, "律", table.foe, rounds)
    assert not table.me.effects["律"].clock


def test_an_effect_given_again_for_as_long_takes_the_new_amount():
    table = Table(pc(), kaii())
    grant(Script(GAME), table.state, table.me, "凝", table.me, 1, 5)
    grant(Script(GAME), table.state, table.me, "凝", table.me, 1)
    assert table.me.effects["凝"].amount == 2


@pytest.mark.parametrize(("armour", "melted"), [(1, 0), (2, 0), (3, 1), (5, 3)])
def test_a_barrier_melts_two_armour_and_leaves_none_at_least(armour, melted):
    table = Table(pc(armour=armour), kaii(armour=armour))
    table.barrier("C3")
    assert [armour_of(table.state, unit) for unit in table.units] == [armour, melted]


@pytest.mark.parametrize(
    ("spiritual", "pierce", "hp", "mp"), [(False, 0, 7, 7), (False, 1, 6, 7), (True, 0, 9, 2)]
)
def test_bonus_spirit_damage_comes_off_mp_past_armour(spiritual, pierce, hp, mp):
    table = Table(pc(body=9, spirit=9, armour=3), kaii())
    blow = {"spiritual": spiritual, "pierce": pierce, "spirit_bonus": 2}
    taken = hurt(Script(GAME), table.state, table.me, 5, **blow)
    assert (table.me.hp, table.me.mp, taken, table.state.dealt) == (hp, mp, *[18 - hp - mp] * 2)


def test_a_pool_holds_at_most_999_and_healing_never_lowers_it():
    unit = Table(pc(), kaii()).me
    set_level(unit, Pool.HP, 1000)
    assert (heal(Script(GAME), unit, Pool.HP, 2), unit.hp) == (0, 999)
    unit.hp, unit.out = 0, True
    assert (heal(Script(GAME), unit, Pool.HP, 2), unit.hp) == (0, 0)


@pytest.mark.parametrize(("start", "end"), [("A1", "A1"), ("B1", "A1"), ("E1", "G1")])
def test_one_revives_on_the_nearest_respawn_point_or_beside_it(start, end):
    table = Table(pc(start), kaii("H1"), map="R......R")
    hurt(Script(GAME, revive=[True]), table.state, table.me, 4, spiritual=False)
    assert grid.name(table.me.at) == end


def test_a_battery_runs_only_what_is_held_and_takes_it():
    unit = Table(pc(supplies=["高容量充電池", "呪瘤檀"]), kaii()).me
    assert [stock(unit, item) for item in ("名伏", "呪瘤檀")] == [0, 3]
    unit.made = [Made("名伏", 0, 1), Made("高容量充電池", 4, 1)]
    assert stock(unit, "名伏") == 2
    spend(unit, "名伏", 2)
    assert stock(unit, "高容量充電池") == 1


@pytest.mark.parametrize(
    ("skill", "dice"), [("回避体術", [5, 3, 4]), ("強靭身体", [7, 3, 4]), ("被呪耐性", [5, 5, 4])]
)
def test_a_skill_adds_to_resisting_with_its_own_stat(skill, dice):
    it = Table(pc(body=5, spirit=3, skills=[skill]), kaii()).profile
    assert [it.resisting(stat) for stat in (Stat.BODY, Stat.SPIRIT, Stat.FINESSE)] == dice


@pytest.mark.parametrize(
    ("extra", "mp", "evasion"), [(3, 8, 8), (-3, 2, 2), (-5, 1, 0), (-9, 1, 0)]
)
def test_a_sheets_extras_are_added_to_mp_and_evasion(extra, mp, evasion):
    unit = Table(pc(spirit=5, extra_mp=extra, extra_evasion=extra), kaii()).me
    assert (unit.mp, unit.evasion) == (mp, evasion)


@pytest.mark.parametrize(
    ("weapons", "garb", "pools"),
    [
        ([KNIFE] * 2, "軽装・改", {KNIFE: 4, f"{KNIFE}/両手利き": 7, f"{KNIFE}/連撃": 7}),
        ([KNIFE] * 2, "軽装", {f"{KNIFE}/両手利き": 6, f"{KNIFE}/連撃": 6}),
        ([KNIFE] * 3, None, {f"{KNIFE}/両手利き": 6}),
        ([KNIFE, "神防盾・軽"], None, {f"{KNIFE}/両手利き": 6}),
        ([KNIFE, SWORD], None, {f"{KNIFE}/両手利き": None}),
        (["大型近接祭具"] * 2, None, {"大型近接祭具/両手利き": None, "大型近接祭具/全力攻撃": 2}),
    ],
)
def test_what_allows_both_hands_and_the_dice_of_each_grip(weapons, garb, pools):
    it = Table(pc(weapons=weapons, garb=garb), kaii()).profile
    found = {mode.id: mode.pool for mode in it.modes}
    assert {key: found.get(key) for key in pools} == pools


@pytest.mark.parametrize(
    ("body", "halves", "bonus"), [(4, 0, 1), (4, 1, 3), (5, 1, 4), (5, 2, 6), (5, 3, 9)]
)
def test_bonus_damage_is_so_many_halves_of_the_stat_rounded_up(body, halves, bonus):
    attack = {"damage": "2", "trigger": "6", "bonus": 1, "halves": halves}
    table = Table(kaii(body=body, attacks=[attack]), kaii("C3", "敵", side="敵"))
    table.strike("#1", [6] * body)
    assert table.foe.hp == 30 - 2 - bonus


@pytest.mark.parametrize(("body", "pool"), [(1, 1), (5, 3), (6, 3), (7, 4)])
def test_an_all_out_attack_has_half_the_dice_rounded_up(body, pool):
    table = Table(pc(body=body, weapons=["大型近接祭具"]), kaii())
    assert table.mode("大型近接祭具/全力攻撃").pool == pool


def test_a_flurry_of_pegs_stops_when_they_run_out():
    table = Table(pc(body=8, pegs=1), kaii())
    assert len(checks(table.strike("祓串", miss(4)), "attack")) == 1


def test_a_skill_at_the_fights_start_works_in_the_first_round_alone():
    table, healed = knowing({"do": "回復"}, on="戦闘の開始時"), []
    table.state.round, table.me.hp = 0, 1
    for _ in range(3):
        table.state.turn.who, table.state.queue = -1, []
        GAME.step(Script(GAME), table.state)
        healed.append(table.me.hp)
    assert healed == [2, 2, 2]


def test_of_equal_finesse_the_higher_lot_goes_first_and_followers_keep_their_side():
    table = Table(pc(), caster("式神使役", at="A1", name="乙"), pc("A5", "丙"), kaii())
    for unit, lot in zip(table.units, (0, 5, 50), strict=False):
        unit.lot = lot
    table.turn(table.units[1])
    table.cast()
    assert (turn_order(table.state), table.state.queue) == ([2, 1, 4, 0, 3], [4])


def test_a_servant_called_again_is_the_same_fighter_made_new():
    table = Table(caster("式神使役"), kaii())
    table.cast()
    servant = table.units[2]
    servant.out, servant.hp = True, 0
    table.turn()
    table.cast()
    assert (len(table.units), servant.out, servant.hp, servant.ready) == (3, False, 2, True)


@pytest.mark.parametrize(("room", "servants", "relay"), [(2, 2, 1), (1, 1, 1), (0, 0, 0)])
def test_followers_need_room_among_the_fighters(room, servants, relay):
    table = Table(caster("式神使役", 3, supplies=["術延起点"]), kaii())
    table.state.fighters += [table.foe] * (MOST_FIGHTERS - 2 - room)
    assert len(table.offered(Cast)) == servants
    assert len(table.do(Use("術延起点")).told("joined")) == relay


def test_a_relay_has_two_toughness_and_never_evades():
    table = Table(pc(supplies=["術延起点"]), kaii())
    table.do(Use("術延起点"))
    relay = table.units[2]
    assert (relay.hp, relay.mp, relay.evasion, relay.profile.armour, relay.items) == (
        2,
        2,
        0,
        0,
        {},
    )


@pytest.mark.parametrize(("lore", "spirit", "most"), [(1, 2, 2), (1, 6, 3), (2, 6, 4)])
def test_a_servant_is_lent_up_to_spirit_skills_and_no_more_than_it_can_use(lore, spirit, most):
    skills = ["白兵戦適性", "射撃戦適性", "回避体術", "強靭身体", "被呪耐性"]
    table = Table(
        caster("式神使役", lore, "式神使役・技巧", *skills, spirit=spirit, finesse=6), kaii()
    )
    [lent] = questions(table.cast(), "lend_skills")
    assert (lent.least, lent.most, table.units[2].sheet.skills) == (0, most, (*skills[:most],))


def test_two_on_a_square_are_spread_out_and_the_first_keeps_it():
    table = Table(pc("B1"), kaii("C1"), map="#..")
    table.foe.at = table.me.at
    spread_out(table.state)
    assert [grid.name(unit.at) for unit in table.units] == ["B1", "C1"]


@pytest.mark.parametrize(("ground", "square"), [("", "C4"), ("." * 9, "A1")])
def test_a_servant_goes_with_its_master_only_to_a_new_map(ground, square):
    table, scene = Table(caster("式神使役"), kaii()), MissionScene(map=ground)
    table.cast(spot=[at("C4")])
    for step in (scenes.set_scene, scenes.open_scene):
        step(Script(GAME), table.state, scene)
    assert grid.distance(table.units[2].at, at(square)) == bool(ground)


def test_a_scene_added_in_play_is_checked_against_the_map_in_hand():
    state = Table(pc(), kaii()).state
    scenes.check_scene(state, MissionScene(start="L10"))
    scenes.check_scene(state, MissionScene(start="M1", map="." * 13))
    with pytest.raises(GyojiError):
        scenes.check_scene(state, MissionScene(start="M1"))


@pytest.mark.parametrize(
    ("who", "queue", "ready", "busy"),
    [
        (-1, [], True, False),
        (0, [], True, True),
        (1, [], True, True),
        (-1, [1], True, True),
        (-1, [], False, True),
    ],
)
def test_a_scene_waits_for_a_turn_or_an_unmade_character(who, queue, ready, busy):
    table = Table(pc(), kaii())
    table.state.phase, table.me.ready = Phase.EXPLORATION, ready
    table.state.turn.who, table.state.queue = who, queue
    assert scenes.is_busy(table.state) == busy


def test_downtime_begins_with_nothing_left_of_the_fight():
    table = Table(caster("式神使役"), kaii())
    table.cast()
    me = table.me
    me.made, me.omens = [Made(SWORD, 0, 2)], [Held(Omen.FLIP, 2)]
    grant(Script(GAME), table.state, me, "律", me, 3)
    downtime.begin(Script(GAME), table.state, 5, 1)
    assert (me.effects, me.made, me.omens, table.state.turn.who) == ({}, [], [], -1)
    assert [(u.out, u.ready, u.budget) for u in table.units] == [
        (False, False, 5),
        (False, True, 0),
        (True, True, 0),
    ]


def test_with_every_art_banned_none_is_learned():
    table = Table(pc(lore=1), kaii(), banned_arts=list(Art), choose_art=True)
    with Script(GAME) as ref:
        learn_art(ref, table.state, table.me)
    assert (table.me.sheet.art, ref.asked) == (None, [])


def test_a_copy_of_one_art_from_two_sources_lasts_as_the_longer():
    unit = Table(pc(), kaii()).me
    unit.copies = [Copy("甲", "f2", 3), Copy("甲", "f3", 1), Copy("乙", "f4", 1)]
    assert unit.copied_arts() == {"甲": 3, "乙": 1}


def test_one_of_a_group_who_chases_a_decoy_leaves_the_attack_to_the_others():
    table = Table(kaii(count=3), pc())
    table.state.queue, table.units[1].lure = [1, 2], at("L10")
    ref = table.do(table.offered(Rush)[0], miss(6))
    assert (len(checks(ref, "attack")), table.state.queue, table.state.turn.who) == (2, [], -1)


@pytest.mark.parametrize(("moved", "left"), [(1, 1), (2, 0), (5, 0)])
def test_a_turn_never_says_that_less_than_no_move_is_left(moved, left):
    table = Table(pc(), kaii())
    table.state.turn.moved = moved
    assert question(table.state, table.me).heading().values["left"] == left


@pytest.mark.parametrize(("cost", "mp"), [(-2, 4), (0, 4), (3, 1)])
def test_a_skill_costs_from_nothing_to_all_but_the_last_point(cost, mp):
    table = knowing({"do": "回復"}, cost=cost)
    table.do(Use("技"))
    assert table.me.mp == mp


@pytest.mark.parametrize(("armour", "hp"), [(3, 21), (2, 19)])
def test_a_skill_after_damage_needs_some_to_get_through(armour, hp):
    thorn = {"name": "棘", "on": "ダメージを受けた後", "effects": [{"do": "失う", "to": "自分"}]}
    table = Table(pc(weapons=[SWORD]), kaii(skills=["棘"], armour=armour), abilities=[thorn])
    table.foe.hp = 21
    table.strike(SWORD, hit(4))
    assert table.foe.hp == hp


def test_an_amount_is_at_most_999():
    _, ref = on_the_foe({"do": "失う", "amount": "500 * 3"})
    assert ref.told("harm.lost")[0]["amount"] == 999


@pytest.mark.parametrize(("dashed", "mp", "offered"), [(True, 2, True), (False, 1, False)])
def test_a_wall_in_reaction_costs_one_and_ignores_the_attackers_dash(dashed, mp, offered):
    table = Table(kaii(), caster("加護防壁"))
    table.state.turn.dashed, table.foe.mp = dashed, mp
    raised = [lambda actor, question: question.options[0]] * offered
    ref = table.strike("#1", [*hit(3, 6), *miss(7 * offered), 1], evade=[0], interpose=raised)
    assert checks(ref, "cast") == [(7, "normal")] * offered
    assert (table.foe.mp, table.state.turn.activated) == (1, False)


def test_each_caster_is_offered_a_wall_once_and_only_for_their_own_side():
    wardens = [caster("加護防壁", at=square, name=square) for square in ("C2", "C3")]
    table = Table(kaii(art="加護防壁", lore=1), *wardens)
    ref = table.strike("#1", [*hit(3), 1], evade=[0])
    assert sorted(asked(ref, "interpose")) == ["C2", "C3"]


def test_a_spear_wall_deals_two_a_wall_to_foes_alone():
    table = Table(caster("加護防壁", 4, "加護防壁・鉾"), pc("C4", "乙"), kaii(armour=1))
    table.cast(which={"way": "加護防壁・鉾"}, spot=[at("C4"), *[at("D3")] * 3])
    assert [unit.hp for unit in table.units] == [4, 4, 30 - (6 - 1)]


def test_a_remedy_is_offered_to_a_kaii_for_its_toughness_alone():
    table = Table(pc(supplies=["医霊器具"]), kaii(side="祓魔師"))
    table.foe.hp = 1
    assert [(each.target, each.pool) for each in table.offered(Treat)] == [(table.foe, Pool.HP)]


@pytest.mark.parametrize(("evades", "costs"), [(True, [1, 4]), (False, [1])])
def test_a_blocking_barrier_costs_an_evader_three_a_square(evades, costs):
    table = Table(kaii("A1", move=6, evades=evades), pc("H1"), map="........")
    table.barrier("D1", Ward.BLOCK, table.foe)
    assert [move.cost for move in table.offered(Move)] == costs


@pytest.mark.parametrize(("ground", "seen"), [("#...", True), ("..#.", False), ("..O.", False)])
def test_only_cover_on_the_line_hides_someone(ground, seen):
    assert reading(Table(pc("B1"), kaii("D1"), map=ground)).holds("目標.見える") == seen


@pytest.mark.parametrize(("who", "queue"), [(1, [2]), (0, [2]), (-1, [])])
def test_a_slow_newcomer_joins_the_round_during_anyones_turn(who, queue):
    table = Table(pc(), kaii())
    table.state.turn.who = who
    recruit(Script(GAME), table.state, mission(kaii("H8", "新", finesse=1)).fighters[0])
    assert table.state.queue == queue
