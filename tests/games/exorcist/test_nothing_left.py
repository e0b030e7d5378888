"""What the rules do when a target has fallen, a square is taken or a choice has gone."""

import pytest

from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist.abilities.arts.foresight import on_check
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.book import book_of
from gyoji.games.exorcist.model.state import Copy, Held
from gyoji.games.exorcist.model.terms import Omen, Phase
from gyoji.games.exorcist.rules import mission as scenes
from gyoji.games.exorcist.rules.attacks import out_of_reach
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.downtime import Errand
from gyoji.games.exorcist.rules.uses import Use
from tests.games.exorcist.table import (
    Table,
    at,
    at_leisure,
    caster,
    checks,
    hit,
    kaii,
    mission,
    pc,
    spend,
)
from tests.games.exorcist.test_mission import begun
from tests.games.exorcist.test_words import knowing, on_the_foe
from tests.games.exorcist.test_written import fault
from tests.games.looking import questions, said
from tests.support.script import Script, answer

SWORD = "中型近接祭具"
FATAL = {"do": "失う", "amount": 30}


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "失う"},
        {"do": "ダメージ", "amount": 1},
        {"do": "回復", "to": "目標", "pool": "体力"},
        {"do": "付与", "status": "律", "to": "目標"},
        {"do": "押し飛ばす"},
        {"do": "引き寄せる"},
    ],
)
def test_nothing_more_is_done_to_one_who_has_just_fallen(effect):
    table, ref = on_the_foe(FATAL, effect, foe={"at": "F3"})
    assert (ref.events[-1].key, table.foe.at, table.foe.hp) == ("harm.exorcised", at("F3"), 0)


def test_the_fallen_are_not_lured():
    table = knowing(FATAL, {"do": "誘引"}, aim="マス")
    table.do(Use("技"), spot=[at("D3")])
    assert (table.foe.out, table.foe.lure) == (True, None)


def test_one_who_falls_before_the_damage_takes_none():
    frail = {"name": "脆", "on": "ダメージを受ける前", "effects": [FATAL | {"to": "自分"}]}
    table = Table(pc(weapons=[SWORD]), kaii(skills=["脆"]), abilities=[frail])
    assert table.strike(SWORD, hit(4)).events[-1].key == "harm.exorcised"


@pytest.mark.parametrize(
    ("square", "room", "set_down"), [("C4", 1, True), ("C4", 0, False), ("D3", 1, False)]
)
def test_a_relay_needs_a_free_square_and_room_among_the_fighters(square, room, set_down):
    table = knowing({"do": "起点を置く", "to": "自分"}, aim="マス")
    table.state.fighters += [table.me] * (MOST_FIGHTERS - 2 - room)
    assert bool(table.do(Use("技"), spot=[at(square)]).told("joined")) == set_down


def test_shares_with_nobody_in_reach_hurt_nobody():
    table = knowing(FATAL, aim="配分", among="敵", foe={"at": "E3"})
    assert [event.key for event in table.do(Use("技")).events] == ["engine.ability.used"]


def test_a_servant_with_no_free_square_is_not_called():
    table = Table(caster("式神使役", at="A1"), kaii("B1"), map="..")
    table.cast()
    assert (len(table.units), table.me.mp) == (2, 4)


def test_an_art_with_no_free_square_is_paid_for_and_does_nothing():
    own = {"name": "陣", "kind": "祓魔術", "on": "手番", "cost": 1, "aim": "空きマス"}
    own["effects"] = [{"do": "失う", "to": "自分"}]
    table = Table(caster("陣", at="A1"), kaii("B1"), map="..", abilities=[own])
    table.cast()
    assert (table.me.hp, table.me.mp) == (4, 5)


def test_a_wall_with_nowhere_to_throw_someone_leaves_them_in_it():
    table = Table(caster("加護防壁", 1, "加護防壁・翔", at="A1"), kaii("B1"), map="..")
    table.cast(which={"way": "加護防壁・翔"}, spot=[at("B1")])
    assert table.foe.at == table.state.things[0].at == at("B1")


