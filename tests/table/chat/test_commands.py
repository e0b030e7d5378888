"""Tables, comments, controls that ask first, and lines that only look like commands."""

import re

import pytest

import gyoji
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.table.protocol import Say
from tests.support.table import new_table

pytestmark = pytest.mark.anyio

SCENARIO = """
game = "shinobigami"
fighters = [{ name = "朱" }, { name = "蒼" }]
dice_tables = [{ name = "今日の 天気", dice = "1D1", results = "1:晴れ" }]
"""


@pytest.fixture
async def table(registry):
    return (await new_table(registry, SCENARIO.encode()))[1]


async def result_of(sitter, line):
    await sitter.say(line)
    return sitter.read(sitter.lines[-1].result)


async def test_a_scenarios_table_takes_a_comment_and_a_repeat(table):
    player, once = table["p1"], "今日の 天気(1) ＞ 晴れ"
    assert player.latest("tables") == ["今日の 天気"]
    for line in ("今日の 天気", "今日の天気　二日目", "今日の天気（二日目）"):
        assert await result_of(player, line) == once
    assert await result_of(player, "２今日の天気 連休") == f"{once}\n{once}"
    assert await result_of(player, "x2 今日の天気") == f"#1\n{once}\n\n#2\n{once}"
    assert await result_of(player, "今日の天気は？") == ""


def test_a_faulty_table_in_a_scenario_is_named():
    with pytest.raises(gyoji.GyojiError, match=r"dice_tables.*Line 1.*2"):
        load_scenario(SCENARIO.replace("1:晴れ", "2:晴れ").encode())


async def test_the_gm_fills_in_a_publishers_table_once(table):
    assert "ルールブック" in await result_of(table["p1"], "CST")
    for name in ("ｃｓｔ", "DSA", "DSB", "DSC"):
        await table["gm"].say(f"/表 {name}\n1D1\n1:写し")
    assert (await result_of(table["p1"], "2CST 一幕")).count("写し") == 2
    rolls = await result_of(table["p1"], "20MT")
    assert rolls.count("写し") == len(re.findall(r"異形表\([123]\)", rolls)) > 0


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("2d6+筋力", "no dice command"),
        ("2d6>= 7", "no dice command"),
        ("2d6こっそり", "no dice command"),
        ("ＣＣ＜＝５０ 目星", "no dice command"),
        ("choice[右,左", "no dice command"),
        ("2d6 +1", "is a comment"),
        ("攻撃:生命力-1", "was not changed"),
        (":生命力 -1", "was not changed"),
        ("&気合/命中+1/3:生命力-3", "Buff commands"),
    ],
)
async def test_a_line_that_did_nothing_tells_its_sender_alone_why(table, line, why):
    await table["p1"].say(line)
    assert why in table["p1"].read(table["p1"].lines[-1].text, "en")
    assert table["p2"].texts[-1] == line


async def test_another_games_command_is_named(registry):
    _, table = await new_table(registry)
    await table["p1"].say("ST")
    assert "シノビガミのコマンド" in table["p1"].texts[-1]


@pytest.mark.parametrize(
    "talk",
    [
        "/(^o^)\\",
        "／(^o^)＼",
        "3Dプリンタ",
        "E4 に移動",
        "HO（ハンドアウト）を配ります",
        "注意:罠",
        "R&D",
    ],
)
async def test_talk_does_nothing_and_gets_no_note(table, talk):
    sent = len(table["p1"].sent)
    await table["p1"].say(talk)
    (update,) = table["p1"].sent[sent:]
    assert [(line.text, line.result) for line in update.lines] == [(talk, "")]


async def test_a_control_runs_only_when_plainly_named_and_a_final_one_asks_first(table):
    player, before = table["p1"], table["p2"].texts
    for line in ("/o^)", "/ro", "/rop", "/る"):
        await player.refused(Say, line)
    await player.say("/脱落")
    assert "取り消せない" in player.texts[-1]
    assert table["p2"].texts == before
    await player.say(player.lines[-1].confirm)
    assert "脱落" in table["p2"].texts[-1]
