import re

import pytest

from gyoji.table import protocol
from gyoji.table.protocol import Voice
from tests.support.table import new_table

pytestmark = pytest.mark.anyio


@pytest.fixture
async def table(registry):
    return (await new_table(registry))[1]


@pytest.mark.parametrize(
    "talk", ["85 匹のひつじ", "<b>{}</b> %s", "//メモ", ":)", "それは｛内緒｝"]
)
async def test_talk_is_only_talk(table, talk):
    await table["p1"].say(talk)
    assert table["gm"].lines == [protocol.Line("say", talk, name="東", speaker="p1")]


async def test_a_full_width_command_is_rolled_once_for_both_languages(table):
    await table["p1"].say("２ｄ６＋１＞＝３　命中")
    line = table["gm"].lines[0]
    ja, en = (table["gm"].read(line.result, lang) for lang in ("ja", "en"))
    assert (line.tone, ja[-2:]) == ("success", "成功")
    assert "成功" not in en
    assert re.findall(r"\d+", ja) == re.findall(r"\d+", en)


async def test_too_many_dice_are_refused_by_the_limit(table):
    assert re.search("1,?000", await table["p1"].refused(protocol.Say, "9999999d6"))


async def test_a_secret_roll_is_the_rollers_until_they_reveal_it(table):
    await table["p1"].say("S2d6 毒を盛る")
    secret = table["p1"].lines[0]
    for seat in ("gm", "p2", "spectator"):
        assert table[seat].texts == ["東がシークレットダイスを振りました"]
        assert "毒".encode() not in table[seat].words.render(table[seat].sent)
        assert "no such" in await table[seat].refused(protocol.Reveal, secret.secret)
    await table["p1"].do(protocol.Reveal, secret.secret)
    assert (table["p2"].lines[1].text, table["p2"].lines[1].result) == (secret.text, secret.result)
    assert not any(line.secret for line in table["p1"].lines)


async def test_a_whisper_reaches_its_two_seats_and_no_other_hears_a_thing(table):
    sent = len(table["gm"].sent)
    await table["p1"].say("組もう", to=("p2",))
    assert table["p1"].texts == table["p2"].texts == ["組もう"]
    assert len(table["gm"].sent) == sent


async def test_only_the_gm_speaks_under_any_name(table):
    await table["gm"].say("はっけよい", speaker="行司")
    assert table["p1"].lines[0].name == "行司"
    for speaker in ("行司", "f2", "gm"):
        assert "own seat" in await table["p1"].refused(protocol.Say, "のこった", speaker=speaker)


async def test_lines_and_names_past_their_limits_are_refused(table):
    await table["gm"].say("あ" * 2000, speaker="名" * 64)
    assert "2000" in await table["gm"].refused(protocol.Say, "あ" * 2001)
    assert "64" in await table["gm"].refused(protocol.Say, "あ", speaker="名" * 65)


async def test_the_gms_table_is_rolled_by_its_name(table):
    definition = "／表 飲み物表\r\n1D2\r\n1:水\r\n2:緑茶"
    assert "Only the GM" in await table["p1"].refused(protocol.Say, definition)
    await table["gm"].say(definition)
    await table["p1"].say("飲み物表")
    result = table["p2"].read(table["p2"].lines[-1].result)
    assert result in ("飲み物表(1) ＞ 水", "飲み物表(2) ＞ 緑茶")


async def test_odds_are_charted_for_everyone(table):
    await table["p1"].say("／確率　２ｄ６＞＝７")
    line = table["p2"].lines[0]
    assert sum(bar.chance for bar in line.chart if bar.marked) == pytest.approx(7 / 12)
    assert "58.33%" in table["p2"].read(line.result)
    assert "dice command" in await table["p1"].refused(protocol.Say, "/odds こんにちは")


async def test_a_typed_answer_is_not_shown_to_the_table(table):
    await table["p1"].say("／３")
    assert table["p1"].latest("changeable")[0].answered == [3]
    assert table["p2"].lines == []


async def test_help_is_for_the_asker_and_its_examples_run(table):
    await table["p1"].say("/help")
    assert table["p2"].lines == []
    examples = [line.split("　")[0] for line in table["p1"].texts[0].splitlines()[-7:-3]]
    for example in examples:
        await table["p1"].say(example)
    assert len(table["p1"].lines) == 5
    assert "/help" in (await table["p1"].do(protocol.Complete, "/he")).completions


async def test_variables_come_from_the_palette_and_the_fighter(table):
    await table["p1"].do(protocol.Dress, "f1", Voice(palette="//攻撃=2\n//補正=1"))
    await table["p1"].say("7d1+{攻撃}+｛補正｝+{footing}")
    assert table["p2"].read(table["p2"].lines[0].result).endswith("＞ 12")
    assert "攻撃" in await table["p1"].refused(protocol.Say, "2d6+{攻撃力}")


async def test_a_resource_command_changes_the_games_number_or_the_palettes(table):
    await table["p1"].do(protocol.Dress, "f1", Voice(palette="//HP=10\n2d6"))
    await table["p1"].say("：ＨＰ－３ｄ１：土俵際まで＋１")
    assert table["p1"].latest("voices")["f1"].palette == "//HP=7\n2d6"
    assert table["p2"].texts[-2:] == [
        "手動で変更: 東 › HP 10 → 7",
        "手動で変更: 東 › 土俵際まで 2 → 3",
    ]


async def test_a_speaker_without_numbers_is_told_to_speak_as_a_fighter(table):
    assert "as a fighter" in await table["gm"].refused(protocol.Say, ":HP-3", speaker="行司")


async def test_resource_commands_apply_all_or_none(table):
    assert "MP" in await table["p1"].refused(protocol.Say, ":footing-1:MP-1")
    await table["p1"].say("C({footing})")
    assert table["p2"].texts == ["C(2)"]
