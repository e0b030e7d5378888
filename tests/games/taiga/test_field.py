import pytest

from gyoji import GyojiError
from gyoji.engine.effects import Effect
from gyoji.engine.questions import wire
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.state import Trap
from gyoji.games.taiga.model.terms import Basic, Ground, Skill, Status
from gyoji.games.taiga.rules.actions import Do, Handle
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.field import ranks
from gyoji.games.taiga.rules.orders import Carry, Move
from tests.games.taiga.arena import (
    BY_FOUR,
    WINS,
    act,
    arena,
    control,
    end_round,
    foe,
    give_turn,
    hero,
    offered,
    opening,
    orders,
    steps,
    strike,
    total,
    use,
)
from tests.support.script import answer, scripted_match


def moves(state, who):
    return [order.row for order in orders(state, who) if isinstance(order, Move)]


def strikes(state, who):
    return [order for order in orders(state, who) if isinstance(order, Strike)]


@pytest.mark.rule("HR-20", "HR-22")
def test_four_rows_against_two_have_a_front_middles_and_a_back():
    state, *_ = arena(*(foe(row=row) for row in (1, 2, 3, 4)), hero(row=5), hero(row=6))
    named = [rank for _, rank in ranks(state).values()]
    assert named == ["back", "middle", "middle", "front", "front", "back"]


@pytest.mark.rule("HR-21", "HR-28")
def test_rows_never_close_up_and_empty_ones_count_as_distance():
    state, a, spear, front, back = arena(hero(), hero(gear=["槍"]), foe(hp=1), foe(row=2))
    strike(state, a, front, BY_FOUR)
    end_round(state)
    assert back.row == 2
    assert (strikes(state, a), strikes(state, spear)) == ([], [Strike(back.id)])


def test_an_attack_out_of_reach_is_refused_with_both_numbers():
    state, a, b = arena(hero(row=6), foe())
    give_turn(state, a)
    match, _ = scripted_match(GAME, state)
    with pytest.raises(GyojiError) as refusal:
        answer(match, a.seat, wire(Strike(b.id)))
    assert refusal.value.text("en") == "The distance is 3 and the reach is 1"


@pytest.mark.rule("HR-23", "HR-25")
def test_nobody_enters_or_passes_a_held_row_but_a_flier_passes_over():
    state, a, flier, b, _ = arena(hero(), hero(flying=True), foe(), foe(row=1))
    assert (moves(state, a), moves(state, flier)) == ([5, 6], [2, 5, 6])
    b.hp = 0
    assert moves(state, a) == [2, 3, 5, 6]


@pytest.mark.rule("HR-24")
def test_a_pincer_gives_two_fronts_and_no_way_out():
    state, a, _, _, behind = arena(hero(), hero(row=3), foe(row=2), foe(row=5))
    assert [ranks(state)[row][1] for row in (3, 4)] == ["front", "front"]
    assert (moves(state, a), strikes(state, a)) == ([3], [Strike(behind.id)])


def test_a_move_is_chosen_on_its_row_of_the_board():
    state, a, _ = arena(hero(), foe())
    give_turn(state, a)
    match, _ = scripted_match(GAME, state)
    view = match.view(a.seat)
    label = next(c.label for c in view.prompts[0].fields[0].choices if c.value == ["Move", 5])
    assert (label.cell, match.say(label.text)) == ((5, 0), "5列目へ移動")
    assert match.say(view.widgets[1].slots[5].label) == "5列目"


@pytest.mark.rule("HR-29", "HR-30", "HR-63", "HR-74")
@pytest.mark.parametrize("skill", [Skill.SHOOT, Skill.BOLT])
def test_only_shots_and_bolts_cross_the_edge_at_half_damage(skill):
    state, a, b = arena(hero(skill.value, row=7, gear=["剣"]), foe(row=6))
    assert (strikes(state, a), strikes(state, b)) == ([Strike(b.id, (skill,))], [])
    strike(state, a, b, [5, 5, 2, 3], skill)
    assert b.hp == 50 - 5 // 2


@pytest.mark.rule("HR-31")
def test_other_skills_stop_at_the_edge():
    state, a, ally, _ = arena(hero("治癒魔法,威圧,応援", row=7), hero(), foe())
    ally.hp = 1
    assert [o for o in orders(state, a) if isinstance(o, Do) and o.target != a.id] == []


@pytest.mark.rule("HR-32", "HR-33")
@pytest.mark.parametrize(("wide", "far"), [(Skill.BLAST, Skill.BOLT), (Skill.SWEEP, Skill.SHOOT)])
def test_a_wide_attack_from_off_the_field_needs_the_ranged_skill_too(wide, far):
    state, a, b = arena(hero(wide.value, row=7), foe())
    assert strikes(state, a) == []
    a.uses[far] = 1
    act(state, a, Strike("" if wide is Skill.BLAST else b.id, (wide, far)), BY_FOUR)
    assert (b.hp, a.uses) == (48, {wide: 0, far: 0})


def test_a_side_off_the_field_with_nothing_to_shoot_has_withdrawn():
    state, *_ = arena(hero(), foe(row=0))
    steps(state, 2)
    assert (state.over, state.winners) == (True, ["heroes"])


