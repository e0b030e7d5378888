"""The server against the rules of what is around it: files, networks, poolers and the keyboard."""

import signal
import subprocess
import sys
from unittest.mock import MagicMock

from sqlalchemy import text

from gyoji.engine.runtime.scenarios import samples
from gyoji.table.storage.database import connect
from gyoji.web import server as web_server
from tests.support.server import KEY, Server, _http


def test_a_second_server_on_one_sqlite_file_is_refused(server):
    words = ["--lang", "en", "serve", "--port", "0", "--no-browser", "--db", str(server.db)]
    second = subprocess.run(
        [sys.executable, "-m", "gyoji", *words], capture_output=True, timeout=60
    )
    assert second.returncode == 2
    assert b"Another Gyoji is serving" in second.stderr


def test_a_wifi_link_names_the_default_routes_address(monkeypatch):
    probe, listener = MagicMock(), MagicMock()
    probe.return_value.__enter__.return_value.getsockname.return_value = ("10.0.0.7", 50000)
    listener.getsockname.return_value = ("0.0.0.0", 8765)
    monkeypatch.setattr(web_server.socket, "socket", probe)
    assert web_server.origins(listener) == ("http://127.0.0.1:8765", "http://10.0.0.7:8765")
    probe.return_value.__enter__.return_value.connect.side_effect = OSError("no route")
    assert web_server.origins(listener) == ("http://127.0.0.1:8765", "")


def test_no_statement_is_prepared_since_a_pooler_would_lose_it(postgres):
    engine = connect(postgres)
    with engine.connect() as connection:
        for number in range(20):
            connection.execute(
                text("SELECT count(*) FROM rooms WHERE id = :id"), {"id": str(number)}
            )
        assert connection.scalar(text("SELECT count(*) FROM pg_prepared_statements")) == 0
    engine.dispose()


def test_ctrl_c_during_a_simulation_prints_no_traceback(tmp_path, capfd):
    with Server(tmp_path / "rooms.sqlite") as server:
        asked = {"params": {"n": 10_000, "live": True}, "content": samples()["taiga"].read_bytes()}
        host = {"Authorization": f"Bearer {KEY}"}
        with _http.stream("POST", f"{server.origin}/api/simulate", headers=host, **asked) as reply:
            lines = reply.iter_lines()
            assert "done" in next(lines)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
    assert 'File "' not in capfd.readouterr().err
