"""The named moments at which arts, skills, effects and weapon quirks join in."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from gyoji.dice.formula import Thrown
from gyoji.engine.moments import Moment
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.state import Battle, Unit

if TYPE_CHECKING:
    from gyoji.games.exorcist.blows import Blow
    from gyoji.games.exorcist.checks import Check
    from gyoji.games.exorcist.choices import Choice
    from gyoji.games.exorcist.profile import Profile

OnUnit: TypeAlias = Callable[[Referee, Battle, Unit], None]
OnBlow: TypeAlias = Callable[[Referee, Battle, "Blow"], None]
Shaping: TypeAlias = Callable[[Battle, "Blow"], None]  # changes the blow alone: labels use it too

# For the bearer of a status.
PROFILE = Moment[Callable[["Profile", int], None]]()  # with the effect's amount
BEGUN = Moment[OnUnit]()
UPKEEP = Moment[OnUnit]()
ENDED = Moment[OnUnit]()
SPIRIT_HARM = Moment[Callable[[int], int]]()
DEFENDING = Moment[OnBlow]()

# For the attacker's skills and statuses and the attack's quirks, in this order.
AIMING = Moment[Shaping]()
ROLLED = Moment[OnBlow]()  # the attack check is made, and evasion is to come
EVADED = Moment[OnBlow]()
LANDED = Moment[OnBlow]()

# For every art in play, whoever has it.
CLOCK = Moment[OnUnit]()  # a fighter's turn has come, or would have
CHOICES = Moment[Callable[[Battle, Unit], Iterable["Choice"]]]()
MOVED = Moment[Callable[[Referee, Battle, Unit, list[int]], None]]()  # with the path
ATTACKING = Moment[Shaping]()
CHECKED = Moment[Callable[[Referee, Battle, "Check"], None]]()
BEFORE_DAMAGE = Moment[OnBlow]()
DAMAGE_ROLLED = Moment[Callable[[Referee, Battle, "Blow", Thrown], None]]()

# For one art: take what it made, or keeps, out of the game.
UNMAKE = Moment[OnUnit]()
