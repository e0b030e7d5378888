"""The odds of each choice of a prompt, from what the asked seat knows and nothing else."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from gyoji.engine.game import Policy
from gyoji.engine.prompts import Choice, Prompt
from gyoji.engine.questions import Form, NoAnswer, One, Outcome, Question, wire
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.runtime.match import Match
from gyoji.foresight.exact import OutOfTime
from gyoji.foresight.rates import Rate, percent
from gyoji.foresight.weighing import Scales, Weighed
from gyoji.text.message import Msg, Text

# Runs of the rules: a prompt's are shared among its choices, within these bounds for each.
PROMPT_RUNS = 6000
FEWEST_RUNS, MOST_RUNS = 100, 2000
# In a huge fight, the later choices go without, rather than hold a worker that rooms share.
MOST_SECONDS = 2.0


class Odds(NamedTuple):
    value: Any  # the choice's, as in the prompt
    outcomes: Weighed[Outcome]

    @property
    def success(self) -> Fraction:
        return Fraction(self.outcomes.mean(lambda outcome: outcome.success))

    @property
    def damage(self) -> Fraction:
        """Give the damage that an attack deals, or that is taken after a defence."""
        return Fraction(self.outcomes.mean(lambda outcome: outcome.damage))

    @property
    def damages(self) -> dict[int, Fraction]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for outcome, chance in self.outcomes.chances.items():
            chances[outcome.damage] += chance
        return dict(sorted(chances.items()))

    def label(self) -> Msg:
        samples = self.outcomes.samples
        key = ("sampled" if samples else "exact") + ("_damage" if self.damage else "")
        return Msg(
            f"foresight.odds.{key}",
            success=percent(float(self.success)),
            success_error=100 * Rate(int(self.success * samples), samples).error,
            damage=float(self.damage),
            damage_error=max(0.01, self.outcomes.error(lambda outcome: outcome.damage)),
        )


def assumptions(odds: Iterable[Odds]) -> Msg:
    assumes = Msg("foresight.odds.assumes")
    sampled = any(each.outcomes.doubt for each in odds)
    return Msg("foresight.odds.sampling", assumes=assumes) if sampled else assumes


def caveat(match: Match, seat: str) -> Text:
    """Warn that the odds leave out what closed sheets hold, if the seat faces any."""
    known = match.known(seat)
    closed = [fighter for fighter in known.standing() if known.is_closed(fighter, seat)]
    return Msg("foresight.odds.closed") if closed else ""


def with_odds(prompt: Prompt, odds: Sequence[Odds]) -> Prompt:
    """Copy the prompt, with each choice's odds at the start of its hint."""

    def hinted(choice: Choice) -> Choice:
        own = [each.label() for each in odds if each.value == choice.value]
        hint = Msg("foresight.list", items=filter(None, [*own, choice.label.hint]))
        return replace(choice, label=replace(choice.label, hint=hint)) if own else choice

    main, *riders = prompt.fields
    return replace(prompt, fields=[replace(main, choices=[*map(hinted, main.choices)]), *riders])


def _take_default(state: Any, actor: Any, question: Question[Any], rng: Random) -> Any:
    return question.default()


_DEFAULTS: Mapping[str, Policy] = defaultdict(lambda: _take_default)


class Forecast:
    """Predicts what a choice leads to. Later questions take their defaults, so nobody reacts."""

    def __init__(
        self,
        match: Match,
        seat: str,
        prompt_id: str,
        riders: Mapping[str, Any] | None = None,
        seconds: float = MOST_SECONDS,
    ) -> None:
        """Set up the odds.

        `riders` answer the prompt's later fields, by key. `seconds` start now.
        """
        deadline = time.process_time() + seconds
        waiting, prompt = match.asking(seat, prompt_id)
        self.scales = Scales(match.game, match.known(seat), _DEFAULTS, deadline)
        self.trials: list[tuple[Any, Callable[[Referee, Any], Outcome]]] = []
        main, question = prompt.fields[0], waiting.question
        if question.trial is None or main.kind != "one":
            return
        values = [choice.value for choice in main.choices if not choice.barred]
        with suppress(OutOfTime):
            for value, answer in _answers(question, main.key, values, riders or {}):
                trial = partial(_attempt, question, answer)
                if self.scales.once(trial, Random(0)) is not None:
                    self.trials.append((value, partial(_outcome, trial)))

    def odds(self) -> list[Odds]:
        runs = min(MOST_RUNS, max(FEWEST_RUNS, PROMPT_RUNS // (len(self.trials) or 1)))
        found = []
        with suppress(OutOfTime):
            for value, trial in self.trials:
                found.append(Odds(value, self.scales.weigh(trial, runs)))
        return found


def _answers(
    question: Question[Any], key: str, values: list[Any], riders: Mapping[str, Any]
) -> Iterator[tuple[Any, Any]]:
    if isinstance(question, One):  # reading each of a board's many choices would be quadratic
        return ((wire(option), option) for option in question.options)
    if isinstance(question, Form) or isinstance(question.write(question.default()), dict):
        return ((value, question.read({**riders, key: value})) for value in values)
    return ((value, question.read(value)) for value in values)


def _attempt(question: Question[Any], answer: Any, ref: Referee, state: Any) -> Outcome | None:
    assert question.trial
    try:
        return question.trial(ref, state, answer)
    except EndAction, NoAnswer:
        return None


def _outcome(trial: Callable[[Referee, Any], Outcome | None], ref: Referee, state: Any) -> Outcome:
    return trial(ref, state) or Outcome(False)
