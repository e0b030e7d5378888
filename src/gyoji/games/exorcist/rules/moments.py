"""The named moments at which the arts that are small games of their own join in."""

from collections.abc import Callable, Iterable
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
type Shaping = Callable[[ExorcistState, Blow], None]  # changes the blow alone: labels use it too

# For the bearer of a status that such an art gives.
UPKEEP = Moment[OnUnit]()
AIMING = Moment[Shaping]()
DEFENDING = Moment[OnBlow]()

# For every art in play, whoever has it.
CLOCK = Moment[OnUnit]()  # a fighter's turn has come, or would have
CHOICES = Moment[Callable[[ExorcistState, Unit], Iterable["Choice"]]]()
MOVED = Moment[Callable[[Referee, ExorcistState, Unit, list[int]], None]]()  # with the path
ATTACKING = Moment[Shaping]()
CHECKED = Moment[Callable[[Referee, ExorcistState, "Check"], None]]()
BEFORE_DAMAGE = Moment[OnBlow]()
DAMAGE_ROLLED = Moment[Callable[[Referee, ExorcistState, "Blow", Thrown], None]]()

# For one art: take what it made, or keeps, out of the game.
UNMAKE = Moment[OnUnit]()

# For a question, by its key: play an answer out, for the odds on its button.
ODDS = Moment[Callable[..., Outcome | None]]()
