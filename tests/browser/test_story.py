"""The story: written in the forms, and played with the GM's seat and a player's open."""

import time
import tomllib
from functools import partial
from itertools import cycle
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, PHONE
from tests.browser.test_access import serious_violations
from tests.browser.test_evening import invite_link, type_roll
from tests.browser.test_prepare import at, enter, prepare  # noqa: F401
from tests.browser.test_replay import saved
from tests.engine.story.test_story import EVENING
from tests.support.prepare import open_room
from tests.support.server import SEED


def tab(seat, kind):
    """Opens one of the story's tabs, and gives its page."""
    button = seat.find(f'.story-tabs [data-kind="{kind}"]')
    if button.get_attribute("aria-expanded") == "false":
        seat.pause()
        button.click()
    return seat.find(".story-page")


def note(seat, kind, title):
    heading = seat.page.locator(".note-head h3").get_by_text(title, exact=True)
    return tab(seat, kind).locator("> .story-note").filter(has=heading)


def press(seat, holder, control):
    seat.pause()
    holder.locator(f'[data-action="{control}"]').first.click()


def submit(seat, name):
    seat.pause()
    seat.find("dialog").get_by_role("button", name=name, exact=True).click()
    expect(seat.find("dialog")).to_have_count(0)


def choose(seat, text):
    seat.pause()
    seat.answer(seat.choices.filter(has_text=text).first.click)


@pytest.fixture
def evening(server, sit):
    def take(screen=DESKTOP):
        made = open_room(server, tomllib.loads(EVENING), "sumo")
        return sit(made, "gm", screen), sit(made, "p1", screen)

    return take


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_gm_runs_the_story_by_its_buttons(evening, axe, screen):
    gm, player = evening(screen)
    expect(gm.find(".scene")).to_contain_text("西を疑わせる")
    expect(player.find(".scene")).to_have_text("シーン1　支度部屋雨が降っている")
    expect(tab(player, "story")).to_contain_text("千秋楽")
    expect(note(player, "handouts", "東")).to_contain_text("膝が痛い")
    expect(player.find("[data-action]")).to_have_count(0)

    expect(note(gm, "handouts", "古井戸")).to_contain_class("private")
    assert serious_violations(gm, axe) == []
    press(gm, note(gm, "handouts", "古井戸"), "show_handout")
    expect(note(player, "handouts", "古井戸")).to_be_visible()
    press(gm, note(gm, "handouts", "土俵"), "give_secret")
    gm.find("dialog").get_by_role("button", name="東").click()
    submit(gm, "実行")
    expect(note(player, "handouts", "土俵")).to_contain_text("下は池")

    choose(gm, "次のシーンへ")
    expect(gm.find(".sides")).to_have_text("里（東、西）対川（覆面力士）")
    gm.find(".lineup").get_by_role("group", name="西").get_by_text("川").click()
    expect(gm.find(".sides")).to_have_text("里（東）対川（西、覆面力士）")
    choose(gm, "この顔ぶれで始める")
    expect(player.find(".elsewhere")).to_contain_text("行司")
    expect(player.find(".elsewhere .fighter")).to_be_hidden()
    expect(player.find(".scene")).to_have_count(0)
    press(gm, gm.find(".roster"), "reveal_name")
    expect(player.find(".roster")).to_contain_text("河童")


def test_the_gm_writes_in_mid_game_through_the_forms(evening):
    gm, player = evening()
    press(gm, note(gm, "handouts", "東"), "write_handout")
    expect(at(gm, "secrets[1]").locator("textarea")).to_have_value("膝が痛い")
    enter(gm, **{"secrets[1]": '膝が痛い。\n"引退"も近い'})
    submit(gm, "卓に反映する")
    expect(note(player, "handouts", "東")).to_contain_text('"引退"も近い')

    press(gm, note(gm, "offstage", "河童"), "write_sheet")
    enter(gm, name="水虎")
    submit(gm, "卓に反映する")
    expect(note(gm, "scenes", "結びの一番")).to_contain_text("水虎")
    expect(gm.log.get_by_role("img", name="PLには見えません")).to_have_count(2)

    press(gm, gm.find(".scene"), "write_scene")
    expect(gm.find("dialog [data-place]")).to_have_count(4)  # its cast has come on already
    enter(gm, text="雪になった")
    submit(gm, "卓に反映する")
    expect(player.find(".scene")).to_contain_text("雪になった")

    gm.button("シーンを追加…").click()
    enter(gm, title="物言い", text="場内がざわめく", cast="水虎")
    submit(gm, "卓に反映する")
    press(gm, note(gm, "scenes", "物言い"), "go_to_scene")
    expect(player.find(".scene")).to_contain_text("場内がざわめく")
    expect(player.find(".roster")).to_contain_text("覆面力士")


