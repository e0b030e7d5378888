"""Flat shapes on a small picture. Points are written "x,y x,y ...", in the canvas's own units."""

from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFilter

type Point = tuple[float, float]
type Points = str | list[Point]

FINE = 3  # drawn this much larger, then shrunk, for smooth edges


def mix(one: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def shade(colour: str, share: float = 0.3) -> str:
    return mix(colour, "#14122a", share)


def _read(points: Points) -> list[Point]:
    if not isinstance(points, str):
        return points
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in points.split())]


class Canvas:
    def __init__(self, width: int, height: int, pixels: int) -> None:
        self.width, self.height, self.unit = width, height, pixels * FINE
        self.image = Image.new("RGBA", (width * self.unit, height * self.unit))
        self.pen = ImageDraw.Draw(self.image)

    def _pixels(self, points: Points) -> list[Point]:
        return [(x * self.unit, y * self.unit) for x, y in _read(points)]

    def shape(self, colour: str, points: Points) -> None:
        self.pen.polygon(self._pixels(points), colour)

    def blob(self, colour: str, points: Points) -> None:
        """Fill a shape with its corners rounded off. A point given twice stays sharp."""
        corners = _read(points)
        for _ in range(3):
            corners = [
                (x + (u - x) * cut, y + (v - y) * cut)
                for (x, y), (u, v) in pairwise([*corners, corners[0]])
                for cut in (0.25, 0.75)
            ]
        self.shape(colour, corners)

    def pair(self, colour: str, points: Points) -> None:
        """Fill a shape and its mirror image."""
        self.shape(colour, points)
        self.shape(colour, [(self.width - x, y) for x, y in _read(points)])

    def box(self, colour: str, x: float, y: float, width: float, height: float) -> None:
        self.pen.rectangle(self._pixels([(x, y), (x + width, y + height)]), colour)

    def oval(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self.pen.ellipse(self._pixels([(x - across, y - down), (x + across, y + down)]), colour)

    def line(self, colour: str, width: float, points: Points) -> None:
        self.pen.line(self._pixels(points), colour, round(width * self.unit), joint="curve")

    def fade(self, top: str, bottom: str, start: int = 0) -> None:
        """Fill from a height to the foot, going from one colour to another."""
        for y in range(start, self.height):
            self.box(mix(top, bottom, (y - start) / (self.height - start)), 0, y, self.width, 1)

    def glow(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        light = Canvas(self.width, self.height, 1)
        light.oval("#ffffff90", x, y, across, down)
        blur = ImageFilter.GaussianBlur((down or across) * light.unit / 2)
        mask = light.image.getchannel("A").filter(blur).resize(self.image.size)
        self.image.paste(colour, mask=mask)

    def save(self, path: Path) -> None:
        path.parent.mkdir(exist_ok=True)
        self.image.reduce(FINE).save(path, quality=72, alpha_quality=40)
