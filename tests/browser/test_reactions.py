"""A bystander on a phone, who sways a roll, misses a reaction and gets it back."""

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_evening import plot
from tests.support.rooftop import ATTACK, PLOTS, rooftop


def test_a_bystander_is_not_waited_for_and_loses_no_reaction(server, sit):
    made = server.http("POST", "/api/rooms", content=rooftop()).raise_for_status().json()
    gm, friend = sit(made, "gm"), sit(made, "p3", PHONE)
    attacker, target = server.sit(made, "p1"), server.sit(made, "p2")

    def answer(client, value):
        client.send("answer", prompt=client.sync()["prompts"][0]["id"], value=value)

    answer(attacker, PLOTS["p1"])
    answer(target, PLOTS["p2"])
    plot(friend, PLOTS["p3"])
    server.sit(made, "gm").send("control", key="next_roll", values={"faces": "4 4"})
    expect(friend.find(".prompt")).to_contain_text("朱音の命中判定の前に")
    friend.pause()
    friend.tap(friend.choices.filter(has_text="感情修正"))
    expect(friend.find(".prompt [aria-pressed=true]")).to_contain_text("感情修正")

    answer(attacker, ATTACK)
    expect(gm.log).to_contain_text("+1(感情修正)")
    expect(gm.status).to_have_text("鴉を待っています")
    expect(friend.button("待った")).to_be_visible()
    expect(friend.find(".fuse")).to_have_count(0)

    answer(target, False)
    friend.tap(friend.button("今の待った"))
    expect(gm.find(".wish")).to_contain_text("朱音の命中判定")
    gm.button("認める").click()
    expect(friend.find(".turn")).to_contain_text("待った中")
    friend.pause()
    friend.tap(friend.choices.filter(has_text="遁甲符"))
    expect(gm.log).to_contain_text("遁甲符")

    friend.tap(friend.button("止めて"))
    expect(friend.button("止めて")).to_have_attribute("aria-pressed", "true")
