import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gyoji.cli import COMMANDS
from gyoji.table.rooms.registry import INPUTS_A_SECOND

HEAVY = {"sqlalchemy", "fastapi", "uvicorn", "numpy"}


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], set()),
        (["samples", "taiga"], {"gyoji.games.shinen.model.state"}),
        (["play", "shinobigami", "--auto", "--seed", "1"], {"gyoji.games.shinen.model.state"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "gyoji", *arguments]
    report = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "typer" in imported
    assert not imported & (HEAVY | unneeded)


def test_the_help_gives_the_real_default_pace(gyoji):
    assert f"Default: {INPUTS_A_SECOND:g}." in " ".join(gyoji("serve", "--help").out.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_each_of_its_parameters_have_help_in_japanese(gyoji, name):
    _, about, *sections = gyoji(name, "--help", "--lang", "ja").out.split("\n\n")
    rows = [row for section in sections for row in re.split(r"\n  (?=\S)", section)[1:]]
    assert len(rows) > 1
    assert [row.split()[0] for row in (about, *rows) if row.isascii()] == ["--help"]


def test_a_file_is_not_a_sample(gyoji):
    assert gyoji("samples", __file__).status == 2


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    said = subprocess.check_output([sys.executable, "-m", "gyoji", "--version"], text=True)
    assert said.split() == ["gyoji", project["project"]["version"]]
