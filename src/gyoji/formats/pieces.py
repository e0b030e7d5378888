"""Between a table's piece and any game's sheet, by the names of the sheet's numbers."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import inspect

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.reading import Misfit, conform_to, type_of
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.state import Sheet
from gyoji.engine.widgets import FighterCard, Roster
from gyoji.errors import GyojiError
from gyoji.formats import palette
from gyoji.formats.changes import resource_changes
from gyoji.formats.imported import Imported, Piece, Value, noted
from gyoji.formats.shinobigami import pieces as ninja
from gyoji.text.message import LANGS, Msg
from gyoji.text.typed import fold

# A game's check in BCDice's terms, and the sheet's numbers that it is rolled with.
CHECKS = {
    "exorcist": ("N{}", ("body", "spirit", "finesse")),
    "taiga": ("2D6+{}", ("valour", "agility", "spirit")),
    "shinen": ("2D6+{}", ("physique", "reflex", "intellect", "will", "society")),
}


def _is_number(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _is_number(kind.type)
    if isinstance(kind, inspect.UnionType):
        return any(map(_is_number, kind.types))
    return isinstance(kind, inspect.IntType)


@cache
def _numbers(game: Game[Any]) -> dict[str, inspect.Field]:
    """The sheet's own numbers, by each name that they go by."""
    return {
        fold(name).removesuffix("の上限"): field
        for field in type_of(game.sheet).fields
        if _is_number(field.type) and field.name not in Sheet.__struct_fields__
        for name in (field.name, *(_label(game, field.name, lang) for lang in LANGS))
    }


def _label(game: Game[Any], key: str, lang: Any = "ja") -> str:
    return game.catalogue.say(Msg(f"field.{key}"), lang)


def detect(piece: Piece) -> str | None:
    """By its dice bot, or else by the game that has most of its numbers, and three at least."""
    for game_id in game_ids():
        if fold(piece.system).endswith(game_id):
            return game_id
    if ninja.looks_like_one(piece):
        return ninja.GAME
    labels = {fold(value.label) for value in piece.values}
    shared = {id_: len(labels & _numbers(find_game(id_)).keys()) for id_ in game_ids()}
    best = [id_ for id_, count in shared.items() if count == max(shared.values()) >= 3]
    return best[0] if len(best) == 1 else None


def from_piece(piece: Piece, game: Game[Any]) -> Imported:
    made = Imported(game.id, {}, piece.palette, piece.memo, piece.colour, piece.portrait)
    made.put("name", piece.name)
    if game.id == ninja.GAME:
        left = ninja.fill(made, piece)
    else:
        left = _fill_numbers(made, piece.values, game)
    _keep_as_variables(made, left)
    kept = {"palette": piece.palette, "colour": piece.colour, "portrait": piece.portrait}
    made.understood += [Msg(f"formats.understood.{key}") for key, held in kept.items() if held]
    made.unused += [noted(Msg("formats.memo"), piece.memo)] * bool(piece.memo) + piece.unused
    return made


def _fill_numbers(made: Imported, values: list[Value], game: Game[Any]) -> list[Value]:
    numbers, left = _numbers(game), []
    for value in values:
        field = numbers.get(fold(value.label).removesuffix("の上限"))
        if field is None or field.name in made.sheet:
            left.append(value)
            continue
        try:
            made.put(field.name, conform_to(value.most or value.text, field.type, ""))
        except Misfit as misfit:
            made.to_fill.append(Msg("formats.value", label=value.label, value=misfit.cause))
        if value.most and value.text != value.most:
            left.append(value._replace(most=""))  # the sheet has its maximum
    own = [f.name for f in type_of(game.sheet).fields if f.name not in Sheet.__struct_fields__]
    if blank := [Msg(f"field.{key}") for key in own if key not in made.sheet]:
        made.to_fill.append(Msg("formats.fill.defaults", fields=blank))
    return left


