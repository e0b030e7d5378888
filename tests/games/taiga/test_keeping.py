"""What is kept from turn to turn, from scene to scene and from one sheet to the next."""

import pytest
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Count, Mark
from gyoji.engine.effects import Effect
from gyoji.engine.reading import conform
from gyoji.engine.story_rules import PARTY
from gyoji.games.taiga.abilities.steadiness import OF_A_DEFENCE, notes_on
from gyoji.games.taiga.bot.gains import bearing
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.sheet import Place
from gyoji.games.taiga.model.state import Trap, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, Ground, ItemKind, Phase, Role, Skill, Stat, Status
from gyoji.games.taiga.rules import scenes
from gyoji.games.taiga.rules.actions import Do
from gyoji.games.taiga.rules.orders import Move
from tests.games.taiga.arena import (
    TIED,
    act,
    arena,
    control,
    end_round,
    foe,
    give_turn,
    hero,
    opening,
    orders,
    steps,
    strike,
    total,
    use,
)
from tests.support.script import Script

CORNERED = {
    "name": "窮鼠",
    "when": "HP < 9",
    "effects": [{"do": "修正", "stat": "防御", "amount": 3}],
}
AURA = {"name": "旗", "effects": [{"do": "修正", "stat": "防御", "amount": 3, "to": "味方"}]}
STANCE = {"name": "構え", "on": "手番中", "effects": [{"do": "修正", "stat": "防御", "amount": 3}]}


@pytest.mark.parametrize(
    ("change", "by"),
    [
        (lambda state, a, ally: a.stats.update({Stat.VALOUR: 8}), 3),
        (lambda state, a, ally: setattr(a, "shape", Stat.VALOUR), 2),
        (lambda state, a, ally: setattr(state, "ground", Ground.STORM), -2),
        (lambda state, a, ally: a.effects.update({Status.MAGIC_SHIELD: Effect()}), 2),
        (lambda state, a, ally: a.uses.update({"窮鼠": 1}) or setattr(a, "hp", 8), 3),
        (lambda state, a, ally: use(state, a, "構え"), 3),
    ],
)
def test_the_bots_notes_follow_every_change(change, by):
    state, a, ally, _ = arena(hero("構え"), hero(), foe(), skills=[CORNERED, STANCE])
    assert bearing(state, a).defences[Stat.VALOUR] == 5
    change(state, a, ally)
    assert bearing(state, a).defences[Stat.VALOUR] == 5 + by


def test_only_those_who_are_alike_and_on_their_own_share_notes():
    def share(state, one, other):
        return notes_on(state, one, OF_A_DEFENCE) is notes_on(state, other, OF_A_DEFENCE)

    state, a, b, c = arena(hero("鉄腕"), hero("鉄腕"), hero("鉄腕", row=7))
    assert share(state, a, b) and share(state, a, c)
    state.ground = Ground.STORM
    assert share(state, a, b) and not share(state, a, c)
    state.unfooled = [a.id]
    assert not share(state, a, b)
    assert not share(*arena(hero("窮鼠"), hero("窮鼠"), skills=[CORNERED]))
    assert not share(*arena(hero(), hero(), hero("旗"), skills=[AURA])[:3])


def test_an_option_that_is_changed_in_mid_fight_counts_at_once():
    state, a, b = arena(hero(), foe())
    b.effects[Status.MAGIC_SHIELD] = Effect()
    assert bearing(state, b).defences[Stat.VALOUR] == 7
    state.options = replace(state.options, magic_shield_bonus=4)
    assert bearing(state, b).defences[Stat.VALOUR] == 9
    assert total(strike(state, a, b, TIED), "defended") == 7 + 9


@pytest.mark.parametrize(("early", "left"), [(False, 0), (True, 1)])
def test_a_delay_gives_back_the_rights_that_came_with_the_turn(early, left):
    state, a, _ = arena(hero(), foe(), options={"early_rights": early})
    a.initiative = 1
    act(state, a, Basic.DELAY)
    assert (a.actions, a.moves, a.initiative, a.waiting) == (left, left, -1, True)


