"""A fight goes the same way whatever its ids and sides are called, and after any reload."""

import re
from itertools import groupby
from random import Random

import pytest
from msgspec import json

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.rules.menu import END
from gyoji.text.message import Msg
from tests.games.exorcist.names import Skill
from tests.games.exorcist.table import caster, kaii, mission
from tests.support.script import Script

KIT = {"weapons": ["小型近接祭具", "攻撃用注連鋼縄"], "supplies": ["術延起点", "医霊器具"]}


class AtRandom(Script):
    """Rolls and answers at random, and notes all that is offered and told."""

    def __init__(self, seed):
        super().__init__(GAME)
        self.rng = rng = Random(seed)
        self.dice = lambda count, sides: [rng.randint(1, sides) for _ in range(count)]

    def ask(self, actor, question):
        asked = question()
        if asked.is_settled():
            return asked.unasked()
        if asked.key != "turn":
            self.events.append((actor.name, asked.key, len(getattr(asked, "options", ()))))
            return asked.sample(self.rng)
        # A kind of choice is drawn first, or nearly every choice would be a move.
        kinds = [list(same) for _, same in groupby(asked.options, type)]
        self.events.append((actor.name, list(map(len, kinds))))
        return self.rng.choice(self.rng.choice([[END], *kinds]))

    def tell(self, key, /, **values):
        if key != "won":
            self.events.append(GAME.catalogue.say(Msg(key, **values), "ja"))


def crowded_fight(arts):
    """Each side has a caster of each art, with its extension skills."""
    casters = [
        caster(art, 2, *[s for s in Skill if s.startswith(art)], at="C3", name=art + name)
        | {"side": side, "spirit": 9, **KIT}
        for art in arts
        for side, name in (("左", "甲"), ("右", "乙"))
    ]
    return GAME.setup(mission(*casters, kaii(side="右", count=2), map="..O...\n" + "......\n" * 4))


def renamed(state):
    """The same state, with its ids and its sides sorting the other way round."""
    last = len(state.fighters) + 1
    text = re.sub(r'"f(\d)"', lambda id: f'"f{last - int(id[1])}"', json.encode(state).decode())
    return GAME.decode(text.translate(str.maketrans("左右", "右左")).encode())


@pytest.mark.parametrize(
    "arts",
    [
        ("式神使役", "加護防壁", "式素複製"),
        ("加護造形", "六三目連", "式素複製"),
        ("後々先々", "異装纏怪", "術絡祈祷"),
        ("呪祝詛詞", "霊弾発射", "霊力放出"),
    ],
)
def test_play_does_not_depend_on_ids_side_names_or_reloading(arts):
    state, ref, twin_ref = crowded_fight(arts), AtRandom(1), AtRandom(1)
    twin = renamed(state)
    for _ in range(250):
        GAME.step(ref, state)
        GAME.step(twin_ref, twin := GAME.decode(json.encode(twin)))
        assert twin_ref.events == ref.events
        ref.events, twin_ref.events = [], []
    assert state.round > 2
