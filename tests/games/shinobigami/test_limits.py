"""What a file may hold: each limit from both sides, and the defaults that the manual lists."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import asdict

from gyoji.errors import BadInput
from gyoji.games.shinobigami.model.state import Ninja
from tests.games.shinobigami.dojo import MELEE, arena, knowing

MANUAL = Path(__file__).parents[3] / "docs/games/shinobigami.md"
BONUS = {"do": "修正", "stat": "判定"}
KNOWN = {"who": "A", "about": "B", "info": "居所"}
OUGI = {"name": "秘剣", "kind": "完全成功", "skill": "刀術"}


def support(**header):
    return {"name": "術", "type": "サポート", **header}


def with_header(**header):
    return arena(knowing(support(**header)), {})


def with_effect(**effect):
    return with_header(effects=[effect])


def numbered(count, **rest):
    return [{**rest, "name": f"其の{n}"} for n in range(count)]


RANGES = {
    "cycles": (0, 20, lambda n: arena({}, {}, cycles=n)),
    "life": (1, 99, lambda n: arena({"life": n}, {})),
    "extra_life": (0, 20, lambda n: arena({"extra_life": n}, {})),
    "jammed_die": (1, 6, lambda n: arena({}, {}, stand_ins={"jammed_die": n})),
    "amount": (-20, 20, lambda n: with_effect(**BONUS, amount=n)),
    "heal": (1, 20, lambda n: with_effect(do="回復", amount=n)),
    "stacks": (1, 99, lambda n: with_effect(**BONUS, lasts="戦闘", stacks=n)),
    "damage": (0, 20, lambda n: with_effect(do="ダメージ", melee=n)),
    "further": (-20, 20, lambda n: with_effect(**BONUS, further=n)),
    "merit": (-9999, 9999, lambda n: arena({"merit": n}, {})),
    "ailment": (
        1,
        20,
        lambda n: arena({}, {}, ninpo=[{"name": "毒", "type": "変調", "stacks": n}]),
    ),
}
LENGTHS = {
    "ougi": (6, lambda n: arena({"ougi": numbered(n, **OUGI)}, {})),
    "tools": (20, lambda n: arena({"tools": ["神通丸"] * n}, {})),
    "tags": (10, lambda n: arena({"tags": [f"印{at}" for at in range(n)]}, {})),
    "ninpo": (30, lambda n: arena(knowing(*[MELEE] * n), {})),
    "effects": (12, lambda n: with_header(effects=[BONUS] * n)),
    "ask": (200, lambda n: with_header(when={"ask": "問" * n})),
    "creed": (200, lambda n: arena({"creed": "義" * n}, {})),
    "stock": (50, lambda n: arena({}, {}, stock=numbered(n))),
    "knowledge": (500, lambda n: arena({}, {}, knowledge=[KNOWN] * n)),
    "prizes": (100, lambda n: arena({}, {}, prizes=numbered(n))),
    "library": (1000, lambda n: arena({}, {}, ninpo=numbered(n, type="装備"))),
}


@pytest.mark.parametrize(("least", "most", "load"), RANGES.values(), ids=RANGES)
def test_a_number_is_taken_at_each_end_of_its_range_and_refused_past_it(least, most, load):
    assert load(least) and load(most)
    for beyond in (least - 1, most + 1):
        with pytest.raises(BadInput):
            load(beyond)


@pytest.mark.parametrize(("most", "load"), LENGTHS.values(), ids=LENGTHS)
def test_a_list_is_taken_at_its_limit_and_refused_past_it(most, load):
    assert load(most)
    with pytest.raises(BadInput):
        load(most + 1)


@pytest.mark.parametrize(("field", "most"), [("plot", 7), ("spent", 99)])
def test_a_number_on_a_card_is_held_from_zero_to_its_limit(field, most):
    written = to_builtins(arena({}, {})[1])
    for value in (0, most):
        assert getattr(convert(written | {field: value}, Ninja), field) == value
    for value in (-1, most + 1):
        with pytest.raises(ValidationError):
            convert(written | {field: value}, Ninja)


def test_the_defaults_are_those_in_the_manual():
    listed = {}
    for keys, values in re.findall(r"^\| (`\w+`.*?) \| (.*?) \|", MANUAL.read_text("utf-8"), re.M):
        if not keys.startswith("`shinobigami"):
            defaults = tomllib.loads(f"all = [{values.replace('`', '')}]")["all"]
            listed |= zip(re.findall(r"\w+", keys), defaults, strict=True)
    state, *_ = arena({}, {})
    assert asdict(state.options) | asdict(state.stand_ins) == listed
