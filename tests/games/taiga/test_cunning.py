import pytest

from gyoji.engine.questions import wire
from gyoji.games.taiga.deeds import Do
from gyoji.games.taiga.defence import Guard
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.menu import Move
from gyoji.games.taiga.reactions import Reaction
from gyoji.games.taiga.state import Trap
from gyoji.games.taiga.terms import Basic, Skill, Stat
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


def lay(fight, row=4, **more):
    fight.traps.append(Trap("", "heroes", row, 5, **more))


@pytest.mark.rule("HR-62")
def test_discover_finds_traps_and_the_hidden_on_anyones_turn_but_disarms_nothing():
    fight, a, b = arena(hero(hidden=True), foe("発見"))
    lay(fight)
    give_turn(fight, a)
    control(fight, "at_once", instant=f"{b.id} 発見 {b.id}")
    assert (a.hidden, [trap.found for trap in fight.traps]) == (False, [True])


@pytest.mark.rule("HR-64")
def test_theft_takes_from_the_bag_and_never_what_is_in_use():
    fight, a, b = arena(hero("盗み,盗み"), foe(gear=["剣", "傷薬"]))
    use(fight, a, Skill.STEAL, b, WINS)
    assert [item.name for item in a.bag] == ["傷薬"]
    assert Do(Skill.STEAL, b.id) not in orders(fight, a)


@pytest.mark.rule("HR-25", "HR-67")
def test_the_hidden_pass_through_enemies_with_a_full_move():
    fight, a, _ = arena(hero("隠密"), foe())
    assert Move(2) not in orders(fight, a)
    use(fight, a, Skill.STEALTH)
    act(fight, a, Move(2))
    assert (a.row, a.hidden, a.rights) == (2, True, 0)


@pytest.mark.rule("HR-68")
def test_stealth_doubles_agility_in_the_attack_alone():
    fight, a, b = opening(hero(hidden=True), foe())
    steps(fight, 2, [10, 10])
    assert a.initiative == 15
    assert total(strike(fight, a, b, TIED, stat="機敏"), "attack_rolled") == 17
    assert not a.hidden


def test_walking_into_someone_hidden_or_searching_finds_them():
    fight, a, far, b = arena(hero(hidden=True), hero(row=6, hidden=True), foe())
    act(fight, b, Move(4))
    assert (a.hidden, a.row, far.hidden) == (False, 3, True)
    use(fight, b, Basic.SEARCH, dice=TIED)
    assert not far.hidden


@pytest.mark.rule("HR-69")
def test_a_trap_stays_in_the_setters_row_and_fires_once_when_an_enemy_enters():
    fight, a, b, flier = arena(hero("トラップ"), foe(), foe(flying=True))
    use(fight, a, Skill.TRAP, then=True)
    act(fight, a, Move(5))
    act(fight, flier, Move(4))
    act(fight, b, Move(4), BY_FOUR)
    assert (flier.hp, b.hp, fight.traps) == (50, 46, [])


@pytest.mark.rule("HR-70")
def test_spending_trap_disarms_a_found_one():
    fight, _, b = arena(hero(row=5), foe("トラップ"))
    lay(fight, found=True)
    use(fight, b, Basic.DISARM)
    assert (fight.traps, b.uses[Skill.TRAP]) == ([], 0)


@pytest.mark.rule("HR-66", "HR-71")
@pytest.mark.parametrize(("way", "hp"), [(Basic.SOFTEN, 2), (Basic.STAY_UP, 1), (Skill.DODGE, 4)])
def test_an_unfound_trap_can_be_eased_or_dodged(way, hp):
    fight, _, b = arena(hero(row=5), foe("トラップ,回避", hp=4))
    lay(fight)
    act(fight, b, Move(4), BY_FOUR, react=[Reaction(way, b.id)])
    assert (b.hp, sum(b.uses.values())) == (hp, 1)


@pytest.mark.rule("HR-71")
def test_a_found_trap_cannot_be_eased():
    fight, _, b = arena(hero(row=5), foe("トラップ"))
    lay(fight, found=True)
    assert reactions(act(fight, b, Move(4), BY_FOUR), b) == []


def twins(*sheets):
    fight, first, *others = arena(*sheets)
    give_turn(fight, first)
    for who in others:
        who.waiting = True
    return Twins(GAME, fight, fight, insiders=[first.seat]), first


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
    fight, a, _, lurker = arena(hero(), foe(), foe(hidden=True))
    fight.traps.append(Trap(lurker.id, lurker.side, 2, 5, found=True))
    assert [trap.setter for trap in GAME.known(fight, a.seat).traps] == [""]


@pytest.mark.rule("HR-01", "HR-72")
def test_acrobatics_before_initiative_does_not_break_stealth():
    fight, a, _ = opening(hero("軽わざ", hidden=True), foe())
    steps(fight, 2, [10, 10], opening=[Do(Skill.ACROBATICS, a.id)])
    assert (a.initiative, a.hidden) == (20, True)


def test_a_trap_victim_is_asked_whether_or_not_their_own_trap_is_set():
    fight, a, b = arena(hero("トラップ"), foe(row=2))
    fight.traps.append(Trap(b.id, b.side, 3, 30))
    give_turn(fight, a)
    pair = Twins(GAME, fight, fight, insiders=[a.seat])
    pair.answer(
        a.seat,
        {"turn": wire(Do(Skill.TRAP, a.id)), "move_after": True},
        {"turn": wire(Do(Basic.BIDE, a.id)), "move_after": True},
    )
    pair.answer(a.seat, wire(Move(3)))
    pair.answer(a.seat, wire(Guard(Stat.VALOUR)))
    assert [m.prompts(a.seat)[0].fields[0].key for m in pair.matches] == ["react", "react"]
