"""A sheet from キャラクターシート倉庫."""

import re
from base64 import b64decode
from contextlib import suppress
from typing import Any

from gyoji.errors import BadInput
from gyoji.formats.imported import Imported, noted, portrait_of, word_for
from gyoji.formats.leaves import Leaves
from gyoji.formats.shinobigami import profile
from gyoji.formats.shinobigami.ninpo import Row, definition, short_text, skill_named, word
from gyoji.formats.shinobigami.pieces import GAME, ask_for_the_rest
from gyoji.games.shinobigami.model.grid import COLUMNS
from gyoji.games.shinobigami.model.ninpo.words import Kind
from gyoji.games.shinobigami.model.terms import FIELDS, Clan, Gap, OugiKind, Tool
from gyoji.text.message import Msg
from gyoji.text.typed import fold

MOST_ROWS = 200

# A clan goes by the letters of the gaps that it fills.
_CLANS = dict(zip(("a", "ab", "bc", "cd", "de", "e"), Clan, strict=True))
_SKILLS = {
    f"skills.row{row}.name{column}": skill.value
    for column, skills in enumerate(COLUMNS)
    for row, skill in enumerate(skills)
}
# The site's key, then the sheet's.
_PROFILE = {
    "substyle": "school",
    "level": "rank",
    "stylerule": "creed",
    "cover": "cover",
    "belief": "belief",
    "exp": "merit",
    "memo": "profile",
}
_SITE_SETTINGS = (
    r"(outline|display|autoresize|editlang|includeTargetSkill|drToCopy|judge|discord|tekey|bcdice)\b"
    r"|learned\.\d+\.judge|personalities\.\d+\.(direction|emotion)"
)


def read(data: dict[str, Any]) -> Imported:
    if "ninpou" not in data and "learned" not in data:
        raise BadInput("formats.bad.other_system")
    sheet, made = Leaves(data), Imported(GAME, {})
    made.put("name", sheet.take("base.name"))
    made.put("player", sheet.take("base.player"))
    _grid(sheet, made)
    _abilities(sheet, made)
    _secrets(sheet, made)
    _looks(sheet, made)
    _profile(sheet, made)
    sheet.drop(_SITE_SETTINGS)
    made.unused += sheet.left_over()
    ask_for_the_rest(made)
    return made


def _rows(sheet: Leaves, table: str) -> list[str]:
    rows = sheet.rows(table)
    if len(rows) > MOST_ROWS:
        raise BadInput("engine.file.count", count=len(rows), least=0, most=MOST_ROWS)
    return rows


def _grid(sheet: Leaves, made: Imported) -> None:
    letters = fold(sheet.take("base.upperstyle"))
    if letters in _CLANS:
        made.put("clan", _CLANS[letters].value)
    elif letters:
        made.unused.append(noted(Msg("field.clan"), letters))
    ids = [id_ for row in _rows(sheet, "learned") if (id_ := sheet.take(f"{row}.id"))]
    made.put("skills", list(dict.fromkeys(_SKILLS[id_] for id_ in ids if id_ in _SKILLS)))
    made.unused += [noted(Msg("field.skills"), id_) for id_ in ids if id_ not in _SKILLS]
    ticked = zip("abcdef", Gap, strict=True)
    made.put("gaps", [gap.value for letter, gap in ticked if sheet.take(f"skills.{letter}")])
    if lost := [f.value for at, f in enumerate(FIELDS) if sheet.take(f"skills.damage.check{at}")]:
        made.unused.append(Msg("formats.unused.lost", fields=lost))


def _abilities(sheet: Leaves, made: Imported) -> None:
    keys = ("type", "targetSkill", "range", "cost", "effect")
    ninpo, background = [], []
    for row in _rows(sheet, "ninpou"):
        if name := sheet.take(f"{row}.name"):
            ninpo.append(definition(Row(name, *(sheet.take(f"{row}.{k}") for k in keys)), made))
            if sheet.take(f"{row}.secret"):
                made.to_fill.append(Msg("formats.fill.secret_ninpo", name=name))
        else:
            sheet.take(f"{row}.type")  # a blank row still has a type selected
    for row in _rows(sheet, "background"):
        kind = sheet.take(f"{row}.type")
        if name := sheet.take(f"{row}.name").strip("【】"):
            text = short_text(name, f"{kind} {sheet.take(f'{row}.effect')}".strip(), made)
            background.append({"name": name, "type": Kind.BACKGROUND.value, **text})
            made.to_fill.append(Msg("formats.fill.manual", name=name))
    names = [each["name"] for each in ninpo]
    made.put("ninpo", ninpo, names)
    made.put("background", background, [each["name"] for each in background])
    ticks = {"魔界工学": Gap.F in made.sheet.get("gaps", ()), "木蓮": sheet.take("skills.outRow")}
    for wrapper in (name for name, ticked in ticks.items() if ticked and name not in names):
        made.to_fill.append(Msg("formats.fill.wrap", name=wrapper))


def _secrets(sheet: Leaves, made: Imported) -> None:
    """Read the secret part, which the site gives only for the owner's password."""
    ougi, tools = [], []
    for row in _rows(sheet, "specialEffect"):
        name, skill, effect = (sheet.take(f"{row}.{key}") for key in ("name", "skill", "effect"))
        kinds, learned = [kind for kind in OugiKind if kind in word(effect)], skill_named(skill)
        if name and learned and len(kinds) == 1:
            text = short_text(name, f"{effect} {sheet.take(f'{row}.explain')}".strip(), made)
            ougi.append({"name": name, "kind": kinds[0].value, "skill": learned.value, **text})
            if word(effect) != kinds[0]:
                made.to_fill.append(Msg("formats.fill.traits", name=name))
        else:
            made.unused.append(noted(name or Msg("field.ougi"), f"{skill} {effect}"))
    for row in _rows(sheet, "item"):
        name, count = word(sheet.take(f"{row}.name")), word(sheet.take(f"{row}.count")) or "1"
        if name in list(Tool) and re.fullmatch("1?[0-9]", count):
            tools += [name] * int(count)
        elif name:
            made.unused.append(noted(name, count))
    made.put("ougi", ougi, [each["name"] for each in ougi])
    made.put("tools", tools)


def _looks(sheet: Leaves, made: Imported) -> None:
    colour = sheet.take("dodontof.color")
    if re.fullmatch("#[0-9a-fA-F]{6}", colour) and colour != "#000000":  # the site's default
        made.colour = colour
        made.understood.append(Msg("formats.understood.colour"))
    if image := sheet.take("images.uploadImage"):
        with suppress(ValueError):
            made.portrait = portrait_of(b64decode(image.rpartition(",")[2]))
        if made.portrait:
            made.understood.append(Msg("formats.understood.portrait"))
        else:
            made.unused.append(Msg("formats.unused.portrait"))


def _profile(sheet: Leaves, made: Imported) -> None:
    for theirs, ours in _PROFILE.items():
        if text := sheet.take(f"base.{theirs}"):
            profile.put(made, ours, text)
    if (race := sheet.take("base.race")) not in ("", "1"):
        made.unused.append(noted(word_for("race"), race))
    if people := [n for row in _rows(sheet, "personalities") if (n := sheet.take(f"{row}.name"))]:
        made.to_fill.append(Msg("formats.fill.people", names=people))
