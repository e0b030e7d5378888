"""Pieces from other tools, played with: their statuses, and each line of their palettes."""

import json

import pytest

from gyoji.engine.runtime.scenarios import samples, to_scenario
from gyoji.formats.characters import read_characters
from gyoji.formats.writing import as_ccfolia
from gyoji.table.protocol import Say, Voice
from tests.support.table import sit_all
from tests.table.chat.test_numbers import cards, change, gauges, value_of

pytestmark = pytest.mark.anyio

LILY = """<character><data name="character"><data name="common"><data name="name">灯</data></data>
<data name="detail"><data name="状態">
<data name="油" type="numberResource" currentValue="4">6</data><data name="向き">北</data>
</data></data></data><chat-palette dicebot="DiceBot">:向き&gt;南</chat-palette></character>"""


def ccfolia(statuses, **params):
    status = [{"label": name, "value": now, "max": most} for name, now, most in statuses]
    params = [{"label": name, "value": str(value)} for name, value in params.items()]
    data = {"name": "灯", "status": status, "params": params}
    return json.dumps({"kind": "character", "data": data})


async def seat(registry, source, game):
    """Import a piece, and sit down as it."""
    (piece,) = read_characters(source.encode(), game)
    foe = {"name": "影", "npc": True, "side": "敵"}
    scenario = to_scenario({"game": game, "fighters": [piece.sheet, foe]})
    made = await registry.create(
        scenario, voices={scenario.fighters[0].name: Voice(palette=piece.palette)}
    )
    return (await sit_all(registry, made))["p1"]


async def test_a_status_that_the_game_has_is_the_cards(registry):
    statuses = [("体力", 5, 8), ("霊力", 2, 4), ("形代", 2, 2), ("弾", 3, 6), ("回避D", 1, 6)]
    player = await seat(registry, ccfolia(statuses, 体=6, 霊=4, 巧=2), "exorcist")
    await player.say(":体力-1 :弾+9L")
    shown = await gauges(player, "f1")
    assert [shown[name] for name in ("体力", "霊力", "形代")] == [(4, 8), (2, 4), (2, None)]
    assert player.latest("voices")["f1"].palette == "//弾=6\n//弾^=6"


async def test_a_maximum_beyond_the_stats_is_the_cards_too(registry):
    player = await seat(registry, ccfolia([("霊力", 6, 6)], 体=5, 霊=3, 巧=4), "exorcist")
    assert (await gauges(player, "f1"))["霊力"] == (6, 6)


@pytest.mark.parametrize("dice", [(4, 4), (2, 4), (7, 7)])
async def test_evasion_dice_keep_the_pieces_maximum(registry, dice):
    player = await seat(registry, ccfolia([("回避D", *dice)], 体=5, 霊=3, 巧=4), "exorcist")
    assert (await gauges(player, "f1"))["回避ダイス"] == dice


async def test_a_ninjas_lost_life_comes_along(registry):
    statuses = [("体術", 0, 1), ("忍術", 1, 1), ("追加生命力", 1, 2), ("ファンブル値", 4, 4)]
    player = await seat(registry, ccfolia(statuses), "shinobigami")
    shown = await gauges(player, "f1")
    assert [shown[name] for name in ("生命力", "体術", "追加生命力")] == [(5, 6), (0, 1), (1, 2)]
    assert await value_of(player, "ファンブル値") == 2


async def test_lilys_maxima_texts_and_name(registry):
    player = await seat(registry, LILY, "taiga")
    for line in (":油+5L", ":油^+2", ":向き>南南西", "1d1 {name}は{向き}へ {油}/{油^}"):
        await player.say(line)
    assert player.texts[-1] == "1d1 灯は南南西へ 6/8"
    assert "not a number" in await player.refused(Say, ":向き+1")
    assert "is a number" in await player.refused(Say, ":HP>満タン")
    await player.say(":向き>")
    await player.say("[{向き}]")
    assert player.texts[-1] == "[]"


async def test_a_suggestion_is_in_the_readers_language(registry):
    player = await seat(registry, ccfolia([]), "shinobigami")
    for line in (":lfe-1", "1d6+{生命カ}"):
        refusal = (await player.ask(Say, line)).text
        assert "生命力" in player.read(refusal, "ja")
        assert "Life" in player.read(refusal, "en")


@pytest.mark.parametrize("game", ["shinobigami", "exorcist", "shinen", "taiga", "machinewalker"])
async def test_an_exported_piece_comes_back_with_its_card_and_each_line_runs(registry, game):
    pasted = as_ccfolia(read_characters(samples()[game].read_bytes())[:1])
    data = json.loads(pasted)["data"]
    player = await seat(registry, pasted, game)
    card = next(id_ for id_, each in (await cards(player)).items() if each.name == data["name"])
    while (asked := player.latest("prompts")) and asked[0].fields[0].key == "take_tool":
        await player.answer("兵糧丸")  # their number comes back, but their kinds are secret
    shown = await gauges(player, card)
    for status in data["status"]:
        if status["max"]:
            assert await value_of(player, status["label"], card) == status["value"]
    for line in data["commands"].splitlines():
        if line.startswith(":"):
            await change(player, line, card)
        else:
            await player.say(line, speaker=card)
            assert player.lines[-1].result
    assert await gauges(player, card) != shown
