"""Makes a table's piece of any game's sheet."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from gyoji.engine.game import Game, find_game
from gyoji.engine.reading import conform
from gyoji.engine.state import Sheet
from gyoji.engine.story.cast import staging_fields
from gyoji.formats.imported import AS_EXPORTED, WHOLE_SHEET, Imported, Piece, Value
from gyoji.formats.opening import Opening
from gyoji.formats.sheet_numbers import label_of, numbers_of
from gyoji.formats.shinobigami import exporting as ninja
from gyoji.formats.shinobigami.pieces import GAME as SHINOBIGAMI
from gyoji.formats.shinobigami.pieces import read_memo

# A game's check in BCDice's terms, and the sheet's numbers that it is rolled with.
CHECKS = {
    "exorcist": ("N{}", ("body", "spirit", "finesse")),
    "taiga": ("2D6+{}", ("valour", "agility", "spirit")),
    "shinen": ("2D6+{}", ("physique", "reflex", "intellect", "will", "society")),
}


def to_pieces(characters: Sequence[Imported]) -> Iterator[Piece]:
    """Give each its card's gauges, its sheet's numbers, and a palette of its checks."""
    opening = None
    for character in characters:
        game, name = find_game(character.game), character.sheet["name"]
        scenario = character.scenario or {"game": game.id, "fighters": [character.sheet]}
        if character.sheet.get("offstage"):  # they have no card until they come on
            scenario = scenario | {
                "fighters": [character.sheet | {"offstage": False}],
                "scenes": [],
            }
        if opening is None or opening.scenario is not scenario:
            opening = Opening(game, scenario)
        fighter, gauges = opening.fighter(name), list(opening.gauges(name))
        sheet: Any = fighter.sheet if fighter else conform(character.sheet, game.sheet)
        piece = Piece(name, gauges, memo=character.memo, colour=character.colour)
        piece.private = sheet.is_npc and not sheet.open_sheet
        changes = [f":{each.label}-1" for each in gauges if each.text != "0"]
        if game.id == SHINOBIGAMI:
            checks = ninja.describe(piece, sheet)
        else:
            checks = _describe(piece, sheet, game)
        piece.values.append(Value(WHOLE_SHEET, _whole_sheet(character, game, piece)))
        lines = [*character.palette.splitlines(), *checks, *changes]
        piece.palette = "\n".join(dict.fromkeys(lines))
        yield piece


def _describe(piece: Piece, sheet: Sheet, game: Game[Any]) -> list[str]:
    keys = dict.fromkeys(field.name for field in numbers_of(game).values())
    numbers = {key: getattr(sheet, key) for key in keys}
    piece.values += [Value(label_of(game, key), str(n)) for key, n in numbers.items() if n]
    command, rolled = CHECKS.get(game.id, ("", ()))
    labels = [label_of(game, key) for key in rolled if numbers[key]]
    return [f"{command.format(f'{{{label}}}')} {label}" for label in labels]


def _whole_sheet(character: Imported, game: Game[Any], piece: Piece) -> str:
    """Write the sheet as JSON, without its secrets or its place in a scenario.

    The values that follow from it go along, so that a later change to one can be told.
    """
    sheet, values = character.sheet, piece.values
    if game.id == SHINOBIGAMI:
        sheet = ninja.public_part(sheet, character.scenario or {})
        ninja_lines = [each for each in read_memo(piece.memo)[0] if each.label in ninja.LISTED]
        # The number of tools does not follow from a sheet that leaves them out.
        values = [each for each in values if each.label != "忍具"] + ninja_lines
    left_out = {"name", *staging_fields(game)}
    kept = {key: value for key, value in sheet.items() if key not in left_out}
    whole = {"game": game.id, AS_EXPORTED: [each.spelt() for each in values]} | kept
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
