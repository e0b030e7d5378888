"""A player who writes a sheet learns nothing of the scenario's secrets."""

import pytest
from msgspec.structs import replace

from gyoji import Match
from gyoji.engine.game import find_game
from gyoji.engine.runtime import sheet_intake
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.web.prepare import open_places
from gyoji.web.prepare.definitions import Definitions
from tests.support.prepare import FLAME, OPEN_PLACES, asker, open_room

SECRET, NEAR = "鏡に映ると死ぬ", "鏡に映る"
PLACE = {"name": "PC1", "own_sheet": True, "side": "東"}
BOSS = {"name": "黒幕", "npc": True, "side": "西"}


def shinobigami(name):
    weakness = {"name": name, "type": "弱み", "text": "銀の鏡が効く"}
    ougi = {"name": "闇", "kind": "不死身", "skill": "刀術", "traits": [name]}
    return {"fighters": [PLACE, BOSS | {"ougi": [ougi]}], "ninpo": [weakness]}


def ninja(entry):
    return {"ougi": [{"name": "光", "kind": "不死身", "skill": "刀術", "traits": [entry]}]}


def taiga(name):
    boss = BOSS | {"hidden": True, "gear": [name]}
    return {"fighters": [PLACE, boss], "items": [{"name": name, "kind": "武器", "valour": 9}]}


def machinewalker(name):
    part = {"name": name, "personal": True, "bands": ["接"], "formula": "9D6"}
    boss = BOSS | {"hidden": True, "at": "J10", "person": {"weapons": [name]}}
    return {
        "fighters": [PLACE | {"at": "A1"}, boss],
        "rules": {"sensors": True, "hex_map": True},
        "book": {"parts": [part], "frames": [{"name": name}]},
    }


def shinen(name):
    scenes = [{"title": name, "enter": [name]}]
    return {"fighters": [PLACE, BOSS | {"name": name, "offstage": True}], "scenes": scenes}


ATTEMPTS = {
    shinobigami: [ninja(NEAR), ninja(SECRET), ninja({"name": SECRET, "type": "弱み"})],
    taiga: [{"gear": [NEAR]}, {"gear": [SECRET]}, {"gear": [SECRET], "items": [{"name": SECRET}]}],
    machinewalker: [
        {"person": {"weapons": [NEAR]}},
        {"machine": {"frame": SECRET}},
        {"machine": {"frame": SECRET}, "book": {"frames": [{"name": SECRET, "armour": 3}]}},
    ],
    shinen: [{"name": NEAR}, {"name": SECRET}],
}


@pytest.mark.parametrize("scenario", ATTEMPTS)
def test_two_rooms_that_differ_in_a_secret_answer_a_player_alike(server, scenario):
    game = scenario.__name__

    def heard(secret):
        player = asker(server, game, open_room(server, scenario(secret), game), "p1")
        replies = [player("GET", "")]
        for attempt in ATTEMPTS[scenario]:
            sheet = {"name": "甲"} | attempt
            paths = ("/sheets/0/check", "/check/sheet", "/ccfolia")
            replies += [player("POST", path, sheet) for path in paths]
            replies += [player("PUT", "/sheets/0", sheet), player("GET", "/sheets")]
        assert replies[-2].is_success
        return [reply.text for reply in replies]

    assert heard(SECRET) == heard("日の光に弱い")


def test_a_fault_that_another_fighter_causes_does_not_name_them(server):
    scenario = machinewalker("竜爪")
    scenario["fighters"][0] |= {"hull": first_hull()}
    docked = {"side": "東", "docked_in": "PC1", "machine": {"frame": "ディガー"}}
    scenario["fighters"][1] = BOSS | docked
    player = asker(server, "machinewalker", open_room(server, scenario, "machinewalker"), "p1")
    refusal = player("PUT", "/sheets/0", {"name": "甲"}).json()["text"]
    assert "GMに相談" in refusal
    assert "黒幕" not in refusal


def first_hull():
    shipped = Definitions.shipped(find_game("machinewalker"))
    return next(iter(shipped.by_path["book.hulls"].values())).name


def test_a_player_may_name_what_the_gm_wrote_for_them_and_gets_the_house_rules(server):
    fighters = [PLACE | {"ninpo": ["狐火"]}, PLACE | {"name": "PC2"}]
    ninpo = [FLAME | {"name": "狐火"}, FLAME | {"name": "接近戦攻撃"}]
    made = open_room(server, {"fighters": fighters, "ninpo": ninpo})
    first, second = (asker(server, made=made, seat=seat) for seat in ("p1", "p2"))
    assert first("PUT", "/sheets/0", {"name": "甲", "ninpo": ["狐火"]}).is_success
    assert not second("PUT", "/sheets/1", {"name": "乙", "ninpo": ["狐火"]}).is_success
    second("PUT", "/sheets/1", {"name": "乙", "ninpo": [{"name": "接近戦攻撃", "type": "攻撃"}]})
    assert second("GET", "/sheets").json()["playing"][0]["ninpo"][0]["range"] == 3


def test_a_sheet_handed_in_to_the_first_version_keeps_the_library_ninpo_that_it_names():
    timeline = Match.start(to_scenario(OPEN_PLACES | {"game": "shinobigami"})).timeline
    library = Definitions.listed_in(timeline.game, {"ninpo": [FLAME | {"name": "狐火"}]})
    position = timeline.record.position
    old = replace(position.intake, brought={0: {"name": "甲", "ninpo": ["狐火"]}}, shared=None)
    timeline.record = replace(timeline.record, position=replace(position, intake=old))
    intake = open_places.with_sheet(timeline, "p2", 1, {"name": "乙"}, library)
    sheet_intake.bring(timeline, "p2", intake)
    assert timeline.state.fighters[0].sheet.ninpo[0].range == 3


def test_a_shared_definition_comes_before_what_an_import_read_from_a_text():
    game = find_game("shinobigami")
    shared = Definitions.listed_in(game, {"ninpo": [FLAME | {"name": "火花"}]})
    read = {"type": "攻撃", "effects": [{"do": "ダメージ", "melee": 1}], "provisional": True}
    entries = [read | {"name": "火花"}, read | {"name": "水礫"}]
    sheet, _ = shared.written_into({"name": "篝", "ninpo": entries})
    assert [each["effects"] for each in sheet["ninpo"]] == [FLAME["effects"], read["effects"]]
