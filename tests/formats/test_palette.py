import pytest

import gyoji
from gyoji.formats.changes import Change, resource_changes
from gyoji.formats.palette import Entry, parse


def test_a_palette_has_entries_headings_and_definitions():
    palette = parse(
        "\ufeff◆判定\r\n2d6+1 斬る\r\n\r\n　／／ＡＴＫ＝３\r\n//ATK=9\r\n//---回避\r\n// 覚え書き"
    )
    assert palette.entries == [
        Entry("判定", heading=True),
        Entry("2d6+1 斬る"),
        Entry("回避", heading=True),
        Entry("// 覚え書き"),
    ]
    assert palette.definitions == {"ATK": "３"}


def test_variables_nest_and_definitions_come_before_the_characters_values():
    palette = parse("//攻撃={筋力}+1\n//補正=1")
    line = palette.expand("2d6+{攻撃}+｛補正｝", {"筋力": 1, "補正": 50})
    assert line == "2d6+1+1+1"
    assert gyoji.roll(line, dice=[3, 4]).total == 10


def test_letter_case_matters_only_between_names_that_differ_by_it():
    assert parse("").expand("{hp} {Mp} {MP}", {"HP": 1, "MP": 2, "Mp": 3}) == "1 3 2"


def doubling(leaf, depth):
    return "\n".join([f"//v{n}={{v{n + 1}}}{{v{n + 1}}}" for n in range(depth)] + [leaf])


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("//v00=1", "no variable {v0}; the nearest is v00"),
        ("", "//v0=value"),
        ("//v0={v1}\n//v1={v0}", "{v0} is defined by itself"),
        (doubling("//v30=x", 30), "2000 characters"),
        (doubling("//v99=x", 99), "32 deep"),
    ],
)
def test_a_variable_that_cannot_be_filled_is_reported(text, says):
    with pytest.raises(gyoji.GyojiError) as caught:
        parse(text).expand("2d6+{v0}")
    assert says in str(caught.value)


def test_doubling_an_empty_value_takes_no_time():
    assert parse(doubling("", 30)).expand("{v0}", {"v30": ""}) == ""


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        (":HP-3", [("HP", "-", "3")]),
        ("：ＨＰー３　毒", [("HP", "-", "3")]),
        (
            ":パワー+2d6+1:MP=-1 :器術-1",
            [("パワー", "+", "2d6+1"), ("MP", "=", "-1"), ("器術", "-", "1")],
        ),
        (":) 12:30-1", []),
        (":thumbs-up:", []),
        ("残り :HP-3", [("HP", "-", "3")]),
        ("残り:HP-3", []),
        ("Ｓｔ：ＨＰ＾＋１ｌ", [("HP", "+", "1l", True, True, True)]),
        (":構え＞ＡＢ-1 :印>", [("構え", ">", "ＡＢ-1"), ("印", ">", "")]),
    ],
)
def test_resource_commands(line, changes):
    assert resource_changes(line) == [Change(*each) for each in changes]


def test_a_chain_with_a_slip_in_it_changes_nothing():
    with pytest.raises(gyoji.GyojiError, match="MP"):
        resource_changes(":HP-3:MP")
