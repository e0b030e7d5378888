"""What each sample's pictures show. Each is written to its game's `samples/pictures/`."""

from functools import partial
from pathlib import Path

from docs.pictures import scenes as s
from docs.pictures.canvas import Canvas
from docs.pictures.figures import BONE, person, spirit, walker
from docs.pictures.scenes import indoors, outdoors

GAMES = Path(__file__).parents[2] / "src/gyoji/games"
BLACK, BROWN, GREY, FAIR = "#2c2838", "#6b4632", "#c4c4cc", "#dcb868"
PALE, TANNED = "#dfe8ee", "#dcae88"


def with_moods(name: str, *looks: str) -> dict[str, Canvas]:
    draw = partial(person, *looks)
    return {name: draw(), **{f"{name}-{mood}": draw(mood=mood) for mood in ("smile", "angry")}}


def shinobigami() -> dict[str, Canvas]:
    return {
        "temple": outdoors("night", "#27324a", s.temple, s.pines),
        "shrine": outdoors("mist", "#5c6b5c", s.torii, s.pines),
        "lake-bed": outdoors("dusk", "#3a3440", s.torii),
        "full-moon": outdoors("night", "water", s.torii, s.pines),
        "calm": outdoors("dawn", "water", s.pines),
        **with_moods("akane", "#9c3430", "#2b3558", "#d8482f", "tail scarf sword"),
        "sayo": person(BLACK, "#55407a", "#b99ae0", "long mask"),
        "tesshin": person(BROWN, "#3d5a4c", "#d08a30", "spikes band armour", TANNED),
        "gensai": person(GREY, "#3a3a48", "#8a7a4a", "beard hat staff"),
        **with_moods("hotaru", BLACK, "#2f6058", "#c8d860", "bob scarf"),
        "ibuki": person("#39486e", "#4a5668", "#58a8d8", "spikes band sword"),
        "chitose": person(BROWN, "#e8e0d4", "#c43c38", "long bow"),
        "mujina": person("#7a7068", "#54442f", "#b8843c", "hood mask", TANNED),
        "mamedanuki": person("#a0703c", "#7a5a34", "#6a9a48", "ears scarf", mood="smile"),
        "miko": person("#1c2c3c", "#e4ecf0", "#78b4c8", "long", PALE),
    }


def exorcist() -> dict[str, Canvas]:
    return {
        "platform": indoors("#3c4854", "#bfeedd", s.platform),
        "office": indoors("#7a8088", "#e4f0f8", s.windows, s.desks),
        "school": outdoors("dusk", "#4a3c30", s.houses),
        "staff-room": indoors("#4c463c", "#e89a60", s.windows, s.desks),
        "corridor": indoors("#2c3a48", "#7fb0d0", s.windows),
        "belfry": outdoors("night", "#2c2c34", s.bell),
        "daybreak": outdoors("dawn", "water", s.pines),
        **with_moods("akari", BROWN, "#283048", "#d8482f", "tail suit sword"),
        "toru": person(BLACK, "#3c4450", "#4888c8", "suit glasses"),
        "suzu": person("#d8d0e0", "#e8e0d4", "#c43c38", "bob staff"),
        "tamaki": person(GREY, "#34504c", "#58b8a0", "long suit"),
        "keeper": person(GREY, "#6a7058", "#c8a040", "beard", TANNED),
        "principal": person("#50585c", "#2c3438", "#4a6a68", "suit glasses", "#a8b8b4", "hollow"),
        "gatekeeper": person(BLACK, "#243458", "#c8a040", "suit helm", "#8890a0", "hollow"),
        "rat": spirit("#4a4460", "#ff6a58", "rat"),
        "lantern": spirit("#e8a050", "#88d8f0", "lantern"),
        "water-light": spirit("#78b8d0", "#e0f8ff", "lantern"),
        "mud-child": spirit("#8a7050", "#f0e0a0"),
        "janitor": person(BROWN, "#54483a", "#6a5c40", "hat staff", "#8a7050", "hollow"),
    }


def shinen() -> dict[str, Canvas]:
    return {
        "ferry": outdoors("mist", "water", s.ferry),
        "inn": indoors("#6a4a34", "#ffc878", s.windows, s.desks),
        "well": outdoors("night", "#34382c", s.well, s.pines),
        "well-bottom": indoors("#343c44", "#9fc4d8", s.shaft),
        **with_moods("ilse", FAIR, "#46566e", "#a83840", "tail armour sword"),
        "tobia": person(BROWN, "#4c5c38", "#b88848", "hood"),
        "knight": person(BLACK, "#2c4448", "#4a7a70", "helm armour sword", "#8aa8a4", "hollow"),
        "skeleton": person(BONE, "#4a4440", "#6a5c50", "bald", BONE, "hollow"),
        "selma": person("#b8b0d8", "#3c3468", "#e08848", "long staff"),
        "garo": person(BLACK, "#6a4c34", "#98a0a8", "spikes beard armour", TANNED),
        "warden": spirit("#6a5840", "#f0b050"),
    }


def taiga() -> dict[str, Canvas]:
    return {
        "river": outdoors("day", "water", s.ferry),
        "market": outdoors("day", "#b89c70", s.houses, s.stalls),
        "warehouse": outdoors("dusk", "#6a5844", s.houses),
        **with_moods("gald", "#a04c2c", "#48587a", "#c8a040", "spikes armour sword"),
        "serika": person(FAIR, "#dcd8cc", "#3868b0", "tail armour"),
        "toto": person("#c88848", "#4c7044", "#e0c050", "ears scarf bow"),
        "mione": person("#88b0d8", "#54448a", "#e8a0b8", "long staff"),
        "baz": person(BLACK, "#6a2c28", "#c8a040", "bald beard armour sword", TANNED),
        "bandit": person(BROWN, "#6a5438", "#a03830", "band mask", TANNED),
        "archer": person(BLACK, "#4a5434", "#a03830", "hood mask bow", TANNED),
        "pell": person(BROWN, "#a8783c", "#3f7fa8", "bob hat", mood="smile"),
        "asagi": person("#28485c", "#58a0a8", "#28385c", "tail sword"),
        "bouncer": person(BLACK, "#3c3434", "#8a3830", "spikes scarf sword", TANNED, "angry"),
    }


def machinewalker() -> dict[str, Canvas]:
    return {
        "salt-pass": outdoors("day", "#d8c8b0", s.crags),
        "red-hare": walker("#c8483a", "#a0f0d8", "ears"),
        "gale": walker("#4a88b8", "#ffe080", "horn"),
        "millstone": walker("#8a9078", "#ffb050", "cannon"),
        "chief": walker("#5c4878", "#ff6058", "horn"),
        "digger": walker("#b88c38", "#ff6058"),
        "lookout": walker("#7a6a58", "#ff6058", "ears"),
    }


if __name__ == "__main__":
    for game in (shinobigami, exorcist, shinen, taiga, machinewalker):
        for name, picture in game().items():
            picture.save(GAMES / game.__name__ / "samples/pictures" / f"{name}.webp")
