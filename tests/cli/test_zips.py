from zipfile import ZipFile

from gyoji.engine.runtime.scenarios import load_scenario
from tests.formats.rooms import NAMES, PICTURES, png, room_zip, zipped

SCENARIO = """game = "sumo"  # 私の取組
fighters = [{ name = "東" }, { name = "西" }]
stage.picture = "絵/土俵.png"
"""


def test_a_room_is_converted_to_a_zip_that_other_commands_read(gyoji, tmp_path):
    (room := tmp_path / "霧の港.zip").write_bytes(room_zip())
    assert "--game" in gyoji("convert", room).err
    mine = tmp_path / "mine.zip"
    ran = gyoji("convert", room, "--game", "shinobigami", "--to", "zip", "--output", mine)
    assert (ran.status, ran.out) == (0, "")
    assert "波の音" in ran.err.partition("Left out")[2]
    with ZipFile(mine) as archive:
        assert set(archive.namelist()) == {"scenario.toml", *NAMES.values()}
        assert archive.read(NAMES["letter"]) == PICTURES["letter"]
    assert load_scenario(mine).title == "霧の港"
    assert gyoji("check", mine).out.startswith("mine.zip: OK")
    assert "霧笛が鳴る" in gyoji("play", mine, "--auto", "--seed", 1).out
    assert "汐音" in gyoji("convert", mine, "--to", "ccfolia").out


def test_a_scenario_is_packed_with_the_files_beside_it(gyoji, tmp_path):
    (source := tmp_path / "mine.toml").write_text(SCENARIO, "cp932")
    packed = tmp_path / "mine.zip"
    assert "絵/土俵.png: This file is missing" in gyoji("check", source).err
    (tmp_path / "絵").mkdir()
    (tmp_path / "絵/土俵.png").write_text("<svg/>", "utf-8")
    assert "絵/土俵.png: This file cannot be read" in gyoji("convert", source, "-o", packed).err
    assert not packed.exists()

    (tmp_path / "絵/土俵.png").write_bytes(png("tan"))
    assert gyoji("convert", source, "-o", packed).status == 0
    with ZipFile(packed) as archive:
        assert archive.read("絵/土俵.png") == png("tan")
        assert archive.read("scenario.toml").decode().splitlines() == SCENARIO.splitlines()
    assert gyoji("simulate", packed, "-n", 2, "--jobs", 1).status == 0


def test_a_piece_keeps_its_portrait_in_a_zip(gyoji, tmp_path):
    xml = """<character><data name="character">
      <data name="image"><data name="imageIdentifier">face</data></data>
      <data name="common"><data name="name">汐音</data></data></data></character>"""
    (source := tmp_path / "piece.zip").write_bytes(
        zipped({"data.xml": xml, "face.png": png("teal")})
    )
    assert gyoji("convert", source, "--game", "taiga", "-o", tmp_path / "mine.zip").status == 0
    [speaker] = load_scenario(tmp_path / "mine.zip").stage.speakers
    with ZipFile(tmp_path / "mine.zip") as archive:
        assert (speaker.who, archive.read(speaker.portrait)) == ("汐音", png("teal"))


def test_an_output_is_utf8_and_replaces_no_file(gyoji, tmp_path):
    mine = tmp_path / "mine.toml"
    assert gyoji("samples", "sumo", "--output", mine) == (0, "", "")
    again = gyoji("garage", "machinewalker-garage", "--output", mine)
    assert (again.status, "exists already" in again.err) == (2, True)
    assert mine.read_text("utf-8") == gyoji("samples", "sumo").out
    assert "--output" in gyoji("convert", mine, "--to", "zip").err
    assert gyoji("samples", "sumo", "-o", tmp_path / "absent/mine.zip").status == 2

    assert gyoji("garage", "machinewalker-garage", "-o", tmp_path / "unit.toml").status == 0
    assert (tmp_path / "unit.toml").read_text("utf-8").startswith("[[fighters]]\n")


def test_a_sample_is_saved_with_its_pictures(gyoji, tmp_path):
    assert gyoji("samples", "shinobigami", "--output", tmp_path / "mine.ZIP").status == 0
    assert gyoji("check", tmp_path / "mine.ZIP").status == 0
    assert load_scenario(tmp_path / "mine.ZIP") == load_scenario("shinobigami")
