"""The stage, as the GM sets it with files and a player sees and hears it."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.pictures import figure, hum, landscape
from tests.browser.seat import DESKTOP, PHONE, middle
from tests.browser.test_access import serious_violations
from tests.browser.test_prepare import at, enter, prepare  # noqa: F401
from tests.browser.test_story import choose, submit
from tests.engine.story.test_story import EVENING
from tests.support.prepare import open_room
from tests.table.stage.test_stage import bare

SCREENS = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
HAND_OVER = """(target, [kind, name, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], name));
  const made = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  target.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, made));
}"""
# Playwright's own calls count as a touch, so the browser's refusal has to be played.
REFUSE_UNTIL_TOUCHED = """{
  const play = HTMLMediaElement.prototype.play;
  let touched = false;
  addEventListener("pointerdown", () => (touched = true), true);
  HTMLMediaElement.prototype.play = function () {
    return touched ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
  };
}"""


def hand_over(target, kind, file):
    """Drops or pastes a file."""
    target.evaluate(HAND_OVER, [kind, file["name"], list(file["buffer"])])


def stored(server, file):
    return server.http("POST", "/api/files", content=file["buffer"]).json()["key"]


def shows(target, key):
    expect(target).to_have_attribute("src", re.compile(key))


@pytest.fixture
def evening(server):
    def open_with(stage, *scenes):
        data = tomllib.loads(EVENING) | {"stage": stage}
        for scene, scenery in zip(data["scenes"], scenes, strict=False):
            scene["stage"] = scenery
        return open_room(server, data, "sumo")

    return open_with


@SCREENS
def test_one_click_changes_picture_music_and_text_and_undo_takes_it_back(
    server, sit, evening, screen
):
    dusk, night, rain = (
        stored(server, f) for f in (landscape("a"), landscape("b", "navy"), hum("c"))
    )
    made = evening({}, {"picture": dusk}, {"picture": night, "music": rain})
    gm = sit(made, "gm")
    player = sit(
        made, "p1", screen, prepare=lambda page: page.add_init_script(REFUSE_UNTIL_TOUCHED)
    )
    picture, music = player.find(".stage-pictures img").last, player.find(f'audio[src*="{rain}"]')
    shows(picture, dusk)
    expect(player.find(".message-window p")).to_have_text("雨が降っている")
    choose(gm, "次のシーンへ")
    shows(picture, night)
    expect(player.find(".message-window")).not_to_contain_text("雨が降っている")
    player.tap(player.button("タップして音を出す"))
    expect(music).to_have_js_property("paused", False)
    expect(player.button("タップして音を出す")).to_be_hidden()
    server.sit(made, "gm").send("control", key="undo")
    shows(picture, dusk)
    expect(music).to_have_js_property("paused", True)


@SCREENS
def test_a_portrait_stands_at_full_size_and_a_tag_changes_its_face(sit, evening, screen, axe):
    made = evening({})
    player, other = sit(made, "p1"), sit(made, "p2", screen)
    player.button("チャットパレット").click()
    player.button("パレット・色・立ち絵を編集").click()
    hand_over(player.find("dialog .file-picker").first, "paste", figure("素顔"))
    expect(player.find("dialog .file-slot img")).to_have_count(1)
    hand_over(player.find("dialog .file-picker").last, "drop", figure("怒り", "red"))
    expect(player.find("dialog .faces input[maxlength]")).to_have_value("怒り")
    submit(player, "保存")
    player.say("参る")
    standing = other.find(".figure")
    expect(standing).to_have_js_property("naturalHeight", 1200)
    assert (
        standing.bounding_box()["height"]
        > 0.9 * other.find(".stage-boards").bounding_box()["height"]
    )
    calm = standing.get_attribute("src")
    player.say("許さん@怒り")
    expect(other.find(".message-window p")).to_have_text("許さん")
    expect(standing).not_to_have_attribute("src", calm)
    assert serious_violations(other, axe) == []


def test_the_gm_drops_a_panel_face_down_then_drags_sizes_locks_and_turns_it(sit, evening):
    made = evening({})
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    hand_over(gm.find(".stage"), "drop", landscape("地図", size=(320, 180)))
    submit(gm, "伏せて置く")
    own, theirs = gm.find(".stage-panel"), player.find(".stage-panel")
    expect(player.find(".stage-panel.face-down")).to_be_visible()
    expect(theirs.locator("img")).to_have_count(0)
    stage = gm.find(".stage-boards").bounding_box()

    def drag(what, share):
        x, y = middle(what)
        gm.page.mouse.move(x, y)
        gm.page.mouse.down()
        gm.page.mouse.move(x + share * stage["width"], y, steps=3)
        gm.page.mouse.up()

    drag(own, -0.2)
    expect(player.find('.stage-panel[style*="left: 5%"]')).to_be_visible()
    drag(own.locator(".grip"), -0.1)
    expect(player.find('.stage-panel[style*="width: 40%; height: 40%"]')).to_be_visible()
    gm.pause()
    gm.button("固定").click()
    expect(gm.button("固定を解く")).to_be_visible()
    drag(own, 0.3)
    own.click()
    gm.pause()
    gm.button("表にする").click()
    expect(player.find('.stage-panel[style*="left: 5%"] img')).to_be_visible()
    player.tap(theirs)
    expect(player.find("dialog img")).to_have_js_property("naturalWidth", 320)


def test_the_gm_makes_a_cut_in_and_a_speaker_with_no_sheet(sit, evening):
    made = evening({})
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    hand_over(gm.box, "paste", figure("見得"))
    submit(gm, "カットインに登録")
    gm.pause()
    gm.button("演出").click()
    submit(gm, "見得")
    expect(player.find(".cut-in img")).to_have_js_property("naturalHeight", 1200)
    gm.pause()
    gm.button("演出").click()
    gm.button("見得を編集").click()
    gm.page.get_by_label("どのプレイヤーの発言でも流す").check()
    gm.button("保存").click()
    expect(gm.find("dialog")).to_have_count(1)
    gm.find("dialog .adder input").fill("女将")
    gm.pause()
    gm.button("立ち絵を決める…").click()
    hand_over(gm.find(".looks .file-picker").first, "drop", figure("女将"))
    expect(gm.find(".looks img")).to_be_visible()
    gm.button("保存").click()
    expect(gm.find("dialog")).to_have_count(1)
    expect(gm.button("女将")).to_be_visible()
    gm.page.keyboard.press("Escape")
    gm.find(".speaking select").first.select_option(label="女将")
    gm.say("おいでやす")
    expect(player.find(".name-plate")).to_have_text("女将")
    expect(player.find(".figure")).to_be_visible()


def test_a_scenes_music_can_be_stopped_and_played_again(server, sit, evening):
    rain = stored(server, hum("雨"))
    gm = sit(evening({}, {"music": rain}), "gm")
    gm.button("演出").click()
    gm.pause()
    gm.button("BGMを止める").click()
    expect(gm.button("BGMを止める")).to_be_hidden()
    gm.pause()
    gm.button("シーンのBGM").click()
    expect(gm.button("シーンのBGM")).to_have_attribute("aria-pressed", "true")
    expect(gm.find(f'audio[src*="{rain}"]').last).to_have_js_property("paused", False)


def test_two_who_edit_the_note_at_once_lose_nothing(sit, evening):
    made = evening({"note": "鍵"})
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    for seat, text in ((gm, "鍵は井戸"), (player, "鍵と縄")):
        seat.pause()
        seat.button("メモを書き換える").click()
        seat.find("dialog textarea").fill(text)
    submit(gm, "保存")
    player.pause()
    player.button("保存").click()
    expect(player.find("dialog .notice")).to_have_text("鍵は井戸")
    expect(player.find("dialog textarea")).to_have_value("鍵と縄")


def test_in_a_fight_pictures_lie_behind_and_under_the_map_and_tokens_wear_portraits(server, sit):
    data, key = bare("exorcist"), stored(server, landscape("駅"))
    speakers = [{"who": data["fighters"][0]["name"], "portrait": stored(server, figure("a"))}]
    data["stage"] = {"picture": key, "map_picture": key, "speakers": speakers}
    player = sit(open_room(server, data, "exorcist"), "p1")
    expect(player.find(f'.map > image[href*="{key}"]')).to_be_visible()
    expect(player.find(".token image")).to_have_count(1)
    assert key in player.find(".centre").evaluate("node => getComputedStyle(node).backgroundImage")
    expect(player.find(".stage")).to_be_hidden()


@SCREENS
def test_a_players_drama_scene_has_the_stage_with_the_skill_grid_one_click_away(
    server, sit, screen
):
    made = open_room(server, bare("shinobigami-evening"), "shinobigami")
    gm, player = sit(made, "gm"), sit(made, "p1", screen)
    choose(gm, "第1サイクルを始める")
    expect(player.find(".banner")).to_contain_text("メインフェイズ")
    expect(player.find(".stage")).to_be_visible()
    grid = player.find(".reference table").first
    expect(grid).to_be_hidden()
    player.tap(player.find(".tables-fold > summary"))
    expect(grid).to_be_visible()


def test_files_dropped_into_the_form_reach_the_room(prepare):  # noqa: F811
    host = prepare("taiga", "scenario")
    host.button("PC").click()
    at(host, "fighters[1].name").locator("input").fill("旅人")
    hand_over(host.find(".looks .file-picker").first, "drop", figure("旅人"))
    expect(host.find(".looks img")).to_be_visible()
    host.button("シーンを追加").click()
    slot = at(host, "scenes[1].stage.picture").locator(".file-picker")
    hand_over(slot, "drop", hum("雨"))
    expect(host.find(".toast")).to_contain_text("ここには画像を")
    hand_over(slot, "drop", landscape("峠", size=(320, 180)))
    expect(slot.locator("img")).to_be_visible()
    at(host, "scenes[1].stage+").locator("summary").click()
    host.button("パネルを追加").click()
    slot = at(host, "scenes[1].stage.panels[1].picture").locator(".file-picker")
    hand_over(slot, "drop", figure("掛け軸"))
    expect(slot.locator("img")).to_be_visible()
    host.button("ハンドアウトを追加").click()
    enter(host, **{"handouts[1].name": "手紙"})
    secrets = at(host, "handouts[1].secrets")
    for n, text in enumerate(("捨てる", "残す"), 1):
        host.pause()
        secrets.locator(".adding").click()
        enter(host, **{f"handouts[1].secrets[{n}]": text})
        hand_over(secrets.locator(".file-picker").last, "drop", landscape(text, size=(n, 9)))
        expect(secrets.locator("img")).to_have_count(n)
    secrets.locator(".item > button").first.click()
    host.find(".prep-bar .primary").click()
    host.find('.story-tabs [data-kind="handouts"]').click()
    host.find(".private .thumbnail").scroll_into_view_if_needed()
    expect(host.find(".private .thumbnail img")).to_have_js_property("naturalWidth", 2)
    expect(host.find(".stage-pictures img")).to_have_js_property("naturalWidth", 320)
    scroll = host.find(".stage-panel").bounding_box()
    assert scroll["height"] / scroll["width"] == pytest.approx(2, rel=0.02)
    expect(host.find(".roster .face img")).to_have_js_property("naturalHeight", 1200)
