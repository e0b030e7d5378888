from random import Random

import pytest

from gyoji import Match
from gyoji.engine.runtime.bots import BotReferee
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.terms import Art
from tests.games.exorcist.table import Table, caster, hit, kaii, mission, pc
from tests.games.looking import questions
from tests.games.mirror import bot_wins


def turn_of(table):
    """The kinds of choice that the bot makes in the first fighter's turn. Each must be legal."""
    made, bots = [], BotReferee(GAME, table.state, Random(1))

    def turn(state, me, question, rng):
        choice = GAME.bot["turn"](state, me, question, rng)
        assert choice in question.options
        made.append(getattr(choice, "item", type(choice).__name__))
        return choice

    bots.policies = {**GAME.bot, "turn": turn}
    while table.state.turn.who == 0:
        GAME.step(bots, table.state)
    return made


SWORD = ["中型近接祭具"]


@pytest.mark.parametrize(
    ("me", "foes", "opening"),
    [
        (pc(weapons=SWORD), [kaii("L10")], ["Dash", "Move"]),
        (pc(weapons=SWORD), [kaii("F3")], ["Move", "Strike"]),
        (pc(weapons=SWORD, move=0), [kaii("E3")], ["Plant", "String"]),
        (pc(weapons=SWORD, supplies=["名伏"]), [kaii(evades=True)], ["名伏", "Strike"]),
        (pc(weapons=SWORD, supplies=["呪瘤檀"]), [kaii("E3", count=2)], ["呪瘤檀"]),
        (pc(weapons=SWORD, supplies=["呪瘤檀"]), [kaii()], ["Strike"]),
        (pc(weapons=SWORD, supplies=["疑似穢二型"]), [kaii(count=2)], ["疑似穢二型", "Strike"]),
    ],
)
def test_the_bot_dashes_raises_barriers_and_uses_supplies_when_they_pay(me, foes, opening):
    assert turn_of(Table(me, *foes))[: len(opening)] == opening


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
