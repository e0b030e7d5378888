"""The rules roll six-sided dice. Scripted faces alone would fit a larger die too."""

from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.rules.casting import Cast
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.creation import create
from gyoji.games.exorcist.rules.downtime import Errand, run_errand
from tests.games.exorcist.table import Table, at_leisure, caster, kaii, pc
from tests.support.script import Script


class Ones(Script):
    """Rolls only ones, and notes the dice."""

    def __init__(self):
        super().__init__(GAME)
        self.rolled = []
        self.dice = self.throw

    def throw(self, count, sides):
        self.rolled.append(f"{count}D{sides}")
        return [1] * count


def test_a_random_build_rolls_3d6_and_1d6():
    table, ref = Table(pc(build="ランダム"), kaii()), Ones()
    create(ref, table.state, table.me)
    assert ref.rolled == ["3D6", "1D6"]


def test_helping_rolls_1d6():
    table, ref = at_leisure(pc()), Ones()
    run_errand(ref, table.state, table.me, Errand("help"))
    assert ref.rolled == ["1D6"]


def test_a_check_rolled_twice_has_the_same_dice_both_times():
    table, ref = Table(pc(), kaii()), Ones()
    check(ref, table.state, table.me, "attack", 2, chooser=table.me)
    assert ref.rolled == ["2D6", "2D6"]


def test_a_gamble_rolls_3d6():
    table, ref = Table(caster("六三目連"), kaii()), Ones()
    table.offered(Cast)[0].take(ref, table.state, table.me)
    assert ref.rolled == ["3D6"]
