"""A real server's resident memory with many rooms open (Linux only).

    python -m benchmarks.rooms [ROOMS [CONNECTIONS_A_ROOM [INPUTS_A_ROOM [SAMPLE]]]]

The rooms take the games in turn, and each game its samples, or are all of SAMPLE.
Each is played before it is measured.
"""

import asyncio
import json
import re
import resource
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import httpx2
from websockets.asyncio.client import connect

from benchmarks import markdown
from gyoji.engine.game import find_game, game_ids
from tests.support.server import KEY, Server


def resident_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text("utf-8")
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6


async def seated(server, made, seat):
    address = f"ws://127.0.0.1:{server.port}/ws/{made['room']}"
    socket = await connect(address, proxy=None, max_size=None, max_queue=None, ping_interval=None)
    await socket.send(json.dumps({"type": "hello", "token": made["tokens"][seat]}))
    await socket.recv()
    return socket


async def play(gm, inputs):
    """Returns how many inputs were taken. A fight may end first."""
    for number in range(inputs):
        await gm.send(json.dumps({"type": "control", "id": str(number), "key": "pass_for_all"}))
        while "id" not in (reply := json.loads(await gm.recv())):
            pass
        if reply["type"] != "done":
            return number
    return inputs


async def drain(socket):
    async for _ in socket:
        pass


async def fill(server, samples, connections, inputs):
    readers, played = [], 0
    headers = {"Authorization": f"Bearer {KEY}"}
    async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as host:
        for count, sample in enumerate(samples, 1):
            reply = await host.post(f"{server.origin}/api/rooms", params={"sample": sample})
            made = reply.raise_for_status().json()
            seats = islice(cycle(made["tokens"]), connections)
            sockets = [await seated(server, made, seat) for seat in seats]
            played += await play(sockets[0], inputs)
            readers += [asyncio.create_task(drain(socket)) for socket in sockets]
            if count % max(1, len(samples) // 5) == 0:
                still_open = sum(not reader.done() for reader in readers)
                megabytes = resident_mb(server.process.pid)
                markdown.row(count, still_open, played, megabytes)
    for reader in readers:
        reader.cancel()


def main(rooms=1000, connections=4, inputs=30, sample=""):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    by_game = [cycle([sample] if sample else find_game(game).samples) for game in game_ids()]
    samples = [next(each) for each in islice(cycle(by_game), int(rooms))]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "rooms.sqlite")) as server:
        markdown.head("Rooms", "Connections", "Inputs", "MB")
        markdown.row(0, 0, 0, resident_mb(server.process.pid))
        asyncio.run(fill(server, samples, int(connections), int(inputs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
