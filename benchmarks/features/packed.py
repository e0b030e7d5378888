"""Scenarios with pictures: a ZIP of Gyoji's own, and a CCFOLIA room."""

import json
from functools import cache
from random import Random

import tomli_w

from benchmarks import made_up
from benchmarks.features.cases import PICTURES, SCENES
from tests.formats.rooms import zipped


@cache
def pictures(size):
    rng = Random(1)
    return {f"{number}.jpg": made_up.backdrop(rng) for number in range(PICTURES[size])}


def own_zip(case):
    files = pictures(case.size)
    data = made_up.staged(case.story, Random(1), [*files], [*files])
    return zipped({"scenario.toml": tomli_w.dumps(data)} | files)


def ccfolia_room(case):
    files, rng = pictures(case.size), Random(1)

    def scene(number):
        box = {"x": 0, "y": 0, "width": 8, "height": 9, "text": made_up.words(rng, 30)}
        look = {"foregroundUrl": rng.choice([*files]), "markers": dict.fromkeys("abc", box)}
        return {"name": f"場面{number}", "order": number, "text": made_up.words(rng, 200)} | look

    scenes = {str(number): scene(number) for number in range(SCENES[case.size])}
    return zipped({"__data.json": json.dumps({"entities": {"scenes": scenes}})} | files)
