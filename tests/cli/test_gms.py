import re


def test_a_gm_is_added_listed_and_removed(gyoji, tmp_path):
    db = "--db", tmp_path / "rooms.sqlite"
    added = gyoji("gms", "add", "佐藤", "--rooms", 5, *db).out
    id_, key = re.search(r"GM (\w+).*#key=(\S+)", added, re.DOTALL).groups()
    assert key.encode() not in b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert gyoji("gms", "list", *db).out == f"{id_} rooms 0/5 storage 0.0/1024 MiB 佐藤\n"
    assert "#key=" in gyoji("gms", "rekey", id_, *db).out
    assert id_ in gyoji("gms", "remove", id_, *db).out
    assert gyoji("gms", "list", *db).out == ""
    assert "No GM has" in gyoji("gms", "remove", id_, *db).err
    assert "1 to 64" in gyoji("gms", "add", *db).err


def test_a_gms_name_is_one_visible_line(gyoji, tmp_path):
    db = "--db", tmp_path / "rooms.sqlite"
    for unseen in ("\u200b", "\udcff"):  # the second is a byte that the terminal could not decode
        assert "1 to 64" in gyoji("gms", "add", unseen, *db).err
    gyoji("gms", "add", "鵜飼\r\nみのり\x1b", *db)
    assert gyoji("gms", "list", *db).out.endswith("MiB 鵜飼 みのり\n")


def test_an_options_number_may_be_full_width(gyoji, tmp_path):
    db = "--db", tmp_path / "rooms.sqlite"
    gyoji("gms", "add", "５", "--rooms", "１２", "--mib=３０", *db)
    assert gyoji("gms", "list", *db).out.endswith("rooms 0/12 storage 0.0/30 MiB ５\n")
