"""What is happening as a skill is used, and the rules that a definition can start."""

from collections.abc import Callable, Sequence
from typing import Any

from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.moments import Moment
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import RollKind, Stat


class Throw(Situation, kw_only=True):
    """The subject's roll for a total."""

    kind: RollKind = RollKind.CHECK
    stat: Stat
    against: Sequence[Warrior] = ()
    total: int = 0
    used: tuple[str, ...] = ()  # the skills that have answered it, each of which does so once

    def aims_at(self, who: Any) -> bool:
        return any(each is who for each in self.against)


class Blow(Throw, kw_only=True):
    """One attack roll, against however many targets. A trap or a fall is by nobody."""

    kind: RollKind = RollKind.ATTACK
    kit: Sequence[Item] = ()  # the items whose numbers count
    chosen: Stat | None = None  # the stat that the attacker chose, which a second attack keeps
    from_hiding: bool = False
    magical: bool = False
    sure_hit: bool = False
    fall: bool = False
    unseen_trap: bool = False
    cleared: Sequence[Warrior] = ()  # the targets who got away before any defence

    @property
    def by(self) -> Warrior | None:
        attacker: Warrior | None = self.subject
        return attacker


class Clash(Throw, kw_only=True):
    """One target's defence, within a blow."""

    kind: RollKind = RollKind.DEFENCE
    fumbled: bool = False
    evaded: bool = False
    countered: bool = False
    protector: Warrior | None = None
    softened: bool = False
    stays_up: bool = False

    @property
    def target(self) -> Warrior:
        defender: Warrior = self.subject
        return defender


class Harm(Situation, kw_only=True):
    """Damage that the subject has dealt or taken."""

    amount: int = 0


class Using(Situation, kw_only=True):
    """A skill that is used by itself, with its answers and the result of its check."""

    asked: object = None  # the topic of the verb whose question has been answered
    answers: tuple[Any, ...] = ()
    stat: Stat | None = None
    total: int = 0
    margin: int = 0
    illusory: bool = False


class Plainly(Situation):
    """A number is being read. What changes it reads base values, or it would count itself."""


AS_IT_STANDS = Plainly()

# (scope, user, target), then the answers to its question.
type Act = Callable[..., None]
type Possible = Callable[[Scope, Warrior, Warrior], object]
type Choice = Callable[[TaigaState, Warrior], Question[Any]]

# By a verb's topic: what it does, whether it can be done now, and what it asks first.
PROCEDURES = Moment[Act]()
POSSIBLE = Moment[Possible]()
CHOICES = Moment[Choice]()
# What follows being thrown. It is a blow, which can itself cause a fall.
UNHORSED = Moment[Callable[[Referee, TaigaState, Warrior], None]]()
# By question key: a prompt whose labels and odds the view supplies.
PROMPT = Moment[Callable[[TaigaState, Warrior, Turn], Question[Any]]]()


def procedure(
    topic: object, possible: Possible | None = None, choice: Choice | None = None
) -> Callable[[Act], Act]:
    """Register a rule that a definition can start."""
    if possible:
        POSSIBLE.on(topic)(possible)
    if choice:
        CHOICES.on(topic)(choice)
    return PROCEDURES.on(topic)
