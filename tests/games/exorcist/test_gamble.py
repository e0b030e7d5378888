from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.exorcist.abilities.arts.gamble import face_off, play, press
from gyoji.games.exorcist.rules.attacks import Strike
from gyoji.games.exorcist.rules.casting import Cast
from tests.games.exorcist.names import Skill
from tests.games.exorcist.table import Table, caster, checks, hit, kaii, miss
from tests.games.looking import questions

rule = pytest.mark.rule

PAIR, NOTHING, LOW_RUN, ONES = [2, 5, 2], [1, 3, 5], [3, 1, 2], [1, 1, 1]
SWORDS = ["小型近接祭具"]


def gambler(lore=3, *skills, foe=None, **options):
    sheet = caster("六三目連", lore, *skills, weapons=SWORDS, spirit=9)
    return Table(sheet, foe or kaii(), **options)


def stake(table, amount, dice, **answers):
    return table.cast(dice, which={"cost": amount, "way": None}, **answers)


def mean(odds):
    return sum(value * chance for value, chance in odds.items())


@rule("EX-62", "EX-63", "EX-64")
def test_once_a_turn_with_a_stake_up_to_lore_and_no_check():
    table = gambler(2)
    assert [cast.cost for cast in table.offered(Cast)] == [1, 2]
    assert not checks(stake(table, 2, NOTHING * 2), "cast")
    assert (table.me.mp, table.offered(Cast)) == (7, [])
    assert [cast.cost for cast in gambler(2, later_edition=True).offered(Cast)] == [1, 2, 3, 4]


@rule("EX-65", "EX-70", "EX-71", "EX-72", "EX-73", "EX-74", "EX-75")
@pytest.mark.parametrize(
    ("dice", "mp", "left_over"),
    [
        (ONES, 9, 9),
        ([4, 4, 4], 9, 3),
        ([6, 4, 5], 9, 0),
        (PAIR, 7, 0),
        (NOTHING * 2, 3, 0),
        (LOW_RUN, 3, 0),
    ],
)
def test_each_hand_pays_and_the_payout_heals_first(dice, mp, left_over):
    table = gambler()
    table.me.mp = 9 if dice is LOW_RUN else 6
    stake(table, 3, dice)
    assert (table.me.mp, table.state.turn.winnings) == (mp, left_over)


@rule("EX-69")
def test_nothing_is_thrown_again_once_and_a_deadly_throw_can_be_declined():
    table = gambler()
    stake(table, 1, NOTHING + PAIR)
    assert table.state.turn.winnings == 1
    table.turn()
    table.me.mp = 4
    stake(table, 2, NOTHING, rethrow=[False])
    assert table.me.mp == 2


@rule("EX-66", "EX-68")
@pytest.mark.parametrize(("first", "damage"), [([*hit(3), 1], 4), (miss(3), 0)])
def test_the_rest_is_spirit_damage_on_the_first_attack_alone(first, damage):
    table = gambler(foe=kaii(armour=9))
    stake(table, 1, ONES)
    table.strike("小型近接祭具/連撃", [*first, *hit(3), 1])
    assert table.foe.hp == 30 - damage


@rule("EX-67")
def test_the_rest_is_gone_by_the_next_turn():
    table = gambler()
    stake(table, 1, ONES)
    table.turn()
    table.strike("小型近接祭具", hit(4))
    assert table.foe.hp == 28


@pytest.mark.parametrize(
    ("bet", "payout", "overflow"),
    [(1, "53/36", "55/72"), (2, "167/72", "65/72"), (3, "19/6", "25/24")],
)
def test_reference_payouts(bet, payout, overflow):
    table = gambler()
    cast = table.offered(Cast, cost=bet)[0]

    def won(ref):
        state = table.copy()
        return play(ref, state, state.fighters[0], bet)

    def left_over(ref):
        state = table.copy()
        cast.take(ref, state, state.fighters[0])
        return state.turn.winnings

    assert distribution(table.trial(cast))[True, 0] == Fraction(17, 24)
    assert mean(distribution(won)) == Fraction(payout)
    assert mean(distribution(left_over)) == Fraction(overflow)


@rule("EX-103", "EX-104")
def test_pressing_stakes_the_payout_up_to_lore_times():
    table = gambler(2, "六三目連・倍押")
    ref = stake(table, 2, PAIR + ONES + PAIR, press=[True, True])
    assert (table.state.turn.winnings, len(questions(ref, "press"))) == ((2 + 1) * 5 + 1 - 2, 2)
    table = gambler(4, "六三目連・倍押")
    assert len(questions(stake(table, 1, PAIR * 4, press=[True] * 3), "press")) == 3
    assert not questions(stake(gambler(), 1, PAIR), "press")


@pytest.mark.parametrize(
    ("lore", "paid", "final", "largest"),
    [
        (1, "289/576", "8761/5184", 25),
        (2, "4913/13824", "878447/373248", 250),
        (3, "83521/331776", "24466801/8957952", 1875),
    ],
)
def test_reference_pressing(lore, paid, final, largest):
    table = gambler(lore, "六三目連・倍押")

    def won(ref):
        state = table.copy()
        unit = state.fighters[0]
        return press(ref, state, unit, play(ref, state, unit, lore))

    odds = distribution(won, lambda actor, question: True)
    assert (1 - odds[0], mean(odds), max(odds)) == (Fraction(paid), Fraction(final), largest)


