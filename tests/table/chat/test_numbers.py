"""Each number on a card is read and changed in the chat, by the name on the card."""

import pytest

from gyoji.engine.widgets import Roster
from gyoji.table.protocol import Answer, Dress, Say, Voice
from tests.support.table import new_table

pytestmark = pytest.mark.anyio

# The names that each game's cards have outside their gauges: in the subtitle, and on tags.
SAMPLES = {
    "shinobigami-climax": [],
    "exorcist-drill": ["体", "霊", "巧", "術", "機動力", "祓串", "注連鋼縄"],
    "shinen-dream": ["行動値", "効果値", "体格", "反応"],
    "taiga-ambush": ["武勇", "機敏", "精神", "所持金"],
    "machinewalker": ["格闘", "射撃", "運動性", "パワー"],
}


async def cards(sitter):
    """The cards that a seat sees, by id."""
    view = await sitter.room.look(lambda state: state.match.view(sitter.connection.seat))
    return {c.id: c for each in view.widgets if isinstance(each, Roster) for c in each.cards}


async def gauges(sitter, id_):
    """The value and the maximum of each gauge and pip on a card, by name."""
    found = {}
    for gauge in (await cards(sitter))[id_].gauges:
        found[sitter.read(gauge.label)] = gauge.value, gauge.most
        found |= {sitter.read(label): (int(lit), 1) for label, lit in gauge.pips}
    return found


async def value_of(sitter, name, speaker=""):
    await sitter.say(f"{{{name}}}", speaker=speaker)
    return int(sitter.texts[-1])


async def change(sitter, line, speaker):
    """Say a change, and take the first choice if it asks which."""
    before = {prompt.id for prompt in sitter.latest("prompts")}
    await sitter.say(line, speaker=speaker)
    for prompt in sitter.latest("prompts"):
        field = prompt.fields[0]
        if prompt.id not in before and field.key in ("lose", "give_up_tool", "discard"):
            first = field.choices[0].value
            await sitter.do(Answer, prompt.id, [first] if field.kind == "some" else first)


async def plot_five(table):
    """Play until the plots are revealed, which puts 残りコスト on the cards."""
    for _ in range(20):
        if "残りコスト" in await gauges(table["p1"], "f1"):
            return
        sitter = next(each for each in table.values() if each.latest("prompts"))
        field = sitter.latest("prompts")[0].fields[0]
        await sitter.answer(5 if field.key == "plot" else field.default)
    pytest.fail("the plots were not revealed")


@pytest.mark.parametrize("sample", SAMPLES)
async def test_every_gauge_is_read_and_changed_by_its_name(registry, sample):
    _, table = await new_table(registry, sample)
    if sample.startswith("shinobigami"):
        await plot_five(table)
    walked = set()
    for seat in table["gm"].latest("seats"):
        sitter = table[seat.id]
        for id_ in (each for each in await cards(sitter) if each in seat.fighters):
            for name in await gauges(sitter, id_):
                value, most = (await gauges(sitter, id_))[name]
                assert await value_of(sitter, name, id_) == value
                assert await value_of(sitter, f"{name}^", id_) == (value if most is None else most)
                if (name, seat.id == "gm") not in walked:
                    walked.add((name, seat.id == "gm"))
                    by = -1 if value else 1
                    await change(sitter, f":{name}{by:+}", id_)
                    assert (await gauges(sitter, id_)).get(name, [0])[0] == value + by, name
    assert len(walked) >= 4


@pytest.mark.parametrize("sample", list(SAMPLES)[1:])
async def test_the_other_numbers_on_a_card_go_by_their_names(registry, sample):
    _, table = await new_table(registry, sample)
    player, own = table["p1"], table["gm"].latest("seats")[1].fighters
    id_ = next(each for each in await cards(player) if each in own)
    for name in SAMPLES[sample]:
        value = await value_of(player, name, id_)
        await player.say(f":{name}+1", speaker=id_)
        card = (await cards(player))[id_]
        tags = [tag.label for section in card.sections for tag in section.tags]
        shown = " ".join(player.read(text) for text in (card.subtitle, *tags))
        assert any(f"{name}{sign}{value + 1}" in shown for sign in ("", "+", "×", " ")), name


