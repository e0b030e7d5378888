"""Getting friends in: the tunnel's button, and one link for the table."""

import re

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_evening import sample
from tests.support.seeded import SeededServer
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


def knock(visit, link, name, screen=PHONE):
    friend = visit(link, screen)
    friend.page.get_by_label("あなたの名前").fill(name)
    friend.button("入室を頼む").click()
    expect(friend.find(".number")).to_contain_text("受付番号")
    return friend


def test_friends_come_in_by_one_link_and_a_bot_keeps_an_empty_seat(server, sit, visit):
    gm = sit(server.create("sumo"))
    gm.button("招待").click()
    link = gm.find(".door input").input_value()
    row = gm.find('.invites [data-seat="p1"]')
    row.get_by_role("button", name="ボットに任せる").click()
    expect(row.get_by_role("button", name="人に戻す")).to_be_visible()
    gm.page.keyboard.press("Escape")

    friend = knock(visit, link, "<i>あおい")
    expect(gm.find(".knock")).to_contain_text(friend.find(".number").inner_text())
    expect(gm.find(".knock")).to_contain_text("<i>あおいさんが待っています")
    gm.button("東の席へ").click()
    expect(friend.log.first).to_contain_text("<i>あおいさんが「東」の席に着きました")
    expect(gm.find(".knock")).to_have_count(0)
    expect(gm.find(".fighter", has_text="ボット")).to_have_count(0)
    friend.page.goto(link)  # this browser needs no second welcome
    expect(friend.status).to_be_visible()

    again = knock(visit, link, "<i>あおい")
    gm.button("断る").press("Enter")
    expect(again.find(".notice")).to_contain_text("入室できませんでした")
    again.button("入室を頼む").press("Enter")
    gm.find(".knock .primary").press("Enter")
    gm.find("dialog .danger").click()  # their old phone is still connected
    expect(again.status).to_be_visible()
    expect(friend.find("h1")).to_contain_text("このリンクは使えません")


def test_entering_as_gm_asks_before_it_disconnects_a_live_gm(server, sit, visit):
    gm, host = sit(server.create("sumo")), visit(server.link)
    enter = host.find(".rooms li").first.get_by_role("button", name="GMとして入る")
    enter.press("Enter")
    host.button("やめる").click()
    gm.say("まだいる")
    expect(gm.log).to_contain_text("まだいる")
    enter.press("Enter")
    host.find("dialog .danger").click()
    expect(host.status).to_be_visible()
    expect(gm.find("h1")).to_contain_text("このリンクは使えません")
