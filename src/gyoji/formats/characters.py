"""Reads characters from a file's bytes, pasted text or a link, in any format that Gyoji knows."""

import re
from typing import Any

from msgspec import json

from gyoji.engine.game import find_game
from gyoji.engine.reading import parse_toml
from gyoji.engine.runtime.scenarios import (
    game_of,
    is_sheet,
    read_text,
    speaking,
    to_scenario,
    to_sheet,
)
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.engine.workshop import is_build, to_build, workshop_of
from gyoji.errors import BadInput
from gyoji.formats import ccfolia, palette, pieces, udonarium
from gyoji.formats.imported import NAMELESS, Imported, Piece
from gyoji.formats.leaves import parse_json
from gyoji.formats.shinobigami import link, souko
from gyoji.formats.shinobigami.pieces import GAME as SHINOBIGAMI
from gyoji.formats.writing import palettes_in_comments
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

_JSONP = re.compile(r"[\w$.]+\((\{.*\})\);?", re.DOTALL)
_OWN_FILE = re.compile(r"^ *(game *=|name *=|\[\[fighters\]\])", re.IGNORECASE | re.MULTILINE)
_DICE = re.compile(r"^ *S?(\d{1,4}[DB]\d|\d?SG)", re.IGNORECASE | re.MULTILINE)


def is_link(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", narrow(text).strip(), re.IGNORECASE))


def read_characters(source: bytes | str, game: str | None = None) -> list[Imported]:
    """Read characters, each with a valid sheet. A link blocks while the sheet is fetched."""
    wanted = find_game(game).id if game else None
    found = _read(source if isinstance(source, bytes) else source.encode(errors="replace"), wanted)
    if not found:
        raise BadInput("formats.bad.nobody")
    if len(found) > MOST_FIGHTERS:
        raise BadInput("engine.limit.fighters", most=MOST_FIGHTERS)
    tokens = [each for each in found if isinstance(each, Piece)]
    detected = wanted or next(filter(None, map(pieces.detect, tokens)), None)
    characters = [_as_character(each, detected) for each in found]
    for character in characters:
        if wanted not in (None, character.game):
            raise BadInput("formats.bad.other_game", found=character.game, wanted=wanted)
        if not character.sheet.get("name"):
            character.sheet = {"name": NAMELESS} | character.sheet
            character.to_fill.append(Msg("formats.fill.absent", label=Msg("engine.field.name")))
        if not character.scenario:
            to_sheet({"game": character.game} | character.sheet)
    return characters


def _as_character(found: Piece | Imported, game: str | None) -> Imported:
    if isinstance(found, Imported):
        return found
    character = pieces.from_piece(found, find_game(game or SHINOBIGAMI))
    if game is None:
        character.to_fill.insert(0, Msg("formats.fill.game", game=Msg("game")))
    else:
        label = Msg("engine.field.game")
        character.understood.insert(0, Msg("formats.value", label=label, value=Msg("game")))
    return character


def _read(data: bytes, game: str | None) -> list[Piece | Imported]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return [*udonarium.read_zip(data)]
    text = re.sub(r"\r\n?", "\n", read_text(data)).removeprefix("\ufeff").strip()
    if is_link(text):
        return [_from_json(parse_json(link.fetch(narrow(text))))]
    if wrapped := _JSONP.fullmatch(text):
        text = wrapped[1]
    if re.match(r'\[?\s*\{\s*["}]', text):
        return [_from_json(each) for each in _json_values(text)]
    if text.startswith("<"):
        return [*udonarium.read_xml(text)]
    if _OWN_FILE.search(narrow(text)):
        return [*_from_toml(text, game)]
    if palette.parse(text).definitions or _DICE.search(narrow(text)):
        return [Piece(palette="\n".join(map(str.strip, text.splitlines())))]
    raise BadInput("formats.bad.unknown")


def _json_values(text: str) -> list[Any]:
    """Read JSON that is one value, a list of them, or one to a line."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if all(line.startswith("{") and line.endswith("}") for line in lines):
        return list(map(parse_json, lines))
    parsed = parse_json(text)
    return parsed if isinstance(parsed, list) else [parsed]


def _from_json(data: Any) -> Piece | Imported:
    if data == {}:
        raise BadInput("formats.bad.no_sheet")
    if isinstance(data, dict) and "kind" in data:
        return ccfolia.read(data)
    if isinstance(data, dict) and "base" in data:
        return souko.read(data)
    raise BadInput("formats.bad.unknown")


def _from_toml(text: str, game: str | None) -> list[Imported]:
    """Read one of Gyoji's own files. Entries cut from a scenario need not name their `game`."""
    data, palettes = parse_toml(text), palettes_in_comments(text)
    if game and "game" not in map(fold, data):
        data = {"game": game} | data
    characters = [_from_build(data)] if is_build(game_of(data), data) else _from_sheets(data)
    for character in characters:
        character.palette = palettes.get(character.sheet["name"], "")
    return characters


def _from_build(data: dict[str, Any]) -> Imported:
    game, build = to_build(data)
    appraisal = workshop_of(game).appraise(build)
    if appraisal.sheet is None:
        with speaking(game):
            raise BadInput("formats.bad.build", faults=appraisal.faults)
    return Imported(game.id, json.decode(json.encode(appraisal.sheet)))


def _from_sheets(data: dict[str, Any]) -> list[Imported]:
    def folded(table: dict[str, Any]) -> dict[str, Any]:
        return {fold(key): value for key, value in table.items() if fold(key) != "game"}

    game = game_of(data).id
    if is_sheet(data):
        return [Imported(game, folded(data) | {"name": to_sheet(data).name})]
    sheets = zip(to_scenario(data).fighters, folded(data)["fighters"], strict=True)
    return [Imported(game, folded(raw) | {"name": s.name}, scenario=data) for s, raw in sheets]
