"""The server's memory while it takes in a 200 MiB CCFOLIA room, and other rooms play on.

Linux only. Memory is the resident size, sampled every 10 ms, of the server and of its workers.
"""

import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import cycle, takewhile
from pathlib import Path
from random import Random
from threading import Event
from zipfile import ZipFile

from PIL import Image

from benchmarks.rooms import resident_mb
from tests.support.server import Server

MIB = 200
SIZE = (1920, 1080)
NEIGHBOURS = 5
FORMS = "/api/prepare/shinobigami"


def noise(rng):
    """A picture of just under 5 MiB, which is CCFOLIA's limit."""
    picture = Image.new("RGB", SIZE)
    picture.paste(Image.frombytes("RGB", (SIZE[0], 880), rng.randbytes(SIZE[0] * 880 * 3)))
    picture.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def write_room(path):
    rng, scenes = Random(1), {}
    with path.open("wb") as file, ZipFile(file, "w") as archive:
        while file.tell() < MIB << 20:
            name = f"{len(scenes)}.png"
            archive.writestr(name, noise(rng))
            scenes[name] = {"name": name, "order": len(scenes), "foregroundUrl": name}
        archive.writestr("__data.json", json.dumps({"entities": {"scenes": scenes}}))
    return len(scenes)


def workers_of(pid):
    """List the children, but not one that is still starting, and shares its parent's memory."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for each in lists for child in each.read_text("utf-8").split()]
    return [
        each
        for each in children
        if b"multiprocessing" in Path(f"/proc/{each}/cmdline").read_bytes()
    ]


def memory(server):
    """The server's own megabytes, and those with its workers'."""
    own = resident_mb(server.process.pid)
    return own, own + sum(map(resident_mb, workers_of(server.process.pid)))


def watch(server, stop):
    samples = []
    while not stop.wait(0.01):
        with suppress(OSError):  # a thread has just ended
            samples.append(memory(server))
    return [max(each) for each in zip(*samples, strict=True)]


def play(gm, stop):
    """Roll and move play on by turns, twice a second, and give each wait in milliseconds."""
    waits = []
    for rolls in takewhile(lambda _: not stop.wait(0.5), cycle([False, True])):
        began = time.perf_counter()
        reply = gm.send("say", text="2d6") if rolls else gm.send("control", key="pass_for_all")
        if reply["type"] == "done":
            waits.append(1000 * (time.perf_counter() - began))
    return waits


def measure(label, server, neighbours, job, before):
    stop, began = Event(), time.perf_counter()
    with ThreadPoolExecutor(1 + len(neighbours)) as threads:
        peaks = threads.submit(watch, server, stop)
        playing = [threads.submit(play, gm, stop) for gm in neighbours]
        try:
            result = job()
        finally:
            seconds = time.perf_counter() - began
            stop.set()
    own, whole = (peak - start for peak, start in zip(peaks.result(), before, strict=True))
    waits = [wait for each in playing for wait in each.result()]
    figures = f"{seconds:9.1f}{own:11.0f}{whole:14.0f}{len(waits):8}"
    print(f"{label:18}{figures}{statistics.median(waits):11.0f}{max(waits):10.0f}", flush=True)
    return result


def bring_in(server, path):
    with path.open("rb") as file:
        opened = server.http("POST", f"{FORMS}/open", content=file, timeout=600)
    form = opened.raise_for_status().json()["data"]
    server.http("POST", f"{FORMS}/rooms", json=form).raise_for_status()
    return form


def save(server, form):
    return server.http("POST", f"{FORMS}/zip", json=form, timeout=600).raise_for_status().content


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "rooms.sqlite")) as server:
        pictures = write_room(path := Path(folder, "room.zip"))
        neighbours = [server.sit(server.create("shinobigami"), "gm") for _ in range(NEIGHBOURS)]
        before = memory(server)
        print(f"{path.stat().st_size / 2**20:.0f} MiB in {pictures} pictures", end="; ")
        print(f"the server starts at {before[0]:.0f} MB, and {before[1]:.0f} with its workers")
        heads = f"{'seconds':>9}{'server +MB':>11}{'with workers':>14}{'inputs':>8}"
        print(f"{'':18}{heads}{'median ms':>11}{'worst ms':>10}")
        timed = partial(measure, server=server, neighbours=neighbours, before=before)
        timed("idle", job=partial(time.sleep, 5))
        form = timed("import", job=partial(bring_in, server, path))
        packed = timed("save as a ZIP", job=partial(save, server, form))
        assert len(ZipFile(BytesIO(packed)).namelist()) == 1 + pictures


if __name__ == "__main__":
    main()
