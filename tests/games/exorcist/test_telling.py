"""What the log and the buttons say in each case."""

import pytest

from gyoji.games.exorcist.abilities.arts.foresight import Reveal
from gyoji.games.exorcist.abilities.arts.servant import Swap
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.state import Held, Made, Peg, Thing
from gyoji.games.exorcist.model.terms import Omen, Phase, Prop
from gyoji.games.exorcist.rules.attacks import out_of_reach
from gyoji.games.exorcist.rules.barriers import take_down
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.damage import batter, hurt
from gyoji.games.exorcist.rules.menu import question
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.table import Table, at, caster, hit, kaii, pc
from tests.games.exorcist.test_words import knowing
from tests.games.looking import questions
from tests.support.script import Script

SWORD, KNIFE = "中型近接祭具", "小型近接祭具"


def keys(ref):
    return [event.key for event in ref.events]


def japanese(text):
    return GAME.catalogue.say(text, "ja")


@pytest.mark.parametrize(
    ("sheet", "amount", "spiritual", "told", "pool"),
    [
        (pc(dolls=0), 4, False, ["harm.taken", "harm.died"], "体力"),
        (pc(dolls=1), 4, True, ["harm.taken", "harm.revived"], "霊力"),
        (kaii(), 30, True, ["harm.taken", "harm.exorcised"], "強度"),
        (kaii(armour=1), 1, False, ["harm.none"], "強度"),
    ],
)
def test_damage_is_told_with_its_kind_its_pool_and_its_end(sheet, amount, spiritual, told, pool):
    table, ref = Table(sheet, kaii("H8", "敵")), Script(GAME)
    hurt(ref, table.state, table.me, amount, spiritual=spiritual)
    first = ref.events[0].values
    assert (keys(ref), japanese(first["pool"])) == (told, pool)
    assert first["kind"]["key"] == ("harm.spiritual" if spiritual else "harm.physical")


@pytest.mark.parametrize(("amount", "key", "taken"), [(2, "damaged", 2), (5, "broken", 3)])
def test_an_object_is_told_as_damaged_or_broken(amount, key, taken):
    ref = Script(GAME)
    batter(ref, Table(pc(), kaii()).state, Thing(Prop.WALL, 0, 3), amount)
    assert [(told["amount"], told["left"]) for told in ref.told(f"thing.{key}")] == [
        (taken, 3 - taken)
    ]


@pytest.mark.parametrize(("face", "verdict"), [(3, "check.failed"), (4, "check.passed")])
def test_a_check_is_told_with_its_verdict(face, verdict):
    table, ref = Table(pc(), kaii()), Script(GAME, [face])
    check(ref, table.state, table.me, "attack", 1)
    assert ref.told("check.rolled")[0]["result"]["key"] == verdict


def test_a_bare_peg_goes_by_its_own_name():
    ref = Script(GAME)
    take_down(ref, Table(pc(), kaii()).state, Peg(0, "f1"))
    assert japanese(ref.told("peg.gone")[0]["ward"]) == "祓串"


@pytest.mark.parametrize(
    ("key", "yes", "no"),
    [("press", "gamble.again", "gamble.collect"), ("revive", "revive.away", "revive.here")],
)
def test_yes_and_no_are_labelled_the_right_way_round(key, yes, no):
    table = Table(caster("六三目連", 1, "六三目連・倍押", at="A1"), kaii("B1"), map="..R")
    ref = table.cast([2, 2, 5])
    hurt(ref, table.state, table.me, 4, spiritual=False)
    [asked] = questions(ref, key)
    assert (asked.label(True).key, asked.label(False).key) == (yes, no)
    assert asked.default() is False


def test_a_reveal_names_the_die_that_it_turns_unless_it_turns_all():
    assert Reveal(Omen.TO_FOUR, 1, 4).label().key == "omen.turn"
    assert Reveal(Omen.FLIP).label().key == "omen.all"


@pytest.mark.parametrize(("rounds", "faded"), [([1, 1, 1, 2, 3], [3]), ([2, 3], [])])
def test_held_effects_that_fade_are_counted(rounds, faded):
    table = Table(caster("後々先々"), kaii())
    table.me.omens = [Held(Omen.FLIP, left) for left in rounds]
    assert [told["count"] for told in table.turn().told("omen.faded")] == faded
    assert [each.left for each in table.me.omens] == [1, 2]


