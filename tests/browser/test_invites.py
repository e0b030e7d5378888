"""Getting friends in: the tunnel's button, and one link for the table."""

import re

from playwright.sync_api import expect

from tests.browser.seeded import SeededServer
from tests.browser.test_evening import sample
from tests.support.tunnel import StandIn


def test_the_host_shares_with_one_button_and_is_told_when_the_tunnel_dies(visit, tmp_path):
    program = StandIn(tmp_path)
    with SeededServer(tmp_path / "db", cloudflared=program.program) as server:
        gm = visit(server.link)
        sample(gm, "sumo", "卓を立てる")
        gm.button("招待").click()
        gm.button("インターネットに公開する").press("Enter")
        expect(gm.page.get_by_label("インストールのコマンド")).to_have_value(
            re.compile("cloudflared")
        )

        program.install()
        gm.button("インターネットに公開する").press("Enter")
        expect(gm.find(".tunnel")).to_contain_text("つないでいます")
        program.tell("ready")
        expect(gm.find(".tunnel")).to_contain_text("公開中")
        links = gm.find("dialog input").evaluate_all("boxes => boxes.map(box => box.value)")
        assert {link.split("/")[2] for link in links} == {"stand-in-1.example"}

        other = visit(gm.page.url)  # the GM's seat, but not the host's key
        other.button("招待").click()
        expect(other.find(".invites")).to_be_visible()
        expect(other.find(".tunnel")).to_have_count(0)

        gm.page.keyboard.press("Escape")
        program.tell("fail")
        expect(gm.find("dialog")).to_contain_text("cloudflared が止まりました")
