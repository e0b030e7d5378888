"""A grown sheet stands by itself: it opens in a room that has none of its scenario's rules."""

import pytest
import tomli_w

from gyoji import Match
from gyoji.engine.runtime.scenarios import samples
from gyoji.engine.story.sequel import grown_sheet, party
from gyoji.web.prepare.data import sparse

# The rookies' sheets are still to be rolled.
FINISHED_SHEETS = [name for name in samples() if not name.startswith(("sumo", "exorcist-rookies"))]
BURN = """
game = "shinobigami"
ninpo = [
  { name = "火傷", type = "変調", skill = "医術" },
  { name = "飛び火", type = "強み", effects = [{ do = "変調", own_ailment = "火傷" }] },
]
[[fighters]]
name = "朱音"
ougi = [{ name = "紅蓮", kind = "範囲攻撃", skill = "火術", traits = ["飛び火"] }]
[[fighters]]
name = "的"
npc = true
"""


def grown_sheets(match):
    state = match.timeline.state
    return [sparse(grown_sheet(match.game, state, each)) for each in party(state)]


def elsewhere(match):
    """Another match of the same game, in a scenario that has only the party's grown sheets."""
    scenario = {"game": match.game.id, "fighters": grown_sheets(match)}
    return Match.start(tomli_w.dumps(scenario | {"scenes": [{"title": "翌週"}]}).encode())


@pytest.mark.parametrize("sample", FINISHED_SHEETS)
def test_each_samples_party_is_the_same_elsewhere(sample):
    match = Match.start(sample, seed=1)
    assert grown_sheets(elsewhere(match)) == grown_sheets(match)


def test_a_ninja_brings_the_ailment_that_their_ougi_inflicts():
    (sheet,) = grown_sheets(elsewhere(Match.start(BURN.encode())))
    assert sheet["ailments"] == [{"name": "火傷", "type": "変調", "skill": "医術"}]
