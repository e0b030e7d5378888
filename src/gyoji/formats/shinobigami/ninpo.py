"""A row of a sheet's ninpo table, as a definition."""

import re
from functools import cache
from typing import Any, NamedTuple

from gyoji.formats.imported import Imported, Value, noted
from gyoji.games.shinobigami.model.grid import Layout, Skill, substitute
from gyoji.games.shinobigami.model.ninpo.definition import shipped_ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, SkillRule
from gyoji.games.shinobigami.model.terms import SkillField
from gyoji.text.catalogue import CORE
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

MOST_TEXT = 2000

# The sheet site has a Korean mode.
_KOREAN = {
    "공격": "攻撃",
    "서포트": "サポート",
    "장비": "装備",
    "없음": "なし",
    "자유": "自由",
    "접근전공격": "接近戦攻撃",
    "사격전공격": "射撃戦攻撃",
    "집단전공격": "集団戦攻撃",
    "마계공학": "魔界工学",
}
_NONE = ("", "なし", "無し", "無", "_", "ー", "―")
_KINDS = {"接近": "melee", "射撃": "ranged", "集団": "group"}
_KIND = f"({'|'.join(_KINDS)})戦?ダメージ"
_DAMAGE = re.compile(rf"{_KIND}を?(\d{{1,2}})(?![\dd])点?|(?<![\dd])(\d{{1,2}})点の{_KIND}")
# What an attack's text says when it has nothing to say beyond its damage.
_PLAIN_WORDS = re.compile(
    r"(接近|射撃|集団)戦|(攻撃|命中判定)[がに]成功(すると|したら|した場合)|目標[にへ]?"
    r"|与え(ることができる|られる|る)?|[をと、。,.]"
)
_COLUMNS = {
    "タイプ": "type",
    "種別": "type",
    "指定特技": "skill",
    "間合い": "range",
    "間合": "range",
    "コスト": "cost",
    "エフェクト": "text",
    "効果": "text",
}
_COLUMN = re.compile("|".join(_COLUMNS))
_LABELLED = re.compile(rf"({_COLUMN.pattern})[ \u3000]*[:：]")


class Row(NamedTuple):
    name: str
    type: str = ""
    skill: str = ""
    range: str = ""
    cost: str = ""
    text: str = ""


def row_in_note(note: Value) -> Row:
    """Read a note's cells: each after its label, or in the order that the group's name gives."""
    _, *labelled = _LABELLED.split(note.text)
    cells = dict(zip(map(_COLUMNS.__getitem__, labelled[::2]), labelled[1::2], strict=True))
    if "type" not in cells:
        keys = [_COLUMNS[head] for head in _COLUMN.findall(note.group)] or list(Row._fields[1:])
        texts = note.text.split("／" if "／" in note.text else "/", len(keys) - 1)
        cells = dict(zip(keys, texts, strict=False)) if texts[1:] else {"text": note.text}
    elif "text" not in cells:  # the text follows the last labelled line
        last = list(cells)[-1]
        cells[last], _, cells["text"] = cells[last].partition("\n")
    return Row(note.label, **{key: text.strip("/／|｜ \u3000\n") for key, text in cells.items()})


def parts_of(text: str) -> list[str]:
    """Split a list of names, however it is marked off."""
    return [part for part in re.split(r"[\s,、/|・·:《》【】「」\[\]()]+", narrow(text)) if part]


def word(text: str) -> str:
    return _KOREAN.get(fold(text), fold(text))


def skill_named(text: str) -> Skill | None:
    return _skills().get(fold(text).replace("ノ", "の"))


@cache
def _skills() -> dict[str, Skill]:
    return {fold(skill).replace("ノ", "の"): skill for skill in Skill}


@cache
def built_in() -> frozenset[str]:
    return frozenset(ninpo.name for ninpo in shipped_ninpo())


def short_text(name: str, text: str, made: Imported) -> dict[str, str]:
    if len(text) > MOST_TEXT:
        made.unused.append(noted(name, f"…{text[MOST_TEXT:]}"))
    return {"text": text[:MOST_TEXT]} if text else {}


