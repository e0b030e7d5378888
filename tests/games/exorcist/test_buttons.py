"""The numbers that buttons and the log give, and which buttons have odds."""

import pytest

from gyoji.engine.story.setup import setup
from gyoji.games.exorcist.abilities.arts.servant import Dismiss
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.state import Peg
from gyoji.games.exorcist.model.terms import Pool, Ward
from gyoji.games.exorcist.rules.attacks import Smash, Strike
from gyoji.games.exorcist.rules.barriers import Dispel, Plant, String
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.damage import heal, hurt
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.group import Rush
from gyoji.games.exorcist.rules.menu import END, question
from gyoji.games.exorcist.rules.movement import Dash, Move
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.table import Table, at, caster, hit, kaii, miss, mission, pc
from tests.games.looking import questions
from tests.support.script import Script

SWORD, KNIFE = "中型近接祭具", "小型近接祭具"


def say(text):
    return GAME.catalogue.say(text, "en")


def look(table, kind, **parts):
    return table.offered(kind, **parts)[0].look(table.state, table.acting)


def log(ref):
    return [say(event) for event in ref.events]


def names(cells):
    return [grid.name(grid.spot_at(*cell)) for cell in cells]


def test_a_turn_says_how_far_is_left_to_move():
    table = Table(pc(weapons=[SWORD], move=3), kaii())
    move = look(table, Move, to=at("A3"))
    assert (say(move.hint), say(move.group), move.area) == ("Costs 2", "Move (3 left)", [])
    table.strike(SWORD, miss(4))
    assert log(table.move("A3")) == ["甲 moves C3→A3 (2)"]
    assert say(question(table.state, table.me).heading()).endswith("(attack used, 1 to move)")
    table.state.turn.moved = 5
    assert say(question(table.state, table.me).heading()).endswith("0 to move)")


def test_a_move_shows_its_path_where_a_mimic_makes_it_matter():
    table = Table(caster("式素複製", move=3), kaii("L10"))
    assert names(look(table, Move, to=at("C6")).area) == ["C4", "C5", "C6"]


@pytest.mark.parametrize(
    ("key", "terms"),
    [
        (KNIFE, "4D6 EASY; 2 physical"),
        (f"{KNIFE}/連撃", "6D6 over 2 attacks, EASY; 1D6+1 physical"),
        (f"{KNIFE}/両手利き", "6D6 over 2 attacks, NORMAL; 2 physical"),
        ("霊的近接祭具", "4D6 EASY; 1D6 spirit"),
    ],
)
def test_an_attack_gives_its_dice_difficulty_and_damage(key, terms):
    table = Table(pc(weapons=[KNIFE, KNIFE, "霊的近接祭具"]), kaii())
    label = look(table, Strike, mode=table.mode(key))
    assert (say(label.hint), "both hands" in say(label.text)) == (terms, "両手利き" in key)


def test_an_attacks_difficulty_counts_what_holds_for_the_first_blow():
    eager = {"name": "先手", "when": "一撃目"}
    eager["effects"] = [{"do": "修正", "stat": "攻撃の難易度", "amount": -1}]
    table = Table(pc(weapons=[SWORD], skills=["先手"]), kaii(), abilities=[eager])
    assert say(look(table, Strike).hint) == "4D6 KIDS; 3 physical"


def test_an_attack_out_of_range_gives_no_terms_and_an_unnamed_one_is_called_by_its_kind():
    table = Table(kaii(attacks=[{}, {"ranged": True, "reach": 2}]), pc("H3"))
    labels = [Strike(table.foe, mode).look(table.state, table.me) for mode in table.profile.modes]
    assert [(say(each.text), each.hint) for each in labels] == [("Melee", ""), ("Ranged", "")]


def test_the_attacks_of_a_flurry_are_numbered_from_one():
    ref = Table(pc(weapons=[KNIFE]), kaii()).strike(f"{KNIFE}/連撃", miss(6))
    [split] = questions(ref, "split")
    assert list(map(say, split.parts[0].parts)) == ["Attack 1", "Attack 2"]


def test_a_flurry_stays_on_its_target_by_default():
    table = Table(pc(weapons=[KNIFE]), kaii("B3", "先"), kaii("E3", "遠"), kaii())
    [target] = questions(table.strike(f"{KNIFE}/連撃", miss(6)), "target")
    assert ([each.name for each in target.options], target.default().name) == (["先", "鬼"], "鬼")


