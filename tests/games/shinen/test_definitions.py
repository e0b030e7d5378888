"""What a definition may be, how it meets the rules, and how it looks on a button."""

from copy import deepcopy
from fractions import Fraction

import pytest

from gyoji import GyojiError
from gyoji.engine.abilities.definition import Mark
from gyoji.engine.questions import wire
from gyoji.engine.reading import conform
from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.deck import deck_of
from gyoji.games.shinen.model.definitions import Card, Fate, Spell, Weapon
from gyoji.games.shinen.model.effects import Modify
from gyoji.games.shinen.model.known import known
from gyoji.games.shinen.model.setup import grown, refit
from gyoji.games.shinen.model.sheet import Library
from gyoji.games.shinen.model.state import CardCall, CheckCall, SpellCall
from gyoji.games.shinen.model.terms import Aim, CardUse, Deed, Duration, Stat
from gyoji.games.shinen.rules.actions import Actions, Attack, OtherAttack
from gyoji.games.shinen.rules.attacks import DODGE, aim_blow, attack
from gyoji.games.shinen.rules.blows import Blow, land
from gyoji.games.shinen.rules.flow import busy, step
from gyoji.games.shinen.rules.magic import Cast, cast_at_once, casts, suffer_backlash
from gyoji.games.shinen.rules.powers import modified
from gyoji.games.shinen.rules.rounds import fight_on, start_fight
from gyoji.games.shinen.rules.scenes import close_the_story, see_in_and_out
from tests.games.looking import button_odds
from tests.games.shinen.table import (
    DREAM_DEMON,
    HIT,
    MOON,
    ONE,
    TWO,
    WAR_MAIDEN,
    live,
    script,
    sheet,
)
from tests.games.shinen.test_own_rules import duel, scenario

cases = pytest.mark.parametrize
say = GAME.catalogue.say
SIGN = 'constellation = "指輪"'


def fight(*written, **parts):
    state, a, b = duel(*written, **parts)
    state.story.stage = "fight"
    return state, a, b


def trait(effects):
    return f', traits = [{{name = "癖", effects = [{effects}]}}]'


def adds(stat, amount):
    return f'{{do = "修正", stat = "{stat}", amount = {amount}}}'


@cases(
    ("top", "first", "cause"),
    [
        ("", trait('{do = "引く", on = "使用時"}'), "effects[1]"),
        ("", f', traits = [{{name = "癖", uses = 1, effects = [{adds("判定", 1)}]}}]', "uses"),
        ("", ", other_weapons = [{effect = 1}]", "other_weapons"),
        ("", ', weapon = "短剣", other_weapons = ["短剣"]', "短剣"),
        ("", ', skills = [{name = "回避"}]', "回避"),
        ("", ', traits = ["癖"]', "fighters[1]"),
        ('weapons = [{name = "棒"}, {name = "棒"}]', "", "棒"),
        ('formulas = {action_value = "生命力"}', "", "action_value"),
    ],
)
def test_a_refusal_names_its_place(top, first, cause):
    with pytest.raises(GyojiError) as refusal:
        scenario(top, first)
    assert cause in say(refusal.value.message, "en")


@cases(("formula", "values"), [("0 - 1", (1, 1, 0)), ("体格 * 999", (999, 999, 30))])
def test_a_derived_value_stays_within_its_range(formula, values):
    formulas = ", ".join(f'{n} = "{formula}"' for n in ("max_life", "max_mind", "action_value"))
    _, a, _ = duel(f"formulas = {{{formulas}}}")
    assert (a.life, a.mind, a.sheet.action_value) == values


@cases(
    ("written", "aim"),
    [
        ({}, Aim.NOBODY),
        ({"effect": 1}, Aim.FOE),
        ({"effect": 1, "aim": "味方"}, Aim.ALLY),
        ({"effects": [{"do": "捨てる"}]}, Aim.FOE),
        ({"effects": [{"do": "捨てる", "to": "敵"}]}, Aim.NOBODY),
        ({"effects": [{"do": "引く"}]}, Aim.NOBODY),
        ({"effects": [{"do": "引く", "to": "目標"}]}, Aim.ANYONE),
    ],
)
def test_a_spells_aim_follows_from_its_effects(written, aim):
    assert conform({"name": "術", "constellation": "指輪", **written}, Spell).aimed_at is aim


