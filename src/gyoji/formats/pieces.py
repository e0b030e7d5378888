"""Makes any game's sheet of a table's piece, by the names of the sheet's numbers."""

from typing import Any

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.notes import Upfront
from gyoji.engine.reading import conform
from gyoji.engine.runtime.scenarios import game_of, to_sheet
from gyoji.errors import BadInput
from gyoji.formats.imported import AS_EXPORTED, NAMELESS, WHOLE_SHEET, Imported, Piece, Value, noted
from gyoji.formats.leaves import parse_json
from gyoji.formats.sheet_numbers import numbers_of, plain_name
from gyoji.formats.shinobigami import pieces as ninja
from gyoji.formats.statuses import keep_statuses
from gyoji.text.message import Msg
from gyoji.text.typed import fold


def detect(piece: Piece) -> str | None:
    """Tell a piece's game by its dice bot, or else by having three or more of its numbers."""
    if whole := _whole_sheet(piece):
        return game_of(whole).id
    for game_id in game_ids():
        if fold(piece.system).endswith(game_id):
            return game_id
    if ninja.looks_like_one(piece):
        return ninja.GAME
    labels = {plain_name(value.label) for value in piece.values}
    shared = {id_: len(labels & numbers_of(find_game(id_)).keys()) for id_ in game_ids()}
    best = [id_ for id_, count in shared.items() if count == max(shared.values()) >= 3]
    return best[0] if len(best) == 1 else None


def from_piece(piece: Piece, game: Game[Any]) -> Imported:
    made = Imported(game.id, {}, piece.palette, piece.memo, piece.colour, piece.portrait)
    made.put("name", piece.name)
    values, memo = piece.values, piece.memo
    if game.id == ninja.GAME:
        in_memo, memo = ninja.read_memo(memo)
        values = values + in_memo
    if whole := _whole_sheet(piece):
        values = _restore(made, whole, values)
    if game.id == ninja.GAME:
        left = ninja.fill(made, values)
    else:
        left = _fill_numbers(made, values, game)
        if not whole:
            _ask_for_the_rest(made, game)
    keep_statuses(made, game, left, [value for value in values if value not in left])
    kept = {"palette": piece.palette, "colour": piece.colour, "portrait": piece.portrait}
    made.understood += [Msg(f"formats.understood.{key}") for key, held in kept.items() if held]
    made.unused += [noted(Msg("formats.memo"), memo)] * bool(memo) + piece.unused
    return made


def _whole_sheet(piece: Piece) -> dict[str, Any]:
    """Read the sheet that Gyoji put into a piece of its own making."""
    texts = [value.text for value in piece.values if value.label == WHOLE_SHEET]
    found = parse_json(texts[0]) if texts and texts[0].startswith("{") else {}
    return dict(found)


def _restore(made: Imported, whole: dict[str, Any], values: list[Value]) -> list[Value]:
    """Take up a sheet that Gyoji exported. Return the values that have been changed since."""
    if (found := game_of(whole).id) != made.game:
        raise BadInput("formats.bad.other_game", found=found, wanted=made.game)
    sheet = {key: value for key, value in whole.items() if key not in ("game", AS_EXPORTED)}
    made.sheet |= sheet
    to_sheet({"game": made.game, "name": NAMELESS} | made.sheet)
    made.understood.append(Msg("formats.understood.whole"))
    unchanged = conform(whole.get(AS_EXPORTED, []), list[str])
    return [each for each in values if each.label != WHOLE_SHEET and each.spelt() not in unchanged]


def _fill_numbers(made: Imported, values: list[Value], game: Game[Any]) -> list[Value]:
    """Fill in the sheet's numbers. Return the values that are not just those."""
    numbers, filled, left = numbers_of(game), set(), []
    for value in values:
        field = numbers.get(plain_name(value.label))
        if field is None or field.name in filled:
            left.append(value)
            continue
        filled.add(field.name)
        made.put_if_fit(field.name, value.most or value.text, value.label)
        if value.most and value.text != value.most:
            left.append(value._replace(most=""))  # the sheet has its maximum
    return left


def _ask_for_the_rest(made: Imported, game: Game[Any]) -> None:
    """Name the blanks among the fields that the form shows at once."""
    upfront = getattr(game.sheet, "upfront", Upfront(""))
    cases = upfront.cases().get(made.sheet.get(upfront.by, False), ())
    keys = [key for key in (*upfront.fields.split(), *cases) if key not in ("/", upfront.by)]
    if blank := [Msg(f"field.{key}") for key in dict.fromkeys(keys) if key not in made.sheet]:
        made.to_fill.append(Msg("formats.fill.defaults", fields=blank))
