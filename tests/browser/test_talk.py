"""The log and the chat box."""

import re

import pytest
from playwright.sync_api import expect

from gyoji.table.protocol import Line
from tests.browser.pictures import landscape
from tests.browser.seat import DESKTOP, PHONE
from tests.browser.staged import asking, choice, one

MARKUP = '<img src=x onerror="alert(1)"><b>太</b>&amp;'


@pytest.fixture
def pair(server, sit):
    made = server.create("sumo")
    return sit(made, "p1"), sit(made, "p2")


@pytest.mark.parametrize("key", [{"isComposing": True}, {"keyCode": 229}])
def test_enter_during_composition_sends_nothing_and_the_next_sends_once(stage, key):
    seat, room = stage()
    seat.box.fill("こんにちは")
    seat.box.dispatch_event("keydown", {"key": "Enter", **key})
    assert room.sent("say") == []
    seat.box.press("Enter")
    seat.box.press("Enter")
    assert [request["text"] for request in room.sent("say")] == ["こんにちは"]


def test_a_new_line_comes_into_view_unless_the_reader_has_scrolled_up(stage):
    seat, room = stage(lines=[Line("event", f"行{number}") for number in range(100)])
    room.update(lines=[Line("event", "新しい行")])
    expect(seat.log.get_by_text("新しい行")).to_be_in_viewport()
    seat.log.evaluate("log => log.scrollTop = 300")
    room.update(lines=[Line("event", "次の行")])
    expect(seat.log.get_by_text("次の行")).to_be_attached()
    expect(seat.log).to_have_js_property("scrollTop", 300)
    seat.button("↓ 新着").click()
    expect(seat.log.get_by_text("次の行")).to_be_in_viewport()


def test_earlier_lines_are_fetched_on_request(server, sit):
    made = server.create("sumo")
    talker = server.sit(made, "p2")
    for number in range(210):
        talker.send("say", text=f"発言{number}。")
    seat = sit(made, "p1")
    expect(seat.log).to_contain_text("発言209。")
    expect(seat.log).not_to_contain_text("発言0。")
    seat.button("以前のログを読む").click()
    expect(seat.log.locator(".say p:not(.who)")).to_have_text([f"発言{n}。" for n in range(210)])
    expect(seat.button("以前のログを読む")).to_be_hidden()


def test_a_long_note_is_read_from_its_start(stage):
    seat, room = stage()
    room.update(lines=[Line("note", "使い方\n" * 200)])
    expect(seat.log.locator(".note")).to_be_in_viewport(ratio=1)


def test_markup_stays_text(server, sit):
    scenario = f"""game = "sumo"
        title = '{MARKUP}'
        fighters = [{{ name = '{MARKUP}' }}, {{ name = "西" }}]"""
    seat = sit(server.http("POST", "/api/rooms", content=scenario.encode()).json(), "p1")
    seat.say(MARKUP)
    for place in ("h1", ".fighter h2", ".status", ".log .who", ".log .say p:not(.who)"):
        expect(seat.find(place).first).to_contain_text(MARKUP)
    expect(seat.find('img[src="x"]')).to_have_count(0)


def test_a_secret_roll_is_hidden_until_its_roller_reveals_it(pair):
    roller, other = pair
    roller.say("S2d6 毒を盛る")
    roller.say("振りました")
    expect(other.log).to_contain_text("振りました")
    assert "毒を盛る" not in other.page.content()
    roller.button("公開する").click()
    expect(other.log).to_contain_text("毒を盛る")


def test_tabs_and_whispers(server, sit):
    made = server.create("sumo")
    teller, hearer, onlooker = (sit(made, seat) for seat in ("p1", "p2", "spectator"))
    teller.page.get_by_label("宛先").select_option("p2")
    teller.say("内緒です")
    expect(hearer.log.locator(".private")).to_contain_text("内緒です")
    teller.page.get_by_label("宛先").select_option("")
    teller.button("雑談").click()
    teller.say("おなかすいた")
    onlooker.find(".tabs .unread").click()
    expect(onlooker.log).to_contain_text("おなかすいた")
    onlooker.button("メイン").click()
    expect(onlooker.log).not_to_contain_text("おなかすいた")
    assert "内緒です" not in onlooker.page.content()


def test_a_refused_line_stays_in_the_box(server, sit):
    seat = sit(server.create("sumo"), "p1")
    seat.say("9999999d6")
    expect(seat.page.get_by_role("alert")).to_contain_text(re.compile("1,?000"))
    expect(seat.box).to_have_value("9999999d6")


def test_a_command_is_completed_and_odds_are_charted(server, sit):
    seat = sit(server.create("sumo"), "p1")
    seat.box.fill("/od")
    expect(seat.page.get_by_role("option", name="/odds")).to_be_visible()
    seat.box.press("Tab")
    expect(seat.box).to_have_value("/odds")
    seat.say("/odds 2d6>=11")
    expect(seat.log.locator(".chart .marked")).to_have_text(["✓ 115.6%", "✓ 122.8%"])


