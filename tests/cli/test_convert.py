import json

from tests.formats.fixtures import souko


def test_a_converted_sheet_passes_the_check_and_goes_on_to_ccfolia(gyoji, tmp_path):
    source, sheet = tmp_path / "霧丸.json", tmp_path / "霧丸.toml"
    source.write_text(souko(), "utf-8-sig")
    ran = gyoji("convert", source, "--to", "toml")
    assert "Still to check or fill in" in ran.err
    sheet.write_text(ran.out, "utf-8")
    assert gyoji("check", sheet).status == 0
    assert json.loads(gyoji("convert", sheet, "--to", "CCFOLIA").out)["data"]["name"] == "霧丸"


def test_a_scenario_goes_out_a_character_to_a_line(gyoji):
    lines = gyoji("convert", "sumo", "--to", "ccfolia").out.splitlines()
    assert [json.loads(line)["data"]["name"] for line in lines] == ["東", "西", "南", "北"]


def test_a_file_of_no_known_format_is_named(gyoji, tmp_path):
    (tmp_path / "memo.txt").write_text("hello", "utf-8")
    status, out, err = gyoji("convert", tmp_path / "memo.txt")
    assert (status, out) == (2, "")
    assert err.startswith("memo.txt: This is none of the formats")
