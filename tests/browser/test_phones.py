"""Every game's screen on a small phone, upright and sideways, measured."""

import pytest
from playwright.sync_api import expect

from gyoji.engine.widgets import Banner, FighterCard, Roster, Slot, Tag, Track
from tests.browser.seat import PHONE, middle
from tests.browser.staged import asking, choice, one
from tests.browser.test_board import field, moves
from tests.browser.test_games import SURFACES

UPRIGHT, SIDEWAYS = {"width": 375, "height": 553}, {"width": 844, "height": 340}
EITHER_WAY = pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])

SMALL_TARGETS = """() => [...document.querySelectorAll("button,a,summary,select,input,textarea")]
  .filter((each) => each.checkVisibility())
  .map((each) => (each.type === "checkbox" && each.closest("label")) || each)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML.slice(0, 120))"""
SMALL_LABELS = """() => [...document.querySelectorAll("body *")]
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const scale = each.getScreenCTM?.().a ?? 1;
    return parseFloat(getComputedStyle(each).fontSize) * scale < 12;
  })
  .map((each) => each.outerHTML.slice(0, 120))"""
UNCOVERED = """(each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [y + 2, y + height - 2].every((down) =>
    each.contains(document.elementFromPoint(x + width / 2, down)));
}"""


def too_small(seat):
    return seat.page.evaluate(SMALL_TARGETS) + seat.page.evaluate(SMALL_LABELS)


@pytest.mark.parametrize("game", SURFACES)
def test_targets_are_44_pixels_and_labels_12(server, sit, game):
    made = server.create_solo(game)
    for who in (made["seat"], "gm"):
        seat = sit(made, who, PHONE, reduced_motion="reduce")
        for size in (UPRIGHT, SIDEWAYS):
            seat.page.set_viewport_size(size)
            for pane in ("talk", "table"):
                seat.find(f"[data-pane={pane}]").dispatch_event("click")
                assert too_small(seat) == [], (who, size, pane)
            expect(seat.find("html")).to_have_js_property("scrollWidth", size["width"])
            expect(seat.status).to_be_in_viewport(ratio=1)


@EITHER_WAY
def test_a_map_its_buttons_and_a_choice_are_in_sight_together(stage, size):
    prompts = asking(one("act", *(choice(f"行動 {n}") for n in range(12))))
    seat, _ = stage(
        PHONE | {"viewport": size}, widgets=field(side=20, at=(15, 15)), prompts=prompts
    )
    expect(seat.find(".token")).to_be_in_viewport(ratio=1)
    assert seat.find(".map").bounding_box()["height"] >= 5 * 44
    for each in (*seat.find(".zoom button").all(), seat.choices.first):
        assert each.evaluate(UNCOVERED)


@EITHER_WAY
def test_a_map_follows_whoever_acts_with_cells_that_a_finger_can_hit(stage, size):
    seat, room = stage(PHONE | {"viewport": size}, widgets=field(side=40, at=(2, 2)))
    room.update(widgets=field(side=40, at=(30, 30)), prompts=moves([(31, 30)]))
    expect(seat.find(".reach")).to_be_in_viewport(ratio=1)
    assert seat.find(".reach").bounding_box()["width"] >= 44


def ranks(acting, each):
    cards = [FighterCard(f"f{n}", f"野盗 {n}", "west", active=n == acting) for n in range(6 * each)]
    ids = [card.id for card in cards]
    slots = [Slot(f"{n + 1}列目", ids[n * each : (n + 1) * each]) for n in range(6)]
    return [Roster(cards), Track("隊列", slots, rows=True)]


@EITHER_WAY
def test_the_dock_leaves_all_six_ranks_in_sight(stage, size):
    long = asking(one("act", *(choice(f"{n}" + "長" * 20) for n in range(12))))
    seat, _ = stage(PHONE | {"viewport": size}, widgets=ranks(1, each=2), prompts=long)
    assert [slot.evaluate(UNCOVERED) for slot in seat.find(".slot").all()] == [True] * 6


def test_crowded_ranks_follow_whoever_acts(stage):
    seat, room = stage(PHONE | {"viewport": UPRIGHT}, widgets=ranks(0, each=9))
    expect(seat.find(".piece").last).not_to_be_in_viewport()
    room.update(widgets=ranks(53, each=9))
    expect(seat.find(".piece").last).to_be_in_viewport()


def test_a_hint_takes_a_tap_that_is_a_little_off(stage):
    tags = [Tag("毒", hint="毎ターン1点"), Tag("転倒", hint="起きるまで")]
    widgets = [Banner(tags), Roster([FighterCard("f1", "野盗", "west", tags=tags)])]
    seat, _ = stage(PHONE, widgets=widgets)
    x, y = middle(seat.find(".fighter .tag").first)
    seat.page.touchscreen.tap(x, y + 20)
    expect(seat.find(".toast")).to_have_text("毒: 毎ターン1点")
    assert seat.find(".banner").bounding_box()["height"] >= 44
    seat.find(".banner").dispatch_event("click")
    expect(seat.find(".toast")).to_have_text("毒: 毎ターン1点 転倒: 起きるまで")


def test_a_player_talks_without_leaving_the_stage(server, sit):
    made = server.create("shinobigami-evening")
    gm, player = sit(made), sit(made, "p1", PHONE)
    player.button("チャット").press("Enter")
    player.button("雑談").press("Enter")
    player.button("盤面").press("Enter")
    player.say("鈴の音がする")
    expect(player.find(".stage")).to_contain_text("鈴の音がする")
    expect(player.find(".stage")).to_be_in_viewport()
    expect(gm.page.get_by_role("log", name="メイン")).to_contain_text("鈴の音がする")
