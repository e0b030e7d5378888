"""The steps that bring a stored match up to today's state."""

from gyoji.engine.upgrades import Data, Upgrade

# Version 1 left out an option that had its default.
_FIRST_OPTIONS = {
    "free_play": False,
    "early_rights": False,
    "wide_multipliers": False,
    "cover_spends_use": False,
    "charm_by_total": False,
    "heavy_percent": 50,
    "fall_total": 15,
    "spell_penalty": 2,
    "base_hp": 15,
    "initiative_die": 20,
    "uses_per_slot": 1,
    "unarmed_reach": 1,
    "finisher_factor": 2,
    "iron_wall_factor": 2,
    "acrobatics_factor": 2,
    "chant_factor": 2,
    "shape_bonus": 2,
    "cheer_bonus": 2,
    "enchant_bonus": 2,
    "magic_shield_bonus": 2,
    "shield_bonus": 2,
    "knack_bonus": 2,
    "ground_penalty": 2,
    "grit_percent": 50,
    "heal_dice": 2,
    "summon_hp_factor": 2,
    "pet_stat": 2,
    "pet_hp": 10,
    "riding_rows": 2,
    "haggle_percent": 20,
}


def _spell_out_options(data: Data) -> Data:
    return data | {"options": _FIRST_OPTIONS | data.get("options", {})}


def _to_version_2(state: Data) -> Data:
    for fighter in state["fighters"]:
        fighter["keeps_initiative"] = fighter["hp"] <= 0 and state["phase"] != "手番"
    if state["phase"] == "戦闘外":  # free play is now a talk scene, with its first fight to come
        story, fought = state["story"], state.get("round") or state.get("winners")
        coming: list[Data] = [] if fought else [{"id": "scene0", "written": {"fight": True}}]
        story |= {"directed": True, "stage": "talk", "coming": coming}
        for scene in (story["scene"], *(each["written"] for each in coming)):
            scene |= {"ground": state.get("ground"), "ambush": state.get("ambushers", "")}
    return _spell_out_options(state) | {"reward": 0}


UPGRADES = (Upgrade(_to_version_2, _spell_out_options),)
