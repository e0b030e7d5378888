"""Pairs of scenarios that differ only in a secret. To test another secret, add one to `PAIRS`."""

import tomllib
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from gyoji.engine.runtime.scenarios import samples

# Only the second room has these names, and outsiders try them, and near misses, everywhere.
HIDDEN = "朧夜の大蜘蛛"  # a fighter, whom the GM plays with and speaks as
WORD = "鏡に映ると死ぬ"  # anything else. The second host's library has it too


class Pair(NamedTuple):
    scenarios: tuple[dict, dict]
    insiders: tuple[str, ...] = ("gm",)  # the seats that may tell the rooms apart
    opening: tuple = ()  # answers that make the secret: (seat, in the first room, in the second)
    is_out: Callable = lambda state: False  # whether play has rightly shown the secret
    late: str = ""  # what a late player's sheet needs besides a name, as TOML


def sample(name, *fighters, without=None, **changes):
    """A sample, with more fighters, one fewer by name, or other keys."""
    scenario = tomllib.loads(samples()[name].read_text("utf-8")) | changes
    kept = [sheet for sheet in scenario["fighters"] if sheet["name"] != without]
    return scenario | {"fighters": [*kept, *fighters]}


def changed(scenario, place, **keys):
    """A scenario with other keys on one sheet."""
    scenario = deepcopy(scenario)
    scenario["fighters"][place] |= keys
    return scenario


def lurking(name, without=None, **sheet):
    """A sample, and the same with a hidden NPC."""
    lurker = {"name": HIDDEN, "npc": True} | sheet
    return Pair((sample(name, without=without), sample(name, lurker, without=without)))


def ougi_and_tools():
    plain = sample("shinobigami-climax")
    ougi = [{"name": WORD, "kind": "絶対防御", "skill": "火術"}]
    other = changed(plain, 0, ougi=ougi, tools=["遁甲符", "遁甲符"])
    return Pair((plain, changed(other, 3, tools=["兵糧丸", "兵糧丸"])), insiders=("gm", "p1"))


def weakness_at_an_open_place():
    plain = changed(sample("shinobigami-climax", knowledge=[]), 0, own_sheet=True)
    weakness = {"name": WORD, "type": "弱み", "text": "鏡を見せれば倒せる。"}
    ougi = [plain["fighters"][3]["ougi"][0] | {"traits": [WORD]}, plain["fighters"][3]["ougi"][1]]
    return Pair((plain, changed(plain, 3, ougi=ougi) | {"ninpo": [weakness]}))


def handouts():
    plain = sample("shinobigami-evening")
    other = deepcopy(plain)
    other["handouts"][1]["secret"] = other["prizes"][0]["secret"] = WORD

    def is_out(state):
        secrets = (secret for card in state.story.cards for secret in card.secrets)
        return any(secret.public or len(secret.knowers) > 1 for secret in secrets)

    return Pair((plain, other), insiders=("gm", "p2"), is_out=is_out)


def offstage_in_shinobigami():
    plain, other = lurking("shinobigami-evening", offstage=True, side=WORD).scenarios
    other["handouts"] += [{"name": WORD, "offstage": True}, {"who": HIDDEN, "secret": WORD}]
    other["prizes"].append({"name": HIDDEN + "の糸", "holder": "蛍", "offstage": True})
    other["emotions"].append({"who": "蛍", "toward": HIDDEN, "emotion": "殺意"})
    return Pair((plain, other))


def closed_ninja():
    plain = changed(sample("shinobigami-climax", knowledge=[]), 3, open_sheet=False)
    boss = plain["fighters"][3]
    unusable = {"name": WORD, "type": "サポート", "on": "自分のドラマシーン"}
    other = changed(plain, 3, ninpo=[*boss["ninpo"], unusable], cover=WORD, tags=[WORD])
    return Pair((plain, other), is_out=lambda state: bool(state.fighters[3].cursed))


def omens():
    seer = {"name": "先見", "at": "B2", "spirit": 20, "lore": 2, "art": "後々先々"}
    scenario = sample("exorcist-drill") | {"fighters": [seer, {"name": "相方", "at": "B4"}]}
    scenario["fighters"].append({"name": "稽古台", "at": "K4", "side": "白組", "npc": True})
    opening = (("p1", "後々先々/1", "後々先々/1"), ("p1", "壱", "陸"))
    return Pair((scenario, scenario), insiders=("p1",), opening=opening)


def mission_to_come():
    """A 界異 and a handout that are offstage, and a scene to come with its map."""
    pair = lurking("exorcist-mission", kaii=True, offstage=True, art="後々先々", lore=1)
    pair.scenarios[1]["handouts"].append({"name": WORD, "secrets": [WORD], "offstage": True})
    pair.scenarios[1]["scenes"].append({"title": WORD, "cast": [HIDDEN], "map": "....\n.O.."})
    return pair._replace(is_out=lambda state: state.story.scene.get("ending") or state.story.due)


