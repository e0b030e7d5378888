"""A round of each game, on a desktop, and a turn on a phone. axe-core checks what they leave."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, PHONE
from tests.browser.test_access import LOOKS, serious_violations
from tests.support.server import SEED

# What a choice is made on in each game, besides the prompt's own buttons.
SURFACES = {
    "shinobigami": ".track .slot.open",
    "exorcist": ".map .reach",
    "shinen": ".hand .playable",
    "taiga": ".rows .slot.open",
    "machinewalker": ".map .reach",
}


def use(seat, surface, rng):
    """Answers the open prompt by way of the board, the track or the hand."""
    target = seat.find(surface).last
    if seat.find(".riders .card").count():  # a card that rides on another choice
        seat.tap(target)
        expect(target).to_have_attribute("aria-pressed", "true")
        seat.answer_somehow(rng)
    else:
        seat.answer(lambda: seat.pick_cell(target))


def play(seat, surface, rng, whole_round):
    """Whether the surface was used on the way."""
    used = False
    second_round = seat.find(".banner").get_by_text(re.compile("第[2-9]"))
    for _ in range(200):
        if not seat.is_asked() or (used and (not whole_round or second_round.count())):
            return used
        if not used and seat.find(surface).count():
            use(seat, surface, rng)
            used = True
        else:
            seat.answer_somehow(rng)
    raise AssertionError("the round does not end")


@LOOKS
@pytest.mark.parametrize("game", SURFACES)
def test_a_round_is_played(server, sit, axe, game, screen, scheme):
    # Random answers can end a fight before the surface is offered.
    for attempt in range(5):
        seat = sit(server.create_solo(game), screen=screen, color_scheme=scheme)
        if used := play(
            seat, SURFACES[game], Random(SEED + attempt), whole_round=screen is DESKTOP
        ):
            break
    assert used
    expect(seat.status).to_be_in_viewport()
    expect(seat.find("html")).to_have_js_property("scrollWidth", screen["viewport"]["width"])
    assert serious_violations(seat, axe) == []


def test_machinewalkers_pause_is_the_gms_to_end_and_a_plain_wait_to_a_player(server, sit):
    made = server.create("machinewalker")
    server.sit(made, "gm").send("configure", settings={"countdown": None})
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    expect(gm.status).to_contain_text("よければ先へ進めてください")
    expect(player.status).to_have_text("GMを待っています")
    gm.button("次へ進む").click()
    expect(gm.find(".banner")).to_contain_text("のフェイズ")
