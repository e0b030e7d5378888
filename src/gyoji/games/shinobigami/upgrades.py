"""How a stored match is carried from each version of the state to the next."""

from gyoji.engine.upgrades import Data, Upgrade


def _keep_sides_open(data: Data) -> Data:
    """Version 1 showed sides all evening, so a match that began with it still does."""
    data["options"] = {**data.get("options", {}), "open_sides": True}
    return data


UPGRADES = (Upgrade(_keep_sides_open, _keep_sides_open),)