@cases(("aim", "victims"), [("なし", [""]), ("味方", ["f1"]), ("誰でも", ["f1", "f2"])])
def test_a_spell_is_offered_at_those_whom_it_can_be_aimed_at(aim, victims):
    state, a, _ = duel("", f', spells = [{{name = "術", {SIGN}, aim = "{aim}"}}]')
    assert [cast.victim for cast in casts(state, a)] == victims


@cases(("limit", "before", "after"), [("uses = 1", 1, 0), ('when = "手札 > 0"', 0, 0)])
def test_a_spell_with_a_limit_or_a_condition_is_barred(limit, before, after):
    state, a, _ = duel("", f', spells = [{{name = "術", {SIGN}, backlash = 0, {limit}}}]')
    assert len(casts(state, a)) == before
    with script(HIT) as ref:
        state.calls = [SpellCall(a.id, 0, backlash=0), SpellCall(a.id, 0)]  # the GM's is not barred
        step(ref, state)
        step(ref, state)
    assert (len(casts(state, a)), len(ref.told("magic.barred"))) == (after, 1)


def test_by_hand_a_spell_rolls_nothing_and_has_no_odds():
    state, a, b = fight("options = {by_hand = true}", ', spells = ["熾火の矢"]')
    with script() as ref:
        assert cast_at_once(ref, state, a, Cast(0, b.id)) == (False, 0)
        assert attack(ref, state, a, b) == (False, 0)
        state.calls = [SpellCall(a.id)]
        step(ref, state)
        fight_on(ref, state)
        ritual, turn = (question for _, question in ref.asked[2:])
        assert ritual.trial(ref, state, Cast(0, b.id)) is None
        assert turn.trial(ref, state, (Attack(b.id),)) is None


@cases(
    ("spell", "seen", "damage"),
    [(0, None, 6), (0, [], 0), (0, ["armour"], 6), (1, None, 4), (1, ["armour"], 0)],
)
def test_a_spells_odds_leave_out_damage_that_a_closed_sheet_could_change(spell, seen, damage):
    wounds = 'effects = [{do = "直接ダメージ", amount = 4}]'
    spells = f'{{name = "火", {SIGN}, effect = 1}}, {{name = "呪", {SIGN}, {wounds}}}'
    state, a, b = fight("", f", spells = [{spells}]")
    if seen is not None:
        state.story.closed[b.id] = seen
    state.calls, cast = [SpellCall(a.id)], Cast(spell, b.id)
    with script([1, *HIT, *[6] * (not spell)] * 2) as ref:
        step(ref, state)
        fight_on(ref, state)
        (_, ritual), (_, turn) = ref.asked
        assert ritual.trial(ref, state, None) is None
        assert ritual.trial(ref, deepcopy(state), cast) == (True, damage)
        assert turn.trial(ref, state, (cast,)) == (True, damage)


def test_a_closed_sheet_shows_the_spell_in_hand_and_a_weapon_or_trait_once_used():
    gear = ', spells = ["熾火の矢", "石の肌"], other_weapons = ["長槍", "短剣"]'
    state, a, b = duel("", gear + trait(adds("判定", 1)))
    state.story.closed[a.id], a.casting, a.progress = ["石の肌"], 1, 1
    with script([1, 1]) as ref:
        attack(ref, state, a, b, place=1)
    seen = known(state, b.seat).fighters[0]
    assert seen.sheet.all_spells[seen.casting].name == "石の肌"
    assert [each.name for each in (*seen.sheet.other_weapons, *seen.sheet.traits)] == ["長槍", "癖"]
    assert (seen.weapon_hardness, seen.shield_hardness, seen.layers) == (0, 0, [0])


@cases(
    ("effect", "number", "told"),
    [
        ("amount = 2", 7, "【癖】甲の判定 +2"),
        ("amount = 0", 5, None),
        ('amount = 2, how = "倍"', 10, "【癖】甲の判定 ×2"),
        ('amount = 0, how = "固定"', 0, "【癖】甲の判定は0になる"),
    ],
)
def test_a_modifier_is_told_unless_it_adds_nothing(effect, number, told):
    state, a, _ = duel("", trait(f'{{do = "修正", stat = "判定", {effect}}}'))
    with script() as ref:
        assert modified(ref, state, a, Stat.CHECK, 5) == number
    assert [say(event, "ja") for event in ref.events] == ([told] if told else [])