@pytest.mark.parametrize(
    ("held", "skills", "offered"), [(5, [], True), (6, [], False), (6, ["後々先々・長"], True)]
)
def test_one_who_holds_all_six_effects_can_hold_more_only_with_the_long_skill(
    held, skills, offered
):
    table = Table(caster("後々先々", 1, *skills), kaii())
    table.me.omens = [Held(omen, 2) for omen in list(Omen)[:held]]
    assert bool(table.offered(Cast)) == offered


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    ("omen", "turns"),
    [
        (Omen.TO_ONE, "21 31 41 51 61"),
        (Omen.TO_FOUR, "14 24 34 54 64"),
        (Omen.NUDGE, "12 21 23 32 34 43 45 54 56 65"),
        (Omen.TO_SIX, "46 56"),
    ],
)
def test_each_effect_turns_only_the_faces_that_it_may(omen, turns, later):
    found = sorted(f"{it.old}{it.new}" for it in on_check((1, 2, 3, 4, 5, 6), (omen,), later))
    assert found == turns.split()[: 3 if later and omen is Omen.TO_ONE else None]


@pytest.mark.parametrize(("banned", "offered"), [([], True), (["技"], False)])
def test_a_tables_own_skill_can_be_banned(banned, offered):
    own = {"name": "技", "on": "手番", "effects": [{"do": "回復"}]}
    table = Table(pc(skills=["技"]), kaii(), abilities=[own], banned_skills=banned)
    assert bool(table.offered(Use)) == offered


def test_two_definitions_cannot_share_a_name():
    assert fault(mission, pc(), abilities=[{"name": "技"}] * 2) == ("bad.twice", {"what": "技"})


def test_a_definition_is_found_by_its_name_in_another_width():
    book = book_of(mission(pc(), abilities=[{"name": "Zan"}]).abilities)
    assert book["ＺＡＮ"].name == "Zan"


@pytest.mark.parametrize("renewed", [1, 2])
def test_new_contact_restarts_that_sources_hold_alone(renewed):
    sources = [caster("反閇歩法", at=square, name=square) for square in ("H8", "L8")]
    table = Table(caster("式素複製", 3), *sources, kaii("A9"))
    table.me.copies = [Copy("反閇歩法", unit.id, 2) for unit in table.units[1:3]]
    table.units[renewed].at = at("C4")
    table.turn()
    left = {copy.source: copy.left for copy in table.me.copies}
    assert left == {"f2": 1, "f3": 1} | {table.units[renewed].id: 3}


def test_a_lore_that_wakes_in_downtime_brings_an_art():
    table = at_leisure(pc(), awaken_lore=True, choose_art=True)
    spend(table, Errand("stat", "術", 10), art=["反閇歩法"])
    assert (table.me.sheet.lore, table.me.sheet.art, table.me.budget) == (1, "反閇歩法", 20)


def test_what_is_rolled_for_a_closed_sheet_is_told_to_the_gm_alone():
    options = {"choose_art": True}
    match, _ = begun(pc(), kaii(lore=1), scenes=[], options=options)
    answer(match, "gm", "反閇歩法")
    assert [any("反閇歩法" in line for line in said(match, seat)) for seat in ("gm", "p1")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("before", "step", "after"),
    [
        (Phase.CREATION, scenes.begin_fight, Phase.CREATION),
        (Phase.CREATION, scenes.put_away, Phase.CREATION),
        (Phase.COMBAT, scenes.put_away, Phase.EXPLORATION),
        (Phase.DOWNTIME, scenes.put_away, Phase.EXPLORATION),
    ],
)
def test_a_change_of_scene_ends_downtime_but_never_skips_creation(before, step, after):
    table = Table(pc(), kaii())
    table.state.phase, table.me.ready = before, False
    step(Script(GAME), table.state)
    assert (table.state.phase, table.state.turn.who) == (after, -1)
    assert (table.me.ready, table.foe.ready) == (before is Phase.DOWNTIME, True)


@pytest.mark.parametrize(("lore", "lends"), [(1, 0), (2, 1), (3, 1)])
def test_a_servant_is_lent_a_weapon_only_from_a_lore_of_two(lore, lends):
    table = Table(caster("式神使役", lore, weapons=[SWORD, "大型近接祭具"]), kaii())
    assert len(questions(table.cast(), "lend_weapon")) == lends


@pytest.mark.parametrize(("weapon", "difficulty"), [(SWORD, "hard"), ("小型遠隔祭具", "normal")])
def test_hard_mode_leaves_the_evasion_of_a_shot_as_it_is(weapon, difficulty):
    table = Table(pc(weapons=[weapon]), kaii(evades=True), hard_mode=True)
    table.state.stalled = 2
    assert checks(table.strike(weapon, [*hit(4), 6], evade=[1]), "evade") == [(1, difficulty)]


def test_one_with_no_attack_has_none_listed_as_out_of_reach():
    table = Table(kaii(attacks=[]), pc("H8"))
    assert list(out_of_reach(table.state, table.me)) == []
