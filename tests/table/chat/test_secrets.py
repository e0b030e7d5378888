"""Secret rolls, whispers, and speakers whom not everyone can see."""

import pytest

from gyoji.table.export.text import text_file
from gyoji.table.protocol import Dress, Reveal, Say, UseControl, Voice
from gyoji.web.replay import html_file
from tests.support.table import new_table, open_registry, sit, sit_all

pytestmark = pytest.mark.anyio

LURKER = "影法師"
AMBUSH = f"""
game = "taiga"
[[fighters]]
name = "ミナ"
side = "旅人"
[[fighters]]
name = "{LURKER}"
npc = true
hidden = true
""".encode()


def counts(table, *seats):
    return [len(table[seat].sent) for seat in seats]


async def test_what_starts_as_a_secret_roll_is_rolled_or_refused(registry):
    _, table = await new_table(registry, "shinobigami")
    await table["gm"].say("/表 毒の表\n1D2\n1:水\n2:茶")
    await table["p1"].do(Dress, "p1", Voice(palette="//奥の手=S2d6こっそり"))
    before = counts(table, "p2", "gm", "spectator")
    for line in [
        "S2d6こっそり",
        "S2d6>= 7 毒殺",
        "ｓ２ｄ６＋筋力",
        "s2d6+",
        "S(2d6+1 毒殺",
        "S 2d6 毒殺",
        "\u200bS2d6 毒殺",
        "S2B6>=5毒殺",
        "SSG@12#2>=5毒殺",
        "SFT毒殺",
        "x3 S2d6毒殺",
        "Sx3 2d6毒殺",
        "Schoice[毒殺,絞殺",
        "S{不明}d6毒殺",
        "{奥の手}",
        "S毒の表こっそり",
        "s:生命力",
        "s:生命力-",
        "s:不明-1",
        "s:生命力-1:",
        "s&毒/判定-1/3",
    ]:
        await table["p1"].refused(Say, line)
    assert "was not sent" in await table["p1"].refused(Say, "S2d6こっそり")
    await table["p1"].say("/確率 S2d6>=7 毒殺")
    assert table["p1"].lines[-1].chart
    assert counts(table, "p2", "gm", "spectator") == before


async def test_talk_that_starts_with_an_s_is_still_talk(registry):
    _, table = await new_table(registry, "shinobigami")
    talk = ["Sランクです", "S2の話", "SSを撮った", "Settle down", "So 2d6 it is", "SDカード"]
    for line in talk:
        await table["p1"].say(line)
    assert table["p2"].texts[-len(talk) :] == talk


async def test_a_whispered_secret_roll_is_revealed_to_its_hearers_even_after_a_restart(tmp_path):
    async with open_registry(tmp_path / "db") as registry:
        made, table = await new_table(registry)
        await table["p1"].say("S2d6 毒を盛る", to=("p2",))
    async with open_registry(tmp_path / "db") as registry:
        table = await sit_all(registry, made)
        before = counts(table, "gm", "p3", "spectator")
        await table["p1"].do(Reveal, table["p1"].lines[0].secret)
        hint, roll, _ = table["p2"].lines
        assert (hint.private, roll.text, roll.to) == (True, "S2d6 毒を盛る", ("西",))
        assert counts(table, "gm", "p3", "spectator") == before


async def test_the_opened_log_has_secret_rolls_but_not_whispered_ones(registry):
    made, table = await new_table(registry)
    await table["p1"].say("S2d6 見切り")
    await table["p1"].say("S2d6 八百長", to=("p2",))
    opened = text_file(await registry.store.load(made.room, 0), "gm", True, "ja")
    assert "見切り" in opened
    assert "八百長" not in opened


async def test_a_spectators_secret_roll_is_for_that_spectator_alone(registry):
    made, table = await new_table(registry)
    roller, other = table["spectator"], await sit(registry, made, "spectator")
    await roller.say("S2d6 予想")
    for watcher in (other, await sit(registry, made, "spectator")):
        assert watcher.texts == ["観戦者がシークレットダイスを振りました"]
    assert "予想" not in text_file(
        await registry.store.load(made.room, 0), "spectator", False, "ja"
    )
    await roller.do(Reveal, roller.lines[-1].secret)
    assert "S2d6 予想" in other.texts


@pytest.fixture
async def ambush(registry):
    """The table, and the id of the GM's only fighter, whom nobody has seen."""
    _, table = await new_table(registry, AMBUSH)
    (lurker,) = table["gm"].latest("seats")[0].fighters
    await table["gm"].do(Dress, lurker, Voice("#123456", palette="//毒=7"))
    return table, lurker


