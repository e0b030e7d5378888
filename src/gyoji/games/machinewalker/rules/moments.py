"""Where the rules call up to the view, which knows how a question looks and what its odds are."""

from collections.abc import Callable
from typing import Any

from gyoji.engine.moments import Moment
from gyoji.engine.questions import One
from gyoji.engine.referee import EndAction, Referee
from gyoji.games.machinewalker.model.crew import who_answers
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.rules.acts import unit_of

# By the question's key: (state, pilot, *details) to the question.
PROMPT = Moment[Callable[..., One[Any]]]()


def ask(ref: Referee, state: MachineWalkerState, pilot: Unit, key: str, *details: object) -> Any:
    """Put one of the questions in `view/prompts.py` to whoever plays this pilot.

    An action names gear by its number, so it ends if the GM rewrites the unit and those move.
    """
    unit = unit_of(state, pilot)
    before = unit.gear

    def question() -> One[Any]:
        if unit.gear is not before and _parts(unit.gear[: len(before)]) != _parts(before):
            raise EndAction
        return PROMPT.handlers[key](state, pilot, *details)

    return ref.ask(who_answers(pilot, unit), question)


def _parts(gear: list[Gear]) -> list[object]:
    return [each.part for each in gear]
