"""The named moments at which a rule hands over to what lies above it.

A check can be answered by a ninpo that needs a check, and damage by one that deals damage. So
checks and damage only reach a moment, and `abilities` plugs into it. Likewise a rule asks its
questions by key, and `view` supplies their labels and odds.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from gyoji.engine.moments import Moment
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act
from gyoji.games.shinobigami.model.ninpo.words import SUSPECTED, Trigger
from gyoji.games.shinobigami.model.situations import Check, EarlyReactions, Situation
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Purpose
from gyoji.text.message import Text


class Hook[Handler]:
    """A moment with one handler, which a rule calls as `run`."""

    run: Handler

    def __call__(self, handler: Handler) -> Handler:
        self.run = handler
        return handler


BEFORE_PROMPT = Hook[Callable[[Referee, ShinobigamiState, Ninja, Purpose], None]]()
BEFORE_ROLL = Hook[Callable[[Referee, ShinobigamiState, Check, Sequence[Act] | None], None]]()
AFTER_ROLL = Hook[Callable[[Referee, ShinobigamiState, Check], None]]()
BEFORE_DAMAGE = Hook[Callable[[Referee, ShinobigamiState, Harm], None]]()
BEFORE_LOSS = Hook[Callable[[Referee, ShinobigamiState, Harm, EarlyReactions | None], None]]()
AT_NO_LIFE = Hook[Callable[[Referee, ShinobigamiState, Ninja], None]]()
# At a trigger, ninpo are offered one after another (EVENT), or declared all at once (CALL).
EVENT = Hook[Callable[[Referee, ShinobigamiState, Trigger, Situation], None]]()
CALL = Hook[Callable[[Referee, ShinobigamiState, Trigger, Situation | None], None]]()

# One handler for each question key.
LABEL = Moment[Callable[..., Label | Text]]()
ODDS = Moment[Callable[..., Outcome | None]]()


def happen(ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation) -> bool:
    """Let ninpo answer an event. False if they cancel it."""
    if trigger in state.topics or (state.story.closed and trigger in SUSPECTED):
        EVENT.run(ref, state, trigger, situation)
    return not situation.cancelled


def happen_to_each(
    ref: Referee, state: ShinobigamiState, trigger: Trigger, ninjas: Iterable[Ninja]
) -> None:
    for ninja in ninjas:
        happen(ref, state, trigger, Situation(ninja))


def label(key: str, *context: object) -> Callable[[Any], Label | Text]:
    """Get the function that labels the choices of a question."""
    return partial(LABEL.handlers[key], *context)


def odds(key: str, *context: object) -> Callable[[Any, Any, Any], Outcome | None]:
    """Get the function that plays out an answer to a question, for the odds on its button."""
    return partial(ODDS.handlers[key], *context)
