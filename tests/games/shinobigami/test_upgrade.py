"""An evening that the first release stored, with its handouts and its rules."""

import gzip
import json
from pathlib import Path

from gyoji import Match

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
