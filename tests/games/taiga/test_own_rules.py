"""A table's own skills, items and formulas: the sample's, and the manual's."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.abilities.patterns import patterns_of
from gyoji.engine.questions import wire
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model import arts, kits, shelf
from gyoji.games.taiga.model.terms import Basic, Procedure, Skill, Stat, Status, Timing, Value
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.actions import Do, Handle, Perform
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.defence import Guard
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.looking import button_odds
from tests.games.taiga.arena import (
    BY_FOUR,
    ITEMS,
    LOSES,
    TIED,
    WINS,
    act,
    arena,
    control,
    end_round,
    foe,
    give_turn,
    hero,
    opening,
    orders,
    steps,
    strike,
    total,
    use,
)
from tests.games.taiga.test_bot import plan
from tests.support.script import answer, scripted_match
from tests.support.words import strict

SAMPLE = tomllib.loads(GAME.samples["taiga-own-rules"].read_text("utf-8"))
PAGE = Path(__file__).parents[3].joinpath("docs/games/taiga.md").read_text("utf-8")


def table(*sheets, **more):
    return arena(*sheets, skills=SAMPLE["skills"], items=ITEMS + SAMPLE["items"], **more)


def with_pattern(words, *sheets, **blanks):
    """A fight with the gallery's pattern that has these words, as the skill 技."""
    (pattern,) = (each for each in patterns_of(GAME.package)["skills"] if words in each.ja)
    return arena(*sheets, skills=[{"name": "技"} | pattern.filled(blanks)])


def test_the_51_skills_are_definitions_that_read_in_both_languages():
    assert list(arts.shipped()) == list(Skill)
    tables = map(arts.shipped, ("skills", "basics", "statuses"))
    strict(GAME).render([art.describe() for each in tables for art in each.values()])


@pytest.fixture
def shipped_with(monkeypatch):
    """Append TOML to `data/skills.toml`, as the game reads it."""
    caches = arts.shipped, shelf.shelf, kits._kit, shelf._hint, shelf.repertoire
    read = arts.read_table

    def append(text):
        more = tomllib.loads(text)
        monkeypatch.setattr(
            arts,
            "read_table",
            lambda game, name: {name: read(game, name)[name] + more.get(name, [])},
        )
        for cache in caches:
            cache.cache_clear()

    yield append
    for cache in caches:
        cache.cache_clear()


def test_a_new_skill_is_one_definition_in_one_file(shipped_with):
    shipped_with(PAGE.split("### Your own skills")[1].split("```toml")[1].split("```")[0])
    state, a, b = arena(hero("兜割り"), foe())
    assert plan(state, a)[2] == ["兜割り"]
    match, _ = scripted_match(GAME, state)
    (boost,) = next(f for f in match.prompts(a.seat)[0].fields if f.key == "boosts").choices
    assert match.say(boost.label.hint).startswith("自分のダメージに＋自分の武勇。")
    strike(state, a, b, BY_FOUR, boosts=["兜割り"])
    assert (b.hp, a.uses) == (50 - (4 + 5), {"兜割り": 0})
    assert total(strike(state, a, b, TIED), "defended") == 12 - 2
    end_round(state), end_round(state)
    assert total(strike(state, a, b, TIED), "defended") == 12


def test_a_defensive_skill_adds_to_the_defence_and_lessens_the_damage():
    state, a, b = table(hero(valour=12), foe("柳受け"))
    ref = strike(state, a, b, TIED, defend=[Guard(Stat.VALOUR, "柳受け")])
    assert (total(ref, "defended"), b.hp, b.uses) == (17, 50 - (2 - 1), {"柳受け": 1})


@pytest.mark.parametrize(("hp", "attack"), [(26, 12), (25, 15)])
def test_a_passive_skill_holds_while_its_condition_does(hp, attack):
    state, a, b = table(hero("背水"), foe())
    a.hp = hp
    assert total(strike(state, a, b, TIED), "attack_rolled") == attack


@pytest.mark.parametrize(("dice", "hp", "effects"), [(WINS, 43, [Status.COWED]), (LOSES, 50, [])])
def test_an_opposed_skill_works_only_on_a_win(dice, hp, effects):
    state, a, b = table(hero("足払い", agility=7), foe(valour=4))
    use(state, a, "足払い", b, dice)
    assert (b.hp, [*b.effects], a.uses) == (hp, effects, {"足払い": 0})


def test_an_opposed_skill_has_odds_on_its_button():
    state, a, b = arena(hero("威圧"), foe(), formulas={"dice": "1"})
    give_turn(state, a)
    odds = button_odds(scripted_match(GAME, state)[0], a.seat, wire(Do(Skill.INTIMIDATE, b.id)))
    # One die each: a 1 fumbles, and otherwise a tie goes to the initiator.
    assert sum(p for outcome, p in odds.items() if outcome.success) == Fraction(20, 36)