@pytest.mark.parametrize(
    ("rights", "cost", "left"),
    [((2, 2), 1, (2, 1)), ((2, 1), 2, (1, 0)), ((3, 0), 2, (1, 0)), ((1, 1), 5, (0, 0))],
)
def test_moves_are_paid_before_actions(rights, cost, left):
    _, a = opening(hero())
    a.actions, a.moves = rights
    assert a.rights == sum(rights)
    a.pay_moves(cost)
    assert (a.actions, a.moves) == left


def test_an_action_takes_one_right_of_several():
    state, a, b = arena(hero("鉄壁"), foe())
    give_turn(state, a)
    a.actions = 3
    strike(state, a, b, TIED)
    use(state, a, Skill.IRON_WALL)
    assert (a.actions, a.moves) == (1, 1)


@pytest.mark.parametrize(
    ("hp", "out", "up"), [(1, False, True), (0, False, False), (1, True, False)]
)
def test_one_point_of_hp_keeps_a_warrior_in_the_fight(hp, out, up):
    state, a, ally, b = arena(hero(), hero(), foe())
    b.hp, b.out = ally.hp, ally.out = hp, out
    assert (b.up, b.alert, not b.is_down, state.contested()) == (up,) * 4
    assert (b in state.foes(a), b in state.combatants(), ally in state.friends(a)) == (
        up,
        up,
        not out,
    )


def test_a_barrier_is_nobodys_friend_or_foe_and_holds_no_fight_open():
    state, a, b = arena(hero(), foe("結界魔法"))
    use(state, b, Skill.BARRIER)
    assert (state.foes(a), state.friends(b)) == ([b], [b])
    b.hp = 0
    assert not state.contested()


def test_a_ridden_pet_takes_no_turn_unless_its_rider_is_down():
    state, rider, pet, *_ = arena(hero("ペット", riding=True), hero(), foe())
    pet.waiting = True
    assert not steps(state).told("turn_began")
    pet.waiting, rider.hp = True, 0
    assert steps(state).told("turn_began")
    assert (pet.carrying, rider.riding) == (False, False)


def test_dismounting_leaves_the_pet_and_ends_iron_wall():
    state, rider, pet, _ = arena(hero("ペット", riding=True), foe())
    rider.effects[Status.IRON_WALL] = Effect()
    use(state, rider, Basic.DISMOUNT)
    assert (rider.riding, pet.carrying, rider.effects) == (False, False, {})
    assert Do(Basic.DISMOUNT, rider.id) not in orders(state, rider)


def test_a_sheet_with_no_row_goes_beside_an_ally_on_the_field():
    sheets = foe(row=2), hero(row=7), hero(row=5), hero(row=None), foe(row=None)
    assert [who.row for who in opening(*sheets)[1:]] == [2, 7, 5, 5, 2]
    assert opening(hero(row=None), foe(row=2), hero(row=7))[1].row == 4


def test_a_warrior_starts_whole_and_at_rest():
    plain = Warrior(sheet=opening(hero())[1].sheet)
    assert (plain.hp, plain.most_hp, plain.row, plain.last_seen) == (1, 1, 1, None)
    state, a = opening(hero())
    assert (state.reward, state.round, a.last_seen) == (0, 0, None)


def refitted(state, who, **changes):
    GAME.story.refit(state, who, conform(hero(name="W1", **changes), GAME.sheet))
    return who


def test_a_rewritten_sheet_changes_a_warrior_by_the_difference():
    state, a = opening(hero("回避,回避,不屈", money=100, gear=["剣", "盾", "傷薬", "傷薬"]))
    a.hp, a.money, a.stats[Stat.VALOUR], a.uses[Skill.DODGE], a.uses["発見"] = 20, 30, 6, 1, 1
    refitted(
        state,
        a,
        skills="回避,回避,回避,鉄腕",
        hp=55,
        valour=8,
        money=150,
        gear=["剣", "傷薬", "革鎧"],
    )
    assert (a.hp, a.most_hp, a.money, [*a.stats.values()]) == (25, 55, 80, [9, 5, 5])
    assert a.uses == {"回避": 2, "発見": 1, "鉄腕": 1}
    assert ([*a.gear], [item.name for item in a.bag]) == (
        [ItemKind.WEAPON, ItemKind.ARMOUR],
        ["傷薬"],
    )


