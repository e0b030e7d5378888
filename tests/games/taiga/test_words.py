"""Each value, verb and timing of the ability language, at its edges."""

import pytest
from msgspec.structs import replace

from gyoji import GyojiError
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.worth import worth
from gyoji.engine.effects import Effect
from gyoji.engine.reading import conform
from gyoji.games.taiga.abilities.worth import FELLING, TURN, loss, menace
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.shelf import art_modes
from gyoji.games.taiga.model.state import Trap
from gyoji.games.taiga.model.terms import Role, Stat, Status
from gyoji.games.taiga.model.verbs import WORDS
from gyoji.games.taiga.rules.actions import Do, Perform
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.rules.reactions import Reaction
from gyoji.games.taiga.rules.situations import Blow
from gyoji.games.taiga.rules.values import meeting
from gyoji.text.message import Msg
from tests.games.taiga.arena import (
    BY_FOUR,
    LOSES,
    TIED,
    act,
    arena,
    control,
    end_round,
    foe,
    hero,
    opening,
    orders,
    steps,
    strike,
    total,
    use,
)


def skill(*effects, on="行動", **header):
    return {"name": "技", "on": on, "effects": list(effects)} | header


def modify(stat, amount, **more):
    return {"do": "修正", "stat": stat, "amount": amount} | more


def recording(expression, **more):
    return {"do": "記録", "name": "値", "amount": expression} | more


def read(who):
    return [count.value for count in who.counts if count.name == "値"]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("数(敵)", 2),
        ("数(射程内の敵)", 1),
        ("数(戦域外も含む敵)", 3),
        ("数(味方)", 1),
        ("数(仲間)", 2),
        ("数(全員)", 4),
        ("数(自分以外)", 3),
        ("数(負傷者)", 1),
        ("合計(味方.列)", 6),
        ("合計(敵.距離)", 1 + 3),
        ("強さ(毒) * 10 + 強さ(応援)", 30),
        ("目標数 + 達成値 + 達成値の差 + ダメージ + 防具の値 + 盾かざしの値", 0),
        ("もし(ファンブル または 必中 または 魔法扱い または 落下 または 飛べる, 1, 2)", 2),
    ],
)
def test_what_a_word_reads_outside_any_roll(expression, value):
    enemies = foe(), foe(row=1), foe(row=0), foe(row=2, hidden=True)
    state, a, _, downed, *_ = arena(hero(), hero(row=6), hero(), *enemies)
    a.effects[Status.POISON], downed.hp = Effect(amount=3), 0
    assert Scope(WORDS, state, a).number(expression) == value


@pytest.mark.parametrize(
    ("expression", "value"),
    [("達成値", 9 + 5), ("達成値の差", 14 - 8), ("目標数", 1), ("目標.HP", 50)],
)
def test_what_a_word_reads_after_a_skills_check(expression, value):
    art = skill(recording(expression), aim="敵", check="武勇", difficulty=8)
    state, a, b = arena(hero("技"), foe(), skills=[art])
    use(state, a, "技", b, [4, 5])
    assert read(a) == [value]


@pytest.mark.parametrize(
    ("on", "expression", "value"),
    [
        ("命中時", "達成値", 14),  # the defence is the roll in hand, but one's own comes first
        ("命中時", "達成値の差", 4),
        ("ダメージを与えた後", "ダメージ", 4),
        ("攻撃後", "もし(攻撃の能力値 = 武勇 かつ 使う能力値 = 武勇, 目標数, 9)", 1),
    ],
)
def test_what_a_word_reads_in_an_attack(on, expression, value):
    state, a, b = arena(hero("技"), foe(), skills=[skill(recording(expression), on=on)])
    strike(state, a, b, BY_FOUR)
    assert read(a) == [value]


@pytest.mark.parametrize(("hp", "wounded"), [(50, []), (46, [4])])
def test_taking_damage_sets_a_skill_off(hp, wounded):
    art = skill(recording("ダメージ"), on="ダメージを受けた後")
    state, a, b = arena(hero(), foe("技"), skills=[art])
    strike(state, a, b, BY_FOUR if wounded else TIED)
    assert (b.hp, read(b)) == (hp, wounded)


