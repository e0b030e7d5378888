"""What moves when play goes on, and what holds still."""

import pytest
from playwright.sync_api import expect

from gyoji.engine.widgets import FighterCard, Roster, Slot, Track
from gyoji.table.protocol import Line
from tests.browser.seat import DESKTOP, PHONE, middle
from tests.browser.staged import asking, choice, one
from tests.browser.test_board import field, moves
from tests.browser.test_elements import CUP, table

ANIMATED = {"reduced_motion": "no-preference"}
# Every animation stays at its start, however slow the machine is.
FREEZE = ("Animation.setPlaybackRate", {"playbackRate": 0})
MOVING = """(each) => each.getAnimations({ subtree: true })
  .flatMap((animation) => animation.effect.getKeyframes())
  .flatMap(Object.keys)"""
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
THROWN = [Line("event", "命中判定 8[3,5] ＞ 成功", dice=[(6, 3), (6, 5)])]


@pytest.fixture
def freeze(stage, request):
    def stop_animations(seat):
        request.addfinalizer(seat.page.close)  # they stay stopped
        seat.page.evaluate(NEXT_FRAME)
        seat.page.context.new_cdp_session(seat.page).send(*FREEZE)
        seat.page.evaluate("document.getAnimations().forEach((each) => each.cancel())")

    return stop_animations


def moving(seat, selector):
    """The properties that are being animated, for each element."""
    seat.page.evaluate(NEXT_FRAME)
    return [set(each.evaluate(MOVING)) for each in seat.find(selector).all()]


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_blow_is_shown_and_the_next_answer_does_not_wait_for_it(stage, freeze, screen):
    seat, room = stage(screen | ANIMATED, widgets=table(9, 0, [CUP]))
    freeze(seat)
    prompts = asking(one("act", choice("斬る"), choice("待つ")))
    room.update(widgets=table(4, 2, [CUP]), lines=THROWN, prompts=prompts)
    expect(seat.find(".fighter .change")).to_have_attribute("data-amount", "−5")
    expect(seat.find(".token .change")).to_have_text("−5")
    expect(seat.find(".throw")).to_have_attribute("data-outcome", "成功")
    assert [die.get_attribute("data-face") for die in seat.find(".throw .die").all()] == ["3", "5"]
    assert all("translate" in each for each in moving(seat, ".token, .piece"))
    assert "scale" in moving(seat, ".fighter .bar")[0]
    seat.tap(seat.choices.first)
    assert room.answers() == [{"act": "斬る"}]


def test_nothing_moves_for_someone_who_asks_for_less_motion(stage, freeze):
    seat, room = stage(DESKTOP | {"reduced_motion": "reduce"}, widgets=table(9, 0, []))
    freeze(seat)
    room.update(widgets=table(4, 2, [CUP]), lines=THROWN)
    expect(seat.log.locator(".die")).to_have_count(2)
    assert moving(seat, "body") == [set()]


def test_plots_lie_face_down_and_turn_over_together(stage, freeze):
    roster = Roster([FighterCard("f1", "東", "east"), FighterCard("f2", "西", "west")])
    hidden = Track("プロット", [Slot("1"), Slot("2")], face_down=["f1", "f2"])
    seat, room = stage(DESKTOP | ANIMATED, widgets=[roster, hidden])
    expect(seat.find(".face-down .piece")).to_have_count(2)
    freeze(seat)
    room.update(widgets=[roster, Track("プロット", [Slot("1", ["f2"]), Slot("2", ["f1"])])])
    expect(seat.find(".slot .piece")).to_have_count(2)
    assert ["rotate" in each for each in moving(seat, ".piece")] == [True, True]


def test_a_typed_roll_shows_its_dice_to_another_seat(server, sit):
    made = server.create("sumo")
    other = sit(made, "p1")
    server.sit(made, "gm").send("say", text="2d6+1d10")
    expect(other.log.locator(".die")).to_have_count(3)
    faces = [int(die.get_attribute("data-face")) for die in other.log.locator(".die").all()]
    expect(other.log.locator(".result b")).to_have_text(str(sum(faces)))
    expect(other.log.locator(".die.spotted")).to_have_count(2)


def test_an_idle_dock_is_one_line_and_the_map_holds_still_as_it_comes_and_goes(stage):
    seat, room = stage(widgets=field(), prompts=moves([(3, 2)]))
    corner = seat.find(".ruler").last
    before = middle(corner)
    room.update(prompts=[])
    expect(seat.prompt).to_have_count(0)
    seat.page.evaluate(NEXT_FRAME)
    assert seat.find(".dock").bounding_box()["height"] < 50
    assert middle(corner) == pytest.approx(before, abs=1)
