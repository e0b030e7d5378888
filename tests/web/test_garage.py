"""The garage at an open place, and what a sheet there may cost."""

from tests.support.prepare import asker, open_room

GAME = "machinewalker"
PARTS = [{"name": name, "price": 5} for name in ("増加装甲", "秘密兵器")]


def open_place(server):
    scenario = {"fighters": [{"name": "PC1", "own_sheet": True}], "book": {"parts": PARTS}}
    made = open_room(server, scenario, GAME)
    return asker(server, GAME, made, "gm"), asker(server, GAME, made, "p1")


def test_a_machine_that_costs_more_than_the_starting_funds_is_refused(server):
    _, player = open_place(server)
    dear = player("PUT", "/sheets/0", {"name": "甲", "machine": {"frame": "パラゴン"}})
    assert dear.is_client_error
    assert "6,750万かかり、所持金1,000万では5,750万足りません" in dear.text
    assert player("PUT", "/sheets/0", {"name": "甲", "machine": {"frame": "ハウンド"}}).is_success


def test_a_players_garage_sells_only_the_parts_that_the_gm_shares(server):
    gm, player = open_place(server)
    gm("PUT", "/shared", {"names": ["増加装甲"]}).raise_for_status()
    build = player(
        "POST", "/sheets/0/build", {"name": "甲", "machine": {"frame": "ディガー"}}
    ).json()
    found = player("POST", "/check/build", build).json()
    labels = [offer["label"] for offer in found["appraisal"]["offers"]]
    assert "増加装甲" in labels
    assert "秘密兵器" not in labels
