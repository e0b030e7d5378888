import struct
from io import BytesIO
from unicodedata import normalize
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import BadInput
from gyoji.formats.bundles import read_bundle
from tests.formats.rooms import room_zip, zipped

TOML = 'game = "shinobigami"\ntitle = "表ゲート"\n[[fighters]]\nname = "東"\n'


def as_windows_zips(entries, encoding="cp932"):
    """Explorer writes names in the system's code page, with no mark of it."""
    stand_ins = {
        name: f"{at}".ljust(len(name.encode(encoding)), "#") for at, name in enumerate(entries)
    }
    content = zipped({stand_ins[name]: data for name, data in entries.items()}, ZIP_STORED)
    for name, stand_in in stand_ins.items():
        content = content.replace(stand_in.encode(), name.encode(encoding))
    return content


def link(name):
    entry = ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry


def declaring(size):
    """A ZIP whose index gives its one entry another size."""
    content = bytearray(zipped({"scenario.toml": TOML}))
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, size)
    return bytes(content)


@pytest.mark.parametrize(
    "content",
    [
        zipped({"scenario.toml": TOML, "絵/表ゲート.png": "art", "old.toml": ""}),
        zipped({"卓/私の.TOML": TOML.encode("cp932"), "卓/絵\\表ゲート.PNG": "art"}),
        as_windows_zips({"卓/台本.toml": TOML, "卓/絵/表ゲート.png": "art"}),
        as_windows_zips(
            {"a.toml": TOML, normalize("NFD", "絵/表ゲート.png"): "art", "__MACOSX/._a.toml": "\0"},
            "utf-8",
        ),
    ],
    ids=["clean", "folder", "windows", "macos"],
)
def test_a_zip_reads_the_same_however_it_was_made(content):
    assert load_scenario(content).title == "表ゲート"
    assert b"".join(read_bundle(BytesIO(content)).pieces("./絵/表ゲート.png")) == b"art"


REFUSED = {
    "leads outside": [
        *(zipped({name: ""}) for name in ("../x", "a/../../x", "/x", "C:\\x", "..\\x")),
        zipped({link("x.png"): "elsewhere"}),
    ],
    "4000 entries": [zipped(dict.fromkeys(map(str, range(4001)), ""), ZIP_STORED)],
    "at most 320 MiB": [
        declaring(321 << 20),
        zipped({f"{n}".ljust(60_000, "a"): "" for n in range(40)}, ZIP_STORED),
    ],
    "100 times": [declaring(300 << 20)],
    "damaged": [declaring(5), zipped({"a.toml": TOML})[:-30]],
    "other than Deflate": [zipped({"a.toml": TOML}, ZIP_BZIP2)],
    "at most 1 MiB": [zipped({"a.toml": "#" * (2 << 20)})],
    "several scenarios": [zipped({"a.toml": TOML, "b.toml": TOML})],
    "neither a scenario": [zipped({}), zipped({"a.png": ""})],
    "another .room.zip.": [zipped({"readme.txt": "", "room.zip": room_zip()})],
    "look it over": [room_zip()],
    "a.toml: it is not in the ZIP": [zipped({"scenario.toml": f'include = ["a.toml"]\n{TOML}'})],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_zip_is_refused_with_its_cause(cause):
    for content in REFUSED[cause]:
        with pytest.raises(BadInput, match=cause):
            load_scenario(content)


def test_no_name_leads_out_of_a_scenarios_folder(tmp_path):
    (tmp_path / "private.png").write_bytes(b"private")
    (folder := tmp_path / "mine").mkdir()
    bundle = read_bundle(BytesIO(TOML.encode()), folder)
    for name in ("../private.png", str(tmp_path / "private.png")):
        with pytest.raises(BadInput, match="in or under the scenario's folder"):
            bundle.pieces(name)
