"""Any valid definition plays to the end, with its views, saving and undo."""

from random import Random

import pytest
from msgspec import toml

from gyoji import GyojiError, Match
from gyoji.engine.reading import conform
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.terms import (
    Duration,
    Ground,
    Procedure,
    Quality,
    Spread,
    Stat,
    Status,
    Timing,
    Value,
)
from tests.games.taiga.arena import ITEMS, foe, hero
from tests.support.play import open_prompts, random_answer
from tests.support.script import answer, assert_sound
from tests.support.words import strict

AMOUNTS = [-3, 0, 2, 500, "1D6", "武勇", "相手.HP / 2", "達成値の差", "ダメージ", "数(射程内の敵)"]
PEOPLE = ["自分", "目標", "相手", "当事者", "敵", "仲間", "負傷者", "射程内の敵", "戦域外も含む敵"]
CONDITIONS = ["HP < 最大HP", "判定の種類 = 攻撃", "目標.武勇 > 2", "状態 != 毒", "距離(相手) <= 1"]
OF_ANY_EFFECT = {"to": PEOPLE, "when": CONDITIONS, "on": Timing, "whose": PEOPLE, "lasts": Duration}
OF_ANY_EFFECT |= {"until": Timing}
VERBS = {
    "修正": {"stat": Value, "amount": AMOUNTS, "how": ["加算", "加算", "倍", "固定"]},
    "特性": {"quality": Quality},
    "状態": {"status": Status, "amount": AMOUNTS, "rounds": AMOUNTS},
    "解除": {"status": Status},
    "攻撃": {"among": PEOPLE, "all": [False, True]},
    "呼び出す": {"role": ["ペット", "召喚獣", "結界"], "amount": [-3, 2], "rounds": [1, 2]},
    "地形": {"ground": Ground},
    "特殊": {"procedure": Procedure},
    "選ぶ": {"name": ["誰か"], "among": PEOPLE},
    "記録": {"name": ["回数"]},
    **{verb: {"amount": AMOUNTS} for verb in ("回復", "ダメージ", "押し出す", "資産")},
    **{verb: {} for verb in ("無効", "反射", "肩代わり")},
}
HEADER = {"aim": PEOPLE, "whose": PEOPLE, "when": CONDITIONS, "check": Stat, "resist": Stat}
HEADER |= {"spread": Spread, "far": [True], "stat": Stat, "moves": [1], "while_down": [True]}
HEADER |= {"per": Duration, "also": [["防御時"], ["即時", "イニシアチブ前"]], "quiet": [True]}


def drawn(rng, choices, chance=1.0):
    return {key: rng.choice(list(each)) for key, each in choices.items() if rng.random() < chance}


def random_art(rng, name):
    while True:
        verbs = rng.choices([*VERBS, "修正", "修正", "特殊", "特殊"], k=rng.randint(1, 3))
        effects = [{"do": v} | drawn(rng, VERBS[v]) | drawn(rng, OF_ANY_EFFECT, 0.2) for v in verbs]
        art = {"name": name, "uses": 2, "effects": effects} | drawn(rng, {"on": Timing})
        try:
            conform(art := art | drawn(rng, HEADER, 0.15), Art)
        except GyojiError:
            continue
        return art


def play(seed):
    rng = Random(seed)
    skills = [random_art(rng, f"技{n}") for n in range(16)]
    names = [skill["name"] for skill in skills]
    fighters = [
        side(rng.sample(names, 8), name=f"W{n}", hp=8, arts=[random_art(rng, "奥の手")])
        for n, side in enumerate((hero, hero, foe, foe))
    ]
    scenario = {"game": "taiga", "fighters": fighters, "skills": skills, "items": ITEMS}
    match = Match.start(toml.encode(scenario), seed=seed)
    for inputs in range(300):
        if match.over:
            break
        seat, prompt = open_prompts(match)[0]
        if inputs % 15 == 7:
            strict(GAME).render(match.view(seat))
            copy = Match.load(match.save())
            assert copy.view(seat) == match.view(seat)
            copy.undo()
            assert_sound(copy)
        by_bot = rng.random() < inputs / 40
        value = (
            match.suggest(seat, prompt.id) if by_bot else random_answer(match, seat, prompt, rng)
        )
        answer(match, seat, value)
    strict(GAME).render([event.label() for event in match.log("gm")])
    return match


@pytest.mark.parametrize("seed", range(4))
def test_random_definitions_play_to_the_end(seed):
    assert play(seed).over
