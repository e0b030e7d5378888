"""How a bot weighs an ability: by what its effects would do, with dice at their mean."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from gyoji.engine.abilities.effects import AnyVerb, name_result, recipients
from gyoji.engine.abilities.kinds import is_list, list_of
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.using import Usable
from gyoji.engine.abilities.verbs import Choose, How, Let, Modify
from gyoji.engine.questions import Number, One, Some
from gyoji.text.typed import fold


def worth(at: Scope, effects: Sequence[AnyVerb] | None = None) -> float:
    """Reckon the good that effects, or those of `at.ability`, would do to `at.me`'s side."""
    at, total = replace(at, referee=None, bound=dict(at.bound)), 0.0
    for effect in at.ability.timed.get(at.ability.trigger, ()) if effects is None else effects:
        name_result(at, effect)
        for who in recipients(at, effect):
            at.recipient = who
            if effect.is_left or at.holds(effect.when):
                total += _good(at, effect) * (1 if at.recipient.side == at.me.side else -1)
    return total


def _good(at: Scope, effect: AnyVerb) -> float:
    if isinstance(effect, Let):
        at.bound[fold(effect.name)] = at.value(effect.value, None)
    elif isinstance(effect, Choose):
        at.bound[fold(effect.name)] = _likely(at, effect)
    elif isinstance(effect, Modify):
        amount = at.number(effect.amount)
        points = amount if effect.how is How.ADD else 1 if effect.how is How.SET else 3 * amount - 3
        return points * at.words.stat_worth(effect.stat)
    doing = at.words.verbs.get(type(effect))
    return doing.worth(at, effect) if doing else 0.0


def _likely(at: Scope, verb: Choose[Any, Any]) -> Any:
    kind = at.variables[-1][1]
    if not verb.among:
        return at.number(verb.most)
    options = list(at.value(verb.among, list_of(kind)))
    return options[: at.number(verb.most)] if is_list(kind) else next(iter(options), None)


def best_ability(state: Any, me: Any, question: One[Usable | None], rng: Random) -> Usable | None:
    """The bot's policy for `ability`: use what is worth most, if anything is worth using."""
    return max(question.options, key=lambda each: worth(each.at) if each else 1e-9)


def best_choice(state: Any, me: Any, question: Any, rng: Random) -> Any:
    """The bot's policy for `choose`: take what makes the effects that follow worth most."""
    at, verb = question.about
    effects = (
        at.ability.timed.get(at.ability.trigger_of(verb), ())
        if hasattr(at.ability, "timed")
        else ()
    )
    rest = effects[effects.index(verb) + 1 :] if verb in effects else ()
    trial, sign = replace(at, bound=dict(at.bound)), 1 if me.side == at.me.side else -1

    def outcome(answer: Any) -> float:
        trial.bound[fold(verb.name)] = answer
        return sign * worth(trial, rest)

    if isinstance(question, Number):
        return max(range(question.least, min(question.most, question.least + 20) + 1), key=outcome)
    if not isinstance(question, Some):
        return max(question.options, key=outcome)
    ranked = sorted(question.options, key=lambda each: -outcome([each]))[: question.most]
    return [each for n, each in enumerate(ranked) if n < question.least or outcome([each]) > 0]


POLICIES = {"ability": best_ability, "choose": best_choice}