def test_a_replay_has_the_scene_and_the_secrets_as_its_seat_knew_them(server, visit, tmp_path):
    made = open_room(server, tomllib.loads(EVENING), "sumo")
    gm = server.sit(made, "gm")
    (give,) = (each for each in gm.send("controls")["controls"] if each["key"] == "give_secret")
    pond = next(c["value"] for c in give["fields"][0]["choices"] if "土俵" in c["label"]["text"])
    gm.send("control", key="give_secret", values={"secret": pond, "fighters": ["f1"]})
    reader = visit(saved(server, made, "p1", tmp_path))
    expect(reader.find(".scene")).to_have_text("シーン1　支度部屋雨が降っている")
    expect(note(reader, "handouts", "土俵")).not_to_contain_text("下は池")
    reader.page.keyboard.press("ArrowRight")
    expect(note(reader, "handouts", "土俵")).to_contain_text("下は池")


def test_a_scene_gets_its_own_map_and_places_in_mid_game(server, sit):
    gm = sit(server.create("exorcist-mission"), "gm")
    tab(gm, "scenes").get_by_role("button", name="シーンを追加").click()
    enter(gm, title="屋上", cast="水灯")
    gm.button("マップを使う").click()
    gm.find(".painter").get_by_role("button", name="水灯", exact=True).click()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        gm.find(".painter .map").press(key)
    submit(gm, "卓に反映する")
    press(gm, note(gm, "scenes", "屋上"), "go_to_scene")
    expect(gm.find(".fighter").filter(has_text="水灯").first).to_contain_text("B3")


def test_references_follow_a_name_that_is_typed_through_another(prepare):  # noqa: F811
    host = prepare("taiga", "scenario")
    for name in ("狼", "山犬"):
        host.button("敵・NPC").click()
        host.page.keyboard.type(name)
    for number, name in enumerate(("狼", "山犬"), 1):
        host.button("シーンを追加").click()
        enter(host, **{f"scenes[{number}].title": f"{name}の森", f"scenes[{number}].cast": name})
    box = at(host, "fighters[2].name").locator("input")
    box.clear()
    box.press_sequentially("狼の王")
    expect(host.find('[data-place^="scenes"] .chip')).to_have_text(["狼", "狼の王"])
    host.button("山犬の森を前へ").click()
    expect(host.find('[data-place^="scenes"] .chip')).to_have_text(["狼の王", "狼"])


def add(host, button, place, ticked=(), **values):
    """Adds a record to the scenario's form and fills it in. A list is of boxes to add."""
    host.button(button).click()
    for key, value in values.items():
        if isinstance(value, list):
            for number, text in enumerate(value, 1):
                at(host, f"{place}.{key}").locator("button.adding").click()
                enter(host, **{f"{place}.{key}[{number}]": text})
        else:
            enter(host, **{f"{place}.{key}": value})
    for key in ticked:
        at(host, f"{place}.{key}").locator("input").check()


def prepare_an_evening(host):
    enter(host, title="旧校舎の鐘", summary="夜ごと、鐘が鳴る。", cycles="1")
    add(host, "PC", "fighters[1]", name="朱音")
    add(host, "敵・NPC", "fighters[2]", ["offstage"], name="鐘楼の主", alias="黒い影")
    for place, skill in (("fighters[1]", "刀術"), ("fighters[2]", "呪術")):
        at(host, place).get_by_role("button", name=skill, exact=True).click()
    at(host, "fighters[2]+").locator("summary").first.click()
    enter(host, **{"fighters[2].life": "1"})
    secrets = {"secrets": ["地下に祭壇がある。"], "replacements": ["祭壇はもう空だ。"]}
    add(host, "ハンドアウトを追加", "handouts[1]", name="旧校舎", kind="場所", **secrets)
    add(host, "シーンを追加", "scenes[1]", title="放課後", text="校門が閉まる。")
    add(
        host, "シーンを追加", "scenes[2]", title="十三回目の鐘", notes="差し替える", after_cycle="1"
    )
    add(host, "シーンを追加", "scenes[3]", ["fight"], title="鐘楼", cast="鐘楼の主")
    host.button("卓を立てる").click()


