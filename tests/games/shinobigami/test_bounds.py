"""Each threshold and cap of the rules, from both sides."""

import pytest

from gyoji.engine.reading import conform
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import Unleash, Use
from gyoji.games.shinobigami.model.grid import Layout, Skill, distance
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.shorthand import Comparison
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Harm, Stage
from gyoji.games.shinobigami.model.terms import FIELDS, Grade, InfoKind, Tool
from gyoji.games.shinobigami.rules import (
    conditions,
    costs,
    damage,
    ougi,
    ready_ougi,
    recovery,
    remedies,
    tools,
    turns,
    using,
)
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    MELEE,
    PASS,
    arena,
    duel,
    knowing,
    offered,
    play,
    rolled,
    script,
    with_ougi,
)


def gear(stat, amount):
    effect = {"do": "修正", "stat": stat, "amount": amount}
    return {"name": stat, "type": "装備", "effects": [effect]}


def support(*effects, **header):
    return {"name": "術", "type": "サポート", "effects": list(effects), **header}


def only_when(**conditions):
    return conform(support(when=conditions), Ninpo)


def use(state, ninja, *dice):
    with script(*dice) as ref:
        return using.use(ref, state, ninja, 0)


@pytest.mark.rule("SG-09")
@pytest.mark.parametrize(("dice", "grade"), [([5, 6], Grade.FUMBLE), ([6, 6], Grade.SPECIAL)])
def test_the_fumble_value_stops_at_eleven(dice, grade):
    state, a, _ = duel(knowing(gear("ファンブル値", 9)), plots=(6, 1))
    assert rolled(state, a, dice).grade is grade


@pytest.mark.parametrize(("dice", "grade"), [([4, 5], Grade.SUCCESS), ([4, 6], Grade.SPECIAL)])
def test_a_lowered_special_value_is_reached_exactly(dice, grade):
    state, a, _ = duel(knowing(gear("スペシャル値", -2)))
    assert rolled(state, a, dice).grade is grade


def test_a_cost_raises_the_fumble_value_only_in_a_drama_scene():
    state, a, _ = duel(knowing(support({"do": "回復"}, cost=3, skill="刀術")), plots=None)
    assert use(state, a, [2, 3])
    state.fighting = False
    assert use(state, a, [2, 4])
    assert not use(state, a, [2, 3], 6)  # a fumble, and the table's harmless row
    assert a.spent == 3


@pytest.mark.parametrize(
    ("start", "goal", "layout", "steps"),
    [
        ("絡繰術", "異形化", Layout(), 10),
        ("絡繰術", "異形化", Layout(wraps_sides=True), 2),
        ("絡繰術", "異形化", Layout(frozenset({5}), wraps_sides=True), 1),
        ("絡繰術", "掘削術", Layout(), 10),
        ("絡繰術", "掘削術", Layout(wraps_rows=True), 1),
        ("火術", "掘削術", Layout(wraps_rows=True), 2),
    ],
)
def test_distances_to_the_grids_far_edges(start, goal, layout, steps):
    assert distance(Skill(start), Skill(goal), layout) == steps


@pytest.mark.parametrize(
    ("when", "lives"), [(only_when(life_at_most=4), [3, 4]), (only_when(life_at_least=4), [4, 5])]
)
def test_a_condition_on_life_includes_its_number(when, lives):
    state, *ninjas = arena({"life": 3}, {"life": 4}, {"life": 5})
    fitting = [n for n in ninjas if conditions.holds(state, n, when)]
    assert [ninja.sheet.life for ninja in fitting] == lives


@pytest.mark.parametrize(
    ("mine", "expected"),
    [(2, [Comparison.LOWER]), (3, [Comparison.EQUAL]), (4, [Comparison.HIGHER]), (None, [])],
)
def test_plots_compare_in_exactly_one_way(mine, expected):
    state, a, b = duel(plots=(mine, 3))
    holding = [c for c in Comparison if conditions.holds(state, a, only_when(plot=c), b)]
    assert holding == expected


