"""Definitions that loop, that the engine does not know, or that could not work."""

import re
from pathlib import Path

import pytest

from gyoji.engine.reading import parse_toml
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.story.setup import setup
from gyoji.errors import BadInput
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Attack, Use
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.rules.conditions import life
from tests.games.looking import asked
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    duel,
    knowing,
    lines,
    play,
    strike,
    turn,
)
from tests.support.words import strict


def equipment(on, **effect):
    return knowing({"name": "鏡", "type": "装備", "on": on, "effects": [effect]})


def test_lent_extra_life_goes_without_taking_any_other():
    shell = equipment("プロット公開時", do="修正", stat="追加生命力", amount=2, lasts="ラウンド")
    state, _, b = duel({}, {**shell, "extra_life": 1}, plots=None, phase=CLIMAX)
    play(state, Stage.ROUND_START, PASS, FAIL, plot=[3, 2], turn=[Attack(0, b.id)])
    assert life(state, b) == 8
    play(state, Stage.PLOT)
    assert life(state, b) == 7


def test_two_redirects_end_at_the_cap():
    mirror = equipment("ダメージの前", do="移し替え")
    mirror["ninpo"][0]["targets"] = "1人"
    state, a, b = duel(mirror, mirror)
    ref = strike(state, a, b, PASS, FAIL, 1, ninpo=1)
    assert (len(ref.told("redirected")), life(state, a), life(state, b)) == (2, 6, 5)
    assert "ダメージを移せるのは2回までのため、Bが受ける" in lines(ref)


def test_endless_extra_attacks_end_at_the_cap():
    state, _, b = duel(equipment("攻撃成功時", do="追加攻撃"), {"extra_life": 9}, phase=CLIMAX)
    ref = play(state, Stage.VERDICT, (PASS + FAIL) * 4, turn=[Attack(1, b.id)] * 4)
    assert (b.extra_lost, ref.told("cap.encores")) == (4, [{"who": "A", "most": 3}])


def test_endless_retaliation_ends_at_the_cap():
    thorns = {**equipment("ダメージの前", do="ダメージ", ranged=1), "extra_life": 20}
    state, a, b = duel(thorns, thorns, phase=CLIMAX)
    ref = strike(state, a, b, PASS, FAIL, ninpo=1)
    assert (a.extra_lost + b.extra_lost, len(ref.told("engine.ability.chain"))) == (21, 1)


def test_endless_retaliation_ends_among_equal_plots_too():
    thorns = {**equipment("ダメージの前", do="ダメージ", ranged=1), "life": 99}
    state, a, b = duel(thorns, thorns, plots=(3, 3), phase=CLIMAX)
    ref = play(state, Stage.VERDICT, 1, PASS, FAIL, turn=[Attack(1, b.id)])
    assert (a.extra_lost + b.extra_lost, len(ref.told("engine.ability.chain"))) == (21, 1)


def test_an_unknown_ninpo_takes_its_cost_rolls_its_check_and_goes_to_the_gm():
    unknown = {"name": "秘伝", "type": "サポート", "cost": 2, "skill": "刀術", "text": "p.99"}
    state, a, b = duel(knowing(unknown, {"name": "秘剣", "type": "攻撃", "range": 1}))
    ref = turn(state, a, PASS, PASS, FAIL, turn=[Use(0), Attack(1, b.id)])
    assert (a.spent, asked(ref, "resolved")) == (2, ["GM", "GM"])
    assert "Aの【秘伝】の効果はGMが処理する。p.99" in lines(ref)