def test_a_second_shot_needs_a_clear_line_too():
    foes = kaii("E3", "陰"), kaii("C5", "横"), kaii()
    ref = Table(pc(weapons=["小型遠隔祭具"]), *foes).strike("小型遠隔祭具/2回射撃", miss(6))
    assert [each.name for each in questions(ref, "target")[0].options] == ["横", "鬼"]


def test_an_object_is_attacked_with_the_hardest_hitting_way_that_uses_nothing_up():
    table = Table(pc("A1", weapons=[SWORD]), kaii("C1"), map=".O.")
    assert say(look(table, Smash).hint) == "4D6 NORMAL; 2D6 physical"
    assert log(table.do(table.offered(Smash)[0], [*hit(4), 1, 1]))[-1].endswith("takes 1 (1 left)")


@pytest.mark.parametrize(
    ("sheet", "terms"), [({}, "4D6 NORMAL"), ({"garb": "重装"}, "4D6 HARD")], ids=str
)
def test_a_tactical_move_gives_its_check(sheet, terms):
    assert say(look(Table(pc(**sheet), kaii()), Dash).hint).startswith(terms)


def test_a_tactical_move_is_never_easier_than_easy():
    quick = {
        "name": "韋駄天",
        "effects": [{"do": "修正", "stat": "戦術機動の難易度", "amount": -3}],
    }
    table = Table(pc(skills=["韋駄天"]), kaii(), abilities=[quick])
    assert say(look(table, Dash).hint).startswith("4D6 EASY")
    table.me.evasion = 98
    assert log(table.do(Dash(), hit(4, 3))) == [
        "甲: Tactical move 4D6 EASY ＞ [3,1,1,1] ＞ success",
        "甲 can move 4 and has 99 evasion dice",
    ]


def test_a_group_is_counted_with_its_leader():
    table = Table(kaii("H3", count=3), pc())
    table.state.queue = [1, 2, 3]
    assert "all 3 鬼" in say(look(table, Rush).group)


def test_an_evasion_says_what_is_coming_and_how_many_dice_are_left():
    table = Table(kaii(count=2), pc())
    table.state.queue = [1]
    ref = table.do(table.offered(Rush)[0], [*hit(3), *hit(3), 1, 1], evade=[0])
    [evade] = questions(ref, "evade")
    assert "(damage 1D6×2). How many of 4 evasion dice, at NORMAL?" in say(evade.heading())
    assert [say(evade.label(dice)) for dice in evade.options][::4] == [
        "Take the hit",
        "Evade with 4",
    ]


@pytest.mark.parametrize(
    ("amount", "spiritual", "line"),
    [
        (3, False, "甲 takes 2 (3 less 1) physical damage: HP 4→2"),
        (1, False, "甲 takes 0 (1 less 1) physical damage"),
        (3, True, "甲 takes 3 spirit damage: MP 4→1"),
    ],
)
def test_the_log_says_what_armour_took_off(amount, spiritual, line):
    table, ref = Table(pc(garb="中装"), kaii()), Script(GAME)
    hurt(ref, table.state, table.me, amount, spiritual=spiritual)
    assert (log(ref), table.state.dealt) == ([line], amount - (not spiritual))


def test_the_log_gives_a_damage_roll_only_if_there_is_working_to_show():
    def working(key, dice):
        lines = log(Table(pc(weapons=[SWORD]), kaii()).strike(key, dice))
        return [line for line in lines if line.startswith("Damage")]

    assert working(SWORD, hit(4)) == []
    assert working(f"{SWORD}/精密攻撃", [*hit(4), 2]) == ["Damage 1D6 ＞ 2"]
    assert working(f"{SWORD}/精密攻撃", [*hit(4, 6), 2]) == ["Damage 1D6 ＞ 2 + 2 bonus"]


def test_nothing_is_told_of_healing_that_restores_nothing():
    table, ref = Table(pc(), kaii()), Script(GAME)
    table.foe.hp, table.foe.out = 0, True
    assert [heal(ref, unit, Pool.HP, 2) for unit in table.units] == [0, 0]
    assert ref.events == []


def test_a_remedy_is_offered_for_each_pool_that_is_not_full():
    table = Table(pc(supplies=["医霊器具"]), kaii("C4", "狗", side="祓魔師"), kaii())
    table.me.mp, table.units[1].hp = 3, 29
    labels = [each.look(table.state, table.me) for each in table.offered(Treat, item="医霊器具")]
    assert [(say(each.text).split(": ")[1], say(each.hint)) for each in labels] == [
        ("甲's MP +1", "3 left"),
        ("狗's Toughness +1", "3 left"),
    ]


