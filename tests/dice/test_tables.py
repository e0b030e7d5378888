import pytest

from gyoji.dice.tables import read_table, roll_table
from gyoji.errors import BadInput


@pytest.mark.parametrize(
    "text",
    [
        "天気表\n2D2\n2:晴れ\n3:雨: 強い\\n傘がいる\n4:雪",
        "\ufeff天気表\r\n\r\n２ｄ２　\r\n４：雪\r\n３ ： 雨: 強い\\n傘がいる\r\n０２：晴れ\r\n\r\n",
    ],
)
def test_a_table_rolls_however_it_was_typed(text):
    assert roll_table(read_table(text), [1, 2]).text == "天気表(3) ＞ 雨: 強い\n傘がいる"


@pytest.mark.parametrize(("dice", "total"), [("D66", 52), ("D66A", 25), ("D66D", 52)])
def test_d66_tables(dice, total):
    fits = {"D66": lambda a, b: True, "D66A": int.__le__, "D66D": int.__ge__}[dice]
    rows = [f"{a}{b}:row {a}{b}" for a in range(1, 7) for b in range(1, 7) if fits(a, b)]
    table = read_table("\n".join(["表", dice, *rows]))
    assert roll_table(table, [5, 2]).text == f"表({total}) ＞ row {total}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("表", "needs its name"),
        ("表\n2B6\n1:a", "Line 2: '2B6'"),
        ("表\n1D2\n1:a\n\nb", "Line 5: 'b'"),
        ("表\n1D2\n1:a\n3:b", "Line 4: 1D2 cannot give 3"),
        ("表\n1D2\n1:a\n1:b", "Line 4: there is already a row for 1"),
        ("表\n1D4\n1:a\n3:b", r"\(2 in all\): 2, 4"),
        ("表\n1000D10000\n1000:a", "9999000 in all"),
        ("表\n1001D6\n1:a", "1,000 dice"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_table(text)
