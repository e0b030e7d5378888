"""An Exorcist mission on the page: exploring, and then a fight on another map."""

from playwright.sync_api import expect

from gyoji.engine.runtime.scenarios import load_scenario
from tests.browser.seat import PHONE
from tests.browser.test_prepare import downloaded, enter
from tests.browser.test_prepare import prepare as prepare


def test_a_new_enemy_is_a_kaii_that_can_attack(prepare):
    host = prepare("exorcist", "scenario")
    host.button("敵・NPC").press("Enter")
    enter(host, **{"fighters[1].name": "影法師"})
    [foe] = load_scenario(downloaded(host)).fighters
    assert (foe.kaii, foe.side, [each.damage for each in foe.attacks]) == (True, "界異", ["1D6"])


def test_a_player_acts_while_exploring_and_meets_closed_foes_on_the_next_map(server, sit):
    made = server.create("exorcist-mission")
    gm, player = sit(made, "gm"), sit(made, "p3", PHONE)
    expect(player.find(".banner")).to_contain_text("探索")
    expect(player.find(".message-window")).to_be_in_viewport()
    server.sit(made, "p3").send("control", key="take_turn", values={"who": "f3"})
    expect(player.find(".stage")).to_be_hidden()
    expect(player.find(".map")).to_be_in_viewport()
    player.answer(lambda: player.pick_cell(player.find(".map .reach").first))
    player.pause()
    player.answer(player.button("手番を終える").click)
    expect(player.page.get_by_text("泥わらし")).to_have_count(0)

    gm.answer(gm.find(".prompt .choice").first.click)
    gm.pause()
    gm.answer(gm.button("この顔ぶれで始める").click)
    expect(player.find(".banner")).to_contain_text("第1ターン")
    expect(gm.find(".stage")).to_be_hidden()
    expect(player.page.get_by_text("しがみつき")).to_have_count(0)
    expect(gm.page.get_by_text("しがみつき")).to_have_count(4)
