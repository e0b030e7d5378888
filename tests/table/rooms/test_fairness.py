"""No room waits on another."""

import asyncio
import gc
import threading

import pytest

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import Refused
from gyoji.table.rooms.paces import Paces
from gyoji.table.workers import MOST_JOBS_A_PARTY, Workers

pytestmark = pytest.mark.anyio


async def test_a_full_queue_refuses_its_own_room_and_holds_up_no_other():
    workers, release = Workers(), threading.Event()
    flood = [
        asyncio.create_task(workers.on_thread("busy", release.wait))
        for _ in range(MOST_JOBS_A_PARTY)
    ]
    try:
        assert await asyncio.create_task(workers.on_thread("quiet", lambda: 7)) == 7
        with pytest.raises(Refused):
            await workers.on_thread("busy", int)
    finally:
        release.set()
    assert all(await asyncio.gather(*flood))
    assert await workers.on_thread("busy", lambda: 8) == 8


async def test_a_job_goes_ahead_of_another_rooms_queue(registry, tmp_path):
    """The busy room's first job cannot end until the quiet room's has run."""
    gate = tmp_path / "gate"
    flood = [asyncio.create_task(registry.workers.run("busy", Wait(gate))) for _ in range(8)]
    await asyncio.create_task(registry.workers.run("quiet", gate.touch))
    assert all(await asyncio.gather(*flood))


class Wait:
    def __init__(self, gate):
        self.gate = gate

    def __call__(self):
        return any(self.gate.exists() or threading.Event().wait(0.05) for _ in range(600))


def allowed(paces, who, **how):
    count = 0
    with pytest.raises(Refused):
        while count < 1000:
            paces.charge(who, **how)
            count += 1
    return count


def test_an_allowance_is_a_burst_and_then_a_rate():
    now = 0
    paces = Paces(5, lambda: now)
    assert (allowed(paces, "a"), allowed(paces, "b")) == (20, 20)
    assert allowed(paces, "a", looking=True) == 80
    now = 2
    assert allowed(paces, "a") == 10
    now = 100
    assert allowed(paces, "a") == 20


async def test_an_allowance_outlasts_an_empty_room(registry):
    registry.paces = Paces(1, lambda: 0)
    made = await registry.create(load_scenario("sumo"))
    for _ in range(4):
        registry.room(made.room).charge("p1")
    gc.collect()
    with pytest.raises(Refused):
        registry.room(made.room).charge("p1")