@pytest.mark.rule("HR-108")
def test_taking_off_and_landing_each_cost_a_move():
    state, a, _ = arena(hero("飛行"), foe())
    use(state, a, Skill.FLIGHT)
    assert (a.flying, a.actions, a.moves) == (True, 1, 0)
    use(state, a, Basic.LAND)
    assert (a.flying, a.rights) == (False, 0)
    assert Do(Basic.TAKE_OFF, a.id) in orders(state, a)


@pytest.mark.rule("HR-109", "HR-110")
def test_a_flier_ignores_rows_but_the_ground_does_not():
    state, a, b = arena(hero(row=6, flying=True), foe(row=1))
    assert (strikes(state, a), strikes(state, b)) == ([Strike(b.id)], [])


@pytest.mark.rule("HR-97")
def test_mounting_is_a_move_and_the_pet_goes_along_two_rows_at_a_time():
    state, a, _ = arena(hero("ペット,騎乗"), foe())
    use(state, a, Skill.PET)
    use(state, a, Skill.RIDE)
    assert (a.actions, a.moves) == (1, 0)
    act(state, a, Move(6))
    assert (a.row, state.fighters[-1].row) == (6, 6)


@pytest.mark.rule("HR-98", "HR-99")
@pytest.mark.parametrize(("hp", "boosts", "left"), [(8, [], 1), (4, [], -3), (50, ["スタン"], 43)])
def test_heavy_damage_going_down_or_a_stun_is_a_fall_of_fifteen(hp, boosts, left):
    state, a, b = arena(hero("スタン"), foe(riding=True, hp=hp))
    strike(state, a, b, [*BY_FOUR, 3, 4], boosts=boosts)
    assert (b.riding, b.hp) == (False, left)


def test_a_lighter_blow_leaves_the_rider_seated():
    state, a, b = arena(hero(), foe(riding=True, hp=9))
    strike(state, a, b, BY_FOUR)
    assert b.riding


@pytest.mark.rule("HR-100", "HR-101")
@pytest.mark.parametrize(
    ("by_total", "dice", "target", "seated"),
    [(False, [1, 3], 9, True), (False, [1, 2, 5, 5], 9, False), (True, [5, 5, 5, 5], 16, False)],
)
def test_a_charmed_mount_throws_its_rider_at_any_moment(by_total, dice, target, seated):
    options = {"charm_by_total": by_total}
    state, a, b, pet = arena(hero("魅了"), foe("ペット", riding=True), options=options)
    use(state, a, Skill.CHARM, pet, WINS)  # 14 against 7, and the pet's 機敏 is 2
    give_turn(state, b)
    ref = control(state, "at_once", a.seat, dice, instant=f"{a.id} 落馬誘発 {pet.id}")
    assert ref.told("passed" if seated else "failed")[0]["target"] == target
    assert b.riding == seated


@pytest.mark.rule("HR-47", "HR-48")
@pytest.mark.parametrize("hp", [0, -11])
def test_a_move_can_take_along_a_downed_ally_from_the_same_row(hp):
    sheets = hero(), hero(), hero(row=5), hero(flying=True), hero(hidden=True), foe()
    state, a, fallen, afar, flier, lurker, _ = arena(*sheets)
    fallen.hp = afar.hp = hp
    carries = [[o for o in orders(state, w) if isinstance(o, Carry)] for w in (flier, lurker, a)]
    assert carries == [[], [], [Carry(5, fallen.id), Carry(6, fallen.id)]]
    act(state, a, Carry(5, fallen.id))
    assert (a.row, fallen.row, a.actions, a.moves) == (5, 5, 1, 0)


@pytest.mark.rule("HR-02", "HR-31")
def test_a_tome_is_not_read_from_off_the_field_and_does_not_reach_there():
    gear = ["剣", "旅装", "地形支配技能書（水中）"]
    state, a, b = opening(hero("射撃,幻覚", row=7, gear=gear), foe(gear=gear))
    ref = steps(state, 2, [10, 10], tome=[Handle(0, b.id)])
    assert [who for who, _ in ref.asked] == [b]
    assert Handle(0, a.id) not in orders(state, a)
    ref = strike(state, a, b, [3, 4, 3, 4], Skill.SHOOT)
    assert (total(ref, "attack_rolled"), total(ref, "defended")) == (12, 10)
    assert Ground.STORM not in offered(use(state, a, Skill.ILLUSION), "illusion", a)


@pytest.mark.rule("HR-31", "HR-62")
@pytest.mark.parametrize(("finder", "lurker"), [(7, 2), (4, 0), (7, 0)])
@pytest.mark.parametrize("what", [Skill.DISCOVER, Skill.SECOND_SIGHT, Basic.SEARCH])
def test_nothing_is_found_across_the_edge(what, finder, lurker):
    state, a, b = arena(hero("発見,霊的視力", row=finder), foe(row=lurker, hidden=True))
    b.effects[Status.CHANT] = Effect()
    state.traps.append(Trap("", "foes", 2, 5))
    use(state, a, what, dice=[6, 6] * (what is Basic.SEARCH))
    assert (b.hidden, state.traps[0].found) == (True, (what, finder) == (Skill.DISCOVER, 4))


@pytest.mark.rule("HR-31", "HR-100")
def test_a_charmed_mount_is_not_reached_from_off_the_field():
    state, a, _, pet = arena(hero("魅了"), foe("ペット", riding=True))
    use(state, a, Skill.CHARM, pet, WINS)
    a.row = 7
    assert Do(Basic.THROW_RIDER, pet.id) not in orders(state, a)