def den(lore=2, *skills, foe=None, **options):
    table = gambler(lore, "六三目連・開帳", *skills, foe=foe or kaii("E3", evades=True), **options)
    table.barrier("E3")
    return table


def duels(table):
    return [cast.target.name for cast in table.offered(Cast, way=Skill.GAMBLE_DUEL)]


def challenge(table, dice, **answers):
    return table.cast(dice, which={"way": Skill.GAMBLE_DUEL}, **answers)


@rule("EX-105", "EX-106")
def test_a_duel_needs_the_skill_and_takes_the_attack():
    table = gambler(foe=kaii(evades=True))
    table.barrier("D3")
    assert not duels(table)
    table = den()
    challenge(table, PAIR + NOTHING)
    assert not table.offered(Strike)
    table.turn()
    table.strike("祓串/投擲", miss(4))
    assert not duels(table)


@rule("EX-107", "EX-108")
def test_a_duel_is_at_ones_own_barrier_with_an_evader_inside():
    table = den()
    assert duels(table) == ["鬼"]
    table.move("B3")
    assert not duels(table)
    assert not duels(den(foe=kaii("E3", evades=False)))
    assert not duels(den(foe=kaii("G3", evades=True)))
    table = den()
    table.state.pegs[0].owner = table.foe.id
    assert not duels(table)


@rule("EX-109", "EX-110", "EX-111", "EX-112")
@pytest.mark.parametrize(
    ("last", "mp", "toughness"), [(ONES + PAIR, 8, 20 - 2 - 10), (LOW_RUN + PAIR, 8 - 2 - 3, 20)]
)
def test_the_loser_forfeits_the_stake_and_takes_the_payout(last, mp, toughness):
    table = den()
    table.me.mp, table.foe.hp = 8, 20
    challenge(table, [*PAIR, *PAIR, *NOTHING, *LOW_RUN, *last])
    assert (table.me.mp, table.foe.hp, table.state.turn.winnings) == (mp, toughness, 0)


def test_the_stake_alone_does_not_kill_a_winner():
    table = den(foe=kaii("E3", evades=True, toughness=1))
    challenge(table, NOTHING + PAIR)
    assert (table.foe.out, table.foe.hp) == (False, 1)


@pytest.mark.parametrize(("later", "dice", "damage"), [(False, [], 3), (True, ONES, 15)])
def test_only_the_later_edition_presses_in_a_duel(later, dice, damage):
    table = den(2, "六三目連・倍押", later_edition=later)
    challenge(table, PAIR + NOTHING + dice, press=[True, False] * later)
    assert table.foe.hp == 30 - 2 - damage


@rule("EX-110")
def test_nothing_is_thrown_again_in_a_duel_only_by_option():
    table = den(duel_rethrow=True)
    challenge(table, NOTHING + ONES + NOTHING * 2)
    assert table.foe.hp == 30 - 2 - 10


def duel_odds(table):
    return distribution(table.trial(table.offered(Cast, way=Skill.GAMBLE_DUEL)[0]))


@pytest.mark.parametrize(
    ("rethrow", "lore", "tie", "damage"),
    [
        (False, 1, "11119/23328", "26113/12209"),
        (False, 2, "10579/23328", "44126/12749"),
        (False, 3, "10579/23328", "61059/12749"),
        (True, 1, "5503/10368", "10849/4865"),
        (True, 2, "4963/10368", "20078/5405"),
        (True, 3, "4963/10368", "28227/5405"),
    ],
)
def test_reference_duel(rethrow, lore, tie, damage):
    table = den(lore, duel_rethrow=rethrow)
    throws = distribution(lambda ref: face_off(ref, table.state, table.me, table.foe, lore))
    assert throws[None] == Fraction(tie)
    wins = {dealt: chance for (won, dealt), chance in duel_odds(table).items() if won}
    assert (sum(wins.values()), 2 * mean(wins)) == (Fraction(1, 2), Fraction(damage))


@pytest.mark.parametrize(
    ("lore", "spread"),
    [
        (1, {2: 10944, 3: 1050, 5: 215}),
        (2, {3: 10260, 4: 1224, 6: 1050, 10: 215}),
        (3, {4: 10260, 6: 1224, 9: 1050, 15: 215}),
    ],
)
def test_the_duels_button_shows_the_damage_dealt_by_a_win(lore, spread):
    out_of = 2 * sum(spread.values())
    wins = {(True, dealt): Fraction(ways, out_of) for dealt, ways in spread.items()}
    assert duel_odds(den(lore)) == {(False, 0): Fraction(1, 2), **wins}


@rule("EX-66")
@pytest.mark.parametrize(
    ("dice", "attacked", "told"), [(ONES, False, [4]), (ONES, True, []), (NOTHING * 2, False, [])]
)
def test_what_is_left_over_is_told_only_if_an_attack_can_use_it(dice, attacked, told):
    table = gambler()
    table.state.turn.attacked = attacked
    assert [event["amount"] for event in stake(table, 1, dice).told("gamble.left_over")] == told
