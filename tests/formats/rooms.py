"""A CCFOLIA room, made up to follow published descriptions of its ZIP."""

import json
from hashlib import sha256
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image


def png(colour, size=(32, 18)):
    Image.new("RGB", size, colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def zipped(entries, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


_COLOURS = {"harbour": "navy", "cellar": "maroon", "letter": "ivory", "back": "gray"}
_COLOURS |= {"calm": "teal", "angry": "red", "villain": "black", "thunder": "yellow"}
PICTURES = {what: png(colour) for what, colour in _COLOURS.items()}
NAMES = {what: f"{sha256(content).hexdigest()}.png" for what, content in PICTURES.items()}


def entities():
    box = {"x": -16, "y": -9, "width": 8, "height": 9, "z": 1}
    field = {"fieldWidth": 32, "fieldHeight": 18}
    life = [{"label": "気力", "value": "3", "max": 5}]
    return {
        "room": field | {"foregroundUrl": NAMES["harbour"], "mediaRef": "1207", "markers": {}},
        "scenes": {
            "b": field
            | {"name": "地下蔵", "order": 2.5, "foregroundUrl": NAMES["cellar"]}
            | {"text": "@落雷\n樽の陰に誰かいる。", "markers": {"m": box | {"text": "血の跡"}}},
            "c": {"name": "――――", "order": 1, "foregroundUrl": None},
            "a": field
            | {"name": "夜の港", "order": -1, "foregroundUrl": NAMES["harbour"]}
            | {"text": "霧笛が鳴る。", "mediaName": "波の音"},
        },
        "items": {
            "down": box
            | {"x": 8, "closed": True, "memo": "犯人は船長"}
            | {"imageUrl": NAMES["letter"], "coverImageUrl": NAMES["back"]},
            "open": box | {"z": 2, "memo": "港の掟", "imageUrl": "https://example.com/a.png"},
            "off": box | {"z": 3, "active": False, "memo": "使わない地図"},
            "aside": box | {"z": 4, "x": 60, "memo": "盤外の答え"},
            "behind": box | {"z": -1, "memo": "前景の裏"},
        },
        "characters": {
            "p": {"name": "汐音", "playerName": "みなと", "status": life, "color": "#0088aa"}
            | {"iconUrl": NAMES["calm"], "faces": [{"label": "@怒り", "iconUrl": NAMES["angry"]}]}
            | {"commands": "2d6 聞き込み", "memo": "港育ち", "order": 1},
            "v": {"name": "黒い船長", "active": "false", "status": life, "order": 2}
            | {"iconUrl": NAMES["villain"], "memo": "沈んだはずの男"},
            "n": {"name": "酒場の主", "iconUrl": "lost.png", "order": 3},
        },
        "effects": {"e": {"name": "落雷", "imageUrl": NAMES["thunder"], "active": False}},
        "notes": {"n": {"name": "真相", "text": "船は三年前に沈んだ。"}},
        "decks": {"d": {"items": {}}},
    }


def room_zip(folder="", version="1.1.0", padding=0, **changes):
    data = {"meta": {"version": version}, "entities": entities() | changes}
    entries = {"__data.json": json.dumps(data, ensure_ascii=False), ".token": "0.wrong"}
    entries["another-tools.bin"] = Random(0).randbytes(padding)
    entries |= {NAMES[what]: content for what, content in PICTURES.items()}
    return zipped({folder + name: content for name, content in entries.items()})