@pytest.mark.parametrize(
    ("whose", "names"),
    [
        ("自分", "A"),
        ("相手", "C"),
        ("味方", "B"),
        ("敵", "CD"),
        ("自分以外", "BCD"),
        ("誰でも", "ABCD"),
    ],
)
def test_whose_moment_it_is(whose, names):
    state, a, b, c, d = arena({"side": "甲"}, {"side": "甲"}, {}, {})
    moments = [Situation(a, c), Situation(b, c), Situation(c, a), Situation(d, b)]
    ninpo = only_when(whose=whose)
    mine = [each for each in moments if conditions.concerns(state, a, ninpo, ninpo.whose, each)]
    assert "".join(each.subject.name for each in mine) == names


@pytest.mark.parametrize(
    ("header", "why"),
    [
        ({"life_price": 5}, ""),
        ({"life_price": 6}, "life"),
        ({"tool_price": 2}, ""),
        ({"tool_price": 3}, "tools"),
        ({"cost": 3}, ""),
        ({"cost": 4}, "cost"),
    ],
)
def test_a_price_can_take_every_tool_but_not_the_last_life(header, why):
    state, a, _ = duel(knowing(support({"do": "回復"}, **header), tools=["神通丸"] * 2))
    assert costs.obstacle(state, a, 0) == why


@pytest.mark.rule("SG-11")
@pytest.mark.parametrize(("plot", "spent", "left"), [(None, 0, 8), (3, 1, 4), (1, 3, 0), (1, 5, 0)])
def test_what_is_left_of_a_raised_budget(plot, spent, left):
    state, a, _ = duel(knowing(gear("コスト上限", 2)), plots=(plot, 2))
    a.spent = spent
    assert costs.allowance(state, a) == left


@pytest.mark.rule("SG-08")
@pytest.mark.parametrize(
    ("spent", "plots"), [(0, [1, 2, 3, 4, 5, 6]), (2, [2, 3, 4, 5, 6]), (9, [6])]
)
def test_a_plot_that_must_cover_the_cost(spent, plots):
    state, a, _ = duel(plots=None, options={"plot_covers_cost": True})
    state.stage, a.spent = Stage.PLOT, spent
    assert offered(play(state, Stage.TURNS), "plot") == plots
    state.stage, a.doubled = Stage.PLOT, True
    assert offered(play(state, Stage.TURNS), "plots") == (plots if spent < 6 else [5, 6])


@pytest.mark.rule("SG-15")
@pytest.mark.parametrize(
    ("ninpo", "field", "reached"),
    [([], "平地", "BC"), ([], "悪天候", "BCD"), ([gear("間合", -3)], "平地", "B")],
)
def test_range_grows_by_one_in_a_storm_and_never_falls_below_zero(ninpo, field, reached):
    sheets = knowing(MELEE, *ninpo), {}, {}, {}, {}
    state, a, *_ = arena(*sheets, plots=(4, 4, 3, 2, 1), battlefield=field)
    assert (
        "".join(state.fighter(act.target).name for act in turns.attacks_open(state, a)) == reached
    )


@pytest.mark.parametrize(("kind", "reached"), [("クリティカルヒット", "B"), ("範囲攻撃", "BCD")])
def test_the_range_of_an_ougi(kind, reached):
    state, a, *_ = arena(with_ougi(kind), {}, {}, {}, {}, plots=(6, 5, 4, 3, 2))
    assert "".join(ninja.name for ninja in ready_ougi.in_range(state, a, 0)) == reached


@pytest.mark.parametrize(("amount", "plot"), [(-2, 1), (-5, 0), (4, 7), (5, 7)])
def test_a_plot_shifts_within_zero_to_seven(amount, plot):
    state, a, _ = duel(knowing(support({"do": "プロット移動", "amount": amount})))
    use(state, a)
    assert a.plot == plot


