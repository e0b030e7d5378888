"""The odds on an attack's button, against a walk through the whole attack."""

import pytest

from gyoji.engine.questions import Outcome
from gyoji.foresight.copies import copier
from gyoji.foresight.exact import distribution
from gyoji.games.taiga.model.terms import Skill, Stat
from gyoji.games.taiga.rules.actions import Do, carry_out
from gyoji.games.taiga.rules.attack import Strike, attack, targets_of
from gyoji.games.taiga.view.odds import try_attack, try_deed
from tests.games.taiga.arena import arena, foe, hero

BARE = {"gear": []}  # one die, which keeps the whole walk short
RIDER = foe("ペット", riding=True, hp=6, **BARE)


@pytest.mark.parametrize(
    ("foes", "strike", "boosts"),
    [
        ([foe(hp=3, **BARE), foe("不屈,回避", hp=2, **BARE)], Strike("f2", (Skill.SWEEP,)), ()),
        ([foe(**BARE), foe(row=1, spirit=2)], Strike("", (Skill.BLAST,)), (Skill.VITALS,)),
        ([RIDER], Strike("f2", (Skill.SWEEP,)), ()),
        ([RIDER], Strike("f3"), (Skill.STUN,)),
        ([foe(hp=2, **BARE), foe(valour=1, **BARE)], Strike("f2"), (Skill.TWO_BLADES,)),
        ([foe(hp=7, valour=3, **BARE)], Strike("f2"), (Skill.TWO_BLADES, Skill.STUN)),
        ([foe("ペット", riding=True, hp=4, valour=8, **BARE)], Strike("f2"), (Skill.TWO_BLADES,)),
        ([foe("ペット", riding=True, hp=2, valour=8, **BARE)], Strike("f3"), (Skill.TWO_BLADES,)),
    ],
)
def test_each_damage_has_the_chance_that_it_has_in_play(foes, strike, boosts):
    afresh = copier(arena(hero("なぎ払い,範囲魔法,急所,スタン,二刀流", **BARE), *foes)[0])

    def played(ref):
        state = afresh()
        before = sum(who.hp for who in state.fighters)
        who = state.fighters[0]
        attack(
            ref, state, who, targets_of(ref, state, who, strike), strike.ways, Stat.VALOUR, boosts
        )
        damage = before - sum(who.hp for who in state.fighters)
        return Outcome(damage > 0, damage)

    def tried(ref):
        state = afresh()
        return try_attack(ref, state, state.fighters[0], strike, Stat.VALOUR, boosts)

    assert distribution(tried) == distribution(played)


TWICE = {
    "name": "二段",
    "on": "行動",
    "aim": "敵",
    "effects": [{"do": "攻撃", "among": "目標"}] * 2,
}
CORNERED = {
    "name": "窮鼠",
    "when": "HP < 4",
    "effects": [{"do": "修正", "stat": "防御", "amount": 3}],
}


@pytest.mark.parametrize("skills", ["", "窮鼠"])
def test_a_skill_that_attacks_twice_has_the_odds_that_it_has_in_play(skills):
    sheets = hero("二段", **BARE), foe(skills, hp=5, **BARE)
    afresh, order = copier(arena(*sheets, skills=[TWICE, CORNERED])[0]), Do("二段", "f2")

    def played(ref):
        state = afresh()
        carry_out(ref, state, state.fighters[0], order)
        return Outcome(state.fighters[1].hp < 5, 5 - state.fighters[1].hp)

    def tried(ref):
        state = afresh()
        return try_deed(ref, state, state.fighters[0], order)

    assert distribution(tried) == distribution(played)
