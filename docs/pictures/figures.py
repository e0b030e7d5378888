"""Standing figures, 120 by 190. The face is in the top square, which is what a token shows."""

from docs.pictures.canvas import Canvas, mix, shade

INK, BONE, STEEL, GOLD = "#241d2b", "#e9e4d4", "#aab4c2", "#d9b35c"

_HAIR_BEHIND = {
    "long": "60,10 98,22 100,80 108,150 108,150 12,150 12,150 20,80 22,22",
    "bob": "60,12 96,22 100,70 96,96 96,96 24,96 24,96 20,70 24,22",
    "tail": "70,22 88,0 116,14 114,70 106,116 106,116 98,70 92,34",
    "spikes": "26,60 12,44 12,44 28,36 20,16 20,16 42,20 48,2 48,2 64,16 84,4 84,4 86,24"
    " 106,24 106,24 96,42 108,54 108,54 92,62",
}
_FRINGE = (
    "27,72 27,72 22,30 60,10 98,30 93,72 93,72 84,42 84,42 76,54 76,54 68,36 68,36"
    " 56,55 56,55 50,37 50,37 40,53 40,53 36,42 36,42"
)


def _figure() -> Canvas:
    return Canvas(120, 190, 3)


def person(
    hair: str, cloth: str, trim: str, wears: str, skin: str = "#f6dcc4", mood: str = ""
) -> Canvas:
    """Draw someone. `wears` has a word each for their haircut, their clothes and their gear."""
    art, worn = _figure(), wears.split()
    _gear(art, worn, trim)
    for cut in (each for each in worn if each in _HAIR_BEHIND):
        art.blob(shade(hair, 0.2), _HAIR_BEHIND[cut])
    if "hood" in worn:
        art.blob(shade(cloth), "60,2 60,2 104,26 104,110 16,110 16,26")
    _body(art, worn, cloth, trim, skin)
    art.blob(skin, "30,24 90,24 92,72 68,92 52,92 28,72")
    _face(art, mix(trim, INK, 0.35), mood)
    if "beard" in worn:
        art.blob(hair, "31,66 31,66 46,80 60,72 74,80 89,66 89,66 82,94 60,112 60,112 38,94")
        art.line(INK, 1.2, "55,83 65,83")
    if "bald" not in worn:
        art.blob(hair, _FRINGE)
        art.blob(mix(hair, "#ffffff", 0.25), "38,30 50,20 72,20 82,30 60,25")
    _headwear(art, worn, cloth, trim)
    return art


def _gear(art: Canvas, worn: list[str], trim: str) -> None:
    if "sword" in worn:
        art.line(INK, 6, "6,62 50,150")
        art.line(trim, 3, "7,64 17,84")
        art.line(GOLD, 3, "10,92 28,83")
    if "staff" in worn:
        art.line("#7a5638", 3.5, "10,60 8,190")
        art.oval(GOLD, 10, 54, 8)
        art.oval(trim, 10, 54, 5)
    if "bow" in worn:
        art.line("#8a6038", 3, "20,44 9,66 4,100 5,140 14,188")
        art.line(BONE, 0.6, "20,44 14,188")


def _body(art: Canvas, worn: list[str], cloth: str, trim: str, skin: str) -> None:
    art.blob(cloth, "48,94 72,94 102,104 108,150 114,190 114,190 6,190 6,190 12,150 18,104")
    art.pair(shade(cloth), "32,126 35,190 27,190")
    art.shape(shade(skin, 0.15), "51,84 69,84 70,98 60,116 50,98")
    if "suit" in worn:
        art.shape(BONE, "48,95 60,102 72,95 60,146")
        art.shape(trim, "57,102 63,102 65,132 60,144 55,132")
        art.pair(shade(cloth), "48,94 60,146 40,116 44,110 39,102")
    else:
        art.line(BONE, 4, "48,95 60,118")
        art.line(BONE, 4, "72,95 44,158")
        art.line(trim, 3, "75,96 47,158")
        art.box(trim, 34, 156, 52, 16)
        art.line(GOLD, 1.5, "34,164 86,164")
    if "armour" in worn:
        for y in (122, 111, 100):
            art.pair(shade(STEEL, (y - 96) / 60), f"36,{y - 2} 14,{y + 3} 5,{y + 20} 34,{y + 12}")
    if "scarf" in worn:
        art.blob(shade(trim, 0.2), "76,98 100,104 118,140 118,140 98,130 96,148 96,148 84,118")
        art.blob(trim, "34,86 60,95 86,86 88,106 60,118 32,106")


