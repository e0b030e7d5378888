"""Trying a scenario out in its form: simulating it, and placing its fighters."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_prepare import at, downloaded, enter, prepare, unfold_all  # noqa: F401

MISSION = """game = "exorcist"
fighters = [
  { name = "灯", at = "B2", weapons = ["大型近接祭具"] },
  { name = "靄", kaii = true, count = 3, at = "D2" },
]"""
NINPO = """game = "shinobigami"
ninpo = [{ name = "礫", type = "攻撃" }, { name = "重い", type = "強み" }]
fighters = [{ name = "甲", ougi = [{ name = "朧", kind = "不死身", skill = "刀術" }] }]"""


@pytest.fixture
def opened(prepare):  # noqa: F811
    """The host, in the form of a scenario's file."""

    def go(game, text, **options):
        host = prepare(game, **options)
        file = {"name": "a.toml", "mimeType": "text/plain", "buffer": text.encode()}
        host.find("main input[type=file]").set_input_files(file)
        expect(host.find('[data-state="sound"]')).to_be_visible()
        return host

    return go


def square(host, column, row):
    host.find(".map").scroll_into_view_if_needed()
    x, y = (host.find(".ruler").get_by_text(n, exact=True).bounding_box() for n in (column, row))
    return x["x"] + x["width"] / 2, y["y"] + y["height"] / 2


def test_a_result_is_shown_beside_the_one_before_with_what_changed(opened):
    host = opened("exorcist", MISSION)
    host.page.route("**/simulate?*", lambda route: route.continue_(url=f"{route.request.url}&n=4"))
    now, before = (host.find(f'.trial [aria-label="{name}"]') for name in ("今回", "前回"))
    host.button("勝率を試算する").click()
    expect(now).to_contain_text("靄には攻撃の手段がありません", timeout=60_000)
    expect(before).to_have_count(0)
    at(host, "fighters[2]").locator("summary").first.click()
    enter(host, **{"fighters[2].count": "1"})
    host.button("勝率を試算する").click()
    expect(before).to_contain_text("靄 3", timeout=60_000)
    expect(now).not_to_contain_text("靄 3")
    expect(host.find(".trial li")).to_have_text([re.compile("靄 › .*: 3 → 1")])
    with host.page.expect_download() as download:
        now.get_by_role("button").click()
    assert "典型的な一戦" in download.value.path().read_text("utf-8")


def test_the_painter_draws_each_copy_and_names_whoever_is_in_the_way(opened):
    host = opened("exorcist", MISSION)
    expect(host.find(".map .token")).to_have_count(4)
    host.button("灯 B2").click()
    host.page.mouse.click(*square(host, "D", "2"))
    expect(host.page.get_by_text("D2には靄がいます")).to_be_visible()
    expect(host.button("灯 B2")).to_be_visible()
    host.button("壁").click()
    host.page.mouse.click(*square(host, "B", "2"))
    expect(host.find(".prep-status")).to_contain_text("灯: B2は壁")


def test_a_kaii_shows_the_toughness_that_it_will_have(opened):
    host = opened("exorcist", MISSION)
    unfold_all(host)
    toughness = at(host, "fighters[2].toughness").locator("input")
    expect(toughness).to_have_value("3")
    enter(host, **{"fighters[2].body": "5"})
    expect(toughness).to_have_value("5")
    toughness.fill("3")
    assert b"toughness = 3" in downloaded(host)


def test_an_ougi_is_offered_only_strengths_and_weaknesses(opened):
    host = opened("shinobigami", NINPO)
    unfold_all(host)
    traits, ninpo = (
        at(host, f"fighters[1].{place}").locator("select.adding").last
        for place in ("ougi[1].traits", "ninpo")
    )
    expect(traits).to_contain_text("重い")
    expect(traits).not_to_contain_text("礫")
    expect(ninpo).to_contain_text("礫")
    expect(ninpo).not_to_contain_text("重い")
