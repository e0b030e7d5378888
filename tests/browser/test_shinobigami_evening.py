"""Shinobigami's evening in the page: a cycle, the climax's lineup, and 功績点."""

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_story import choose, note, press, tab


def test_the_gm_moves_the_evening_on_and_gives_merit(server, sit):
    made = server.create("shinobigami-evening")
    gm, player, hand = sit(made, "gm"), sit(made, "p1", PHONE), server.sit(made, "gm")
    choose(gm, "第1サイクルを始める")
    expect(gm.prompt).to_contain_text("次のシーンプレイヤー")
    choose(gm, "蛍のシーン")
    choose(player, "ドラマシーン")
    player.pause()
    player.answer(player.find(".prompt .confirm button").click)
    expect(player.prompt).to_contain_text("湖の社の【秘密】")
    expect(tab(player, "story")).to_contain_text("シーン2　蛍")
    press(gm, note(gm, "scenes", "満月の湖"), "go_to_scene")
    expect(player.log).to_contain_text("白い女")
    assert hand.send("control", key="go_to_ending", values={})["type"] == "done"
    choose(gm, "報酬へ")
    gm.pause()
    gm.prompt.get_by_text("最後まで参加（1点）").click()
    gm.prompt.get_by_text("使命の達成（3点）").click()
    gm.answer(gm.find(".prompt .confirm button").click)
    expect(player.log).to_contain_text("蛍は功績点を4点得た")


def test_a_player_outside_the_scene_declares_a_ninpo_and_the_gm_rules(server, sit):
    made = server.create("shinobigami-evening")
    gm, player = sit(made, "gm"), sit(made, "p2", PHONE)
    choose(gm, "第1サイクルを始める")
    choose(gm, "蛍のシーン")
    player.button("操作").click()
    player.find('[data-control="declare_ninpo"]').click()
    player.find("dialog").get_by_text("柳返し", exact=True).click()
    player.pause()
    player.find("dialog .confirm button").click()
    expect(gm.prompt).to_contain_text("伊吹が宣言した【柳返し】を認めますか？")
    choose(gm, "そのまま認める")
    choose(gm, "処理した")
    expect(player.log).to_contain_text("GMの裁定：【柳返し】をそのまま認める")
