"""A fight in a real room, with nothing but chat lines as a Japanese keyboard types them."""

import pytest

from tests.support.table import new_table, open_registry

pytestmark = pytest.mark.anyio

# Nobody draws at random, and the GM types every roll, so each number follows from the rules.
SCENARIO = """
game = "shinen"

[[fighters]]
name = "イルゼ"
side = "旅人"
action_value = 9
hand_size = 0
weapon = { name = "長剣", effect = 2 }
armour = [3]
bonds = [{ name = "亡き隊長", value = 3 }]

[[fighters]]
name = "骸骨"
side = "死者"
npc = true
max_life = 20
hand_size = 0
weapon = { name = "銛", effect = 2 }
"""


def roll(faces):
    return "gm", f"次の出目を決める {faces}"


HAND = ("白の黒剣", "黒の翼人", "黄の指輪", "紫の青龍")
FIGHT = [
    *(("gm", f"カード指定 イルゼ {card}") for card in HAND),
    *(("gm", "戦闘開始"), ("gm", "この顔ぶれで始める")),
    # A fumble is rerolled. 7 + 6, a card of 3 and a bond of 3 beat a dodge of 9 by ten.
    *(roll("1 1"), ("p1", "攻撃 骸骨 続けて行動")),
    *(roll("3 4"), ("p1", "振り直し"), ("p1", "3 亡き隊長")),
    *(roll("1 2"), ("gm", "回避")),
    *(roll("2 3 4"), ("p1", "効果値+1"), ("p1", "手番終了")),
    # In the next round the skeleton interrupts, with its free action and a card.
    *(("gm", "カード指定 骸骨 赤の戦車"), ("gm", "割り込み")),
    # 14 beats a parry of 10. One point is cancelled, and the other is 9 less 3 absorbed.
    *(roll("4 4"), ("gm", "攻撃 イルゼ")),
    *(roll("2 2"), ("p1", "防御")),
    *(roll("9"), ("p1", "白の黒剣で打ち消し")),
    # A card buys the last attack, against one who has nothing left to defend with.
    *(roll("2 3"), ("p1", "攻撃 骸骨 黒の翼人を消費")),
    *(roll("5 6"), ("p1", "パス")),
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@pytest.fixture
def anyio_backend():
    return "asyncio"


async def test_a_fight_is_played_by_chat_commands_alone(tmp_path):
    async with open_registry(tmp_path / "rooms.sqlite") as registry:
        _, table = await new_table(registry, SCENARIO.encode())
        for seat, line in FIGHT:
            await table[seat].say(f"/{line}".translate(FULL_WIDTH))
        heard = table["spectator"].texts
    assert [text for text in heard if "の生命力" in text] == [
        "骸骨の生命力 −9 ＞ 11",
        "イルゼの生命力 −6 ＞ 24",
        "骸骨の生命力 −11 ＞ 0",
    ]
    assert heard[-2:] == ["骸骨は死亡した", "戦闘終了: 旅人の勝利"]
    assert not any("白の黒剣" in text or "黒の翼人" in text for text in heard)
