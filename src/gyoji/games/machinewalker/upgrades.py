"""Carrying stored battles over changes to the state."""

from gyoji.engine.upgrades import Data, Upgrade

_RULES_ON = "cashing_in engineers special_characters modifications composites"
_RULES_OFF = """two_seaters environments sensors fuel command_support criticals called_shots
    human_vs_mw indirect_fire buildings carriers hex_map"""
_RULES = dict.fromkeys(_RULES_ON.split(), True) | dict.fromkeys(_RULES_OFF.split(), False)
_OPTIONS = {
    "scale": "MW",
    "environment": "通常",
    "turn_limit": 200,
    "fog": True,
    "flyers_at_two": False,
    "solo_added_seat": False,
    "fragile_composites": False,
    "cockpit_halves_levels": False,
    "reroll_wrecked": True,  # version 1 always hit a section that was still standing
    "per_level": 5,
    "critical_up_to": 5,
    "fumble_from": 96,
    "action_points": 2,
    "extra_action_level": 4,
    "repeat_defence": -10,
    "shield_bonus": 20,
    "heavy_damage": -10,
    "mortal_damage": -20,
    "prone_penalty": -20,
    "unskilled": -5,
    "against_people": -30,
    "against_machines": 20,
    "radar_bonus": 20,
    "command_bonus": 10,
    "counter_bonus": 10,
    "short_handed": -10,
    "sign_bonus": 20,
    "ejection_dice": 2,
    "fall_dice": 10,
    "exposure_levels": 1,
    "turn_minutes": 1,
    "line_ranges": [[0, 0], [1, 2], [2, 3], [3, 4]],
}


def _spell_out_options(data: Data) -> Data:
    """Write in every rule and option, which version 1 left out where they had their defaults."""
    data["rules"] = _RULES | data.get("rules", {})
    data["options"] = _OPTIONS | data.get("options", {})
    return data


def _state_2(data: Data) -> Data:
    return _spell_out_options(data) | {"open_hulls": [], "talking": False}


UPGRADES = (Upgrade(_state_2, _spell_out_options),)
