import json
import re
from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest

from gyoji.engine.runtime.scenarios import load_scenario, samples
from tests.formats.rooms import NAMES, PICTURES, png, room_zip, zipped
from tests.support.prepare import asker
from tests.table.stage.test_files import sound

SCENARIO = """game = "sumo"
fighters = [{ name = "東" }, { name = "西" }]
stage = { picture = "絵/土俵.png", music = "太鼓.wav" }
"""


def open_room(server, content):
    return server.http("POST", "/api/rooms", content=content)


def fetch(server, key):
    return server.http("GET", f"/files/{key}", "")


def test_the_lobby_opens_a_zip_and_its_files_go_with_the_room(server, tmp_path):
    drum = sound(tmp_path, 1).read_bytes()
    files = {"絵/土俵.png": png("peru"), "太鼓.wav": drum}
    made = open_room(server, zipped({"scenario.toml": SCENARIO} | files)).json()
    stage = server.sit(made, "p1").state["stage"]
    assert [fetch(server, stage[key]).content for key in ("picture", "music")] == [*files.values()]
    server.http("DELETE", f"/api/rooms/{made['room']}")
    assert fetch(server, stage["picture"]).status_code == 404


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SCENARIO, "絵/土俵.png: このファイルがありません"),
        (
            zipped({"a.toml": SCENARIO, "絵/土俵.png": "<svg/>"}),
            "絵/土俵.png: このファイルは読めません",
        ),
        (room_zip(), "プレイヤーに見せる前に"),
    ],
    ids=["missing", "svg", "ccfolia"],
)
def test_the_lobby_says_why_it_opens_no_room(server, content, cause):
    assert cause in open_room(server, content).json()["text"]


def test_a_form_opens_without_the_files_that_are_missing_and_names_them(server):
    content = zipped({"a.toml": SCENARIO, "絵/土俵.png": png("peru")})
    data = asker(server, "sumo")("POST", "/open", content).json()["data"]
    assert fetch(server, data["stage"]["picture"]).content == png("peru")
    [(_, [line])] = data["_extras"]["report"]
    assert line.startswith("太鼓.wav: ")


@pytest.fixture(scope="module")
def harbour(server):
    opened = asker(server)("POST", "/import", room_zip(), name="霧の港.zip", whole=True)
    return opened.raise_for_status().json()["data"]


def test_a_room_goes_through_the_form_into_a_zip_with_all_its_pictures(server, harbour):
    packed = asker(server)("POST", "/zip", harbour).raise_for_status().content
    scenario, archive = load_scenario(packed), ZipFile(BytesIO(packed))
    heroine = next(each for each in scenario.stage.speakers if each.who == "汐音")
    assert scenario.title == "霧の港"
    assert archive.read(heroine.faces[0].picture) == PICTURES["angry"]
    assert len(archive.namelist()) == 1 + len(NAMES)
    again = asker(server)("POST", "/open", packed).json()["data"]
    assert "2d6 聞き込み" in again["fighters"][0]["_extras"]["voice"]["palette"]
    toml = asker(server)("POST", "/check/scenario", harbour).json()["toml"]
    assert open_room(server, toml).status_code == 200


def test_only_the_host_brings_a_room_in(server):
    made = server.create("shinobigami")
    for seat in ("gm", "p1"):
        assert asker(server, made=made, seat=seat)("POST", "/open", room_zip()).status_code == 400
    too_long = asker(server, made=made, seat="p1")("POST", "/open", bytes(11 << 20))
    assert "10 MiB" in too_long.json()["text"]


@pytest.fixture(scope="module")
def played(server, harbour):
    """The room after its first scene, in which the GM moves what only the GM sees."""
    made = asker(server)("POST", "/rooms", harbour).json()
    gm, player = server.sit(made, "gm"), server.sit(made, "p1")
    [scenes] = (each for each in gm.state["widgets"] if each.get("kind") == "scenes")
    gm.send("control", key="go_to_scene", values={"scene": scenes["notes"][0]["id"]})
    player.send("say", text="<b>誰だ</b> & 何者\n名乗れ", speaker="f1")
    player.send("say", text="1d1>=1 聞き込み", speaker="f1")
    player.send("say", text="休憩", tab="chat")
    player.send("say", text="内緒", to=["gm"])
    gm.send("say", text="S1d1 罠")
    for text in ("抜け道", "また抜け道"):
        hidden = {"n9": {"text": text, "offstage": True}}
        assert gm.send("set_stage", change={"panels": hidden})["type"] == "done"
    return made


def log_of(server, made, seat, **params):
    path = f"/api/rooms/{made['room']}/log"
    return server.http("GET", path, made["tokens"][seat], params=params).raise_for_status().text


def test_a_replay_carries_just_the_pictures_and_words_that_its_seat_was_shown(server, played):
    def carried(page):
        return {what for what, content in PICTURES.items() if b64encode(content).decode() in page}

    page = log_of(server, played, "p1")
    assert carried(page) == {"harbour", "back", "calm"}
    assert not any(word in page for word in ("犯人は船長", "地下蔵", "抜け道", "黒い船長", "落雷"))
    replay = json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])
    steps, ends = replay["steps"], [replay["lines"][each["upto"] - 1] for each in replay["steps"]]
    assert [line["text"][:3] for line in ends if line["kind"] == "say"][:2] == ["<b>", "1d1"]
    assert [len(step["stage"]["panels"]) for step in steps if step["stage"]] == [2]
    assert carried(log_of(server, played, "gm")) >= {"harbour", "letter", "cellar"}


def test_the_log_has_the_shape_that_ccfolias_tools_read(server, played):
    page = log_of(server, played, "p1", format="ccfolia")
    assert page.splitlines()[6:10] == [
        "    <title>ccfolia - logs</title>",
        "  </head>",
        "  <body>",
        "    ",
    ]
    shape = r'<p style="color:(#\w{6});">\n  <span> \[(.+)]</span>\n  <span>(.+)</span> :\n'
    messages = re.findall(shape + r"  <span>\n    (.*)\n  </span>\n</p>\n\n", page)
    assert (page.count("<p"), page.count("<span")) == (len(messages), 3 * len(messages))
    said = [each for each in messages if each[2] != "system"]
    assert said[:2] == [
        ("#0088aa", "main", "汐音", "&lt;b&gt;誰だ&lt;/b&gt; &amp; 何者<br>名乗れ"),
        ("#0088aa", "main", "汐音", "1d1&gt;=1 聞き込み (1D1&gt;=1) ＞ 1 ＞ 成功"),
    ]
    assert [(tab, text) for _, tab, _, text in said[2:4]] == [("other", "休憩"), ("秘話", "内緒")]
    assert "罠" not in page
    assert "内緒" not in log_of(server, played, "spectator", format="ccfolia")


def test_a_toml_file_alone_can_name_the_pictures_of_its_games_samples(server):
    name = "pictures/shrine.webp"
    toml = f'game = "shinobigami"\nfighters = [{{ name = "東" }}]\nstage.picture = "{name}"'
    key = server.sit(open_room(server, toml).json(), "p1").state["stage"]["picture"]
    assert fetch(server, key).content == (samples()["shinobigami"].parent / name).read_bytes()