def test_a_mark_modifies_its_bearer_and_the_fallen_modify_nobody():
    state, a, b = duel(second=trait('{do = "修正", stat = "判定", to = "敵", amount = -2}'))
    a.marks = [Mark("祝福", Modify(stat=Stat.CHECK, amount=5, lasts=Duration.ROUND))]
    assert modified(None, state, a, Stat.CHECK, 0) == 3
    b.out = True
    assert modified(None, state, a, Stat.CHECK, 0) == 5


@cases(("amount", "points", "count", "free"), [(-99, 0, 0, 0), (99, 15, 30, 99)])
def test_a_modified_number_stays_within_its_range(amount, points, count, free):
    stats = ("効果値", "貫通", "行動値", "フリーアクション")
    state, a, b = duel("", trait(", ".join(adds(stat, amount) for stat in stats)))
    aim_blow(None, state, blow := Blow(a, b, 0), a.sheet.weapon)
    assert (blow.effect, blow.pierces, a.acts_at, a.free) == (points, points, count, free)


@cases(
    ("top", "absorption", "damage"),
    [
        ("", -9, 8),
        ("", 1, 8 - 3),
        ("options = {absorb_per_hit = true}", -9, 8),
        ("options = {absorb_per_hit = true}", 1, 8 - 3),
        ('formulas = {life_damage = "1D10 - 吸収値"}', -9, 8),
        ('formulas = {life_damage = "1D10 - 吸収値"}', 9, 0),
    ],
)
def test_modified_absorption_never_adds_to_the_damage(top, absorption, damage):
    state, a, b = duel(top, second=", armour = [2]" + trait(adds("吸収値", absorption)))
    with script([8]) as ref:
        assert land(ref, state, Blow(a, b, 1)) == damage


@cases(("effect", "extra", "damage"), [(0, 0, 0), (1, 0, 0), (3, 0, 1), (3, -2, 0)])
def test_a_blow_deals_no_less_than_nothing(effect, extra, damage):
    state, a, b = duel('formulas = {mind_damage = "絶対値(効果値 - 1) * 2 - 3"}')
    with script() as ref:
        assert land(ref, state, Blow(a, b, effect, mental=True, extra=extra)) == damage


@cases(("top", "lost"), [("", 4), ('formulas = {backlash_damage = "1D10 - 5 - 防護"}', 0)])
def test_neither_a_ward_nor_backlash_goes_below_nothing(top, lost):
    state, a, _ = duel(top, trait(adds("防護", -3)))
    with script([4]) as ref:
        suffer_backlash(ref, state, a, 1, None)
    assert a.mind == 20 - lost


@cases(("hand", "life"), [([], 30), ([ONE], 29)])
def test_a_weapons_effects_need_its_condition_and_an_attack_of_its_own(hand, life):
    effects = 'when = "手札 > 0", on = "命中時", effects = [{do = "直接ダメージ"}]'
    state, a, b = duel("", f', weapon = {{name = "棒", effect = 0, {effects}}}')
    a.hand = hand
    with script(HIT) as ref:
        attack(ref, state, a, b)
        land(ref, state, Blow(a, b, 0, weapon=a.sheet.weapon, is_attack=False))
    assert b.life == life


def test_a_check_knows_the_other_party_to_its_attack():
    sees_a_foe = trait('{do = "修正", stat = "判定", when = "相手.名前 != 自分.名前"}')
    state, a, b = duel("", sees_a_foe, sees_a_foe)
    b.free = 1
    with script(HIT * 2, defend=[DODGE]) as ref:
        attack(ref, state, a, b)
    assert [each["total"] for each in ref.told("check.rolled")] == ["14", "14"]


@cases(
    ("formula", "dice", "shown"),
    [
        ("３ｄ６", [3, 1, 4], "8[3,1,4]"),
        ("3D6KH2", [3, 1, 4], "7[3,1,4]"),
        ("1D6 * 2", [4], "出目8"),
    ],
)
def test_a_check_shows_the_tables_dice_and_what_they_come_to(formula, dice, shown):
    state, a, _ = duel(f'formulas = {{dice = "{formula}"}}')
    state.calls = [CheckCall(a.id, "意志", 13)]
    with script(dice) as ref:
        step(ref, state)
    assert f"{shown}+5" in say(ref.events[-2], "ja")
    assert bool(ref.told("check.success")) == ("8" in shown)


