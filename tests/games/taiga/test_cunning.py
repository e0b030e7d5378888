import pytest

from gyoji.engine.questions import wire
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.state import Trap
from gyoji.games.taiga.model.terms import Basic, Skill, Stat
from gyoji.games.taiga.rules.actions import Do
from gyoji.games.taiga.rules.defence import Guard
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.taiga.arena import (
    BY_FOUR,
    TIED,
    WINS,
    act,
    arena,
    control,
    foe,
    give_turn,
    hero,
    opening,
    orders,
    reactions,
    steps,
    strike,
    total,
    use,
)
from tests.support.play import Twins


def lay(state, row=4, **more):
    state.traps.append(Trap("", "heroes", row, 5, **more))


@pytest.mark.rule("HR-62")
def test_discover_finds_traps_and_the_hidden_on_anyones_turn_but_disarms_nothing():
    state, a, b = arena(hero(hidden=True), foe("発見"))
    lay(state)
    give_turn(state, a)
    control(state, "at_once", instant=f"{b.id} 発見 {b.id}")
    assert (a.hidden, [trap.found for trap in state.traps]) == (False, [True])


@pytest.mark.rule("HR-64")
def test_theft_takes_from_the_bag_and_never_what_is_in_use():
    state, a, b = arena(hero("盗み,盗み"), foe(gear=["剣", "傷薬"]))
    use(state, a, Skill.STEAL, b, WINS)
    assert [item.name for item in a.bag] == ["傷薬"]
    assert Do(Skill.STEAL, b.id) not in orders(state, a)


@pytest.mark.rule("HR-25", "HR-67")
def test_the_hidden_pass_through_enemies_with_a_full_move():
    state, a, _ = arena(hero("隠密"), foe())
    assert Move(2) not in orders(state, a)
    use(state, a, Skill.STEALTH)
    act(state, a, Move(2))
    assert (a.row, a.hidden, a.rights) == (2, True, 0)


@pytest.mark.rule("HR-68")
def test_stealth_doubles_agility_in_the_attack_alone():
    state, a, b = opening(hero(hidden=True), foe())
    steps(state, 2, [10, 10])
    assert a.initiative == 15
    assert total(strike(state, a, b, TIED, stat="機敏"), "attack_rolled") == 17
    assert not a.hidden


def test_walking_into_someone_hidden_or_searching_finds_them():
    state, a, far, b = arena(hero(hidden=True), hero(row=6, hidden=True), foe())
    act(state, b, Move(4))
    assert (a.hidden, a.row, far.hidden) == (False, 3, True)
    use(state, b, Basic.SEARCH, dice=TIED)
    assert not far.hidden


@pytest.mark.rule("HR-69")
def test_a_trap_stays_in_the_setters_row_and_fires_once_when_an_enemy_enters():
    state, a, b, flier = arena(hero("トラップ"), foe(), foe(flying=True))
    use(state, a, Skill.TRAP, then=True)
    act(state, a, Move(5))
    act(state, flier, Move(4))
    act(state, b, Move(4), BY_FOUR)
    assert (flier.hp, b.hp, state.traps) == (50, 46, [])


@pytest.mark.rule("HR-70")
def test_spending_trap_disarms_a_found_one():
    state, _, b = arena(hero(row=5), foe("トラップ"))
    lay(state, found=True)
    use(state, b, Basic.DISARM)
    assert (state.traps, b.uses[Skill.TRAP]) == ([], 0)


@pytest.mark.rule("HR-66", "HR-71")
@pytest.mark.parametrize(("way", "hp"), [(Basic.SOFTEN, 2), (Basic.STAY_UP, 1), (Skill.DODGE, 4)])
def test_an_unfound_trap_can_be_eased_or_dodged(way, hp):
    state, _, b = arena(hero(row=5), foe("トラップ,回避", hp=4))
    lay(state)
    act(state, b, Move(4), BY_FOUR, react=[Reaction(way, b.id)])
    assert (b.hp, sum(b.uses.values())) == (hp, 1)


@pytest.mark.rule("HR-71")
def test_a_found_trap_cannot_be_eased():
    state, _, b = arena(hero(row=5), foe("トラップ"))
    lay(state, found=True)
    assert reactions(act(state, b, Move(4), BY_FOUR), b) == []


def twins(*sheets):
    state, first, *others = arena(*sheets)
    give_turn(state, first)
    for who in others:
        who.waiting = True
    return Twins(GAME, state, state, insiders=[first.seat]), first


def test_enemies_cannot_tell_setting_a_trap_from_biding():
    pair, a = twins(hero("トラップ"), foe())
    pair.answer(a.seat, wire(Do(Skill.TRAP, a.id)), wire(Do(Basic.BIDE, a.id)))
    assert pair.differ_for(a.seat)
    pair.answer("gm", wire(Move(2)))
    pair.both(lambda match: match.undo())


def test_enemies_cannot_tell_where_the_hidden_have_gone():
    pair, a = twins(hero("自己犠牲,幻覚", hidden=True), foe())
    pair.answer(a.seat, wire(Move(2)), wire(Move(6)))
    assert pair.differ_for(a.seat)
    pair.answer("gm", wire(Basic.END))


def test_a_found_trap_does_not_name_its_setter():
    state, a, _, lurker = arena(hero(), foe(), foe(hidden=True))
    state.traps.append(Trap(lurker.id, lurker.side, 2, 5, found=True))
    assert [trap.setter for trap in GAME.known(state, a.seat).traps] == [""]


@pytest.mark.rule("HR-01", "HR-72")
def test_acrobatics_before_initiative_does_not_break_stealth():
    state, a, _ = opening(hero("軽わざ", hidden=True), foe())
    steps(state, 2, [10, 10], opening=[Do(Skill.ACROBATICS, a.id)])
    assert (a.initiative, a.hidden) == (20, True)


def test_a_trap_victim_is_asked_whether_or_not_their_own_trap_is_set():
    state, a, b = arena(hero("トラップ"), foe(row=2))
    state.traps.append(Trap(b.id, b.side, 3, 30))
    give_turn(state, a)
    pair = Twins(GAME, state, state, insiders=[a.seat])
    pair.answer(
        a.seat,
        {"turn": wire(Do(Skill.TRAP, a.id)), "move_after": True},
        {"turn": wire(Do(Basic.BIDE, a.id)), "move_after": True},
    )
    pair.answer(a.seat, wire(Move(3)))
    pair.answer(a.seat, wire(Guard(Stat.VALOUR)))
    assert [m.prompts(a.seat)[0].fields[0].key for m in pair.matches] == ["react", "react"]
