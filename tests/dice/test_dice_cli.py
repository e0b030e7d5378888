import json

import pytest

from gyoji.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["gyoji", *arguments])
        try:
            main()
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return run


def test_a_roll_as_json_keeps_bcdices_text(run):
    _, out, _ = run("roll", "2d6>=7", "攻撃", "--dice", "３、４", "--json", "--lang", "en")
    roll = json.loads(out)
    assert roll["text"] == "(2D6>=7) ＞ 7[3,4] ＞ 7 ＞ 成功"
    assert (roll["success"], roll["total"], roll["comment"]) == (True, 7, "攻撃")


def test_odds_are_a_chart(run):
    _, out, _ = run("odds", "SG>=7", "--system", "ShinobiGami", "--lang", "ja")
    rows = {row.split()[0]: row for row in out.splitlines()}
    assert rows["7"].split()[1:3] == ["16.67%", "58.33%"]
    assert rows["7"].count("█") > rows["4"].count("█") > 0
    assert "成功 58.33%、スペシャル 2.78%、ファンブル 2.78%" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "SG"], "--system"),
        (["roll", "2d6", "--dice", "3,x"], "'3,x'"),
        (["odds", "1d6/0"], "zero"),
    ],
)
def test_bad_input(run, arguments, cause):
    status, out, err = run(*arguments, "--lang", "en")
    assert (status, out) == (2, "")
    assert cause in err
