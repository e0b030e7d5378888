"""An evening that the first release stored, with its handouts and its rules."""

import gzip
import json
from pathlib import Path

from msgspec.structs import replace

from gyoji import Match
from gyoji.games.shinobigami.model.ninpo.definition import shipped_ninpo

STORED = Path(__file__).parents[2] / "stored/v1-samples"


def test_a_stored_evening_keeps_its_handouts_and_its_rules():
    def read(suffix):
        return gzip.decompress((STORED / f"shinobigami-evening.{suffix}.gz").read_bytes())

    old, state = json.loads(read("json"))["state"], Match.load(read("save")).known("gm")
    people = [(n["id"], n["mission"], n["secret"], [n["id"]]) for n in old["fighters"][:4]]
    prizes = [(p["holder"], p["name"], p["secret"], [p["holder"]]) for p in old["prizes"]]
    assert people + prizes == [
        (card.who or card.holder, card.text or card.name, secret.text, list(secret.knowers))
        for card in state.story.cards
        for secret in card.secrets
    ]
    assert (state.options.late_flashback, state.options.open_sides) == (False, True)
    assert (state.in_cycle, len(state.story.coming)) == (True, 2)


def test_stored_definitions_mean_what_their_files_mean_today():
    saved = gzip.decompress((STORED / "shinobigami-evening.save.gz").read_bytes())
    state = Match.load(saved).known("gm")
    today = {ninpo.name: ninpo for ninpo in shipped_ninpo()}
    stored = [ninpo for ninja in state.fighters for ninpo in ninja.sheet.kit.ninpo]
    same = [ninpo for ninpo in stored if ninpo.name in today]
    assert sum(bool(ninpo.when) for ninpo in same) > 2
    assert same == [replace(today[ninpo.name], skill=ninpo.skill) for ninpo in same]
    assert state.library[0].effects[1].when == "情報(相手) = 秘密"
