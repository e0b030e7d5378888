"""Content made up from a seed: crowds on wide maps, stories, talk and pictures."""

import tomllib
from io import BytesIO
from itertools import count, cycle

from PIL import Image, ImageDraw, ImageFilter

from gyoji.engine.abilities.patterns import patterns_of
from gyoji.engine.cells import cell_name
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import locate, to_scenario

# Whose sheets are copied. Each of these samples is one fight.
FIGHTS = {
    "shinobigami": "shinobigami-climax",
    "exorcist": "exorcist-arts",
    "shinen": "shinen-own-rules",
    "taiga": "taiga-ambush",
    "machinewalker": "machinewalker-infantry",
}
_SIGNS = (
    "あいうえおかきくけこさしすせそたちつてとなにのはまもやよらりるれをん影月刀霧橋塔雨夜森鐘灯"
)


def words(rng, most):
    return "".join(rng.choices(_SIGNS, k=rng.randint(most // 3, most)))


def crowd(game_id, rng, fighters, players, side):
    """A fight whose sheets are written out many times. On a map, the copies stand in ranks."""
    data = tomllib.loads(locate(FIGHTS[game_id]).read_text("utf-8"))
    data.pop("scenes", None)
    if "map" in data:
        data["map"] = _widened(data["map"], rng, side)
    sheets, game = [sheet | {"count": 1} for sheet in data["fighters"]], find_game(game_id)
    for number, sheet in zip(count(), cycle(rng.sample(sheets, len(sheets)))):
        if len(game.setup(to_scenario(data)).fighters) >= fighters:
            return data
        copy = sheet | {"name": f"{words(rng, 6)}{number}"}
        foe = any(map(sheet.get, ("npc", "kaii", "master")))
        if not foe:
            copy["player"] = f"P{number % players}"
        if "map" in data:
            copy["at"] = cell_name((4 + 2 * (number % 3) + 8 * foe, 16 + number // 3))
        data["fighters"].append(copy)
    return data


def _widened(drawn, rng, side):
    """The sample's terrain is strewn over the new ground, clear of the ranks' columns."""
    rows = drawn.split() if isinstance(drawn, str) else [row.replace(" ", "") for row in drawn]
    signs = "".join(rows)
    rows = [row.ljust(18, ".") for row in rows + [""] * (side - len(rows))]
    rows = [row + "".join(rng.choices(signs, k=side - len(row))) for row in rows]
    return "\n".join(rows) if isinstance(drawn, str) else rows


def story(data, rng, scenes, handouts):
    """Put talk scenes before a fight, and hand out cards, of which every third is offstage."""
    talk = [{"title": f"場面{n}", "text": words(rng, 200)} for n in range(scenes)]
    cards = [
        {"name": f"手掛かり{n}", "text": words(rng, 100), "secrets": [words(rng, 100)]}
        | {"offstage": n % 3 == 0}
        for n in range(handouts)
    ]
    return data | {"scenes": [*talk, {"title": "決戦", "fight": True}], "handouts": cards}


def definitions(game_id, rng, count):
    """Give the kind of definition that a game has most patterns for, and some made from those."""
    kind, patterns = max(patterns_of(find_game(game_id).package).items(), key=lambda e: len(e[1]))
    drawn = enumerate(rng.choices(patterns, k=count))
    return kind, [pattern.filled({}) | {"name": f"{words(rng, 6)}{n}"} for n, pattern in drawn]


def staged(data, rng, backdrops, portraits):
    """Give a story's scenes a picture and panels each, everyone a portrait, and add a cut-in."""

    def scenery(picture):
        spots = ({"x": rng.uniform(0, 70), "y": rng.uniform(0, 50)} for _ in range(3))
        return {"picture": picture, "panels": [spot | {"text": words(rng, 30)} for spot in spots]}

    scenes = zip(data["scenes"], cycle(backdrops))
    names = (sheet["name"] for sheet in data["fighters"])
    speakers = [{"who": who, "portrait": file} for who, file in zip(names, cycle(portraits))]
    return data | {
        "scenes": [scene | {"stage": scenery(file)} for scene, file in scenes],
        "stage": {"speakers": speakers, "cut_ins": [{"name": "一閃", "picture": backdrops[-1]}]},
    }


def _painting(rng, size):
    """Detail at every scale, so that it packs no better than an illustration does."""
    picture = Image.new("RGB", size)
    for coarseness, weight in ((200, 1), (40, 0.4), (8, 0.2), (2, 0.06)):
        coarse = tuple(length // coarseness + 1 for length in size)
        noise = Image.frombytes("RGB", coarse, rng.randbytes(3 * coarse[0] * coarse[1]))
        picture = Image.blend(picture, noise.resize(size), weight)
    return picture


def _saved(picture, form, **options):
    picture.save(file := BytesIO(), form, **options)
    return file.getvalue()


def backdrop(rng):
    return _saved(_painting(rng, (1920, 1080)), "JPEG", quality=92)


def portrait(rng):
    """A standing figure on a clear ground, as a PNG."""
    picture, outline = _painting(rng, (600, 1000)), Image.new("L", (600, 1000))
    pen = ImageDraw.Draw(outline)
    pen.circle((300, 170), 150, 255)
    pen.polygon([(200, 290), (400, 290), (560, 1000), (40, 1000)], 255)
    figure = Image.new("RGBA", picture.size)
    figure.paste(picture, mask=outline.filter(ImageFilter.SMOOTH))
    return _saved(figure, "PNG", compress_level=1)