@pytest.fixture
async def ninja(registry):
    return (await new_table(registry, "shinobigami-climax"))[1]


async def test_a_check_takes_the_speakers_fumble_value_unless_it_gives_one(ninja):
    player = ninja["p1"]
    await player.say("SG>=5")
    assert player.read(player.lines[-1].result).startswith("(SG@12#2>=5)")
    await plot_five(ninja)
    for line, rolled in [
        ("SG>=5", "(SG@12#5>=5)"),
        ("SG@10#3", "(SG@10#3)"),
        ("/odds SG", "SG@12#5"),
    ]:
        await player.say(line)
        assert player.read(player.lines[-1].result).startswith(rolled)
    assert [await value_of(player, name) for name in ("スペシャル値", "ファンブル値")] == [12, 5]
    assert "rules" in await player.refused(Say, ":ファンブル値-1")


async def test_a_number_cannot_leave_its_range(ninja):
    assert "cannot be made 7" in await ninja["p1"].refused(Say, ":生命力+1")


@pytest.mark.parametrize(
    ("line", "hp", "most"),
    [
        (":HP-6+2", 4, 10),
        (":HP-(3+2)", 3, 10),
        (":HP--3", 11, 10),
        (":HP-7/2", 4, 10),
        (":HP=2*3", 6, 10),
        (":HP-20", -12, 10),
        ("2d6 攻撃 :HP-1 :HP-1:HP-1", 5, 10),
        (":HP+5L", 10, 10),
        (":hp-20lz", 0, 10),
        (":HP-2d1+5Z", 8, 10),
        (":HP-2d1+5", 11, 10),
        (":HP+-1ZL", 8, 10),
        (":HP=-1Z", -1, 10),
        (":HP^+2L", 8, 12),
        (":HP^=5:HP+0L", 5, 5),
        (":HP={HP^}", 10, 10),
        (":HP-LVL", 5, 10),
        (":HP-LVL*2+1L", 3, 10),
        (":HP+LVLL", 10, 10),
        (":LVL^+1:HP-LVL", 4, 10),
        ("：ＨＰー（１＋１）", 6, 10),
    ],
)
@pytest.mark.parametrize("sample", ["sumo", "taiga"])
async def test_a_change_has_the_same_sums_on_a_palette_and_a_card(registry, sample, line, hp, most):
    _, table = await new_table(registry, sample)
    player, (id_,) = table["p1"], table["gm"].latest("seats")[1].fighters
    await player.do(Dress, id_, Voice(palette="//HP=8\n//HP^=10\n//LVL=3"))
    await player.say(line)
    assert [await value_of(player, name) for name in ("HP", "HP^")] == [hp, most]
    assert ("HP" in player.latest("voices")[id_].palette) == (sample == "sumo")


async def test_targets_are_the_fighters_that_the_line_names(registry):
    scenario = 'game="taiga"\nfighters=[{name="ミナ"},{name="野盗",npc=true,count=2,side="賊"}]'
    _, table = await new_table(registry, scenario.encode())
    gm = table["gm"]
    before = [card.gauges[0].value for card in (await cards(gm)).values()]
    await gm.say("落石 t:HP-3 ミナ、野盗 2")
    after = [card.gauges[0].value for card in (await cards(gm)).values()]
    assert after == [before[0] - 3, before[1], before[2] - 3]
    assert "no target" in await gm.refused(Say, "t:HP-3")
    assert "Only their player" in await table["p1"].refused(Say, "t:HP-3 野盗1")


async def test_the_gm_cannot_reach_a_players_palette_as_a_target(ninja):
    await ninja["p1"].do(Dress, "f1", Voice(palette="//毒薬=3"))
    assert "毒薬" not in await ninja["gm"].refused(Say, "t:毒-1 朱音")


async def test_a_carriers_endurance_goes_by_its_name(registry):
    _, table = await new_table(registry, "machinewalker-carrier")
    captain = table["p1"]
    ship = next(id_ for id_, card in (await cards(captain)).items() if card.name == "白鯨")
    for line, left in ((":残り耐久-2", 4), (":残り耐久-1", 3), (":残り耐久+3", 6)):
        await captain.say(line, speaker=ship)
        assert (await gauges(captain, ship))["残り耐久"] == (left, 6)
