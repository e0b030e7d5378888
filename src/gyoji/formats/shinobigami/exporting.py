"""A ninja as a table's piece: life by field, skills in the memo, and SG commands."""

import re
from typing import Any

from gyoji.formats.imported import Piece, Value
from gyoji.games.shinobigami.model.grid import Skill, substitute
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import WrapRows, WrapSides
from gyoji.games.shinobigami.model.sheet import NinjaSheet
from gyoji.text.typed import fold

LISTED = ("流派", "特技", "忍法")  # in the memo

_SECRET = ("ougi", "tools", "special_tools", "ailments")
_LISTED = re.compile(rf"^({'|'.join(LISTED)}) *[:：].*\n?", re.MULTILINE)
_SG = "SG@{スペシャル値}#{ファンブル値}"


def public_part(sheet: dict[str, Any], scenario: dict[str, Any]) -> dict[str, Any]:
    """Leave out a sheet's secrets, and write in the scenario's definitions that it names."""
    defined = {fold(each.get("name", "")): each for each in scenario.get("ninpo", ())}

    def written_in(entry: Any) -> Any:
        said = {"name": entry} if isinstance(entry, str) else entry
        known = defined.get(fold(said.get("name", "")))
        return known | said if known and "effects" not in said else entry

    return {
        key: list(map(written_in, value)) if key in ("ninpo", "background") else value
        for key, value in sheet.items()
        if key not in _SECRET
    }


def describe(piece: Piece, sheet: NinjaSheet) -> list[str]:
    """Add a ninja to the piece, and return its palette. Ougi and tools, being secret, stay out."""
    ninpo = [each for each in sheet.ninpo if isinstance(each, Ninpo)]
    always = {type(e) for each in ninpo for effects in each.standing.values() for e in effects}
    layout = sheet.layout._replace(wraps_sides=WrapSides in always, wraps_rows=WrapRows in always)
    listed = {
        "流派": sheet.clan,
        "特技": "、".join(sheet.skills),
        "忍法": "、".join(n.name + (f"《{n.skill}》" if n.skill else "") for n in ninpo),
    }
    memo = [f"{label}: {text}" for label, text in listed.items() if text and not piece.private]
    piece.memo = "\n".join([*memo, _LISTED.sub("", piece.memo)]).strip()
    piece.values += [Value("スペシャル値", "12", "12"), Value("ファンブル値", "2", "2")]

    def check(goal: Skill, name: str = "") -> str:
        used, target = substitute(sheet.skills, goal, layout)
        return f"{_SG}>={target} {name}《{goal}》" + ("" if used is goal else f"({used}で代用)")

    if not sheet.skills:
        return [_SG]
    others = [skill for skill in Skill if skill not in sheet.skills]
    return [
        *map(check, sheet.skills),
        *(check(each.skill, f"【{each.name}】") for each in ninpo if each.skill),
        *map(check, others),
    ]
