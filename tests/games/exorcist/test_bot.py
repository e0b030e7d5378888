from copy import copy
from random import Random

import pytest

from gyoji import Match
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.story.setup import setup
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.rules.attacks import Strike
from tests.games.exorcist.names import Art
from tests.games.exorcist.table import Table, caster, hit, kaii, mission, pc
from tests.games.looking import questions
from tests.games.mirror import bot_wins


def played(table, seed=1):
    """What the bot chooses in the first fighter's turn. Each choice must be legal."""
    made, bots = [], BotReferee(GAME, table.state, Random(seed))

    def turn(state, me, question, rng):
        made.append(GAME.bot["turn"](state, me, question, rng))
        assert made[-1] in question.options
        return made[-1]

    bots.policies = {**GAME.bot, "turn": turn}
    while table.state.turn.who == 0:
        GAME.step(bots, table.state)
    return made


def turn_of(table):
    return [getattr(choice, "item", type(choice).__name__) for choice in played(table)]


SWORD = ["中型近接祭具"]


@pytest.mark.parametrize(
    ("me", "foes", "opening"),
    [
        (pc(weapons=SWORD, pegs=0), [kaii("L10")], ["Dash", "Move"]),
        (pc(weapons=SWORD), [kaii("F3")], ["Move", "Strike"]),
        (pc(weapons=SWORD, move=0), [kaii("E3", armour=3)], ["Plant", "String"]),
        (pc(weapons=SWORD, supplies=["名伏"]), [kaii(evades=True)], ["名伏", "Strike"]),
        (pc(weapons=SWORD, supplies=["呪瘤檀"]), [kaii("E3", count=2, toughness=2)], ["呪瘤檀"]),
        (pc(weapons=SWORD, supplies=["呪瘤檀"]), [kaii()], ["Strike"]),
        (pc(weapons=SWORD, supplies=["疑似穢二型"]), [kaii(count=2)], ["疑似穢二型", "Strike"]),
    ],
)
def test_the_bot_dashes_raises_barriers_and_uses_supplies_when_they_pay(me, foes, opening):
    assert turn_of(Table(me, *foes))[: len(opening)] == opening


def weapons_used(table, seed=1):
    return [choice.mode.id for choice in played(table, seed) if isinstance(choice, Strike)]


def test_the_bot_throws_a_peg_at_a_foe_whom_no_move_reaches():
    assert weapons_used(Table(pc(weapons=SWORD), kaii("K3"))) == ["祓串/投擲"]


def test_the_bot_picks_the_weapon_that_gets_through_armour():
    def used(armour):
        sheet = pc(weapons=["大型近接祭具", "霊的近接祭具"], body=5, spirit=2)
        return weapons_used(Table(sheet, kaii(armour=armour)))

    # 3D6 on three dice at NORMAL beats 2D6 on five.
    assert (used(0), used(10)) == (["大型近接祭具/全力攻撃"], ["霊的近接祭具"])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("evades", [False, True])
def test_the_bot_walls_in_no_foe_who_would_shelter_there(seed, evades):
    table = Table(caster("加護防壁", 2, "加護防壁・鉾", weapons=SWORD), kaii(evades=evades))
    played(table, seed)
    assert table.foe.at not in [thing.at for thing in table.state.things]


def test_the_bot_uses_a_spear_wall_that_finishes_a_foe():
    table = Table(caster("加護防壁", 2, "加護防壁・鉾"), kaii("E3", toughness=4))
    assert played(table)[0].way == "加護防壁・鉾"


@pytest.mark.parametrize(("square", "wears"), [("D3", True), ("K3", False)])
def test_the_bot_pays_for_claws_only_to_strike_with_them(square, wears):
    table = Table(caster("異装纏怪", 2, form="爪", weapons=["中型遠隔祭具"]), kaii(square))
    [used] = weapons_used(table)
    assert (bool(table.me.effects), used.endswith("相")) == (wears, wears)


@pytest.mark.parametrize(("square", "bets"), [("D3", True), ("L10", False)])
def test_the_bot_gambles_only_before_an_attack(square, bets):
    table = Table(caster("六三目連", 2, weapons=SWORD, pegs=0), kaii(square))
    kinds = turn_of(table)
    assert ("Cast" in kinds, "Strike" in kinds) == (bets, bets)


def test_the_bot_treats_the_badly_hurt():
    table = Table(pc(weapons=SWORD, supplies=["医霊器具"]), kaii())
    table.me.hp = 1
    assert (turn_of(table)[:3], table.me.hp) == (["医霊器具", "医霊器具", "Strike"], 3)


def test_the_bot_attacks_with_a_group_so_that_one_roll_evades_it():
    table = Table(kaii("E3", count=3), pc())
    table.state.queue = [1, 2, 3]
    assert (turn_of(table), table.state.queue) == (["Rush"], [3])


def test_the_bot_shoots_and_then_keeps_its_range():
    table = Table(pc(weapons=["中型遠隔祭具"], pegs=0, at="E5"), kaii("G5"))
    bots = BotReferee(GAME, table.state, Random(1))
    while table.state.turn.who == 0:
        GAME.step(bots, table.state)
    assert table.state.swung
    assert grid.distance(table.me.at, table.foe.at) == 4


def test_the_bot_spends_no_evasion_on_what_armour_stops():
    table = Table(kaii(attacks=[{"damage": "3"}]), pc(garb="重装"))
    assert questions(table.strike("#1", hit(3)), "evade")[0].default() == 0


def test_the_bot_beats_random_play_in_mirrored_fights():
    def team(side, square):
        blade = pc(square, f"{side}剣", side=side, weapons=["中型近接祭具"], dolls=1)
        return blade, caster(
            "術絡祈祷", at=square, name=f"{side}銃", side=side, weapons=["中型遠隔祭具"], dolls=1
        )

    scenario = mission(*team("東", "B5"), *team("西", "K5"))
    wins = sum(bot_wins(GAME, GAME.setup(scenario), "東西"[n % 2], Random(n)) for n in range(20))
    assert wins >= 14


def test_the_samples_get_every_art_cast():
    names = set()
    for sample in GAME.samples:
        for event in Match.start(sample, seed=1, humans=()).log("gm"):
            if event.key.startswith("cast."):
                names.add(GAME.catalogue.say(event.values["name"], "ja").split("・")[0])
                names.update(["式素複製"] * (event.key == "cast.copy"))
    assert names == set(Art)


def test_the_bot_spares_a_friend_on_a_foes_square():
    table = Table(pc(weapons=SWORD), pc(at="L10"), kaii(toughness=20))
    _, friend, foe = table.state.fighters
    friend.at, friend.hp = foe.at, 1
    assert "Strike" in turn_of(table)


@pytest.mark.parametrize("sample", GAME.samples)
def test_no_kept_profile_outlives_what_it_was_worked_out_from(sample):
    def compare():
        for unit in state.fighters:
            assert unit.profile is copy(unit).profile

    for seed in range(3):
        state = setup(GAME, load_scenario(sample))
        BotReferee(GAME, state, Random(seed)).play_out(compare)
