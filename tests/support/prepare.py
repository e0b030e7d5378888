"""Calls to the preparation routes of a real server."""

from tests.support.server import KEY

FLAME = {"type": "攻撃", "range": 3, "skill": "火術", "effects": [{"do": "ダメージ", "ranged": 2}]}
OPEN_PLACES = {
    "fighters": [
        {"name": "PC1", "own_sheet": True},
        {"name": "PC2", "own_sheet": True},
        {"name": "黒幕", "npc": True, "skills": ["刀術"]},
    ],
    "cycles": 1,
    "handouts": [{"who": "PC1", "secret": "実は抜け忍"}, {"who": "黒幕", "secret": "実は兄"}],
}


def asker(server, game="shinobigami", made=None, seat=None):
    """Asks as the host, or as a seat."""

    def ask(method, path, body=None, **params):
        token = made["tokens"][seat] if made else KEY
        params |= {"room": made["room"]} if made else {}
        sent = {"content": body} if isinstance(body, str | bytes) else {"json": body}
        return server.http(method, f"/api/prepare/{game}{path}", token, params=params, **sent)

    return ask


def open_room(server, scenario=OPEN_PLACES, game="shinobigami"):
    return asker(server, game)("POST", "/rooms", scenario).raise_for_status().json()


def begin(gm):
    assert gm.send("answer", prompt=gm.sync()["prompts"][0]["id"], value=True)["type"] == "done"
