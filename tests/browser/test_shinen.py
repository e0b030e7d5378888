"""Shin'en with a table's own rules, through the page."""

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_story import choose


def test_a_second_weapon_is_offered_and_its_attack_reaches_the_gm(server, sit):
    made = server.create("shinen-own-rules")
    desk = server.sit(made, "gm")
    desk.send("answer", prompt=desk.sync()["prompts"][0]["id"], value={"lineup": True})
    desk.send("control", key="set_value", values={"what": "f1.acts_at", "value": "30"})
    desk.send("control", key="end_action", values={})
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    expect(player.choices.filter(has_text="鎧通しの弓").first).to_be_attached()
    choose(player, "攻撃 → 鐘守（鎧通しの弓）")
    expect(gm.log).to_contain_text("ユーディトの弓術判定")
