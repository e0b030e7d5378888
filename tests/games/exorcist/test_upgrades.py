from gyoji.games.exorcist.upgrades import UPGRADES


def test_a_stored_mission_keeps_its_copies_and_the_rulings_that_it_began_with():
    mimic = {"copies": {"加護造形": {"source": "f2", "left": 2}}}
    state = UPGRADES[0].state({"fighters": [mimic, {}], "turn": {}, "options": {"one_cast": True}})
    assert state["fighters"][0]["copies"] == [{"art": "加護造形", "source": "f2", "left": 2}]
    assert state["options"] == {"one_cast": True, "dash_after_cast": True, "full_name_veil": False}
