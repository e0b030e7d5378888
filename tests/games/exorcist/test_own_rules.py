"""A table's own skills, arts and gear. The numbers are those of `exorcist-own-rules`."""

import tomllib
from fractions import Fraction

import pytest
from msgspec import to_builtins

from gyoji import GyojiError
from gyoji.engine.story.setup import setup
from gyoji.foresight.exact import distribution
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.book import shipped
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.model.words import OF_A_TARGET, OF_AN_ATTACKER, REACTIONS, When
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.damage import hurt
from gyoji.games.exorcist.rules.downtime import Errand, errands
from gyoji.games.exorcist.rules.movement import Move
from gyoji.games.exorcist.rules.uses import Treat, Use
from tests.games.exorcist.table import (
    Table,
    at,
    at_leisure,
    caster,
    checks,
    hit,
    kaii,
    miss,
    mission,
    pc,
    spend,
)
from tests.games.exorcist.test_bot import played
from tests.games.looking import questions
from tests.support.play import everything_sent
from tests.support.script import Script, scripted_match
from tests.support.words import strict

OWN = tomllib.loads(GAME.samples["exorcist-own-rules"].read_text("utf-8"))["abilities"]
SWORD, HAMMER = "中型近接祭具", "避雷の大槌"


def own(*sheets, more=(), **options):
    return Table(*sheets, abilities=[*OWN, *more], **options)


def refusal(*sheets, abilities=OWN):
    with pytest.raises(GyojiError) as refused:
        mission(*sheets, abilities=abilities)
    return GAME.catalogue.say(refused.value.message, "en")


def test_a_home_made_weapon_has_its_attack_its_quirk_and_its_effect_in_hand():
    table = own(pc(weapons=[HAMMER]), kaii(armour=2))
    table.strike(HAMMER, [*hit(4), 4])
    assert (table.foe.hp, table.foe.at) == (30 - (4 + 1 - (2 - 1)), at("F3"))
    assert hurt(Script(GAME), table.state, table.me, 3, spiritual=True) == 3 - 1


@pytest.mark.parametrize(("hp", "damage"), [(3, 3), (2, 5)])
def test_a_skill_with_a_condition(hp, damage):
    table = own(pc(weapons=[SWORD], skills=["背水"]), kaii())
    table.me.hp = hp
    table.strike(SWORD, hit(4))
    assert table.foe.hp == 30 - damage


def test_a_reaction_guards_a_neighbour_once_a_round_for_its_cost():
    table = own(kaii(), pc("C4", "盾", skills=["かばい手"]), pc(body=9))
    ref = table.strike("#1", [*hit(3), 5], evade=[0], ability=["かばい手"])
    assert (table.foe.hp, table.units[1].mp, ref.asked[-1][0].name) == (9 - (5 - 3), 3, "盾")
    table.turn()
    assert not questions(table.strike("#1", [*hit(3), 1], evade=[0]), "ability")


def test_a_home_made_art_is_cast_resisted_and_leaves_its_status():
    table = own(caster("氷縛呪", 2), kaii("F3", evades=True, move=5))
    [cast] = table.offered(Cast)
    lands = (1 - Fraction(1, 2) ** 8) * Fraction(2, 3) ** 3
    assert distribution(table.trial(cast))[True, 3 + 2] == lands / 3
    assert checks(table.cast([*miss(3), 3]), "resist") == [(3, "hard")]
    assert (table.foe.hp, table.me.mp, table.foe.profile.move) == (30 - 3 - 2, 5, 3)
    table.turn(table.foe)
    table.move("D3")
    assert checks(table.strike("#1", miss(3)), "attack") == [(3, "hard")]


def test_a_home_made_art_is_copied_at_one_less():
    table = own(caster("式素複製", 2), caster("氷縛呪", 3, at="B3", name="師"), kaii())
    table.cast([2])
    assert (table.foe.hp, list(table.foe.effects)) == (30 - 2 - 1, ["凍結"])


def test_a_home_made_supply_runs_out_and_a_shipped_one_is_replaced():
    table = own(pc(supplies=["清め塩", "医霊器具"]), kaii(armour=3))
    for _ in range(2):
        table.do(Use("清め塩"), spot=[at("D3")])
    table.me.hp = 1
    table.do(Treat("医霊器具", table.me, Pool.HP))
    assert (table.foe.profile.armour, table.offered(Use, item="清め塩"), table.me.hp) == (1, [], 3)


@pytest.mark.parametrize(("square", "dice"), [("G3", 5), ("H3", 3)])
def test_a_modifier_reaches_allies_nearby(square, dice):
    table = own(kaii(), kaii(square, "主", skills=["群れの主"]), pc())
    assert checks(table.strike("#1", miss(dice)), "attack") == [(dice, "easy")]


def test_two_who_strike_back_do_not_go_on_for_ever():
    thorns = {"name": "棘", "on": "ダメージを受けた後"}
    thorns["effects"] = [{"do": "ダメージ", "amount": 1, "evadable": False}]
    table = own(kaii("C3", "甲", skills=["棘"]), kaii(side="敵", skills=["棘"]), more=[thorns])
    assert table.strike("#1", [*hit(3), 1]).told("engine.ability.chain")
    assert (table.me.hp, table.foe.hp) == (30 - 10, 30 - 1 - 10)


def test_a_skill_used_on_ones_turn_leaves_a_modifier_for_its_duration():
    sprint = {"name": "疾走", "on": "手番", "cost": 1, "uses": 1, "per": "戦闘"}
    sprint["effects"] = [{"do": "修正", "stat": "機動力", "amount": 3, "lasts": "手番"}]
    table = own(pc(skills=["疾走"]), kaii("L10"), more=[sprint])
    table.do(Use("疾走"))
    assert (max(move.cost for move in table.offered(Move)), table.me.mp) == (5, 3)
    table.turn()
    assert (max(move.cost for move in table.offered(Move)), table.offered(Use)) == (2, [])