def closed_kaii():
    ogre = {"name": "鬼", "kaii": True, "at": "M8", "toughness": 9, "evades": False, "move": 0}
    plain = sample("exorcist", ogre, without="改札の主")
    attack = {"name": WORD, "reach": 64, "bands": "-" * 63 + "N"}
    other = changed(plain, -1, spirit=9, skills=["射撃戦適性"], attacks=[attack])
    return Pair((plain, other))


def planned_scenes():
    pair = lurking("shinen-dream", side="井戸", offstage=True)
    pair.scenarios[1]["scenes"].append({"title": WORD, "text": WORD, "enter": [HIDDEN]})
    return pair


def closed_sheet_in_taiga():
    plain = changed(sample("taiga"), 4, open_sheet=False, skills=[])
    arts = [{"name": WORD, "uses": 0}]
    return Pair((plain, changed(plain, 4, skills=["商談"], arts=arts, money=777)))


def shinen_closed_sheet_and_handout():
    plain = sample("shinen-dream", {"name": "村長", "npc": True, "bystander": True})
    spell = {"name": WORD, "constellation": "古鏡"}
    other = changed(plain, 3, spells=[spell], bonds=[{"name": WORD}], armour=[7], society=9)
    other["handouts"] = [{"name": WORD, "secrets": [WORD], "offstage": True}]
    return Pair((plain, other), is_out=lambda state: any(state.story.closed.get("f3", ["opened"])))


def closed_machine():
    """A closed sheet, with other modifications, gear and species, and an entry in the book."""
    gun = {"name": WORD, "mounts": ["胴"], "bands": ["遠"], "formula": "9D6", "price": 1}
    plain = changed(sample("machinewalker-carrier"), 2, open_sheet=False, crew=[{}])
    machine = plain["fighters"][2]["machine"]
    machine = machine | {"modifications": ["気密処理", "ステルス加工"]}
    machine["equipment"] = [*machine["equipment"], {"part": "マルチリンカー"}]
    other = changed(plain, 2, machine=machine, crew=[{"species": "バイオロイド"}])
    return Pair((plain, other | {"book": {"parts": [gun]}}))


def machine_offstage():
    pair = lurking("machinewalker", side="盗掘団", offstage=True, machine={"frame": "パラゴン"})
    pair.scenarios[1]["handouts"] = [{"name": WORD, "secrets": [WORD], "offstage": True}]
    return pair


def pictures(secret, other):
    """Two files' keys, each wherever only the GM may have one. The second room has more of it."""

    def staged(key, **more):
        scenario = sample("taiga-market", {"name": "伏兵", "npc": True, "offstage": True})
        looks = {"portrait": "shown", "faces": [{"label": key, "picture": key}]}
        speakers = [
            {"who": sheet["name"]} | looks for sheet in scenario["fighters"] if sheet.get("npc")
        ]
        speakers[-1]["portrait"] = key
        turned = {"picture": key, "text": key, "face_down": True, "back_picture": "shown"}
        panels = [*more.get("panels", ()), turned, {"picture": "shown"}]
        scenario["scenes"].append({"title": WORD, "stage": {"picture": key, "music": key}})
        scenario["handouts"] = [
            {"name": "手紙", "secrets": ["裏書き"], "secret_pictures": [key]},
            {"name": "地図", "picture": key, "offstage": True},
        ]
        scenario["stage"] = {
            "map_picture": key,
            "panels": panels,
            "speakers": [*speakers, {"who": key, "portrait": key}],
            "cut_ins": [{"name": "雷", "picture": key, "sound": key}, *more.get("cut_ins", ())],
            "tunes": [{"name": key, "music": key}],
        }
        return scenario

    more = {"panels": [{"picture": secret, "offstage": True}], "cut_ins": [{"name": WORD}]}

    def is_out(state):
        return WORD in (state.story.scene.get("title"), (state.story.due or {}).get("title"))

    return Pair((staged(other), staged(secret, **more)), is_out=is_out)


PAIRS = {
    "shinobigami-ougi": ougi_and_tools(),
    "shinobigami-open-place": weakness_at_an_open_place(),
    "shinobigami-handouts": handouts(),
    "shinobigami-waiting": offstage_in_shinobigami(),
    "shinobigami-closed": closed_ninja(),
    "exorcist-omens": omens(),
    "shinen-waiting": planned_scenes(),
    "shinen-closed": shinen_closed_sheet_and_handout(),
    "exorcist-to-come": mission_to_come(),
    "exorcist-closed": closed_kaii(),
    "taiga-hidden": lurking("taiga-ambush", "影のヌイ", side="峠の賊", row=6, hidden=True),
    "taiga-waiting": lurking("taiga-market", side="倉庫番", offstage=True),
    "taiga-handout": Pair(
        (
            sample("taiga-market"),
            sample("taiga-market", handouts=[{"name": WORD, "offstage": True}]),
        )
    ),
    "taiga-closed": closed_sheet_in_taiga(),
    "machinewalker-closed": closed_machine(),
    "machinewalker-waiting": machine_offstage(),
    "machinewalker-hidden": lurking(
        "machinewalker-infantry", "伏兵", side="占拠団", at="H6", hidden=True, person={}
    ),
}
