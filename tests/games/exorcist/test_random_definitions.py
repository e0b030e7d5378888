"""Any valid definition can be played to the end, saved and undone."""

from random import Random

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.reading import conform
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.words import Aim, Attribute, Span, When
from tests.games.exorcist.table import kaii, mission, pc
from tests.support.play import open_prompts, random_answer
from tests.support.script import assert_sound
from tests.support.words import strict

AMOUNTS = (
    0,
    1,
    3,
    -2,
    999,
    "術",
    "1D3",
    "相手.体力",
    "目標.配分",
    "与ダメージ",
    "数(敵)",
    "効果量",
)
CONDITIONS = ("近接", "体力 < 体力上限", "相手.界異", "出目(5)", "目標.中心", "相手.距離 <= 2")
PEOPLE = ("自分", "目標", "相手", "敵", "味方", "全員", "当事者")
KINDS = {
    "技": "スキル",
    "術式": "祓魔術",
    "刃": "攻性祭具",
    "札": "支給装備",
    "印": "状態",
    "癖": "特性",
}


def some(rng, share, **choices):
    return {key: rng.choice(list(among)) for key, among in choices.items() if rng.random() < share}


def effect(rng):
    amount = rng.choice(AMOUNTS)
    verb = rng.choice(
        [
            *[{"do": "修正", "stat": rng.choice(list(Attribute)).value, "amount": amount}] * 3,
            {"do": "ダメージ", "amount": amount, **some(rng, 0.4, dice=["1D6"], evadable=[False])},
            {"do": "付与", "status": rng.choice(["印", "傀儡", "爪"]), "rounds": amount},
            {"do": "解除", "statuses": ["印"]},
            {"do": "記録", "name": "印", "amount": amount},
            {"do": "選ぶ", "name": "誰", "among": rng.choice(PEOPLE)},
            *(
                {"do": do, "amount": amount}
                for do in ("回復", "失う", "回避ダイス増減", "押し飛ばす")
            ),
            *({"do": do} for do in ("術を解く", "引き寄せる", "誘引", "起点を置く")),
        ]
    )
    timing = {"on": [each.value for each in When], "lasts": [each.value for each in Span]}
    return verb | some(rng, 0.25, to=PEOPLE, when=CONDITIONS, **timing)


def definition(rng, name):
    while True:
        written = {"name": name, "kind": KINDS[name], "stock": 2, "reach": 4, "radius": 1}
        written["on"] = rng.choice([*When, When.TURN, When.TURN, When.TURN]).value
        written["effects"] = [effect(rng) for _ in range(rng.randint(1, 3))]
        written |= {"attack": {"quirks": ["癖"]}} if name == "刃" else {}
        written |= some(rng, 0.5, aim=[each.value for each in Aim], optional=[True])
        written |= some(rng, 0.2, when=CONDITIONS, whose=PEOPLE, among=PEOPLE, resist="体霊")
        written |= some(rng, 0.2, cost=AMOUNTS, uses=[1], instead=[True], shares=AMOUNTS)
        try:
            conform(written, Definition)
        except GyojiError:
            continue
        return written


def play(seed):
    rng = Random(seed)
    kit = {"skills": ["技"], "art": "術式", "lore": 2, "weapons": ["刃"], "supplies": ["札"]}
    sheets = pc(dolls=1, **kit), pc("C4", "乙", dolls=0), kaii(toughness=9, evades=True, **kit)
    abilities = [definition(rng, name) for name in KINDS]
    match = Match.start(mission(*sheets, abilities=abilities, last_round=3), seed=seed)
    for inputs in range(2000):
        assert_sound(match)
        if match.over:
            break
        seat, prompt = rng.choice(open_prompts(match))
        by_bot = rng.random() < 0.4 + inputs / 100
        value = (
            match.suggest(seat, prompt.id) if by_bot else random_answer(match, seat, prompt, rng)
        )
        before = match.known("gm")
        match.answer(seat, prompt.id, value)
        if inputs % 15 == 7:
            copy = Match.load(match.save())
            strict(GAME).render(copy.view(seat))
            assert copy.view(seat) == match.view(seat)
            copy.undo()
            assert copy.known("gm").fighters == before.fighters
    assert match.over
    strict(GAME).render([event.label() for event in match.log("gm")])


@pytest.mark.parametrize("seed", range(10))
def test_random_definitions_play_to_the_end_and_are_saved_and_undone(seed):
    play(seed)
