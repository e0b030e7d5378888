"""Files in other tools' shapes, written for these tests."""

import io
import json
import zipfile

from gyoji.engine.game import find_game
from gyoji.formats.characters import read_characters
from tests.support.words import strict

PNG = b"\x89PNG\r\n\x1a\n" + bytes(8)


def ninpo(name, type_="攻撃", skill="刀術", effect=None, range_="1", cost="なし"):
    return {
        "name": name,
        "type": type_,
        "targetSkill": skill,
        "range": range_,
        "cost": cost,
        "effect": effect,
    }


def souko(**changes):
    """The clan's own gaps, a and b, are missing keys."""
    sheet = {
        "base": {"name": "霧丸", "player": None, "upperstyle": "ab", "level": "中忍", "race": "1"},
        "learned": [{"id": None}, {"id": "skills.row9.name1"}, {"id": "skills.row1.name0"}],
        "skills": {"c": None, "d": "1", "e": None, "f": None, "damage": {"check0": None}},
        "ninpou": [
            ninpo("【接近戦攻撃】"),
            ninpo(
                "焔返し",
                skill="《火術》",
                effect="目標に射撃戦ダメージを２点与える。",
                range_="３",
                cost="2",
            ),
            ninpo(None, skill=None, range_=None, cost=None),
        ],
        "personalities": [{"name": None, "direction": "1", "emotion": "0"}],
        "dodontof": {"color": "#336699"},
        "editlang": "jp",
    }
    return json.dumps(sheet | changes, ensure_ascii=False, indent=1)


def clipboard(**data):
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


def character_xml(name="霧丸", dicebot="ShinobiGami"):
    return f"""<character location.name="table" chatColorCode.0="#aa0000">
  <data name="character">
    <data name="image"><data type="image" name="imageIdentifier">abc</data></data>
    <data name="common"><data name="name">{name}</data><data name="size">1</data></data>
    <data name="detail">
      <data name="生命力">
        <data type="numberResource" currentValue="0" name="器術">1</data>
        <data type="numberResource" currentValue="1" name="頑健">2</data>
        <data type="numberResource" currentValue="4" name="HP">12</data>
      </data>
      <data name="特技"><data name="1">刀術</data><data name="2">《火術》</data></data>
      <data name="情報">
        <data name="流派">鞍馬神流</data><data type="note" name="設定">抜け忍</data>
      </data>
    </data>
  </data>
  <chat-palette dicebot="{dicebot}">SG&gt;=5 刀術</chat-palette>
</character>"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def one(source, game=None):
    """The only character, whose report can be said in both languages."""
    (character,) = read_characters(source, game)
    strict(find_game(character.game)).render(character.report())
    return character


def said(character, part):
    words = strict(find_game(character.game))
    return [words.say(line, "ja") for line in getattr(character, part)]