async def test_an_unseen_speakers_lines_are_the_gms_for_everyone_else(ambush):
    table, lurker = ambush
    gm, heard = table["gm"], []
    for speaker in (lurker, "gm"):
        start = len(table["p1"].lines)
        for line in ("ふふふ", "2d1", "/odds 2d6", "S2d1"):
            await gm.say(line, speaker=speaker)
        await gm.do(Reveal, gm.lines[-1].secret)
        await gm.say("後ろだ", speaker=speaker, to=("p1",))
        heard.append(table["p1"].lines[start:])
    assert len(heard[0]) == 7
    assert gm.words.render(heard[0]) == gm.words.render(heard[1])
    assert LURKER.encode() not in gm.words.render(table["spectator"].sent)
    assert [line.name for line in gm.lines if line.text == "ふふふ"] == [LURKER, "GM"]


async def test_an_unseen_speakers_numbers_stay_with_the_gm(ambush):
    table, lurker = ambush
    before = counts(table, "p1", "spectator")
    for line in ("2d6+{毒}", ":毒-1d6", "/odds 2d6+{毒}", "S2d6+{毒}"):
        await table["gm"].say(line, speaker=lurker)
    # With no speaker, as from Discord, the GM does not mean their one fighter.
    await table["gm"].refused(Say, ":毒-1")
    await table["gm"].refused(Say, "2d6+{毒}")
    assert "2d6+7" in table["gm"].texts
    assert counts(table, "p1", "spectator") == before


async def test_the_gms_secret_roll_names_no_speaker(ambush):
    table, _ = ambush
    await table["gm"].say("S2d6", speaker=LURKER)
    assert table["p1"].texts[-1] == "GMがシークレットダイスを振りました"


async def test_a_seed_repeats_the_chats_dice(registry):
    results = []
    for _ in range(2):
        _, table = await new_table(registry)
        for _ in range(2):
            await table["p1"].say("9d100")
        results.append([line.result for line in table["p1"].lines])
    first, second = (table["p1"].words.render(each) for each in results)
    assert first == second
    assert len({table["p1"].read(result) for result in results[0]}) == 2


async def test_the_text_log_holds_no_terminal_escape(registry):
    scenario = b'game="sumo"\ntitle="\\u001b]0;x\\u0007"\nfighters=[{name="\\u009b2J"},{name="b"}]'
    made, table = await new_table(registry, scenario)
    await table["p1"].say("\x1b[2J消えろ\r上書き\x08\u202e")
    text = text_file(await registry.store.load(made.room, 0), "p2", False, "ja")
    assert "消えろ\n  上書き" in text
    assert text.replace("\n", "").isprintable()


async def test_a_secret_given_by_mistake_is_gone_from_every_copy_after_an_undo(registry):
    made, table = await new_table(registry, "shinobigami-evening")
    gm, wrong, secret = table["gm"], table["p3"], "鈴を盗んだのはあなただ"
    await gm.do(UseControl, "set_info", {"who": "f3", "about": "f2", "info": "秘密"})
    assert any(secret in text for text in wrong.texts)
    await gm.do(UseControl, "undo")
    stored = await registry.store.load(made.room, 0)
    records = await registry.store.records(made.room, 99)
    copies = [
        *wrong.texts,
        *(await sit(registry, made, "p3")).texts,
        text_file(stored, "p3", False, "ja"),
        html_file(stored, records, "p3", False, "ja"),
    ]
    assert not any(secret in copy for copy in copies)


@pytest.mark.parametrize(
    "line",
    ["S2d6>=7【毒殺】", "S表 毒殺", "S2表(毒殺)", "毒殺 s:毒-1d6", "S2d6 毒殺 :毒-1", "s:体術-1"],
)
async def test_a_secret_line_tells_the_others_only_that_there_was_one(registry, line):
    _, table = await new_table(registry, "shinobigami")
    await table["gm"].say("/表 表\n1D2\n1:水\n2:茶")
    await table["p1"].do(Dress, "f1", Voice(palette="//毒=9"))
    start = len(table["gm"].lines)
    await table["p1"].say(line)
    assert line in table["p1"].texts
    (heard,) = table["gm"].texts[start:]
    assert heard.endswith("がシークレットダイスを振りました")


async def test_another_games_secret_roll_is_refused(registry):
    _, table = await new_table(registry, "taiga")
    before = counts(table, "p2")
    for line in ("SST", "SSG>=5 毒殺"):
        await table["p1"].refused(Say, line)
    assert counts(table, "p2") == before
