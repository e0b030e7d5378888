"""Undo, amending and typed dice do what they say, and lose nothing else."""

import dataclasses

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.runtime import timeline
from tests.engine.test_match import keys, play_cards
from tests.engine.test_overruling import footing, pushes
from tests.support.script import answer


def offered(match):
    return [
        (match.say(choice.label.text, "en"), match.say(choice.label.hint, "en"))
        for choice in match.undoable("gm")
    ]


def awaited(match):
    return [seat.id for seat in match.view("gm").seats if seat.awaited]


def cards(match):
    return [e.values["card"] for e in match.log("gm") if e.key == "push" and not e.undone]


def add(match, name, more=""):
    match.control("gm", "add", sheet=f'name = "{name}"\n{more}')
    return match.known("gm").fighters[-1]


def undo_own_edit(match):
    match.control("gm", "undo", input=match.undoable("gm")[-1].value)


def test_undo_names_the_input_but_not_what_was_answered(bout):
    match, _ = bout
    match.control("gm", "set_value", what="f2.footing", value="5")
    answer(match, "p1", 3)
    edit = ("GM’s change", "The GM set 西 › Footing to 5")
    assert offered(match) == [("東’s answer", ""), edit]
    assert match.undoable("p1") == []
    match.undo()
    assert match.say(match.log("p2")[-1], "en").endswith("keeping its dice: 東’s answer")
    assert offered(match) == [edit]


def test_the_gm_undoes_their_own_edit_and_the_plots_stay(bout):
    match, _ = bout
    match.control("gm", "set_value", what="f2.footing", value="5")
    button = match.undoable("gm")[0].value
    answer(match, "p1", 3)
    answer(match, "p2", 2)
    match = Match.load(match.save())
    match.control("gm", "undo", input=button)
    assert (footing(match), awaited(match)) == ([2, 2, 2, 2], ["gm", "p3"])
    with pytest.raises(GyojiError, match="not one of the choices"):
        match.control("gm", "undo", input=button)
    match.undo()
    assert awaited(match) == ["gm", "p2", "p3"]
    for seat in ("p2", "p3", "gm"):
        answer(match, seat, 1)
    assert cards(match) == [3, 1, 1, 1]


def test_undoing_an_earlier_edit_keeps_later_rolls_and_their_lines(bout):
    match, dice = bout
    match.control("gm", "set_value", what="f3.footing", value="5")
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    undo_own_edit(match)
    assert [(e.key, e.undone) for e in match.log("p1")] == [
        ("engine.gm.set", True),
        *[("push", False)] * 4,
        ("engine.gm.took_back", False),
    ]
    match.control("gm", "amend_roll", roll="r4", faces="2")
    assert pushes(match) == [6, 1, 5, 2]


def test_an_edit_that_play_depends_on_is_not_undone_alone(bout):
    match, dice = bout
    match.control("gm", "set_value", what="f2.salt", value="true")
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    answer(match, "p2", True)
    before = match.save()
    with pytest.raises(GyojiError, match="depends on that"):
        undo_own_edit(match)
    assert match.save() == before


def test_undo_neither_shows_nor_takes_what_a_player_did_in_secret(bout):
    match, dice = bout
    answer(match, "p1", 1)
    answer(match, "p2", 1)
    before = match.undoable("gm")
    match.answer("p1", match.view("p1").changeable[0].id, 3)
    match.control("p3", "standing_order", order="no_salt")
    assert match.undoable("gm") == before
    match.undo()
    assert match.known("p3").fighter("f3").orders == ["no_salt"]
    dice.faces += [1, 1, 1, 1]
    for seat in ("p2", "p3", "gm"):
        answer(match, seat, 2)
    assert cards(match) == [3, 2, 2, 2]


def test_an_undone_secret_can_no_longer_be_read(bout):
    match, _ = bout
    match.control("gm", "set_value", what="f2.salt", value="true")
    match.undo()
    assert keys(match, "p2") == keys(Match.load(match.save()), "p2") == ["engine.gm.took_back"]
    assert keys(match, "p1") == ["engine.gm.set_hidden", "engine.gm.took_back"]


