"""Each limit admits its own value and refuses the next, under caps on CPU time and memory.

The socket's 64 KiB needs a real server, and is in `web/test_server.py`.
"""

import asyncio
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import wraps
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from time import process_time
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest
from msgspec import toml

import gyoji
from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.formats.characters import read_characters
from gyoji.table import protocol
from gyoji.table.protocol import Voice
from gyoji.table.rooms.paces import Paces
from gyoji.table.rooms.registry import INPUTS_A_SECOND
from tests.support.table import open_registry, sit

resource = pytest.importorskip("resource")

CPU_SECONDS = 15
MIB = 1 << 20
ADDRESS_SPACE = 2048 * MIB
CASES = []


def limit(most, said, far=None):
    """`said` is in the refusal of `most + 1`, and of `far`."""

    def register(attempt):
        CASES.append(pytest.param(attempt, most, said, far, id=attempt.__name__))
        return attempt

    return register


def scenario(*fighters, game="shinobigami", **more):
    return toml.encode({"game": game, "fighters": fighters, **more})


def in_a_room(attempt):
    """Gives `attempt` a way to sit down. It returns its last reply."""

    async def run(size, db):
        async with open_registry(db, pace=1e6) as registry:
            if attempt.__name__ == "burst":
                registry.paces = Paces(INPUTS_A_SECOND, clock=lambda: 0)
            crowd = scenario({"name": "甲"}, {"name": "下忍", "npc": True, "count": 70})
            made = await registry.create(load_scenario(crowd))
            reply = await attempt(size, lambda seat: sit(registry, made, seat))
            if isinstance(reply, protocol.Refusal):
                raise GyojiError(reply.text.key, **reply.text.values)

    @wraps(attempt)
    def alone(size):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(run(size, Path(folder, "rooms.sqlite")))

    return alone


@limit(2000, "2000 characters", far=60_000)
@in_a_room
async def chat_line(size, seat):
    return await (await seat("p1")).ask(protocol.Say, "あ" * size)


@limit(64, "64 characters", far=60_000)
@in_a_room
async def speakers_name(size, seat):
    return await (await seat("gm")).ask(protocol.Say, "やあ", speaker="名" * size)


@limit(20, "too many inputs")
@in_a_room
async def burst(size, seat):
    player = await seat("p1")
    return [await player.ask(protocol.Say, "やあ") for _ in range(size)][-1]


@limit(10, "10 numbers", far=400)
@in_a_room
async def changes_in_a_line(size, seat):
    player = await seat("p1")
    await player.do(protocol.Dress, "f1", Voice(palette="//a=0"))
    return await player.ask(protocol.Say, ":a+1" * size)


@limit(4 * MIB, "4 MiB")
@in_a_room
async def voices(size, seat):
    gm, (whole, rest) = await seat("gm"), divmod(size, 60_000)
    for number in range(whole):
        await gm.do(protocol.Dress, f"f{number + 2}", Voice(palette="a" * 60_000))
    return await gm.ask(protocol.Dress, "gm", Voice(palette="a" * rest))


@limit(50, "50 connections")
@in_a_room
async def spectators(size, seat):
    for _ in range(size):
        await seat("spectator")


@limit(8, "8 connections")
@in_a_room
async def connections_to_a_seat(size, seat):
    for _ in range(size):
        await seat("p1")


@limit(100, "100 changes")
def edits_in_a_step(size):
    match = Match.start("sumo", seed=1)
    for number in range(size):
        match.control("gm", "set_value", what="f1.name", value=str(number))
    match.control("gm", "end_action")
    match.control("gm", "set_value", what="f1.name", value="甲")


@limit(100, "100 changes")
def plots_of_one_seat(size):
    match = Match.start(scenario({"name": "甲"}, {"name": "乙"}))
    for _ in range(size):
        view = match.view("p1")
        prompt = (view.prompts or view.changeable)[0]
        match.answer("p1", prompt.id, match.suggest("p1", prompt.id))


@limit(500, "500 characters", far=MIB)
def dice_command(size):
    gyoji.roll("1D6+" + "1".zfill(size - 4))


@limit(1000, "1,000 dice", far=10**100)
def dice_in_a_term(size):
    gyoji.roll(f"{size}D6")


