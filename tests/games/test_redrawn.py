"""A view made of reused parts is the one that would be drawn from nothing."""

from random import Random

import pytest

from gyoji import Match
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.state import SPECTATOR
from gyoji.engine.story.view import view
from tests.support.play import meddle, open_prompts, random_answer
from tests.support.words import strict


@pytest.mark.parametrize("sample", [name for id_ in game_ids() for name in find_game(id_).samples])
def test_no_reused_part_is_stale(sample):
    match, rng = Match.start(sample, seed=1), Random(1)
    words = strict(match.game)
    for turn in range(30):
        if turn % 3 and (waiting := open_prompts(match)):
            seat, prompt = waiting[0]
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))
        else:
            meddle(match, rng)
        for seat in [*match.seats, SPECTATOR]:
            fresh = view(match.game, match.known(seat), seat)
            assert words.render(match.view(seat).widgets) == words.render(fresh)
