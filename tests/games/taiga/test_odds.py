"""The odds on an attack's button, against a walk through the whole attack."""

import pytest
from msgspec import json

from gyoji.engine.questions import Outcome
from gyoji.foresight.exact import distribution
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Skill, Stat
from gyoji.games.taiga.rules.attack import Strike, attack, targets_of
from gyoji.games.taiga.view.odds import try_attack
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
    ],
)
def test_each_damage_has_the_chance_that_it_has_in_play(foes, strike, boosts):
    saved = json.encode(arena(hero("なぎ払い,範囲魔法,急所,スタン,二刀流", **BARE), *foes)[0])

    def played(ref):
        state = GAME.decode(saved)
        before = sum(who.hp for who in state.fighters)
        who = state.fighters[0]
        attack(
            ref, state, who, targets_of(ref, state, who, strike), strike.ways, Stat.VALOUR, boosts
        )
        damage = before - sum(who.hp for who in state.fighters)
        return Outcome(damage > 0, damage)

    def tried(ref):
        state = GAME.decode(saved)
        return try_attack(ref, state, state.fighters[0], strike, Stat.VALOUR, boosts)

    assert distribution(tried) == distribution(played)
