"""How a stored match is carried from each version of the state to the next."""

from collections import Counter
from typing import Any

from gyoji.engine.upgrades import Data, Upgrade
from gyoji.games.shinobigami.model.ninpo.shorthand import effect_spelt_out, spelt_out

_CLIMAX = "クライマックスフェイズ"


def _keep_the_old_rules(data: Data) -> Data:
    """Set the options that are new, so that a match goes on by the rules that it began with."""
    new = "give_ougi give_tools late_flashback sway_from_afar ask_to_withdraw last_blow side_spoils"
    options = data.get("options", {}) | dict.fromkeys(new.split(), False) | {"open_sides": True}
    stand_ins = data.get("stand_ins", {}) | {"mission_merit": 3, "other_merit": 1}
    return data | {"options": options, "stand_ins": stand_ins}


def _widen(ninja: Data) -> None:
    ninja |= {"earned": None, "spared": False, "dead": False, "special_tools": [], "veiled": False}
    ninja["sheet"] |= {"school": "", "speciality": None, "special_tools": [], "merit": 0}
    ninja["sheet"] |= dict.fromkeys(("rank", "belief", "creed", "cover", "profile"), "")
    for ougi in ninja["sheet"]["ougi"]:
        ougi["ninpo"] = []


def _make_cards(state: Data) -> None:
    """Move missions, secrets and prizes onto the story's cards, with those who know them."""
    cards, ninjas = state["story"]["cards"], state["fighters"]

    def add(secret: str, knowers: list[str], public: bool = False, **card: object) -> None:
        known_to = dict.fromkeys(knowers, True)
        secrets = [{"text": secret, "knowers": known_to, "public": public, "picture": ""}]
        blank: Data = {"name": "", "who": "", "kind": None, "text": "", "picture": "", "holder": ""}
        blank |= {"former": [], "replacements": [], "offstage": False, "secret_holder": False}
        cards.append(blank | card | {"id": f"h{len(cards) + 1}", "secrets": secrets * bool(secret)})

    for ninja in ninjas:
        id_, mission, secret = ninja["id"], ninja.pop("mission"), ninja.pop("secret")
        piece = {"kind": "秘密", "about": id_, "ougi": 0}
        knowers = [other for other in ninjas if secret and piece in other["knows"]]
        for other in knowers:
            other["knows"].remove(piece)
        if mission or secret:
            ids = [id_, *(other["id"] for other in knowers)]
            add(secret, ids, ninja["had_flashback"], who=id_, text=mission)
    for prize in state.pop("prizes"):
        holder = prize["holder"]
        knowers = [holder] * bool(holder)
        add(prize["secret"], knowers, name=prize["name"], kind="プライズ", holder=holder)


def _direct(state: Data) -> None:
    """Give an evening that is still being played its climax and ending as scenes to come."""
    story, stage, evening = state["story"], state["stage"], state.pop("evening")
    main = evening and state["phase"] != _CLIMAX
    state["ties"], state["in_cycle"] = [], main and state["cycle"] > 0 and stage != "サイクルの終了"
    if stage == "導入":
        state["stage"] = "導入フェイズ"
    if not evening or state["over"]:
        return
    scenes: list[Data] = [{}] * (stage == "導入") + [{"fight": True, "phase": _CLIMAX}] * main
    scenes.append({"ending": True})
    numbered = enumerate(scenes, story["issued"] + 1)
    story["coming"] = [{"id": f"scene{n}", "written": scene} for n, scene in numbered]
    story["issued"] += len(scenes)
    story["directed"] = True
    story["stage"] = "start" if stage == "導入" else "talk" if main else "fight"


def _spell_out(value: Any) -> Any:
    """Turn every table of conditions into its expression, wherever a definition is kept."""
    if isinstance(value, list):
        return list(map(_spell_out, value))
    if not isinstance(value, dict):
        return value
    if "effect" in value and "until" in value:  # a mark
        effect = effect_spelt_out(value["effect"] | {"lasts": value["until"], "on": None})
        return {"name": value["name"], "effect": effect, "by": "", "about": ""}
    if "name" in value and ("effects" in value or "when" in value):
        return spelt_out(value)
    return {key: _spell_out(inner) for key, inner in value.items()}


def _move_onto_the_language(state: Data) -> Data:
    state |= _spell_out(state)
    for ninja in state["fighters"]:
        uses = Counter((name, per) for per, names in ninja.pop("tally").items() for name in names)
        ninja["counts"] = [
            {"name": f"uses {name}", "about": "", "value": count, "lasts": per}
            for (name, per), count in uses.items()
        ]
        ninja |= {"stays": None, "numbed": [], "true_form": None}
        ninja["sheet"] |= {"reserve": [], "threat": None, "ailments": []}
    state["encores"] = [{"who": id_, "ninpo": None, "targets": None} for id_ in state["encores"]]
    state["nested"], state["chained"] = state.pop("depth"), state.pop("chain")
    return state | {"opened": True, "stock": []}


def _join_the_story(state: Data) -> Data:
    state = _move_onto_the_language(state)
    for ninja in state["fighters"]:
        _widen(ninja)
    _make_cards(state)
    _direct(state)
    return _keep_the_old_rules(state)


UPGRADES = (Upgrade(_join_the_story, _keep_the_old_rules),)
