"""Moves a second through real sockets on loopback, against boardgame.io's in-memory server."""

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.peers import HERE, NODE_ENV, node
from tests.support.server import KEY, Server

ROOMS = 50


def show(label, kind, port):
    flat_out = json.loads(node("load.js", kind, port, ROOMS, 4, 0, KEY))
    paced = json.loads(node("load.js", kind, port, ROOMS, 2, 400, KEY))
    print(f"{label:28}{flat_out['rate']:10,.0f}{paced['p50']:10.1f}{paced['p99']:10.1f}")
    return flat_out["rate"]


def main():
    print(f"{'':28}{'moves/s':>10}{'p50 ms':>10}{'p99 ms':>10}  (latency at 400 moves/s)")
    command = ["node", "peer_server.js"]
    with subprocess.Popen(command, cwd=HERE, env=NODE_ENV, stdout=subprocess.PIPE) as peer:
        try:
            theirs = show("boardgame.io, in memory", "peer", int(peer.stdout.readline()))
        finally:
            peer.kill()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "rooms.sqlite")) as server:
        ours = show("Gyoji, committed to SQLite", "gyoji", server.port)
    print(f"ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
