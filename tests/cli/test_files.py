import pytest

from gyoji.engine.runtime.scenarios import samples


def test_samples_are_listed_in_the_chosen_language(gyoji):
    lines = gyoji("samples", "--lang", "ja").out.splitlines()
    assert [line.split()[0] for line in lines] == list(samples())
    assert any(line.endswith("相撲: 四人の取組") for line in lines)
    assert "the nearest is sumo" in gyoji("samples", "sumoo").err


@pytest.mark.parametrize("name", samples())
def test_a_printed_sample_passes_the_check(gyoji, tmp_path, name):
    path = tmp_path / "mine.toml"
    path.write_text(gyoji("samples", name).out, "utf-8")
    assert gyoji("check", path).out.startswith("mine.toml: OK")


def test_a_sheet_is_checked_too(gyoji, tmp_path):
    path = tmp_path / "east.toml"
    path.write_text('game = "sumo"\nname = "東"\ncards = [1]', "cp932")
    assert gyoji("check", path) == (0, "east.toml: OK (a Sumo sheet for 東)\n", "")
    path.write_text('game = "sumo"\nname = "東"\ncard = [1]', "cp932")
    assert gyoji("check", path) == (
        2,
        "",
        "east.toml: There is no key “card”; the nearest is cards\n",
    )


def test_an_error_carries_no_escape_code_from_the_file(gyoji, tmp_path):
    path = tmp_path / "east.toml"
    path.write_text('game = "sumo"\nfighters = [{ name = "\\u001b[2J", card = 1 }]', "utf-8")
    assert "\ufffd[2J" in gyoji("check", path).err
