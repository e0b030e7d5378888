from random import Random

import pytest

from gyoji import GyojiError
from gyoji.engine.questions import Number, One, Some, Split, Words, riding

PICK = One("pick", ["near"], barred=lambda: [("far", "距離3、間合1")], fallback="none")
CARDS = Some("cards", [1, 1, 2], least=1, most=2)
DICE = Split("dice", ["甲", "乙"], total=5, each=1)
RIDING = riding(PICK, CARDS)


@pytest.mark.parametrize(
    ("question", "legal", "illegal"),
    [
        (PICK, ["near"], ["none", None, ["near"]]),
        (CARDS, [[1], [1, 1], [2, 1]], [[], [2, 2], [1, 1, 2], 1, "1"]),
        (Number("n", 0, 3), [0, 3], [-1, 4, True, 1.0, "2"]),
        (DICE, [[1, 4], [3, 2]], [[0, 5], [2, 2], [5], [2, "3"]]),
        (Words("w", 3), ["", "あいう"], ["あいうえ", 3]),
        (RIDING, [{"pick": "near", "cards": [2]}], [{"other": 1}, {"cards": [3]}]),
    ],
)
def test_a_question_takes_its_legal_answers_and_no_other(question, legal, illegal):
    for value in legal:
        assert question.write(question.read(value)) == value
    for value in illegal:
        with pytest.raises(GyojiError):
            question.read(value)
    for seed in range(20):
        answer = question.sample(Random(seed))
        assert question.read(question.write(answer)) == answer


def test_a_barred_choice_is_refused_with_its_reason():
    with pytest.raises(GyojiError, match="距離3、間合1"):
        PICK.read("far")


def test_riders_left_out_take_their_defaults():
    assert RIDING.read("near") == ("near", [1])


def test_one_legal_answer_is_not_asked_unless_that_would_tell():
    assert (PICK.is_settled(), PICK.unasked(), PICK.default()) == (True, "near", "none")
    assert not One("pick", [None], secret=True).is_settled()