def test_a_cast_gives_its_cost_and_whether_it_takes_the_attack():
    def text(art, **more):
        return say(look(Table(caster(art, **more), kaii()), Cast).text)

    assert text("反閇歩法").endswith("(1 MP)")
    assert text("霊力放出").endswith("(1 MP, instead of attacking)")
    assert "MP" not in text("異装纏怪", form="爪")


def test_a_peg_goes_within_three_squares_in_view_and_not_on_another_or_an_object():
    table = Table(pc("A1"), kaii("A2"), map="......\n.O#...")
    table.state.pegs.append(Peg(at("C1"), "f1"))
    [spot] = questions(table.do(Plant(), spot=[at("D1")]), "spot")
    assert {grid.name(each) for each in spot.options if each is not None} == {
        "A1",
        "B1",
        "D1",
        "A2",
    }
    assert (table.me.items["祓串"], len(spot.label(at("D1")).area)) == (6, 5)


@pytest.mark.parametrize(("roll", "sizes"), [(miss(4), 1), (hit(4), 5), ([4, 4, 4, 1], 9)])
def test_a_rope_covers_more_with_each_success_up_to_two(roll, sizes):
    table = Table(pc(), kaii())
    table.state.pegs.append(Peg(at("C4"), "f2"))
    assert len(look(table, String).area) == 9
    table.do(String(at("C4")), roll)
    assert (table.state.pegs, table.me.items["注連鋼縄"]) == (
        [Peg(at("C4"), "f1", Ward.EXPOSE, sizes)],
        18,
    )


def test_which_buttons_have_odds():
    def with_odds(table):
        listed = question(table.state, table.me).options
        return {type(each) for each in listed if each.has_odds(table.state, table.me)}

    me = caster("反閇歩法", weapons=[SWORD], supplies=["名伏"])
    assert with_odds(Table(me, kaii())) == {Strike, Dash, Cast}
    assert Use in with_odds(Table(pc(supplies=["呪瘤檀"]), kaii()))
    assert not END.has_odds(None, None)


@pytest.mark.parametrize("open_sheet", [True, False])
def test_what_depends_on_a_closed_sheet_has_no_odds(open_sheet):
    hex_ = {"on": "手番", "aim": "周囲", "resist": "霊", "effects": [{"do": "ダメージ"}]}
    own = [hex_ | {"name": "呪い", "kind": "祓魔術"}, hex_ | {"name": "睨み"}]
    sheets = caster("呪い", 1, "睨み"), kaii(open_sheet=open_sheet)
    table = Table(*sheets, abilities=own)
    table.state.story = setup(GAME, mission(*sheets, abilities=own)).story
    table.barrier("C4", owner=table.foe)
    offered = [table.offered(kind)[0] for kind in (Cast, Use, Dispel)]
    assert [each.has_odds(table.state, table.me) for each in offered] == [open_sheet] * 3
    assert say(look(table, Dispel).hint).endswith("NORMAL" if open_sheet else "？")


def test_an_effect_is_told_with_its_rounds_and_ends_unsaid_on_the_fallen():
    table, ref = Table(pc(), kaii()), Script(GAME)
    grant(ref, table.state, table.foe, "律", table.me, 1)
    grant(ref, table.state, table.me, "律", table.me, 0)
    assert [event.key for event in ref.events] == ["effect.timed", "effect.open"]
    table.foe.out = True
    assert (log(table.turn()), table.foe.effects) == (["甲's turn"], {})


def test_walls_are_numbered_and_their_going_is_told():
    table = Table(caster("加護防壁", 2), kaii())
    ref = table.cast()
    assert [say(each.heading())[:11] for each in questions(ref, "spot")] == [
        "Wall 1 of 2",
        "Wall 2 of 2",
    ]
    assert (ref.told("wall.gone"), [thing.at for thing in table.state.things]) == (
        [],
        [at("C3")] * 2,
    )
    table.turn()
    assert len(table.cast().told("wall.gone")) == 1


def test_dismissing_servants_ends_the_turn():
    table = Table(caster("式神使役"), kaii())
    assert not table.offered(Dismiss)
    table.cast()
    assert (log(table.do(Dismiss())), table.state.turn.who) == (["式神 vanishes"], -1)