def test_only_those_still_standing_roll_for_initiative():
    state, a, b = duel('formulas = {initiative = "1D6"}', second='}, {name = "丙"')[:3]
    state.fighters[2].out = True
    with script([2, 6]) as ref:
        start_fight(ref, state)
    assert (a.acts_at, b.acts_at) == (2, 6)


def test_the_odds_of_pierced_and_absorbed_dice_add_up():
    state, a, _ = fight("", ', weapon = {name = "棒", effect = 3}', ", armour = [3]")
    a.hand, a.modifier = [WAR_MAIDEN, DREAM_DEMON], -2  # no total makes a ＋１０命中
    odds = button_odds(live(state), "p1", wire(Attack("f2", card=WAR_MAIDEN)))
    mean = Fraction(11, 2) * 2 + Fraction(14, 5)
    assert sum(p * outcome.damage for outcome, p in odds.items()) == Fraction(33, 36) * mean


@cases(
    ("top", "attack", "text", "hint"),
    [
        ("", Attack("f2"), "攻撃 → 乙", "hint.normal"),
        ("", Attack("f2", True), "精神攻撃 → 乙", "hint.mental"),
        ("", OtherAttack("f2"), "攻撃 → 乙（長槍）", "hint.attack"),
        ('formulas = {mind_damage = "1"}', Attack("f2"), "攻撃 → 乙", "hint.attack"),
        ("options = {by_hand = true}", Attack("f2"), "攻撃 → 乙", "hint.attack"),
        ("", Attack("f2", card=WAR_MAIDEN), "攻撃 → 乙 ＋ 白銀の戦姫", "card.effect.93"),
    ],
)
def test_an_attacks_hint_gives_the_pages_damage_only_where_that_holds(top, attack, text, hint):
    state, a, _ = duel(top, ', other_weapons = ["長槍"]')
    label = Actions(state, a, 1).label(attack)
    assert (say(label.text, "ja"), label.hint.key) == (text, hint)


@cases(("cost", "text"), [(1, "deed.end"), (2, "choice.withdraw")])
def test_ending_an_interrupt_is_withdrawing_it(cost, text):
    state, a, _ = duel()
    assert Actions(state, a, cost).label(Deed.END).text.key == text


def test_a_definition_is_headed_by_its_numbers():
    spells = [conform({"name": "火", "constellation": "指輪", "effect": n}, Spell) for n in (0, 3)]
    assert ["効果値" in say(spell.heading(), "ja") for spell in spells] == [False, True]
    assert say(Weapon("槍", pierces=1).heading(), "ja") == "攻撃で判定・効果値2・貫通1・硬度25"


def test_a_tables_card_changes_only_what_it_gives():
    drawing = conform({"number": 3, "use": "追加アクション", "on": "使用時"}, Card)
    deck = deck_of((Card(number=2, text="覚え書き"), drawing, Card(number=MOON, name="十六夜")))
    assert (deck.faces[2].note, deck.faces[3].note) == ("覚え書き", drawing.describe())
    assert (deck.names[MOON], deck.number[MOON], deck.number[0]) == ("十六夜", 10, 0)
    assert (deck.cards[MOON].use, 3 in deck.actions, 2 in deck.cards) == (CardUse.ACTION, 1, 0)


def test_a_fate_is_filled_in_from_its_row_unless_it_has_a_name_or_effects():
    effects = (Modify(stat=Stat.CHECK),)
    fate = Library(fates=(Fate(number=2, name="二"), Fate(number=1, name="一", note="表"))).fate
    assert [fate(Fate(number=1, note=note)).title for note in ("", "私")] == ["一 表", "一 私"]
    assert fate(Fate(number=1, name="別")).title == "別"
    assert fate(Fate(number=1, effects=effects)).title == "#1"
    assert say(fate(Fate(number=3)).title, "ja") == "黄の指輪"


def test_a_card_played_outside_a_fight_takes_effect_as_a_step():
    state, a, _ = duel()
    a.hand, state.calls = [ONE] * 5, [CardCall(a.id, MOON)]
    assert busy(state)
    with script([5, 2]) as ref:
        step(ref, state)
    assert (a.sheet.fates[0].number, a.hand[-1], busy(state)) == (5, 2, False)


