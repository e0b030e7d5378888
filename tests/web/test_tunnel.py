"""Sharing, against a stand-in for cloudflared; and the host's key across restarts."""

import asyncio
import os
import signal

import pytest

from gyoji.table.storage.database import connect
from gyoji.web import tunnel
from gyoji.web.host_key import host_key
from tests.support.seeded import SeededServer
from tests.support.server import Server
from tests.support.tunnel import StandIn, eventually


def status(server, method="GET"):
    return server.http(method, "/api/tunnel?lang=en").json()


def once(server, state):
    eventually(lambda: status(server)["state"] == state)
    return status(server)


def test_a_tunnel_is_missed_installed_awaited_lost_and_stopped(tmp_path):
    program = StandIn(tmp_path)
    with SeededServer(tmp_path / "db", cloudflared=program.program) as server:
        missing = status(server, "POST")
        assert missing["state"] == "failed"
        assert "cloudflared" in missing["install"]

        program.install()
        assert [status(server, "POST")["state"] for _ in range(2)] == ["starting"] * 2
        eventually((tmp_path / "asked").exists)
        assert status(server)["address"] == ""
        program.tell("ready")
        assert once(server, "open")["address"] == "https://stand-in-1.example"
        (run,) = program.runs()
        assert run["arguments"][-2:] == ["--url", server.origin]

        program.tell("fail")
        lost = once(server, "failed")
        assert lost["address"] == ""
        assert "ERR no answer" in lost["why"]

        status(server, "POST")
        assert once(server, "open")["address"] == "https://stand-in-2.example"
        assert status(server, "DELETE")["state"] == "off"
        assert not program.is_running()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_serve_shares_from_the_start_and_stops_the_tunnel_as_it_exits(tmp_path, stop):
    program = StandIn(tmp_path).install()
    program.tell("ready")
    with Server(tmp_path / "db", "--share", cloudflared=program.program) as server:
        assert any("https://stand-in-1.example" in line for line in server.process.stdout)
        server.process.send_signal(stop)
        server.process.wait()
    assert not program.is_running()
    assert not (tmp_path / "orphaned").exists()


def test_ctrl_c_does_not_report_the_tunnel_as_lost(tmp_path):
    program = StandIn(tmp_path).install()
    program.tell("ready")
    with Server(tmp_path / "db", "--share", cloudflared=program.program) as server:
        assert any("https://stand-in-1.example" in line for line in server.process.stdout)
        for pid in (server.process.pid, program.runs()[0]["pid"]):  # as a terminal does
            os.kill(pid, signal.SIGINT)
        assert server.process.stdout.read() == ""


def test_a_tunnel_that_never_connects_is_given_up(tmp_path, monkeypatch):
    program = StandIn(tmp_path).install()
    monkeypatch.setenv("GYOJI_CLOUDFLARED", str(program.program))
    monkeypatch.setattr(tunnel, "PATIENCE_SECONDS", 0.1)

    async def outcome():
        slow, heard = tunnel.Tunnel("http://127.0.0.1:1"), asyncio.Queue()
        slow.start()
        slow.watchers.append(heard.put_nowait)
        return await heard.get()

    assert asyncio.run(outcome()).why.key == "web.tunnel.slow"


@pytest.mark.parametrize(
    ("system", "machine", "words"),
    [
        ("Windows", "AMD64", "winget install --id Cloudflare.cloudflared"),
        ("Darwin", "arm64", "brew install cloudflared"),
        ("Linux", "x86_64", "/cloudflared-linux-amd64 "),
        ("Linux", "aarch64", "/cloudflared-linux-arm64 "),
    ],
)
def test_each_system_is_told_its_own_way_to_install(system, machine, words):
    assert words in tunnel.install_command(system, machine)


def test_the_hosts_key_is_kept_privately_beside_its_database(tmp_path, monkeypatch):
    monkeypatch.delenv("GYOJI_HOST_KEY", raising=False)
    ours, theirs = (connect(str(tmp_path / name)) for name in ("ours.db", "theirs.db"))
    key, file = host_key(ours), tmp_path / "ours.db.key"
    assert host_key(ours) == key != host_key(theirs)
    assert file.stat().st_mode & 0o777 == 0o600
    file.write_bytes(f"\ufeff{key}\r\n".encode())
    assert host_key(ours) == key
    file.write_text("\n")  # a blank key would let in whoever sends none
    assert host_key(ours) not in ("", key)
    monkeypatch.setenv("GYOJI_HOST_KEY", "given")
    assert host_key(ours) == "given"
    for database in (ours, theirs):
        database.dispose()