def test_the_start_of_a_fight_comes_once_and_that_of_a_delayed_turn_too():
    arts = [
        skill(recording(1), on="戦闘開始時"),
        skill(recording(10), on="手番開始時", name="構え"),
    ]
    state, a, _ = opening(hero("技,構え"), foe(), skills=arts)
    steps(state, 2, [20, 1])
    steps(state, turn=["遅延"])
    assert read(a) == [11]
    steps(state, 2, turn=["手番終了", "手番終了"])
    assert read(a) == [11]
    steps(state, 2)
    assert (state.round, read(a)) == (2, [11])


@pytest.mark.parametrize(
    ("at", "amount", "row"),
    [(3, 1, 2), (3, 0, 3), (2, -1, 3), (1, -5, 3), (5, 1, 6), (5, 2, 6), (6, -1, 5), (0, -1, 0)],
)
def test_a_push_goes_away_and_a_pull_stops_before_an_enemy(at, amount, row):
    art = skill({"do": "押し出す", "amount": amount}, aim="戦域外も含む敵")
    state, a, b = arena(hero("技"), foe(row=at), skills=[art])
    ref = use(state, a, "技", b)
    assert (b.row, len(ref.told("moved"))) == (row, int(row != at))


def test_pushing_oneself_goes_away_from_the_target_and_a_mount_takes_its_rider():
    arts = [skill({"do": "押し出す"}, {"do": "押し出す", "to": "自分"}, aim="敵")]
    state, a, rider, pet = arena(hero("技"), foe("ペット", riding=True), skills=arts)
    use(state, a, "技", pet)
    assert (a.row, rider.row, pet.row) == (5, 2, 2)


def test_a_verb_with_no_number_does_one_point_or_lasts_until_it_is_ended():
    verbs = [{"do": each} for each in ("回復", "ダメージ", "資産", "呼び出す")]
    art = skill(*verbs, {"do": "状態", "status": "毒"}, aim="敵")
    state, a, b = arena(hero("技"), foe(), skills=[art])
    a.hp = 1
    use(state, a, "技", b)
    summon = state.fighters[-1]
    assert (a.hp, b.hp, a.wealth, b.effects) == (2, 49, 1000, {Status.POISON: Effect()})
    assert (summon.role, summon.hp, summon.stats[Stat.SPIRIT]) == (Role.SUMMON, 1, 1)
    assert summon.effects == {}


@pytest.mark.parametrize(
    ("given", "amount", "stat", "hp"), [(-200, -99, 0, 1), (2000, 999, 99, 999)]
)
def test_a_verbs_numbers_stay_within_the_limits(given, amount, stat, hp):
    poison = {"do": "状態", "status": "毒", "amount": given, "rounds": -1}
    helper = {"do": "呼び出す", "amount": given, "hp": given, "rounds": -1}
    art = skill(poison, helper, {"do": "資産", "amount": -5}, aim="敵")
    state, a, b = arena(hero("技"), foe(), skills=[art])
    use(state, a, "技", b)
    summon = state.fighters[-1]
    assert (b.effects[Status.POISON], a.wealth) == (Effect(amount=amount), 0)
    assert (summon.stats[Stat.VALOUR], summon.hp, summon.effects) == (stat, hp, {})


def test_a_cure_is_told_only_if_it_ends_something():
    state, a, _ = arena(hero("技,技"), foe(), skills=[skill({"do": "解除", "status": "毒"})])
    assert not use(state, a, "技").told("ended")
    a.effects[Status.POISON] = Effect()
    assert (len(use(state, a, "技").told("ended")), a.effects) == (1, {})


def test_a_rolled_healing_is_told_with_its_total():
    state, a, _ = arena(hero("治癒魔法"), foe())
    a.hp = 10
    assert total(use(state, a, "治癒魔法", a, [3, 4]), "healing") == 7 + 5


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (modify("達成値", 3), 1),
        (modify("防御", 4), 0),
        (modify("達成値", -3, to="相手"), 1),
        (modify("達成値", 2, to="相手", how="倍"), 4),
        (modify("達成値", 13, how="固定"), 1),
        (modify("被ダメージ", -1), 3),
    ],
)
def test_a_reaction_changes_a_total_that_has_been_rolled(change, lost):
    state, a, b = arena(hero(), foe("技"), skills=[skill(change, on="防御判定後")])
    strike(state, a, b, BY_FOUR, react=[Reaction("技", b.id)])
    assert b.hp == 50 - lost