@cases(("life", "mind", "out"), [(1, 1, False), (0, 1, True), (-1, 1, True), (1, 0, True)])
def test_one_whose_gauge_the_gm_has_emptied_falls_at_the_next_step(life, mind, out):
    state, a, _ = duel()
    a.life, a.mind = life, mind
    assert busy(state) == out
    with script() as ref:
        step(ref, state)
    assert a.out == out


@cases(("life", "returns"), [(1, True), (0, False)])
def test_the_berserk_who_are_sent_off_can_return_if_they_have_life(life, returns):
    state, a, _ = duel()
    a.berserk, a.out, a.life, state.story.absent[a.id] = True, True, life, True
    with script() as ref:
        see_in_and_out(ref, state)
    assert (a.out, a.berserk, state.story.absent[a.id]) == (True, False, returns)


@cases(
    ("before", "most", "after"),
    [
        ((5, 5, False), 1, (1, 1)),
        ((-2, 5, False), 1, (-2, 1)),
        ((0, 0, True), 99, (0, 0)),
        ((999, 999, False), 99, (999, 999)),
    ],
)
def test_a_rewritten_sheet_neither_fells_nor_raises_anyone(before, most, after):
    state, a, _ = duel()
    a.life, a.mind, a.out = before
    refit(state, a, sheet("甲", "", max_life=most, max_mind=most))
    assert (a.life, a.mind) == after


def test_a_rewritten_list_of_spells_ends_their_casting():
    state, a, b = duel("", ', spells = ["熾火の矢", "石の肌"]')
    a.casting = a.progress = 1
    state.calls = [SpellCall(a.id), *(kept := [SpellCall(b.id), CheckCall(a.id, "意志", 9)])]
    refit(state, a, a.sheet)
    assert (a.progress, len(state.calls)) == (1, 3)
    refit(state, a, sheet("甲", ""))
    assert (a.casting, a.progress, state.calls) == (0, 0, kept)


def test_a_grown_sheet_is_on_stage_and_within_range():
    state, a, _ = duel("", ", offstage = true")
    a.years_left = 9999
    assert (grown(state, a).lifespan, grown(state, a).offstage) == (9999, False)


@cases(
    ("dice", "typed", "fits"),
    [
        ("2D6", "6 6", True),
        ("2D6", "10 1 7", True),
        ("2D6", "11 3", False),
        ("2D6", "1001", False),
        ("２ｄ２０", "20 3", True),
        ("２ｄ２０", "21 3", False),
    ],
)
def test_the_gms_next_roll_must_fit_the_tables_dice(dice, typed, fits):
    match = live(fight(f'formulas = {{dice = "{dice}"}}')[0])
    if fits:
        match.control("gm", "next_roll", faces=typed)
        assert typed[:1] in match.say(match.log("gm")[-1])
    else:
        with pytest.raises(GyojiError):
            match.control("gm", "next_roll", faces=typed)


def test_the_card_named_with_an_action_pays_for_it_in_play_and_in_its_odds():
    state, a, b = fight()
    a.hand, before, answer = [ONE, TWO], deepcopy(state), {"act": Attack(b.id), "pay": [TWO]}
    before.fighters[0].hand = [ONE, TWO]
    with script([1, 1] * 2, act=[answer]) as ref:
        fight_on(ref, state)
        ref.asked[0][1].trial(ref, before, tuple(answer.values()))
    assert (a.hand, a.free) == (before.fighters[0].hand, before.fighters[0].free) == ([ONE], 1)


def test_damage_by_formula_tells_its_points_and_absorption():
    state, a, b = duel('formulas = {life_damage = "効果値 * 5 - 吸収値"}', second=", armour = [3]")
    with script() as ref:
        land(ref, state, Blow(a, b, 2))
    assert ref.told("blow.worked_out") == [{"points": 2, "absorbed": 3, "damage": 7}]


@cases(("life", "told"), [(1, ["甲"]), (0, [])])
def test_the_ending_speaks_only_of_living_players_characters(life, told):
    state, a, _ = duel(second=", npc = true")
    a.life = life
    with script() as ref:
        close_the_story(ref, state)
    assert [event.values["who"] for event in ref.events] == told
