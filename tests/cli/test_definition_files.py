"""Files of definitions, named by a scenario or by a command, and faults in definitions."""

import pytest

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import BadInput

GAME = 'game = "shinobigami"\n'
FIGHTERS = 'fighters = [{ name = "甲", skills = ["刀術"], ninpo = ["焔"] }, { name = "乙" }]\n'


def flame(reach, effect='{ do = "ダメージ", melee = 1 }'):
    return f'[[ninpo]]\nname = "焔"\ntype = "攻撃"\nrange = {reach}\neffects = [{effect}]\n'


@pytest.fixture
def write(tmp_path):
    def written(name, text, encoding="utf-8"):
        (path := tmp_path / name).write_text(text, encoding)
        return path

    return written


def test_a_scenarios_own_definition_wins_and_then_the_earlier_files(write):
    write("里.toml", GAME + flame(2), "cp932")
    write("b.toml", GAME + flame(3).replace("ninpo", "Ninpo"), "utf-8-sig")
    head = GAME + FIGHTERS + 'Include = ["里.toml", "b.toml"]\n'
    assert [each.range for each in load_scenario(write("s.toml", head)).ninpo] == [2]
    assert [each.range for each in load_scenario(write("s.toml", head + flame(1))).ninpo] == [1]


def test_fates_and_cards_go_by_their_numbers(write):
    head = 'game = "shinen"\n'
    write("n.toml", head + 'fates = [{ number = 7, name = "水難" }, { number = 8 }]')
    head += 'include = ["n.toml"]\nfighters = [{ name = "甲" }]\n'
    own = 'fates = [{ number = 7, name = "火難" }]'
    fates = load_scenario(write("s.toml", head + own)).fates
    assert [(each.number, each.name) for each in fates] == [(7, "火難"), (8, "")]


def test_a_command_takes_a_file(gyoji, write):
    scenario, shared = write("s.toml", GAME + FIGHTERS), write("n.toml", GAME + flame(2))
    assert "焔" in gyoji("check", scenario).err
    assert "OK (a file of" in gyoji("check", shared).out
    assert "OK" in gyoji("check", scenario, "--include", shared).out
    assert "焔" in gyoji("play", scenario, "--auto", "--seed", 1, "--include", shared).out


def test_an_uploaded_scenario_reads_no_file(write):
    shared = write("n.toml", GAME + flame(2))
    with pytest.raises(BadInput, match="include works only in commands"):
        load_scenario(f"{GAME}{FIGHTERS}include = ['{shared}']".encode())


@pytest.mark.parametrize(
    ("shared", "says"),
    [
        (GAME + FIGHTERS, "n.toml: キャラクター（fighters）: 定義ファイルに書けるのは"),
        (GAME + 'include = ["n.toml"]', "n.toml: include: 定義ファイルに書けるのは"),
        ('game = "taiga"', "n.toml: これは taiga のファイル"),
        (
            GAME + flame(1, '{ do = "ダメージ", melee = "生命カ" }'),
            "n.toml: 焔 › 効果 1 › 接近戦ダメージ（ninpo[1].effects[1].melee）: 式の「生命カ」",
        ),
        (GAME + flame(1, '{ do = "修正" }'), "焔 › 効果 1（ninpo[1].effects[1]）: 「修正する値」"),
    ],
)
def test_a_fault_names_its_file_and_its_place_in_the_forms_words(write, shared, says):
    write("n.toml", shared)
    with pytest.raises(BadInput) as refusal:
        load_scenario(write("s.toml", GAME + FIGHTERS + 'include = "n.toml"'))
    assert says in refusal.value.text("ja")
