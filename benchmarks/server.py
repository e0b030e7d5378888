"""Moves a second through real sockets on loopback, against boardgame.io's in-memory server."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.peers import HERE, NODE_ENV, node
from tests.support.server import KEY, Server

ROOMS = 50


def show(label, sample, port, waves):
    flat_out = json.loads(node("load.js", sample, port, ROOMS, waves, 0, KEY))
    paced = json.loads(node("load.js", sample, port, ROOMS, 1, 400, KEY))
    print(f"{label:28}{flat_out['rate']:10,.0f}{paced['p50']:10.1f}{paced['p99']:10.1f}")
    return flat_out["rate"]


def register_cards(folder):
    """Register the card game for the servers that this process starts, as an install would."""
    info = Path(folder, "cards-1.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Name: cards\nVersion: 1\n", "utf-8")
    (info / "entry_points.txt").write_text("[gyoji.games]\ncards = benchmarks.cards:GAME", "utf-8")
    sys.path.append(folder)


def main():
    print(f"{'':28}{'moves/s':>10}{'p50 ms':>10}{'p99 ms':>10}  (latency at 400 moves/s)")
    command = ["node", "peer_server.js"]
    with subprocess.Popen(command, cwd=HERE, env=NODE_ENV, stdout=subprocess.PIPE) as peer:
        try:
            theirs = show("boardgame.io, cards", "peer", int(peer.stdout.readline()), waves=10)
        finally:
            peer.kill()
    with tempfile.TemporaryDirectory() as folder:
        register_cards(folder)
        with Server(Path(folder, "rooms.sqlite")) as server:
            ninja = show("Gyoji, Shinobigami", "shinobigami", server.port, waves=4)
            cards = show("Gyoji, cards", "cards", server.port, waves=10)
    print(f"ratio for Shinobigami {ninja / theirs:.2f}")
    print(f"ratio on the same game {cards / theirs:.2f}")


if __name__ == "__main__":
    main()