def _face(art: Canvas, iris: str, mood: str) -> None:
    for side in (-1, 1):
        x = 60 + 14 * side
        if mood == "hollow":
            art.oval(INK, x, 60, 8, 9)
            art.oval("#7fe3e0", x, 61, 2)
        elif mood == "smile":
            art.line(INK, 2, [(x - 6, 65), (x - 3, 61), (x + 3, 61), (x + 6, 65)])
        else:
            art.oval("#ffffff", x, 64, 6.5, 5.5)
            art.oval(iris, x, 64, 4.2, 5.5)
            art.oval(INK, x, 64, 2, 3)
            art.oval("#ffffff", x - 1.5, 62, 1.3)
            slant = 3 if mood == "angry" else 0
            art.line(
                INK, 2.4, [(x - 7 * side, 59.5 + slant), (x, 58.5), (x + 8 * side, 60 - slant)]
            )
    if mood == "hollow":
        art.shape(INK, "60,69 63,75 57,75")
        for x in range(52, 69, 4):
            art.line(INK, 1, [(x, 80), (x, 87)])
    elif mood == "smile":
        art.blob("#b5484a", "53,77 53,77 67,77 67,77 60,88")
    elif mood == "angry":
        art.blob("#8a2f38", "53,84 53,84 56,77 64,77 67,84 67,84")
    else:
        art.line("#a8615a", 1.2, "56,80 60,81 64,80")


def _headwear(art: Canvas, worn: list[str], cloth: str, trim: str) -> None:
    if "mask" in worn:
        art.blob(shade(cloth), "30,72 30,72 60,68 90,72 90,72 78,96 42,96")
    if "band" in worn:
        art.line(trim, 7, "26,43 44,39 76,39 94,43")
        art.box(STEEL, 49, 35.5, 22, 7)
    if "glasses" in worn:
        for x in (36, 64):
            art.line(INK, 1.2, [(x, 57), (x + 20, 57), (x + 18, 71), (x + 2, 71), (x, 57)])
        art.line(INK, 1.2, "56,61 64,61")
    if "ears" in worn:
        art.pair(shade(cloth), "28,34 24,6 50,18")
    if "hat" in worn:
        art.shape("#c9a765", "60,6 116,44 60,49 4,44")
        art.shape("#a8864a", "60,6 116,44 78,47")
    if "helm" in worn:
        art.blob(shade(STEEL), "22,84 22,84 20,22 60,6 100,22 98,84 98,84 86,46 34,46")
        art.pair(GOLD, "60,42 44,32 36,2 50,26 60,30")


def spirit(colour: str, eyes: str, kind: str = "") -> Canvas:
    """Draw a lump with eyes, which may be a "rat" or a "lantern"."""
    art = _figure()
    if kind == "lantern":
        art.blob(eyes, "60,186 60,186 36,140 60,100 84,140")
        art.box(INK, 38, 8, 44, 112)
        art.oval(colour, 60, 64, 46, 49)
        for y, half in ((28, 30), (44, 41), (64, 46), (84, 41), (100, 30)):
            art.line(shade(colour), 1, [(60 - half, y), (60, y + 3), (60 + half, y)])
    else:
        for x in (24, 96) if kind == "rat" else ():
            art.oval(colour, x, 28, 20)
            art.oval("#b7798a", x, 28, 12)
        art.blob(shade(colour), "60,60 108,80 118,190 118,190 2,190 2,190 12,80")
        art.blob(colour, "60,10 104,30 110,120 92,108 86,160 70,112 48,140 36,108 10,130 16,30")
    for x in (42, 78):
        art.oval(INK, x, 58, 11, 12)
        art.oval(eyes, x, 59, 6, 7)
    art.shape(INK, "38,80 48,85 54,80 60,86 66,80 72,85 82,80 72,98 48,98")
    return art


def walker(colour: str, light: str, crest: str = "") -> Canvas:
    """Draw a walking machine, with "ears", a "horn" or a "cannon"."""
    art, dark = _figure(), shade(colour, 0.65)
    if crest == "ears":
        art.pair(colour, "38,44 20,2 34,6 52,36")
    if crest == "horn":
        art.shape(GOLD, "54,36 60,0 66,36")
    if crest == "cannon":
        art.line(dark, 13, "98,110 104,14")
        art.box(STEEL, 95, 10, 18, 9)
    art.pair(dark, "60,70 44,70 44,96 6,110 4,190 26,190 30,140 42,160 34,190 60,190")
    art.pair(colour, "60,94 32,94 30,130 46,156 60,160")
    art.pair(shade(colour, 0.2), "34,86 8,90 0,126 28,128")
    art.pair(shade(colour, 0.2), "6,146 27,146 28,182 2,182")
    art.pair(BONE, "6,106 31,104 30,110 5,112")
    art.pair(dark, "38,108 52,112 52,122 38,118")
    art.oval(light, 60, 138, 5)
    art.pair(colour, "60,26 40,30 28,48 30,74 46,88 60,90")
    art.shape(mix(colour, "#ffffff", 0.3), "40,30 60,26 60,44 31,46")
    art.pair(INK, "60,54 32,50 35,66 60,70")
    art.pair(light, "56,59 39,56 41,62 56,64")
    art.pair(dark, "60,75 50,75 53,86 60,86")
    return art
