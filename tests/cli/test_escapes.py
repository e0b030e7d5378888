"""A name from somebody else's file cannot command the terminal."""

import json
import tomllib

import pytest

NAME = "\x1b]0;題\x07\x9b2J\u202e"
SCENARIO = f'game = "taiga"\nfighters = [{{name = {json.dumps(NAME)}}}, {{name = "乙"}}]'


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "借り物.toml").write_text(SCENARIO, "utf-8")
    return path


@pytest.mark.parametrize(
    "command", ["check", "convert", "convert --to ccfolia", "play --auto", "play --auto --json"]
)
def test_no_command_prints_a_control_code(gyoji, file, command):
    ran = gyoji(*command.split(), file)
    assert ran.status == 0
    assert not set(ran.out + ran.err) & set("\x1b\x07\x9b\u202e")


def test_converted_data_still_holds_the_name(gyoji, file):
    assert tomllib.loads(gyoji("convert", file).out)["fighters"][0]["name"] == NAME


def test_a_rolled_choice_is_printable(gyoji):
    assert gyoji("roll", "choice[\x1b[2J甲,\x1b[2J乙]", "--dice", "1").out.strip().isprintable()
