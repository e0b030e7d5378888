import pytest

from gyoji.engine.game import find_game
from gyoji.text.catalogue import CORE
from tests.support.script import Script


@pytest.fixture
def script():
    def make(**scripted):
        ref = Script(find_game("sumo"), **scripted)
        ref.words.missing = CORE.missing  # the example's own terms have no messages
        return ref

    return make
