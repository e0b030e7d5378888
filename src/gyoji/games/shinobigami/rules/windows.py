"""The prompts on which a ninja can step in.

Who is asked depends on public facts alone: their ninpo, how many tools they hold, and whether
they have an ougi that could be the right kind. What each is offered may depend on their
secrets.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from gyoji.engine.questions import One, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.errors import Refused
from gyoji.games.shinobigami.model.choices import Act, Flashback, Use
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import OugiKind, Purpose
from gyoji.games.shinobigami.rules import costs, knowledge, moments, ready_ougi
from gyoji.games.shinobigami.rules.conditions import concerns, kit

NO_REACTIONS = "no_reactions"


def with_boosts[T](
    main: Question[T], state: ShinobigamiState, ninja: Ninja, purpose: Purpose
) -> Question[Any]:
    """Add what the ninja can use before their own roll to the prompt that leads to it."""
    check = Check(ninja, purpose=purpose)
    boosts: list[Act] = [*ready_ougi.ready(state, ninja, OugiKind.PERFECT, check)]
    for place, ninpo in kit(state, ninja).offers.get(Trigger.BEFORE_CHECK, ()):
        # The target is not known yet, so the other conditions wait until it is used.
        mine, fits = concerns(state, ninja, ninpo, ninpo.whose, check), purpose in ninpo.purposes
        if mine and fits and not costs.obstacle(state, ninja, place):
            boosts.append(Use(place))
    if knowledge.may_flash_back(state, ninja):
        boosts.append(Flashback(for_damage=False))
        if purpose is Purpose.HIT and not state.options.late_flashback:
            boosts.append(Flashback(for_damage=True))
    if not boosts or main.is_settled():
        return main
    return riding(main, _Boosts("boosts", boosts, label=moments.label("act", state, ninja)))


class _Boosts(Some[Act]):
    """What to use before a roll. 回想シーン gives only one of its two bonuses."""

    def read(self, value: Any) -> list[Act]:
        picked = super().read(value)
        if Flashback(False) in picked and Flashback(True) in picked:
            raise Refused("bad.two_flashbacks")
        return picked

    def sample(self, rng: Random) -> list[Act]:
        picked = super().sample(rng)
        return [act for act in picked if act != Flashback(True) or Flashback(False) not in picked]


def ask_roller(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    purpose: Purpose,
    question: Callable[[], Question[Any]],
) -> tuple[Any, list[Act]]:
    """Ask what leads to a ninja's roll, and `unpack` the answer. Others may react meanwhile."""
    moments.BEFORE_PROMPT.run(ref, state, ninja, purpose)
    return unpack(ref.ask(ninja, question))


def is_hopeless(state: ShinobigamiState, ninja: Ninja) -> bool:
    """Whether everyone can tell that their next check fails, so that it needs no prompt."""
    if not ninja.sakanagi or Trigger.BEFORE_CHECK in kit(state, ninja).topics:
        return False
    marked = any(mark.effect.on is Trigger.BEFORE_CHECK for mark in ninja.marks)
    return not (marked or ready_ougi.might_have(state, ninja, OugiKind.PERFECT))


def unpack(answer: Any) -> tuple[Any, list[Act]]:
    """Split an answer into the main answer and the boosts, whether or not any were on offer."""
    return answer if type(answer) is tuple else (answer, [])


def offer(
    key: str,
    state: ShinobigamiState,
    ninja: Ninja,
    acts: Sequence[Act],
    situation: Situation,
    values: dict[str, object],
) -> One[Act | None]:
    """Build a reaction's question. One with nothing to use is asked too, since skipping tells."""
    label = partial(moments.LABEL.handlers["act"], state, ninja)
    return One(
        key, [*acts, None], label, values=values, about=situation, secret=True, order=NO_REACTIONS
    )
