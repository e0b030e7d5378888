"""Scenes, 160 by 90: a sky, hills and ground, and a few things that stand on them."""

from collections.abc import Callable
from random import Random

from docs.pictures.canvas import Canvas, mix, shade

type Prop = Callable[[Canvas, str], None]  # is given the colour of things near by

LAMP = "#ffd98a"
_SKIES = {  # overhead, the horizon, the sun or moon, and things near by
    "night": ("#101736", "#4a5a94", "#f6efd2", "#0e1226"),
    "mist": ("#6c8297", "#dfe3da", "#f7f4e8", "#33434d"),
    "dawn": ("#5f74ad", "#fbc9a0", "#fff3d6", "#35304f"),
    "dusk": ("#3a2d5c", "#e8865a", "#ffdca0", "#261a30"),
    "day": ("#5b9bd0", "#e6eedd", "#fffbe8", "#4a4038"),
}


def outdoors(hour: str, ground: str, *props: Prop) -> Canvas:
    """Draw a landscape. Its ground is a colour, or "water"."""
    art, rng = Canvas(160, 90, 6), Random(hour + ground)
    overhead, horizon, light, near = _SKIES[hour]
    art.fade(overhead, horizon)
    for _ in range(50 if hour == "night" else 0):
        art.oval(light, rng.uniform(0, 160), rng.uniform(0, 40), rng.uniform(0.1, 0.3))
    art.glow(horizon, 80, 52, 110, 14)
    art.glow(light, 112, 21, 15)
    art.oval(light, 112, 21, 8)
    for top, share in ((42, 0.3), (50, 0.5), (57, 0.7)):
        peaks = [(x, top + rng.uniform(-9, 5)) for x in range(-20, 200, 13)]
        art.blob(mix(horizon, near, share), [(-40, 120), *peaks, (200, 120)])
    if ground == "water":
        art.fade(mix(horizon, overhead, 0.3), shade(overhead), 62)
        for y in range(64, 88, 2):
            art.oval(mix(light, horizon, 0.4), 112 + rng.uniform(-4, 4), y, rng.uniform(2, 9), 0.3)
    else:
        art.fade(mix(ground, horizon, 0.3), shade(ground, 0.5), 62)
    for prop in props:
        prop(art, near)
    return art


def indoors(wall: str, light: str, *props: Prop) -> Canvas:
    art = Canvas(160, 90, 6)
    art.fade(shade(wall, 0.6), wall)
    art.fade(shade(wall, 0.3), shade(wall, 0.8), 62)
    for x in range(-160, 320, 24):
        art.line(shade(wall, 0.7), 0.3, [(80 + (x - 80) / 2, 62), (x, 90)])
    art.box(shade(wall, 0.7), 0, 60, 160, 2)
    for prop in props:
        prop(art, light)
    return art


def windows(art: Canvas, light: str) -> None:
    for x in range(14, 150, 36):
        art.glow(light, x + 12, 72, 14, 4)
        art.box("#1c1a24", x - 1, 15, 26, 32)
        for across, down in ((0, 16), (12.5, 16), (0, 31.5), (12.5, 31.5)):
            art.box(mix(light, "#30385c", (40 - down) / 50), x + across, down, 11.5, 14.5)


def desks(art: Canvas, light: str) -> None:
    for x in (6, 62, 118):
        art.box("#241c20", x + 3, 62, 30, 16)
        art.box("#5c4434", x, 59, 36, 3)
        art.box(mix(light, "#ffffff", 0.5), x + 8, 57, 9, 2)


def platform(art: Canvas, light: str) -> None:
    art.box("#0a0d14", 0, 30, 160, 32)
    art.box("#3f8a6c", 0, 24, 160, 2)
    art.box("#b99a3a", 0, 66, 160, 2)
    for x in (14, 76, 138):
        art.box("#48525e", x, 0, 8, 75)
        art.box("#303843", x + 6, 0, 2, 75)
        art.glow(light, x + 35, 9, 18, 7)
        art.box("#f0fff8", x + 24, 7, 22, 1.4)
    art.pair("#e0483a", "46,46 49,47 46,48")


def _roof(art: Canvas, colour: str, x: float, y: float, half: float) -> None:
    eave = [(half / 3, -8), (half * 0.7, -3), (half + 2, -2), (half - 2, 1)]
    art.shape(colour, [(x + u, y + v) for u, v in eave] + [(x - u, y + v) for u, v in eave[::-1]])


