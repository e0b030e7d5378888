"""Maps, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from gyoji.engine.widgets import Board, FighterCard, Roster, Slot, Tag, Terrain, Token, Track, Zone
from tests.browser.seat import PHONE, middle
from tests.browser.staged import asking, choice, one

LEGEND = {".": Terrain("平地", "open"), "T": Terrain("森", "forest")}


def field(shape="square", side=8, at=(2, 2), **more):
    rows = ["T" + "." * (side - 1)] * side
    board = Board(shape, rows, LEGEND, [Token(at, "f1")], **more)
    return [Roster([FighterCard("f1", "東", "east", active=True)]), board]


def moves(cells):
    return asking(one("to", *(choice(list(cell), cell=cell, group="移動") for cell in cells)))


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_click_far_out_on_the_largest_map_picks_the_cell_under_it(stage, shape):
    cells = [(column, row) for row in (59, 60, 61) for column in (58, 59, 60)]
    seat, room = stage(widgets=field(shape, 64, (57, 60)), prompts=moves(cells))
    expect(seat.choices).to_have_count(0)
    expect(seat.find(".token")).to_be_in_viewport()
    for place in (0, 4, 8):
        seat.point_at(seat.find(".reach").nth(place))
        room.sent("answer")
    assert room.answers() == [{"to": [58, 59]}, {"to": [59, 60]}, {"to": [60, 61]}]


def test_the_rulers_stay_in_sight_far_out_on_a_large_map(stage):
    seat, _ = stage(PHONE, widgets=field(side=64, at=(30, 40)))
    expect(seat.find(".token")).to_be_in_viewport()
    for name in ("AE", "41"):
        expect(seat.find(".ruler").get_by_text(name, exact=True)).to_be_in_viewport()


def test_a_letter_and_two_digits_fit_on_a_token(stage):
    _, board = field()
    seat, _ = stage(widgets=[Roster([FighterCard("f1", "影鼠 38", "east")]), board])
    expect(seat.find(".initials")).to_have_text("影38")
    text, disc = (seat.find(f".token {part}").last.bounding_box() for part in ("text", "circle"))
    assert text["width"] < 0.9 * disc["width"]


def test_odd_rows_of_hexes_sit_half_a_hex_to_the_right(stage):
    seat, _ = stage(widgets=field("hex"), prompts=moves([(3, 2), (4, 2), (3, 3)]))
    left, right, below = (middle(cell)[0] for cell in seat.find(".reach").all())
    assert below == pytest.approx((left + right) / 2, abs=1)


def test_a_drag_pans_and_chooses_nothing_and_the_wheel_zooms(stage):
    seat, room = stage(widgets=field(side=64, at=(30, 30)), prompts=moves([(31, 30), (32, 30)]))
    cell, mouse = seat.find(".reach").first, seat.page.mouse
    expect(cell).to_be_in_viewport()
    x, y = middle(cell)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 90, y + 40, steps=3)
    mouse.up()
    assert room.answers() == []
    assert middle(cell) == pytest.approx((x + 90, y + 40), abs=2)
    width = cell.bounding_box()["width"]
    mouse.wheel(0, -100)
    assert room.answers() == []
    assert cell.bounding_box()["width"] > width


def test_two_fingers_zoom(stage):
    seat, room = stage(PHONE, widgets=field(side=64, at=(30, 30)), prompts=moves([(31, 30)]))
    cell, touch = seat.find(".reach"), seat.page.context.new_cdp_session(seat.page)
    expect(cell).to_be_in_viewport()
    x, y = middle(cell)
    step = x - middle(seat.find(".token"))[0]
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 80)):
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert room.answers() == []
    assert middle(cell)[0] - middle(seat.find(".token"))[0] == pytest.approx(2 * step, abs=1)


def test_the_keyboard_reads_a_cell_and_chooses_among_those_that_share_it(stage):
    shared = [choice(name, cell=(0, 2)) for name in ("走る", "撃つ")]
    widgets = field(zones=[Zone("結界", [(0, 2)])], fog=["?" + "." * 7] * 8)
    seat, room = stage(widgets=widgets, prompts=asking(one("act", *shared)))
    seat.find(".map").press("ArrowLeft")
    seat.find(".map").press("ArrowLeft")
    expect(seat.find(".readout")).to_have_text("A3 · 森 視界外 · 結界 · 走る · 撃つ")
    for key in ("Enter", "Tab", "Enter"):
        seat.page.keyboard.press(key)
    assert room.answers() == [{"act": "撃つ"}]


def test_pick_on_the_map_uncovers_the_map_and_hands_it_the_keyboard(stage):
    seat, room = stage(PHONE, widgets=field(), prompts=moves([(3, row) for row in range(8)]))
    seat.button("チャット").press("Enter")
    raiser = seat.button("選択肢を広げる")
    raiser.press("Enter")
    seat.find(".mode").press("Enter")
    expect(seat.find(".map")).to_be_in_viewport()
    expect(raiser).to_have_attribute("aria-expanded", "false")
    for key in ("ArrowRight", "Enter"):
        seat.page.keyboard.press(key)
    assert room.answers() == [{"to": [3, 2]}]


def test_a_phone_shows_all_six_ranks_above_a_long_prompt(stage):
    cards = [FighterCard(f"f{n}", f"野盗 {n}", "west") for n in range(12)]
    ranks = [Slot(f"{n + 1}列目", [f"f{2 * n}", f"f{2 * n + 1}"]) for n in range(6)]
    long = asking(one("act", *(choice(f"{n}" + "長" * 20) for n in range(12))))
    seat, _ = stage(PHONE, widgets=[Roster(cards), Track("隊列", ranks, rows=True)], prompts=long)
    expect(seat.find(".slot").last).to_be_in_viewport(ratio=1)


def test_many_tags_leave_a_rank_room_for_its_names(stage):
    cards = [FighterCard(f"f{n}", f"翼のキィ {n}", "west") for n in range(4)]
    flying = [Tag(f"{card.name}は飛行中") for card in cards]
    rank = Slot("2列目", [card.id for card in cards], flying)
    seat, _ = stage(PHONE, widgets=[Roster(cards), Track("隊列", [rank], rows=True)])
    name = seat.find(".piece").get_by_text("翼のキィ 0").bounding_box()
    assert name["width"] > 2 * name["height"]


def test_a_crowd_on_one_number_leaves_a_phone_its_fighters(stage):
    cards = [FighterCard(f"f{n}", f"下忍 {n}", "west") for n in range(30)]
    plots = [Slot("0", [card.id for card in cards]), *(Slot(str(n)) for n in range(1, 8))]
    seat, _ = stage(PHONE, widgets=[Roster(cards), Track("プロット", plots)])
    expect(seat.find(".fighter").first).to_be_in_viewport()
    seat.find(".piece").last.scroll_into_view_if_needed()
    expect(seat.find(".piece").last).to_be_in_viewport()


BLAST = asking(one("act", choice("爆破", cell=(4, 4), area=[(3, 4), (4, 4), (5, 4)]), choice(None)))


def previewed_cells(seat):
    return seat.find(".preview .inside").get_attribute("d").count("Z")


def test_the_mouse_shows_an_area_before_the_click(stage):
    seat, room = stage(widgets=field(), prompts=BLAST)
    seat.page.mouse.move(*middle(seat.find(".reach")))
    assert (room.answers(), previewed_cells(seat)) == ([], 3)
    seat.point_at(seat.find(".reach"))
    assert room.answers() == [{"act": "爆破"}]


def test_a_finger_sees_the_area_first_and_then_confirms(stage):
    seat, room = stage(PHONE, widgets=field(), prompts=BLAST)
    seat.point_at(seat.find(".reach"))
    assert (room.answers(), previewed_cells(seat)) == ([], 3)
    seat.find(".menu .choice").tap()
    assert room.answers() == [{"act": "爆破"}]


def test_the_menu_of_a_foe_out_of_range_shows_every_reason(stage):
    far = [choice(name, "間合1、距離3", cell=(2, 2)) for name in ("斬る", "射る", "突く", "焼く")]
    seat, _ = stage(PHONE, widgets=field(), prompts=asking(one("act", *far, choice("待つ"))))
    seat.point_at(seat.find(".token"))
    expect(seat.find(".menu .choice:visible", has_text="間合1、距離3")).to_have_count(4)


def test_a_side_has_one_colour_whatever_its_seat_saw_before(stage):
    def cards(foes_side):
        return [Roster([FighterCard("f2", "西", foes_side), FighterCard("f1", "東", "east")])]

    seat, room = stage(widgets=cards("unknown"))
    room.update(widgets=cards("west"))
    expect(seat.find('.fighter[data-fighter="f1"]')).to_contain_class("side-0")
    expect(seat.find('.fighter[data-fighter="f2"]')).to_contain_class("side-1")


def test_sides_on_a_map_differ_in_colour_from_the_start(server, sit):
    gm = sit(server.create("exorcist"), "gm")
    expect(gm.find(".token.side-0")).to_have_count(3)
    expect(gm.find(".token.side-1")).to_have_count(8)
