"""Carrying stored missions over changes to the state."""

from gyoji.engine.upgrades import Data, Upgrade


def _keep_rulings(data: Data) -> Data:
    """A mission goes on as it began on the two points that have become options."""
    data["options"] |= {"dash_after_cast": True, "full_name_veil": False}
    return data


def _to_version_2(state: Data) -> Data:
    """An art can be copied from several sources, and the turn notes an activation check."""
    for unit in state["fighters"]:
        unit["copies"] = [{"art": art, **copy} for art, copy in unit.get("copies", {}).items()]
        unit["outlined"] = False
    state["turn"]["activated"] = False
    state["order"] = []
    return _keep_rulings(state)


UPGRADES = (Upgrade(_to_version_2, _keep_rulings),)
