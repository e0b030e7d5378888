"""The named moments at which skills act, and what they are handed there."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from gyoji.engine.moments import Moment
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, Skill, Stat
from gyoji.games.taiga.rules.modifiers import Modifier


class Blow(Struct):
    """One attack roll, against however many targets. A trap or a fall is by nobody."""

    by: Warrior | None
    stat: Stat
    skills: Sequence[Skill] = ()
    arts: Sequence[Art] = ()
    kit: Sequence[Item] = ()  # the items whose numbers count
    total: int = 0
    magical: bool = False
    sure_hit: bool = False
    fall: bool = False
    unseen_trap: bool = False
    bonus_dice: tuple[Skill, ...] = ()


class Clash(Struct):
    """A blow against one target's defence."""

    target: Warrior
    total: int = 0
    fumbled: bool = False
    evaded: bool = False
    countered: bool = False
    protector: Warrior | None = None
    softened: bool = False
    stays_up: bool = False
    bonus_dice: tuple[Skill, ...] = ()


type Modify = Callable[[TaigaState, Warrior, Stat], Modifier | None]

# By status: what it does to a stat, to any total, to an attack and to a defence.
ON_STAT = Moment[Modify]()
ON_TOTAL = Moment[Modify]()
ON_ATTACK = Moment[Modify]()
ON_DEFENCE = Moment[Modify]()
ON_DAMAGE = Moment[Modify]()
# By skill: owned by the attacker, or used with the attack.
OWNED_ATTACK = Moment[Modify]()
DECLARED = Moment[Callable[[Referee, TaigaState, Warrior], None]]()
SKILL_ATTACK = Moment[Modify]()
SKILL_DAMAGE = Moment[Modify]()
WOUNDED = Moment[Callable[[Referee, TaigaState, Warrior], None]]()
# By how one rode: what follows being thrown. It is a blow, which can itself cause a fall.
UNHORSED = Moment[Callable[[Referee, TaigaState, Warrior], None]]()
# By question key: a prompt whose labels and odds the view supplies.
PROMPT = Moment[Callable[[TaigaState, Warrior, Turn], Question[Any]]]()


class Cost(Enum):
    """Which right an action takes."""

    ACTION = auto()
    MOVE = auto()
    FREE = auto()  # on one's own turn
    INSTANT = auto()  # at any moment


# (referee, state, user, target), then the answers to its `choice`.
type Act = Callable[..., None]
type Choice = Callable[[TaigaState, Warrior], Question[Any]]
type Aim = Callable[[TaigaState, Warrior], Sequence[Warrior]]


class Action(NamedTuple):
    """Something other than an attack that a warrior does to a target, who may be themselves."""

    act: Act
    aim: Aim  # whom it can be done to now
    cost: Cost
    quiet: bool  # done to oneself, it keeps 隠密
    covert: bool  # it keeps 隠密, and tells no enemy what was done
    choice: Choice | None  # asked before anything is paid; see `actions.or_back`


ACTIONS: dict[Skill | Basic, Action] = {}


def myself(state: TaigaState, me: Warrior) -> Sequence[Warrior]:
    return (me,)


def only_if(test: Callable[[TaigaState, Warrior], object]) -> Aim:
    """Aim an action at its user, and offer it only while a test holds."""
    return lambda state, me: (me,) if test(state, me) else ()


def action(
    what: Skill | Basic,
    aim: Aim = myself,
    cost: Cost = Cost.ACTION,
    *,
    quiet: bool = False,
    covert: bool = False,
    choice: Choice | None = None,
) -> Callable[[Act], Act]:
    """Register what a skill does when it is used."""

    def register(act: Act) -> Act:
        ACTIONS[what] = Action(act, aim, cost, quiet, covert, choice)
        return act

    return register


type Respond = Callable[[Referee, TaigaState, Warrior, Blow, Clash], None]
type Allowed = Callable[[TaigaState, Warrior, Blow, Clash], object]


class Response(NamedTuple):
    """An answer to a blow that is about to land on oneself or an ally."""

    act: Respond
    allowed: Allowed


RESPONSES: dict[Skill | Basic, Response] = {}


def response(what: Skill | Basic, allowed: Allowed) -> Callable[[Respond], Respond]:
    """Register what a skill does in answer to a blow."""

    def register(act: Respond) -> Respond:
        RESPONSES[what] = Response(act, allowed)
        return act

    return register