def test_a_roll_keeps_its_id_while_others_are_rolled(bout):
    match, dice = bout
    dice.faces += [6, 1, 5, 4, 3, 3, 3, 3]
    play_cards(match)
    form = next(form for form in match.controls("gm") if form.key == "amend_roll")
    newest = form.fields[0].choices[0].value
    match.control("gm", "pass_for_all")
    match.control("gm", "pass_for_all")
    assert pushes(match) == [6, 1, 5, 4, 3, 3, 3, 3]
    match.control("gm", "amend_roll", roll=newest, faces="2")
    assert pushes(match) == [6, 1, 5, 2]


def test_amending_a_roll_keeps_the_gms_later_edits_and_their_ids(bout):
    match, dice = bout
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    match.control("gm", "pass_for_all")
    add(match, "取消")
    match.undo()
    late = add(match, "新弟子")
    match.control("gm", "set_value", what=f"{late.id}.footing", value="7")
    match.control("gm", "amend_roll", roll="r2", faces="6")
    kept = match.known("gm").fighters[-1]
    assert (kept.id, kept.seat, footing(match)) == (late.id, late.seat, [2, 2, 2, 2, 7])
    match.undo()
    assert (footing(match), pushes(match)) == ([2, 2, 2, 2, 2], [6, 6, 5, 4])


def test_an_edit_that_an_amended_roll_rules_out_is_reported(bout):
    match, dice = bout
    match.control("gm", "set_value", what="f2.footing", value="1")
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    match.control("gm", "pass_for_all")
    match.control("gm", "bring_back", who="f2")
    match.control("gm", "amend_roll", roll="r2", faces="6")
    assert "“Bring a fighter back” could not be kept" in match.say(match.log("gm")[-1], "en")


def test_no_id_of_a_seat_or_a_fighter_comes_back_after_an_undo(bout):
    match, _ = bout
    answer(match, "p1", 1)
    ids = []
    for _ in range(3):
        late = add(match, "新弟子")
        ids += [late.id, late.seat]
        match.undo()
        match = Match.load(match.save())
    match.undo()
    late = add(match, "関取")
    assert [*ids, late.id, late.seat] == ["f5", "p4", "f6", "p5", "f7", "p6", "f8", "p7"]


@pytest.mark.parametrize("typed", ["13", "5 6 1 2", "0", "7,1"])
def test_numbers_that_no_roll_can_use_are_refused(sumo, monkeypatch, typed):
    game = dataclasses.replace(sumo, most_dice=lambda state: {6: 2})
    monkeypatch.setattr(timeline, "find_game", lambda _: game)
    match = Match.start("sumo")
    with pytest.raises(GyojiError, match="No roll in this game"):
        match.control("gm", "next_roll", faces=typed)
    assert match.log("p1") == []


def test_the_gm_is_warned_when_a_roll_passes_their_numbers_by(bout):
    match, dice = bout
    match.control("gm", "next_roll", faces="3 4")
    dice.faces += [6, 1, 5, 4]
    play_cards(match)
    assert "does not fit 1D6" in match.say(match.log("gm")[-1], "en")
    assert "engine.gm.unfit" not in keys(match, "p1")


def test_typed_numbers_outlast_an_undo_and_so_does_their_line(bout):
    match, dice = bout
    answer(match, "p1", 1)
    match.control("gm", "next_roll", faces="3")
    match.undo()
    assert not match.log("p1")[0].undone
    dice.faces += [6, 6, 6]
    play_cards(match)
    assert pushes(match) == [3, 6, 6, 6]


@pytest.mark.parametrize(
    ("sample", "usable", "useless"),
    [
        ("shinobigami-duel", "12", "13"),
        ("shinobigami-duel", "5 6", "5 6 1 2"),
        ("taiga", "20", "7 7"),
        ("exorcist", "5 6 1 2", "7 7"),
    ],
)
def test_a_games_own_dice_bound_the_next_roll(sample, usable, useless):
    match = Match.start(sample, seed=1)
    match.control("gm", "next_roll", faces=usable)
    with pytest.raises(GyojiError, match="No roll in this game"):
        match.control("gm", "next_roll", faces=useless)
