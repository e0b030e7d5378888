from random import Random

import pytest
from msgspec import json

from gyoji import Match
from gyoji.engine.game import game_ids
from gyoji.table.sync.patches import fill, thin
from tests.support.play import open_prompts, random_answer
from tests.support.server import filled


@pytest.mark.parametrize("game", game_ids())
def test_changes_rebuild_every_view_and_are_smaller(game):
    match, rng = Match.start(game, seed=1), Random(1)

    def sent(widgets):
        return json.encode(widgets, enc_hook=match.say)

    before = match.view("p1").widgets
    whole = changes = 0
    for _ in range(40):
        for seat, prompt in open_prompts(match)[:1]:
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))
        now = match.view("p1").widgets
        change = thin(now, before)
        assert sent(fill(change, before)) == sent(now)
        on_the_wire = filled(json.decode(sent(change)), json.decode(sent(before)))
        assert on_the_wire == json.decode(sent(now))
        before, whole, changes = now, whole + len(sent(now)), changes + len(sent(change))
    assert changes < whole / 2
