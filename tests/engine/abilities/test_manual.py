"""Runs the examples of the language's manual, in both languages."""

import re
from pathlib import Path

import pytest

from gyoji import Match
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.games.shinobigami.model.ninpo.words import WORDS

DOCS = Path(__file__).parents[3] / "docs"
TRUTH = {"true": 1, "はい": 1, "false": 0, "いいえ": 0}


@pytest.fixture(params=["abilities.md", "abilities.ja.md"])
def page(request):
    return (DOCS / request.param).read_text("utf-8")


@pytest.fixture
def scenarios(page, tmp_path):
    """The page's scenarios by game, with its definitions saved beside them as it says."""
    blocks = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    ninpo = [block for block in blocks if not block.startswith("game")]
    (tmp_path / "ninpo.toml").write_text("\n".join(['game = "shinobigami"', *ninpo]), "utf-8")
    found = {}
    for block in (block for block in blocks if block not in ninpo):
        (path := tmp_path / "scenario.toml").write_text(block, "utf-8")
        scenario = load_scenario(path)
        found[scenario.game] = scenario
    return found


def test_every_example_is_played_to_the_end(scenarios):
    ninjas = scenarios["shinobigami"]
    assert {each.name for each in ninjas.ninpo} == set(ninjas.fighters[0].ninpo)
    for scenario in (ninjas, scenarios["taiga"]):
        assert Match.start(scenario, seed=1, humans=[]).over


def test_each_expression_has_the_result_that_the_table_gives(page, scenarios):
    state = find_game("shinobigami").setup(scenarios["shinobigami"])
    akane = Scope(WORDS, state, state.fighters[0])
    rows = re.findall(r"^\| `([^`]+)` \| ([\d, ]+|true|false|はい|いいえ) \|", page, re.MULTILINE)
    assert len(rows) == 11
    for expression, result in rows:
        expected = [TRUTH[result]] if result in TRUTH else list(map(int, result.split(",")))
        assert list(akane.values(expression)) == expected, expression
