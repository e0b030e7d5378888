from random import Random

import pytest
from msgspec import json

from gyoji import Match
from gyoji.games.machinewalker.game import GAME
from gyoji.games.machinewalker.rules.acts import Act, Do
from tests.games.machinewalker.kit import (
    HIT,
    MISS,
    battle,
    carrier,
    do,
    fire,
    gear,
    menu,
    mw,
    person,
)
from tests.support.play import Twins, everything_sent, open_prompts, random_answer

rule = pytest.mark.rule
GUN = "Machine gun"
WALLED = ["..#...."] * 5


def names(state, seat):
    return [unit.name for unit in GAME.known(state, seat).afield()]


def twins(first, second, *parts, **scenario):
    def state(lurker):
        return battle(mw("A", [1, 3], *parts), lurker | {"npc": True}, **scenario)[0]

    return Twins(GAME, state(first), state(second), insiders=["gm"])


def until_asked(pair, seat):
    while all(prompt.countdown for prompt in pair.matches[0].prompts(seat)):
        asked, prompt = open_prompts(pair.matches[0])[0]
        pair.answer(asked, prompt.fields[0].default)


@rule("MW-134")
def test_nothing_about_a_unit_behind_a_wall_reaches_the_other_side():
    pair = twins(mw("B", [5, 1]), mw("Boss", [6, 4], GUN, frame="Hound"), map=WALLED)
    assert pair.differ_for("gm")
    for _ in range(2):
        until_asked(pair, "gm")
        moves = [
            next(c.value for c in m.prompts("gm")[0].fields[0].choices if c.label.cell)
            for m in pair.matches
        ]
        pair.answer("gm", *moves)
        until_asked(pair, "p1")

    def lurker(match):
        return match.known("gm").afield()[1].id

    pair.both(lambda m: m.control("gm", "add_effect", who=lurker(m), boost="命中修正"))
    pair.both(lambda m: m.control("gm", "hand_to_bot", fighters=[lurker(m)], bot=False))
    pair.both(lambda m: m.control("gm", "set_value", what=f"{lurker(m)}.armour", value="9"))
    pair.both(Match.undo)


def test_a_hidden_side_has_no_initiative_or_phase_in_the_log():
    state, *_ = battle(mw("A", [1, 3]), mw("B", [5, 1], side="Lurkers", npc=True), map=WALLED)
    match = Match.from_state(GAME, state, seed=1)
    for _ in range(10):
        seat, prompt = open_prompts(match)[0]
        match.answer(seat, prompt.id, prompt.fields[0].default)
    assert b"Lurkers" in everything_sent(match, "gm")
    assert b"Lurkers" not in everything_sent(match, "p1") + everything_sent(match, "spectator")


def test_a_blast_does_not_wait_for_a_victim_that_is_out_of_sight():
    state, a, _ = battle(mw("A", [1, 3], "Grenade launcher"), mw("B", [4, 3], npc=True), map=WALLED)
    ref = do(state, a, Act(Do.BOMBARD, gear=1), HIT, HIT, spot=(2, 2))
    assert ref.told("caught")
    assert {actor.seat for actor, _ in ref.asked} == {"p1"}


@rule("MW-48")
def test_a_hidden_unit_is_a_secret_in_plain_sight_until_it_attacks():
    here, there = (mw("B", [at], GUN, hidden=True) for at in (2, 3))
    pair = twins(here, there, rules=["sensors"], line="...")
    until_asked(pair, "p1")
    state, a, b = battle(mw("A", [1]), here, rules=["sensors"])
    do(state, b, fire(b, GUN, a), MISS)
    assert names(state, "p1") == ["A", "B"]


@rule("MW-136")
@pytest.mark.parametrize(
    ("parts", "scale", "shared"),
    [(["Multilinker"], "MW", True), ([], "MW", False), (["Multilinker"], "人間", False)],
)
def test_a_linker_shares_what_one_sees_but_not_the_shot(parts, scale, shared):
    units = mw("A", [2, 1], GUN), mw("A2", [7, 1]), mw("A3", [1, 5], *parts), mw("B", [4, 1])
    state, a, _, linked, b = battle(*units, map=WALLED, options={"scale": scale})
    assert ("B" in names(state, "p1")) == shared
    assert "B" in names(state, "p2")
    assert menu(state, a).get(fire(a, GUN, b)) == ("obstacle" if shared else None)
    if shared:
        linked.gear[gear(linked, "Multilinker")].broken = True
        assert "B" not in names(state, "p1")


def test_the_board_is_fogged_where_the_seat_cannot_see():
    state, _ = battle(person("A", [1, 1]), map=[".#."])
    assert [GAME.view(GAME.known(state, s), s)[1].fog for s in ("p1", "gm")] == [["..?"], []]


def test_an_enemy_that_was_never_in_sight_is_never_named():
    for seed in range(3):
        match, rng, met = Match.start("machinewalker", seed=seed), Random(seed), set()
        everyone = {unit.name for unit in match.known("gm").afield()}
        for _ in range(40):
            met |= {unit.name for unit in match.known("p1").fighters}
            sent = everything_sent(match, "p1")
            assert not [name for name in everyone - met if json.encode(name)[1:-1] in sent]
            seat, prompt = open_prompts(match)[0]
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))


@rule("MW-13")
def test_a_species_and_a_sheet_are_their_players_secret():
    def state(**details):
        return battle(person("A", [1]), person("B", [2], **details))[0]

    pair = Twins(GAME, state(species="bioroid"), state(unearthly_colours=True), ["gm", "p2"])
    assert pair.differ_for("p2")
    species = pair.matches[0].known("gm").fighters[1].id + ".species"
    pair.both(lambda match: match.control("gm", "set_value", what=species, value="earthian"))


def test_a_standing_order_is_its_players_secret():
    first, second = (battle(mw("A", [1]), mw("B", [2]))[0] for _ in range(2))
    first.afield()[1].orders = ["auto_defend"]
    assert Twins(GAME, first, second, ["gm", "p2"]).differ_for("p2")


def test_what_is_in_a_hangar_is_unknown_until_it_is_launched():
    def fleet(*parts):
        units = mw("A", [1]), carrier("B", [4]), mw("B2", [], *parts, docked_in="B")
        return battle(*units, rules=["carriers"])

    assert Twins(GAME, fleet(GUN)[0], fleet("Bazooka")[0], ["gm", "p2", "p3"]).differ_for("p2")
    state, _, ship, walker = fleet()
    do(state, ship, Act(Do.LAUNCH, walker.id))
    assert names(state, "p1") == ["A", "B", "B2"]


def test_a_move_tells_of_the_enemies_that_it_brings_into_sight():
    units = mw("A", [2, 1]), mw("B", [4, 3]), mw("B2", [1, 1])
    state, a, *_ = battle(*units, map=["..#.", "..#.", "....", "...."])
    assert names(state, "p1") == ["A", "B2"]
    lines = do(state, a, Act(Do.MOVE, cell=(1, 2))).told("sights")
    assert [(line["foe"], line["at"]) for line in lines] == [("B", "D3")]


def test_a_player_who_is_out_of_the_fight_sees_what_their_side_does():
    state, a, *_ = battle(mw("A", [1, 1]), mw("A2", [7, 1]), mw("B", [5, 1]), map=WALLED)
    assert "B" not in names(state, "p1")
    a.out = True
    assert "B" in names(state, "p1")