def temple(art: Canvas, near: str) -> None:
    art.line(near, 0.8, "46,4 46,24")
    for y, half in ((26, 15), (40, 19), (54, 24)):
        art.box(mix(near, "#7a3a30", 0.3), 46 - half / 2, y, half, 15)
        art.box(LAMP, 44.5, y + 2, 3, 4)
        _roof(art, near, 46, y, half)
    art.box(near, 26, 67, 40, 3)


def torii(art: Canvas, near: str) -> None:
    red = mix("#d0452c", near, 0.3)
    art.line(red, 3, "58,74 60,32")
    art.line(red, 3, "88,74 86,32")
    art.line(red, 2, "53,41 93,41")
    art.line(red, 3, "50,32 60,33.5 86,33.5 96,32")
    art.line(near, 1.6, "47,29 60,31.5 86,31.5 99,29")


def pines(art: Canvas, near: str) -> None:
    for x, top in ((3, 18), (15, 36), (143, 40), (156, 22)):
        art.box(near, x - 0.8, top + 5, 1.6, 80 - top)
        for y in range(top, 66, 7):
            half = 4 + (y - top) / 5
            art.shape(near, [(x, y), (x + half, y + 12), (x - half, y + 12)])


def ferry(art: Canvas, near: str) -> None:
    art.shape(near, "0,69 52,67 52,70 0,74")
    for x in range(6, 54, 11):
        art.box(near, x, 62, 1.5, 18)
    art.shape(near, "58,69 68,73 88,73 98,68 91,78 65,78")
    art.line(near, 0.6, "88,74 90,54 86,55")
    art.glow(LAMP, 86, 58, 5)
    art.oval(LAMP, 86, 58, 1.4, 2)


def houses(art: Canvas, near: str) -> None:
    for x, top in ((-4, 36), (26, 44), (54, 40), (126, 42)):
        art.box(mix(near, "#d8c8a8", 0.35), x, top, 28, 66 - top)
        art.shape(near, [(x - 3, top), (x + 5, top - 9), (x + 23, top - 9), (x + 31, top)])
        for across in (4, 12, 20):
            art.box(near if across == 12 else LAMP, x + across, top + 5, 4, 6)


def stalls(art: Canvas, near: str) -> None:
    for x, colour in ((6, "#c8503c"), (62, "#3f7fa8"), (116, "#d9a441")):
        art.line(near, 1, [(x + 1, 78), (x + 1, 54), (x + 35, 54), (x + 35, 78)])
        art.box("#7a5638", x, 70, 36, 9)
        for place in range(6):
            art.box("#f4ecd8" if place % 2 else colour, x + 6 * place, 50, 6, 8)
            art.oval(colour, x + 3 + 6 * place, 68.5, 2.2)


def well(art: Canvas, near: str) -> None:
    art.line(near, 2, "68,70 68,42 92,42 92,70")
    _roof(art, near, 80, 42, 19)
    art.line(near, 0.4, "80,42 80,64")
    art.box(mix(near, "#a0a0a8", 0.4), 64, 64, 32, 14)
    art.oval(near, 80, 64, 16, 3)


def shaft(art: Canvas, light: str) -> None:
    for y in range(0, 60, 10):
        for x in range(-y % 20 - 20, 160, 20):
            art.line("#14161c", 0.5, [(x, y + 10), (x, y), (x + 20, y)])
    art.glow(light, 80, 10, 12, 50)
    art.glow(light, 80, 72, 30, 5)


def bell(art: Canvas, near: str) -> None:
    art.line(near, 3, "58,78 61,22 99,22 102,78")
    _roof(art, near, 80, 22, 34)
    art.line(near, 1, "80,22 80,32")
    art.blob("#a8894a", "72,28 88,28 90,48 94,54 94,54 66,54 66,54 70,48")


def crags(art: Canvas, near: str) -> None:
    art.shape(mix(near, "#e8dcc8", 0.55), "0,14 14,18 22,40 34,46 46,72 0,82")
    art.shape(mix(near, "#e8dcc8", 0.3), "0,14 8,40 20,56 24,78 0,82")
    art.shape(mix(near, "#e8dcc8", 0.45), "160,26 146,30 138,50 126,56 118,72 160,84")
