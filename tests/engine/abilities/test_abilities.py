from random import Random

import pytest
from msgspec import json

from gyoji import GyojiError
from gyoji.engine.abilities.checking import learned
from gyoji.engine.abilities.effects import expire
from gyoji.engine.abilities.scope import Situation, fixed_value
from gyoji.engine.abilities.standing import changed, changes, in_force
from gyoji.engine.abilities.using import occasion, set_off, usable, use
from gyoji.engine.abilities.worth import POLICIES, worth
from gyoji.engine.game import find_game
from gyoji.engine.runtime.bots import BotReferee
from gyoji.text.catalogue import CORE
from tests.engine.abilities.brawl import WORDS, Brawl, Duration, Stat, Trigger, brawl, tricks


def on_turn(*effects, header=""):
    return tricks(
        f'{{name="技", on="手番", optional=true, {header} effects=[{",".join(effects)}]}}'
    )


def use_first(ref, state):
    use(ref, usable(WORDS, state, state.fighters[0], Trigger.TURN)[0].at)


def lives(state):
    return [fighter.life for fighter in state.fighters]


def guards(state, situation=None):
    return [changed(1, changes(WORDS, state, f, Stat.GUARD, situation)) for f in state.fighters]


def test_a_choice_is_named_for_the_effects_after_it(script):
    state = brawl(
        on_turn(
            '{do="選ぶ", name="的", among="敵"}',
            '{do="choose", name="X", least=1, most="生命力/2"}',
            '{do="ダメージ", to="的", amount="X"}',
            '{do="ダメージ", to="自分", amount="X-1", when="的.生命力 <= 0"}',
        )
    )
    with script(choose=["f4", 3]) as ref:
        use_first(ref, state)
    assert lives(state) == [8, 7, 4, -1]


def test_an_aura_reaches_those_whom_it_selects_while_its_condition_holds():
    aura = '{do="修正", stat="防御", amount="対象.生命力", to="敵[生命力 < 4]"}'
    state = brawl(tricks(f'{{name="威圧", when="生命力 > 5", effects=[{aura}]}}'))
    assert guards(state) == [1, 1, 1, 3]
    state.fighters[0].life = 5
    assert guards(state) == [1, 1, 1, 1]


def test_a_mark_keeps_its_dice_stacks_to_its_limit_and_is_stored(script):
    state = brawl(
        on_turn('{do="修正", stat="防御", amount="1D6", lasts="戦闘", stacks=2, to="味方"}')
    )
    with script(dice=[3, 3, 3]) as ref:
        for _ in range(3):
            use_first(ref, state)
    state = json.decode(json.encode(state), type=Brawl)
    expire(state, Duration.ROUND)
    assert guards(state) == [1, 7, 1, 1]
    expire(state, Duration.FIGHT)
    assert guards(state) == [1, 1, 1, 1]


def test_a_delayed_effect_remembers_a_choice_and_ends_once_it_has_happened(script):
    curse = '{do="ダメージ", to="敵[生命力=4]", amount="X", on="手番", until="手番"}'
    state = brawl(on_turn('{do="選ぶ", name="X", most=3}', curse))
    with script(choose=[2]) as ref:
        use_first(ref, state)
        for fighter in [*state.fighters, *state.fighters]:
            set_off(ref, WORDS, state, Trigger.TURN, Situation(subject=fighter))
    assert lives(state) == [10, 7, 2, 2]


def test_a_modifier_at_a_trigger_changes_only_what_is_in_hand(script):
    state = brawl(on_turn('{do="修正", stat="防御", how="倍", amount=3}'))
    turn = Situation(subject=state.fighters[0])
    with script(ability=["技"]) as ref:
        occasion(ref, WORDS, state, Trigger.TURN, turn)
    assert guards(state, Situation(within=turn)) == [3, 1, 1, 1]
    assert guards(state) == [1, 1, 1, 1]


def test_uses_and_records_last_for_their_durations(script):
    record = '{do="記録", name="恨み", about="敵", amount=2, lasts="戦闘"}'
    state = brawl(
        on_turn(record, header='uses=1, per="ラウンド", when="記録(「恨み」, 先頭(敵)) < 4",')
    )
    offers = []
    with script() as ref:
        for _ in range(2):
            use_first(ref, state)
            offers.append(len(usable(WORDS, state, state.fighters[0], Trigger.TURN)))
            expire(state, Duration.ROUND)
            offers.append(len(usable(WORDS, state, state.fighters[0], Trigger.TURN)))
    assert offers == [0, 1, 0, 0]


