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


_FIRST_FORMULAS = {
    "hp": "基本HP + 基本値(武勇)",
    "initiative": "出目 + 機敏",
    "dice": "1 + 万全",
    "critical": "ダイス数 = 2 かつ 出目 = 12",
    "fumble": "出目 = ダイス数",
    "check_total": "出目 + 修正値",
    "attack_total": "出目 + 修正値",
    "defence_total": "出目 + 修正値",
    "fumbled_defence": "修正値 / 2",
    "base_damage": "攻撃 - 防御",
    "halved_damage": "元の値 / 2",
    "rest": "6",
}
_MODIFIED = {"attack": "攻撃", "total": "達成値", "damage": "ダメージ", "extra": "追加ダメージ"}


def art_as_a_definition(art: Data) -> Data:
    """Spell an art that is written as a few numbers, as version 1 had them, with effects."""
    kept = {key: art[key] for key in ("name", "text", "check", "difficulty") if key in art}
    effects = [
        {"do": "修正", "stat": stat, "amount": art[key]}
        for key, stat in _MODIFIED.items()
        if art.get(key)
    ]
    if art.get("multiplier", 1) > 1:
        effects.append({"do": "修正", "stat": "攻撃", "how": "倍", "amount": art["multiplier"]})
    if art.get("heal"):
        effects.append({"do": "回復", "to": "目標", "amount": art["heal"]})
    if art.get("effect"):
        size = {"amount": art.get("amount", 0), "rounds": art.get("rounds", 1)}
        effects.append({"do": "状態", "status": art["effect"]} | size)
    timing = art.get("timing", "行動")
    aim = "" if timing == "攻撃時" else "負傷者" if art.get("heal") else "全員"
    return kept | {"on": timing, "uses": art.get("uses", 1), "aim": aim, "effects": effects}


def _spell_out_options(data: Data) -> Data:
    options = _FIRST_OPTIONS | {"by_hand": False} | data.get("options", {})
    return data | {"options": options, "formulas": _FIRST_FORMULAS}


def _to_version_2(state: Data) -> Data:
    for fighter in state["fighters"]:
        fighter["keeps_initiative"] = fighter["hp"] <= 0 and state["phase"] != "手番"
        fighter |= {"marks": [], "counts": []}
        fighter["sheet"]["arts"] = [*map(art_as_a_definition, fighter["sheet"].get("arts", ()))]
    for trap in state.get("traps", ()):
        trap["paid"] = "トラップ" if trap.get("paid") else ""
    if state["phase"] == "戦闘外":  # free play is now a talk scene, with its first fight to come
        story, fought = state["story"], state.get("round") or state.get("winners")
        coming: list[Data] = [] if fought else [{"id": "scene0", "written": {"fight": True}}]
        story |= {"directed": True, "stage": "talk", "coming": coming}
        for scene in (story["scene"], *(each["written"] for each in coming)):
            scene |= {"ground": state.get("ground"), "ambush": state.get("ambushers", "")}
    return _spell_out_options(state) | {"reward": 0, "skills": []}


UPGRADES = (Upgrade(_to_version_2, _spell_out_options),)
