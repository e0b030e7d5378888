"""A new table's pace: nobody waits for a bystander, and no bystander loses a reaction."""

import pytest
from msgspec import json
from msgspec.structs import replace

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.table.protocol import (
    Answer,
    AskBack,
    Configure,
    Grant,
    Hold,
    Settings,
    StopForMe,
    UseControl,
)
from gyoji.table.rooms.setup import Setup
from tests.support.rooftop import ATTACK, PLOTS, rooftop
from tests.support.table import open_registry, sit_all

pytestmark = pytest.mark.anyio

HIT = "朱音の命中判定 刀術 5 ＞ 8[4,4] ＞ 成功"


async def plotted(registry, tool="遁甲符", stops=(), **settings):
    """Seat everyone, and play up to 朱音's turn. Her next roll is 4, 4."""
    made = await registry.create(load_scenario(rooftop(tool)))
    table = await sit_all(registry, made)
    gm = table["gm"]
    await gm.do(Configure, replace(gm.latest("settings"), countdown=20, **settings))
    for seat in stops:
        await table[seat].do(StopForMe)
    for seat, plot in PLOTS.items():
        await table[seat].answer(plot)
    await gm.do(UseControl, "next_roll", {"faces": "4 4"})
    return made, table


async def attacked(registry, *args, **settings):
    made, table = await plotted(registry, *args, **settings)
    await table["p1"].answer(ATTACK)
    return made, table


def asked(sitter):
    return [prompt.fields[0].key for prompt in sitter.latest("prompts")]


def awaited(table):
    return [seat.id for seat in table["spectator"].latest("seats") if seat.awaited]


def rolls(table):
    lines = table["spectator"].lines
    texts = [table["spectator"].read(line.text) for line in lines if not line.undone]
    return [text for text in texts if "判定 " in text]


async def test_a_persons_roll_waits_only_for_the_one_it_went_against(registry):
    _, table = await attacked(registry)
    assert rolls(table) == [HIT]
    assert awaited(table) == ["p2"]
    assert (asked(table["p2"]), asked(table["p3"])) == (["dodge"], ["after_roll"])
    assert table["p3"].latest("countdown").seconds is None
    await table["p2"].answer(False)
    assert asked(table["p3"]) == []
    assert any("鴉" in text and "生命力" in text for text in table["spectator"].texts)


async def test_a_bystander_reacts_while_the_target_thinks(registry):
    _, table = await attacked(registry)
    await table["p3"].answer("遁甲符")
    await table["p2"].answer(False)
    assert len(rolls(table)) == 2


async def test_a_bystander_can_make_play_wait(registry):
    _, table = await attacked(registry)
    await table["p3"].do(Hold)
    await table["p2"].answer(False)
    assert (awaited(table), table["p3"].latest("countdown").seconds) == (["p3"], None)


async def test_a_bots_roll_has_a_countdown(registry):
    made = await registry.create(load_scenario(rooftop(bot=True)))
    table = await sit_all(registry, made)
    await table["gm"].do(Configure, Settings(20, always_count_down=False))
    while "before_roll" not in asked(table["p3"]):
        await table["gm"].do(UseControl, "pass_for_all")
    assert awaited(table) == ["p3"]
    assert 10 < table["p3"].latest("countdown").seconds <= 20


async def test_the_gms_pause_under_fog_keeps_its_countdown(registry):
    table = await sit_all(registry, await registry.create(load_scenario("machinewalker")))
    await table["gm"].do(Configure, Settings(20, always_count_down=False))
    assert (awaited(table), asked(table["gm"])) == (["gm"], ["pause"])
    assert 10 < table["gm"].latest("countdown").seconds <= 20


async def test_an_emotion_is_played_while_the_rollers_prompt_is_open(registry):
    _, table = await plotted(registry)
    (early,) = table["p3"].latest("changeable")
    sent = {seat: len(sitter.sent) for seat, sitter in table.items() if seat != "p3"}
    await table["p3"].do(Answer, early.id, ["Sway", 1])
    assert sent == {seat: len(table[seat].sent) for seat in sent}
    await table["p1"].answer(ATTACK)
    assert rolls(table) == ["朱音の命中判定 刀術 5 ＞ 8[4,4]+1(感情修正) ＞ 成功"]


async def test_an_early_emotion_can_be_withdrawn(registry):
    _, table = await plotted(registry)
    for choice in (["Sway", 1], None):
        await table["p3"].do(Answer, table["p3"].latest("changeable")[0].id, choice)
    await table["p1"].answer(ATTACK)
    assert rolls(table) == [HIT]


async def test_stop_for_me_gives_a_long_countdown_until_it_is_disarmed(registry):
    _, table = await attacked(registry, stops=["p3"])
    assert (rolls(table), asked(table["p3"]), awaited(table)) == ([], ["before_roll"], ["p3"])
    assert 20 < table["p3"].latest("countdown").seconds <= 30
    await table["p3"].say("/止めて")
    assert rolls(table) == [HIT]


