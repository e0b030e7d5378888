import pytest

from gyoji.dice.formula import read_formula, throw
from gyoji.dice.rolls import Roll
from gyoji.errors import BadInput
from gyoji.text.catalogue import CORE


class Script:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, count, sides):
        return Roll([next(self.faces) for _ in range(count)], sides)


@pytest.mark.parametrize(
    ("typed", "faces", "text", "total", "working"),
    [
        ("3", [], "3", 3, "3"),
        ("２ｄ６ ＋ ２", [4, 5], "2D6+2", 11, "9[4,5]+2"),
        ("3d6kh2-1d", [4, 1, 5, 2], "3D6KH2-1D6", 7, "9[4,1,5]-2"),
        ("-(1d6+1)/2c", [4], "-(1D6+1)/2U", -2, "-(4+1)/2U"),
    ],
)
def test_a_formula_is_read_thrown_and_shown(typed, faces, text, total, working):
    assert read_formula(typed) == text
    thrown = throw(Script(faces), text)
    assert (thrown.total, CORE.say(thrown, "ja")) == (total, working)


@pytest.mark.parametrize(
    "text",
    ["", "たくさん", "2d6>=7", "1d6 2", "3b6", "1d6/0", "6/1d6", "1d66", "1001d6", "1+" * 300],
)
def test_a_bad_formula_is_refused_when_read(text):
    with pytest.raises(BadInput):
        read_formula(text)
