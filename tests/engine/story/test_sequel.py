"""The next scenario, with the same seats and characters."""

import pytest

from gyoji import GyojiError, Match
from tests.support.play import everything_sent
from tests.support.script import assert_sound

NEXT = """
game = "sumo"
title = "二日目"
fighters = [
  { name = "山の神", npc = true },
  { name = "PC1", side = "里" },
  { name = "PC2", player = "東", side = "里" },
]
handouts = [{ who = "PC2", secret = "神の子" }]
"""


@pytest.fixture
def finished():
    """東 (p1, f1, with salt), 西 (p2, f2), 南 (p3, f3) and the GM's 北 (f4)."""
    match = Match.start("sumo", seed=1)
    match.control("gm", "end_match")
    return match


def test_the_party_keeps_its_seats_ids_and_sheets_and_takes_the_places(finished):
    finished.control("gm", "next_scenario", written=NEXT)
    assert_sound(finished)
    state = Match.load(finished.save()).timeline.state
    assert [(f.name, f.id, f.seat, f.side) for f in state.fighters] == [
        ("山の神", "f5", "gm", "山の神"),
        ("西", "f2", "p2", "里"),
        ("東", "f1", "p1", "里"),
        ("南", "f3", "p3", "里"),
    ]
    assert state.fighter("f1").salt
    assert finished.prompts("p3")
    assert "神の子".encode() in everything_sent(finished, "p1")
    assert "神の子".encode() not in everything_sent(finished, "p2")


def test_undo_goes_back_to_the_finished_scenario(finished):
    finished.control("gm", "next_scenario", written=NEXT)
    finished.undo()
    assert finished.over
    assert [fighter.name for fighter in finished.known("gm").fighters] == list("東西南北")


def test_another_games_scenario_is_refused(finished):
    with pytest.raises(GyojiError, match="same game"):
        finished.control("gm", "next_scenario", written=NEXT.replace("sumo", "taiga"))