@pytest.mark.parametrize(("hp", "after"), [(1, 1), (0, 0), (-3, -3), (45, 5)])
def test_rewriting_a_sheet_neither_fells_nor_raises(hp, after):
    state, a = opening(hero(money=50))
    a.hp, a.money = hp, 10
    assert (refitted(state, a, hp=10).hp, a.money) == (after, 0)


def test_a_grown_sheet_names_its_hp_only_if_that_is_unusual():
    state, a, b = opening(hero(hp=None, hidden=True), hero(hp=20))
    grown = [GAME.story.grown(state, who) for who in (a, b)]
    assert [(sheet.hp, sheet.row, sheet.hidden) for sheet in grown] == [
        (None, None, False),
        (20, None, False),
    ]
    a.most_hp = 21
    assert GAME.story.grown(state, a).hp == 21


def test_clearing_up_after_a_fight():
    sheets = hero("召喚魔法,ペット", row=None), hero(row=6), foe(row=None), foe(row=1, hidden=True)
    state, a, gone, b, lurker = arena(*sheets)
    use(state, a, Skill.SUMMON), use(state, a, Skill.PET)
    summon, pet = state.fighters[-2:]
    a.row, a.flying, a.hidden, a.last_seen, a.links, a.initiative = 5, True, True, 5, [b.id], 9
    a.effects = {Status.POISON: Effect(), Status.CHEER: Effect()}
    gone.row, gone.out, b.row, lurker.row, a.keeps_initiative = 7, True, 2, 2, True
    state.traps.append(Trap("", "foes", 2, 5))
    with Script(GAME) as ref:
        scenes.put_away(ref, state)
    assert [who.row for who in (a, pet, gone, b, lurker)] == [4, 4, 6, 3, 2]
    assert (summon.out, pet.out, gone.out, lurker.hidden) == (True, False, False, True)
    assert (a.links, a.initiative, [*a.effects], a.last_seen) == ([], 0, [Status.POISON], None)
    assert not (a.flying or a.hidden or a.keeps_initiative or a.actions or a.moves or state.traps)
    assert (state.phase, pet.role) == (Phase.FREE_PLAY, Role.PET)


def test_a_new_scene_takes_out_the_gms_downed_unless_it_names_them():
    state, *fighters = arena(hero(), foe(), foe(), foe())
    for who, hp in zip(fighters, (0, 0, 0, 1), strict=True):
        who.hp = hp
    with Script(GAME) as ref:
        scenes.set_scene(ref, state, GAME.story.scene(cast=("W3",), ground=Ground.WATER))
        scenes.set_scene(ref, state, GAME.story.scene(cast=("W3",), ground=Ground.WATER))
    assert [who.out for who in fighters] == [False, True, False, False]
    assert len(ref.told("ground_changed")) == 1


def test_a_closed_sheet_is_known_as_a_middling_warrior_with_nothing():
    state, a, b = arena(hero(), foe("回避,不屈", valour=9, money=5, gear=["剣", "傷薬"]))
    b.wealth, state.story.closed[b.id], state.reward = 5, ["回避"], 7
    known = GAME.known(state, a.seat)
    seen = known.fighter(b.id)
    assert ([*seen.stats.values()], seen.uses, seen.sheet.npc) == ([5, 5, 5], {"回避": 0}, True)
    assert (seen.money, seen.wealth, seen.bag, known.reward) == (0, 0, [], 0)
    assert GAME.known(state, "gm").reward == 7


def test_a_found_trap_is_known_by_its_row_alone():
    state, a, b = arena(hero(), foe())
    state.traps.append(Trap(b.id, b.side, 2, 9, found=True))
    assert GAME.known(state, a.seat).traps == [Trap("", "", 2, 0, found=True)]


def test_by_hand_a_round_ends_or_the_fight_does():
    state, *_ = opening(hero(), foe(), options={"by_hand": True})
    steps(state, 3, by_hand=[True])
    assert (state.round, state.over) == (2, False)
    steps(state, by_hand=[False])
    assert (state.over, state.winners) == (True, [])


@pytest.mark.parametrize("options", [{}, {"by_hand": True}])
def test_the_count_of_rounds_stops_at_its_limit(options):
    state, *_ = opening(hero(), foe(), options=options)
    state.round = 999
    steps(state)
    assert state.round == 999


