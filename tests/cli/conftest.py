import io
import sys
from typing import NamedTuple

import pytest

from gyoji.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def gyoji(monkeypatch, capsys):
    def run(*arguments, typing="", terminal=False):
        monkeypatch.setenv("LC_ALL", "C")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setenv("TTY_COMPATIBLE", "1" if terminal else "0")
        monkeypatch.setattr(sys, "argv", ["gyoji", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", (Keyboard if terminal else io.StringIO)(typing))
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code, *capsys.readouterr())

    return run
