"""From the first page to the end of a fight."""

import re
import time
from functools import partial
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect

from tests.support.seeded import SeededServer


def sample(lobby, name, how):
    lobby.find(f'[data-sample="{name}"]').get_by_role("button", name=how).click()


def invite_link(gm, seat):
    return gm.find(f'.invites [data-seat="{seat}"] input').input_value()


def plot(player, number):
    expect(player.prompt).to_contain_text("プロット")
    player.answer(player.find(".track").get_by_role("button", name=str(number)).click)


def type_roll(gm, faces):
    gm.button("操作").press("Enter")
    gm.find('[data-control="next_roll"]').click()
    gm.find("dialog form input").fill(faces)
    gm.button("実行").click()
    expect(gm.find("dialog")).to_have_count(0)


def play_out(gm, players):
    """Passes on every reaction and takes the first of anything else. Gives what was asked."""
    asked, turns, limit = [], cycle(players), time.monotonic() + 60
    while not gm.find(".dock.over").count():
        assert time.monotonic() < limit, f"the fight does not end after {asked}"
        if (seat := next(turns)).prompt_id():
            asked.append(seat.prompt.inner_text())
            passing = seat.button("パス")
            seat.answer(
                partial((passing if passing.count() else seat.choices.first).press, "Enter")
            )
    return asked


def test_a_gm_and_two_players_fight_to_the_spoils_through_a_server_kill(visit, tmp_path):
    with SeededServer(tmp_path / "rooms.sqlite") as server:
        gm = visit(server.link)
        sample(gm, "shinobigami-duel", "卓を立てる")
        gm.stop_countdowns()
        gm.button("招待").click()
        first, second = players = [visit(invite_link(gm, seat)) for seat in ("p1", "p2")]
        gm.page.keyboard.press("Escape")
        expect(gm.find(".presence .online")).to_have_count(3)

        plot(first, 3)
        server.kill()
        for seat in (gm, *players):
            expect(seat.find(".offline")).to_contain_text("接続が切れました")
        server.start()
        for seat in (gm, *players):
            expect(seat.find(".offline")).to_be_empty()
        expect(first.find('.prompt [aria-pressed="true"]')).to_have_text(re.compile("^3"))
        for seat in (gm, second):
            expect(seat.find(".slot .piece")).to_have_count(0)
        plot(second, 4)
        expect(gm.find(".slot").nth(3)).to_contain_text("疾風")
        expect(gm.find(".slot").nth(4)).to_contain_text("氷雨")

        type_roll(gm, "5,5")
        second.answer(second.find(".choice", has_text="接近戦攻撃").click)
        expect(first.prompt).to_contain_text("回避")
        type_roll(gm, "1,2")
        first.answer(first.choices.first.click)
        assert "戦果" in play_out(gm, players)[-1]
        for seat in (gm, *players):
            expect(seat.status).to_contain_text("氷雨 の勝利")


def test_a_newcomer_has_moved_against_bots_by_the_third_click(server, visit):
    player = visit(server.link)
    sample(player, "shinobigami", "ひとりで遊ぶ")
    expect(player.status).to_contain_text("あなたの番です")
    player.answer(player.choices.first.click)
    expect(player.find(".fighter", has_text="ボット")).to_have_count(3)


def test_the_host_key_leaves_the_address_bar_and_the_lobby_needs_it(server, visit):
    host = visit(server.link)
    expect(host.find(".game").first).to_be_visible()
    assert host.page.url == f"{server.origin}/"
    expect(visit(host.page.url).find("main")).to_contain_text("招待リンクを開いてください")


def test_a_broken_scenario_is_explained_and_its_correction_opens(server, visit):
    host = visit(server.link)

    def upload(text):
        with host.page.expect_file_chooser() as chooser:
            host.find(".game.own").get_by_role("button", name="卓を立てる").press("Enter")
        chooser.value.set_files({"name": "a.toml", "mimeType": "", "buffer": text.encode()})

    upload('game = "sumo"\nfighters = [{ name = "東", slat = true }, { name = "西" }]')
    expect(host.find("dialog")).to_contain_text("slat")
    host.page.keyboard.press("Escape")
    upload('game = "sumo"\nfighters = [{ name = "東", salt = true }, { name = "西" }]')
    expect(host.find(".fighter h2")).to_have_text(["東", "西"])