def _keep_as_variables(made: Imported, values: list[Value]) -> None:
    """Define in the palette what the sheet has no place for, for `{HP}` and `:HP-3`.

    When play begins, those that the game's card has are moved onto it.
    """
    defined = set(map(fold, palette.parse(made.palette).definitions))
    used = {fold(name).removesuffix("^") for name in _names_in(made.palette)}
    lines, kept = [made.palette], []
    for value in values:
        line, name = f"//{value.label}={value.text}", fold(value.label)
        wanted = name in used or re.fullmatch(r"[-+]?\d+", value.text)
        if wanted and name not in defined and "\n" not in line and palette.parse(line).definitions:
            defined.add(name)
            lines.append(line)
            if palette.whole_number(value.most):
                lines.append(f"//{value.label}^={value.most}")
            kept.append(f"{value.label}={value.text[:40]}")
        else:
            made.unused.append(noted(value.label, value.text))
    made.palette = "\n".join(lines).strip()
    if kept:
        made.understood.append(Msg("formats.understood.variables", values=kept))


def _names_in(text: str) -> Iterator[str]:
    """Yield the names that a palette's lines read or change."""
    yield from palette.variables(text)
    for line in text.splitlines():
        with suppress(GyojiError):
            yield from (change.name for change in resource_changes(line))


def to_pieces(characters: Sequence[Imported]) -> Iterator[Piece]:
    """With the gauges that each card starts with, and a palette of its checks."""
    opening = None
    for character in characters:
        game = find_game(character.game)
        scenario = character.scenario or {"game": game.id, "fighters": [character.sheet]}
        if character.sheet.get("offstage"):  # they have no card until they come on
            scenario = scenario | {
                "fighters": [character.sheet | {"offstage": False}],
                "scenes": [],
            }
        if opening is None or opening.scenario is not scenario:
            opening = _Opening(game, scenario)
        sheet, gauges = opening.sheet_and_gauges(character)
        piece = Piece(character.sheet["name"], gauges, memo=character.memo, colour=character.colour)
        changes = [f":{value.label}-1" for value in gauges]
        if game.id == ninja.GAME:
            checks = ninja.describe(piece, sheet)
        else:
            checks = _describe(piece, sheet, game)
        lines = [*character.palette.splitlines(), *checks, *changes]
        piece.palette = "\n".join(dict.fromkeys(lines))
        yield piece


class _Opening:
    """How a scenario starts. It is set up once, and drawn once for each seat."""

    def __init__(self, game: Game[Any], scenario: dict[str, Any]) -> None:
        self.game, self.scenario = game, scenario
        self._cards = cache(self._draw)
        self._state: Any = None
        with suppress(GyojiError):  # some games cannot start with one fighter and no map
            self._state = game.setup(to_scenario(scenario))

    def sheet_and_gauges(self, character: Imported) -> tuple[Any, list[Value]]:
        if self._state is None:
            return conform_to(character.sheet, type_of(self.game.sheet), ""), []
        fighter = next(f for f in self._state.fighters if f.sheet.name == character.sheet["name"])
        return fighter.sheet, list(self._gauges(fighter))

    def _draw(self, seat: str) -> list[FighterCard]:
        widgets = self.game.view(self.game.known(self._state, seat), seat)
        return [card for each in widgets if isinstance(each, Roster) for card in each.cards]

    def _gauges(self, fighter: Any) -> Iterator[Value]:
        def label(text: object) -> str:
            return "".join(self.game.catalogue.say(text, "ja").split())

        cards = self._cards(fighter.seat)
        for gauge in (gauge for card in cards if card.id == fighter.id for gauge in card.gauges):
            for pip, lit in gauge.pips:
                yield Value(label(pip), str(int(lit)), "1")
            if not gauge.pips:
                yield Value(label(gauge.label), str(gauge.value), str(gauge.most or gauge.value))


def _describe(piece: Piece, sheet: Sheet, game: Game[Any]) -> list[str]:
    keys = dict.fromkeys(field.name for field in _numbers(game).values())
    numbers = {key: getattr(sheet, key) for key in keys}
    piece.values += [Value(_label(game, key), str(n)) for key, n in numbers.items() if n]
    command, rolled = CHECKS.get(game.id, ("", ()))
    labels = [_label(game, key) for key in rolled if numbers[key]]
    return [f"{command.format(f'{{{label}}}')} {label}" for label in labels]
