"""Where the rules call up to the view, which knows how a question looks and what its odds are."""

from collections.abc import Callable
from typing import Any

from gyoji.engine.moments import Moment
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.machinewalker.model.crew import who_answers
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.rules.acts import unit_of

# By the question's key: (state, pilot, *details) to the question.
PROMPT = Moment[Callable[..., One[Any]]]()


def ask(ref: Referee, state: MachineWalkerState, pilot: Unit, key: str, *details: object) -> Any:
    """Put one of the questions in `view/prompts.py` to whoever plays this pilot."""
    actor = who_answers(pilot, unit_of(state, pilot))
    return ref.ask(actor, lambda: PROMPT.handlers[key](state, pilot, *details))
