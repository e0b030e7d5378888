"""The bot's answer to each question. It reads its own sheet and public facts, and no more."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from random import Random
from typing import Any

from msgspec.structs import replace

from gyoji.engine.abilities import worth
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.game import Policy
from gyoji.engine.policies import at_random, by_default, first_option
from gyoji.engine.questions import Form, One, Question, Some
from gyoji.games.shinobigami.bot import chances, gains
from gyoji.games.shinobigami.model.choices import DRAMA, Act, Attack, DramaCheck, SpecialTool, Use
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.words import Kind
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import PLUS_EMOTIONS, Ailment, Purpose
from gyoji.games.shinobigami.rules import attacks, extra_ninpo
from gyoji.games.shinobigami.rules.conditions import kit, life

# High plots strike first and pay for more, but fumble more; a mix is harder to read.
_PLOT_MIX = (1, 2, 2, 3, 3, 3, 4, 4, 4, 5)
_LONGEST_CLIMAX = 40


def _best[T](options: Iterable[T | None], gain: Callable[[T], float]) -> T | None:
    """Pick the option with the highest expected gain, or None if none gains anything."""
    best, most = None, 0.0
    for option in options:
        if (
            option is not None
            and type(option) is not SpecialTool
            and (gained := gain(option)) > most
        ):
            best, most = option, gained
    return best


def _draw_plot(options: Collection[int], shunned: Collection[int], rng: Random) -> int:
    return rng.choice(_mix_of(tuple(options), tuple(shunned)))


@lru_cache(maxsize=256)
def _mix_of(options: tuple[int, ...], shunned: tuple[int, ...]) -> list[int]:
    """List the part of the mix that is on offer, or else the lowest plot that is."""
    wanted = [plot for plot in options if plot not in shunned] or list(options)
    return [plot for plot in _PLOT_MIX if plot in wanted] or wanted[:1]


def _plot(state: ShinobigamiState, me: Ninja, question: One[int], rng: Random) -> int:
    """Plot at random, but not on the bot's own traps."""
    return _draw_plot(question.options, question.about, rng)


def _two_plots(state: ShinobigamiState, me: Ninja, question: Some[int], rng: Random) -> list[int]:
    """Plot two values that lie apart, so that one of them is likely to suit."""
    first = _draw_plot(question.options, question.about, rng)
    others = [plot for plot in question.options if plot != first]
    apart = [plot for plot in others if abs(plot - first) > 1 and plot not in question.about]
    return [first, _draw_plot(apart or others, question.about, rng)]


def _keep_plot(state: ShinobigamiState, me: Ninja, question: One[int], rng: Random) -> int:
    return max(question.options, key=partial(gains.of_plot, state, me))


def _declare(state: ShinobigamiState, me: Ninja, question: Some[Use], rng: Random) -> list[Act]:
    return [use] if (use := _react(state, me, question, rng)) else []


def _turn(state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random) -> Act | None:
    if hidden := [act for act in extra_ninpo.hidden(me) if act in question.options]:
        return hidden[0]
    return _best(question.options, partial(gains.of_turn, state, me))


def _on_check(
    state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random
) -> Act | None:
    if len(question.options) < 2:
        return None
    return _best(question.options, partial(gains.of_reaction, state, me, question.about))


def _coming_check(state: ShinobigamiState, me: Ninja, about: Any, choice: Any) -> Check | None:
    """Build the check that an answer leads to, if it leads to one."""
    if isinstance(choice, Attack):
        foe = state.fighter(choice.target) if choice.target else None
        return chances.check_with(me, kit(state, me).ninpo[choice.ninpo], Purpose.HIT, foe)
    if isinstance(choice, Skill):
        return Check(me, skill=choice)
    if choice is not True:
        return None
    return attacks.dodge_check(about, me) if about.purpose is Purpose.HIT else about


def _boosted(policy: Policy) -> Policy:
    """Extend a policy to a prompt on which what is used before the roll may ride."""

    def answer(state: ShinobigamiState, me: Ninja, question: Question[Any], rng: Random) -> Any:
        if not isinstance(question, Form):
            return policy(state, me, question, rng)
        main, rider = question.parts
        assert isinstance(rider, Some)
        choice = policy(state, me, main, rng)
        check = _coming_check(state, me, main.about, choice)
        boost = check and _best(rider.options, partial(gains.of_reaction, state, me, check))
        return choice, [boost] if boost else []

    return answer


