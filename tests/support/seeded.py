"""The server that most tests use. Its dice repeat, and it starts in a tenth of the usual time."""

import multiprocessing
import os
import sys
from multiprocessing.reduction import recv_handle, send_handle

from gyoji.cli import main
from gyoji.table.rooms.registry import RoomRegistry
from tests.support.server import SEED, Server


class SeededServer(Server):
    """Is forked from a process that has imported everything. `Server` tests a fresh interpreter."""

    seed = SEED

    def create_solo(self, sample):
        """A room against bots, in which no countdown keeps the player waiting."""
        made = self.create(sample, solo="true")
        made["tokens"]["gm"] = self.http("POST", f"/api/rooms/{made['room']}/gm").json()["token"]
        self.sit(made, "gm").send("configure", settings={"countdown": 0})
        return made

    def _launch(self, options, env):
        return _Fork(["serve", *options], env, self.seed)


class _Fork:
    """A `gyoji` command, with as much of `Popen` as the tests use."""

    def __init__(self, words, env, seed):
        (here, there), (out, into) = multiprocessing.Pipe(), os.pipe()
        self._process = multiprocessing.Process(target=_run, args=(words, env, seed, there))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        for stream in (into, 2):
            send_handle(here, stream, self.pid)
        os.close(into)
        self.stdout = os.fdopen(out, encoding="utf-8")

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode


def _run(words, env, seed, streams):
    for stream in (1, 2):
        os.dup2(recv_handle(streams), stream)
    sys.stdout, sys.stderr = (os.fdopen(os.dup(each), "w", 1, "utf-8") for each in (1, 2))
    os.environ.clear()
    os.environ.update(env)
    RoomRegistry.seed, sys.argv = seed, ["gyoji", *words]
    main()
