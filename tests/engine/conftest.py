import pytest

from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario
from tests.support.script import scripted_match


@pytest.fixture
def sumo():
    return find_game("sumo")


@pytest.fixture
def ring(sumo):
    """東 (p1, salt), 西 (p2), 南 (p3, salt) and 北 (the GM's): ids f1 to f4, two steps each."""
    return sumo.setup(load_scenario("sumo"))


@pytest.fixture
def bout(sumo, ring):
    return scripted_match(sumo, ring)