def _dodge(state: ShinobigamiState, me: Ninja, question: One[bool | Act], rng: Random) -> Any:
    """Use the best reaction to the hit if one is worth it, or else dodge."""
    acts = [act for act in question.options if not isinstance(act, bool)]
    return _best(acts, partial(gains.of_reaction, state, me, question.about)) or True


def _break(state: ShinobigamiState, me: Ninja, question: One[bool], rng: Random) -> bool:
    return not state.allied(me, question.about.other) and gains.of_trying(state, question.about) > 0


def _for_friends(
    state: ShinobigamiState, me: Ninja, question: One[Act | None], rng: Random
) -> Act | None:
    return next(iter(question.options)) if state.allied(me, question.about.subject) else None


def _react(state: ShinobigamiState, me: Ninja, question: Any, rng: Random) -> Use | None:
    uses = [act for act in question.options if isinstance(act, Use)]
    return _best(uses, lambda act: gains.of_support(state, me, act, question.about))


def _targets(state: ShinobigamiState, me: Ninja, question: Any, rng: Random) -> list[Ninja]:
    """Aim a blow at enemies, and anything else at those on whom it does its user's side good."""
    at: Scope | None = question.about

    def gain(target: Ninja) -> float:
        if at is None or at.ability.type is Kind.ATTACK:
            return -1 if state.allied(me, target) else 1
        return worth.worth(replace(at, targets=[target]))

    ranked = sorted(filter(None, question.options), key=gain, reverse=True)
    least, most = (max(1, question.least), question.most) if isinstance(question, Some) else (1, 1)
    return [target for n, target in enumerate(ranked[:most]) if n < least or gain(target) > 0]


def _scene(state: ShinobigamiState, me: Ninja, question: One[Any], rng: Random) -> Any:
    foes = [
        c for c in question.options if c.target and not state.allied(me, state.fighter(c.target))
    ]
    return rng.choice(foes) if foes and life(state, me) > 3 and rng.random() < 0.7 else DRAMA


def _drama(state: ShinobigamiState, me: Ninja, question: One[Any], rng: Random) -> Any:
    actions = [action for action in question.options if isinstance(action, DramaCheck)]
    if life(state, me) <= 3 and DramaCheck(Purpose.RECOVERY) in actions:
        return DramaCheck(Purpose.RECOVERY)
    if use := _react(state, me, question, rng):
        return use
    lonely = [action for action in actions if action.purpose is Purpose.EMOTION and not me.emotions]
    return rng.choice(lonely or actions) if actions else None


def _emotion(state: ShinobigamiState, me: Ninja, question: One[Any], rng: Random) -> Any:
    friend = state.allied(me, question.about)
    return max(question.options, key=lambda emotion: (emotion in PLUS_EMOTIONS) == friend)


_FIRST = "lose recover last_chance spoil leak give_up_tool resolved flashback try keep_ailment"

POLICIES: dict[str, Policy] = {
    **dict.fromkeys(_FIRST.split(), first_option),
    **dict.fromkeys(("take_tool", "roll_battlefield", "join", "condition"), at_random),
    **dict.fromkeys(("withdraw", "die", "insight"), by_default),
    **worth.POLICIES,
    "cost": lambda state, me, question, rng: question.most,
    "plot": _plot,
    "keep_plot": _keep_plot,
    "plots": _two_plots,
    "trap": lambda state, me, question, rng: rng.choice(_PLOT_MIX),
    "declare": _declare,
    "turn": _boosted(_turn),
    "dodge": _boosted(_dodge),
    "break": _boosted(_break),
    "skill": _boosted(first_option),
    **dict.fromkeys(("before_roll", "after_roll", "after_dodge"), _on_check),
    "guard": _for_friends,
    "react": _react,
    "targets": _targets,
    "target": lambda state, me, question, rng: _targets(state, me, question, rng)[0],
    "ailment": lambda *_: Ailment.WOUND,
    "emotion": _emotion,
    "fight_on": lambda state, *_: state.round < _LONGEST_CLIMAX,
    "scene": _scene,
    "guests": lambda state, me, question, rng: rng.sample(question.options, 1),
    "drama": _drama,
}