@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        ([modify("武勇", 8, how="固定"), modify("武勇", 1), modify("武勇", 2, how="倍")], 4 + 13),
        ([modify("攻撃", 9, how="固定"), modify("攻撃", 2, how="倍"), modify("攻撃", 7)], 4 + 13),
        ([modify("達成値", 2, how="倍"), modify("達成値", 1)], 4 + 7),
        ([modify("達成値", 6, how="固定"), modify("達成値", 9)], 4 + 1),
        (
            [
                modify("ダメージ", 3, how="倍"),
                modify("ダメージ", 1),
                modify("ダメージ", 2, how="固定"),
            ],
            9,
        ),
        ([modify("追加ダメージ", 2), modify("ダメージ", -9)], 2),
    ],
)
def test_modifiers_apply_in_their_stages_however_they_are_written(changes, lost):
    state, a, b = arena(hero("技"), foe(), skills=[skill(*changes, on="攻撃時")])
    strike(state, a, b, BY_FOUR, boosts=["技"])
    assert b.hp == 50 - lost


@pytest.mark.parametrize(("how", "amount", "lost"), [("加算", 3, 7), ("倍", 3, 12), ("固定", 3, 3)])
def test_damage_taken_can_be_changed(how, amount, lost):
    art = skill(modify("被ダメージ", amount, how=how), on="常時")
    state, a, b = arena(hero(), foe("技"), skills=[art])
    strike(state, a, b, BY_FOUR)
    assert b.hp == 50 - lost


@pytest.mark.parametrize(("lasts", "rounds"), [(None, 1), ("2ターン", 2), ("3ターン", 3)])
def test_an_actions_modifier_lasts_its_rounds(lasts, rounds):
    art = skill(modify("防御", 2) | ({"lasts": lasts} if lasts else {}))
    state, a, b = arena(hero("技"), foe(), skills=[art])
    use(state, a, "技")
    defences = []
    for _ in range(4):
        defences.append(total(strike(state, b, a, TIED), "defended"))
        end_round(state)
    assert defences == [14] * rounds + [12] * (4 - rounds)


def test_an_aura_that_comes_in_mid_fight_works_at_once():
    aura = skill(modify("防御", 2, to="味方"), on="常時")
    state, a, b, _ = arena(hero(), foe(), foe())
    assert total(strike(state, a, b, TIED), "defended") == 12
    GAME.story.refit(
        state, state.fighters[2], conform(foe(arts=[aura], name="W3", gear=[]), GAME.sheet)
    )
    state.drop_caches()  # as the engine does
    assert total(strike(state, a, b, TIED), "defended") == 14
    state.fighters[2].hidden = True
    assert total(strike(state, a, b, TIED), "defended") == 12


def test_an_item_that_is_defined_in_mid_fight_works_at_once():
    state, a, _ = arena(hero(), foe(row=2))
    assert Strike("f2") not in orders(state, a)
    ring = 'name = "指輪"\nkind = "装飾品"\neffects = [{ do = "修正", stat = "射程" }]'
    control(state, "define_item", definition=ring)
    control(state, "give_item", who=a.id, item="指輪")
    assert Strike("f2") in orders(state, a)


def test_initiative_can_be_changed_and_stays_within_its_limits():
    def art(amount):
        return {"arts": [skill(modify("イニシアチブ", amount), on="常時")]}

    state, *sheets = opening(hero(**art(3)), hero(**art(-99)), foe(**art(99999)))
    ref = steps(state, 2, [10, 10, 10])
    assert [who.initiative for who in sheets] == [18, 1, 9999]
    assert (len(ref.told("initiative_is")), ref.told("initiative")) == (3, [])


def test_moving_sets_a_skill_off_and_a_skill_can_cost_moves():
    arts = [skill(recording("列"), on="移動後"), skill(name="溜め", on="手番中", moves=2)]
    state, a, _ = arena(hero("技,溜め"), foe(), skills=arts)
    assert Do("溜め", a.id) in orders(state, a)
    act(state, a, Move(5))
    assert (read(a), Do("溜め", a.id) in orders(state, a)) == ([5], False)


@pytest.mark.parametrize(
    "effect", [modify("追加ダメージ", 2, how="倍"), {"do": "呼び出す", "role": "人物"}]
)
def test_an_effect_that_can_mean_nothing_is_refused(effect):
    with pytest.raises(GyojiError):
        conform(skill(effect), Art)


def test_a_trap_that_is_an_illusion_is_gone_once_seen_through():
    state, a, _ = arena(hero(), foe(row=1))
    state.traps.append(Trap("f2", "foes", 3, 5, illusory=True))
    act(state, a, Move(3), LOSES)
    assert (a.hp, state.traps) == (50, [])


