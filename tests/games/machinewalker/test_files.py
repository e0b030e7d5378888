import re
import subprocess
import sys
from pathlib import Path

import pytest

from gyoji import GyojiError, Match
from gyoji.cli import main
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.workshop import load_build
from gyoji.games.machinewalker.game import GAME
from tests.games.machinewalker.kit import OPEN, battle, carrier, mw, person
from tests.support.words import strict


@pytest.fixture
def garage(monkeypatch, capsys):
    """Runs the command in this process, which is several times quicker than in a new one."""

    def run(*arguments):
        monkeypatch.setattr("gyoji.cli.language._given", None)  # so that it is put back
        monkeypatch.setattr(sys, "argv", ["gyoji", "garage", *arguments, "--lang", "ja"])
        try:
            main()
            status = 0
        except SystemExit as stop:
            status = stop.code
        return subprocess.CompletedProcess(sys.argv, status, *capsys.readouterr())

    return run


def test_the_garage_prints_the_machine_and_its_bill(garage):
    lines = [line.split() for line in garage("machinewalker-garage").stdout.splitlines()]
    assert ["装甲値", "8", "10"] in lines
    assert ["マシンガン＋MWナイフ", "1", "140万", "140万"] in lines


def test_the_garage_names_each_broken_rule(garage, tmp_path):
    file = tmp_path / "build.toml"
    text = 'game = "machinewalker"\nname = "試作機"\nmachine.frame = "ハウンド"\n'
    file.write_bytes((text + 'machine.modifications = ["追加部位：腕"]\n').encode("cp932"))
    ran = garage(str(file))
    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr.splitlines()[1:] == [
        "・追加部位:腕は二足歩行MW専用です",
        "・所持金が350万足りません",
    ]


@pytest.mark.parametrize(("name", "crew"), [("garage", 1), ("landship", 8)])
def test_the_printed_sheet_goes_straight_into_a_scenario(garage, name, crew):
    sheet = garage(f"machinewalker-{name}", "--sheet").stdout
    scenario = load_scenario(f'game = "machinewalker"\n{sheet}{sheet}'.encode())
    assert len(Match.start(scenario).known("gm").fighters[0].crew) == crew


def test_a_map_can_be_typed_in_full_width_capitals():
    state, _ = battle(mw("A", [1, 1]), map=["．　Ｆ　＃", "", " . . H"])
    assert state.map == (".f#", "..h")


def test_a_scenario_replaces_a_stand_in_by_name():
    book = {"frames": [{"name": "ディガー", "armour": 11}]}
    assert battle(mw("A", [1], frame="ディガー"), book=book)[1].armour == 11


@pytest.mark.parametrize(
    ("fighter", "rows", "key"),
    [
        (mw("A", [1, 1]), ["..", "."], "bad.ragged"),
        (mw("A", [1, 1]), [".?"], "bad.mark"),
        (mw("A", [1, 1]), ["." * 65], "bad.row_size"),
        (mw("A", [1, 1]), ["#."], "bad.place"),
        (mw("A", [13, 1]), OPEN, "bad.place"),
        (mw("A", [1]), OPEN, "bad.hex"),
        (mw("A", [1], "Machine gnu"), [], "bad.unknown"),
        (mw("A", [1], mods=["power"] * 3), [], "bad.build"),
        (person("A", [1], "Cannon"), [], "bad.build"),
        (mw("A", [1], crew=[{}, {}]), [], "bad.seats"),
        (mw("A", [1], crew=[{"role": "captain"}]), [], "bad.roles"),
        (mw("A", [1], docked_in="B"), [], "bad.dock"),
        (mw("A", []), ["##"], "bad.place"),
        (mw("A", [1], hidden=True), [], "bad.hidden"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(fighter, rows, key):
    with pytest.raises(GyojiError) as refusal:
        battle(fighter, map=rows)
    assert refusal.value.message.key == key
    strict(GAME).render(refusal.value.message)


def test_the_examples_in_the_manual_build():
    manual = (Path(__file__).parents[3] / "docs/games/machinewalker.md").read_text("utf-8")
    example, _, book = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    _, built = load_build((example + book).encode())
    assert GAME.workshop.appraise(built).sheet.book.frames[0].armour == 13


@pytest.mark.parametrize("formula", ["", "D", "PD6", "[P*2]D6", "1D6 2", "[P]*99D66", "9999D6"])
def test_a_weapon_without_a_sound_formula_is_refused(formula):
    with pytest.raises(GyojiError) as refusal:
        battle(mw("A", [1]), book={"parts": [{"name": "X", "bands": ["接"], "formula": formula}]})
    assert "威力" in strict(GAME).say(refusal.value.message, "ja")


@pytest.mark.parametrize(
    ("options", "words"),
    [({"critical_up_to": 96}, "重なって"), ({"line_ranges": [[2, 1]] * 4}, "[2, 1]")],
)
def test_options_that_contradict_themselves_are_refused(options, words):
    with pytest.raises(GyojiError) as refusal:
        battle(mw("A", [1]), options=options)
    assert words in strict(GAME).say(refusal.value.message, "ja")


def test_a_carriers_name_can_be_typed_in_full_width():
    _, ship, walker = battle(carrier("A1", [1]), mw("A", [], docked_in="Ａ１"))
    assert walker.aboard == ship.id
