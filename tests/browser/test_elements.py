"""Tokens and cards keep their elements between updates, so that they can be animated."""

from playwright.sync_api import expect

from gyoji.engine.widgets import (
    Board,
    FighterCard,
    Gauge,
    Hand,
    PlayingCard,
    Roster,
    Slot,
    Terrain,
    Token,
    Track,
)
from tests.browser.staged import asking, choice, one

SWORD, CUP = PlayingCard("剣", "3", "赤", "red"), PlayingCard("杯", "5", "緑", "green")


def table(life, place, cards):
    fighters = [FighterCard("f1", "東", "east", gauges=[Gauge("命", life, 9)])]
    slots = [Slot(str(at), ["f1"] if at == place else []) for at in range(3)]
    board = Board("square", ["..."], {".": Terrain("床", "open")}, [Token((place, 0), "f1")])
    return [Roster(fighters), board, Track("列", slots), Hand("手札", cards)]


def test_tokens_and_cards_are_the_same_elements_after_they_change(stage):
    seat, room = stage(widgets=table(9, 0, [CUP, SWORD]))
    shown = [seat.find(each).last for each in (".token", ".piece", ".fighter", ".hand .card")]
    before = [each.element_handle() for each in shown]

    offer = one("card", choice("剣", card=SWORD), choice("none"))
    room.update(widgets=table(4, 2, [SWORD]), prompts=asking(offer))
    expect(seat.find(".token")).to_have_css("translate", "2.5px 0.5px")
    expect(seat.find(".slot").last.locator(".piece")).to_be_visible()
    expect(seat.find(".fighter")).to_contain_text("4")
    expect(seat.find(".playable .card")).to_have_css("--suit", "red")
    for now, earlier in zip(shown, before, strict=True):
        assert now.evaluate("(now, earlier) => now === earlier", earlier), now