def test_a_skill_attacks_twice_for_one_action():
    state, a, b = table(hero("二段突き"), foe())
    use(state, a, "二段突き", b, BY_FOUR * 2)
    assert (b.hp, a.actions) == (42, 0)


def test_a_skill_hits_a_row_at_any_distance():
    state, a, b, c, near = table(hero("塩嵐"), foe(row=1), foe(row=1), foe())
    strike(state, a, b, [*BY_FOUR, 3, 4], "塩嵐")
    assert (b.hp, c.hp, near.hp) == (47, 49, 50)


def test_a_skill_rolls_damage_on_a_hit_alone():
    state, a, b = table(hero("石割り,石割り"), foe())
    strike(state, a, b, TIED, boosts=["石割り"])
    strike(state, a, b, [*BY_FOUR, 6, 1], boosts=["石割り"])
    assert b.hp == 50 - (4 + 7)


def test_a_skill_heals_by_a_stat_and_a_bot_knows_its_worth():
    state, a, ally, _ = table(hero("湯治の心得", spirit=7), hero(), foe())
    ally.hp = 3
    assert plan(state, a)[0] == Do("湯治の心得", ally.id)
    use(state, a, "湯治の心得", ally)
    assert ally.hp == 17


@pytest.mark.parametrize(("formula", "healed"), [("3D6KH1", 6), ("3D6DL1", 9), ("3D6DH2", 1)])
def test_a_short_art_heals_by_any_dice_formula(formula, healed):
    state, a, _ = arena(hero(arts=[{"name": "手当", "heal": formula}]), foe())
    a.hp = 10
    act(state, a, Perform("手当", a.id), [3, 6, 1])
    assert a.hp == 10 + healed


def test_a_skill_of_a_shipped_name_replaces_it():
    state, a, b = table(hero("finisher"), foe())
    assert total(strike(state, a, b, TIED, boosts=["必殺技"]), "attack_rolled") == 7 + 5 + 3


def test_a_weapon_cannot_strike_nearer_than_its_least_reach():
    state, a, _, far = table(hero(gear=["長弓"]), foe(), foe(row=2))
    assert [order for order in orders(state, a) if isinstance(order, Strike)] == [Strike(far.id)]


def test_a_shield_has_its_own_numbers():
    state, a, b, guard = table(hero(), foe(), foe(gear=["戸板の盾", "旅装"]))
    assert total(strike(state, a, guard, TIED), "defended") == 13
    strike(state, a, b, [5, 5, 2, 3], react=[Reaction(Basic.RAISE_SHIELD, b.id)])
    assert b.hp == 50 - (5 - 4)


@pytest.mark.parametrize(
    ("weapon", "dice", "lost"), [("剣", [4, 4, 3, 4], 0), ("炎の剣", BY_FOUR, 7)]
)
def test_armour_reduces_damage_but_not_extra_damage(weapon, dice, lost):
    state, a, b = table(hero(gear=[weapon]), foe(gear=["塩漬けの革鎧"]))
    strike(state, a, b, dice)
    assert b.hp == 50 - lost


def test_the_samples_formulas_give_hp_initiative_and_rounding():
    state, a, b = opening(hero("射撃", hp=None, row=7), foe(), formulas=SAMPLE["formulas"])
    steps(state, 2, [1, 2, 3, 4])
    assert (a.hp, a.initiative, b.initiative) == (20, 8, 12)
    strike(state, a, b, [5, 5, 2, 3], Skill.SHOOT)
    assert b.hp == 50 - 3


@pytest.mark.parametrize(
    ("formulas", "dice", "lost"),
    [
        ({"attack_total": "出目 * 2 + 修正値"}, TIED, 7),
        ({"defence_total": "修正値"}, TIED, 7),
        ({"base_damage": "1D6 + 武勇"}, [*BY_FOUR, 2], 7),
        ({"dice": "3"}, [4, 4, 4, 1, 2, 2], 7),
        ({"critical": "出目 >= 9"}, [4, 5, 3, 2, 3], 7),
        ({"fumble": "出目 <= 5", "fumbled_defence": "7"}, BY_FOUR, 7),
    ],
)
def test_each_formula_of_an_attack_can_be_replaced(formulas, dice, lost):
    state, a, b = arena(hero(), foe(), formulas=formulas)
    strike(state, a, b, dice)
    assert b.hp == 50 - lost


def test_the_check_can_be_replaced():
    state, a, _ = arena(hero(), foe(), formulas={"check_total": "出目 + 修正値 * 2"})
    assert total(control(state, "check", a.seat, [3, 4], who=a.id, stat="武勇"), "checked") == 17


def test_an_aura_reaches_allies_in_the_row_while_its_holder_stands():
    state, a, beside, apart, b = with_pattern(
        "同じ列の味方の{", hero("技"), hero(), hero(row=2), foe(), n=3
    )
    assert [total(strike(state, b, w, TIED), "defended") for w in (a, beside, apart)] == [
        12,
        15,
        12,
    ]
    a.hp = 0
    assert total(strike(state, b, beside, TIED), "defended") == 12