def test_of_two_equal_held_effects_the_older_is_revealed():
    table = Table(caster("後々先々", weapons=[SWORD]), kaii())
    table.me.omens = [Held(Omen.TO_ONE, 1), Held(Omen.TO_FOUR, 3), Held(Omen.TO_FOUR, 2)]
    table.strike(SWORD, [1] * 4, bend_check=[lambda actor, asked: asked.options[0], None])
    assert table.me.omens == [Held(Omen.TO_ONE, 1), Held(Omen.TO_FOUR, 3)]


def test_a_made_item_is_grouped_by_where_it_comes_from():
    sheet = caster("加護造形", 1, "加護造形・鏡", shapes=[SWORD], weapons=[KNIFE])
    [asked] = questions(Table(sheet, kaii()).cast(), "shape")
    assert asked.label(SWORD).group.key == "field.shapes"
    assert japanese(asked.label(KNIFE).group) == "加護造形・鏡"


@pytest.mark.parametrize(
    ("art", "skill", "names"),
    [
        ("加護防壁", "加護防壁・鉾", ["加護防壁", "加護防壁・鉾"]),
        ("反閇歩法", "反閇歩法・活身", ["反閇歩法", "反閇歩法・活身"]),
    ],
)
def test_a_way_of_casting_is_named_after_its_art(art, skill, names):
    table = Table(caster(art, 1, skill), kaii())
    assert [japanese(cast.name) for cast in table.offered(Cast)] == names


def test_a_skill_and_a_supply_are_grouped_and_told_apart():
    table = knowing({"do": "回復"}, me={"supplies": ["名伏"]})
    skill, supply = (Use(name).look(table.state, table.me) for name in ("技", "名伏"))
    assert (skill.text, skill.group.key) == ("技", "group.skill")
    assert (supply.text.values["left"], supply.group.key) == (3, "group.supply")
    assert keys(table.do(Use("技"))) == ["engine.ability.used"]
    assert keys(table.do(Use("名伏"))) == ["supply.used", "effect.timed"]


def test_a_remedy_says_how_many_are_left_and_a_skill_whom_it_is_used_on():
    table = knowing({"do": "回復", "to": "目標", "pool": "体力"}, aim="一体", among="自分")
    table.me.hp = 1
    doll, skill = (each.look(table.state, table.me) for each in table.offered(Treat))
    assert (doll.text.key, doll.hint.values) == ("supply.treat", {"left": 7})
    assert (skill.text, skill.group.key) == ("技", "group.use_on")


def test_the_turns_heading_says_when_the_attack_is_made():
    table = Table(pc(weapons=[SWORD]), kaii())
    before = question(table.state, table.me).heading().key
    table.strike(SWORD, hit(4))
    assert (before, question(table.state, table.me).heading().key) == ("ask.turn", "ask.turn_after")


@pytest.mark.parametrize(
    ("phase", "attacked", "listed"),
    [(Phase.COMBAT, False, 1), (Phase.COMBAT, True, 0), (Phase.EXPLORATION, False, 0)],
)
def test_attacks_out_of_reach_are_listed_only_while_one_could_be_made(phase, attacked, listed):
    table = Table(kaii(), pc("H8"))
    table.state.phase, table.state.turn.attacked = phase, attacked
    assert len(list(out_of_reach(table.state, table.me))) == listed


def test_a_weapon_held_with_a_shield_is_listed_as_that_weapon():
    sheet = pc(weapons=[KNIFE, "神防盾・軽"])
    table = Table(sheet, kaii("F3"))
    listed = [strike.mode.id for strike, _ in out_of_reach(table.state, table.me)]
    assert listed == [KNIFE, "神防盾・軽"]


@pytest.mark.parametrize(
    ("skills", "mp", "after"),
    [([], 4, None), (["式神使役・廻転"], 1, None), (["式神使役・廻転"], 2, 1)],
)
def test_a_swap_needs_its_skill_and_costs_one(skills, mp, after):
    table = Table(caster("式神使役", 1, *skills), kaii())
    table.cast(spot=[at("A1")])
    table.me.mp = mp
    swaps = table.offered(Swap, target=table.me)
    assert bool(swaps) == bool(after)
    for swap in swaps:
        table.do(swap)
        assert (table.me.mp, table.me.at, table.units[2].at) == (after, at("A1"), at("C3"))


def test_a_made_weapon_is_told_as_gone_even_with_no_charges():
    table = Table(caster("加護造形"), kaii())
    table.me.made = [Made(SWORD, 0, 1), Made(KNIFE, 0, 2), Made("呪瘤檀", 0, 1)]
    assert [japanese(told["item"]) for told in table.turn().told("shaping.gone")] == [SWORD]
    assert table.me.made == [Made(KNIFE, 0, 1)]
