"""How much of what real ninpo do the language says exactly.

The rows are the mechanics of the basic book's ninpo and 背景, with no names and none of its text.
A row has the number of ninpo that share it (`weight`), and either a definition with plays that
show each part of it (see `plays.py`), or the kind of thing that is `missing`. A near miss has both.
"""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.rules import checks
from tests.games.shinobigami.survey.plays import Play
from tests.support.words import strict

HERE = Path(__file__).parent
TYPES = {"attack": "攻撃", "support": "サポート", "equipment": "装備", "background": "背景"}


def read(name):
    return tomllib.loads((HERE / f"{name}.toml").read_text("utf-8"))


PROPS = read("props")
CORE = read("core")  # 汎用 and the six schools
ROWS = CORE | read("old_schools") | read("enemies") | read("backgrounds")
EXACT = {id_: row for id_, row in ROWS.items() if "missing" not in row}
PLAYED = EXACT | {
    f"{id_}-nearly": row for id_, row in ROWS.items() if {"missing", "plays"} <= {*row}
}


EDGES = {
    id_: row if TYPES.keys() & row.keys() else row | {"support": {"check": False}}
    for id_, row in read("edges").items()
}


def definition_of(row):
    """A support ninpo's check is on 刀術, unless it says `check = false`."""
    [kind] = TYPES.keys() & row.keys()
    skill = {"skill": "刀術"} if kind == "support" and row[kind].get("check", True) else {}
    return {"name": "術", "type": TYPES[kind], **skill, **row[kind], "effects": row["effects"]}


@pytest.mark.parametrize("row", [*PLAYED.values(), *EDGES.values()], ids=[*PLAYED, *EDGES])
def test_row(row, monkeypatch):
    made, make = [], checks.make
    monkeypatch.setattr(checks, "make", lambda *given: made.append(given[2]) or make(*given))
    assert any("=>" in text for text in row["plays"])
    for text in row["plays"]:
        play = Play(definition_of(row), PROPS, text)
        play.checks = made
        play.run()
    strict(GAME).render(play.state.library[-1].describe())


def share(rows):
    """Count the exact rows, and the ninpo that they stand for."""
    weights = {id_: row.get("weight", 1) for id_, row in rows.items()}
    exact = [weight for id_, weight in weights.items() if id_ in EXACT]
    return (len(exact), len(rows)), (sum(exact), sum(weights.values()))


def test_the_manual_gives_the_shares_and_the_kinds_that_are_left():
    manual = (HERE.parents[3] / "docs/ninpo.md").read_text("utf-8")
    assert list(ROWS) == [f"N{n:03}" for n in range(1, 385)]
    for rows, least in ((CORE, 0.9), (ROWS, 0.85)):
        assert all(part / whole >= least for part, whole in share(rows))
        assert " | ".join(f"{n} of {of} ({n / of:.1%})" for n, of in share(rows)) in manual
    for kind, count in Counter(row["missing"] for row in ROWS.values() if "missing" in row).items():
        assert f"| `{kind}` | {count} |" in manual
