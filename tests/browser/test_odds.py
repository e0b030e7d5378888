"""Odds on the buttons, and the simulation report."""

import pytest
from playwright.sync_api import expect

from gyoji.engine.runtime.scenarios import samples
from gyoji.table.protocol import Bar, ChoiceOdds, PromptOdds
from tests.browser.seat import DESKTOP, PHONE
from tests.browser.staged import asking, choice, one


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_an_attack_shows_its_odds_and_charts_them(server, sit, screen):
    made = server.create("shinobigami-duel")
    for seat, plot in (("p1", 3), ("p2", 2)):
        client = server.sit(made, seat)
        client.send("answer", prompt=client.state["prompts"][0]["id"], value=plot)
    seat = sit(made, "p1", screen)
    expect(seat.choices.first).to_contain_text("成功")
    expect(seat.choices.last).not_to_contain_text("成功")
    seat.tap(seat.find(".odds-charts summary"))
    expect(seat.find(".odds-charts .chart").first).to_contain_text("1点")
    server.sit(made, "gm").send("configure", settings={"odds": False})
    expect(seat.find(".odds:visible, .odds-charts:visible")).to_have_count(0)


def test_odds_are_asked_for_with_the_riders_and_shown_only_on_their_own_prompt(stage):
    fields = one("act", choice("斬る"), choice("待つ")), one("boost", choice("斬る"), choice("強"))
    seat, room = stage(prompts=asking(*fields))
    seat.find(".riders").get_by_role("button", name="強").click()
    assert room.sent("foresee")[-1]["riders"] == {"boost": "強"}
    odds = [ChoiceOdds("斬る", "<b>五分", [Bar("0", 1.0)])]
    room.update(odds=PromptOdds("q1", odds, "分布", "仮定"))
    expect(seat.find(".odds:visible")).to_have_text(["<b>五分"])
    room.update(odds=PromptOdds("q1", [], "分布", "仮定", "シート非公開"))
    expect(seat.find(".odds-caveat:visible")).to_have_text("シート非公開")
    room.update(prompts=asking(*fields, id="q2"))
    expect(seat.find(".odds:visible")).to_have_count(0)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_a_report_opened_from_the_page_keeps_its_style_and_fits(server, visit, screen):
    scenario, query = samples()["shinen"].read_bytes(), {"n": 20, "vary": "骸骨.count=1..3"}
    html = server.http("POST", "/api/simulate", params=query, content=scenario).text
    lobby = visit(server.origin, screen).page
    with lobby.expect_popup() as opened:
        lobby.evaluate(
            "html => void open(URL.createObjectURL(new Blob([html], {type: 'text/html'})))", html
        )
    report = opened.value
    expect(report.locator(".plot circle")).to_have_count(3)
    expect(report.locator("tr").first).to_have_css("display", "grid")
    assert report.evaluate("document.documentElement.scrollWidth <= innerWidth")
