"""Every example in docs/dice.md and in the systems' help."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import gyoji
from gyoji.dice.system import systems

PAGE = Path(__file__).parents[2] / "docs/dice.md"
TEXT = PAGE.read_text("utf-8")
SECTIONS = dict(re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", TEXT, re.M | re.S))
HEADINGS = {"Common commands": "DiceBot"} | {n: n for n in ("ShinobiGami", "TacticalExorcist")}
ROWS = [
    (system, *row)
    for heading, system in HEADINGS.items()
    for row in re.findall(r"^\| `(.+?)` \|([\d, ]*)\| `(.+?)` \|", SECTIONS[heading], re.M)
]


def test_no_row_is_missed():
    assert len(ROWS) == sum(SECTIONS[heading].count("\n| `") for heading in HEADINGS)


@pytest.mark.parametrize(("system", "command", "dice", "result"), ROWS)
def test_table_rows(system, command, dice, result):
    faces = list(map(int, re.findall(r"\d+", dice)))
    assert gyoji.roll(command, system, faces).text.rstrip() == result.replace("⏎", "\n")


def test_each_command_on_the_japanese_page_rolls():
    sections = PAGE.with_suffix(".ja.md").read_text("utf-8").split("\n## ")[1:4]
    for system, section in zip(HEADINGS.values(), sections, strict=True):
        commands = re.findall(r"^\| `(.+?)` \|", section, re.M)
        assert commands
        assert [command for command in commands if not gyoji.roll(command, system)] == []


def test_python_examples():
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize(("command", "output"), re.findall(r"^\$ gyoji (.+)\n(.+)", TEXT, re.M))
def test_console_examples(command, output):
    program = [sys.executable, "-c", "from gyoji.cli import main; main()", *shlex.split(command)]
    assert subprocess.check_output(program, encoding="utf-8").strip() == output


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize("system", systems(), ids=lambda system: system.id)
def test_help_examples_roll_and_match_the_pattern(system, lang):
    for line in system.help(lang).splitlines():
        example, _ = line.split("  ")
        assert gyoji.roll(example, system, lang=lang).text
        assert re.match(system.command_pattern, example, re.IGNORECASE)