def definition(row: Row, made: Imported) -> dict[str, Any]:
    """Turn a row into a ninpo. What the rules cannot handle is left to the GM, and reported."""
    known = word(row.name) in built_in()
    name = word(row.name) if known else row.name.strip("【】 ")
    ninpo: dict[str, Any] = {"name": name}

    def unread(what: str, text: str) -> None:
        label = Msg(f"formats.ninpo.{what}")
        made.to_fill.append(Msg("formats.fill.unread", name=name, label=label, text=text[:40]))

    if not known:
        kind = word(row.type).removesuffix("忍法")
        ninpo["type"] = kind if kind in (Kind.ATTACK, Kind.EQUIPMENT) else Kind.SUPPORT.value
        if not kind:
            made.to_fill.append(Msg("formats.fill.untyped", name=name))
        elif ninpo["type"] != kind:
            unread("type", row.type)
    notes = [row.text, *_read_numbers(row, ninpo, made)]
    skill = _skill(word(row.skill)) or _one_of(name, row.skill, made)
    if skill is None:
        unread("skill", row.skill)
    elif skill.get("skill_rule") == SkillRule.CHOSEN:
        made.to_fill.append(Msg("formats.fill.chosen", name=name))
    ninpo |= {"skill_rule": SkillRule.CHOSEN.value} if skill is None else skill
    if not known:
        ninpo |= _effects(name, row.text if ninpo["type"] == Kind.ATTACK else "", made)
    return ninpo | short_text(name, "\n".join(notes).strip(), made)


def _read_numbers(row: Row, ninpo: dict[str, Any], made: Imported) -> list[str]:
    """Read the range and the cost. Return a note for each that varies, which takes its least."""
    notes = []
    for key, text in (("range", row.range), ("cost", row.cost)):
        if least := re.match("(1?[0-9]|20)(?![0-9d])", word(text)):
            ninpo[key] = int(least[0])
        if word(text) not in (*_NONE, least and least[0]):
            label, taken = Msg(f"formats.ninpo.{key}"), ninpo.get(key, 0)
            made.to_fill.append(
                Msg("formats.fill.varies", name=ninpo["name"], label=label, text=text[:40], n=taken)
            )
            notes.append(f"{CORE.say(label, 'ja')}: {text}")
    return notes


def _skill(text: str) -> dict[str, str] | None:
    if text == SkillRule.RANDOM:
        return {"skill_rule": SkillRule.RANDOM.value}
    if skill := skill_named(text):
        return {"skill": skill.value}
    field = text.removeprefix("好きな").removesuffix("の特技")
    if field in list(SkillField):
        return {"skill_rule": SkillRule.CHOSEN.value, "field": field}
    return {"skill_rule": SkillRule.CHOSEN.value} if text == SkillRule.CHOSEN else None


def _one_of(name: str, text: str, made: Imported) -> dict[str, str] | None:
    """Choose from a list of skills the one that the ninja rolls best."""
    if word(text) in _NONE:
        return {}
    listed = [skill for part in parts_of(text) if (skill := skill_named(part))]
    if not listed:
        return None
    learned = tuple(filter(None, map(skill_named, made.sheet.get("skills", ()))))
    best = min(listed, key=lambda skill: substitute(learned, skill, Layout())[1])
    if listed[1:]:
        names = [skill.value for skill in listed]
        made.to_fill.append(Msg("formats.fill.one_of", name=name, skills=names, skill=best.value))
    return {"skill": best.value}


def _effects(name: str, text: str, made: Imported) -> dict[str, Any]:
    """Read an attack whose text says nothing but its damage. Any other is not guessed at."""
    plain = "".join(narrow(text[:MOST_TEXT]).lower().split())
    found = list(_DAMAGE.finditer(plain))
    damage = {_KINDS[each[1] or each[4]]: int(each[2] or each[3]) for each in found}
    sound = len(damage) == len(found) and all(1 <= points <= 20 for points in damage.values())
    if not (found and sound) or _PLAIN_WORDS.sub("", _DAMAGE.sub("", plain)):
        made.to_fill.append(Msg("formats.fill.manual", name=name))
        return {}
    stated = [each[0] for each in found]
    made.understood.append(Msg("formats.understood.attack", name=name, damage=stated))
    return {"effects": [{"do": "ダメージ", **damage}], "provisional": True}
