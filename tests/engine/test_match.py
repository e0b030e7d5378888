"""The public interface, the tape, and secrets, on the example game."""

from dataclasses import replace

import pytest

import gyoji
from gyoji import GyojiError, Match
from gyoji.engine.questions import One
from gyoji.engine.runtime import timeline
from gyoji.engine.runtime.scenarios import load_scenario
from tests.support.play import Twins
from tests.support.script import answer

SEATS = ["p1", "p2", "p3", "gm"]


def play_cards(match):
    for seat in SEATS:
        answer(match, seat, 1)


def keys(match, seat="spectator"):
    return [event.key for event in match.log(seat)]


def play_out(match):
    while not match.over:
        for seat in match.seats:
            for prompt in match.prompts(seat)[:1]:
                match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
    return match


def test_a_seed_settles_the_whole_match_also_across_a_save():
    first = gyoji.Match.start("sumo", seed=1)
    play_cards(first)
    second = Match.load(first.save())
    assert play_out(first).log("gm") == play_out(second).log("gm")
    assert play_out(Match.start("sumo", seed=2)).log("gm") != first.log("gm")
    assert len(first.winners) == 1


def test_bots_play_the_seats_without_a_human():
    assert Match.start("sumo", humans=[]).over


def test_one_seats_answer_leaves_the_others_prompts_as_they_are(bout):
    match, _ = bout
    before = match.prompts("p2")
    answer(match, "p1", 1)
    assert match.prompts("p2") == before


def test_the_last_changed_answer_counts(bout):
    match, dice = bout
    answer(match, "p1", 1)
    match.answer("p1", match.view("p1").changeable[0].id, 3)
    dice.faces += [1, 1, 1, 1]
    for seat in SEATS[1:]:
        answer(match, seat, 1)
    assert match.log("gm")[0].values["card"] == 3


def test_a_window_hurries_all_but_one_and_spends_only_the_first_reaction(bout):
    match, dice = bout
    dice.faces += [6, 1, 6, 6]
    play_cards(match)
    assert [match.prompts(seat)[0].countdown for seat in SEATS] == [True, False, True, True]
    answer(match, "p3", True)
    answer(match, "p1", True)
    assert match.expire()
    assert not match.expire()
    answer(match, "p2", None)
    assert [match.known(seat).fighter(f).salt for seat, f in [("p1", "f1"), ("p3", "f3")]] == [
        False,
        True,
    ]


def test_a_standing_order_answers_unasked(bout):
    match, dice = bout
    match.control("p2", "standing_order", order="no_salt")
    dice.faces += [6, 1, 6, 6]
    play_cards(match)
    assert match.prompts("p2") == []


def test_nobody_can_tell_who_holds_a_secret_reaction(sumo, ring):
    other = sumo.setup(load_scenario("sumo"))
    other.fighter("f1").salt = False
    twins = Twins(sumo, ring, other, insiders=["p1"])
    assert twins.differ_for("p1")
    twins.answer("p1", 1, 3)
    twins.both(Match.undo)
    for seat in SEATS:
        twins.answer(seat, 2)
    twins.both(lambda match: match.control("gm", "set_value", what="f1.salt", value="はい"))
    twins.both(lambda match: match.control("gm", "pass_for_all"))


@pytest.mark.parametrize(
    "data", [b"", b"{}", b"[" * 5000, '{"version": 1, "records": [], "entries": []}']
)
def test_what_is_not_a_save_is_refused(data):
    with pytest.raises(GyojiError, match="not a saved match"):
        Match.load(data)


def test_a_save_from_a_newer_release_is_refused():
    with pytest.raises(GyojiError, match="newer Gyoji"):
        Match.load('{"version": 99}')


def test_an_unknown_seat_is_refused(bout):
    with pytest.raises(GyojiError, match="no seat “p9”"):
        bout[0].view("p9")


@pytest.fixture
def with_rules(monkeypatch, sumo):
    def change(step):
        monkeypatch.setattr(timeline, "find_game", lambda _: replace(sumo, step=step))

    return change


@pytest.mark.parametrize("bug", ["rule", "label"])
def test_a_rule_that_raises_leaves_a_match_that_the_gm_can_mend(with_rules, sumo, bug, caplog):
    def step(ref, ring):
        east = ring.fighters[0]
        ref.ask(east, lambda: One("card", [1, 2]))
        if east.footing == 2 and bug == "rule":
            raise KeyError(east.id * 2)
        ref.ask(east, lambda: One("card", [1, 2], lambda _: str(1 / (east.footing - 2))))

    with_rules(step)
    match = Match.start("sumo")
    match.answer("p1", match.prompts("p1")[0].id, 1)
    assert keys(match) == ["engine.fault"]
    assert "test_match.py" in caplog.text
    assert "f1f1" not in caplog.text
    match.control("gm", "steady", who="f1")
    answer(match, "gm", True)
    answer(match, "p1", 1)
    assert match.prompts("p1")


def test_an_open_step_that_replays_differently_starts_again_with_its_dice(bout, with_rules, sumo):
    match, dice = bout
    dice.faces += [6, 1, 6, 6]
    play_cards(match)

    def step(ref, ring):
        ref.tell("won", who=[])
        sumo.step(ref, ring)

    with_rules(step)
    loaded = Match.load(match.save())
    assert keys(loaded) == ["push"] * 4 + ["engine.restarted", "won"]
    assert [event.undone for event in loaded.log("gm")] == [True] * 4 + [False] * 2
    play_cards(loaded)
    before, after = (m.log("gm")[-4:] for m in (match, loaded))
    assert after == before


def test_a_bots_illegal_answer_is_a_pass_and_is_reported(monkeypatch, sumo, caplog):
    clumsy = replace(sumo, bot=sumo.bot | {"card": lambda *_: 99})
    monkeypatch.setattr(timeline, "find_game", lambda _: clumsy)
    match = Match.start("sumo", humans=["p1"], seed=1)
    answer(match, "p1", 3)
    assert [event.values["card"] for event in match.log("p1")[:4]] == [3, 1, 1, 1]
    assert "A bot's answer failed" in caplog.text


def test_someone_playing_alone_can_resume_after_a_fault(with_rules):
    with_rules(lambda ref, ring: 1 / 0)
    assert Match.start("sumo", humans=["p2"]).prompts("p2")[0].fields[0].key == "resume"


def test_bots_that_never_finish_do_not_hang_the_match(with_rules):
    with_rules(lambda ref, ring: None)
    assert keys(Match.start("sumo")) == ["engine.fault"]