# What each verb is worth to a bot, in HP.


def worth_of(effect, *, hp=50, on_foe=False, has=None, clash=False):
    """The worth of an effect that a warrior has on themselves, or on an enemy."""
    state, a, b = arena(hero(), foe())
    who = b if on_foe else a
    who.hp, who.effects = hp, has or {}
    (mode,) = art_modes(conform(skill(effect | {"to": "目標"}, aim="全員"), Art))
    hit = meeting(a, Stat.VALOUR, Blow(subject=b, stat=Stat.VALOUR, total=20))
    hit.total = 14
    return worth(Scope(WORDS, state, a, hit if clash else None, mode, targets=[who]))


MENACE = (5 + 3) / 10  # of a warrior whose best stat is 5, with no skill


def test_damage_beyond_hp_is_wasted_and_the_skilled_matter_more():
    assert [loss(n, 5) for n in (-1, 4, 5, 9)] == [0, 4, 5 + FELLING, 5 + FELLING]
    assert (FELLING, TURN) == (6, 3)
    assert menace(arena(hero("回避,不屈", spirit=9))[1]) == pytest.approx((9 + 2 + 3) / 10)


def status(name, **more):
    return {"do": "状態", "status": name} | more


@pytest.mark.parametrize(
    ("effect", "setting", "expected"),
    [
        ({"do": "回復", "amount": 5}, {"hp": 10}, 5 * 0.8),
        ({"do": "回復", "amount": 99}, {"hp": 40}, 10 * 0.2),
        ({"do": "回復", "amount": 5}, {"hp": 1}, 5 * 0.98),
        ({"do": "回復", "amount": 5}, {"hp": 0}, 5 + FELLING),
        ({"do": "回復", "amount": 5}, {"hp": -4}, 1 + FELLING),
        ({"do": "回復", "amount": 5}, {"hp": -5}, 0),
        ({"do": "ダメージ", "amount": 5}, {"on_foe": True}, 5 * MENACE),
        (status("スタン"), {"on_foe": True}, TURN * MENACE),
        (status("スタン"), {"on_foe": True, "has": {Status.STUNNED: Effect()}}, 0),
        (status("毒", amount=2), {"on_foe": True}, 2 * 3),
        (status("毒", amount=2, rounds=2), {"on_foe": True}, 2 * 2),
        (status("毒", amount=2, rounds=9), {"on_foe": True}, 2 * 3),
        (status("応援"), {}, 2 * 0.5 * MENACE),
        (status("攻撃+", amount=4, rounds=2), {}, 4 * 0.5 * 2 * MENACE),
        (status("攻撃+", amount=4, rounds=9), {}, 4 * 0.5 * 3 * MENACE),
        ({"do": "解除", "status": "毒"}, {"has": {Status.POISON: Effect(amount=2)}}, 2 * 3),
        ({"do": "解除", "status": "毒"}, {}, 0),
        ({"do": "呼び出す", "hp": 9}, {}, 9),
        ({"do": "呼び出す", "hp": 9, "role": "結界"}, {}, 4.5),
        ({"do": "押し出す", "amount": -2}, {"on_foe": True}, 2),
        ({"do": "攻撃"}, {}, TURN),
        ({"do": "無効"}, {"clash": True}, 6),
        ({"do": "無効"}, {}, 0),
        ({"do": "反射"}, {"clash": True}, 6 + 6),
        ({"do": "反射"}, {}, 0),
        ({"do": "肩代わり"}, {}, 0),
        ({"do": "特殊", "procedure": "手番を2つ得る"}, {}, 2 * TURN),
        ({"do": "特殊", "procedure": "変身する"}, {}, TURN),
        ({"do": "特殊", "procedure": "罠に耐える"}, {"clash": True}, 6),
        ({"do": "特殊", "procedure": "隠れる"}, {}, 0),
        ({"do": "資産"}, {}, 0),
        (modify("被ダメージ", -4), {}, 2),
        (modify("イニシアチブ", 20), {}, 1),
        (modify("射程", 5), {}, 1),
        (modify("値引き", 5), {}, 0),
    ],
)
def test_the_worth_of_each_verb(effect, setting, expected):
    assert worth_of(effect, **setting) == pytest.approx(expected)


