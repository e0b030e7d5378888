"""The GM's acts on what is hidden leave no trace for players, even while one is in free play."""

import pytest

from gyoji import Match
from tests.support.play import everything_sent, open_prompts


def in_a_drama_scene():
    """Plays the sample until a player is asked, with `idle`, what they do in their scene."""
    match = Match.start("shinobigami-evening", seed=1)
    while True:
        seat, prompt = open_prompts(match)[0]
        field = prompt.fields[0]
        if field.key == "drama" and seat != "gm":
            return match, seat
        drama = field.key == "scene" and field.choices[0].value
        match.answer(seat, prompt.id, drama or match.suggest(seat, prompt.id))


@pytest.mark.parametrize(
    ("control", "values"),
    [
        ("write_handout", {"written": 'name = "古井戸"\noffstage = true'}),
        ("add", {"sheet": 'name = "伏兵"\nnpc = true\noffstage = true'}),
    ],
)
def test_a_hidden_act_and_its_undo_leave_an_idle_prompt_as_it_was(control, values):
    (quiet, player), (busy, _) = in_a_drama_scene(), in_a_drama_scene()

    def assert_alike():
        for seat in ("p1", "p2", "spectator"):
            assert everything_sent(busy, seat) == everything_sent(quiet, seat)

    busy.control("gm", control, **values)
    assert busy.timeline.record.position.step > quiet.timeline.record.position.step
    assert_alike()
    busy.undo()
    assert_alike()
    busy.control("gm", control, **values)
    (prompt,) = quiet.prompts(player)
    answer = quiet.suggest(player, prompt.id)
    for match in (quiet, busy):
        match.answer(player, prompt.id, answer)
    assert_alike()