def test_a_sheet_takes_the_scenarios_definition_and_may_vary_it():
    own = {"name": MELEE, "type": "攻撃", "range": 5, "effects": [{"do": "ダメージ", "melee": 2}]}
    _, a, _ = duel(knowing({"name": "【接近戦攻撃】", "skill": "怪力", "cost": 1}), ninpo=[own])
    [ninpo] = a.sheet.ninpo
    assert (ninpo.name, ninpo.range, ninpo.skill, ninpo.cost) == (MELEE, 5, "怪力", 1)
    assert duel(knowing({"name": "霜柱", "cost": 0}))[1].sheet.ninpo[0].cost == 0


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ('effects = [{ do = "回復" }]', "needs a type"),
        ('type = "装備"\neffects = [{ do = "回復" }]', "cannot work with the trigger “Always”"),
        ('type = "サポート"\neffects = [{ do = "振り直し" }]', "cannot work with the trigger"),
        ('type = "攻撃"\neffects = [{ do = "ダメージ", amount = 2 }]', "amount"),
        ('type = "攻撃"\neffects = [{ do = "修正" }]', "stat"),
        ('type = "攻撃"\neffects = [{ do = "ダメジ" }]', "nearest name is ダメージ"),
        (
            'type = "攻撃"\neffects = [{ do = "変調", own_ailment = "凍へ" }]',
            "nearest name is 凍え",
        ),
        ('type = "サポート"\non = "プロットの前"\neffects = [{ do = "罠" }]', "go together"),
        (
            'type = "装備"\nwhen.ask = "?"\neffects = [{ do = "修正", stat = "判定" }]',
            "cannot test",
        ),
        ('type = "背景"', "this list takes Attack"),
        ('type = "攻撃"\nskill = "刀術"\nfield = "妖術"', "must be in"),
        ('type = "装備"\nalso_on = ["判定の前"]', "cannot have this effect"),
        ('type = "サポート"\nalso_on = ["常時"]', "cannot have this effect"),
        ('type = "サポート"\nuses = 1\nper = "判定"', "can last for one check"),
        ('type = "攻撃"\neffects = [{ do = "ダメージ" }]', "needs points"),
        ('type = "装備"\neffects = [{ do = "封印" }]', "needs a ninpo or a skill"),
        ('type = "サポート"\neffects = [{ do = "回復", lasts = "戦闘" }]', "trigger of its own"),
        ('type = "サポート"\neffects = [{ do = "回復", until = "脱落時" }]', "trigger of its own"),
        ('type = "サポート"\neffects = [{ do = "回復", on = "罠にかかったとき" }]', "go together"),
        *(
            (f'type = "{kind}"\n{header}\neffects = [{{ do = "修正", {effect} }}]', cause)
            for kind, header, effect, cause in [
                ("サポート", "", 'stat = "間合", lasts = "判定"', "can last for one check"),
                ("サポート", 'on = "常時"', 'stat = "間合"', "cannot have this effect"),
                ("装備", 'on = "いつでも"', 'stat = "間合"', "cannot have this effect"),
                ("攻撃", "", 'stat = "間合", on = "脱落時"', "cannot have this effect"),
                ("装備", "", 'stat = "間合", lasts = "戦闘"', "cannot work"),
                ("装備", "", 'stat = "間合", to = "目標"', "cannot work"),
                ("装備", "", 'stat = "間合", whose = "敵"', "cannot test"),
                ("装備", 'whose = "敵"', 'stat = "間合"', "cannot test"),
                ("サポート", "", 'stat = "間合", lasts = "戦闘", when.ask = "?"', "cannot test"),
                ("装備", "", 'stat = "追加生命力", when = "自分の生命力 < 3"', "cannot depend"),
                ("装備", "", 'stat = "コスト上限", amount = "残りコスト"', "cannot depend"),
            ]
        ),
        (
            'type = "サポート"\non = "判定の後"\nalso_on = ["脱落時"]\n'
            'effects = [{ do = "振り直し" }]',
            "cannot work",
        ),
    ],
)
def test_a_definition_that_could_not_work_is_refused(definition, cause):
    with pytest.raises(BadInput) as refusal:
        duel(knowing({"name": "試作", **parse_toml(definition)}))
    assert cause in str(refusal.value)
    assert "ninpo[1]" in str(refusal.value)


@pytest.mark.parametrize("page", ["ninpo.md", "games/shinobigami.md"])
def test_every_example_in_the_docs_loads(page):
    text = (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")
    examples = [parse_toml(block) for block in re.findall(r"```toml\n(.*?)```", text, re.S)]
    assert examples
    for example in examples:
        state = setup(
            GAME, to_scenario({"game": "shinobigami", "fighters": [{"name": "A"}], **example})
        )
        strict(GAME).render([GAME.view(state, "gm"), [ninpo.describe() for ninpo in state.library]])
