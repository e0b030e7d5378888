"""One room's heavy input is no other room's trouble."""

import asyncio
import threading

import pytest

from gyoji.engine.runtime import timeline
from gyoji.table import protocol
from gyoji.web.socket import TRY_AGAIN, Outbox
from tests.support.table import new_table, open_registry, sit

pytestmark = pytest.mark.anyio


async def test_play_goes_on_in_one_room_while_bots_fight_in_another(registry, monkeypatch):
    (_, busy), (_, calm) = await new_table(registry), await new_table(registry)
    began, played_on, run = threading.Event(), threading.Event(), timeline.run

    def held_up(*arguments):
        if not began.is_set():
            began.set()
            assert played_on.wait(20)
        return run(*arguments)

    monkeypatch.setattr(timeline, "run", held_up)
    everyone = {"fighters": ["f1", "f2", "f3", "f4"]}
    fight = asyncio.create_task(busy["gm"].do(protocol.UseControl, "hand_to_bot", everyone))
    await busy["gm"].until(began.is_set)
    await calm["p1"].answer(1)
    played_on.set()
    await fight
    assert busy["gm"].latest("over")


async def test_a_line_of_several_changes_is_one_undo_also_after_a_restart(tmp_path):
    async with open_registry(tmp_path / "rooms.sqlite") as registry:
        made, table = await new_table(registry)
        await table["p1"].say(":footing+1:footing+1")
    async with open_registry(tmp_path / "rooms.sqlite") as registry:
        gm, player = await sit(registry, made, "gm"), await sit(registry, made, "p1")
        await gm.do(protocol.UseControl, "undo")
        await player.say("C({footing})")
        assert player.texts[-1] == "C(2)"


async def test_a_stalled_connection_is_closed_long_before_200_large_messages():
    outbox = Outbox()
    for number in range(20):
        outbox.send(protocol.Update(number, voices={"f1": protocol.Voice(palette="a" * 2**20)}))
    assert outbox.closed.result() == TRY_AGAIN
