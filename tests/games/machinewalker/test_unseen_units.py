"""Twin battles, of which one has a unit more. Until it is seen, the players are sent the same."""

import re

import pytest

from gyoji import Match
from gyoji.engine.questions import wire
from gyoji.foresight.odds import Forecast
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.rules.acts import END, Act, Do
from tests.games.machinewalker.kit import HIT, MISS, battle, carrier, do, fire, mw
from tests.support.play import everything_sent, open_prompts
from tests.support.script import assert_sound

GUN = "Machine gun"
WALLED = ["...#..."] * 5
LEADER = [{"skills": {"command": 5, "mw_shooting": 4}}]  # so that initiative is no tie
HERO = mw("A", [1, 3], GUN, crew=LEADER)
IN_SIGHT = mw("B", [3, 3], GUN, npc=True)


def lurker(name="B", at=(5, 1), **sheet):
    return mw(name, at, GUN, npc=True, **sheet)


def start(*fighters, **scenario):
    """Every die shows its middle face, so that the extra unit's rolls do not shift the others."""
    state, *_ = battle(*fighters, **({"map": WALLED} | scenario))
    return Match.from_state(GAME, state, seed=1, dice=lambda n, sides: [(sides + 1) // 2] * n)


def sent(match, seat):
    odds = [Forecast(match, seat, prompt.id).odds() for prompt in match.prompts(seat)]
    return everything_sent(match, seat), odds


def story(match, seat, turns=2):
    """Each new thing that a seat is sent while everyone passes."""
    told = [sent(match, seat)]
    while match.known("gm").round <= turns:
        asked, prompt = open_prompts(match)[0]
        match.answer(asked, prompt.id, prompt.fields[0].default)
        if (now := sent(match, seat)) != told[-1]:
            told.append(now)
    return told


def assert_alike(first, second, **scenario):
    for seat in ("p1", "spectator"):
        assert story(start(*first, **scenario), seat) == story(start(*second, **scenario), seat)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("name", ["A", "B", "Boss"])
@pytest.mark.parametrize("side", ["B", "Lurkers"])
def test_an_unseen_unit_leaves_no_trace(place, name, side):
    plain = [HERO, IN_SIGHT]
    extra = lurker(name, side=side, crew=[{"skills": {"command": 1}}])
    assert_alike(plain, [*plain[:place], extra, *plain[place:]])


@pytest.mark.parametrize("command", [0, 3, 9])
def test_an_unseen_side_leaves_no_trace_whenever_it_acts(command):
    third = lurker("C", crew=[{"skills": {"command": command}}])
    assert_alike([HERO, IN_SIGHT], [HERO, IN_SIGHT, third])


def test_the_size_of_an_unseen_force_is_unknown():
    assert_alike([HERO, lurker()], [HERO, lurker(count=4)])


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("name", ["A", "B", "Boss"])
def test_a_player_cannot_count_a_rivals_units(place, name):
    def told(*units):
        match = start(*units)
        seat = next(unit.seat for unit in match.known("gm").fighters if unit.sheet.player == "X")
        return story(match, seat)

    rival, extra = mw("B", [3, 3], GUN, player="Y"), mw(name, [5, 1], GUN, side="B", player="Y")
    plain = [rival, HERO | {"player": "X"}]
    assert told(*plain) == told(*plain[:place], extra, *plain[place:])


def rivals_story(*units):
    """What the player X is sent, who is west of the wall. Y, a rival, is east of it."""
    match = start(HERO | {"player": "X"}, mw("C", [7, 5], player="Y"), *units)
    assert_sound(match)
    return story(match, "p1", turns=1)


@pytest.mark.parametrize("side", ["B", ""])
@pytest.mark.parametrize("owner", [{"npc": True}, {"player": "Z"}])
def test_a_namesake_that_a_third_side_has_met_leaves_no_trace(owner, side):
    seen, unseen = (mw("B", at, GUN, **owner) | {"side": side} for at in ([3, 3], [5, 1]))
    assert rivals_story(seen) == rivals_story(unseen, seen)


@pytest.mark.parametrize("side", ["A", ""])
def test_a_players_own_name_does_not_tell_of_a_rivals_namesake(side):
    def told(name):
        rival = mw(name, [7, 5], side="C", player="Y")
        return story(start(rival, HERO | {"player": "X", "side": side}), "p2", turns=1)

    assert told("A") == told("C")


def test_a_namesake_in_a_rivals_hangar_leaves_no_trace():
    def told(name):
        ships = carrier("B", [5]) | {"player": "Y"}, carrier("A", [1]) | {"player": "X"}
        theirs = mw(name, [], side="B", docked_in="B", player="Y")
        own = mw("M", [], side="A", docked_in="A", player="X")
        return story(start(*ships, theirs, own, map=[], rules=["carriers"]), "p2", turns=1)

    assert told("M") == told("N")


def test_a_named_players_unit_stays_a_stranger_until_a_rival_sees_it():
    match = start(HERO | {"player": "X"}, mw("C", [7, 5], player="Y"))
    assert [unit.stranger for unit in match.known("gm").afield()] == [True, True]


def test_call_numbers_are_drawn_afresh_for_each_battle_and_stay_when_a_unit_is_met():
    def names(seed):
        units = HERO | {"player": "X"}, mw("C", [7, 5], player="C"), lurker(count=2)
        match = Match.from_state(GAME, battle(*units, map=WALLED)[0], seed=seed)
        before = [unit.name for unit in match.known("gm").afield()]
        match.control("gm", "place", who=match.known("gm").afield()[0].id, where="F1")
        assert [unit.name for unit in match.known("p1").afield()] == before
        assert re.fullmatch(r"A \d{3},C,B \d{3},B \d{3}", ",".join(before))
        return before

    assert len({*names(1), *names(2)}) == 7


def test_namesakes_with_a_side_each_leave_no_trace():
    alone = {"side": ""}
    assert_alike([HERO, IN_SIGHT | alone], [HERO, lurker() | alone, IN_SIGHT | alone])


@pytest.mark.parametrize(
    ("how", "rules"),
    [
        ({"hidden": True}, ["sensors"]),
        ({"outside": True}, ["indirect_fire"]),
        ({"outside": True}, []),
    ],
)
def test_a_concealed_unit_leaves_no_trace_on_the_line(how, rules):
    plain = [mw("A", [2], GUN, crew=LEADER), mw("B", [3], npc=True)]
    assert_alike(plain, [lurker(at=[4], **how), *plain], map=[], rules=rules)


def test_what_is_in_a_hangar_leaves_no_gap_in_ids_or_names():
    ship = carrier("B", [5]) | {"npc": True}
    units = mw("A", [2], GUN), ship, mw("B2", [3], npc=True)
    docked = mw("B2", [], npc=True, docked_in="B")
    assert_alike(units, [*units[:2], docked, units[2]], map=[], rules=["carriers"])


def test_a_fallen_unit_does_not_show_that_an_unseen_one_acts_before_it():
    def told(*extra):
        match = start(HERO, IN_SIGHT, *extra, mw("B2", [3, 1], npc=True))
        while (prompt := open_prompts(match)[0][1]).name != "B":
            match.answer(open_prompts(match)[0][0], prompt.id, prompt.fields[0].default)
        match.control("gm", "remove", who=named(match, "B2").id)
        return story(match, "p1")

    assert told() == told(lurker("Boss"))


def named(match, name):
    return next(unit for unit in match.known("gm").fighters if unit.name == name)


REVEALS = {
    "place": lambda unit: {"who": unit.id, "where": "C1"},
    "set_value": lambda unit: {"what": f"{unit.id}.hidden", "value": "no"},
}


@pytest.mark.parametrize(
    ("control", "where"), [("place", {}), ("set_value", {"at": (3, 1), "hidden": True})]
)
def test_whichever_namesake_the_gm_reveals_first_has_no_number(control, where):
    def told(count, name):
        match = start(HERO, *[lurker(**where)] * count, rules=["sensors"])
        match.control("gm", control, **REVEALS[control](named(match, name)))
        assert_sound(match)
        assert [unit.name for unit in match.known("p1").afield()] == ["A", "B"]
        return story(match, "p1")

    assert told(1, "B") == told(3, "B 3")


def test_namesakes_are_numbered_as_they_come_into_sight():
    state, hero, *_ = battle(
        HERO,
        *(lurker(at=(3, row), hidden=True) for row in (2, 3, 4)),
        rules=["sensors"],
        map=WALLED,
    )
    first, second, third = state.afield()[1:]
    ref = do(state, third, fire(third, GUN, hero), MISS)
    assert [line["who"] for line in ref.told("attacks")] == ["B"]
    assert ref.told("renamed")[0] == {"old": "B 3", "new": "B"}
    do(state, first, fire(first, GUN, hero), MISS)
    assert [unit.name for unit in (third, first, second)] == ["B", "B 2", "B 3"]
    for unit in (first, second, third):
        assert state.units[unit.id] is unit
        assert state.units[unit.crew[0]].aboard == unit.id


def test_a_move_that_finds_the_last_of_three_finds_the_first():
    def told(*extra):
        match = start(
            mw("A", [2, 1]), *extra, lurker(at=(4, 3)), map=["..#.", "..#.", "....", "...."]
        )
        while not match.prompts("p1"):
            prompt = match.prompts("gm")[0]
            match.answer("gm", prompt.id, prompt.fields[0].default)
        match.answer("p1", match.prompts("p1")[0].id, wire(Act(Do.MOVE, cell=(1, 2))))
        assert len(match.known("p1").afield()) == 2
        return story(match, "p1")

    assert told() == told(*[lurker(at=(4, 1))] * 2)


def test_a_blast_does_not_wait_for_the_gm_to_rule_on_an_unseen_crew():
    ship = carrier("B", [5, 3], gunners=0) | {"npc": True}
    state, a, b = battle(mw("A", [2, 3], "Grenade launcher"), ship, map=WALLED, rules=["carriers"])
    b.compartments[0].damage = 5
    bridge, ejections = 1, [1, 1]
    ref = do(state, a, Act(Do.BOMBARD, gear=1), HIT, bridge, *[6] * 5, *ejections, spot=(3, 2))
    assert ref.told("section_lost")
    assert {actor.seat for actor, _ in ref.asked} == {"p1"}


def test_the_gm_gets_a_countdown_between_phases_only_where_a_unit_could_be_unseen():
    assert [prompt.countdown for prompt in start(HERO, IN_SIGHT).prompts("gm")] == [True]
    match = start(HERO, IN_SIGHT, options={"fog": False})
    for _ in range(6):
        seat, prompt = open_prompts(match)[0]
        match.answer(seat, prompt.id, wire(END))


ANOTHER = 'name = "C"\nside = "B"\nnpc = true\nat = "F1"\nmachine.frame = "Digger"'
ON_THE_UNSEEN = {
    "add": lambda unit: {"sheet": ANOTHER},
    "clone": lambda unit: {"who": unit.id},
    "remove": lambda unit: {"who": unit.id},
    "reseat": lambda unit: {"who": unit.id, "seat": "gm"},
    "hand_to_bot": lambda unit: {"fighters": [unit.id], "bot": False},
    "standing_order": lambda unit: {"who": unit.id, "order": "auto_defend"},
    "set_value": lambda unit: {"what": f"{unit.id}.armour", "value": "9"},
    "set_damage": lambda unit: {"track": f"{unit.id}.0", "level": 6},
    "place": lambda unit: {"who": unit.id, "where": "G5"},
    "add_effect": lambda unit: {"who": unit.id, "boost": "命中修正"},
    "overrule": lambda unit: {"who": unit.crew[0]},
    "allow_shot": lambda unit: {"who": unit.id},
    "travel": lambda unit: {"walkers": [unit.id], "gait": "戦闘機動", "minutes": 999},
    "examine": lambda unit: {"who": unit.crew[0], "subject": unit.crew[0]},
    "afflict": lambda unit: {"people": unit.crew, "species": "ゼムノゥーザ人", "levels": 6},
    "treat": lambda unit: {"who": unit.crew[0], "patient": unit.id},
    "refit": lambda unit: {"units": [unit.id]},
}


@pytest.mark.parametrize("key", ON_THE_UNSEEN)
def test_no_control_on_an_unseen_unit_tells_that_it_exists(key):
    for seat in ("p1", "spectator"):
        plain = start(HERO, IN_SIGHT, rules=["fuel"])
        match = start(HERO, IN_SIGHT, lurker("Boss"), rules=["fuel"])
        match.control("gm", key, **ON_THE_UNSEEN[key](named(match, "Boss")))
        assert_sound(match)
        assert story(match, seat, turns=1) == story(plain, seat, turns=1)


@pytest.mark.parametrize("others", [[IN_SIGHT], []])
def test_a_unit_that_was_removed_unseen_is_not_found_where_it_stood(others):
    def told(*extra):
        match = start(HERO, *others, *extra)
        if extra:
            match.control("gm", "remove", who=named(match, "Boss").id)
        match.control("gm", "place", who=named(match, "A").id, where="F1")
        lines = story(match, "p1", turns=1)
        match.control("gm", "end_match")
        return lines, sent(match, "p1")

    assert told(lurker("Boss")) == told()


def test_a_unit_that_one_player_saw_is_not_found_by_another_after_its_removal():
    match = start(HERO, mw("A2", [7, 1]), IN_SIGHT, lurker("Boss"))
    match.control("gm", "remove", who=named(match, "Boss").id)
    match.control("gm", "place", who=named(match, "A").id, where="F1")
    assert b"Boss" in everything_sent(match, "p2")
    assert b"Boss" not in everything_sent(match, "p1")


def test_a_gunner_who_was_removed_unseen_is_not_in_the_machine_when_it_is_found():
    match = start(HERO, lurker(frame="Tandem", crew=[{}, {"name": "Mole"}]))
    match.control("gm", "remove", who=named(match, "Mole").id)
    match.control("gm", "place", who=named(match, "B").id, where="C1")
    assert [len(unit.crew) for unit in match.known("p1").afield()] == [1, 1]
    assert b"Mole" not in everything_sent(match, "p1")


def test_an_unseen_wreck_is_found_where_it_fell():
    match = start(HERO, IN_SIGHT, lurker("Boss"))
    match.control("gm", "set_damage", track=f"{named(match, 'Boss').id}.0", level=6)
    match.control("gm", "place", who=named(match, "A").id, where="F1")
    assert "Boss" in [unit.name for unit in match.known("p1").fighters]


def test_ending_the_battle_does_not_show_who_was_never_seen():
    matches = start(HERO, IN_SIGHT), start(HERO, IN_SIGHT, lurker("Boss"))
    for match in matches:
        match.control("gm", "end_match")
    assert sent(matches[0], "p1") == sent(matches[1], "p1")
