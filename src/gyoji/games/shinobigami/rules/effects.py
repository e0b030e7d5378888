"""Carrying out a ninpo's effects. What each verb does is in `abilities/verbs.py`."""

from collections.abc import Sequence

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo, When
from gyoji.games.shinobigami.model.ninpo.sentences import effect_words
from gyoji.games.shinobigami.model.ninpo.words import Stat, Trigger, Verb
from gyoji.games.shinobigami.model.situations import Cast, Check, Situation
from gyoji.games.shinobigami.model.state import Mark, Ninja, ShinobigamiState
from gyoji.games.shinobigami.rules import moments
from gyoji.games.shinobigami.rules.conditions import holds

# Caps, so that definitions which feed each other come to an end.
MOST_CHAINED = 20

_BY_HAND = [Effect(do=Verb.MANUAL)]


def perform(
    ref: Referee,
    state: ShinobigamiState,
    user: Ninja,
    ninpo: Ninpo,
    effects: Sequence[Effect],
    targets: Sequence[Ninja],
    situation: Situation,
) -> None:
    """Apply each effect whose conditions hold, to each target that it needs."""
    state.chain = state.chain + 1 if state.depth else 1
    if state.chain > MOST_CHAINED:
        ref.tell("cap.chain", ninpo=ninpo, most=MOST_CHAINED)
        return
    state.depth += 1
    for effect in effects:
        for target in targets if effect.needs_target else targets[:1] or (None,):
            # A lasting effect keeps its conditions, to be tested whenever it is consulted.
            when = None if effect.lasts else effect.when
            if when and not holds(when, state, user, target, situation):
                continue
            if when is None or agrees(ref, user, ninpo, when):
                who = target if target and effect.on_target else user
                cast = Cast(ninpo, effect, user, target, who, situation)
                moments.VERB.handlers[effect.do](ref, state, cast)
    state.depth -= 1


def leave_mark(ref: Referee, ninja: Ninja, mark: Mark) -> None:
    """Put a lasting effect on a ninja, up to its limit of stacks."""
    if ninja.marks.count(mark) >= mark.effect.stacks:
        ref.tell("cap.stacks", ninpo=mark.name, most=mark.effect.stacks)
        return
    ninja.marks.append(mark)
    ref.tell("marked", who=ninja, what=effect_words(mark.effect))


def apply_to_check(check: Check, name: str, effect: Effect) -> None:
    if effect.stat is Stat.SPECIAL:
        check.special += effect.amount
    elif effect.stat is Stat.FUMBLE:
        check.fumble += effect.amount
    else:
        check.modify(name, effect.amount)


def timed(ninpo: Ninpo, trigger: Trigger) -> Sequence[Effect]:
    """List a ninpo's effects at a trigger. One that has none at all is the GM's to resolve."""
    if not ninpo.by_hand:
        return ninpo.timed.get(trigger, ())
    return _BY_HAND if trigger is ninpo.trigger else ()


def agrees(ref: Referee, ninja: Ninja, ninpo: Ninpo, when: When | None) -> bool:
    """Ask the holder about a condition that the vocabulary cannot test, if there is one."""
    if not (when and when.ask):
        return True
    values: dict[str, object] = {"ninpo": ninpo, "question": when.ask}
    return ref.ask(ninja, lambda: One("condition", [False, True], values=values))
