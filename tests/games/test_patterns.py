"""What every game's patterns must keep to, for the gallery to offer them."""

import pytest

from gyoji.engine.abilities.patterns import BLANK, patterns_of
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.reading import conform
from gyoji.errors import GyojiError
from gyoji.web.prepare.definitions import kinds_of


def each_pattern(game_id):
    game = find_game(game_id)
    for path, patterns in patterns_of(game.package).items():
        for pattern in patterns:
            yield game, kinds_of(game)[path].holds, pattern


@pytest.mark.parametrize("game_id", game_ids())
def test_each_pattern_gives_a_valid_definition(game_id):
    faults = {}
    for game, holds, pattern in each_pattern(game_id):
        try:
            conform({"name": "試し"} | pattern.filled({}), holds)
        except GyojiError as error:
            faults[pattern.ja] = game.catalogue.say(error.message, "ja")
    assert faults == {}


@pytest.mark.parametrize("game_id", game_ids())
def test_each_blank_is_once_in_each_sentence_and_fills_the_definition(game_id):
    for _, _, pattern in each_pattern(game_id):
        blanks = sorted(pattern.blanks)
        assert sorted(BLANK.findall(pattern.ja)) == blanks, pattern.ja
        assert sorted(BLANK.findall(pattern.en)) == blanks, pattern.en
        assert sorted({*BLANK.findall(str(pattern.definition))}) == blanks, pattern.ja


@pytest.mark.parametrize("game_id", ["shinobigami", "exorcist", "shinen", "taiga", "machinewalker"])
def test_a_shipped_game_has_a_gallery(game_id):
    assert len(list(each_pattern(game_id))) >= 15
