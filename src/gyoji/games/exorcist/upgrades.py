"""Carrying stored missions over changes to the state."""

from gyoji.engine.upgrades import Data, Upgrade


def _keep_rulings(data: Data) -> Data:
    """A mission goes on as it began on the two points that have become options."""
    data["options"] |= {"dash_after_cast": True, "full_name_veil": False}
    return data


def _to_version_2(state: Data) -> Data:
    """An art can be copied from several sources, and a 特性's uses are counted like any other."""
    for unit in state["fighters"]:
        unit["copies"] = [{"art": art, **copy} for art, copy in unit.get("copies", {}).items()]
        drawn = {"name": "uses 抜き撃ち", "about": "", "value": 1, "lasts": "戦闘"}
        unit |= {"outlined": False, "marks": [], "counts": [drawn] * unit.pop("has_drawn", False)}
    if state["turn"].pop("suppressed", False) and state["turn"]["who"] >= 0:
        suppressed = {"name": "uses 制圧", "about": "", "value": 1, "lasts": "手番"}
        state["fighters"][state["turn"]["who"]]["counts"].append(suppressed)
    state["turn"] |= {"activated": False, "used": []}
    state |= {"order": [], "abilities": [], "own_words": []}
    return _keep_rulings(state)


UPGRADES = (Upgrade(_to_version_2, _keep_rulings),)
