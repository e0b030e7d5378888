"""The lobby of a server that several GMs share."""

import re
import sqlite3
import time
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.support.seeded import SeededServer
from tests.support.tunnel import StandIn


def test_the_host_gives_a_gm_a_key_and_takes_it_away(server, visit):
    server.create("sumo")
    host = visit(server.link).page
    host.get_by_text("ほかのGMとこのサーバーを使う").click()
    host.get_by_label("GMの名前").fill("<b>佐藤")
    host.get_by_role("button", name="GMを追加").click()
    link = host.get_by_role("textbox", name="GM用のリンク").input_value()
    host.keyboard.press("Escape")

    gm = visit(link, PHONE).page
    expect(gm.locator(".allowance")).to_contain_text("<b>佐藤 卓 0/20")
    expect(gm.locator(".rooms, .gms")).to_have_count(0)

    host.get_by_role("button", name="GMを削除").click()
    host.get_by_role("dialog").get_by_role("button", name="GMを削除").click()
    expect(host.locator("[data-gm]")).to_have_count(0)
    gm.reload()
    expect(gm.locator(".notice")).to_contain_text("鍵が違います")


def test_a_new_gms_link_names_the_tunnel(visit, tmp_path):
    program = StandIn(tmp_path).install()
    program.tell("ready")
    with SeededServer(tmp_path / "rooms.sqlite", "--share", cloudflared=program.program) as server:
        assert any("stand-in-1.example" in line for line in server.process.stdout)
        host = visit(server.link)
        host.page.get_by_text("ほかのGMとこのサーバーを使う").click()
        host.page.get_by_label("GMの名前").fill("槇島")
        host.button("GMを追加").click()
        link = host.page.get_by_role("textbox", name="GM用のリンク")
        expect(link).to_have_value(re.compile(r"^https://stand-in-1\.example/#key=."))
        expect(host.button("コピー")).to_be_visible()


def test_a_guest_starts_with_one_click_and_can_save_a_room_that_will_expire(visit, tmp_path):
    with SeededServer(tmp_path / "rooms.sqlite", "--open") as server:
        guest = visit(server.origin, PHONE).page
        guest.get_by_role("button", name="GMとして始める").click()
        expect(guest.locator("dialog[open] input")).to_have_value(re.compile("/#key=."))
        guest.keyboard.press("Escape")
        guest.locator("[data-sample=sumo]").get_by_role("button", name="卓を立てる").click()
        guest.wait_for_url("**/room/**")
        with closing(sqlite3.connect(server.db)) as db, db:
            db.execute("UPDATE rooms SET warned = ?", [time.time() + 60])
        guest.goto(server.origin)
        expect(guest.locator(".rooms .notice")).to_contain_text("削除されます")
        with guest.expect_download() as saving:
            guest.get_by_role("button", name="ログを保存").click()
        assert saving.value.suggested_filename.endswith(".html")
