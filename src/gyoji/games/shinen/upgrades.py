"""How stored evenings are carried from one version of the state to the next."""

from gyoji.engine.upgrades import Data, Upgrade


def _to_version_2(state: Data) -> Data:
    for who in state["fighters"]:
        del who["chanted"]
    _move_into_the_story(state)
    _add_definitions(state)
    return state


def _move_into_the_story(state: Data) -> None:
    """Hand the scenes and the absent to the engine. Those who have yet to enter stay strangers."""
    story, number, title = state["story"], state.pop("scene"), state.pop("scene_title")
    fighting, fight_due = state.pop("fighting"), state.pop("fight_due")
    scenes = [{"notes": "", "ending": False, "cast": []} | each for each in state.pop("scenes")]
    story |= {
        "directed": not state["over"],
        "stage": "fight" if fighting else "lineup" if fight_due else "talk",
        "number": number,
        "scene": {"title": title},
        "due": None if number else scenes.pop(0) if scenes else {},
        "coming": [
            {"id": f"scene{n}", "written": scene}
            for n, scene in enumerate(scenes, story["issued"] + 1)
        ],
        "issued": story["issued"] + len(scenes),
    }
    leaving = [call["who"] for call in state["calls"] if call["type"] == "ExitCall"]
    state["calls"] = [call for call in state["calls"] if call["type"] != "ExitCall"]
    for who in state["fighters"]:
        who["returning"] = False
        if not who.pop("present") or who["id"] in leaving:
            story["absent"][who["id"]], who["out"] = not who["out"], True


def _add_definitions(state: Data) -> None:
    """Give the match the formulas that it was played by. Fates move onto the sheet."""
    state["options"]["by_hand"] = False
    blank = "max_life max_mind action_value attack_bonus defence_bonus life_damage backlash_damage"
    state["formulas"] = dict.fromkeys(blank.split(), "") | {
        "initiative": "行動値",
        "dice": "2D6",
        "check_bonus": "判定値",
        "most_cards": "最大(1, レベル)",
        "mind_damage": "効果値 * 2",
        "short_backlash": "ターン数 * 反動",
    }
    state |= {"cards": [], "library": {"weapons": [], "spells": [], "traits": [], "fates": []}}
    for who in state["fighters"]:
        who["sheet"] |= {"other_weapons": [], "traits": [], "fates": who.pop("fates")}
        who |= {"marks": [], "counts": []}
    state["calls"] = [
        {"type": "CardCall", "who": call["who"], "card": 94} if call.pop("by_cat", False) else call
        for call in state["calls"]
    ]


UPGRADES = (Upgrade(_to_version_2),)
