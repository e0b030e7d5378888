"""A ninja as a table's piece: life by field, skills in the memo, and SG commands."""

import re
from collections.abc import Iterator

from gyoji.formats.imported import Imported, Piece, Value
from gyoji.formats.shinobigami.ninpo import Row, built_in, definition, skill_named, word
from gyoji.games.shinobigami.model.grid import BASE_TARGET, Skill, substitute
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Verb
from gyoji.games.shinobigami.model.sheet import NinjaSheet
from gyoji.games.shinobigami.model.terms import FIELDS, Clan
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

GAME = "shinobigami"

_CHECK = re.compile(r"^ *S?\d?SG(?![A-Z])(\S*)(.*)", re.IGNORECASE | re.MULTILINE)
_MEMO_LINE = re.compile(r"^(流派|特技|忍法) *:(.*)", re.MULTILINE)
_SG = "SG@{スペシャル値}#{ファンブル値}"


def looks_like_one(piece: Piece) -> bool:
    labels = {value.label for value in piece.values}
    return labels.issuperset(FIELDS) or bool(_CHECK.search(narrow(piece.palette)))


def _parts(text: str) -> list[str]:
    return [part for part in re.split(r"[\s,、/《》【】()]+", narrow(text)) if part]


def fill(made: Imported, piece: Piece) -> list[Value]:
    """Fill in a ninja's sheet from a piece. Return the values that it had no use for."""
    in_memo = [Value(*line) for line in _MEMO_LINE.findall(narrow(piece.memo))]
    skills: list[Skill] = []
    names: list[str] = []
    left = []
    for value in (*piece.values, *in_memo):
        topic, parts = f"{value.group} {value.label}", _parts(value.text)
        clans = [part for part in parts if part in list(Clan)]
        if "流派" in topic and clans:
            made.put("clan", clans[0])
        elif re.search("(?<!指定)特技", topic) and parts and all(map(skill_named, parts)):
            skills += filter(None, map(skill_named, parts))
        elif value.label == "忍法":
            names += filter(str.strip, re.split("[,、\n]|(?<=】)", value.text))
        elif value.label in FIELDS:
            if value.text == "0":
                left.append(value._replace(most=""))
        else:
            left.append(value)
    made.put("skills", [s.value for s in dict.fromkeys(skills or _rolled_at_five(piece.palette))])
    _ninpo(made, names, left)
    ask_for_the_rest(made)
    return left


def _rolled_at_five(palette: str) -> Iterator[Skill]:
    """Find the learned skills: those that the palette rolls at the lowest target number."""
    for command, comment in _CHECK.findall(narrow(palette)):
        if command.endswith(f">={BASE_TARGET}"):
            yield from filter(None, map(skill_named, _parts(comment)))


def _ninpo(made: Imported, names: list[str], left: list[Value]) -> None:
    rows = []
    for name in map(str.strip, names):
        bare, _, skill = name.partition("《")
        rows.append(Row(bare, "" if word(bare) in built_in() else "?", skill.rstrip("》")))
    ninpo = [definition(row, made) for row in rows]
    made.put("ninpo", ninpo, [each["name"] for each in ninpo])
    for value in [value for value in left if value.label in ("追加生命力", "頑健")][:1]:
        points = fold(value.most or value.text)
        if re.fullmatch("1?[0-9]", points):
            left.remove(value)
            if int(points) and {"name": "頑健"} not in ninpo:
                made.put("extra_life", int(points))
            if value.most and value.text != value.most:
                left.append(Value("追加生命力", value.text))


def ask_for_the_rest(made: Imported) -> None:
    for key in ("clan", "skills", "ninpo", "ougi", "tools"):
        if key not in made.sheet:
            made.to_fill.append(Msg("formats.fill.absent", label=Msg(f"field.{key}")))


def describe(piece: Piece, sheet: NinjaSheet) -> list[str]:
    """Add a ninja to the piece, and return its palette. Ougi and tools, being secret, stay out."""
    ninpo = [each for each in sheet.ninpo if isinstance(each, Ninpo)]
    always = {e.do for each in ninpo for effects in each.standing.values() for e in effects}
    layout = sheet.layout._replace(
        wraps_sides=Verb.WRAP_SIDES in always, wraps_rows=Verb.WRAP_ROWS in always
    )
    listed = {
        "流派": sheet.clan,
        "特技": "、".join(sheet.skills),
        "忍法": "、".join(n.name + (f"《{n.skill}》" if n.skill else "") for n in ninpo),
    }
    memo = [f"{label}: {text}" for label, text in listed.items() if text]
    piece.memo = "\n".join([*memo, _MEMO_LINE.sub("", piece.memo)]).strip()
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