@pytest.mark.parametrize(("theirs", "mine", "expected"), [(10, 30, 0.2), (6, 7, FELLING + 0.01)])
def test_covering_is_worth_a_fall_and_otherwise_goes_to_the_healthier(theirs, mine, expected):
    state, a, ally, b = arena(hero(hp=mine), hero(hp=theirs), foe())
    hit = meeting(ally, Stat.VALOUR, Blow(subject=b, stat=Stat.VALOUR, total=6))
    (mode,) = art_modes(conform(skill({"do": "肩代わり"}, on="防御判定後"), Art))
    assert worth(Scope(WORDS, state, a, hit, mode)) == pytest.approx(expected)


@pytest.mark.parametrize(("how", "lost", "shown"), [("倍", 0, 1), ("固定", 0, 1), ("加算", 4, 0)])
def test_a_modifier_of_nothing_counts_unless_it_adds(how, lost, shown):
    state, a, b = arena(
        hero("技"), foe(), skills=[skill(modify("ダメージ", 0, how=how), on="常時")]
    )
    (hit,) = strike(state, a, b, BY_FOUR).told("hit")
    assert (50 - b.hp, GAME.catalogue.say(Msg("hit", **hit), "ja").count("技")) == (lost, shown)


def modes(*effects, **header):
    """Each mode's timing, and when its effects happen."""
    found = art_modes(conform(skill(*effects, **header), Art))
    return [(mode.on, [effect.on for effect in mode.effects]) for mode in found]


def test_what_a_chosen_skill_does_by_itself_is_a_mode_apart():
    on_a_hit, late = recording(1, on="命中時"), recording(1, on="ターン終了時")
    attack = {"do": "攻撃"}
    assert modes(on_a_hit) == [("行動", []), (None, ["命中時"])]
    assert modes(attack, on_a_hit, late) == [("行動", [None, "命中時"]), (None, ["ターン終了時"])]
    assert modes(on_a_hit, late, on="攻撃時") == [("攻撃時", ["命中時"]), (None, ["ターン終了時"])]
    assert modes(on_a_hit, late, on="移動後") == [("移動後", ["命中時", "ターン終了時"])]
    assert modes(recording(1, on="行動"), also=["即時"]) == [("行動", ["行動"]), ("即時", [None])]


def test_a_modifier_holds_for_its_roll_unless_it_rolls_or_waits_for_a_choice():
    plain, named = modify("攻撃", "武勇"), {"do": "決める", "name": "力", "value": "2"}
    assert modes(plain, modify("攻撃", "1D6"), on="攻撃時") == [("攻撃時", ["常時", None])]
    assert modes(named, plain, on="攻撃時") == [("攻撃時", [None, None])]
    assert modes(plain, {"do": "攻撃"}) == [("行動", ["常時", None])]


@pytest.mark.parametrize(
    ("effect", "on", "reaches"),
    [
        (modify("防御", 1), "常時", False),
        (modify("防御", 1, to="味方"), "常時", True),
        (modify("防御", 1, to="味方"), "行動", False),
        (modify("防御", 1, to="味方", bearer="自分", lasts="戦闘"), "行動", True),
        (recording(1, to="味方"), "移動後", False),
        (recording(1, whose="敵"), "移動後", True),
        ({"do": "回復", "on": "移動後", "whose": "敵", "lasts": "戦闘"}, "行動", True),
        ({"do": "回復", "on": "移動後", "lasts": "戦闘"}, "行動", False),
    ],
)
def test_a_match_knows_whether_any_skill_can_work_on_another(effect, on, reaches):
    state, _ = arena(hero(), skills=[skill(effect, on=on)])
    assert state.repertoire.reaches_others is reaches


def test_a_mark_works_though_its_skill_has_been_taken_off_the_sheet():
    mend = skill({"do": "回復", "on": "ターン終了時", "lasts": "戦闘"})
    state, a, _ = arena(hero(arts=[mend]), foe())
    act(state, a, Perform("技", a.id))
    GAME.story.refit(state, a, replace(a.sheet, arts=()))
    a.hp = 1
    end_round(state)
    assert a.hp == 2


def test_a_status_that_reads_its_strength_is_weighed_afresh():
    has = {Status.ATTACK_PLUS: Effect(amount=2)}
    cure = {"do": "解除", "status": "攻撃+"}
    small, has[Status.ATTACK_PLUS].amount = worth_of(cure, has=has), 6
    assert worth_of(cure, has=has) == pytest.approx(3 * small)
