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
    "by_hand": False,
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
_FORMULAS = {
    "check_dice": "1D100",
    "skill_value": "能力値 + レベル * 倍率",
    "critical": "出目 <= クリティカル値",
    "fumble": "出目 >= ファンブル値",
    "success": "出目 <= 目標値",
    "margin": "目標値 - 出目",
    "initiative_dice": "1D100",
    "initiative": "指揮 * 倍率",
    "actions": "基本 + もし(回避 >= 必要レベル, 1, 0) + 追加",
    "hit_total": "技能値 + 武器 + 機体 + 修正",
    "defence_total": "技能値 + 機体 + 修正",
    "levels_dealt": "ダメージ / 装甲値",
    "wound_penalty": "もし(レベル >= 5, 致命傷, もし(レベル >= 3, 重傷, 0))",
}
# What the rules did for each trait, which was then one of a closed list.
_FEATURES = {
    "素手": ["素手"],
    "機銃": ["迎撃に使える"],
    "ロケット": ["迎撃される", "誘爆する"],
    "ミサイル": ["迎撃される", "誘爆する"],
    "範囲": ["範囲攻撃"],
    "間接砲撃": ["間接砲撃"],
    "マルチリンカー": ["視界共有"],
    "装備ラッチ": ["装備ラッチ"],
    "ホバー": ["ホバー"],
    "飛行": ["飛行"],
}
_FULL_DAMAGE = {"stat": "建造物への威力", "amount": 100}
_MODIFIERS: dict[str, tuple[str, Data]] = {
    "素手": ("unarmed", _FULL_DAMAGE),
    "建造物にも有効": ("demolition", _FULL_DAMAGE),
    "対人": ("anti-personnel", {"stat": "体格差", "amount": 0, "when": "相手.種別 = 人間"}),
}


def _attribute(trait: str, weapon: str) -> Data:
    english, effect = _MODIFIERS[trait]
    when = "使用武器 = 「{}」".format(weapon.replace("「", "『").replace("」", "』"))
    effects = [{"do": "修正", "how": "固定"} | effect]
    return {"name": trait, "english": english, "when": when, "effects": effects}


def _spell_out_options(data: Data) -> Data:
    """Write in every rule and option, which version 1 left out where they had their defaults."""
    data["rules"] = _RULES | data.get("rules", {})
    data["options"] = _OPTIONS | data.get("options", {})
    return data


def _state_2(data: Data) -> Data:
    for part in (gear["part"] for unit in data["fighters"] for gear in unit.get("gear", ())):
        if traits := part.get("traits"):
            part["features"] = [feature for trait in traits for feature in _FEATURES.get(trait, ())]
            modifying = [trait for trait in traits if trait in _MODIFIERS and part.get("bands")]
            part["abilities"] = [_attribute(trait, part["name"]) for trait in modifying]
    added = {"open_hulls": [], "talking": False, "formulas": _FORMULAS, "call_key": 0}
    return _spell_out_options(data) | added


UPGRADES = (Upgrade(_state_2, _spell_out_options),)
