"""Picking targets, and going back before anything is spent."""

import pytest

from gyoji.games.shinobigami.model.choices import Attack, Unleash, Use
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.rules import using
from tests.games.looking import asked
from tests.games.shinobigami.dojo import CLIMAX, arena, knowing, offered, script, turn, with_ougi

SHOT = [{"do": "ダメージ", "ranged": 1}]
VOLLEY = {
    "name": "乱れ撃ち",
    "type": "攻撃",
    "range": 1,
    "cost": 1,
    "targets": "複数",
    "effects": SHOT,
}
HEX = {"name": "呪詛", "type": "サポート", "cost": 1, "on": "攻撃の代わり", "effects": SHOT}


@pytest.mark.rule("SG-14")
@pytest.mark.parametrize(
    ("sheet", "act", "nobody"),
    [
        (knowing(VOLLEY), Attack(0), {"targets": [[]]}),
        (with_ougi("範囲攻撃"), Unleash(0), {"targets": [[]]}),
        (knowing(HEX), Use(0), {"target": [None]}),
    ],
)
def test_backing_out_of_aiming_keeps_the_turn_and_spends_nothing(sheet, act, nobody):
    state, a, *_ = arena(sheet, {}, {}, plots=(3, 2, 2))
    ref = turn(state, a, turn=[act, None], **nobody)
    assert asked(ref, "turn") == ["A", "A"]
    assert [event.key for event in ref.events] == ["turn", "passes"]
    assert (a.used, a.spent, a.shown) == ([], 0, [])


def test_what_works_by_itself_must_be_aimed_at_someone():
    thorns = {"name": "茨", "type": "装備", "on": "ラウンド終了時", "effects": SHOT}
    state, _, b, c = arena(knowing(thorns), {}, {}, plots=(3, 2, 2))
    with script() as ref:
        using.call_for(ref, state, Trigger.ROUND_END)
    assert offered(ref, "target") == [b, c]
    assert (b.out, c.out) == (True, False)


@pytest.mark.rule("SG-12")
@pytest.mark.parametrize(
    ("sheet", "act"), [(with_ougi("範囲攻撃"), Unleash(0)), (knowing(HEX), Use(0))]
)
def test_a_lone_target_is_not_asked_for_and_the_turn_is_used_up(sheet, act):
    state, a, _ = arena(sheet, {"life": 9}, plots=(3, 2), phase=CLIMAX)
    ref = turn(state, a, turn=[act])
    assert [question.key for _, question in ref.asked] == ["turn"]
    assert not ref.told("passes")
