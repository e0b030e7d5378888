"""A ninja's sheet from a table's piece: its labelled values, its memo and its palette."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gyoji.dice.formula import chances
from gyoji.errors import GyojiError
from gyoji.formats import palette
from gyoji.formats.imported import Imported, Piece, Value
from gyoji.formats.shinobigami import profile
from gyoji.formats.shinobigami.ninpo import Row, definition, parts_of, row_in_note, skill_named
from gyoji.games.shinobigami.model.grid import BASE_TARGET, Skill
from gyoji.games.shinobigami.model.terms import FIELDS, Tool
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

GAME = "shinobigami"

_SG = re.compile(r"^ *S?\d?SG(?![A-Z])", re.IGNORECASE | re.MULTILINE)
_CHECK = re.compile(r"S?(?:\d?SG(?![A-Z])|2D6)[^\s>]*>=([-+*/()\d]*[\d)])(.*)", re.IGNORECASE)
_MEMO_LINE = re.compile(
    rf"^[ \u3000]*({'|'.join((*profile.LABELS, '特技', '忍法'))})[ \u3000]*[:：](.*)\n?",
    re.MULTILINE,
)
_EXTRA_LIFE, _STURDY = "追加生命力", "頑健"


def looks_like_one(piece: Piece) -> bool:
    labels = {value.label for value in piece.values}
    rolls = _SG.search(narrow(piece.palette)) or any(_rolled_at_five(piece.palette))
    return labels.issuperset(FIELDS) or bool(rolls)


def read_memo(memo: str) -> tuple[list[Value], str]:
    """Split a memo into its lines such as `流派: 鞍馬神流`, and the rest."""
    values = [Value(label, text.strip()) for label, text in _MEMO_LINE.findall(memo)]
    return values, _MEMO_LINE.sub("", memo).strip()


def fill(made: Imported, values: list[Value]) -> list[Value]:
    """Fill in a ninja's sheet. Return the values that it has no place for."""
    left = _tools(made, _skills(made, profile.fill(made, values)))
    left = _life(made, _ninpo(made, left))
    ask_for_the_rest(made)
    return left


def ask_for_the_rest(made: Imported) -> None:
    keys = ("clan", "skills", "ninpo", "ougi", "tools")
    filled = {*made.sheet, "clan" if "school" in made.sheet else ""}
    if blank := [Msg(f"field.{key}") for key in keys if key not in filled]:
        made.to_fill.append(Msg("formats.fill.blank", fields=blank))


def _skills(made: Imported, values: list[Value]) -> list[Value]:
    skills, left = list[Skill](), []
    for value in values:
        parts = [part for part in parts_of(value.text) if part not in FIELDS]  # as in 刀術(体術)
        named = re.search("(?<!指定)特技", f"{value.group} {value.label}")
        if named and parts and all(map(skill_named, parts)):
            skills += filter(None, map(skill_named, parts))
        else:
            left.append(value)
    if skills or "skills" not in made.sheet:
        learned = skills or _rolled_at_five(made.palette)
        made.put("skills", [skill.value for skill in dict.fromkeys(learned)])
    return left


def _rolled_at_five(text: str) -> Iterator[Skill]:
    """Find the learned skills: those that a palette rolls at the lowest target, while unhurt."""
    parsed = palette.parse(text)
    for entry in parsed.entries:
        names = palette.variables(entry.text)
        with suppress(GyojiError):
            # Any other name is a modifier, or the special or fumble value.
            line = parsed.expand(entry.text, {name: int(name in FIELDS) for name in names})
            if (check := _CHECK.match(narrow(line))) and chances(check[1]) == {BASE_TARGET: 1}:
                yield from filter(None, map(skill_named, parts_of(check[2])))


def _tools(made: Imported, values: list[Value]) -> list[Value]:
    held = [v for v in values if v.label in list(Tool) and re.fullmatch("[0-6]", fold(v.text))]
    counts = {value.label: int(fold(value.text)) for value in held}
    made.put("tools", [tool for tool, count in counts.items() for _ in range(count)])
    return [value for value in values if value not in held]


def _ninpo(made: Imported, values: list[Value]) -> list[Value]:
    rows, left = list[Row](), []
    for value in values:
        if value.label == "忍法":
            names = map(str.strip, re.split("[,、\n]|(?<=[】》])(?!《)", value.text))
            named = (name.partition("《") for name in names if name)
            rows += [Row(name, skill=skill.rstrip("》")) for name, _, skill in named]
        elif value.group.startswith("忍法") and value.label and not value.most:
            rows.append(row_in_note(value))
        else:
            left.append(value)
    # A sheet that Gyoji exported has its definitions, of which the memo has only the names.
    had = {_name_of(each): each for each in made.sheet.get("ninpo", ())}
    ninpo = [had.get(row.name) or definition(row, made) for row in rows]
    made.put("ninpo", ninpo, list(map(_name_of, ninpo)))
    return left


def _name_of(ninpo: str | dict[str, Any]) -> str:
    return ninpo if isinstance(ninpo, str) else ninpo.get("name", "")


def _life(made: Imported, values: list[Value]) -> list[Value]:
    """Read extra life. What is returned for it and for the fields is what the card starts at."""
    sturdy = _STURDY in map(_name_of, made.sheet.get("ninpo", ()))
    left, whole = [], []
    for value in values:
        most = palette.whole_number(value.most or value.text)
        if value.label in FIELDS and fold(value.text) == "1":
            whole.append(value.label)
        elif value.label in FIELDS:
            left.append(value._replace(most=""))
        elif value.label == _STURDY and fold(value.text) == "0":
            # A converter gives every ninja this gauge, empty, with room for the most there can be.
            made.unused.append(Msg("formats.unused.empty", name=value.label))
        elif value.label in (_EXTRA_LIFE, _STURDY) and most is not None:
            if most and not sturdy:
                made.put_if_fit("extra_life", str(most), value.label)
            if sturdy or not most or value.text != (value.most or value.text):
                exact = sturdy and value.label == _EXTRA_LIFE
                left.append(Value(_EXTRA_LIFE, value.text, value.most if exact else ""))
        else:
            left.append(value)
    if whole:
        made.understood.append(Msg("formats.understood.unhurt", fields=whole))
    return left
