from random import Random
from typing import NamedTuple

import pytest
from msgspec import Struct, json

from gyoji import Match
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import samples
from gyoji.foresight.copies import copier


class Sealed(Struct, frozen=True):
    inside: object


class Pair(NamedTuple):
    left: object
    right: object


def test_what_can_change_is_copied_however_deep_and_the_rest_is_shared():
    def build():
        return {"a": Sealed(Pair(([1], {2}), Sealed((3, "x"))))}

    original = build()
    copy = copier(original)()
    assert copy == original
    numbers, marks = copy["a"].inside.left
    numbers.clear()
    marks.clear()
    assert original == build()
    assert copy["a"].inside.right is original["a"].inside.right


@pytest.mark.parametrize("sample", [name for name in samples() if not name.startswith("sumo")])
def test_a_fight_on_a_copy_goes_as_on_a_decoded_state_and_leaves_the_original_alone(sample):
    match = Match.start(sample, seed=1)
    game, saved = match.game, json.encode(match.timeline.state)
    copy = copier(game.decode(saved))

    def played(state):
        BotReferee(game, state, Random(1)).play_out()
        return json.encode(state)

    assert played(copy()) == played(game.decode(saved)) != saved
    assert json.encode(copy()) == json.encode(game.decode(saved))