def test_abilities_that_feed_each_other_stop_at_the_cap(script):
    thorns = tricks('{name="棘", on="負傷時", effects=[{do="ダメージ"}]}')
    state = brawl(thorns, thorns)
    me, _, foe, _ = state.fighters
    with script() as ref:
        set_off(ref, WORDS, state, Trigger.HURT, Situation(subject=me, other=foe))
    assert lives(state) == [0, 7, -6, 2]


def test_a_choice_on_learning_is_written_into_the_definition():
    written = '{{name="地の利", learn=[{{name="得意", among="地形"}}], chosen=[{}], effects=[{}]}}'
    effect = '{do="修正", stat="防御", when="戦場 = 得意"}'
    for answer, guard in (('"水中"', 2), ('"plain"', 1)):
        (trick,) = tricks(written.format(answer, effect))
        assert guards(brawl((learned(trick),)))[0] == guard
    with pytest.raises(GyojiError, match=r"tricks\[1\]\.chosen.*水中"):
        tricks(written.format('"水上"', effect))


def test_a_bot_weighs_what_an_ability_would_do():
    pick = '{do="選ぶ", name="的", among="全員"}'
    state = brawl(on_turn(pick, '{do="ダメージ", to="的", amount="的.生命力/2"}'))
    bots = BotReferee(find_game("sumo"), state, Random(1))
    bots.policies = POLICIES
    use_first(bots, state)
    assert lives(state) == [10, 7, 2, 2]
    state = brawl(on_turn('{do="ダメージ", to="全員", amount="2D6"}', '{do="ダメージ", to="敵"}'))
    assert worth(usable(WORDS, state, state.fighters[0], Trigger.TURN)[0].at) == 2


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('effects=[{do="ダメージ"}]', r"effects\[1\].*needs a trigger"),
        ('on="手番", effects=[{do="ダメージ", amount="X"}]', r"tricks\[1\]\.effects\[1\]\.amount"),
        ('on="手番", when="1D6 > 3"', r"when.*Dice"),
        ('effects=[{do="修正", stat="防御", amount="1D6"}]', "Dice"),
        ('on="負傷時", effects=[{do="ダメージ", to="自分"}]', "for ever"),
        ('on="手番", effects=[{do="ダメジ"}]', "ダメージ"),
    ],
)
def test_a_wrong_definition_is_refused_with_its_place_and_cause(written, cause):
    with pytest.raises(GyojiError, match=cause):
        tricks(f'{{name="技", {written}}}')


def test_a_definition_describes_itself():
    (trick,) = tricks(
        '{name="技", uses=2, effects=[{do="修正", stat="防御", amount=-1, when="生命力<=3"}]}'
    )
    said = CORE.say(trick.describe(), "ja")
    assert said == "2回まで。自分の生命力が3以下なら、自分のstat.guardに-1。"


def test_ones_own_modifiers_hold_while_one_is_out():
    state = brawl(tricks('{name="鎧", effects=[{do="修正", stat="防御", amount=2}]}'))
    state.fighters[0].out = True
    assert guards(state) == [3, 1, 1, 1]


def test_a_record_is_kept_for_each_text(script):
    record = '{do="記録", name="回数", about="[「火」, 「水」]"}'
    state = brawl(on_turn(record, header='when="記録(「回数」, 「火」) < 1",'))
    with script() as ref:
        use_first(ref, state)
    assert [(count.about, count.value) for count in state.fighters[0].counts] == [
        ("火", 1),
        ("水", 1),
    ]
    assert not usable(WORDS, state, state.fighters[0], Trigger.TURN)


def test_only_the_holders_given_are_looked_at(script):
    aura = '{do="修正", stat="防御", to="味方"}'
    state = brawl(tricks(f'{{name="旗", effects=[{aura}, {{do="記録", name="回", on="手番"}}]}}'))
    first, ally, *_ = state.fighters
    for among, count in (([], 0), ([first], 1)):
        with script() as ref:
            set_off(ref, WORDS, state, Trigger.TURN, among=among)
        assert len([*in_force(WORDS, state, ally, Stat.GUARD, among=among)]) == count
        assert len(first.counts) == count


@pytest.mark.parametrize(
    ("formula", "value"),
    [("最大(n, 2) * 3", 12), ("もし(n > 9, 1, 0)", 0), ("n + 生命力", None), ("n + 1D6", None)],
)
def test_only_a_formula_of_its_own_numbers_has_a_fixed_value(formula, value):
    assert fixed_value(WORDS, formula, ("n", 4)) == value