@pytest.mark.parametrize(
    ("amount", "left"), [(2, (4, 2, 1)), (-1, (1, 2, 1)), (-3, (0, 1, 1)), (-9, (0, 0, 0))]
)
def test_damage_is_added_to_the_first_kind_and_taken_from_each_in_turn(amount, left):
    harm = Harm("f1", melee=2, ranged=2, group=1)
    harm.adjust(amount)
    assert (harm.melee, harm.ranged, harm.group) == left


@pytest.mark.parametrize(("held", "after"), [(3, 5), (5, 6), (6, 6), (7, 7)])
def test_nobody_gains_a_seventh_tool(held, after):
    state, a, _ = duel({"tools": ["神通丸"] * held})
    with script() as ref:
        tools.gain(ref, state, a, Tool.PILL, 2)
    assert a.tool_count == after


@pytest.mark.parametrize(("lost", "asked"), [(2, 0), (3, 2)])
def test_nobody_picks_among_fields_that_will_all_be_healed(lost, asked):
    state, a, _ = duel()
    a.lost = list(FIELDS[:lost])
    with script() as ref:
        recovery.recover(ref, state, a, 2, cures=False)
    assert (len(ref.asked), len(a.lost)) == (asked, lost - 2)


@pytest.mark.rule("SG-52")
@pytest.mark.parametrize(("lost", "out"), [(5, False), (6, True)])
def test_life_taken_by_the_gm_drops_a_ninja_only_at_zero(lost, out):
    state, a, _ = duel(phase=CLIMAX)
    a.lost = list(FIELDS[:lost])
    with script() as ref:
        damage.drop_the_lifeless(ref, state)
    assert a.out is out


@pytest.mark.parametrize(("lost", "acts"), [(5, [Tool.PILL, Unleash(0)]), (6, [Unleash(0)])])
def test_a_pill_needs_one_life_left(lost, acts):
    state, a, b = duel(with_ougi("不死身", tools=["兵糧丸"]), {"tools": ["神通丸"]})
    a.lost = b.lost = list(FIELDS[:lost])
    assert remedies.open_to(state, a) == acts
    assert remedies.might_mend(state, b) is (lost == 5)


@pytest.mark.parametrize("uses", [1, 2])
def test_a_limited_ninpo_is_used_exactly_so_often(uses):
    state, a, _ = duel(knowing(support({"do": "回復"}, uses=uses)))
    for _ in range(uses):
        assert using.usable(state, a, Trigger.TURN) == [Use(0)]
        use(state, a)
        a.used = []
    assert using.usable(state, a, Trigger.TURN) == []


def test_a_modifier_with_no_duration_and_no_check_in_hand_lasts_the_round():
    state, a, _ = duel(knowing(support({"do": "修正", "stat": "判定", "amount": 2})))
    use(state, a)
    assert [rolled(state, a, PASS).bonus for _ in range(2)] == [2, 2]
    state.expire(Duration.ROUND)
    assert rolled(state, a, PASS).bonus == 0


@pytest.mark.rule("SG-50")
@pytest.mark.parametrize("act", [Unleash(0, "f2"), Unleash(1)])
@pytest.mark.parametrize(("dice", "gained"), [(PASS, 0), (FAIL, 1)])
def test_a_trait_for_success_does_nothing_once_its_ougi_is_broken(act, dice, gained):
    loot = {"name": "拾い物", "type": "強み", "effects": [{"do": "忍具獲得", "tool": "神通丸"}]}
    kinds = [with_ougi(kind, loot)["ougi"][0] for kind in ("クリティカルヒット", "完全成功")]
    state, a, b = duel({"ougi": kinds}, {"life": 9}, phase=CLIMAX)
    b.knows += information.pieces(state, a, InfoKind.OUGI)
    with script(dice) as ref:
        if act.target:
            ougi.strike(ref, state, a, act)
        else:
            ougi.unleash(ref, state, a, act.ougi, [])
    assert a.tool_count == gained
