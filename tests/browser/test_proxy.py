"""Play through a real nginx, configured as docs/hosting.md says but for its ports and paths."""

import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import require
from tests.browser.seat import PHONE
from tests.support.server import KEY

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"
CERTIFY = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"


def configuration(port, upstream, folder):
    site = re.search(r"```nginx\n(.+?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    for theirs, ours in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8765", f"127.0.0.1:{upstream}"),
        ("/etc/ssl/gyoji", str(folder)),
    ]:
        assert theirs in site
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    process = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    return f"{process} http {{ access_log off; {scratch}\n{site}}}"


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxy(server, tmp_path):
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    nginx = require(shutil.which("nginx", path=path), "nginx is not installed")
    openssl = require(shutil.which("openssl"), "openssl is not installed")
    subprocess.run([openssl, *CERTIFY.split()], cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(configuration(port, server.port, tmp_path), "utf-8")
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf"]) as process:
        try:
            while not listening(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.05)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()


def test_a_table_is_made_joined_played_and_saved_through_nginx(proxy, visit):
    gm = visit(f"{proxy}/#key={KEY}", ignore_https_errors=True)
    gm.find('[data-sample="sumo"]').get_by_role("button", name="卓を立てる").click()
    gm.button("招待").click()
    boxes = [gm.find(f'.invites [data-seat="{seat}"] input') for seat in ("p1", "p2", "p3")]
    links = [box.input_value() for box in boxes]
    assert all(link.startswith(f"{proxy}/room/") for link in links)
    gm.page.keyboard.press("Escape")

    table = [gm, *(visit(link, PHONE, ignore_https_errors=True) for link in links)]
    for seat in table:
        seat.answer(seat.choices.first.click)
    for seat in table:
        expect(seat.log.get_by_text("の押し")).to_have_count(4)

    gm.button("設定").click()
    with gm.page.expect_download() as download:
        gm.button("テキストで保存").click()
    assert Path(download.value.path()).read_text("utf-8").count("の押し") == 4

    # Gyoji's own refusal, not nginx's 413.
    host = {"Authorization": f"Bearer {KEY}"}
    large = gm.page.request.post(f"{proxy}/api/rooms", data=b" " * (10 << 20), headers=host)
    assert (large.status, "1 MiB" in large.json()["text"]) == (400, True)
