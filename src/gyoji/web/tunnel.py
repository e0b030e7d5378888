"""Runs cloudflared, which gives this server an address that friends anywhere can open.

It is watched by polling, because the event loop on Windows cannot run subprocesses.
"""

import asyncio
import os
import platform
import re
import shutil
import socket
import subprocess
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from tempfile import TemporaryFile
from typing import IO, Literal

from msgspec import DecodeError, Struct, json

from gyoji.text.message import Msg, Text
from gyoji.text.typed import printable

PATIENCE_SECONDS = 60.0
_LOOK_SECONDS = 0.2
_RUNNING = ("starting", "open")
_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_PROCESSORS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm", "i686": "386"}


class Status(Struct, frozen=True):
    state: Literal["off", "starting", "open", "failed"]
    address: str = ""  # while it is open
    why: Text = ""  # once it has failed
    install: str = ""  # the command to type, if the program is missing


class _QuickTunnel(Struct):
    hostname: str


def install_command(system: str, machine: str) -> str:
    """Give the line that installs cloudflared on a system, named as `platform` names it."""
    if system == "Windows":
        return "winget install --id Cloudflare.cloudflared"
    if system == "Darwin":
        return "brew install cloudflared"
    file, program = (
        f"cloudflared-linux-{_PROCESSORS.get(machine, machine)}",
        "/usr/local/bin/cloudflared",
    )
    return f"sudo curl -fLo {program} {_RELEASES}/{file} && sudo chmod +x {program}"


class Tunnel:
    """One quick tunnel to `origin`, which can be started and stopped any number of times."""

    def __init__(self, origin: str) -> None:
        self.status = Status("off")
        self.watchers: list[Callable[[Status], None]] = []
        self._origin = origin
        self._running: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Start it, unless it is running already. `status` tells how that goes."""
        if self.status.state in _RUNNING:
            return
        if program := shutil.which(os.environ.get("GYOJI_CLOUDFLARED") or "cloudflared"):
            self._become(Status("starting"))
            self._running = asyncio.create_task(self._run(program))
        else:
            install = install_command(platform.system(), platform.machine())
            self._become(Status("failed", why=Msg("web.tunnel.missing"), install=install))

    async def stop(self) -> None:
        if (running := self._running) and self.status.state in _RUNNING:
            self._become(Status("off"))
            running.cancel()
            await asyncio.wait([running])

    def _become(self, status: Status) -> None:
        self.status = status
        for watcher in self.watchers:
            watcher(status)

    async def _run(self, program: str) -> None:
        try:
            why = await self._until_it_ends(program)
        except TimeoutError:
            why = Msg("web.tunnel.slow", seconds=round(PATIENCE_SECONDS))
        except OSError as error:
            why = Msg("web.tunnel.ended", cause=error.strerror)
        self._become(Status("failed", why=why))

    async def _until_it_ends(self, program: str) -> Msg:
        port = _free_port()
        options = ["--no-autoupdate", "--metrics", f"127.0.0.1:{port}", "--url", self._origin]
        with (
            TemporaryFile() as log,
            subprocess.Popen(
                [program, "tunnel", *options], stdin=subprocess.DEVNULL, stdout=log, stderr=log
            ) as process,
        ):
            try:
                async with asyncio.timeout(PATIENCE_SECONDS) as patience:
                    while process.poll() is None:
                        if patience.when() and (found := await asyncio.to_thread(_address, port)):
                            patience.reschedule(None)
                            self._become(Status("open", found))
                        await asyncio.sleep(_LOOK_SECONDS)
            finally:
                process.kill()  # asked politely, it lingers for half a minute
            return Msg("web.tunnel.ended", cause=_last_line(log) or str(process.returncode))


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _address(port: int) -> str:
    """Ask cloudflared for its address, which is blank until it is connected.

    Its log will not do: its errors quote a host name of the same form.
    """
    with suppress(OSError, HTTPException, DecodeError):
        if _get(port, "/ready") is not None:
            name = json.decode(_get(port, "/quicktunnel") or b"", type=_QuickTunnel).hostname
            if re.fullmatch(r"[a-z0-9.-]+", name):
                return f"https://{name}"
    return ""


def _get(port: int, path: str) -> bytes | None:
    with closing(HTTPConnection("127.0.0.1", port, timeout=2)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.read() if response.status == 200 else None


def _last_line(log: IO[bytes]) -> str:
    log.seek(0)
    return printable(log.read().decode(errors="replace").strip().rpartition("\n")[2][:300])