def fight_it_out(gm, player):
    """Both plot 1, attack whenever they can and pass on all else, until the GM has a cue."""
    turns, limit = cycle((gm, player)), time.monotonic() + 120
    while not gm.choices.filter(has_text="次のシーンへ").count():
        assert time.monotonic() < limit, "the fight does not end"
        seat = next(turns)
        if seat.prompt_id() and not seat.choices.filter(has_text="次のシーンへ").count():
            ways = (seat.button("パス"), seat.find(".prompt .confirm button"), seat.choices.first)
            seat.answer(partial(next(way for way in ways if way.count()).press, "Enter"))


def play_to_the_rewards(gm, player):
    expect(player.find(".scene")).to_contain_text("校門が閉まる。")
    ruin = note(player, "handouts", "旧校舎")
    expect(ruin).to_contain_text("まだ知りません")
    choose(gm, "第1サイクルを始める")
    choose(gm, "朱音")
    expect(player.find(".scene")).to_have_count(0)
    type_roll(gm, "6,5")
    choose(player, "旧校舎")
    while not gm.choices.filter(has_text="第1サイクルを終える").count():
        expect(player.prompt.or_(player.find(".status", has_text="GM"))).to_be_visible()
        if player.prompt_id():
            player.answer_somehow(Random(SEED))
    expect(note(player, "handouts", "旧校舎")).to_contain_text("地下に祭壇がある。")
    choose(gm, "第1サイクルを終える")

    choose(gm, "十三回目の鐘")
    press(gm, note(gm, "handouts", "旧校舎"), "swap_secret")
    submit(gm, "実行")
    expect(ruin.locator(".story-note p")).to_have_text(["（まだ知りません）", "地下に祭壇がある。"])
    for hidden in ("鐘楼", "黒い影", "祭壇はもう空だ", "差し替える"):
        assert hidden not in player.page.content()

    choose(gm, "クライマックスへ")
    choose(gm, "この顔ぶれで始める")
    expect(player.find(".fighter").filter(has_text="黒い影")).to_contain_text("シート非公開")
    fight_it_out(gm, player)
    assert "鐘楼の主" not in player.page.content()
    choose(gm, "次のシーンへ")
    choose(gm, "報酬へ")
    expect(gm.prompt).to_contain_text("朱音の功績点")
    gm.prompt.locator(".confirm button").press("Enter")
    expect(player.log).to_contain_text("功績点")
    expect(player.find(".dock.over")).to_be_visible()


def start_the_next(gm, player):
    gm.button("次のシナリオへ").click()
    gm.find("dialog").get_by_role("button", name="鳴らずの鈴").click()
    expect(player.find("header")).to_contain_text("鳴らずの鈴")
    expect(player.find(".scene")).to_contain_text("シーン1")
    expect(player.find(".fighter").filter(has_text="あなた")).to_contain_text("朱音")
    expect(player.find(".roster")).not_to_contain_text("黒い影")
    expect(note(player, "handouts", "朱音").locator(".private")).to_be_visible()
    expect(gm.choices.filter(has_text="第1サイクルを始める")).to_be_visible()


def test_an_evening_is_prepared_in_the_forms_played_out_and_followed_by_the_next(prepare, visit):  # noqa: F811
    gm = prepare("shinobigami", "scenario")
    prepare_an_evening(gm)
    gm.stop_countdowns()
    gm.button("招待").click()
    player = visit(invite_link(gm, "p1"))
    gm.page.keyboard.press("Escape")
    play_to_the_rewards(gm, player)
    start_the_next(gm, player)
