"""The GM's mid-game forms, and the looks of those who wait offstage."""

import tomllib

import pytest

from tests.engine.story.test_story import EVENING
from tests.support.prepare import asker, open_room

LOOKS = {"colour": "#00aa77", "palette": "2d6 尻子玉"}


def dressed(sheet):
    return sheet | {"_extras": {"voice": LOOKS}}


@pytest.fixture
def made(server):
    scenario = tomllib.loads(EVENING)
    scenario["fighters"][-1] = dressed(scenario["fighters"][-1])
    return open_room(server, scenario, "sumo")


def first_action(gm, kind):
    (notes,) = (each for each in gm.sync()["widgets"] if each.get("kind") == kind)
    return notes["notes"][-1]["actions"][0]


@pytest.mark.parametrize("added", [False, True], ids=["prepared", "added"])
def test_an_offstage_npc_brings_its_looks_when_it_comes_on(server, made, added):
    gm, player = server.sit(made, "gm"), server.sit(made, "p1")
    if added:
        sheet = dressed({"name": "天狗", "npc": True, "offstage": True})
        asker(server, "sumo", made, "gm")("PUT", "/written/add", sheet).raise_for_status()
    assert player.sync()["voices"] == {}
    action = first_action(gm, "offstage")
    for _ in range(2):  # and again after an undo
        gm.send("control", key=action["control"], values=action["values"])
        assert list(gm.sync()["voices"].values()) == [LOOKS]
        assert list(player.sync()["voices"].values()) == [{"colour": "#00aa77"}]
        gm.send("control", key="undo")
        assert player.sync()["voices"] == {}


def test_only_the_gm_reads_or_writes_what_is_written(server, made):
    scene = first_action(server.sit(made, "gm"), "scenes")["values"]["scene"]
    gm, player = (asker(server, "sumo", made, seat) for seat in ("gm", "p1"))
    written = gm("GET", "/written/write_scene", id=scene).json()
    assert written["data"] == {"title": "結びの一番", "fight": True, "cast": ["河童", "行司"]}
    assert [each["name"] for each in written["around"]["fighters"]] == ["東", "西", "行司", "河童"]
    assert gm("GET", "/written/write_handout", id=scene).is_client_error
    assert player("GET", "/written/write_scene", id=scene).status_code == 403
    assert player("PUT", "/written/write_scene", {"title": "乱入"}).status_code == 403
