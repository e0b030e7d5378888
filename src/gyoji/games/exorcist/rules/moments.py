"""The named moments at which the arts that are small games of their own join in."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from gyoji.dice.formula import Thrown
from gyoji.engine.moments import Moment
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Unit

if TYPE_CHECKING:
    from gyoji.games.exorcist.rules.blows import Blow
    from gyoji.games.exorcist.rules.checks import Check
    from gyoji.games.exorcist.rules.choices import Choice

type OnUnit = Callable[[Referee, ExorcistState, Unit], None]
type OnBlow = Callable[[Referee, ExorcistState, Blow], None]


class ArtMoment[Handler](Moment[Handler]):
    """A moment for every art in play, whoever has it."""

    def __init__(self) -> None:
        super().__init__()
        self.in_play = lru_cache(maxsize=256)(self.among)


# For the bearer of a status that such an art gives.
UPKEEP = Moment[OnUnit]()

CLOCK = ArtMoment[OnUnit]()  # a fighter's turn has come, or would have
CHOICES = ArtMoment[Callable[[ExorcistState, Unit], Iterable["Choice"]]]()
MOVED = ArtMoment[Callable[[Referee, ExorcistState, Unit, list[int]], None]]()  # with the path
ATTACKING = ArtMoment[Callable[[ExorcistState, "Blow"], None]]()  # changes the blow alone
CHECKED = ArtMoment[Callable[[Referee, ExorcistState, "Check"], None]]()
BEFORE_DAMAGE = ArtMoment[OnBlow]()
DAMAGE_ROLLED = ArtMoment[Callable[[Referee, ExorcistState, "Blow", Thrown], None]]()

# For one art: take what it made, or keeps, out of the game.
UNMAKE = Moment[OnUnit]()

# For a question, by its key: play an answer out, for the odds on its button.
ODDS = Moment[Callable[..., Outcome | None]]()