def test_a_room_is_resumed_and_deleted_from_the_lobby(server, visit):
    host = visit(server.link)
    sample(host, "sumo", "卓を立てる")
    expect(host.status).to_be_visible()
    link = host.page.url
    host.page.get_by_role("link", name="ロビーへ").click()
    row = host.find(".rooms li", has=host.page.get_by_role("link", name="つづける"))
    assert link.endswith(row.get_by_role("link").get_attribute("href"))
    row.get_by_role("button", name="卓を削除する").click()
    host.find("dialog .danger").click()
    expect(row).to_have_count(0)
    expect(visit(link).find("h1")).to_contain_text("このリンクは使えません")


def test_an_invite_is_copied_drawn_readdressed_and_reissued(server, visit):
    gm = visit(server.link, permissions=["clipboard-read"])
    sample(gm, "sumo", "卓を立てる")
    gm.button("招待リンクを配る").click()
    expect(gm.find("dialog")).to_contain_text("--host 0.0.0.0")
    row, old = gm.find('.invites [data-seat="p1"]'), invite_link(gm, "p1")
    row.get_by_role("button", name="コピー").click()
    assert gm.page.evaluate("navigator.clipboard.readText()") == old
    row.get_by_role("button", name="QR").click()
    expect(row.locator("img")).not_to_have_js_property("naturalWidth", 0)

    player = visit(old)
    expect(player.prompt).to_be_visible()
    row.get_by_role("button", name="再発行").click()
    gm.find("dialog .danger").click()
    expect(player.find("h1")).to_contain_text("このリンクは使えません")
    expect(row.locator("input")).not_to_have_value(old)
    expect(visit(invite_link(gm, "p1")).prompt).to_be_visible()

    gm.page.get_by_label("友だちが開くアドレス").fill(" ｔａｂｌｅ.example/ ")
    assert invite_link(gm, "p1").startswith("https://table.example/room/")


def test_the_gm_sets_a_value_undoes_it_and_saves_the_log(server, sit):
    gm = sit(server.create("sumo"))
    footing = gm.find(".fighter", has_text="西").locator(".gauge b")
    gm.button("操作").click()
    gm.find('[data-control="set_value"]').click()
    gm.page.get_by_role("searchbox").fill("西 土俵際")
    gm.find("dialog .choice:visible").click()
    gm.page.get_by_role("textbox", name="新しい値").fill("１")
    gm.button("実行").click()
    expect(footing).to_contain_text("1/2")
    gm.undo().click()
    expect(footing).to_contain_text("2/2")
    expect(gm.log.locator("s").last).to_contain_text("土俵際まで")

    gm.button("設定").click()
    with gm.page.expect_download() as download:
        gm.button("テキストで保存").click()
    assert "GMがひとつ戻しました" in Path(download.value.path()).read_text("utf-8")


def test_the_gm_finds_a_control_and_works_from_a_fighters_card(server, sit):
    gm = sit(server.create("shinen"))
    gm.button("操作").click()
    expect(gm.find("[data-control]").last).to_be_in_viewport()
    gm.page.get_by_label("操作を探す").fill("ﾀﾞﾒｰｼﾞ")
    expect(gm.find("[data-control]:visible")).to_have_text(["ダメージ", "直接ダメージ"])
    gm.page.keyboard.press("Escape")

    card = gm.find(".fighter", has=gm.button("トビアの操作"))
    life = card.locator(".gauge", has_text="生命力")
    life.click()
    expect(gm.page.get_by_role("textbox", name="新しい値")).to_be_focused()
    gm.page.keyboard.type("7\n")
    expect(life).to_contain_text("7/26")

    gm.button("トビアの操作").click()
    gm.button("ボットに任せる").click()
    gm.button("実行").click()
    expect(card).to_contain_text("ボット")


def test_a_player_adjusts_their_own_gauge_and_no_other(server, sit):
    player = sit(server.create("exorcist"), "p1")
    expect(player.find(".fighter:has(button.gauge)")).to_have_count(1)
    health = player.find("button.gauge", has_text="体力")
    health.click()
    expect(player.find("dialog .stepper input")).to_be_focused()
    player.page.keyboard.type("-2\n")
    expect(health).to_contain_text("3/5")


def test_language_and_theme_are_kept(server, sit):
    player = sit(server.create("sumo"), "p1")
    player.button("設定").click()
    player.page.get_by_label("配色").select_option("dark")
    player.page.get_by_label("言語").select_option("en")
    expect(player.prompt).to_contain_text("Pick a card")
    expect(player.page).to_have_title(re.compile("Your turn"))
    expect(player.find("html")).to_have_css("color-scheme", "dark")