@limit(10_000, "10,000 sides", far=10**100)
def sides(size):
    gyoji.roll(f"1D{size}")


@limit(10_000, "10,000 dice", far=60_001)
def dice_in_a_command(size):
    gyoji.roll("1000D6+" * (size // 1000) + (f"{size % 1000}D6" if size % 1000 else "0"))


@limit(100, "100 times", far=10**100)
def repeats(size):
    gyoji.roll(f"x{size} 1D6")


@limit(32, "32 deep", far=240)
def nesting(size):
    gyoji.roll("1D6+" + "(" * size + "1" + ")" * size)


@limit(64, "64", far=300_000)
def fighters_name(size):
    load_scenario(scenario({"name": "名" * size}))


@limit(100, "100", far=10**18)
def fighters_by_count(size):
    Match.start(scenario({"name": "甲"}, {"name": "下忍", "npc": True, "count": size - 1}))


@limit(100, "100 fighters")
def fighters_added_in_play(size):
    match = Match.start(scenario({"name": "甲"}, {"name": "下忍", "npc": True, "count": 97}))
    match.control("gm", "clone", who="f2", count=size - 98)


@limit(16, "16 seats", far=100)
def seats(size):
    Match.start(scenario(*({"name": f"忍{number}"} for number in range(size - 1))))


def on_squares(width, height):
    Match.start(scenario({"name": "甲"}, game="exorcist", map=("." * width + "\n") * height))


def on_hexes(width, height):
    walker = {"name": "甲", "at": "A1", "machine": {"frame": "ディガー"}}
    Match.start(scenario(walker, game="machinewalker", map=["." * width] * height))


@limit(64, "64", far=6000)
def squares_across(size):
    on_squares(size, 2)


@limit(64, "64", far=6000)
def squares_down(size):
    on_squares(2, size)


@limit(64, "64", far=200)
def hexes_across(size):
    on_hexes(size, 2)


@limit(64, "64", far=4000)
def hexes_down(size):
    on_hexes(2, size)


@limit(MIB, "1 MiB", far=100 * MIB)
def text_file(size):
    load_scenario(scenario({"name": "甲"}).ljust(size, b"#"))


PIECE = b'<character><data><data name="common"><data name="name">A</data></data></data></character>'


def zipped(sizes, method=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", method) as archive:
        archive.writestr("data.xml", PIECE)
        for number, size in enumerate(sizes):
            archive.writestr(f"{number}.png", bytes(size))
    return packed.getvalue()


@limit(10 * MIB, "10 MiB")
def zip_packed(size):
    read_characters(zipped([size - len(zipped([0], ZIP_STORED))], ZIP_STORED))


@limit(50 * MIB, "50 MiB")
def zip_unpacked(size):
    read_characters(zipped([size - len(PIECE)]))


@limit(200, "200", far=20_000)
def zip_entries(size):
    read_characters(zipped([0] * (size - 1)))


def refusal_of(attempt, size):
    """Runs in the child, which the system kills or starves if it passes a cap."""
    caps = {
        resource.RLIMIT_AS: ADDRESS_SPACE,
        resource.RLIMIT_CPU: int(process_time()) + CPU_SECONDS,
    }
    for kind, cap in caps.items():
        resource.setrlimit(kind, (cap, resource.getrlimit(kind)[1]))
    try:
        attempt(size)
    except GyojiError as refusal:
        return refusal.text("en")
    return None


@pytest.fixture(scope="module")
def capped():
    with ProcessPoolExecutor(1, get_context("spawn")) as child:
        yield lambda attempt, size: child.submit(refusal_of, attempt, size).result()


@pytest.mark.parametrize(("attempt", "most", "said", "far"), CASES)
def test_a_limit_is_where_it_is_said_to_be(capped, attempt, most, said, far):
    assert capped(attempt, most) is None
    for size in filter(None, (most + 1, far)):
        assert said in (capped(attempt, size) or "no refusal")


@pytest.mark.parametrize("command", ["1000D10000KH500", "1000D10000*1000D10000", "1000U100[2]"])
def test_odds_that_would_take_too_long_are_refused(capped, command):
    assert "2 seconds" in capped(gyoji.odds, command)
