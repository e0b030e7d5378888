"""What a host does on Windows: the commands, a room, workers, a backup, Ctrl+C and the launcher."""

import json
import os
import signal
import socket
import struct
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

GYOJI = [sys.executable, "-m", "gyoji", "--lang", "ja"]
SERVE = [*GYOJI, "serve", "--port", "0", "--db", "卓.sqlite", "--no-browser"]
fetch = build_opener(ProxyHandler({})).open


def gyoji(*words):
    ran = subprocess.run([*GYOJI, *words], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def commands():
    assert "7 ＞ 成功" in gyoji("roll", "２ｄ６＋１＞＝７", "--dice", "3,3")
    Path("密書.toml").write_text(gyoji("samples", "shinobigami-duel"), "utf-8")
    assert "プロット公開" in gyoji("play", "密書.toml", "--auto", "--seed", "1")
    assert "%" in gyoji("simulate", "shinen", "-n", "4", "--jobs", "2")


def reset_while_connecting(port):
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))


def play(origin, key):
    host = {"Authorization": f"Bearer {key}"}
    made = json.load(fetch(Request(f"{origin}/api/rooms?sample=shinobigami", b"", host)))
    with connect(f"ws{origin[4:]}/ws/{made['room']}", proxy=None, max_size=None) as seat:
        seat.send(json.dumps({"type": "hello", "token": made["tokens"]["p1"]}))
        seat.send(json.dumps({"type": "say", "id": "1", "text": "/odds 2d6>=7"}))  # in a worker
        while "58.3" not in seat.recv(120):
            pass


def serving():
    pipes = {"stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(SERVE, **pipes) as server:
        try:
            link = next(line for line in server.stdout if "#key=" in line)
            origin, key = link.strip().split("/#key=")
            reset_while_connecting(int(origin.rpartition(":")[2]))
            play(origin, key)
            assert subprocess.run(SERVE, **pipes).returncode == 2
            gyoji("backup", "控え.sqlite", "--db", "卓.sqlite")
        finally:
            server.kill()
    assert "shinobigami" in gyoji("rooms", "--db", "控え.sqlite")


def interrupted():
    """Ctrl+C stops the server quietly. Wine has no console here, so it raises the signal itself."""
    program = "import signal, threading, webbrowser; from gyoji.cli import main; "
    program += f"webbrowser.open = lambda _: signal.raise_signal({signal.SIGINT.value}); main()"
    words = [sys.executable, "-c", program, "serve", "--port", "0", "--db", "卓.sqlite"]
    ran = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120)
    assert (ran.returncode, ran.stderr) == (0, "")


def launcher():
    """Double-click with no uv. Wine answers no question, so uv is installed and Wi-Fi kept out."""
    tools = Path("stand-ins").resolve()
    tools.mkdir()
    (tools / "uv.txt").write_text("@echo uv %*\r\n")
    (tools / "winget.bat").write_text(f'@copy "{tools}\\uv.txt" "{tools}\\uv.bat" >nul\r\n')
    path = {"PATH": f"{tools};{os.environ['PATH']}"}
    words = ["cmd", "/c", str(Path("gyoji-folder/start-gyoji.bat").resolve())]
    ran = subprocess.run(words, input=b"", capture_output=True, env=os.environ | path, timeout=60)
    assert b"uv run --no-dev gyoji serve --host 127.0.0.1" in ran.stdout, ran


for check in (commands, serving, interrupted, launcher):
    check()
    print(f"Under wine: {check.__name__} passed.", flush=True)