def test_a_definition_replaces_an_art_that_is_a_game_of_its_own():
    plain = {"name": "六三目連", "kind": "祓魔術", "on": "手番", "cost": 2}
    plain["effects"] = [{"do": "回復", "pool": "体力", "amount": 3}]
    table = own(caster("六三目連", 3), kaii(), more=[plain])
    table.me.hp = 1
    assert [cast.cost for cast in table.offered(Cast)] == [2]
    table.cast()
    assert table.me.hp == 4


def test_what_has_a_price_is_sold_and_the_grown_sheet_loads_in_any_room():
    table = at_leisure(pc(), abilities=OWN)
    offered = [errand.what for errand in errands(table.state, table.me)]
    assert "背水" in offered and "帯電" not in offered
    spend(table, Errand("weapons", HAMMER, 10))
    grown = to_builtins(GAME.story.grown(table.state, table.me))
    assert [each["name"] for each in grown["abilities"]] == [HAMMER, "吹き飛ばし"]
    assert Table(grown, kaii()).mode(HAMMER).attack.damage == "1D6+1"


def test_a_players_own_sheet_cannot_find_a_secret_definition():
    secret = refusal(pc(own_sheet=True, player="客", skills=["帯電"]))
    assert secret == refusal(pc(own_sheet=True, player="客", skills=["帯電"]), abilities=OWN[:-2])
    assert mission(pc(own_sheet=True, player="客", skills=["背水"]), abilities=OWN)


def test_a_closed_sheets_own_definitions_stay_unseen():
    def sent(*skills, abilities=()):
        state = setup(GAME, mission(pc(), kaii(skills=list(skills)), abilities=abilities))
        return everything_sent(scripted_match(GAME, state)[0], "p1")

    assert sent("帯電", "群れの主", abilities=OWN[-2:]) == sent()


def test_the_bot_weighs_an_art_by_what_it_does():
    def casts(to):
        zap = {"name": "雷", "kind": "祓魔術", "on": "手番", "cost": 1}
        zap["effects"] = [{"do": "ダメージ", "amount": 9, "to": to}]
        table = own(caster("雷", weapons=[SWORD]), kaii(), more=[zap])
        return any(isinstance(choice, Cast) for choice in played(table))

    assert (casts("敵"), casts("自分")) == (True, False)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"kind": "攻性祭具"}, "needs an attack"),
        ({"kind": "支給装備"}, "1 or more uses"),
        ({"name": "名伏"}, "give it the kind Supply"),
        ({"on": "命中した後", "optional": True}, "can be chosen only"),
        ({"aim": "一体"}, "can be aimed"),
        ({"on": "手番", "effects": [{"do": "誘引"}]}, "aimed at a square"),
        ({"on": "手番", "effects": [{"do": "付与", "status": "呪縛り"}]}, "呪縛"),
        ({"effects": [{"do": "修正", "stat": "体", "when": "界異"}]}, "put it in a status"),
        ({"when": "たいりょく > 1"}, "たいりょく"),
    ],
)
def test_a_faulty_definition_is_refused_with_its_place_and_cause(written, cause):
    said = refusal(pc(), abilities=[{"name": "新技"} | written])
    assert "abilities[1]" in said and cause in said


def test_names_are_read_in_any_width_or_case_and_by_their_english_keys():
    table = own(pc(weapons=["Medium_Melee"], skills=["ｚ拳"]), kaii(), more=[{"name": "Z拳"}])
    assert (table.me.sheet.weapons, table.me.sheet.skills) == ((SWORD,), ("Z拳",))


def test_the_gm_cannot_add_an_offstage_sheet_that_could_not_come_on():
    match, _ = scripted_match(GAME, setup(GAME, mission(pc(), kaii())))
    sheet = 'name = "影"\nkaii = true\noffstage = true\nskills = ["無い技"]'
    with pytest.raises(GyojiError, match="無い技"):
        match.control("gm", "add", sheet=sheet)


def test_every_shipped_definition_reads_and_reaches_no_further_than_the_rules_look():
    for each in shipped().values():
        strict(GAME).render([each.label(), each.describe()])
        assert not (each.whose or each.trigger in REACTIONS), each.name
        assert not any(effect.lasts or effect.until or effect.whose for effect in each.effects)
        for effect in each.timed.get(When.ALWAYS, ()):
            assert effect in each.plain or effect.stat in OF_AN_ATTACKER | OF_A_TARGET


def test_the_gm_sets_a_sheets_skills_by_their_names():
    match, _ = scripted_match(GAME, setup(GAME, mission(pc(), kaii(), abilities=OWN)))
    match.control("gm", "set_value", what="f1.sheet.skills", value="回避体術、背水")
    assert [each.name for each in match.known("p1").fighters[0].sheet.abilities][-1] == "背水"
    with pytest.raises(GyojiError, match="nearest name is 背水"):
        match.control("gm", "set_value", what="f1.sheet.skills", value="背水の")


def test_a_definitions_sentence_says_how_it_is_aimed_and_what_kind_of_damage_it_deals():
    [frost] = [each for each in mission(pc(), abilities=OWN).abilities if each.name == "氷縛呪"]
    said = GAME.catalogue.say(frost.describe(), "en")
    for part in ("one target within 6", "only enemies", "with Body", "(spirit) (not evaded)"):
        assert part in said