def test_a_portrait_keeps_its_size_and_a_palette_line_is_sent(pair):
    seat, other = pair
    seat.button("チャットパレット").click()
    seat.button("パレット・色・立ち絵を編集").click()
    seat.find("dialog .file-slot input").set_input_files(landscape("me", size=(1440, 900)))
    expect(seat.find("dialog .file-slot img")).to_be_visible()
    seat.find("dialog textarea").fill("//力=4\nC({力}+1) 押し")
    seat.button("保存").click()
    seat.button("「C({力}+1) 押し」を送信").click()
    expect(other.log.locator(".result b")).to_have_text("5")
    face = other.log.locator(".face img")
    expect(face).to_have_js_property("naturalHeight", 160)
    face.evaluate("(face) => (face.src = face.src.replace('face=', 'small='))")
    expect(face).to_have_js_property("naturalWidth", 1280)


def test_a_rolls_outcome_stands_out_in_either_language(stage):
    seat, _ = stage(
        lines=[Line("event", "回避 ＞ 7 ＞成功"), Line("event", "Dodge >=5 > 7 > success")]
    )
    expect(seat.log.locator("b")).to_have_text(["成功", "success"])


def test_an_empty_palette_offers_plain_dice_and_leaves_a_phone_its_log(stage):
    long = asking(one("act", *(choice(f"{n}" + "長" * 20) for n in range(12))))
    seat, room = stage(PHONE, prompts=long)
    seat.button("チャット").tap()
    seat.button("チャットパレット").tap()
    assert seat.log.bounding_box()["height"] > 200
    seat.button("「2D6」を送信").click()
    assert [request["text"] for request in room.sent("say")] == ["2D6"]


def test_others_see_who_comes_and_goes(pair):
    leaver, other = pair
    presence = other.find('.presence [data-seat="p1"]')
    expect(presence).to_contain_text("接続中")
    leaver.page.close()
    expect(presence).to_contain_text("不在")


def test_the_gm_keeps_their_speaker_when_hidden_namesakes_exchange_ids(server, sit):
    made = server.create("taiga-ambush")
    desk = server.sit(made, "gm")
    *_, boss = desk.state["seats"][0]["fighters"]
    desk.send("control", key="clone", values={"who": boss})
    desk.send("control", key="set_value", values={"what": f"{boss}.name", "value": "真の黒幕"})
    minion = desk.state["seats"][0]["fighters"][-1]
    gm, player = sit(made, "gm"), sit(made, "p1")
    gm.find(".speaking select").first.select_option(minion)
    desk.send("control", key="reveal", values={"who": minion})
    expect(gm.find(".speaking select").first).to_have_value(boss)
    gm.say("止まれ")
    expect(player.log).to_contain_text("止まれ")
    expect(player.log).not_to_contain_text("真の黒幕")


def test_a_whisper_stays_one_after_a_reload_and_after_its_seat_is_gone(server, sit):
    made = server.create("sumo")
    other_tab = server.sit(made, "gm")
    other_tab.send("control", key="add", values={"sheet": 'name = "遅刻"'})
    gm, player = sit(made, "gm", PHONE), sit(made, "p1")
    gm.button("チャット").tap()
    hearer = gm.page.get_by_label("宛先")
    hearer.select_option(label="遅刻へ秘話")
    gm.page.reload()
    gm.button("チャット").tap()
    expect(hearer.locator(":checked")).to_have_text("遅刻へ秘話")
    other_tab.send("control", key="undo")
    expect(hearer.locator(":checked")).to_contain_text("席なし")
    gm.box.fill("内緒の話")
    gm.box.press("Enter")
    expect(gm.box).to_have_value("内緒の話")
    hearer.select_option("")
    gm.box.fill("皆さんへ")
    gm.box.press("Enter")
    expect(player.log).to_contain_text("皆さんへ")
    expect(player.log).not_to_contain_text("内緒")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_gms_table_has_a_button_and_a_final_control_asks_first(server, sit, size):
    made = server.create("shinobigami")
    server.sit(made, "gm").send("say", text="/表 天気表\n1D1\n1:花曇り")
    palette = "◆判定◆\nSG>=5【刀術】\n//矢=3"
    server.sit(made, "p1").send("dress", speaker="f1", voice={"palette": palette})
    seat, other = sit(made, "p1", size), sit(made, "p2")
    if size is PHONE:
        seat.button("チャット").tap()
    seat.button("チャットパレット").click()
    expect(seat.find(".palette h3")).to_have_text(["判定", "オリジナル表"])
    seat.button("「天気表」を送信").click()
    expect(other.log.locator(".result b")).to_have_text("花曇り")
    seat.box.fill("/脱落")
    seat.box.press("Enter")
    expect(seat.log).to_contain_text("取り消せない")
    expect(other.log).not_to_contain_text("脱落")
    seat.button("実行する").click()
    expect(other.log).to_contain_text("脱落")