def test_a_rider_goes_two_rows_for_a_move_and_pays_for_a_part():
    state, a, _ = arena(hero(row=2, riding=True), foe(row=1))
    assert [order.row for order in orders(state, a) if isinstance(order, Move)] == [3, 4, 5, 6]
    act(state, a, Move(5))
    assert (a.row, a.rights) == (5, 0)


def test_poison_runs_on_the_downed_too_and_the_gm_can_end_it():
    state, a, _, b, _ = arena(hero(), hero(), foe(), foe())
    a.hp, b.out = 0, True
    a.effects[Status.POISON], b.effects[Status.POISON] = Effect(amount=2), Effect(amount=2)
    end_round(state)
    control(state, "end_effect", who=a.id, effect="毒")
    assert (a.hp, b.hp, a.effects) == (-2, 50, {})


def test_the_scenarios_ambush_is_for_its_first_fight_and_its_ground_for_any_scene_with_none():
    written = [{}, {"fight": True, "ground": "水中"}, {"fight": True}]
    data = {"game": "taiga", "fighters": [foe(name="W")], "scenes": written}
    script = conform(data | {"ambush": "foes", "ground": "船上"}, GAME.scenario).script()
    assert [(s.ambush, s.ground) for s in script] == [("", "船上"), ("foes", "水中"), ("", "船上")]


def test_a_scene_places_a_warrior_with_their_pet_and_moves_where_they_were_last_seen():
    state, rider, pet, lurker, other = arena(hero("ペット", riding=True), hero(hidden=True), foe())
    scene = GAME.story.scene(places=(Place(who="W1", row=6), Place(who="ｗ２", row=5)))
    with Script(GAME) as ref:
        scenes.open_scene(ref, state, scene)
    assert [who.row for who in (rider, pet, lurker, other)] == [6, 6, 5, 3]
    assert (rider.last_seen, lurker.last_seen) == (None, 5)


def test_a_fight_begins_by_parting_enemies_and_settling_sides():
    state, a, b, lurker = arena(hero(), foe(), foe(hidden=True))
    b.row = lurker.row = a.row
    state.story.scene, state.round, a.actions = {"ambush": "W2"}, 5, 1
    state.traps += [Trap(a.id, "NPC", 1, 1), Trap("", "NPC", 1, 1), Trap("", PARTY, 1, 1)]
    with Script(GAME) as ref:
        scenes.begin_fight(ref, state)
    assert (a.row, b.row, lurker.row, a.actions, state.round) == (4, 3, 4, 0, 0)
    assert [trap.side for trap in state.traps] == ["heroes", "foes", "heroes"]
    assert (state.ambushers, state.story.scene["ambush"]) == ("foes", "")


def test_a_night_heals_only_the_wounded():
    state, *party = arena(hero(), hero(), hero())
    party[0].hp, party[1].hp = 49, -10
    with Script(GAME) as ref:
        scenes.cues(state, [])[-1].act(ref)
    assert ([who.hp for who in party], len(ref.told("healed"))) == ([50, -4, 50], 2)


def test_the_pay_goes_to_the_players_characters_alone():
    state, a, pet, poor, b = arena(hero("ペット", riding=True, money=5), hero(), foe(), reward=300)
    with Script(GAME, rewards=[{f"reward_{poor.id}": 0}]) as ref:
        scenes.rewards(ref, state)
    assert [who.money for who in (a, pet, poor, b)] == [305, 0, 0, 0]
    assert (len(ref.told("rewarded")), state.over) == (1, True)


def test_traps_links_and_marks_follow_a_warrior_to_a_new_id():
    state, a, lurker = arena(hero(), foe("構え", hidden=True), skills=[STANCE])
    old, verb = lurker.id, state.skills[0].effects[0]
    a.links, a.marks, a.counts = [old], [Mark("構え", verb, old, old)], [Count("恨み", old)]
    state.traps, state.unfooled, state.turn = [Trap(old, "foes", 1, 1)], [old], Turn(old)
    state.exchange_ids(lambda each: "f2" if each == old else each)
    (mark,), (count,), (trap,) = a.marks, a.counts, state.traps
    ids = [*a.links, mark.by, mark.about, count.about, trap.setter, *state.unfooled, state.turn.who]
    assert ids == ["f2"] * 7
