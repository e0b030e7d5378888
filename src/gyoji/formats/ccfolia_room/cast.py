"""A room's characters: a sheet for each who has numbers, and a speaker for every one."""

from typing import Any

from gyoji.engine.game import Game
from gyoji.engine.scenery import MOST_FACES
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.errors import BadInput
from gyoji.formats import ccfolia, pieces
from gyoji.formats.ccfolia_room.board import LONGEST_TEXT, Board, Box
from gyoji.formats.ccfolia_room.data import Entity, Room, filled, unique
from gyoji.formats.imported import NAMELESS, Imported
from gyoji.text.message import Msg

MOST_CHARACTERS = 500
_PIXELS_A_CELL = 24
_LONGEST_PALETTE = 20_000
_OF_THE_SHEET = ("memo", "status", "params", "commands", "color", "externalUrl")
_OPEN_PLACE = "PC1"


class Cast:
    """The parts of a scenario's file that the characters become."""

    def __init__(self, room: Room, board: Board, game: Game[Any]) -> None:
        self._room, self._board, self._game = room, board, game
        self._names: set[str] = set()
        self.fighters: list[dict[str, Any]] = []
        self.speakers: list[dict[str, Any]] = []
        self.handouts: list[dict[str, Any]] = []
        for each in room.first(MOST_CHARACTERS, room.entities.each("characters"), "characters"):
            self._add(each)
        if all(sheet.get("npc") for sheet in self.fighters):
            name = unique(_OPEN_PLACE, self._names)
            self.fighters.insert(0, {"name": name, "own_sheet": True})
            room.note("check.open_place", name=name)

    def _add(self, character: Entity) -> None:
        room, name = self._room, unique(character.name("name") or NAMELESS, self._names)
        imported, hidden = self._sheet(character, name), self._is_hidden(character)
        player = "" if hidden or character.switch("secret") else character.name("playerName")
        has_numbers = character.each("status") or character.each("params")
        has_sheet = bool(has_numbers or player) and len(self.fighters) < MOST_FIGHTERS - 1
        if has_sheet:
            # A sheet that Gyoji exported can say otherwise, but the room's own switches decide.
            sheet = {k: v for k, v in imported.sheet.items() if k not in ("npc", "open_sheet")}
            self.fighters.append(sheet | filled(player=player, npc=not player, offstage=hidden))
            for line in imported.unused:
                room.note("left_out.of", name=name, line=line)
            for line in imported.to_fill:
                room.note("check.of", name=name, line=line)
        elif has_numbers:
            room.note("left_out.sheet", name=name, most=MOST_FIGHTERS - 1)
        if hidden and has_sheet:
            room.note("hidden.character", name=name)
        if memo := room.cut(LONGEST_TEXT, character.text("memo"), name):
            owner = {"who": name} if has_sheet else filled(name=name, offstage=hidden)
            self.handouts.append(owner | {"text": memo})
        looks = filled(
            portrait=room.picture(character, "iconUrl"),
            faces=self._faces(character),
            colour=imported.colour,
            palette=room.cut(_LONGEST_PALETTE, imported.palette, name),
        )
        self.speakers.append({"who": name} | looks)

    def _is_hidden(self, character: Entity) -> bool:
        box, board = Box.of(character, _PIXELS_A_CELL), self._board
        placed_away = board.is_out_of_sight(character, box) or board.is_covered(character, box)
        is_players = character.text("playerName") and not character.switch("secret")
        return not character.switch("active", True) or (placed_away and not is_players)

    def _sheet(self, character: Entity, name: str) -> Imported:
        data = {key: character.fields.get(key) for key in _OF_THE_SHEET} | {"name": name}
        data["commands"] = palette = character.text("commands")
        try:
            piece = ccfolia.read({"kind": "character", "data": data})
            made = pieces.from_piece(piece, self._game)
        except BadInput as error:
            made = Imported(self._game.id, {}, palette, unused=[error.message])
        made.sheet["name"] = name
        memo = Msg("formats.memo").key  # it becomes a handout, so it is not left out
        made.unused = [line for line in made.unused if _label_of(line) != memo]
        return made

    def _faces(self, character: Entity) -> list[dict[str, Any]]:
        labels: set[str] = set()
        faces = self._room.first(MOST_FACES, character.each("faces"), "faces")
        return [
            {"label": unique(face.name("label", "name").lstrip("@＠ ") or str(at), labels)}
            | {"picture": picture}
            for at, face in enumerate(faces)
            if (picture := self._room.picture(face, "iconUrl", "imageUrl"))
        ]


def _label_of(line: Msg) -> object:
    label = line.values.get("label")
    return label["key"] if isinstance(label, dict) else label
