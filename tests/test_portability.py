"""The commands, as real processes, where the locale is not UTF-8."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server

ROOT = Path(__file__).parents[1]
C_LOCALE = {
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
    # Warns wherever a file is opened in the locale's encoding, which Japanese Windows would garble.
    "PYTHONWARNDEFAULTENCODING": "1",
}


@pytest.fixture
def gyoji(tmp_path):
    def run(*words, typing="", status=0):
        ran = subprocess.run(
            [sys.executable, "-m", "gyoji", "--lang", "ja", *words],
            input=typing,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | C_LOCALE,
        )
        assert ran.returncode == status, ran.stderr
        assert "EncodingWarning" not in ran.stderr
        return ran.stderr if status else ran.stdout

    return run


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("roll ２ｄ６＋１＞＝７ 攻撃 --dice 3,3", "7 ＞ 成功"),
        ("odds ２ｄ６", "期待値"),
        ("check 密書.toml", "密書.toml"),
        ("convert 密書.toml --to ccfolia", "朱音"),
        ("play 密書.toml --auto --seed 1", "プロット公開"),
        ("simulate 密書.toml -n 4 --jobs 2 --html 結果.html", "朱音"),
        ("advise shinobigami-duel", "プロット"),
        ("garage machinewalker-garage", "赤兎"),
    ],
)
def test_a_command_takes_and_prints_japanese(gyoji, tmp_path, command, shown):
    if "密書" in command:
        (tmp_path / "密書.toml").write_text(gyoji("samples", "shinobigami"), "utf-8")
    assert shown in gyoji(*command.split())


def test_a_japanese_line_can_be_typed(gyoji):
    played = gyoji("play", "shinobigami-duel", "--seed", "1", typing="６\n５\nquit\n")
    assert "プロット公開" in played


def test_a_refusal_names_a_japanese_file_or_one_that_is_not_text(gyoji):
    assert "ない.toml" in gyoji("check", "ない.toml", status=2)
    assert "?.toml" in gyoji("check", "\udcff.toml", status=2)


def test_a_table_is_served_saved_and_backed_up(gyoji, tmp_path, monkeypatch, capfd):
    for name, value in C_LOCALE.items():
        monkeypatch.setenv(name, value)
    with Server(tmp_path / "卓/部屋.sqlite") as server:
        made = server.create("shinobigami")
        server.sit(made, "p1").send("say", text="𠮷野家で待つ")
        log = server.http("GET", f"/api/rooms/{made['room']}/log", made["tokens"]["gm"])
        assert "𠮷野家で待つ" in log.text
        gyoji("backup", "控え.sqlite", "--db", "卓/部屋.sqlite")
    assert "廃寺の密書" in gyoji("rooms", "--db", "控え.sqlite")
    assert "EncodingWarning" not in capfd.readouterr().err


def test_the_launcher_is_ascii_with_the_line_ends_that_cmd_needs():
    script = (ROOT / "start-gyoji.bat").read_bytes()
    assert script.isascii()
    assert script.startswith(b"@echo off\r\n")
    assert script.count(b"\n") == script.count(b"\r\n")