def test_what_follows_a_wound_knows_its_damage():
    state, a, b = with_pattern("与えたダメージの", hero("技"), foe())
    a.hp = 10
    strike(state, a, b, BY_FOUR, boosts=["技"])
    assert a.hp == 12


def test_a_push_stops_at_the_edge():
    state, a, b = with_pattern("押し戻す", hero("技"), foe(), n=5)
    strike(state, a, b, BY_FOUR, boosts=["技"])
    assert b.row == 1


def test_a_skill_works_by_itself_at_the_rounds_end():
    state, a, _ = with_pattern("ターン終了時", hero("技"), foe(), n=3)
    a.hp = 45
    assert [end_round(state) and a.hp for _ in range(3)] == [48, 50, 50]


def test_uses_for_each_round_come_back():
    art = {"name": "掌打", "on": "手番中", "uses": 1, "per": "ターン", "aim": "敵"}
    state, a, b = arena(hero("掌打"), foe(), skills=[art | {"effects": [{"do": "ダメージ"}]}])
    use(state, a, "掌打", b)
    assert Do("掌打", b.id) not in orders(state, a)
    end_round(state)
    assert (b.hp, Do("掌打", b.id) in orders(state, a)) == (49, True)


def test_goods_do_their_effects_and_equipment_holds_its_own():
    bomb = {"name": "火薬玉", "aim": "敵", "effects": [{"do": "ダメージ", "amount": "1D6"}]}
    ring = {"name": "指輪", "kind": "装飾品", "effects": [{"do": "修正", "stat": "射程"}]}
    state, a, b = arena(hero(gear=["火薬玉", "指輪"]), foe(row=2, gear=[]), items=[bomb, ring])
    assert Strike(b.id) in orders(state, a)
    act(state, a, Handle(0, b.id), [4])
    assert (b.hp, a.bag) == (46, [])


def test_a_stat_that_is_changed_by_itself_reads_its_base():
    skill = {"name": "怪力", "effects": [{"do": "修正", "stat": "武勇", "amount": "武勇"}]}
    state, a, b = arena(hero("怪力"), foe(), skills=[skill])
    assert total(strike(state, a, b, TIED), "attack_rolled") == 7 + 10


def test_a_grown_sheet_takes_the_scenarios_skills_along():
    state, a, _ = table(hero("柳受け,柳受け,回避"), foe())
    sheet = GAME.story.grown(state, a)
    (elsewhere,) = GAME.setup(GAME.scenario(game="taiga", fighters=(sheet,))).fighters
    assert (elsewhere.uses, elsewhere.art_uses) == ({"回避": 1}, {"柳受け": 4})


def test_by_hand_only_cards_gauges_and_durations_are_kept():
    state, a, _ = opening(hero("必殺技"), foe(), options={"by_hand": True})
    match = Match.from_state(GAME, state)
    match.control(a.seat, "mark_used", skill=f"{a.id} 必殺技")
    match.control(a.seat, "take_row", who=a.id, row=6)
    match.control("gm", "add_effect", who=a.id, effect="魔力盾", rounds=2)
    answer(match, "gm", True)
    seen = match.known("gm").fighter(a.id)
    assert (seen.uses, seen.row, seen.effects[Status.MAGIC_SHIELD].left) == ({"必殺技": 0}, 6, 1)
    assert (match.known("gm").round, match.prompts(a.seat)) == (2, [])
    answer(match, "gm", False)
    assert match.over


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"formulas": {"hp": "10 + 武雄"}}, "武勇"),
        ({"skills": [{"name": "技", "effects": [{"do": "回復"}]}]}, "タイミング"),
        ({"skills": [{"name": "技", "on": "行動", "also": ["命中時"]}]}, "選んで使う"),
        ({"skills": [{"name": "技"}, {"name": "技"}]}, "技"),
        ({"items": [{"name": "剣", "kind": "武器", "valour": 0, "least_reach": 2}]}, "最小射程"),
        ({"fighters": [{"name": "W", "skills": ["必殺"]}]}, "必殺技"),
    ],
)
def test_a_wrong_definition_is_refused_in_the_screens_words(scenario, cause):
    with pytest.raises(GyojiError) as refusal:
        opening(hero(), **scenario)
    assert cause in GAME.catalogue.say(refusal.value.message, "ja")


def test_the_manual_names_every_timing_number_verb_value_and_formula():
    verbs = [verb.__struct_config__.tag for verb in WORDS.verbs]
    values = [word.names[0] for words in WORDS.values.values() for word in words]
    options = opening(hero())[0].options.__struct_fields__
    named = [each for each in values if WORDS.values[each.casefold()][0].names[1] not in options]
    formulas = opening(hero())[0].formulas.__struct_fields__
    words = set(re.findall(r"[^\s,、`|;:.()]+", PAGE))
    assert {*Timing, *Value, *Procedure, *verbs, *named, *formulas} - words == set()
