"""What the GM does to a fighter whom a seat cannot see leaves no trace for that seat."""

import dataclasses

import pytest
from msgspec.structs import replace

from gyoji import GyojiError, Match
from gyoji.engine.referee import Referee
from gyoji.engine.rulings import ruling
from gyoji.engine.runtime import timeline
from gyoji.engine.state import Fighter, State
from tests.engine.test_match import keys


@ruling()
def shove(ref: Referee, ring: State, fighters: list[Fighter], secret: int) -> None:
    for who in fighters:
        who.footing -= secret
        ref.tell("engine.gm.removed", who=who)


@ruling(key="shove_and_stop", ends_action=True)
def stop(ref: Referee, ring: State, fighters: list[Fighter], secret: int) -> None:
    fighters[0].footing -= secret


@pytest.fixture
def match(sumo, monkeypatch):
    """Sumo, in which only the GM sees those whose name starts with 北, such as f4."""

    def sees(ring, seat, who):
        return seat == "gm" or not who.name.startswith("北")

    def known(ring, seat):
        fighters = [who for who in sumo.known(ring, seat).fighters if sees(ring, seat, who)]
        return replace(sumo.known(ring, seat), fighters=fighters)

    game = dataclasses.replace(sumo, known=known, sees=sees, controls=[shove, stop])
    monkeypatch.setattr(timeline, "find_game", lambda _: game)
    return Match.start("sumo", seed=1)


UNSEEN_ACTS = [
    ("add", {"sheet": 'name = "北風"\nnpc = true'}),
    ("clone", {"who": "f4"}),
    ("reseat", {"who": "f4", "seat": "gm"}),
    ("hand_to_bot", {"fighters": ["f4"], "bot": False}),
    ("set_value", {"what": "f4.footing", "value": "5"}),
    ("shove", {"fighters": ["f4"], "secret": 1}),
]


@pytest.mark.parametrize(("key", "values"), UNSEEN_ACTS)
def test_an_act_on_an_unseen_fighter_tells_nothing_nor_does_its_undo(match, key, values):
    before = {seat: (match.view(seat), match.log(seat)) for seat in ("p1", "spectator")}
    match.control("gm", key, **values)
    assert match.log("gm")
    assert {seat: (match.view(seat), match.log(seat)) for seat in before} == before
    match.undo()
    assert {seat: (match.view(seat), match.log(seat)) for seat in before} == before


def test_a_prompt_keeps_its_id_when_an_unseen_act_ends_the_step(match):
    before = match.prompts("p1")
    match.control("gm", "shove_and_stop", fighters=["f4"], secret=1)
    assert match.prompts("p1") == before


def test_an_unseen_fighter_is_left_out_of_a_list(match):
    match.control("gm", "hand_to_bot", fighters=["f3", "f4"], bot=False)
    assert [event.values["who"] for event in match.log("gm")] == [["南", "北"]]
    assert [event.values["who"] for event in match.log("p1")] == [["南"]]


def test_a_late_player_does_not_read_what_the_others_could_not(match):
    match.control("gm", "remove", who="f4")
    match.control("gm", "set_value", what="f1.salt", value="false")
    match.control("gm", "add", sheet='name = "新弟子"')
    assert keys(match, "p4") == ["engine.gm.set_hidden", "engine.gm.brought_in"]


def test_a_ruling_names_its_control_and_fighters_but_no_other_answer(match):
    match.control("gm", "shove", fighters=["f1", "f4"], secret=1)
    assert keys(match, "p2") == ["engine.gm.ruled_on", "engine.gm.removed"]
    assert match.log("p2")[0].values == {
        "what": {"key": "control.shove", "values": {}},
        "who": ["東"],
    }
    with pytest.raises(GyojiError, match="at least one"):
        match.control("gm", "shove", fighters=[], secret=1)