@pytest.mark.parametrize("stops", [(), ("p3",)])
async def test_whether_play_waits_tells_nothing_of_a_bystanders_tools(tmp_path, stops):
    traffic, shown = [], []
    for tool in ("遁甲符", "兵糧丸"):
        async with open_registry(tmp_path / tool) as registry:
            _, table = await attacked(registry, tool, stops)
            if stops:
                await table["p3"].answer(None)
            shown.append(asked(table["p3"]))
            if shown[-1]:
                await table["p3"].answer(None)
            await table["p2"].answer(True)
            others = [table[seat] for seat in ("p1", "p2", "spectator")]
            traffic.append([sitter.words.render(sitter.sent) for sitter in others])
            # The GM knows the tools, but the undo button must not tell who chose to pass.
            traffic[-1].append(table["gm"].words.render(table["gm"].latest("undoable")))
    assert traffic[0] == traffic[1]
    assert shown == [["after_roll"], ["after_roll"] if stops else []]


async def test_the_gm_grants_a_missed_reaction_and_the_dice_are_kept(tmp_path):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await attacked(registry)
        await table["p2"].answer(True)
        before = rolls(table)
        await table["gm"].do(UseControl, "set_value", {"what": "f2.name", "value": "大鴉"})
        missed = table["p3"].latest("reactions").missed
        wanted = next(each for each in missed if table["p3"].read(each.label.hint) == HIT)
        assert not table["p1"].latest("reactions").missed
        await table["p3"].do(AskBack, wanted.value)
        assert "Only the GM" in await table["p3"].refused(Grant)
    async with open_registry(tmp_path / "db") as registry:
        table = await sit_all(registry, made)
        (wish,) = table["gm"].latest("reactions").wishes
        await table["gm"].do(Grant, wish.value)
        assert (rolls(table), asked(table["p3"]), awaited(table)) == ([HIT], ["after_roll"], ["p3"])
        assert not table["gm"].latest("reactions").wishes
        await table["p3"].answer(None)
        assert rolls(table) == [HIT, f"大{before[1]}"]


async def test_going_back_is_typed_and_can_be_declined(registry):
    _, table = await attacked(registry)
    await table["p2"].answer(True)
    before = rolls(table)
    await table["p3"].say("/今の待った")
    assert "朱音の命中判定の前に" in table["p3"].texts[-1]
    number = table["p3"].texts[-1].split()[1]
    await table["p3"].say(f"/今の待った {number}")
    await table["gm"].say("/認めない")
    assert rolls(table) == before
    assert "Nobody is asking" in await table["gm"].refused(Grant)
    await table["p3"].say(f"/back {number}")
    await table["gm"].say("/grant")
    await table["p3"].answer(["Sway", 1])
    assert rolls(table) == ["朱音の命中判定 刀術 5 ＞ 8[4,4]+1(感情修正) ＞ 成功"]


async def test_going_back_is_refused_if_a_later_act_of_the_gms_would_end_the_action(registry):
    _, table = await attacked(registry)
    await table["p2"].answer(True)
    before = rolls(table)
    await table["p3"].do(AskBack)
    await table["gm"].do(UseControl, "end_match")
    assert "depends on that" in await table["gm"].refused(Grant)
    assert rolls(table) == before


async def test_only_the_last_action_can_be_asked_about(registry):
    _, table = await attacked(registry)
    await table["p2"].answer(False)
    await table["p2"].answer(None)
    assert table["p3"].latest("reactions").missed
    await table["p3"].answer(None)
    assert "no missed reaction" in await table["p3"].refused(AskBack)


async def test_undo_takes_back_the_answer_with_the_passes_that_followed_and_keeps_the_dice(
    registry,
):
    _, table = await attacked(registry)
    await table["p2"].answer(True)
    before = rolls(table)
    for _ in range(2):
        await table["gm"].do(UseControl, "undo")
    assert (rolls(table), awaited(table)) == ([], ["p1"])
    await table["p1"].answer(ATTACK)
    await table["p2"].answer(True)
    assert rolls(table) == before


async def test_the_gm_undoes_their_own_edit_from_before_a_skipped_window(registry):
    _, table = await plotted(registry)
    await table["gm"].do(UseControl, "set_value", {"what": "f3.name", "value": "紅蓮"})
    await table["p1"].answer(ATTACK)
    await table["p2"].answer(True)
    before, (_, own) = rolls(table), table["gm"].latest("undoable")
    await table["gm"].do(UseControl, "undo", {"input": own.value})
    assert rolls(table) == before


async def test_the_gm_can_have_a_countdown_on_every_roll(registry):
    _, table = await attacked(registry, always_count_down=True)
    assert (rolls(table), awaited(table)) == ([], ["p3"])
    assert 10 < table["p3"].latest("countdown").seconds <= 20


def test_a_room_stored_without_a_pace_counts_down_on_every_roll():
    stored = b'{"settings": {"countdown": 3.0, "odds": true, "advice": false}}'
    assert json.decode(stored, type=Setup).settings.always_count_down
