"""Lays a room's board, which is measured in cells from its middle, onto the 16:9 stage."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gyoji.engine.scenery import MOST_PANELS
from gyoji.formats.ccfolia_room.data import Entity, Room, filled

LONGEST_TEXT = 2000
_SMALLEST_FIELD = 4  # authors shrink the field to nothing when panels make the whole screen


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def of(cls, thing: Entity, unit: float = 1) -> Box:
        """Read a thing's box. Its place is in `unit`s to a cell."""
        width, height = (max(thing.number(key, 4), 0.1) for key in ("width", "height"))
        return cls(thing.number("x") / unit, thing.number("y") / unit, width, height)

    def has_middle_of(self, other: Box) -> bool:
        across, down = other.x + other.width / 2 - self.x, other.y + other.height / 2 - self.y
        return 0 <= across <= self.width and 0 <= down <= self.height

    def covers(self, other: Box) -> bool:
        return _around([self, other]) == _around([self])


def _around(boxes: Sequence[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(b.x + b.width for b in boxes), max(b.y + b.height for b in boxes)
    return Box(x, y, right - x, bottom - y)


def is_on_board(item: Entity) -> bool:
    return item.switch("active", True) and item.switch("visible", True)


class Board:
    """The field of the room or of a scene, with the room's screen panels on it."""

    def __init__(self, room: Room, field: Entity) -> None:
        self._room = room
        foreground = room.picture(field, "foregroundUrl")
        self.picture = foreground or room.picture(field, "backgroundUrl")
        self._is_opaque = bool(field.text("foregroundUrl"))
        markers = field.each("markers")[:MOST_PANELS]
        self._panels = [*markers, *filter(is_on_board, room.items)]
        width, height = field.number("fieldWidth", 40), field.number("fieldHeight", 30)
        self._field = Box(-(width // 2), -(height // 2), width, height)
        if min(width, height) < _SMALLEST_FIELD:
            self._field = _around([*map(Box.of, self._panels)] or [Box(-20, -15, 40, 30)])
            foreground = ""
        # The stage crops its picture, and panels must stay over the same part of it.
        x, y, width, height = self._field
        across = (min if foreground else max)(width, height * 16 / 9)
        down = across * 9 / 16
        self._stage = Box(x + (width - across) / 2, y + (height - down) / 2, across, down)

    def is_out_of_sight(self, thing: Entity, box: Box) -> bool:
        """Whether it lies off the field or behind it, which is how authors hide things."""
        behind = self._is_opaque and thing.number("z") < 0
        return behind or not self._field.has_middle_of(box)

    def is_covered(self, thing: Entity, box: Box) -> bool:
        above = (each for each in self._panels if each.number("z") > thing.number("z"))
        return any(Box.of(each).covers(box) for each in above)

    def panels(self, things: Sequence[Entity]) -> list[dict[str, Any]]:
        """Make panels of markers or screen panels, lowest first."""
        kept = self._room.first(MOST_PANELS, things, "panels")
        return [self._panel(each) for each in sorted(kept, key=lambda each: each.number("z"))]

    def _panel(self, thing: Entity) -> dict[str, Any]:
        room, box, stage = self._room, Box.of(thing), self._stage
        text = thing.text("memo", "text")
        name = " ".join(text[:20].split()) or thing.text("imageUrl")[:12]
        if thing.fields.get("clickAction"):
            room.note("left_out.click", name=name)
        if thing.number("angle") % 360:
            room.note("left_out.angle", name=name)
        x, width = _span(box.x - stage.x, box.width, stage.width)
        y, height = _span(box.y - stage.y, box.height, stage.height)
        return {"x": x, "y": y, "width": width, "height": height} | filled(
            picture=room.picture(thing, "imageUrl"),
            text=room.cut(LONGEST_TEXT, text, name),
            back_picture=room.picture(thing, "coverImageUrl"),
            face_down=thing.switch("closed"),
            offstage=not is_on_board(thing) or self.is_out_of_sight(thing, box),
            locked=thing.switch("locked"),
        )


def _span(start: float, length: float, whole: float) -> tuple[float, float]:
    """Give a start and a length in hundredths. What would lie off the stage comes to its edge."""
    start, length = 100 * start / whole, max(1, min(100 * length / whole, 300))
    if not 0 <= start + length / 2 <= 100:
        start = max(0, min(start, 100 - length))
    return round(max(start, -100), 2), round(length, 2)
