from io import BytesIO
from random import Random

import pytest

from gyoji.engine.game import find_game
from gyoji.engine.runtime.archives import Archive
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.errors import BadInput
from gyoji.formats.ccfolia_room.scenario import read_room
from tests.formats.rooms import NAMES, entities, room_zip, zipped


def brought_in(content, game="shinobigami"):
    """The scenario, and the report's text under each heading."""
    game = find_game(game)
    bundle = read_room(Archive(BytesIO(content)), game, "霧の港")
    say = game.catalogue.reader("en")
    report = {say(heading): "\n".join(map(say, lines)) for heading, lines in bundle.report}
    return load_scenario(bundle.text.encode()), report


@pytest.mark.parametrize("game", ["shinobigami", "exorcist", "shinen", "taiga", "machinewalker"])
def test_a_room_becomes_a_scenario_of_any_game(game):
    scenario, _ = brought_in(room_zip(), game)
    assert [(s.title, s.text, s.notes, s.stage.picture) for s in scenario.scenes] == [
        ("霧の港", "", "", NAMES["harbour"]),
        ("夜の港", "霧笛が鳴る。", "", NAMES["harbour"]),
        ("地下蔵", "樽の陰に誰かいる。", "@落雷", NAMES["cellar"]),
    ]
    assert [(s.name, s.player, s.npc, s.offstage, s.open_sheet) for s in scenario.fighters] == [
        ("汐音", "みなと", False, False, False),
        ("黒い船長", "", True, True, False),
    ]


def test_speakers_cut_ins_and_texts_come_in():
    scenario, _ = brought_in(room_zip("もう一度圧縮/"))
    heroine, _, barman = scenario.stage.speakers
    assert (heroine.portrait, heroine.colour) == (NAMES["calm"], "#0088aa")
    assert [(face.label, face.picture) for face in heroine.faces] == [("怒り", NAMES["angry"])]
    assert "2d6 聞き込み" in heroine.palette
    assert (barman.who, barman.portrait) == ("酒場の主", "")
    [cut_in] = scenario.stage.cut_ins
    assert (cut_in.name, cut_in.picture, cut_in.anyone) == ("落雷", NAMES["thunder"], False)
    assert [(h.name or h.who, h.text, h.offstage) for h in scenario.handouts] == [
        ("汐音", "港育ち", False),
        ("黒い船長", "沈んだはずの男", False),  # it comes out with him
        ("真相", "船は三年前に沈んだ。", True),
    ]


def test_panels_keep_their_places_and_what_was_out_of_sight_stays_so():
    panels = {panel.text: panel for panel in brought_in(room_zip())[0].stage.panels}
    assert [(text, p.face_down, p.offstage) for text, p in panels.items()] == [
        ("前景の裏", False, True),
        ("犯人は船長", True, False),
        ("港の掟", False, False),
        ("使わない地図", False, True),
        ("盤外の答え", False, True),
    ]
    down = panels["犯人は船長"]
    assert (down.x, down.y, down.width, down.height) == (75, 0, 25, 50)
    assert panels["盤外の答え"].x == 75  # where the GM can reach it


def test_a_character_under_a_panel_or_off_the_field_is_offstage():
    numbers = {"params": [{"label": "技", "value": "1"}]}
    places = {"下": {"x": -15 * 24, "y": -8 * 24}, "外": {"x": 2000}, "見える": {"x": 0}}
    characters = {name: numbers | place | {"name": name} for name, place in places.items()}
    scenario, report = brought_in(room_zip(characters=characters))
    assert {s.name: s.offstage for s in scenario.fighters} == {
        "PC1": False,
        "下": True,
        "外": True,
        "見える": False,
    }
    assert "open place PC1" in report["To check before you open a room"]


def test_a_room_left_in_a_later_scene_does_not_open_with_it():
    scenario, _ = brought_in(room_zip(room=entities()["scenes"]["b"] | {"text": None}))
    assert (scenario.scenes[0].stage.picture, scenario.scenes[0].stage.panels) == ("", ())


def test_the_report_names_what_was_left_out():
    left_out = brought_in(room_zip())[1]["Left out"]
    for what in ("https://example.com/a.png", "lost.png", "波の音", "1207", "――――", "Decks: 1"):
        assert what in left_out


def test_a_long_text_is_split_and_scenes_past_the_limit_are_reported():
    scenes = {str(n): {"name": f"場面{n}", "text": "雨", "order": n} for n in range(103)}
    notes = {"n": {"name": "長話", "text": "あ" * 4500}}
    scenario, report = brought_in(room_zip(scenes=scenes, notes=notes, room={}))
    assert [len(h.text) for h in scenario.handouts if h.name == "長話"] == [2000, 2000, 500]
    assert "Scenes: the 4 past the limit of 100" in report["Left out"]


def test_any_field_can_hold_anything():
    rng, odd = Random(1), [None, "", "nan", -1e308, 10**18, True, [], [1], {}, {"a": {}}, "\0＠"]

    def spoilt(value):
        if rng.random() < 0.1:
            return rng.choice(odd)
        if isinstance(value, dict):
            return {key: spoilt(inner) for key, inner in value.items()}
        return list(map(spoilt, value)) if isinstance(value, list) else value

    for _ in range(30):
        changes = {kind: spoilt(each) for kind, each in entities().items()}
        assert brought_in(room_zip(**changes))[0].scenes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (room_zip(version="2.0.0"), "format 2.0.0"),
        (zipped({"__data.json": "[]"}), "no entities"),
        (zipped({"__data.json": '{"entities": '}), "not JSON"),
        (zipped({"__data.json": " " * (9 << 20)}), "at most 8 MiB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_no_room_is_refused(content, cause):
    with pytest.raises(BadInput, match=cause):
        brought_in(content)
