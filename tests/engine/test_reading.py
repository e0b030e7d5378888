"""Files as people really save them, and files that are broken."""

from enum import Enum
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct

from gyoji import GyojiError
from gyoji.engine.reading import MOST_FILE_BYTES, Misfit, conform, parse_toml
from gyoji.engine.runtime.scenarios import load_scenario, read_text, samples

CLEAN = """game = "sumo"
title = "初場所　Ａ＃１"  # 題
[[fighters]]
name = "東ノ海"
cards = [1, 2]
salt = true
[[fighters]]
name = "髙ﾉ山"
"""


class Skill(Enum):
    SWORD = "刀術"
    FIRE = "火術"


class Slash(Struct, tag="slash", tag_field="kind"):
    name: str
    skill: Skill | int = 0


class Shot(Struct, tag="shot", tag_field="kind"):
    reach: Annotated[float, Meta(ge=0)] = 1


class Ninja(Struct):
    name: str
    arts: tuple[Slash | Shot, ...] = ()


def refusal(source):
    with pytest.raises(GyojiError) as caught:
        load_scenario(source.encode() if isinstance(source, str) else source)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_read_alike(encoding, newline):
    scenario = load_scenario(CLEAN.replace("\n", newline).encode(encoding))
    assert scenario.title == "初場所　Ａ＃１"
    assert [sheet.name for sheet in scenario.fighters] == ["東ノ海", "髙ﾉ山"]


@pytest.mark.parametrize(
    "text", ['art = "術絡祈祷"', "術絡祈祷", '<?xml encoding="cp932"?>術絡祈祷', "\x01\x02術\x03"]
)
def test_valid_utf8_is_read_as_utf8_even_if_it_is_valid_cp932_too(text):
    assert read_text(text.encode()) == text


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("cards = ", "　cards　＝　"),
        ("[1, 2]", "［１、２］"),
        ("[1, 2]", '"１，２"'),
        ("[1, 2]", '["1", 2.0]'),
        ('"東ノ海"', "”東ノ海”"),
        ('"初場所　Ａ＃１"', "＂初場所　Ａ＃１＂"),
        ("# 題", '＃ "題'),
        ("true", "True"),
        ("true", '"はい"'),
        ("salt", "Salt"),
        ('game = "sumo"', 'GAME = "Ｓｕｍｏ"'),
    ],
)
def test_ordinary_typing_reads_as_the_clean_file(clean, typed):
    assert load_scenario(CLEAN.replace(clean, typed).encode()) == load_scenario(CLEAN.encode())


@pytest.mark.parametrize(
    ("clean", "broken", "says"),
    [
        ("salt", "solt", "東ノ海 (fighters[1]): There is no key “solt”; the nearest is salt"),
        ("[1, 2]", "[1, 12]", "東ノ海 › Cards 2 (fighters[1].cards[2]): 12 is outside 0 to 9"),
        ("[1, 2]", "[nan]", "Expected a whole number, not “nan”"),
        ("[1, 2]", f"[0x{'f' * 5000}]", "is outside 0 to 9"),
        ('"東ノ海"', f"0x{'f' * 5000}", "is outside"),
        ("[1, 2]", "9" * 5000, "too large a number"),
        ("[1, 2]", "[" * 600 + "]" * 600, "nests too deep"),
        ("salt = true", "塩　=　true", "Line 6, “塩　=　true”"),
        ('"東ノ海"', "東ノ海", "Line 4"),
        ("salt = true", "salt = true\nSALT = false", "“salt” is given twice"),
        ("salt = true", "count = 100", "at most 100 fighters"),
        ("salt = true", "count = 20", "at most 16 seats"),
        ('name = "髙ﾉ山"', "", "Fighters 2 (fighters[2]): “Name” (name) is missing"),
        ("東ノ海", "海" * 65, "65 characters; give 1 to 64"),
        ('"sumo"', '"sumou"', "the nearest is sumo"),
        ('game = "sumo"', "", "must start with game"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_file_gets_its_place_and_cause(clean, broken, says):
    assert says in refusal(CLEAN.replace(clean, broken))


def test_a_sheet_is_not_taken_for_a_scenario():
    with pytest.raises(GyojiError, match="sheet, not a scenario"):
        load_scenario('game = "sumo"\nname = "東ノ海"'.encode())


def test_an_error_names_the_file(tmp_path):
    path = tmp_path / "初場所.toml"
    path.write_text(CLEAN.replace("salt", "solt"), "utf-8")
    assert refusal(path).startswith("初場所.toml: 東ノ海 (fighters[1]): ")
    assert "Cannot open" in refusal(tmp_path)
    assert "no file or sample" in refusal(tmp_path / ("x" * 5000))


def test_an_unknown_skill_gets_the_nearest_and_everything_that_holds_it():
    data = [{"name": "霧丸", "arts": [{"Kind": "slash", "name": "斬撃", "skill": "刀術術"}]}]
    with pytest.raises(Misfit) as caught:
        conform(data, list[Ninja])
    assert caught.value.place == "[1].arts[1].skill"
    assert caught.value.owners == ("霧丸", "斬撃")
    assert "the nearest name is 刀術" in str(caught.value)


@pytest.mark.parametrize("reach", ["nan", "inf", "1" + "0" * 400, '"far"'])
def test_a_float_is_finite(reach):
    with pytest.raises(Misfit):
        conform(parse_toml(f"reach = {reach}"), Shot)


def test_what_is_not_text_or_is_too_large_is_refused():
    assert "not text" in refusal(b"\x89PNG\r\n\x1a\n\x00\x81\xff\x81")
    assert "1 MiB" in refusal(CLEAN + "#" * MOST_FILE_BYTES)


@pytest.mark.parametrize("unit", ['\\"""', "a.", '"a".', "'''x\n", "“", "[", "\r"])
def test_a_long_run_of_anything_is_refused_without_searching_it_twice(unit):
    """Any of these would take minutes if time grew with the square of the length."""
    assert refusal(unit * (200_000 // len(unit)) + "a = 1")


@given(st.data())
def test_a_damaged_file_loads_or_is_refused(data):
    at = data.draw(st.integers(0, len(CLEAN)))
    damage = data.draw(st.text("\"'\\[]{}=.,#\n\0　“１a", max_size=4))
    text = CLEAN[:at] + damage + CLEAN[at + data.draw(st.integers(0, 3)) :]
    try:
        assert load_scenario(text.encode()).fighters
    except GyojiError as error:
        assert "engine." not in error.text("ja")


@pytest.mark.parametrize("name", samples())
def test_every_sample_reads_the_same_from_notepad(name):
    text = samples()[name].read_text("utf-8").replace("\n", "\r\n")
    assert load_scenario(text.encode("utf-8-sig")) == load_scenario(name.upper())
